//! A whole game in the part of a link after the `#`, which a browser sends to no server.
//!
//! ```
//! use uttt_rules::record::{self, link};
//!
//! let game = record::read(b"[X \"Ann\"] 44 40")?.remove(0);
//! assert_eq!(link::from_fragment(&link::to_fragment(&game)?), Some(Ok(game)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use data_encoding::BASE32_NOPAD;

use super::{Record, text};
use crate::{
    PLAYER_NAMES, Refusal, RuleSet, Settings, TileId, initialize_game_manager,
    settings::{SettingKey, SettingValue},
};

/// What the text after the `#` starts with.
pub const PREFIX: &str = "game=";
const VERSION: u8 = 1;
const MAX_TAG_BYTES: usize = u8::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this link to a game is damaged or cut short")]
    Damaged,
    #[error("this link to a game is from a newer version")]
    Newer,
}

/// The tags that a link carries, each by its place here: the names, who is no computer, and the ending.
fn tag_names() -> Vec<String> {
    let marks = PLAYER_NAMES.iter().map(|mark| mark.to_string());
    let types = PLAYER_NAMES.iter().map(|mark| format!("{mark}Type"));
    marks.chain(types).chain(["Result".to_owned(), "Termination".to_owned()]).collect()
}

/// `site` ends in a slash.
pub fn to_site(record: &Record, site: &str) -> Result<String, Refusal> {
    Ok(format!("{site}#{}", to_fragment(record)?))
}

/// The text after the `#`.
pub fn to_fragment(record: &Record) -> Result<String, Refusal> {
    let mut bytes = vec![VERSION];
    bytes.extend(record.settings.canonical_bytes());
    let tags: Vec<(u8, &str)> =
        (0..).zip(tag_names()).filter_map(|(index, name)| Some((index, record.tag(&name)?))).collect();
    bytes.push(tags.len() as u8);
    for (index, value) in tags {
        let value = &value[..value.floor_char_boundary(MAX_TAG_BYTES)];
        bytes.extend([index, value.len() as u8]);
        bytes.extend(value.as_bytes());
    }
    bytes.extend((record.moves.len() as u16).to_be_bytes());
    bytes.extend(pack_moves(record)?);
    bytes.extend(adler2::adler32_slice(&bytes).to_be_bytes());
    Ok(format!("{PREFIX}{}", BASE32_NOPAD.encode(&bytes)))
}

/// Reads the text after the `#`. `None` if that is not meant for a game.
pub fn from_fragment(fragment: &str) -> Option<Result<Record, LinkError>> {
    fragment.strip_prefix(PREFIX).map(read)
}

pub(super) struct Found<'a> {
    pub before: &'a str,
    pub game: Result<Record, LinkError>,
    pub after: &'a str,
}

/// The first link in a line. Some apps percent-encode what they pass on.
pub(super) fn find(text: &str) -> Option<Found<'_>> {
    let (before, rest) = ["#game=", "#game%3D", "%23game%3D"].iter().find_map(|it| text.split_once(it))?;
    let (code, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()));
    Some(Found { before: before.trim_end_matches(|c: char| !c.is_whitespace()), game: read(code), after })
}

fn read(code: &str) -> Result<Record, LinkError> {
    let bytes = BASE32_NOPAD.decode(code.to_ascii_uppercase().as_bytes()).map_err(|_| LinkError::Damaged)?;
    let (body, checksum) = bytes.split_last_chunk().ok_or(LinkError::Damaged)?;
    if adler2::adler32_slice(body) != u32::from_be_bytes(*checksum) {
        return Err(LinkError::Damaged);
    }
    match body {
        [VERSION, rest @ ..] => read_game(rest).ok_or(LinkError::Damaged),
        [version, ..] if *version > VERSION => Err(LinkError::Newer),
        _ => Err(LinkError::Damaged),
    }
}

fn read_game(bytes: &[u8]) -> Option<Record> {
    let (settings, rest) = bytes.split_first_chunk()?;
    let settings = read_settings(*settings)?;
    let (&tag_count, mut rest) = rest.split_first()?;
    let names = tag_names();
    let mut tags: Vec<(String, String)> = Vec::new();
    for _ in 0..tag_count {
        let (&[index, length], after) = rest.split_first_chunk()?;
        let (value, after) = after.split_at_checked(length.into())?;
        let name = names.get(usize::from(index))?;
        if tags.iter().any(|(earlier, _)| earlier == name) {
            return None;
        }
        tags.push((name.clone(), str::from_utf8(value).ok()?.replace(text::is_unprintable, "")));
        rest = after;
    }
    let (move_count, packed) = rest.split_first_chunk()?;
    Some(Record { settings, tags, moves: unpack_moves(settings, u16::from_be_bytes(*move_count), packed)? })
}

fn read_settings([rules, size, line, depth, players, first]: [u8; 6]) -> Option<Settings> {
    let rules = RuleSet::ALL.into_iter().find(|set| *set as u8 == rules)?;
    let number = |value: u8| SettingValue::Number(value.into());
    let values = [
        (SettingKey::Rules, rules.into()),
        (SettingKey::Size, number(size)),
        (SettingKey::Line, number(line)),
        (SettingKey::Depth, number(depth)),
        (SettingKey::Players, number(players)),
        (SettingKey::First, number(first)),
    ];
    Settings::from_values(values).ok()
}

/// Enough for any place in a list of that many, and at least one.
fn bits_for(choices: usize) -> u32 {
    choices.max(2).next_power_of_two().ilog2()
}

/// Each move is its place among the legal ones, with the high bit first.
fn pack_moves(record: &Record) -> Result<Vec<u8>, Refusal> {
    let mut state = initialize_game_manager(record.settings);
    let mut bits = Vec::new();
    for &tile in &record.moves {
        let legal = state.legal_clicks();
        state.click(tile)?;
        let place = legal.partition_point(|&other| other < tile);
        bits.extend((0..bits_for(legal.len())).rev().map(|bit| (place >> bit & 1) as u8));
    }
    bits.resize(bits.len().next_multiple_of(8), 0);
    Ok(bits.chunks(8).map(|byte| byte.iter().fold(0, |byte, bit| byte << 1 | bit)).collect())
}

fn unpack_moves(settings: Settings, count: u16, packed: &[u8]) -> Option<Vec<TileId>> {
    let mut bits = packed.iter().flat_map(|byte| (0..8).rev().map(move |bit| usize::from(byte >> bit & 1)));
    let mut state = initialize_game_manager(settings);
    let mut moves = Vec::new();
    for _ in 0..count {
        let legal = state.legal_clicks();
        let mut place = 0;
        for _ in 0..bits_for(legal.len()) {
            place = place << 1 | bits.next()?;
        }
        let tile = *legal.get(place)?;
        state.click(tile).ok()?;
        moves.push(tile);
    }
    Some(moves)
}
