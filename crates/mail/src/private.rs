//! A part of a letter that only chosen players can read. Anyone who holds the invite can read the rest.
//!
//! Each reader gets a copy, encrypted with a key that only they and the writer have. Of a long part, only the
//! key is copied.

use chacha20poly1305::{
    XChaCha20Poly1305,
    aead::{Aead, KeyInit, Payload},
};
use data_encoding::BASE64URL_NOPAD;
use uttt_protocol::{
    PlayerKey,
    mail::{Private, PrivateOnce},
};

use crate::{
    Keys,
    keys::{derive, shared_by_pair},
    seal::NONCE_BYTES,
};

/// The nonce for a key that is used for one letter only.
const ONCE: [u8; NONCE_BYTES] = [0; NONCE_BYTES];
const TAG_BYTES: usize = 16;

/// `purpose` names the field. Each has its own keys, so the parts of one letter may share their random `nonce`.
pub fn seal(
    plain: &[u8],
    purpose: &str,
    readers: &[PlayerKey],
    keys: &Keys,
    nonce: [u8; NONCE_BYTES],
) -> Private {
    let aad = &associated_data(keys, keys.identity.key());
    let copy_for = |reader: &PlayerKey| {
        let sealed =
            cipher(keys, *reader, purpose)?.encrypt(&nonce.into(), Payload { msg: plain, aad }).ok()?;
        Some((*reader, BASE64URL_NOPAD.encode(&[nonce.as_slice(), &sealed].concat())))
    };
    readers.iter().filter_map(copy_for).collect()
}

/// `None` unless this device is a reader or the `writer`, and the part was sealed for this channel and purpose.
pub fn open(part: &Private, purpose: &str, writer: PlayerKey, keys: &Keys) -> Option<Vec<u8>> {
    let me = keys.identity.key();
    let (other, copy) = if writer == me { part.iter().next()? } else { (&writer, part.get(&me)?) };
    let bytes = BASE64URL_NOPAD.decode(copy.as_bytes()).ok()?;
    let (nonce, sealed) = bytes.split_first_chunk::<NONCE_BYTES>()?;
    let aad = &associated_data(keys, writer);
    cipher(keys, *other, purpose)?.decrypt(nonce.into(), Payload { msg: sealed, aad }).ok()
}

/// As [`seal`], but the content is there only once. Any reader has its key, so only the slot's signature shows who
/// wrote it.
pub fn seal_once(
    plain: &[u8],
    purpose: &str,
    readers: &[PlayerKey],
    keys: &Keys,
    nonce: [u8; NONCE_BYTES],
) -> Option<PrivateOnce> {
    let key = derive(&keys.identity.seed(), &[b"once".as_slice(), &nonce, purpose.as_bytes()].concat());
    let aad = &associated_data(keys, keys.identity.key());
    let sealed =
        XChaCha20Poly1305::new(&key.into()).encrypt(&ONCE.into(), Payload { msg: plain, aad }).ok()?;
    Some(PrivateOnce {
        keys: seal(&key, purpose, readers, keys, nonce),
        content: BASE64URL_NOPAD.encode(&sealed),
    })
}

pub fn open_once(part: &PrivateOnce, purpose: &str, writer: PlayerKey, keys: &Keys) -> Option<Vec<u8>> {
    let key: [u8; 32] = open(&part.keys, purpose, writer, keys)?.try_into().ok()?;
    let sealed = BASE64URL_NOPAD.decode(part.content.as_bytes()).ok()?;
    let aad = &associated_data(keys, writer);
    XChaCha20Poly1305::new(&key.into()).decrypt(&ONCE.into(), Payload { msg: &sealed, aad }).ok()
}

/// How many bytes [`seal_once`] can put in `characters` of JSON.
pub(crate) fn room_once(characters: usize, readers: usize) -> usize {
    let copy = BASE64URL_NOPAD.encode_len(32) + BASE64URL_NOPAD.encode_len(NONCE_BYTES + 32 + TAG_BYTES);
    let frame = r#"{"keys":{},"content":""}"#.len() + readers * (copy + r#""":"","#.len());
    (characters.saturating_sub(frame) * 3 / 4).saturating_sub(TAG_BYTES)
}

fn cipher(keys: &Keys, other: PlayerKey, purpose: &str) -> Option<XChaCha20Poly1305> {
    let key = derive(&shared_by_pair(&keys.identity, other)?, &[b"private", purpose.as_bytes()].concat());
    Some(XChaCha20Poly1305::new(&key.into()))
}

fn associated_data(keys: &Keys, writer: PlayerKey) -> Vec<u8> {
    [keys.name.as_bytes(), &writer.0].concat()
}
