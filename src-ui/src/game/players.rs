use uttt_api::SeatView;
use uttt_rules::Owner;
use yew::prelude::*;

use crate::{
    manager::use_play,
    text::{t, words},
    widgets::{Mark, owner_class},
};

/// The seats, with the one in turn lit, and the score of the series.
#[component]
pub fn Players() -> Html {
    let players = use_play(|play| {
        let table = &play.game.table;
        let lit = match table.outcome {
            Some(outcome) => outcome.winner.player(),
            // The turn has been taken, though the host does not know yet.
            None if table.pending.is_some() && play.click_in_flight().is_none() => None,
            None => table.is_running().then(|| play.game.state.turn()),
        };
        (table.seats.clone(), lit, table.my_seat(), table.draws, play.reaction)
    });
    let (seats, lit, my_seat, draws, reaction) = &*players;
    let has_score = *draws > 0 || seats.iter().any(|seat| seat.wins > 0);
    let player = |(view, seat): (&SeatView, u8)| {
        let owner = Owner::Player(seat);
        let name = match view.computer {
            _ if !view.taken => t!("seat-free"),
            Some(level) => words().level(level),
            None => words().player(seat, &view.name),
        };
        // At a full table there is no room to spell out a mark that is drawn beside it.
        let is_plain = seats.len() > 2 && view.taken && view.name.is_empty() && view.computer.is_none();
        let note = match () {
            () if view.computer.is_some() => Some(t!("seat-computer")),
            () if *my_seat == Some(seat) => Some(t!("seat-you")),
            () => (view.taken && !view.present).then(|| t!("seat-away")),
        };
        html! {
            <li class={classes!("player", owner_class(owner), (*lit == Some(seat)).then_some("lit"), (!view.taken).then_some("free"))}>
                <Mark {owner}/>
                <span class="who"><bdi class={classes!(is_plain.then_some("spoken"))}>{name}</bdi>if let Some(note) = note { <small>{note}</small> }</span>
                if has_score {
                    <b class="wins" role="img" aria-label={t!("wins", count = view.wins)}>{view.wins}</b>
                }
                if let Some((_, reaction)) = reaction.filter(|(by, _)| *by == seat) {
                    <span class="bubble" role="status">{words().reaction(reaction)}</span>
                }
            </li>
        }
    };
    html! {
        <div class="table">
            <ul class={classes!("players", (seats.len() > 2).then_some("many"))}>{for seats.iter().zip(0..).map(player)}</ul>
            if *draws > 0 {
                <small class="draws">{t!("draws", count = *draws)}</small>
            }
        </div>
    }
}
