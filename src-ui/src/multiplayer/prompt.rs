//! What a match has to say to this phone, and the answers that it takes.

use gloo_timers::callback::Timeout;
use uttt_api::{
    Action, Code, Delivery, Hearing, JoinRequestView, LinkStatus, NetworkView, OfferKind, Problem, Progress,
    Request, Role, TableView,
};
use yew::prelude::*;

use super::stopping;
use crate::{
    board::{GameManager, Play, use_manager, use_play},
    client::{Dialog, Page, opens, sends, shows},
    onboarding::sends_with_consent,
    platform::{browser, now},
    replay::starts_review,
    text::{t, words},
    widgets::{PATIENCE_MS, button, delivery_note, use_overdue},
};

/// A link that drops for less than this is not worth a sentence.
const AWAY_PATIENCE_MS: u32 = 8_000;
/// A host that is there answers a join within this.
const BRIEF_MS: u32 = 1_000;

/// The one thing that most needs saying or answering.
#[component]
pub fn Prompt() -> Html {
    let manager = use_manager();
    let table = use_play(|play| play.game.table.clone());
    let is_timed = *use_play(Play::has_live_clock);
    let link = table.network.as_ref().map(|network| network.link);
    let is_away = matches!(link, Some(LinkStatus::Reconnecting | LinkStatus::Connecting));
    let is_briefly_away = use_overdue(is_away, BRIEF_MS);
    let is_long_away = use_overdue(is_away, AWAY_PATIENCE_MS);
    let needs_advice = use_overdue(is_away, PATIENCE_MS);
    let is_their_time_up = use_their_time_is_up();
    // The position in which the player has chosen to go on waiting.
    let waits_in = use_state(|| None::<String>);
    let Some(network) = &table.network else { return Html::default() };

    if (table.outcome.is_none() || table.was_turned_away())
        && let Some(problem) = &network.stopped_by
    {
        return stopped(&manager.play.get(), network, problem);
    }
    let status = &table.status;
    if status.progress == Progress::CatchingUp && !status.hearing.as_ref().is_some_and(Hearing::is_trouble) {
        return html! { <p id="catching-up" class="muted" role="status">{t!("problem-catching-up")}</p> };
    }
    let can_end = table.stopping.is_some_and(|stopping| stopping.can_end);
    let is_waiting_on = waits_in.as_ref() == Some(&table.hash);
    let hash = table.hash.clone();
    let wait = button("keep-waiting", "", Callback::from(move |_| waits_in.set(Some(hash.clone()))));
    let end = button("no-result", "", shows(Dialog::NoResult));
    match status.progress {
        Progress::CanClaim { seat } if !is_waiting_on => {
            let text = t!("claim-about", name = words().seat(&table, seat));
            let claim = button("claim", "primary", manager.dispatches(Action::Claim));
            return wide_question(text, html! { <>{wait}if can_end { {end} }{claim}</> });
        }
        Progress::TheirMove { seat } if can_end && !is_waiting_on => {
            return wide_question(
                t!("silent-about", name = words().seat(&table, seat)),
                html! { <>{wait}{end}</> },
            );
        }
        _ => {}
    }
    if let Some(request) = network.join_requests.first() {
        return join_request(request);
    }
    let question = offer(&manager, &table);
    if table.outcome.is_some() {
        let rematch = manager.dispatches(Action::Offer { kind: OfferKind::Rematch });
        let can_ask = question.is_none() && table.my_seat().is_some() && network.stopped_by.is_none();
        return html! {
            <div class="what-next">
                {question}
                if can_ask { {button("ask-rematch", "primary", rematch)} }
                {button("review", "", starts_review(manager.id()))}
                {button("share", "", shows(Dialog::Share))}
            </div>
        };
    }
    if let Some(question) = question {
        return question;
    }
    // A lobby's invite says that already.
    let is_said = status.hearing == Some(Hearing::NoNetwork)
        && network.link == LinkStatus::Hosting
        && !network.reach.online;
    if !is_said && let Some(trouble) = words().trouble_about(status) {
        return html! {
            <>
                <p id="cut-off" class="muted" role="status">{trouble}</p>
                if status.hearing == Some(Hearing::OnlineOff) {
                    {button("go-online", "", sends_with_consent(Request::GoOnline))}
                }
            </>
        };
    }
    if is_their_time_up && matches!(status.progress, Progress::TheirMove { .. }) {
        return html! { <p id="time-up" class="muted" role="status">{t!("clock-theirs-up")}</p> };
    }
    if matches!(status.hearing, Some(Hearing::ByPost | Hearing::ReadingMail)) {
        let is_joining = network.awaits_seat || network.role == Role::Guest && table.my_seat().is_none();
        let delivery = if table.has_started() { None } else { status.delivery };
        return html! {
            if is_joining && is_briefly_away {
                <p id="join-posted" class="muted">{t!("join-by-post")}
                    if let Some(delivery) = delivery { <br/>{delivery_note(delivery, !is_timed)} }
                </p>
            } else {
                <stopping::LastMoved id="last-moved" only_if_slow=true/>
            }
        };
    }
    if needs_advice && network.role != Role::Spectator {
        return advice(network);
    }
    let is_watching = network.role == Role::Spectator;
    let (id, text) = if is_briefly_away && !table.has_started() {
        match network.role {
            Role::Host => ("guest-away", t!("lobby-guest-away")),
            Role::Spectator => ("watching", t!("watching-host-away")),
            Role::Guest if table.my_seat().is_some() && !network.awaits_seat => {
                ("seat-kept", t!("lobby-host-away"))
            }
            Role::Guest => ("join-saved", t!("join-host-away")),
        }
    } else if is_watching {
        ("watching", if is_long_away { t!("watching-host-away") } else { t!("watching") })
    } else if is_long_away && is_timed && status.progress == Progress::YourMove {
        ("away-hint", t!("link-away-your-clock"))
    } else if is_long_away && is_timed {
        ("away-hint", t!("link-away-timed"))
    } else if is_briefly_away && status.delivery == Some(Delivery::Saved) {
        ("unsent", t!("unsent-about"))
    } else if is_long_away {
        ("away-hint", t!("link-away-hint"))
    } else {
        return html! { <stopping::LastMoved id="last-moved" only_if_slow=true/> };
    };
    html! { <p {id} class="muted">{text}</p> }
}

/// Whether another player's live clock has stood at zero for a moment, and their app has not said so.
#[hook]
fn use_their_time_is_up() -> bool {
    let told = *use_play(|play| {
        let table = &play.game.table;
        let clocks = table.clocks.as_ref().filter(|clocks| clocks.control.is_live())?;
        let running = clocks.running.filter(|seat| table.my_seat() != Some(*seat))?;
        Some((*clocks.left_ms.get(usize::from(running))?, play.received_at))
    });
    let due_ms = told.map(|(left_ms, at)| (left_ms + BRIEF_MS).saturating_sub(now().ms_since(at)));
    let render = use_force_update();
    use_effect(move || {
        let timer = due_ms.filter(|ms| *ms > 0).map(|ms| Timeout::new(ms, move || render.force_update()));
        move || drop(timer)
    });
    due_ms == Some(0)
}

fn question(text: String, answers: Html) -> Html {
    html! { <div id="question" class="question" role="alert"><p>{text}</p><div class="buttons">{answers}</div></div> }
}

/// With its answers on a line of their own.
fn wide_question(text: String, answers: Html) -> Html {
    html! { <div id="question" class="question wide" role="alert"><p>{text}</p><div class="buttons">{answers}</div></div> }
}

fn yes_or_no(yes: Callback<MouseEvent>, no: Callback<MouseEvent>) -> Html {
    html! { <>{button("decline", "", no)}{button("accept", "primary", yes)}</> }
}

fn join_request(request: &JoinRequestView) -> Html {
    let about = if request.known { t!("knock-known") } else { t!("knock-stranger") };
    let answer = |accept| sends(Request::Admit { peer: request.peer.clone(), accept });
    question(
        format!("{}. {about}", words().join_request(&request.name, request.watch)),
        yes_or_no(answer(true), answer(false)),
    )
}

/// The open offer, unless this phone has no say in it, or has had its say.
fn offer(manager: &GameManager, table: &TableView) -> Option<Html> {
    let offer = table.offer.as_ref()?;
    let me = table.my_seat()?;

    let decline = manager.dispatches(Action::Decline);
    let answers = if !offer.awaiting.contains(&me) {
        button("withdraw", "", decline)
    } else if offer.kind == OfferKind::TakeBack && table.options.no_help {
        button("decline", "", decline)
    } else {
        yes_or_no(manager.dispatches(Action::Accept), decline)
    };
    let is_linked = table.status.hearing == Some(Hearing::Linked);
    let delivery = if is_linked || offer.awaiting.contains(&me) { None } else { table.status.delivery };
    let parts = [Some(words().offer(table, offer)), delivery.map(|delivery| words().delivery(delivery))];
    Some(question(parts.into_iter().flatten().collect::<Vec<_>>().join(" · "), answers))
}

/// Why the match stands still, and the ways on from there.
fn stopped(play: &Play, network: &NetworkView, problem: &Problem) -> Html {
    let game = &play.game;
    let is_watching = network.role == Role::Spectator;
    let join = |watch| sends(Request::Join { game: game.id.clone(), watch });
    let find_another = |class| button("join-another", class, opens(Page::Friend));
    let ways_on = match problem.code {
        Code::LobbyClosed | Code::ChallengeDeclined if network.role == Role::Host => {
            vec![button("host-again", "primary", hosts_again())]
        }
        Code::LobbyClosed | Code::UnknownMatch | Code::WrongSecret => vec![find_another("primary")],
        Code::Forked if !is_watching => {
            vec![button("carry-on-shared", "primary", sends(Request::CarryOn { seat: None }))]
        }
        Code::SeatsMoved => vec![button("take-seats-back", "primary", sends(Request::TakeSeatsBack))],
        Code::Declined | Code::NotInMatch => {
            vec![find_another(""), button("join-again", "primary", join(is_watching))]
        }
        Code::TableFull if is_watching || !network.allows_watching => vec![find_another("primary")],
        Code::TableFull => vec![find_another(""), button("join-watch", "primary", join(true))],
        Code::CarriedOn if game.table.stopping.is_some_and(|stopping| stopping.can_carry_on) => {
            vec![button("carry-on-open", "primary", sends(Request::CarryOn { seat: None }))]
        }
        _ => Vec::new(),
    };
    html! {
        <>
            <p id="stopped" class="remark" role="alert">{words().stopped(&game.table, problem)}</p>
            if problem.code == Code::TableFull && !is_watching { <p id="lost-seat" class="muted">{t!("lost-seat")}</p> }
            if !ways_on.is_empty() { <div class="buttons">{for ways_on}</div> }
        </>
    }
}

fn hosts_again() -> Callback<MouseEvent> {
    // A browser's lobby is always online.
    if browser::is_web_build() { sends_with_consent(Request::HostAgain) } else { sends(Request::HostAgain) }
}

/// What has been tried to reach the others, and what the player can do about it.
fn advice(network: &NetworkView) -> Html {
    let tried = (network.role != Role::Host).then(|| words().tried(network.reach));
    let parts = [tried, Some(t!("advice-open-app")), (!network.reach.online).then(|| t!("advice-online"))];
    html! {
        <div id="advice" class="question wide" role="status">
            <p>{parts.into_iter().flatten().collect::<Vec<_>>().join(" ")}</p>
            if !network.reach.online { {button("go-online", "primary", sends_with_consent(Request::GoOnline))} }
        </div>
    }
}
