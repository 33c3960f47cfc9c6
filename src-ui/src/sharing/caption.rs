//! The words on a shared picture. Others read them, so nobody in them is "you".

use uttt_api::GameView;
use uttt_rules::Owner;

use crate::text::{t, words};

pub struct Caption {
    /// By seat.
    pub names: Vec<String>,
    pub headline: String,
    pub detail: String,
}

impl Caption {
    pub fn of(game: &GameView) -> Self {
        let table = &game.table;
        let nameless_me = table.my_seat().filter(|&me| table.seats[usize::from(me)].name.is_empty());
        let mut as_others_see_it = game.clone();
        as_others_see_it.table.seats.iter_mut().for_each(|seat| seat.mine = false);
        let name = |seat: u8| match table.seats[usize::from(seat)].computer {
            Some(level) => format!("{} · {}", words().character(level), words().level(level)),
            None if nameless_me == Some(seat) => t!("share-me"),
            None => words().seat(table, seat),
        };
        let progress = t!("import-moves", count = game.state.moves());
        let (headline, cause) = match table.outcome {
            None => (t!("share-unfinished"), None),
            Some(outcome) if nameless_me.map(Owner::Player) == Some(outcome.winner) => {
                (t!("share-i-won"), Some(words().detail(&as_others_see_it)))
            }
            Some(_) => (words().headline(&as_others_see_it), Some(words().detail(&as_others_see_it))),
        };
        let details = [cause, Some(words().settings(game.state.settings())), Some(progress)];
        Self {
            names: (0..table.seats.len() as u8).map(name).collect(),
            headline,
            detail: details.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        }
    }

    pub fn sentence(&self) -> String {
        let names =
            self.names.iter().cloned().reduce(|first, second| t!("versus", first = first, second = second));
        format!("{}: {}", names.unwrap_or_default(), self.headline)
    }
}
