//! Showing a game off: as a picture with a link to its replay, or for those who want it, as a record.

mod caption;
mod link;
mod poster;

use std::rc::Rc;

pub use link::game_link;
use uttt_api::{GameId, GameView, Request};
use uttt_rules::{RuleSet, Settings};
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use self::caption::Caption;
use crate::{
    board::use_manager,
    client::{Dialog, navigator, sends, share, shows, use_select, use_store},
    platform::files,
    text::t,
    widgets::{Icon, Sheet, action, button, menu_item},
};

/// For More. With `offers_picture`, Share is among them, since the page has no button for it.
pub fn menu_items(game: GameId, settings: Settings, offers_picture: bool) -> Html {
    let fits_uttt_ai = settings == Settings::usual(RuleSet::Standard);
    html! {
        <>
            {menu_item("share", Icon::SHARE, shows(Dialog::Share), offers_picture)}
            {action("share-record", Icon::RECORD, sends(Request::Export { game: Some(game.clone()) }), true)}
            {menu_item("share-uttt-ai", Icon::LINK, sends(Request::ExportLink { game }), fits_uttt_ai)}
        </>
    }
}

/// The sheet for the game that is being played, as it stood when the sheet opened.
#[component]
pub fn OpenGameSheet() -> Html {
    let manager = use_manager();
    let is_open = *use_select(&navigator().route, |route| route.dialog == Some(Dialog::Share));
    html! { if is_open { <ShareSheet game={Rc::new(manager.play.get().game.clone())}/> } }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: Rc<GameView>,
}

#[component]
pub fn ShareSheet(Props { game }: &Props) -> Html {
    html! { <Sheet dialog={Dialog::Share} title={t!("share")}><Sharing game={game.clone()}/></Sheet> }
}

#[component]
fn Sharing(Props { game }: &Props) -> Html {
    let canvas = use_node_ref();
    let caption = Caption::of(game);
    use_effect_with((game.clone(), canvas.clone()), |(game, canvas)| {
        canvas.cast::<HtmlCanvasElement>().map(|canvas| poster::draw(&canvas, game));
        game_link().ask(game.id.clone());
    });
    let made = use_store(&game_link().made);
    let made = (*made).as_ref().filter(|(id, _)| *id == game.id);
    let link = made.and_then(|(_, link)| link.clone());
    let message = link.as_ref().map(|link| format!("{} {link}", caption.sentence())).unwrap_or_default();
    let picture = canvas.clone();
    let send = Callback::from(move |_| {
        let address = picture.cast::<HtmlCanvasElement>().and_then(|canvas| canvas.to_data_url().ok());
        if let Some((_, png)) = address.as_ref().and_then(|address| address.split_once(',')) {
            files::send_picture(png.to_owned(), message.clone());
        }
    });
    let can_share = files::can_share();
    html! {
        <div class="sharing">
            <canvas id="poster" ref={canvas} width={poster::WIDTH.to_string()} height={poster::HEIGHT.to_string()} role="img" aria-label={caption.sentence()}/>
            <div class="stack">
                if let Some(link) = link {
                    <p class="muted">{t!("share-link-about")}</p>
                    <div class="invite-form">
                        <label class="field"><input id="game-link" readonly=true value={link.clone()} aria-label={t!("share-link")}/></label>
                        {button("invite-copy", "", Callback::from(move |_| share::copy(&link)))}
                    </div>
                }
                <button id="share-picture" class="button primary" onclick={send} disabled={made.is_none()}>{if can_share { t!("share") } else { t!("share-save-picture") }}</button>
            </div>
        </div>
    }
}
