//! A letter as a slot's content: signed by its device, padded, and encrypted for its channel.

use chacha20poly1305::{
    XChaCha20Poly1305,
    aead::{Aead, KeyInit, Payload},
};
use data_encoding::BASE64;
use uttt_protocol::{
    Author, Identity, PlayerKey, Signature,
    mail::{Letter, News},
    messages::{Batch, PostedBatch},
};

use crate::{Keys, private};

/// The sizes that a mailbox can see. In base64 the largest is 4,096 characters, which is all that some take.
const SIZES: [usize; 3] = [768, 1536, 3072];
pub(crate) const NONCE_BYTES: usize = 24;
/// The nonce, the writer's key, the counter, the signature and the cipher's tag.
const OVERHEAD: usize = NONCE_BYTES + 32 + 8 + 64 + 16;
/// The purposes of those private parts.
const ADDRESSES: &str = "addresses";
const MESSAGES: &str = "messages";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opened {
    pub from: PlayerKey,
    /// Higher in each later letter of its writer.
    pub counter: u64,
    pub letter: Letter,
}

/// `None` if it is too long even without what a reader can do without. `nonce` must be random.
pub fn seal(
    letter: &Letter,
    counter: u64,
    keys: &Keys,
    identity: &Identity,
    nonce: [u8; NONCE_BYTES],
) -> Option<String> {
    let mut letter = letter.clone();
    loop {
        let mut body = serde_json::to_vec(&with_private_parts_sealed(&letter, keys, nonce))
            .expect("letters hold only strings, numbers and lists");
        if let Some(size) = SIZES.into_iter().find(|size| body.len() + OVERHEAD <= *size) {
            // JSON may end in spaces.
            body.resize(size - OVERHEAD, b' ');
            return Some(seal_bytes(&body, counter, keys, identity, nonce));
        }
        let Letter::News(news) = &mut letter else { return None };
        if !news.shorten() {
            return None;
        }
    }
}

/// How long a packed batch for that many `readers` may be, if it is to push nothing but addresses out of `news`.
pub fn room_for_messages(news: &News, readers: usize) -> usize {
    let rest = Letter::News(Box::new(News { addresses: Vec::new(), ..news.clone() }));
    let rest = serde_json::to_vec(&rest).expect("letters hold only strings, numbers and lists");
    let taken = OVERHEAD + rest.len() + r#","sealedMessages":"#.len();
    private::room_once(SIZES[2].saturating_sub(taken), readers)
}

/// As large as a letter can be, and with nothing in it. `keys` must be used for nothing else.
pub(crate) fn largest_blank(keys: &Keys, identity: &Identity) -> String {
    seal_bytes(&[b' '; SIZES[2] - OVERHEAD], 0, keys, identity, [0; NONCE_BYTES])
}

/// Anyone who holds an invite can seal whatever bytes they like, and so can the tests.
pub fn seal_bytes(
    body: &[u8],
    counter: u64,
    keys: &Keys,
    identity: &Identity,
    nonce: [u8; NONCE_BYTES],
) -> String {
    let author = keys.author();
    let counter = counter.to_be_bytes();
    let signature = identity.sign(&signed_bytes(keys, author, counter, body));
    let plain = [identity.key().0.as_slice(), &counter, &signature.0, body].concat();
    let sealed = cipher(keys).encrypt(&nonce.into(), Payload { msg: &plain, aad: &author.0 });
    BASE64.encode(&[nonce.as_slice(), &sealed.expect("a letter is far below the cipher's limit")].concat())
}

/// `None` unless it was sealed for this channel and this author, by the device that it names.
pub fn open(content: &str, author: Author, keys: &Keys) -> Option<Opened> {
    if content.len() > BASE64.encode_len(SIZES[2]) {
        return None;
    }
    let bytes = BASE64.decode(content.as_bytes()).ok()?;
    let (nonce, sealed) = bytes.split_first_chunk::<NONCE_BYTES>()?;
    let plain = cipher(keys).decrypt(nonce.into(), Payload { msg: sealed, aad: &author.0 }).ok()?;
    let (from, rest) = plain.split_first_chunk()?;
    let (counter, rest) = rest.split_first_chunk()?;
    let (signature, body) = rest.split_first_chunk()?;
    let from = PlayerKey(*from);
    if !from.signed(&signed_bytes(keys, author, *counter, body), &Signature(*signature)) {
        return None;
    }
    let mut letter = serde_json::from_slice(body).ok()?;
    open_private_parts(&mut letter, from, keys);
    Some(Opened { from, counter: u64::from_be_bytes(*counter), letter })
}

fn with_private_parts_sealed(letter: &Letter, keys: &Keys, nonce: [u8; NONCE_BYTES]) -> Letter {
    let mut letter = letter.clone();
    if let Letter::News(news) = &mut letter
        && let Some(readers) = news.address_readers.take()
        && !news.addresses.is_empty()
    {
        news.sealed_addresses =
            private::seal(&news.take_packed_addresses(), ADDRESSES, &readers, keys, nonce);
    }
    if let Letter::News(news) = &mut letter
        && let Some(PostedBatch { batch, readers }) = news.messages.take()
    {
        news.sealed_messages = private::seal_once(&batch.pack(), MESSAGES, &readers, keys, nonce);
    }
    letter
}

fn open_private_parts(letter: &mut Letter, writer: PlayerKey, keys: &Keys) {
    let Letter::News(news) = letter else { return };
    let sealed = std::mem::take(&mut news.sealed_addresses);
    if let Some(packed) = private::open(&sealed, ADDRESSES, writer, keys) {
        news.set_packed_addresses(&packed);
        news.address_readers = Some(sealed.keys().copied().collect());
    }
    if let Some(sealed) = news.sealed_messages.take()
        && let Some(packed) = private::open_once(&sealed, MESSAGES, writer, keys)
        && let Some(batch) = Batch::unpack(&packed)
    {
        news.messages = Some(PostedBatch { batch, readers: sealed.keys.keys().copied().collect() });
    }
}

fn cipher(keys: &Keys) -> XChaCha20Poly1305 {
    XChaCha20Poly1305::new(&keys.cipher.into())
}

fn signed_bytes(keys: &Keys, author: Author, counter: [u8; 8], body: &[u8]) -> Vec<u8> {
    [b"uttt/1/slot".as_slice(), keys.name.as_bytes(), &author.0, &counter, body].concat()
}
