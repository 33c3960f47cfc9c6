//! The rules of Ultimate Tic-Tac-Toe. Everything here is pure: no I/O, clock or randomness.
//!
//! ```
//! use uttt_rules::{Action, Settings, initialize_game_manager};
//!
//! let mut game = initialize_game_manager(Settings::default());
//! let mut mirror = game.clone();
//!
//! let patch = game.dispatch(Action::Click { tile_id: "40".parse()? })?;
//! assert_eq!(game.focus().to_string(), "0");
//! assert_eq!(game.legal_clicks().len(), 9);
//!
//! mirror.apply(&patch)?;
//! assert_eq!(mirror, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod line;
mod offers_and_reactions;
mod owner;
mod patch;
mod perft;
pub mod record;
mod reducer;
pub mod settings;
mod state;
mod tile;
mod time_control;

pub use offers_and_reactions::{MAX_MESSAGE_CHARS, OfferKind, Reaction};
pub use owner::{Owner, PLAYER_NAMES};
pub use patch::{Patch, PatchError};
pub use perft::perft;
pub use record::Record;
pub use reducer::{Action, Refusal};
pub use settings::{RuleSet, Settings};
pub use state::{GameState, initialize_game_manager};
pub use tile::{BadTileId, TileId};
pub use time_control::{BadTimeControl, TimeControl};

/// Implements serde through `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
use serde_as_text;
