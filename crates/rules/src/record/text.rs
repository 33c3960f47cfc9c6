//! From the bytes that editors save to lines of text, and back to something safe to print.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

const EXCERPT_CHARS: usize = 32;
/// A name or two is little to guess from, so the detector is told to expect Western European text.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Decodes `bytes`, with every line ending as `\n` and without invisible characters.
pub(super) fn decode(bytes: &[u8]) -> String {
    // `decode` lets a byte-order mark overrule the guess.
    let (text, _, _) = unmarked_utf16(bytes).unwrap_or_else(|| detect(bytes)).decode(bytes);
    let is_invisible =
        |c: char| steers_direction(c) || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}');
    text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n").replace(is_invisible, "")
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and lines of ASCII tell it nothing.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.feed(&[], true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
}

/// The detector never answers UTF-16. Records are mostly ASCII, which there leaves every other byte zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |from: usize| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(1) > bytes.len() / 4 {
        Some(UTF_16LE)
    } else if zeros(0) > bytes.len() / 4 {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// Unicode's `Bidi_Control` characters, which reorder the text around them.
pub(super) fn steers_direction(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a terminal would obey `c` rather than show it.
pub(super) fn is_unprintable(c: char) -> bool {
    c.is_control() || steers_direction(c) || matches!(c, '\u{2028}' | '\u{2029}')
}

/// The start of someone's text, without the control and direction characters that a terminal would obey.
pub fn excerpt(text: &str) -> String {
    let mut chars = text.chars().map(|c| if is_unprintable(c) { char::REPLACEMENT_CHARACTER } else { c });
    let mut start: String = chars.by_ref().take(EXCERPT_CHARS).collect();
    start.extend(chars.next().map(|_| '…'));
    start
}
