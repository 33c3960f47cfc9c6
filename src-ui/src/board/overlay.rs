//! What the coach, the engine or an exercise draws on the board.

use uttt_api::{Candidate, Grade, Mistake, Reason};
use uttt_rules::{GameState, Owner, TileId};

use crate::{
    text::{t, words},
    widgets::owner_class,
};

#[derive(Clone, Default, PartialEq)]
pub struct Overlay {
    /// The click that was made here in the game, as a faded mark.
    pub played: Option<TileId>,
    pub ringed: Option<TileId>,
    pub outlined: Option<TileId>,
    pub labels: Vec<Label>,
}

#[derive(Clone, PartialEq)]
pub struct Label {
    pub tile: TileId,
    pub text: String,
    pub class: &'static str,
    pub spoken: String,
}

impl Overlay {
    /// Numbers the clicks of a line that starts in `state`.
    pub fn of_line(state: &GameState, line: &[TileId]) -> Self {
        let mut state = state.clone();
        let mut labels = Vec::new();
        for (&tile, number) in line.iter().zip(1_u32..) {
            let seat = state.turn();
            let spoken = t!("tile-step", number = number, name = words().player(seat, ""));
            labels.push(Label {
                tile,
                text: number.to_string(),
                class: owner_class(Owner::Player(seat)),
                spoken,
            });
            drop(state.click(tile));
        }
        Self { labels, ..Self::default() }
    }

    /// `state` is the position before it.
    pub fn of_mistake(state: &GameState, mistake: &Mistake) -> Self {
        let line = if mistake.reason.is_some() { &mistake.shown_by } else { &mistake.better };
        Self {
            ringed: mistake.better.first().copied(),
            ..Self::of_reason(state, mistake.played, line, mistake.board)
        }
    }

    /// The click that was `played` in `state`, and a line that shows what is wrong with it, in `board`.
    pub fn of_reason(state: &GameState, played: TileId, line: &[TileId], board: TileId) -> Self {
        let labels = match line {
            // With only a reply to tell it from, the first click's ring or faded mark is enough.
            [first, reply @ ..] if reply.len() <= 1 => {
                let mut after_first = state.clone();
                drop(after_first.click(*first));
                Self::of_line(&after_first, reply).labels
            }
            _ => Self::of_line(state, line).labels,
        };
        Self {
            played: Some(played),
            ringed: None,
            outlined: (board != TileId::ROOT).then_some(board),
            labels,
        }
    }

    /// They go over any other labels on the same tiles.
    pub fn show_candidates(&mut self, candidates: &[Candidate]) {
        let label = |(candidate, rank): (&Candidate, u32)| Label {
            tile: candidate.click,
            text: percent(candidate).to_string(),
            class: if rank == 1 { "candidate best" } else { "candidate" },
            spoken: t!("tile-candidate", rank = rank, percent = percent(candidate)),
        };
        self.labels.splice(..0, candidates.iter().zip(1..).map(label));
    }
}

pub fn percent(candidate: &Candidate) -> u16 {
    (candidate.chance + 5) / 10
}

/// As chess players write it.
pub fn sign(grade: Grade) -> &'static str {
    match grade {
        Grade::Blunder => "??",
        Grade::Mistake => "?",
        Grade::Inaccuracy => "?!",
    }
}

pub fn grade_name(grade: Grade) -> String {
    t!(&format!("grade-{}", <&str>::from(grade)))
}

/// The words that go with [`Overlay::of_mistake`].
pub fn explanation(state: &GameState, mistake: &Mistake) -> String {
    match mistake.reason {
        None => t!("reason-none"),
        Some(reason) => reason_text(state, reason, mistake.played, &mistake.shown_by),
    }
}

/// The words that go with [`Overlay::of_reason`].
pub fn reason_text(state: &GameState, reason: Reason, played: TileId, line: &[TileId]) -> String {
    let is_players_line = line.first() != Some(&played);
    let own = owner_class(Owner::Player(state.turn()));
    let labels = Overlay::of_line(state, line).labels;
    let moves = labels.iter().filter(|label| (label.class == own) == is_players_line).count();
    t!(&format!("reason-{}", <&str>::from(reason)), moves = moves)
}
