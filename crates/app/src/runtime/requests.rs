//! What each request does. Handlers hold no state: they call on the parts, in order.

mod helping;
mod history;
mod joining;
mod keeping;
mod opening;
mod people;
mod playing;

pub(crate) use joining::list_matches;
pub(crate) use opening::{home, put_on_screen};
use people::parse_person;
use uttt_api::{Code, Event, HostOptions, LocalOptions, Request};
use uttt_protocol::Digest;

use crate::{
    library,
    parts::Parts,
    requests::{NotDone, bad_request},
    review::Ending,
};

type Outcome = Result<(), NotDone>;

fn parse_id(id: &str) -> Result<Digest, Code> {
    id.parse().map_err(|_| Code::NoSuchGame)
}

pub(crate) fn carry_out(request: &Request, parts: &mut Parts) -> Outcome {
    match request {
        Request::Home => home(parts),
        Request::NewLocal { settings, names, computers, fair_start } => {
            let mut options = LocalOptions::default();
            (options.settings, options.fair_start) = (*settings, *fair_start);
            (options.names, options.computers) = (names.clone(), computers.clone());
            opening::new_on_one_phone(&options, parts)?;
        }
        Request::NewLocalWith { options } => opening::new_on_one_phone(options, parts)?,
        Request::Host { settings, online, fair_start } => {
            let mut options = HostOptions::default();
            (options.settings, options.online, options.fair_start) = (*settings, *online, *fair_start);
            opening::host(&options, parts)?;
        }
        Request::HostWith { options } if options.from_open_game => opening::move_to_network(options, parts)?,
        Request::HostWith { options } => opening::host(options, parts)?,
        Request::Continue { or_latest } => opening::continue_game(*or_latest, parts)?,
        Request::Open { game } => opening::open(parse_id(game)?, parts)?,
        Request::Restart => opening::restart(parts)?,
        Request::PlayAgain => opening::play_again(parts)?,
        Request::CopyToLocal => opening::copy_to_this_phone(parts)?,
        Request::MoveToNetwork { online } => {
            let mut options = HostOptions::default();
            options.online = *online;
            opening::move_to_network(&options, parts)?;
        }
        Request::PlayFrom { game, moves, computers } => opening::play_from(game, *moves, computers, parts)?,
        Request::Close => parts.games.close(&parts.around, &mut parts.io),

        Request::Dispatch { game, action } => playing::dispatch(game.as_deref(), *action, parts)?,
        Request::PauseClock { paused } => {
            parts.games.open_mut()?.pause_clock(*paused, &parts.around, &mut parts.io)?
        }
        Request::Abandon => playing::abandon(parts)?,
        Request::GoOnline => playing::go_online(parts)?,
        Request::Admit { peer, accept } => {
            let peer = peer.parse().map_err(bad_request)?;
            parts.games.open_mut()?.admit(peer, *accept, &parts.around, &mut parts.io);
        }
        Request::React { reaction } => parts.games.open_mut()?.react(*reaction, &parts.around, &mut parts.io),

        Request::Browse { on: true } => joining::browse(parts)?,
        Request::Browse { on: false } => parts.lobby.stop_browsing(),
        Request::Inspect { text, lan_only } => joining::inspect(text, *lan_only, parts)?,
        Request::Join { game, watch } => joining::join(parse_id(game)?, *watch, parts)?,

        Request::WatchPeople => people::watch(parts)?,
        Request::AnswerChallenge { game, accept } => {
            people::answer_challenge(parse_id(game)?, *accept, parts)?
        }
        Request::Forget { person } => parts.around.people.forget(&parse_person(person)?, &mut parts.io)?,
        Request::Block { person, blocked } => people::block(parse_person(person)?, *blocked, parts)?,
        Request::Sync => {
            let Parts { syncing, games, around, io, .. } = parts;
            let synced = syncing.get_or_insert_default().go_on(games, around, io)?;
            io.emit(synced);
        }

        Request::WatchInbox => parts.library.lists.watch_inbox(),
        Request::ShowList { filter } => parts.library.lists.show(filter.clone()),
        Request::ShowMore => parts.library.lists.show_more(),
        Request::HideList => parts.library.lists.hide(),
        Request::Games { finished, after } => {
            let Parts { library, games, io, .. } = parts;
            library.page.read(*finished, *after, &mut library.recent, games, io)?;
        }
        Request::Results => {
            let opponents = library::results(&mut parts.io)?;
            parts.io.emit(Event::Results { opponents });
        }
        Request::Replay { game } => history::replay(game, parts)?,
        Request::Export { game } => history::export(game.as_deref(), parts)?,
        Request::ExportLink { game } => history::export_link(game, parts)?,
        Request::ExportAll => {
            let Parts { library, games, io, .. } = parts;
            library.backup.go_on(&mut library.recent, games, io)?;
        }
        Request::Import { text, bytes } => history::import(text, bytes, parts)?,
        Request::ReadRecords { text, bytes } => history::read_records(text, bytes, parts)?,
        Request::SaveRecords => history::save_records(parts)?,
        Request::Delete { game } => history::delete(game, parts)?,
        Request::Undelete => history::restore(None, parts)?,
        Request::Restore { game } => history::restore(Some(game), parts)?,

        Request::Hint => helping::hint(parts)?,
        Request::Review { game } => helping::review(game.as_deref(), Ending::TurningPoints, parts)?,
        Request::Coach { game, only_kept } => helping::coach(game, *only_kept, parts)?,
        Request::Analyse { position, game } => helping::analyse(position.as_ref(), game.as_deref(), parts)?,
        Request::WatchLearning { utc_offset_minutes } => parts.learner.watch(*utc_offset_minutes)?,
        Request::Practise { topic } => parts.learner.practise(topic, &parts.games, &mut parts.io),
        Request::Attempted { solved } => parts.learner.attempted(*solved, &mut parts.io)?,

        Request::Remember { preferences } => {
            keeping::change_preferences(parts, |prefs, io| prefs.replace(preferences.clone(), io))?;
        }
        Request::Prefer { changes } => {
            keeping::change_preferences(parts, |prefs, io| prefs.replace_fields(changes, io))?;
        }
        Request::Pause => keeping::pause(parts)?,
        Request::Resume => keeping::resume(parts),
        Request::ConnectionReport => keeping::report(parts),
        Request::Ping => parts.io.emit(Event::Pong),
        _ => return Err(bad_request("this version has no such request").into()),
    }
    Ok(())
}
