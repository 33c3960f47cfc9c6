//! Hands each of the core's events to the feature that it concerns.

use uttt_api::{Event, ImportReport, Request, Shelf};

use super::startup::{on_home, on_incoming, on_restarted};
use crate::{
    analysis::{SearchResult, analysis},
    backup::{Step, backups},
    client::{notices, requests, share},
    game::{MessageHistory, messages, open_game},
    home::home,
    join::joining,
    learning::learning,
    library::{game_list, importer},
    people::people,
    platform::browser,
    replay::{Replay, replays, shared_game},
    settings::connection_check,
    sharing::game_link,
    text::words,
};

pub fn on_event(event: Event) {
    match event {
        Event::Done { id, problem } => requests().on_done(&id, problem),
        Event::Problem { problem } if joining().takes(&problem) => {}
        Event::Problem { problem } => notices().report(&problem),
        Event::Unavailable { problem } => notices().unavailable.set(Some(problem)),
        Event::Home { unfinished, preferences, open, has_played } => {
            home().has_played.set(has_played);
            on_home(unfinished, preferences, open);
        }
        Event::Inbox { games, lobbies } => home().on_inbox(games, lobbies, open_game().last_seen().as_ref()),
        Event::People { people: all } => people().on_people(all),
        Event::Incoming { text } => on_incoming(text),

        Event::Opened { game } => open_game().on_opened(*game),
        Event::Updated { game, patches, table } => open_game().on_updated(game, &patches, *table),
        Event::Reaction { game, seat, reaction } => open_game().on_reaction(&game, seat, reaction),
        Event::Message { game, .. } => messages().on_message(game),
        Event::Messages { game, messages: all, more } => {
            messages().history.set(Some(MessageHistory { game, messages: all, has_earlier: more }));
        }
        Event::Hint { game, moves, verdict } => open_game().on_hint(&game, moves, &verdict),

        Event::Nearby { games } => joining().nearby.set(games),
        Event::Invitation { lobby: Some(lobby) } => joining().on_invitation(lobby),

        Event::List { list } => {
            game_list().on_list(*list);
            home().on_list();
        }
        Event::Results { opponents, standings } => {
            game_list().standings.set(standings);
            game_list().results.set(Some(opponents));
        }
        Event::Reading { done, total } => importer().on_reading(done, total),
        Event::RecordsRead { preview } if shared_game().is_reading() => shared_game().on_read(*preview),
        Event::RecordsRead { preview } => importer().on_read(*preview),
        Event::RecordsSaved { report } => on_imported(report),

        Event::BackupPart { data } => backups().on_part(data),
        Event::BackupProgress { done, total } => backups().on_progress(done, total),
        Event::BackedUp { summary } => backups().step.set(Step::Made(summary)),
        Event::BackupRead { summary } => backups().step.set(Step::Read(summary)),
        Event::BackupRestored { .. } => backups().on_restored(),

        Event::Replay { game, clicks, clocks, variations } => {
            game_list().prefer_shelf(if game.unfinished { Shelf::Playing } else { Shelf::Finished });
            analysis().is_engine_on.set(None);
            replays().on_replay(Replay { game: *game, clicks, clocks, variations });
        }
        Event::Reviewed { game, moves, verdict } => replays().on_reviewed(&game, moves, verdict.chances),
        Event::Coached { game, coaching } => replays().on_coached(&game, coaching),
        Event::Candidates { position, depth, candidates, is_last } => {
            analysis().found.set(Some(SearchResult { position, depth, candidates, is_last }));
        }
        Event::Learning { learning: progress } => learning().progress.set(progress),
        Event::Exercise { topic, exercise } => learning().on_exercise(&topic, exercise.map(|boxed| *boxed)),
        Event::Judged { answer, judgement } => learning().on_judged(&answer, judgement),
        Event::Weakness { weakness } => learning().weakness.set(Some(weakness)),

        Event::Record { text, .. } => share::share(text),
        Event::GameLink { game, site, fragment } => game_link().on_link(game, site, &fragment),
        Event::ConnectionChecked { check } => connection_check().found.set(Some(check)),
        Event::ConnectionReport { text } => share::copy(&text),

        Event::Records { text } if browser::is_web_build() => share::save(&text),
        Event::Device { needs } if browser::is_web_build() => browser::keep_screen_on(needs.screen_on),
        Event::Alert { alert } if browser::is_web_build() => {
            browser::show_in_title(Some(words().alert(&alert)))
        }
        Event::Restarted { problem } => on_restarted(&problem),
        Event::Writable => notices().on_writable(),
        Event::Invitation { lobby: None }
        | Event::Deleted { .. }
        | Event::Synced { .. }
        | Event::Pong
        | Event::Flushed => {}
        // In the app these are the shell's.
        Event::Records { .. }
        | Event::Device { .. }
        | Event::Alert { .. }
        | Event::BackgroundChecks { .. } => {}
    }
}

fn on_imported(report: ImportReport) {
    if !importer().on_saved(&report) {
        return;
    }
    let games = [report.added, report.known].concat();
    let are_all_unfinished = report.unfinished as usize == games.len();
    game_list().show_whole_shelf(if are_all_unfinished { Shelf::Playing } else { Shelf::Finished });
    if let [game] = games.as_slice() {
        requests().send(Request::Replay { game: game.clone() });
    }
}
