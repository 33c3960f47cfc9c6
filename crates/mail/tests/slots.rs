//! The format of a slot, and what it keeps out.

use uttt_mail::{ChannelId, Keys, nostr::Event, private, seal};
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
    let name = |own: u8, other: u8| {
        keys(ChannelId::Pair { own: device(own).key(), other: device(other).key() }, own).name
    };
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

#[test]
fn a_private_part_opens_only_for_its_readers_and_writer_and_only_where_it_was_put() {
    let writer = device(1).key();
    let part = private::seal(b"hello", "test", &[device(2).key(), device(3).key()], &keys(MATCH, 1), [9; 24]);
    let read_by = |number| private::open(&part, "test", writer, &keys(MATCH, number));
    assert_eq!(
        [1, 2, 3, 4].map(|number| read_by(number).is_some_and(|plain| plain == b"hello")),
        [true, true, true, false]
    );

    let rematch = ChannelId::Match { secret: Secret([7; 16]), nonce: Digest([1; 32]) };
    assert_eq!(private::open(&part, "test", writer, &keys(rematch, 2)), None);
    assert_eq!(private::open(&part, "other", writer, &keys(MATCH, 2)), None);
    let sent_back = [(writer, part[&device(2).key()].clone())].into();
    assert_eq!(private::open(&sent_back, "test", device(2).key(), &keys(MATCH, 1)), None);
}

#[test]
fn a_hosts_eight_addresses_fit_in_a_slot_sealed_for_three_guests() {
    let Letter::News(mut news) = letters().remove(0) else { panic!("the first letter is a match's") };
    let relay = "12D3KooWKnDdG3iXw9eTFijk3EWSunZcFi54Zka4wmtqtt6rPxc8";
    let direct = (1..5).map(|port| format!("/ip6/2001:db8::7/udp/{port}/quic-v1"));
    let circuits = (1..5).map(|port| format!("/ip4/203.0.113.7/udp/{port}/quic-v1/p2p/{relay}/p2p-circuit"));
    news.addresses = direct.chain(circuits).map(|text| text.parse().unwrap()).collect();
    news.address_readers = Some((2..5).map(|number| device(number).key()).collect());
    let content = seal::seal(&Letter::News(news.clone()), 1, &keys(MATCH, 1), &device(1), [9; 24]).unwrap();
    for reader in 1..=5 {
        let opened = seal::open(&content, keys(MATCH, 1).author(), &keys(MATCH, reader)).unwrap();
        let Letter::News(read) = opened.letter else { panic!("it is still a match's") };
        assert_eq!(read.entries, news.entries);
        assert_eq!(read.addresses, if reader < 5 { &news.addresses[..] } else { &[] });
    }
}
