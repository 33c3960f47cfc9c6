//! A player who does anything at all, though mostly what the screen invites.

use fastrand::Rng;
use uttt_api::{
    Action, GameView, HostOptions, ListFilter, LocalOptions, OfferKind, Preferences, Reaction, Request,
    Shelf, Topic,
};
use uttt_rules::{
    RuleSet, Settings, initialize_game_manager,
    settings::SettingKey::{Depth, First, Players, Rules},
};

use crate::phone::Phone;

const RECORDS: [&str; 3] = ["44 40", "[Depth 1] 0 3 1 4 2\n[X a] [Result O] 44", "44 55"];

/// A `patient` player mostly stays with a match, and plays it.
pub fn next_request(
    phone: &Phone,
    invites: &[String],
    most_players: usize,
    patient: bool,
    rng: &mut Rng,
) -> Request {
    let page = &phone.page;
    if let (Some(game), true) = (&page.game, patient && rng.u8(..8) > 0)
        && game.table.network.as_ref().is_some_and(|network| network.join_requests.is_empty())
        && game.table.stopped_by().is_none()
        && game.table.outcome.is_none()
        && game.table.offer.is_none()
    {
        return match rng.choice(game.state.legal_clicks()) {
            Some(tile_id) if game.is_my_turn() => {
                Request::Dispatch { game: Some(game.id.clone()), action: Action::Click { tile_id } }
            }
            _ => Request::Ping,
        };
    }
    if page.is_paused && rng.u8(..4) == 0 {
        return Request::Resume;
    }
    if let (Some(lobby), true) = (rng.choice(&page.lobbies), rng.u8(..4) > 0) {
        return Request::Join {
            game: lobby.game.clone(),
            watch: rng.u8(..5) == 0 || lobby.free_seats == 0 && rng.bool(),
        };
    }
    if let (Some(game), true) = (&page.game, rng.u8(..5) > 0)
        && let Some(request) = in_game(game, page.asked.is_empty(), rng)
    {
        return request;
    }
    let saved: Vec<String> = phone.disk.0.borrow().rows.keys().cloned().collect();
    let game = rng.choice(saved).unwrap_or_default();
    match rng.u8(..20) {
        0..=1 => Request::Host {
            settings: settings(most_players, rng),
            online: false,
            fair_start: rng.u8(..4) == 0,
        },
        2..=5 => Request::inspect(invites.iter().rev().nth(rng.usize(..4) / 3).cloned().unwrap_or_default()),
        6..=7 => Request::Browse { on: rng.u8(..4) > 0 },
        8 => Request::Continue { or_latest: rng.bool() },
        9..=10 => Request::Open {
            game: rng.choice(page.inbox.as_deref().unwrap_or_default()).map_or(game, |card| card.id.clone()),
        },
        11..=12 => Request::Delete { game },
        13 => Request::NewLocal {
            settings: settings(most_players, rng),
            names: vec!["Ann".into()],
            computers: rng.choice([vec![], vec![Some(1)], vec![None, Some(2)]]).unwrap(),
            fair_start: rng.bool(),
        },
        14 => Request::ShowList { filter: filter(rng) },
        15 if rng.bool() => Request::Pause,
        _ => rare_request(game, rng),
    }
}

/// Gives each new game a clock, and now and then makes a request about one in place of `request`.
pub fn against_the_clock(request: Request, phone: &Phone, rng: &mut Rng) -> Request {
    let clock = rng.choice(["0.1+0", "0.2+2", "0.5+0", "1+1", "3+2"]).unwrap().parse().ok();
    let game = phone.page.game.as_ref().map(|game| game.id.clone());
    let would_claim = rng.u8(..40) < if phone.page.clocks.can_claim { 20 } else { 1 };
    match request {
        _ if would_claim && game.is_some() => Request::Dispatch { game, action: Action::Claim },
        Request::Host { settings, fair_start, .. } => {
            let mut options = HostOptions::default();
            (options.settings, options.fair_start, options.clock) = (settings, fair_start, clock);
            Request::HostWith { options }
        }
        Request::NewLocal { settings, names, computers, .. } => {
            let mut options = LocalOptions::default();
            (options.settings, options.names, options.computers) = (settings, names, computers);
            (options.clock, options.no_help) = (clock, rng.bool());
            Request::NewLocalWith { options }
        }
        Request::Restart if rng.bool() => Request::PauseClock { paused: rng.bool() },
        Request::Hint if rng.bool() => {
            let actions = [Action::AgreeDraw, Action::ResignFor { seat: rng.u8(..5) }, Action::Flag];
            Request::Dispatch { game, action: rng.choice(actions).unwrap() }
        }
        request => request,
    }
}

/// Now and then, makes a request about learning in place of `request`.
pub fn or_learning(request: Request, phone: &Phone, rng: &mut Rng) -> Request {
    if rng.u8(..4) > 0 {
        return request;
    }
    let saved: Vec<String> = phone.disk.0.borrow().rows.keys().cloned().collect();
    let game = rng.choice(saved).unwrap_or_default();
    let (rules, position) = (RuleSet::ALL[rng.usize(..3)], initialize_game_manager(settings(4, rng)));
    let mistake = Topic::Mistake { game: game.clone(), moves: rng.u32(..4) };
    let topics = [
        Topic::Daily,
        Topic::Run { rules },
        Topic::Lesson { rules, number: rng.u8(..5) },
        mistake,
        Topic::Due,
    ];
    let requests = [
        Request::Coach { game: game.clone(), only_kept: rng.u8(..4) == 0 },
        Request::Analyse { position: rng.bool().then_some(position), game: rng.bool().then_some(game) },
        Request::WatchLearning { utc_offset_minutes: rng.i16(-1500..1500) },
        Request::Practise { topic: rng.choice(topics).unwrap() },
        Request::Attempted { solved: rng.bool() },
    ];
    rng.choice(requests).unwrap()
}

pub fn request_about_people(phone: &Phone, rng: &mut Rng) -> Request {
    let Some(person) = rng.choice(&phone.page.people) else { return Request::WatchPeople };
    if let Some(lobby) = &person.challenge {
        return Request::AnswerChallenge { game: lobby.game.clone(), accept: rng.u8(..4) > 0 };
    }
    let mut options = HostOptions::default();
    (options.settings, options.online, options.opponent) = (settings(2, rng), true, Some(person.id.clone()));
    match rng.u8(..8) {
        0..=1 => Request::HostWith { options },
        2 => Request::Forget { person: person.id.clone() },
        3 => Request::Sync,
        _ => Request::Ping,
    }
}

/// Abandon names no game, so it is asked for only while it is certain which one is open.
fn in_game(game: &GameView, is_certain: bool, rng: &mut Rng) -> Option<Request> {
    let table = &game.table;
    if let Some(knock) = table.network.as_ref().and_then(|network| network.join_requests.first()) {
        return Some(Request::Admit { peer: knock.peer.clone(), accept: rng.u8(..4) > 0 });
    }
    let action = match rng.u8(..40) {
        0..=1 if is_certain => return Some(Request::Abandon),
        2 => return Some(Request::Close),
        _ if table.stopped_by().is_some() => return None,
        3..=10 if table.network.is_none() => {
            let requests = [
                Request::Hint,
                Request::Restart,
                Request::PlayAgain,
                Request::MoveToNetwork { online: false },
            ];
            return rng.choice(requests);
        }
        11..=14 if table.network.is_none() => rng.choice([Action::Undo, Action::Redo])?,
        _ if !table.has_started() => return Some(Request::Ping),
        _ if table.offer.is_some() => rng.choice([Action::Accept, Action::Accept, Action::Decline])?,
        3..=20 if table.outcome.is_some() => Action::Offer { kind: OfferKind::Rematch },
        3 => Action::Resign,
        4..=7 => Action::Offer { kind: rng.choice([OfferKind::Draw, OfferKind::TakeBack])? },
        _ => Action::Click { tile_id: rng.choice(game.state.legal_clicks())? },
    };
    Some(Request::Dispatch { game: Some(game.id.clone()), action })
}

fn rare_request(game: String, rng: &mut Rng) -> Request {
    let mut preferences = Preferences::default();
    preferences.name = rng.alphabetic().into();
    let text = rng.choice(RECORDS).unwrap().to_owned();
    let requests = [
        Request::Home,
        Request::Prefer {
            changes: [("name".to_owned(), preferences.name.clone().into())].into_iter().collect(),
        },
        Request::Remember { preferences },
        Request::GoOnline,
        Request::Open { game: game.clone() },
        Request::CopyToLocal,
        Request::Games { finished: rng.bool(), after: None },
        Request::WatchInbox,
        Request::ShowMore,
        Request::HideList,
        Request::Results,
        Request::Replay { game: game.clone() },
        Request::Review { game: rng.bool().then(|| game.clone()) },
        Request::PlayFrom { game: game.clone(), moves: rng.u32(..4), computers: vec![None, Some(1)] },
        Request::Import { text: text.clone(), bytes: Vec::new() },
        Request::ReadRecords { text, bytes: Vec::new() },
        Request::SaveRecords,
        Request::Undelete,
        Request::Restore { game: game.clone() },
        Request::Join { game: game.clone(), watch: rng.bool() },
        Request::React { reaction: Reaction::Nice },
        Request::Export { game: rng.bool().then(|| game.clone()) },
        Request::ExportLink { game },
        Request::ConnectionReport,
        Request::Resume,
    ];
    rng.choice(requests).unwrap()
}

fn settings(most_players: usize, rng: &mut Rng) -> Settings {
    let players = [2, 2, 2, 3, 4][rng.usize(..5)].min(most_players) as i64;
    let values = [
        (Rules, RuleSet::ALL[rng.usize(..3)].into()),
        (Depth, (1 + rng.i64(0..4) / 3).into()),
        (Players, players.into()),
        (First, rng.i64(0..players).into()),
    ];
    Settings::from_values(values).unwrap()
}

fn filter(rng: &mut Rng) -> ListFilter {
    let mut filter = ListFilter::default();
    filter.shelf = rng
        .choice([Shelf::Playing, Shelf::Playing, Shelf::Finished, Shelf::Finished, Shelf::Results])
        .unwrap();
    filter.matches_only = rng.u8(..8) == 0;
    filter.rules = (rng.u8(..8) == 0).then_some(RuleSet::Pick);
    filter
}
