//! From the bytes that editors save to lines of text, and back to something safe to print.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const EXCERPT_CHARS: usize = 32;

/// Decodes `bytes`, with every line ending as `\n` and without invisible characters.
pub(super) fn decode(bytes: &[u8]) -> String {
    // `decode` lets a byte-order mark overrule the guess.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    let is_invisible =
        |c: char| matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{1a}');
    text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n").replace(is_invisible, "")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // Records are mostly ASCII, which in UTF-16 leaves every other byte zero.
    let zeros = |from: usize| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(1) > bytes.len() / 4 {
        UTF_16LE
    } else if zeros(0) > bytes.len() / 4 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// The start of someone's text, without the control characters that a terminal would obey.
pub fn excerpt(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    let mut start: String = chars.by_ref().take(EXCERPT_CHARS).collect();
    start.extend(chars.next().map(|_| '…'));
    start
}
