//! Messages in a slot: who can read them, and how many fit.

use serde_json::json;
use uttt_mail::{ChannelId, Keys, seal};
use uttt_protocol::{
    Digest, Identity, Secret,
    mail::{Letter, News},
    messages::{Batch, Body, PostedBatch},
};

fn identity(seed: u8) -> Identity {
    Identity::from_seed([seed; 32])
}

fn keys(seed: u8) -> Keys {
    Keys::of(ChannelId::Match { secret: Secret([7; 16]), nonce: Digest([0; 32]) }, &identity(seed)).unwrap()
}

/// What `reader` finds when the host of four posts these texts.
fn read(texts: &[String], reader: u8) -> Option<Batch> {
    let batch =
        Batch { after: 5, messages: texts.iter().cloned().map(Body::Text).collect(), receipts: [0, 1, 2, 3] };
    let readers = [1, 2, 3].map(|seed| identity(seed).key()).into();
    let letter =
        Letter::News(Box::new(News { messages: Some(PostedBatch { batch, readers }), ..hosts_news() }));
    let content = seal::seal(&letter, 1, &keys(0), &identity(0), [9; 24]).unwrap();
    let opened = seal::open(&content, keys(0).author(), &keys(reader)).unwrap();
    opened.letter.messages().map(|posted| posted.batch.clone())
}

fn hosts_news() -> News {
    let seats = [0, 1, 2, 3].map(|seed| identity(seed).key());
    let names = ["🎲"; 4].map(|letter| letter.repeat(24));
    let head = json!({"seq": 1000, "hash": Digest([1; 32])});
    let news = json!({"head": head, "after": 1000, "seats": seats, "names": names, "showsMessages": true});
    serde_json::from_value(news).unwrap()
}

#[test]
fn the_longest_message_fits_beside_the_longest_names_and_only_its_readers_and_writer_open_it() {
    let text = "🎲".repeat(280);
    for reader in 0..4 {
        assert_eq!(read(std::slice::from_ref(&text), reader).unwrap().messages, [Body::Text(text.clone())]);
    }
    assert_eq!(read(&[text], 4), None);
}

#[test]
fn the_room_for_messages_is_all_that_a_slot_has_left() {
    let room = seal::room_for_messages(&hosts_news(), 3);
    let batch_of = |bytes: usize| ["🎲".repeat(280), "x".repeat(bytes - 10 - 1122 - 2)];
    assert_eq!(read(&batch_of(room), 1).unwrap().pack().len(), room);
    assert_eq!(read(&batch_of(room + 2), 1), None);
}

#[test]
fn a_batch_from_a_peer_is_made_plain_and_held_to_the_limits() {
    let packed =
        |after, text: &str| Batch { after, messages: vec![Body::Text(text.into())], receipts: [0; 4] }.pack();
    let text = |bytes: &[u8]| Batch::unpack(bytes).map(|batch| batch.messages[0].clone());
    assert_eq!(text(&packed(0, "\u{1b}]8;;x\u{7}\r\na")), Some(Body::Text("]8;;x a".into())));
    assert_eq!(text(&packed(0, &"a".repeat(300))), Some(Body::Text("a".repeat(280))));
    assert_eq!(text(&packed(1000, "one too many")), None);
    assert_eq!(text(&packed(0, "cut short")[..15]), None);
}
