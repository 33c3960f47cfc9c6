//! The sheet with a match's messages, and the button that opens it.

use strum::VariantArray;
use uttt_api::{MessageReader, MessageView, Reaction, Request, TableView};
use uttt_rules::{MAX_MESSAGE_CHARS, Owner};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    board::{use_manager, use_play},
    client::{Dialog, preferences, requests, sends, shows, use_preferences, use_select, use_store},
    game::messages,
    text::{t, words},
    widgets::{Icon, Sheet, button, delivery_note, icon, owner_class},
};

/// How many are shown at first, and how many each "Earlier messages" adds.
const PAGE: u32 = 50;
/// The length is shown once there is room for no more than this.
const NEARLY_FULL: usize = 40;

#[component]
pub fn MessagesButton() -> Html {
    let game = use_manager().id();
    let has_new = *use_select(&messages().new_in, move |new_in| new_in.as_ref() == Some(&game));
    let label = if has_new { t!("messages-unread", count = 1) } else { t!("messages") };
    html! {
        <button id="messages" class={classes!("action", has_new.then_some("has-new"))} title={label} onclick={shows(Dialog::Messages)}>
            {icon(Icon::MESSAGE)}<span>{t!("messages")}</span>
        </button>
    }
}

#[component]
pub fn MessageSheet() -> Html {
    html! { <Sheet dialog={Dialog::Messages} title={t!("messages")}><Conversation/></Sheet> }
}

#[component]
fn Conversation() -> Html {
    let table = use_play(|play| play.game.table.clone());
    let is_off = *use_preferences(|all| all.messages_off);
    use_effect_with((), |()| messages().new_in.set(None));
    let turn_off_or_on = Callback::from(move |_| preferences().change(|all| all.messages_off = !is_off));
    if is_off {
        return html! {
            <>
                <p class="muted">{t!("messages-are-off")}</p>
                {button("messages-turn-on", "", turn_off_or_on)}
            </>
        };
    }
    let readers = table.messages.iter().flat_map(|messages| &messages.readers);
    let mute_buttons: Html = readers.map(|reader| mute_button(reader, &table)).collect();
    html! {
        <>
            <History/>
            for note in words().older_apps(&table) { <p class="older-app" role="status">{note}</p> }
            <Composer/>
            <div class="quick-replies">
                for &reaction in Reaction::VARIANTS {
                    <button id={<&str>::from(reaction)} class="button" onclick={sends(Request::React { reaction })}>
                        {words().reaction(reaction)}
                    </button>
                }
            </div>
            <div class="message-options">{mute_buttons}{button("messages-turn-off", "quiet", turn_off_or_on)}</div>
        </>
    }
}

fn mute_button(reader: &MessageReader, table: &TableView) -> Html {
    let request = Request::Mute { person: reader.person.clone(), muted: !reader.muted };
    let name = words().seat(table, reader.seat);
    let label =
        if reader.muted { t!("messages-unmute", name = name) } else { t!("messages-mute", name = name) };
    html! { <button class="button quiet mute" onclick={move |_| requests().send_once(request.clone())}>{label}</button> }
}

#[component]
fn History() -> Html {
    let game = use_manager().id();
    let table = use_play(|play| play.game.table.clone());
    let history = use_store(&messages().history);
    let length = use_state(|| PAGE);
    use_effect_with((game.clone(), table.messages.clone(), *length), |(_, _, length)| {
        requests().send(Request::Messages { latest: Some(*length) });
    });
    let Some(history) = history.as_ref().as_ref().filter(|history| history.game == game) else {
        return Html::default();
    };
    if history.messages.is_empty() {
        return html! { <p class="muted">{t!("messages-none")}{" "}{t!("messages-private")}</p> };
    }
    let show_earlier = Callback::from(move |_| length.set(*length + PAGE));
    html! {
        <div class="conversation" role="log" tabindex="0" aria-label={t!("messages")}>
            <div>
                if history.has_earlier { {button("messages-earlier", "quiet", show_earlier)} }
                for message in &history.messages { {message_row(message, &table)} }
            </div>
        </div>
    }
}

fn message_row(message: &MessageView, table: &TableView) -> Html {
    let class =
        classes!("message", owner_class(Owner::Player(message.seat)), message.delivery.map(|_| "own"));
    html! {
        <div {class}>
            if message.delivery.is_none() { <small><bdi>{words().seat(table, message.seat)}</bdi></small> }
            <p dir="auto">{words().message(&message.content)}</p>
            if let Some(delivery) = message.delivery { <small>{delivery_note(delivery, false)}</small> }
        </div>
    }
}

#[component]
fn Composer() -> Html {
    let game = use_manager().id();
    let draft = use_store(&messages().draft);
    let text = if draft.0 == game { draft.1.clone() } else { String::new() };
    let length = text.trim().chars().count();
    let oninput = {
        let game = game.clone();
        move |event: InputEvent| {
            messages().draft.set((game.clone(), event.target_unchecked_into::<HtmlInputElement>().value()));
        }
    };
    let onsubmit = |event: SubmitEvent| {
        event.prevent_default();
        send_draft();
    };
    html! {
        <form class="composer" {onsubmit}>
            <label class="field">
                <input id="message-text" value={text} {oninput} dir="auto" autocomplete="off" enterkeyhint="send"
                    placeholder={t!("message-text")} aria-label={t!("message-text")}/>
                if length + NEARLY_FULL >= MAX_MESSAGE_CHARS {
                    <small class={classes!((length > MAX_MESSAGE_CHARS).then_some("too-long"))}>{length}{"/"}{MAX_MESSAGE_CHARS}</small>
                }
            </label>
            <button id="message-send" type="submit" class="button primary" disabled={!(1..=MAX_MESSAGE_CHARS).contains(&length)}>
                {t!("message-send")}
            </button>
        </form>
    }
}

/// A message that is refused goes back into the field, unless the next is being typed there.
fn send_draft() {
    let (game, text) = messages().draft.update(std::mem::take);
    let request = Request::Say { game: Some(game.clone()), text: text.clone() };
    requests().send_or_else(request, move || {
        if messages().draft.get().1.is_empty() {
            messages().draft.set((game, text));
        }
    });
}
