use std::{fmt, str::FromStr};

const MAX_DEPTH: usize = 3;
const RADIX: u32 = 36;

/// The path to a tile: one base-36 digit a level. The whole board is the empty path.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileId {
    level: u8,
    /// Zero past `level`, so that the derived comparisons hold.
    digits: [u8; MAX_DEPTH],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a tile id is at most three of the characters 0-9 and a-z")]
pub struct BadTileId;

impl TileId {
    /// The whole board.
    pub const ROOT: Self = Self { level: 0, digits: [0; MAX_DEPTH] };

    /// The row-major index at each level, outermost first.
    pub fn digits(&self) -> &[u8] {
        &self.digits[..usize::from(self.level)]
    }

    /// How many boards lie around this tile: 0 for the whole board.
    pub fn level(self) -> u8 {
        self.level
    }

    /// Tile `index` of this board, if an id can name it.
    pub fn child(mut self, index: u8) -> Option<Self> {
        *self.digits.get_mut(usize::from(self.level))? = index;
        self.level += 1;
        (u32::from(index) < RADIX).then_some(self)
    }

    pub fn parent(mut self) -> Option<Self> {
        self.level = self.level.checked_sub(1)?;
        self.digits[usize::from(self.level)] = 0;
        Some(self)
    }

    /// The boards around this tile, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |tile| tile.parent())
    }

    /// Whether `other` is this tile or lies inside it.
    pub fn contains(self, other: Self) -> bool {
        other.digits().starts_with(self.digits())
    }

    /// The board that marking this cell sends the next player to: the id less its first digit.
    pub fn destination(self) -> Self {
        let [_, second, third] = self.digits;
        Self { level: self.level.saturating_sub(1), digits: [second, third, 0] }
    }
}

impl fmt::Display for TileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.digits().iter().filter_map(|&d| char::from_digit(d.into(), RADIX));
        f.pad(&digits.collect::<String>())
    }
}

impl fmt::Debug for TileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

impl FromStr for TileId {
    type Err = BadTileId;

    fn from_str(text: &str) -> Result<Self, BadTileId> {
        text.chars()
            .try_fold(Self::ROOT, |tile, digit| tile.child(digit.to_digit(RADIX)? as u8))
            .ok_or(BadTileId)
    }
}

crate::serde_as_text!(TileId);
