use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Icon, button, icon_button};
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
    let is_open = *use_select(&client.model, move |model| model.route.dialog == Some(dialog));
    use_effect_with((is_open, node.clone()), |(_, node)| {
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    if !is_open {
        return Html::default();
    }
    let backdrop = node.clone();
    let onclick = client.callback(move |client, event: MouseEvent| {
        if event.target() == backdrop.get().map(Into::into) {
            client.show_dialog(None);
        }
    });
    html! {
        <dialog class="sheet" ref={node} {onclick} oncancel={client.shows(None)} aria-label={title}>
            <div class="sheet-body">
                <div class="sheet-title">
                    <h2>{title}</h2>
                    {icon_button("close", Icon::Close, client.shows(None))}
                </div>
                {children.clone()}
            </div>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct ConfirmProps {
    /// Its name is also the message on the button, and starts those of the title and the text.
    pub dialog: Dialog,
    pub onconfirm: Callback<MouseEvent>,
}

#[component]
pub fn Confirm(ConfirmProps { dialog, onconfirm }: &ConfirmProps) -> Html {
    let (client, name) = (use_client(), <&str>::from(dialog));
    html! {
        <Sheet dialog={*dialog} title={t!(&format!("{name}-title"))}>
            <p class="muted">{t!(&format!("{name}-about"))}</p>
            <div class="buttons">
                {button("cancel", "", client.shows(None))}
                <button id="confirm" class="button danger" onclick={onconfirm}>{t!(name)}</button>
            </div>
        </Sheet>
    }
}
