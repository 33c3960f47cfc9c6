//! Prints the perft count of the `board-game` crate and the seconds it took. Like ours, `perft_naive`
//! caches nothing and counts the last ply without playing it. `scripts/engine-bench.sh` builds this.

use std::{error::Error, time::Instant};

use board_game::{games::sttt::STTTBoard, util::game_stats::perft_naive};

fn main() -> Result<(), Box<dyn Error>> {
    let plies = std::env::args().nth(1).ok_or("usage: board-game-perft PLIES")?.parse()?;
    let started = Instant::now();
    let count = perft_naive(&STTTBoard::default(), plies);
    println!("{count} {}", started.elapsed().as_secs_f64());
    Ok(())
}
