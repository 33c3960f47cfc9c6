use uttt_words::Words;

thread_local! {
    static WORDS: &'static Words = {
        let locales = crate::bridge::window().navigator().languages();
        Box::leak(Box::new(Words::new(locales.iter().filter_map(|locale| locale.as_string()))))
    };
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
