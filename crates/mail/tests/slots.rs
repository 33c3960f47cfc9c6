//! The format of a slot, and what it keeps out.

use uttt_mail::{ChannelId, Keys, nostr::Event, seal};
use uttt_protocol::{Digest, Identity, Secret, mail::Letter};

/// Never regenerated: every later version must read them. The slot holds the first letter.
const LETTERS_1: &str = include_str!("data/letters-1.txt");
const SLOT_1: &str = include_str!("data/slot-1.json");

const MATCH: ChannelId = ChannelId::Match { secret: Secret([7; 16]), nonce: Digest([0; 32]) };

fn device(number: u8) -> Identity {
    Identity::from_seed([number; 32])
}

fn keys(channel: ChannelId, number: u8) -> Keys {
    Keys::of(channel, &device(number)).unwrap()
}

fn letters() -> Vec<Letter> {
    LETTERS_1.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_first_format_is_still_read_and_written() {
    for (letter, line) in letters().iter().zip(LETTERS_1.lines()) {
        assert_eq!(serde_json::to_string(letter).unwrap(), line);
    }
    let content = seal::seal(&letters()[0], 5, &keys(MATCH, 1), &device(1), [9; 24]).unwrap();
    let event: Event = serde_json::from_str(SLOT_1).unwrap();
    assert_eq!(Event::slot(&keys(MATCH, 1), content, 1_800_000_000, [0; 32]), event);
    let opened = seal::open(&event.content, event.author().unwrap(), &keys(MATCH, 2)).unwrap();
    assert_eq!((opened.from, opened.counter, &opened.letter), (device(1).key(), 5, &letters()[0]));
}

#[test]
fn a_slot_opens_only_whole_in_its_own_channel_and_under_its_own_author() {
    let event: Event = serde_json::from_str(SLOT_1).unwrap();
    let author = event.author().unwrap();
    let readers = keys(MATCH, 2);
    for at in 0..event.content.len() {
        let other = if &event.content[at..=at] == "A" { "B" } else { "A" };
        let altered = [&event.content[..at], other, &event.content[at + 1..]].concat();
        assert_eq!(seal::open(&altered, author, &readers), None, "{at}");
        assert_eq!(seal::open(&event.content[..at], author, &readers), None, "{at}");
    }
    assert_eq!(seal::open(&event.content, readers.author(), &readers), None);
    let rematch = ChannelId::Match { secret: Secret([7; 16]), nonce: Digest([1; 32]) };
    assert_eq!(seal::open(&event.content, author, &keys(rematch, 2)), None);
    assert_ne!((keys(rematch, 1).name, keys(rematch, 1).author()), (readers.name, author));
}

#[test]
fn two_opponents_share_a_channel_that_no_third_can_name() {
    let name = |own: u8, other: u8| keys(ChannelId::Pair(device(other).key()), own).name;
    assert_eq!(name(1, 2), name(2, 1));
    assert!(![name(3, 1), name(3, 2)].contains(&name(1, 2)));
}

#[test]
fn a_mailbox_sees_one_of_three_sizes() {
    for letter in letters() {
        let content = seal::seal(&letter, 1, &keys(MATCH, 1), &device(1), [9; 24]).unwrap();
        assert!([1024, 2048, 4096].contains(&content.len()));
    }
}
