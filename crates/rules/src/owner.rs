use serde::{Deserialize, Serialize};

/// The players' names in records and terminals, by index.
pub const PLAYER_NAMES: [&str; 4] = ["X", "O", "Square", "Triangle"];

/// Who has a tile. In JSON it is the player's index, or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "i8", try_from = "i8")]
pub enum Owner {
    Player(u8),
    Tied,
}

impl Owner {
    pub fn player(self) -> Option<u8> {
        match self {
            Self::Player(player) => Some(player),
            Self::Tied => None,
        }
    }
}

impl From<Owner> for i8 {
    fn from(owner: Owner) -> i8 {
        owner.player().map_or(-1, |player| player as i8)
    }
}

impl TryFrom<i8> for Owner {
    type Error = &'static str;

    fn try_from(index: i8) -> Result<Self, Self::Error> {
        match index {
            -1 => Ok(Self::Tied),
            0..=3 => Ok(Self::Player(index as u8)),
            _ => Err("an owner is a player from 0 to 3, or -1"),
        }
    }
}
