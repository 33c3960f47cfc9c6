//! The computer player: six levels, and analysis, under every rule set and setting.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use uttt_engine::{Engine, Level};
//! use uttt_rules::{Settings, initialize_game_manager};
//!
//! let mut game = initialize_game_manager(Settings::default());
//! let mut engine = Engine::new(7);
//! while let Some(click) = engine.choose(&game, Level::ALL[1], &AtomicBool::new(false)) {
//!     game.click(click)?;
//! }
//! assert!(game.winner().is_some());
//! # Ok::<(), uttt_rules::Refusal>(())
//! ```

mod analysis;
mod bits;
mod engine;
mod fair_start;
mod general;
mod level;
mod limits;
mod ranking;
pub mod tuned;
pub mod uci;

pub use analysis::{Analysis, Proof, Thought};
pub use engine::Engine;
pub use fair_start::FAIR_START_MOVES;
pub use level::Level;
pub use limits::Limits;
pub use ranking::{Line, Ranking, Wanted};
