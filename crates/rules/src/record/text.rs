//! From the bytes that editors save to lines of text, and back to something safe to print.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

const EXCERPT_CHARS: usize = 32;
/// A name or two is little to guess from, so the detector is told to expect Western European text.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Decodes `bytes`, with every line ending as `\n` and without invisible characters.
pub(super) fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // `decode` lets a byte-order mark overrule the guess, which is never UTF-16.
    let (text, _, _) = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes);
    let is_invisible =
        |c: char| steers_direction(c) || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}');
    text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n").replace(is_invisible, "")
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
    if chars.next().is_some() {
        start.push('…');
    }
    start
}
