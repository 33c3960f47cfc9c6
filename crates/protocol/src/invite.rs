use std::{fmt, str::FromStr};

use data_encoding::BASE32_NOPAD;
use multiaddr::Multiaddr;

use crate::{Digest, PlayerKey, Secret};

const PREFIX: &str = "uttt://join/";
const VERSION: u8 = 1;
/// The version, then the length of the body.
const PREAMBLE_BYTES: usize = 3;
const CHECKSUM_BYTES: usize = 4;
/// Far above any chat message that holds an invite.
const MAX_TEXT_BYTES: usize = 16 << 10;

/// How to reach a host, and the secret that gets a seat. As text it is a `uttt://` link in
/// capitals and digits, which a QR code holds compactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub host: PlayerKey,
    pub secret: Secret,
    pub addresses: Vec<Multiaddr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InviteError {
    NotAnInvite,
    TooLong,
    CutShort,
    Damaged,
    NewerVersion,
}

impl Invite {
    pub const MAX_ADDRESSES: usize = 10;

    fn from_body(body: &[u8]) -> Option<Self> {
        let (host, rest) = body.split_first_chunk()?;
        let (secret, mut rest) = rest.split_first_chunk()?;
        let mut addresses = Vec::new();
        while let Some((&length, after)) = rest.split_first() {
            let address;
            (address, rest) = after.split_at_checked(length.into())?;
            // A later version may name kinds of address that this one cannot dial.
            addresses.extend(Multiaddr::try_from(address.to_vec()).ok());
        }
        addresses.truncate(Self::MAX_ADDRESSES);
        let host = PlayerKey(*host);
        host.peer_id().map(|_| Self { host, secret: Secret(*secret), addresses })
    }

    /// Reads the code that `text` starts with. It states its own length, so it may be wrapped over
    /// lines, and anything may follow it.
    fn from_code(text: &str) -> Result<Self, InviteError> {
        let is_wrapping =
            |c: &char| c.is_whitespace() || matches!(c, '>' | '-' | '\u{ad}' | '\u{200b}'..='\u{200f}');
        let code: String =
            text.chars().filter(|c| !is_wrapping(c)).take_while(char::is_ascii_alphanumeric).collect();
        let decode = |bytes: usize| {
            let part = code.get(..BASE32_NOPAD.encode_len(bytes)).ok_or(InviteError::CutShort)?;
            BASE32_NOPAD.decode(part.to_ascii_uppercase().as_bytes()).map_err(|_| InviteError::Damaged)
        };
        // Five bytes are a whole number of characters.
        let start = decode(5)?;
        let end = PREAMBLE_BYTES + usize::from(u16::from_be_bytes([start[1], start[2]]));
        let bytes = decode(end + CHECKSUM_BYTES)?;
        if bytes[end..] != checksum(&bytes[..end]) {
            return Err(InviteError::Damaged);
        }
        if start[0] > VERSION {
            return Err(InviteError::NewerVersion);
        }
        Self::from_body(&bytes[PREAMBLE_BYTES..end]).ok_or(InviteError::Damaged)
    }
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    Digest::of(&[bytes]).0[..CHECKSUM_BYTES].to_vec()
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut body = [self.host.0.as_slice(), &self.secret.0].concat();
        for address in self.addresses.iter().take(Self::MAX_ADDRESSES) {
            if let Ok(length) = u8::try_from(address.len()) {
                body.push(length);
                body.extend(address.as_ref());
            }
        }
        let mut bytes = [[VERSION].as_slice(), &(body.len() as u16).to_be_bytes(), &body].concat();
        bytes.extend(checksum(&bytes));
        write!(f, "{PREFIX}{}", BASE32_NOPAD.encode(&bytes))
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    /// Finds the invite in a message.
    fn from_str(text: &str) -> Result<Self, InviteError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(InviteError::TooLong);
        }
        // A line may be wrapped anywhere, the prefix included.
        let text = text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let (_, code) = text.rsplit_once(PREFIX).ok_or(InviteError::NotAnInvite)?;
        Self::from_code(code)
    }
}
