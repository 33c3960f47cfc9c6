//! A release showed a guest's game without the act that the host had yet to confirm. It is now shown with it.

use serde_json::{Value, json};
use uttt_rules::{GameState, Owner, PLAYER_NAMES};

/// What was recorded of one match for two.
pub struct Recorded<'a> {
    pub summary: &'a mut Value,
    pub table: &'a mut Value,
    pub clicks: &'a mut Value,
    pub record: &'a mut Value,
}

impl Recorded<'_> {
    /// Makes the table's pending act, if it has one. The hash is left to the caller.
    pub fn make_pending_act(self) {
        let pending = self.table["pending"].clone();
        let Some(me) = self.summary["mySeat"].as_u64().map(|seat| seat as usize) else { return };
        let mut state: GameState = serde_json::from_value(self.summary["state"].clone()).unwrap();
        let mut record = self.record.as_str().unwrap().to_owned();
        let moves_start = record.rfind("]\n").unwrap() + 2;
        let (winner, outcome) = match pending["type"].as_str() {
            Some("click") => {
                let tile = pending["tileId"].as_str().unwrap();
                state.click(tile.parse().unwrap()).unwrap();
                self.summary["state"] = json!(state);
                self.clicks.as_array_mut().unwrap().push(json!(tile));
                record = format!("{} {tile}\n", record.trim_end());
                *self.record = json!(record);
                if state.winner() != Some(Owner::Player(me as u8)) {
                    return;
                }
                (me, json!({"winner": me, "reason": "board"}))
            }
            Some("resign") => {
                record.insert_str(moves_start, &format!("[Termination \"{} resigned\"]\n", PLAYER_NAMES[me]));
                (1 - me, json!({"winner": 1 - me, "reason": "resignation", "seat": me}))
            }
            Some("offer") => {
                return self.table["offer"] =
                    json!({"kind": pending["kind"], "by": me, "awaiting": [1 - me]});
            }
            _ => return,
        };
        record.insert_str(moves_start, &format!("[Result \"{}\"]\n", PLAYER_NAMES[winner]));
        *self.record = json!(record);
        self.summary["unfinished"] = json!(false);
        self.summary["outcome"] = outcome.clone();
        self.table["outcome"] = outcome;
        add_one(&mut self.table["seats"][winner]["wins"]);
    }
}

pub fn add_one(count: &mut Value) {
    *count = json!(count.as_u64().unwrap() + 1);
}
