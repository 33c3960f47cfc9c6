//! Routes each request to its handler, in the folder of the feature that it belongs to.

use uttt_api::{Code, Event, Request};

use super::{housekeeping, state::State};
use crate::{
    backup::is_backup,
    driver::{Handled, NotDone, bad_request},
    games::{
        Shared,
        handlers::{self as games, parse_id},
        takeover,
    },
    joining::handlers as joining,
    learning::handlers as learning,
    library::handlers as library,
    people::handlers::{self as people, parse_person},
    starting::carry_on::carry_on,
    starting::handlers::{self as starting, Hosting},
};

pub(super) fn carry_out(request: &Request, state: &mut State) -> Handled {
    let State {
        shared,
        fair_start,
        lobby,
        challenges,
        people_list,
        library,
        learning,
        backups,
        checker,
        sync_round,
        ..
    } = state;
    let Shared { games, recent, device, io } = shared;
    match request {
        Request::NewLocal { options, names, replaces_blank } => {
            let names = names.iter().map(|name| name.as_str().into()).collect();
            starting::new_local(options.clone(), names, fair_start, shared)?;
            if *replaces_blank {
                library::delete_blank_games(library, shared);
            }
        }
        Request::Host { options, seat, online, opponent } => {
            let challenged = opponent.as_deref().map(parse_person).transpose()?;
            let hosting = Hosting { seat: *seat, online: *online, challenged };
            starting::host(options.clone(), hosting, fair_start, shared)?;
        }
        Request::MoveToNetwork { seat, online } => {
            let hosting = Hosting { seat: *seat, online: *online, challenged: None };
            starting::move_to_network(hosting, shared)?;
        }
        Request::HostAgain => starting::host_again(fair_start, shared)?,
        Request::NextLevel => starting::next_level(fair_start, shared)?,
        Request::PlayAgain => starting::play_again(fair_start, shared)?,
        Request::Restart => starting::restart(shared)?,
        Request::CopyToLocal => starting::copy_to_local(shared)?,
        Request::PlayFrom { game, moves, computers } => starting::play_from(game, *moves, computers, shared)?,

        Request::Home => games::home(shared),
        Request::Continue { or_latest } => games::continue_game(*or_latest, shared)?,
        Request::Open { game } => games::open(parse_id(game)?, shared)?,
        Request::Close => games.close(device, io),
        Request::Dispatch { game, action } => games::dispatch(game.as_deref(), *action, shared)?,
        Request::PauseClock { paused } => games.open_mut()?.pause_clock(*paused, device, io)?,
        Request::Abandon => games::abandon(shared)?,
        Request::TakeSeatsBack => takeover::take_seats_back(shared)?,
        Request::EndWithNoResult => games.open_mut()?.end_with_no_result(device, io)?,
        Request::CarryOn { seat } => carry_on(*seat, shared)?,
        Request::GoOnline => games::go_online(shared)?,
        Request::Admit { peer, accept } => {
            let peer = peer.parse().map_err(bad_request)?;
            games.open_mut()?.admit(peer, *accept, device, io);
        }

        Request::Say { game, text } => games.open_mut()?.say(game.as_deref(), text, device, io)?,
        Request::React { reaction } => games.open_mut()?.react(*reaction, device, io)?,
        Request::Messages { latest } => games.open_mut()?.send_message_history(*latest, device, io),
        Request::Mute { person, muted } => {
            device.people.change(&parse_person(person)?, |about| about.is_muted = *muted, io)?;
        }

        Request::Browse { on: true } => joining::browse(lobby, shared)?,
        Request::Browse { on: false } => lobby.stop_browsing(),
        Request::Inspect { text, lan_only } => joining::inspect(text, *lan_only, lobby, shared)?,
        Request::Join { game, watch } => {
            let id = parse_id(game)?;
            joining::join(id, lobby.find(id), *watch, shared)?;
        }

        Request::WatchPeople => people::watch(people_list, challenges, shared)?,
        Request::AnswerChallenge { game, accept } => {
            people::answer_challenge(parse_id(game)?, *accept, shared)?
        }
        Request::Forget { person } => device.people.forget(&parse_person(person)?, io)?,
        Request::Block { person, blocked } => people::block(parse_person(person)?, *blocked, shared)?,

        Request::WatchInbox => library.lists.watch_inbox(),
        Request::ShowList { filter } => library.show_list(filter),
        Request::ShowMore => library.lists.show_more(),
        Request::HideList => library.lists.hide(),
        Request::Replay { game } => library::replay(game, shared)?,
        Request::Export { game } => library::export(game.as_deref(), shared)?,
        Request::ExportLink { game } => library::export_link(game, shared)?,
        Request::ShareGame { game } => library::share_game(game, shared)?,
        Request::ExportAll => library.export_all.advance(recent, games, io)?,
        Request::ReadRecords { text, bytes } => match library::read_records(text, bytes, library, shared) {
            Err(NotDone::Refused(_)) if is_backup(bytes) => return Err(Code::RecordIsBackup.into()),
            handled => handled?,
        },
        Request::ChooseNotation { notation } => library::choose_notation(notation, library, shared)?,
        Request::SaveRecords => library::save_records(library, shared)?,
        Request::Delete { game } => {
            library::delete(game, library, shared)?;
            people_list.count_again();
        }
        Request::Restore { game } => {
            library::restore(game, library, shared)?;
            people_list.count_again();
        }

        Request::BackUp => backups.back_up(learning, shared)?,
        Request::ReadBackup { data, offset, more } => backups.read(data, *offset, *more, io)?,
        Request::RestoreBackup => {
            backups.restore(library, learning, shared)?;
            people_list.count_again();
        }

        Request::Hint => learning::hint(shared)?,
        Request::Coach { game: Some(game), only_kept } => {
            learning::coach(game, *only_kept, learning, shared)?
        }
        Request::Coach { game: None, .. } => learning::stop_coaching(learning, io),
        Request::Analyse { position, game } => {
            learning::analyse(position.as_ref(), game.as_deref(), learning, shared)?
        }
        Request::KeepVariations { game, variations } => learning::keep_variations(game, variations, shared)?,
        Request::FindWeakness { stop: false } => learning::find_weakness(learning, io)?,
        Request::FindWeakness { stop: true } => learning::stop_finding_weakness(learning, io),
        Request::WatchLearning { utc_offset_minutes } => learning.learner.watch(*utc_offset_minutes, io)?,
        Request::Practise { topic } => learning.learner.practise(topic, games, io),
        Request::Judge { answer } => learning.learner.judge(answer, io)?,
        Request::Attempted { solved } => learning.learner.attempted(*solved, io)?,

        Request::Sync => {
            let synced = sync_round.get_or_insert_default().advance(games, device, io)?;
            io.emit(synced);
        }

        Request::Prefer { changes } => housekeeping::prefer(changes, shared)?,
        Request::Pause => housekeeping::pause(shared)?,
        Request::Resume => housekeeping::resume(shared),
        Request::CheckConnection => checker.start(device, io),
        Request::ConnectionReport => housekeeping::connection_report(shared),
        Request::Ping => io.emit(Event::Pong),
    }
    Ok(())
}
