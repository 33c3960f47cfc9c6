//! Makes a line fit to be shown to anyone. It is done here, not by those who log, because peer ids
//! hold keys, and addresses and libp2p's errors hold peer ids.

const MAX_CHARACTERS: usize = 500;
/// Our shortest secret has 16 bytes, which is 22 characters or more in any encoding.
const KEY_BYTES: usize = 16;
const KEY_CHARACTERS: usize = 20;
/// An error's name can be as long as a key, but not as long as this.
const LONGEST_NAME: usize = 31;
/// Enough of a key's end to tell two peers apart.
const CHARACTERS_KEPT: usize = 4;

pub(crate) fn scrub(text: &str) -> String {
    // Cutting comes last, since half a key would no longer look like one.
    let text = shorten_keys(&drop_byte_lists(text));
    let mut line = String::new();
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => line.push(character),
            // Line ends, a terminal's escapes and changes of direction are spelled out.
            _ => line.extend(character.escape_debug()),
        }
    }
    if let Some((end, _)) = line.char_indices().nth(MAX_CHARACTERS) {
        line.truncate(end);
        line.push('…');
    }
    line
}

fn shorten_keys(text: &str) -> String {
    let is_separator = |character: char| !character.is_ascii_alphanumeric();
    let mut shortened = String::new();
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        if is_like_a_key(word) {
            shortened.push('…');
            shortened.push_str(&piece[word.len() - CHARACTERS_KEPT..]);
        } else {
            shortened.push_str(piece);
        }
    }
    shortened
}

fn is_like_a_key(word: &str) -> bool {
    let is_like_a_name = word.len() <= LONGEST_NAME
        && word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && word.bytes().any(|byte| byte.is_ascii_uppercase())
        && word.bytes().any(|byte| byte.is_ascii_lowercase());
    word.len() >= KEY_CHARACTERS && !is_like_a_name
}

/// `Debug` writes a key as `[12, 250, …]`.
fn drop_byte_lists(text: &str) -> String {
    let is_long_list = |list: &str| {
        list.split(", ").count() >= KEY_BYTES && list.split(", ").all(|byte| byte.parse::<u8>().is_ok())
    };
    let mut rest_of_text = String::new();
    for piece in text.split_inclusive('[') {
        match piece.split_once(']') {
            Some((list, after)) if is_long_list(list) => rest_of_text.extend(["…]", after]),
            _ => rest_of_text.push_str(piece),
        }
    }
    rest_of_text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_shortened_wherever_they_stand() {
        let peer = "12D3KooWKnDdG3iXw9eTFijk3EWSunZcFi54Zka4wmtqtt6rPxc8";
        let cases = [
            (
                format!("/ip4/10.0.0.2/tcp/4001/p2p/{peer}/p2p-circuit"),
                "/ip4/10.0.0.2/tcp/4001/p2p/…Pxc8/p2p-circuit",
            ),
            (format!("PeerId(\"{peer}\")"), "PeerId(\"…Pxc8\")"),
            (format!("é{peer}é"), "é…Pxc8é"),
            (format!("uttt://join/{}", "AEAGQ7".repeat(30)), "uttt://join/…AGQ7"),
            (format!("secret={}", "ab".repeat(16)), "secret=…abab"),
            ("QWERTYUIOPASDFGHJKLZXCVBNM".into(), "…VBNM"),
            (format!("Secret({:?}) [1, 2]", [200u8; 16]), "Secret([…]) [1, 2]"),
        ];
        for (text, expected) in cases {
            assert_eq!(scrub(&text), expected);
        }
    }

    #[test]
    fn what_explains_a_failure_is_left_alone() {
        let text =
            "ResourceLimitExceeded at /ip6/2001:db8:85a3::8a2e:370:7334/udp/1/quic-v1: Zoë's \"phone\"";
        assert_eq!(scrub(text), text);
    }

    #[test]
    fn a_peers_text_cannot_drive_a_terminal_or_forge_a_line() {
        assert_eq!(scrub("a\u{1b}[2J\r\nb\u{9b}\u{202e}\u{2028}"), r"a\u{1b}[2J\r\nb\u{9b}\u{202e}\u{2028}");
    }

    #[test]
    fn a_long_line_is_cut_without_baring_the_start_of_a_key() {
        let line = scrub(&format!("{}{} {}", "é".repeat(490), "K3Y".repeat(20), "é".repeat(9000)));
        assert_eq!(line.chars().count(), MAX_CHARACTERS + 1);
        assert!(!line.contains("K3YK3Y"), "{line}");
    }
}
