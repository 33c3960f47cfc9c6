use std::{fmt, str::FromStr};

use data_encoding::BASE32_NOPAD;
use multiaddr::{Multiaddr, Protocol};
use percent_encoding::percent_decode_str;
use uttt_rules::{
    RuleSet, Settings, TileId,
    settings::{SettingKey, SettingValue},
};

use crate::{
    Digest, Header, Log, Mailbox, PlayerKey, Secret,
    header::{clock_bytes, clock_from_bytes},
    packed::Reader,
};

const PREFIX: &str = "uttt://join/";
const VERSION: u8 = 1;
/// For a match with a clock, which an app that knows only version 1 cannot play. Its body starts with the
/// clock. Version 2 is never used, since the frozen fixture of an invite from the future has it.
const TIMED_VERSION: u8 = 4;
/// The same, for a match whose header has [`Header::FIRST_TIMED_VERSION`].
const FIRST_TIMED_VERSION: u8 = 3;
/// The version, then the length of the body.
const PREAMBLE_BYTES: usize = 3;
const CHECKSUM_BYTES: usize = 4;
/// A bit of the flags.
const ONLINE: u8 = 1;
/// The next two bits of the flags are the host's mark.
const MARK_SHIFT: u8 = 1;
const MARK_MASK: u8 = 0b11;
/// The bit after those.
const NO_HELP: u8 = 1 << 3;
/// Mailboxes stand among the addresses. No multiaddr starts with either byte, so an app that knows
/// nothing of mailboxes passes them over.
const WELL_KNOWN_MAILBOXES: u8 = 0;
const MAILBOX: u8 = 1;
/// A longer opening would make the QR code too dense.
const MAX_OPENING: usize = 8;
/// Far above any chat message that holds an invite.
const MAX_TEXT_BYTES: usize = 16 << 10;
/// How many layers of percent-encoding are taken off.
const MAX_ESCAPINGS: usize = 4;

/// How to reach a host, and the secret that gets a seat. As text it is a `uttt://` link in
/// capitals and digits, which a QR code holds compactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub host: PlayerKey,
    pub secret: Secret,
    /// Whether the host uses relays, even if it has none to name yet.
    pub online: bool,
    /// Lets a guest see the rules and save its join while the host is away. It is left out of the
    /// text unless it is a [`Header::hosted`] with a short opening.
    pub header: Option<Header>,
    pub addresses: Vec<Multiaddr>,
    pub mailboxes: Vec<Mailbox>,
    /// The mark that the host's seat is shown with.
    pub host_mark: u8,
    /// Whether take-backs are ruled out.
    pub no_help: bool,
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

    fn from_body(version: u8, body: &[u8]) -> Option<Self> {
        let mut reader = Reader(body);
        let mut clock = None;
        if version >= FIRST_TIMED_VERSION {
            clock = Some(clock_from_bytes(reader.bytes()?)?);
        }
        let host = PlayerKey(reader.bytes()?);
        let secret = Secret(reader.bytes()?);
        let [flags] = reader.bytes()?;
        let header = read_terms(reader.item()?)
            .map(|(settings, opening)| Header::hosted(settings, opening, host, &secret).with_clock(clock));
        let header = match version {
            FIRST_TIMED_VERSION => {
                header.map(|header| Header { version: Header::FIRST_TIMED_VERSION, ..header })
            }
            _ => header,
        };
        let header = header.filter(|header| Log::new(header.clone()).is_ok());
        let mut addresses: Vec<Multiaddr> = Vec::new();
        let mut mailboxes = Vec::new();
        while !reader.is_empty() {
            let address = reader.item()?;
            mailboxes.extend(read_mailboxes(address));
            // A later version may name kinds of address that this one cannot dial.
            let address = Multiaddr::try_from(address.to_vec()).ok();
            addresses.extend(address.map(|address| with_relay_of(addresses.last(), address)));
        }
        addresses.truncate(Self::MAX_ADDRESSES);
        let mailboxes = Mailbox::merged(mailboxes);
        let host_mark = flags >> MARK_SHIFT & MARK_MASK;
        let online = flags & ONLINE != 0
            || !mailboxes.is_empty()
            || addresses.iter().any(|address| address.iter().any(|part| part == Protocol::P2pCircuit));
        let no_help = flags & NO_HELP != 0;
        host.is_valid().then_some(Self {
            host,
            secret,
            online,
            header,
            addresses,
            mailboxes,
            host_mark,
            no_help,
        })
    }

    fn terms(&self) -> Vec<u8> {
        let fits = |header: &&Header| {
            let hosted = Header::hosted(header.settings, header.opening.clone(), self.host, &self.secret);
            header.opening.len() <= MAX_OPENING
                && **header == Header { version: header.version, clock: header.clock, ..hosted }
        };
        let Some(Header { settings, opening, .. }) = self.header.as_ref().filter(fits) else {
            return Vec::new();
        };
        let clicks = opening.iter().flat_map(|tile| [&[tile.level()], tile.digits()].concat());
        settings.canonical_bytes().into_iter().chain(clicks).collect()
    }

    /// Reads the code that `text` starts with. It states its own length, so anything may follow it.
    fn from_code(text: &str) -> Result<Self, InviteError> {
        let code: String = text.chars().take_while(char::is_ascii_alphanumeric).collect();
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
        if start[0] > VERSION && ![FIRST_TIMED_VERSION, TIMED_VERSION].contains(&start[0]) {
            return Err(InviteError::NewerVersion);
        }
        Self::from_body(start[0], &bytes[PREAMBLE_BYTES..end]).ok_or(InviteError::Damaged)
    }
}

/// `None` where there are none, or none that this version can read.
fn read_terms(bytes: &[u8]) -> Option<(Settings, Vec<TileId>)> {
    let mut reader = Reader(bytes);
    let [rules, size, line, depth, players, first] = reader.bytes()?;
    let numbers = [size, line, depth, players, first].map(|number| SettingValue::Number(number.into()));
    let values = [(*RuleSet::ALL.get(usize::from(rules))?).into()].into_iter().chain(numbers);
    let mut opening = Vec::new();
    while !reader.is_empty() {
        opening.push(reader.tile()?);
    }
    let settings = Settings::from_values(SettingKey::ALL.into_iter().zip(values)).ok()?;
    (opening.len() <= MAX_OPENING).then_some((settings, opening))
}

fn read_mailboxes(item: &[u8]) -> Vec<Mailbox> {
    match item {
        [WELL_KNOWN_MAILBOXES, places @ ..] => {
            places.iter().copied().filter_map(Mailbox::well_known).collect()
        }
        [MAILBOX, text @ ..] => {
            str::from_utf8(text).ok().and_then(|text| text.parse().ok()).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// Each with its length before it. The well-known ones come last, in one item.
fn write_mailboxes(mailboxes: &[Mailbox], body: &mut Vec<u8>) {
    let mut places = Vec::new();
    for mailbox in mailboxes.iter().take(Mailbox::MOST) {
        match mailbox.well_known_place() {
            Some(place) => places.push(place),
            None => {
                body.extend([1 + mailbox.as_str().len() as u8, MAILBOX]);
                body.extend(mailbox.as_str().as_bytes());
            }
        }
    }
    if !places.is_empty() {
        body.extend([1 + places.len() as u8, WELL_KNOWN_MAILBOXES]);
        body.extend(places);
    }
}

fn relay(address: &Multiaddr) -> Option<Protocol<'_>> {
    address.iter().find(|part| matches!(part, Protocol::P2p(_)))
}

/// A circuit through the same relay as the address before it is written without the relay's long id.
fn without_relay_of(before: Option<&Multiaddr>, address: &Multiaddr) -> Multiaddr {
    let short: Multiaddr = address.iter().filter(|part| !matches!(part, Protocol::P2p(_))).collect();
    if with_relay_of(before, short.clone()) == *address { short } else { address.clone() }
}

fn with_relay_of(before: Option<&Multiaddr>, mut address: Multiaddr) -> Multiaddr {
    let lacks_relay = address.iter().last() == Some(Protocol::P2pCircuit) && relay(&address).is_none();
    if lacks_relay && let Some(relay) = before.and_then(relay) {
        address.pop();
        return address.with(relay).with(Protocol::P2pCircuit);
    }
    address
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    Digest::of(&[bytes]).0[..CHECKSUM_BYTES].to_vec()
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.terms();
        let mut flags = (self.host_mark & MARK_MASK) << MARK_SHIFT;
        if self.online {
            flags |= ONLINE;
        }
        if self.no_help {
            flags |= NO_HELP;
        }
        let clock = self.header.as_ref().and_then(|header| header.clock).map(clock_bytes);
        let version = match self.header.as_ref().map(|header| header.version) {
            Some(Header::TIMED_VERSION) => TIMED_VERSION,
            Some(Header::FIRST_TIMED_VERSION) => FIRST_TIMED_VERSION,
            _ => VERSION,
        };
        let mut body = [
            clock.unwrap_or_default().as_slice(),
            &self.host.0,
            &self.secret.0,
            &[flags, terms.len() as u8],
            &terms,
        ]
        .concat();
        let mut before = None;
        for address in self.addresses.iter().take(Self::MAX_ADDRESSES) {
            let short = without_relay_of(before, address);
            if let Ok(length) = u8::try_from(short.len()) {
                body.push(length);
                body.extend(short.as_ref());
                before = Some(address);
            }
        }
        write_mailboxes(&self.mailboxes, &mut body);
        let mut bytes = [[version].as_slice(), &(body.len() as u16).to_be_bytes(), &body].concat();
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
        let text = unwrapped(text);
        let (_, codes) = text.split_once(PREFIX).ok_or(InviteError::NotAnInvite)?;
        // A link may be followed by its shortened label.
        let mut readings = codes.rsplit(PREFIX).map(Self::from_code);
        readings.find(|reading| *reading != Err(InviteError::CutShort)).unwrap_or(Err(InviteError::CutShort))
    }
}

/// `text` in lower case, without what chat and mail apps put into a link. They wrap and quote lines anywhere,
/// and escape a link once more for each redirect that they put before it.
fn unwrapped(text: &str) -> String {
    let is_wrapping = |c: char| {
        c.is_whitespace()
            || matches!(
                c,
                '>' | '-' | '+' | '=' | '\\' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
            )
    };
    let mut text = text.replace(is_wrapping, "");
    for _ in 0..MAX_ESCAPINGS {
        text = percent_decode_str(&text).decode_utf8_lossy().replace(is_wrapping, "");
    }
    text.to_ascii_lowercase()
}
