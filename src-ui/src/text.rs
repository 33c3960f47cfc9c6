use uttt_words::Words;

thread_local! {
    static WORDS: &'static Words = Box::leak(Box::default());
}

pub fn words() -> &'static Words {
    WORDS.with(|words| *words)
}

/// A message from the catalogue: `t!("status-moves", name = name)`.
macro_rules! t {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::words().with($id, [$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use t;
