//! The bytes are a packed batch of messages. One that unpacks must be plain text within the limits, and must come
//! through a signature and a slot unchanged, to its reader only.
#![no_main]

use uttt_mail::{ChannelId, Keys, seal};
use uttt_protocol::{
    Digest, Identity, Secret,
    mail::{Letter, News},
    messages::{Batch, Body, MAX_BATCH_BYTES, MAX_MESSAGES, PostedBatch, SignedBatch},
};
use uttt_rules::MAX_MESSAGE_CHARS;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut batch) = Batch::unpack(bytes) else { return };
    assert!(batch.until() <= MAX_MESSAGES);
    for body in &batch.messages {
        if let Body::Text(text) = body {
            assert!(
                (1..=MAX_MESSAGE_CHARS).contains(&text.chars().count()) && !text.contains(char::is_control)
            );
        }
    }

    let [writer, reader, stranger] = [1, 2, 3].map(|seed| Identity::from_seed([seed; 32]));
    let game = Digest([0; 32]);
    batch.shorten_to(MAX_BATCH_BYTES);
    assert_eq!(SignedBatch::new(&batch, game, &writer).verify(game).as_ref(), Some(&batch));

    let head = serde_json::json!({"seq": 0, "hash": game});
    let mut news: News = serde_json::from_value(serde_json::json!({"head": head, "after": 0})).unwrap();
    batch.shorten_to(seal::room_for_messages(&news, 1));
    news.messages = Some(PostedBatch { batch, readers: vec![reader.key()] });
    let letter = Letter::News(Box::new(news));
    let keys =
        |identity| Keys::of(ChannelId::Match { secret: Secret([7; 16]), nonce: game }, identity).unwrap();
    let content = seal::seal(&letter, 1, &keys(&writer), &writer, [0; 24]).unwrap();
    let open = |identity| seal::open(&content, keys(&writer).author(), &keys(identity)).unwrap().letter;
    assert_eq!(open(&reader), letter);
    assert_eq!(open(&stranger).messages(), None);
});
