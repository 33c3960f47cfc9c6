//! Sharing a game: as a record, or where uttt.ai can show it, as a link.

use uttt_api::{GameId, Request};
use uttt_rules::{RuleSet, Settings};
use yew::prelude::*;

use crate::{
    board::usual_settings,
    client::{Dialog, sends, shows},
    text::t,
    widgets::{Icon, Sheet, action},
};

/// It asks which way only where there are two.
pub fn button(game: GameId, settings: Settings, enabled: bool) -> Html {
    let has_link = settings == usual_settings(RuleSet::Standard);
    let onclick = if has_link { shows(Dialog::Share) } else { sends(Request::Export { game: Some(game) }) };
    action("share-record", Icon::SHARE, onclick, enabled)
}

pub fn sheet(game: GameId) -> Html {
    html! {
        <Sheet dialog={Dialog::Share} title={t!("share-record")}>
            <div class="menu">
                {action("share-text", Icon::SHARE, sends(Request::Export { game: Some(game.clone()) }), true)}
                {action("share-link", Icon::LINK, sends(Request::ExportLink { game }), true)}
            </div>
        </Sheet>
    }
}
