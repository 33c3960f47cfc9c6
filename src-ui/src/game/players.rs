use uttt_api::{MessageView, SeatView};
use uttt_rules::Owner;
use yew::prelude::*;

use super::clock::Clock;
use crate::{
    board::use_play,
    client::{Dialog, shows},
    text::{t, words},
    widgets::{face, mark, owner_class},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Side by side under a result, with the score even if it is the first game.
    #[prop_or_default]
    pub is_score: bool,
}

/// A bar for each seat, with its clock and its score in the series. The one in turn is lit.
#[component]
pub fn Players(&Props { is_score }: &Props) -> Html {
    let players = use_play(|play| {
        let table = &play.game.table;
        let lit = match table.outcome {
            Some(outcome) => outcome.winner.player(),
            None => table.is_running().then(|| play.game.state.turn()),
        };
        let are_far: Vec<bool> = (0..table.seats.len() as u8).map(|seat| play.is_far(seat)).collect();
        let names: Vec<String> = (0..table.seats.len() as u8).map(|seat| words().seat(table, seat)).collect();
        (table.seats.clone(), names, are_far, lit, table.my_seat(), table.draws, play.reaction)
    });
    let (seats, names, are_far, lit, my_seat, draws, reaction) = &*players;
    // Under a result, what was on screen during the game would pass for a remark on its end.
    let (count, has_just_ended) = *use_play(|play| {
        (play.game.table.messages.as_ref().map(|messages| messages.count), play.ending.is_new)
    });
    let count_at_end = *use_memo((), |()| (is_score && has_just_ended).then_some(count));
    let is_old = count_at_end == Some(count);
    let latest =
        use_play(move |play| if is_old { None } else { play.game.table.messages.as_ref()?.latest.clone() });
    let has_score = is_score || *draws > 0 || seats.iter().any(|seat| seat.wins > 0);
    let player = |(view, seat): (&SeatView, u8)| {
        let owner = Owner::Player(seat);
        let is_nameless_me = *my_seat == Some(seat) && view.name.is_empty();
        let is_nameless_friend =
            my_seat.is_some() && seats.len() == 2 && view.name.is_empty() && view.computer.is_none();
        let name = if !view.taken {
            t!("seat-free")
        } else if is_nameless_me {
            t!("you")
        } else if is_nameless_friend {
            t!("title-friends", count = 1)
        } else if view.name.is_empty() && view.computer.is_none() {
            t!("seat-nameless", mark = words().player(seat, ""))
        } else {
            names[usize::from(seat)].clone()
        };
        let is_far = are_far[usize::from(seat)];
        let shares_row = is_score || are_far.iter().filter(|other| **other == is_far).count() > 1;
        let class = classes!(
            "player",
            owner_class(owner),
            if is_far { "far" } else { "near" },
            shares_row.then_some("half"),
            are_far[..usize::from(seat)].contains(&is_far).then_some("second"),
            (*lit == Some(seat)).then_some("lit"),
            (!view.taken).then_some("free"),
        );
        let note = if let Some(level) = view.computer {
            Some(words().level(level))
        } else if *my_seat == Some(seat) {
            (!is_nameless_me).then(|| t!("seat-you"))
        } else {
            view.away.then(|| t!("seat-away"))
        };
        let said = latest.as_ref().as_ref().filter(|message| message.seat == seat).map(latest_message);
        let note = note.map(|note| html! { <small>{note}</small> });
        // Half a bar has room for one line under the name.
        let (under_name, beside_name) = match said {
            Some(said) if shares_row && !view.away => (Some(said), None),
            Some(_) if shares_row => (note, None),
            said => (note, said),
        };
        html! {
            <li {class}>
                {mark(owner)}
                {view.computer.map(face)}
                <span class="who"><bdi>{&name}</bdi>{under_name}</span>
                {beside_name}
                if has_score {
                    <b class="wins" role="img" aria-label={t!("wins", count = view.wins)}>{view.wins}</b>
                }
                if *draws > 0 && !is_score {
                    <small class="draws tied" role="img" aria-label={t!("draws", count = *draws)}>{"="}{*draws}</small>
                }
                if !is_score { <Clock {seat} {name} is_mine={view.mine}/> }
                if let Some((_, reaction)) = reaction.filter(|(by, _)| *by == seat) {
                    <span class="bubble" role="status">{words().reaction(reaction)}</span>
                }
            </li>
        }
    };
    html! {
        <>
            <ul class={classes!("players", is_score.then_some("score"))}>{for seats.iter().zip(0..).map(player)}</ul>
            if is_score && *draws > 0 { <small id="draw-count">{t!("draws", count = *draws)}</small> }
        </>
    }
}

fn latest_message(message: &MessageView) -> Html {
    html! {
        <span class="said" role="status" onclick={shows(Dialog::Messages)}>
            <span dir="auto">{words().message(&message.content)}</span>
        </span>
    }
}
