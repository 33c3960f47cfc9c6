use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{
    buttons::{button, icon_button},
    icon::Icon,
};
use crate::{
    client::{Dialog, closes_dialog, navigator, notices, use_select, use_store},
    platform::focus,
    text::t,
};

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
    let dialog = *dialog;
    let node = use_node_ref();
    let is_open = *use_select(&navigator().route, move |route| route.dialog == Some(dialog));
    use_effect_with((is_open, node.clone()), |&(is_open, ref node)| {
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        move || {
            if is_open {
                focus::recover();
            }
        }
    });
    if !is_open {
        return Html::default();
    }
    let backdrop = node.clone();
    let onclick = Callback::from(move |event: MouseEvent| {
        if event.target() == backdrop.get().map(Into::into) {
            navigator().show_dialog(None);
        }
    });
    html! {
        <dialog class="sheet" ref={node} {onclick} oncancel={closes_dialog()} aria-label={title}>
            <div class="sheet-body">
                <div class="sheet-title">
                    <h2>{title}</h2>
                    {icon_button("close", Icon::CLOSE, closes_dialog())}
                </div>
                {children.clone()}
            </div>
            <NoticeOverSheet/>
        </dialog>
    }
}

/// A modal sheet lies over the page's own notices, so it repeats those that come while it is open.
#[component]
fn NoticeOverSheet() -> Html {
    let toast = use_store(&notices().toast);
    let earlier = use_memo((), |()| (*toast).clone());
    html! {
        <div class="notices" role="alert">
            if let Some(toast) = (*toast).as_ref().filter(|_| *toast != *earlier) { <div class="notice">{&toast.text}</div> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ConfirmProps {
    pub dialog: Dialog,
    /// The message on the button. With `-title` and `-about`, the question and what it means.
    pub message: &'static str,
    /// In place of its `-about`.
    #[prop_or_default]
    pub about: Option<String>,
    pub onconfirm: Callback<MouseEvent>,
}

#[component]
pub fn Confirm(ConfirmProps { dialog, message, about, onconfirm }: &ConfirmProps) -> Html {
    html! {
        <Sheet dialog={*dialog} title={t!(&format!("{message}-title"))}>
            <p class="muted">{about.clone().unwrap_or_else(|| t!(&format!("{message}-about")))}</p>
            <div class="buttons">
                {button("cancel", "", closes_dialog())}
                <button id="confirm" class="button primary" onclick={onconfirm}>{t!(message)}</button>
            </div>
        </Sheet>
    }
}
