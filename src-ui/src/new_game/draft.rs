//! What New game has drafted: as one line, and as the requests that start it.

use uttt_api::{GameOptions, Level, OpponentKind, PersonId, Preferences, Request};

use crate::text::{t, words};

/// Who plays each seat against the computer. If the draft gives it no seat, it has all but the first, at `suggested`.
pub fn computers(preferences: &Preferences, suggested: Level) -> Vec<Option<Level>> {
    let draft = &preferences.draft;
    let level = draft
        .computers
        .iter()
        .chain(&preferences.last_computers)
        .flatten()
        .next()
        .copied()
        .unwrap_or(suggested);
    let seats = 0..usize::from(draft.settings.players());
    // A seat that the draft does not reach is new at the table.
    let chosen: Vec<_> =
        seats.clone().map(|seat| draft.computers.get(seat).copied().unwrap_or(Some(level))).collect();
    if draft.has_computer() && chosen.iter().any(Option::is_some) {
        return chosen;
    }
    seats.map(|seat| (seat > 0).then_some(level)).collect()
}

/// The draft, less what the options of `kind` do not show.
fn options(preferences: &Preferences, kind: OpponentKind) -> GameOptions {
    let mut options = GameOptions { computers: Vec::new(), ..preferences.draft.clone() };
    if kind == OpponentKind::Friend {
        options.no_help = false;
    } else {
        options.clock.take_if(|clock| !clock.is_live());
    }
    options
}

pub fn local_request(preferences: &Preferences, kind: OpponentKind, suggested: Level) -> Request {
    let mut options = options(preferences, kind);
    let mut names = preferences.names.clone();
    if kind == OpponentKind::Computer {
        options.computers = computers(preferences, suggested);
        let is_alone = options.computers.iter().filter(|computer| computer.is_none()).count() == 1;
        let name = |(seat, computer): (usize, &Option<Level>)| match computer {
            Some(_) => String::new(),
            None if is_alone => preferences.name.clone(),
            None => preferences.names.get(seat).cloned().unwrap_or_default(),
        };
        names = options.computers.iter().enumerate().map(name).collect();
    }
    Request::NewLocal { options, names, replaces_blank: true }
}

/// The mark may have been chosen at a larger table.
pub fn host_seat(preferences: &Preferences) -> u8 {
    if preferences.host_seat < preferences.draft.settings.players() { preferences.host_seat } else { 0 }
}

pub fn host_request(preferences: &Preferences, online: bool, opponent: Option<PersonId>) -> Request {
    let options = options(preferences, OpponentKind::Friend);
    Request::Host { options, seat: host_seat(preferences), online, opponent }
}

/// The rules and the clock, and every other option that is not as usual.
pub fn terms(preferences: &Preferences, kind: OpponentKind) -> String {
    let GameOptions { settings, clock, fair_start, no_help, .. } = options(preferences, kind);
    let own_seat = match kind {
        OpponentKind::Computer => {
            computers(preferences, 1).iter().position(Option::is_none).unwrap_or(0) as u8
        }
        OpponentKind::Friend => host_seat(preferences),
        OpponentKind::PassAndPlay => 0,
    };
    let parts = [
        Some(words().terms(settings, clock)),
        clock.is_none().then(|| t!("clock-none")),
        (own_seat > 0).then(|| t!("opponents-mark", mark = words().player(own_seat, ""))),
        (settings.first() > 0).then(|| t!("summary-first", mark = words().player(settings.first(), ""))),
        (fair_start && settings.has_fair_start()).then(|| t!("fair-start")),
        no_help.then(|| t!("no-help")),
        (kind == OpponentKind::PassAndPlay && preferences.face_to_face).then(|| t!("face-to-face")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
