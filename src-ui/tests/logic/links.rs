use crate::platform::links::{holds_game_link, holds_invite, linked_game};

#[test]
fn an_invite_is_found_in_a_message_that_wraps_it_or_changes_its_case() {
    assert!(holds_invite("Play me: https://example.org/#uttt://join/abc"));
    assert!(holds_invite("UT\nTT:/ /join/abc"));
    assert!(holds_invite("ut\n> tt://join/abc"));
    assert!(holds_invite("https://example.org/l?u=uttt%3A%2F%2Fjoin%2Fabc"));
    assert!(holds_invite("https://example.org/l?u=x%2523uttt%253A%252F%252Fjoin%252Fabc"));
    assert!(!holds_invite("https://example.org/l?u=https%3A%2F%2Futtt.ai%2Finit"));
    assert!(!holds_invite("1. 44 40 2. 04"));
}

#[test]
fn only_a_notifications_link_names_a_game() {
    assert_eq!(linked_game(" uttt://open/abc\n"), Some("abc"));
    assert_eq!(linked_game("uttt://join/abc"), None);
}

#[test]
fn a_link_to_a_game_is_told_from_the_address_of_the_game_page() {
    assert!(holds_game_link("I won! https://example.org/#game=AEAAG"));
    assert!(holds_game_link("https://example.org/l?u=x%23game%3DAEAAG"));
    assert!(!holds_game_link("https://example.org/#game/share"));
}
