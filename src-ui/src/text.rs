//! The catalogue of the player's language.

use std::cell::OnceCell;

use uttt_words::{ENGLISH, LANGUAGES, Words};

thread_local! {
    static WORDS: OnceCell<&'static Words> = const { OnceCell::new() };
}

/// Only the first call has any effect.
pub fn init_words(first: impl FnOnce() -> Words) -> &'static Words {
    WORDS.with(|words| *words.get_or_init(|| Box::leak(Box::new(first()))))
}

pub fn words() -> &'static Words {
    init_words(|| Words::with_catalogue(LANGUAGES[0], ENGLISH.to_owned()))
}

/// A message from the catalogue: `t!("status-moves", name = name)`.
macro_rules! t {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::words().with($id, [$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use t;
