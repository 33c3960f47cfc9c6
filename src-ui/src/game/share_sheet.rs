//! Sharing a game: as a record, or where uttt.ai can show it, as a link.

use uttt_api::{GameId, Request};
use uttt_rules::{RuleSet, Settings, settings::SettingKey};
use yew::prelude::*;

use crate::{
    client::{Dialog, sends, shows},
    text::t,
    widgets::{Icon, Sheet, action},
};

fn has_link(settings: Settings) -> bool {
    Settings::from_values([(SettingKey::Rules, RuleSet::Standard.into())])
        .is_ok_and(|usual| usual == settings)
}

/// It asks which way only where there are two.
pub fn button(game: GameId, settings: Settings, enabled: bool) -> Html {
    let onclick =
        if has_link(settings) { shows(Dialog::Share) } else { sends(Request::Export { game: Some(game) }) };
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
