//! Puts each running game on the main screen once, those that need the player first.

use std::{cmp::Reverse, rc::Rc};

use uttt_api::{GameCard, GameId, Progress};

#[derive(Default)]
pub struct Groups {
    pub for_player: Vec<Rc<GameCard>>,
    pub for_others: Vec<Rc<GameCard>>,
}

/// `inbox` holds the matches that need the player. `others` may hold them again. Within a group, a move whose days
/// are running out comes first, then the game that Continue opens, and then the one played last.
pub fn groups(inbox: &[Rc<GameCard>], others: &[Rc<GameCard>], to_continue: Option<&GameId>) -> Groups {
    let mut groups = Groups { for_player: inbox.to_vec(), for_others: Vec::new() };
    for card in others.iter().filter(|card| card.summary.is_some()) {
        if groups.for_player.iter().chain(&groups.for_others).any(|listed| listed.id == card.id) {
            continue;
        }
        if card.status.progress == Progress::OnThisPhone {
            groups.for_player.push(card.clone());
        } else {
            groups.for_others.push(card.clone());
        }
    }
    for group in [&mut groups.for_player, &mut groups.for_others] {
        group.sort_by_key(|card| {
            let due = match card.status.due {
                Some(due) if card.status.progress.is_up_to_player() => due.at,
                _ => i64::MAX,
            };
            (due, Some(&card.id) != to_continue, Reverse(card.summary.as_ref().map(|game| game.played)))
        });
    }
    groups
}
