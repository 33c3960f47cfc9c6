//! A game must have the options that it was asked for with, or those of the game that it follows from.

use std::collections::BTreeMap;

use uttt_api::{GameId, GameOptions, GameView, Request};

use crate::{
    fakes::phone::Phone,
    violation::{Verdict, Violation, require},
};

#[derive(Default)]
pub struct OptionsCheck {
    /// The options of each game, as each phone last opened it.
    shown: BTreeMap<(usize, GameId), GameOptions>,
}

impl OptionsCheck {
    /// Call it before the front end hears of `new`. Names the way in which the game came about, if that was checked.
    pub fn on_opened(
        &mut self,
        index: usize,
        phone: &Phone,
        new: &GameView,
    ) -> Result<Option<&'static str>, Violation> {
        let options = &new.table.options;
        if let Some(before) = self.shown.insert((index, new.id.clone()), options.clone()) {
            compare("opened again", &before, options)?;
            return Ok(None);
        }
        if let Some(old) = game_before_rematch(phone, &new.id) {
            let Some(before) = self.shown.get(&(index, old)) else { return Ok(None) };
            let settings = before.settings.with_next_first();
            compare("a rematch", &GameOptions { settings, ..before.clone() }, options)?;
            return Ok(Some("options of a rematch"));
        }
        let Some((_, request)) = phone.front_end.asked.front() else { return Ok(None) };
        let Some(expected) = expected_options(request, phone.front_end.game.as_ref(), new) else {
            return Ok(None);
        };
        compare(request.into(), &expected, options)?;
        Ok(Some("options of a new game"))
    }
}

fn game_before_rematch(phone: &Phone, rematch: &str) -> Option<GameId> {
    let disk = phone.disk.state();
    let mut agreed = disk.logs.iter().filter(|(_, log)| log.table().rematch_agreed());
    agreed.find(|(_, log)| log.next_header().id().to_string() == rematch).map(|(id, _)| id.clone())
}

/// Those that `new` must have, if `request` starts a game. `open` was on screen before it.
fn expected_options(request: &Request, open: Option<&GameView>, new: &GameView) -> Option<GameOptions> {
    let inherited = || open.expect("a game was open").table.options.clone();
    Some(match request {
        Request::NewLocal { options, .. } => options.clone(),
        Request::Host { options, .. } => GameOptions { computers: Vec::new(), ..options.clone() },
        Request::Restart | Request::HostAgain | Request::CarryOn { .. } => inherited(),
        Request::MoveToNetwork { .. } => GameOptions { computers: Vec::new(), ..inherited() },
        Request::NextLevel => {
            let level = open?.table.next_level.expect("a next level was offered");
            let computers = inherited().computers.iter().map(|old| old.and(Some(level))).collect();
            GameOptions { computers, ..inherited() }
        }
        // The first move passes on once for each game, and the series may have gone on since this one.
        Request::PlayAgain => {
            let mut options = inherited();
            for _ in 0..options.settings.players() {
                if options.settings != new.state.settings() {
                    options.settings = options.settings.with_next_first();
                }
            }
            options
        }
        _ => return None,
    })
}

fn compare(origin: &str, expected: &GameOptions, found: &GameOptions) -> Verdict {
    // A list of computers may stop short of the last seats.
    let by_seat = |options: &GameOptions| GameOptions {
        computers: (0..options.settings.players()).map(|seat| options.computer(seat)).collect(),
        ..options.clone()
    };
    let details = format!("{origin}: expected {expected:?}, found {found:?}");
    require(by_seat(expected) == by_seat(found), Violation::WrongOptions(details))
}
