use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{
    buttons::{button, icon_button},
    icon::Icon,
};
use crate::{client::use_client, route::Dialog, store::use_select, text::t};

#[derive(PartialEq, Properties)]
pub struct SheetProps {
    /// It is shown while the route names this.
    pub dialog: Dialog,
    pub title: AttrValue,
    pub children: Html,
}

/// A modal sheet that rises from the bottom of the screen.
#[component]
pub fn Sheet(SheetProps { dialog, title, children }: &SheetProps) -> Html {
    let (client, dialog, node) = (use_client(), *dialog, use_node_ref());
    let is_open = *use_select(&client.navigator.route, move |route| route.dialog == Some(dialog));
    use_effect_with((is_open, node.clone()), |(_, node)| {
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    if !is_open {
        return Html::default();
    }
    let backdrop = node.clone();
    let onclick = client.callback(move |client, event: MouseEvent| {
        if event.target() == backdrop.get().map(Into::into) {
            client.navigator.show_dialog(None);
        }
    });
    html! {
        <dialog class="sheet" ref={node} {onclick} oncancel={client.closes_dialog()} aria-label={title}>
            <div class="sheet-body">
                <div class="sheet-title">
                    <h2>{title}</h2>
                    {icon_button("close", Icon::Close, client.closes_dialog())}
                </div>
                {children.clone()}
            </div>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct ConfirmProps {
    pub dialog: Dialog,
    /// The message on the button. With `-title` and `-about`, the question and what it means.
    pub message: &'static str,
    pub onconfirm: Callback<MouseEvent>,
}

#[component]
pub fn Confirm(ConfirmProps { dialog, message, onconfirm }: &ConfirmProps) -> Html {
    let client = use_client();
    html! {
        <Sheet dialog={*dialog} title={t!(&format!("{message}-title"))}>
            <p class="muted">{t!(&format!("{message}-about"))}</p>
            <div class="buttons">
                {button("cancel", "", client.closes_dialog())}
                <button id="confirm" class="button danger" onclick={onconfirm}>{t!(message)}</button>
            </div>
        </Sheet>
    }
}
