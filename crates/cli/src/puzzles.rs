use anyhow::Result;
use serde_json::json;
use uttt_rules::Record;

use crate::output::say;

/// Without `json`, each is a record that can be replayed or imported.
pub fn list(json: bool) -> Result<()> {
    for puzzle in uttt_puzzles::wins() {
        let (settings, moves) = (puzzle.settings, puzzle.clicks);
        let (solution, win_in) = (puzzle.lines[0][0], puzzle.win_in.unwrap_or_default());
        if json {
            say(json!({"settings": settings, "moves": moves, "solution": solution, "winIn": win_in}))?;
        } else {
            let tags = vec![("WinIn".into(), win_in.to_string()), ("Solution".into(), solution.to_string())];
            say(Record { settings, tags, moves })?;
        }
    }
    Ok(())
}
