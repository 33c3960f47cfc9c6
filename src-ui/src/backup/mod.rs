//! Back up and Restore: their section of Settings, their sheet, and a browser's offer of a backup.

mod state;

pub use state::{Step, backups};
use uttt_api::BackupSummary;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use self::state::Work;
use crate::{
    client::{Dialog, closes_dialog, use_store},
    platform::{
        browser,
        files::{self, Destination, Source},
    },
    text::{t, words},
    widgets::{Sheet, button, date, progress},
};

pub fn back_up_button() -> Html {
    button("back-up", "", Callback::from(|_| backups().back_up()))
}

pub fn settings_section() -> Html {
    let onchange = Callback::from(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            backups().read(Source::Chosen(file));
        }
        // So that the same file can be chosen again.
        input.set_value("");
    });
    html! {
        <section>
            <h2>{t!("backup")}</h2>
            <div class="buttons">
                {back_up_button()}
                <label class="button file">{t!("restore-backup")}<input id="backup-file" type="file" {onchange}/></label>
            </div>
            <small class="muted caption">{t!("backup-about")}</small>
        </section>
    }
}

#[component]
pub fn BackupSheet() -> Html {
    let step = use_store(&backups().step);
    let sends = |destination| Callback::from(move |_| backups().send(destination));
    let body = match &*step {
        Step::Choosing => html! { <p class="muted">{t!("backup-about")}</p> },
        Step::Failed(cause) => html! { <p id="backup-problem" class="remark" role="alert">{cause}</p> },
        &Step::Working { work, done, total } => {
            let message = match work {
                Work::Making => "backup-making",
                Work::Reading => "backup-reading",
                Work::Restoring => "backup-restoring",
            };
            progress(message, done, total)
        }
        Step::Made(summary) => html! {
            <>
                {contents(summary, (summary.damaged > 0).then(|| t!("backup-left-out", count = summary.damaged)))}
                <p class="remark">{t!("backup-warning")}</p>
                <div class="buttons">
                    if files::can_share() { {button("backup-share", "", sends(Destination::ShareSheet))} }
                    {button("backup-save", "primary", sends(Destination::Storage))}
                </div>
            </>
        },
        Step::Read(summary) => html! {
            <>
                {contents(summary, Some(t!("backup-new", count = summary.new)))}
                <p class="muted">{t!("backup-merges")}</p>
                <div class="buttons">
                    {button("cancel", "", closes_dialog())}
                    {button("restore-backup", "primary", Callback::from(|_| backups().restore()))}
                </div>
            </>
        },
    };
    html! { <Sheet dialog={Dialog::Backup} title={t!("backup")}>{body}</Sheet> }
}

fn contents(summary: &BackupSummary, remark: Option<String>) -> Html {
    let made = date(summary.date);
    let title = if summary.name.is_empty() { made } else { format!("{} · {made}", summary.name) };
    html! {
        <div id="backup-contents" class="card-text" role="status">
            <b>{title}</b>
            <small>{words().backup_contents(summary)}</small>
            if let Some(remark) = remark { <small>{remark}</small> }
        </div>
    }
}

/// The player has an unfinished match. A browser that may clear it says so, once.
pub fn offer_if_due() {
    if browser::is_web_build() {
        spawn_local(async {
            if browser::take_storage_warning().await.is_ok_and(|is_due| is_due.is_truthy()) {
                backups().is_offered.set(true);
            }
        });
    }
}

pub fn offer() -> Html {
    html! {
        <section id="backup-offer" class="remark" role="status">
            <p>{t!("backup-offer")}</p>
            <div class="buttons">
                {button("backup-later", "", Callback::from(|_| backups().is_offered.set(false)))}
                {back_up_button()}
            </div>
        </section>
    }
}
