//! The sheet that takes records, and shows how they were read before they are saved.

use uttt_api::{Code, ImportPreview};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{
    importer::{ImportStep, importer},
    summary,
};
use crate::{
    board::Picture,
    client::use_store,
    text::{t, words},
    widgets::{button, progress},
};

/// Several times what the most games that can be imported at once take.
const MAX_FILE_BYTES: f64 = 2e6;

#[component]
pub fn ImportForm() -> Html {
    let step = use_store(&importer().step);
    let text = use_store(&importer().text);
    let state = match &*step {
        ImportStep::Read(read) => return preview(read, false),
        ImportStep::Saving(read) => return preview(read, true),
        ImportStep::Choosing => Html::default(),
        ImportStep::Failed(problem) => {
            html! { <p id="import-problem" class="remark">{words().problem(problem)}</p> }
        }
        &ImportStep::Reading { done, total } => progress("import-reading", done, total),
    };
    let is_reading = matches!(*step, ImportStep::Reading { .. });
    let oninput = Callback::from(|event: InputEvent| {
        importer().text.set(event.target_unchecked_into::<HtmlTextAreaElement>().value());
    });
    let onchange = Callback::from(|event: Event| spawn_local(read_file(event.target_unchecked_into())));
    html! {
        <>
            <textarea id="record-text" class="text-area" rows="5" value={(*text).clone()} {oninput} spellcheck="false"
                aria-label={t!("import-paste")} placeholder={t!("import-paste")}/>
            <div role="alert">{state}</div>
            <div class="buttons">
                <label class="button file">{t!("import-file")}<input id="record-file" type="file" {onchange} disabled={is_reading}/></label>
                <button id="import-text" class="button primary" onclick={Callback::from(|_| importer().read_text())}
                    disabled={is_reading || text.trim().is_empty()}>{t!("next")}</button>
            </div>
        </>
    }
}

fn preview(read: &ImportPreview, is_saving: bool) -> Html {
    let new = read.games.saturating_sub(read.known);
    let save = Callback::from(|_| importer().save());
    html! {
        <>
            if let Some(game) = &read.first {
                <div id="import-preview" class="preview">
                    <Picture state={game.state.clone()} is_still={!game.unfinished}/>
                    <span class="card-text">
                        <b>{summary::players(game)}</b>
                        <small>{summary::result(game).unwrap_or_else(|| t!("games-not-finished"))}</small>
                        <small>{words().settings(game.state.settings())}{" · "}{t!("import-moves", count = game.state.moves())}</small>
                        if read.games > 1 { <small>{t!("import-first-of", count = read.games)}</small> }
                    </span>
                </div>
            }
            <div id="import-reading" class="muted" role="status">
                for notation in &read.notations { <p>{t!(&format!("notation-{notation}"))}</p> }
                if read.known > 0 { <p>{t!("import-known", count = read.known)}</p> }
            </div>
            if is_saving {
                {progress("import-saving", 0, 0)}
            } else {
                <div class="buttons">
                    {button("cancel", "", Callback::from(|_| importer().start_over()))}
                    <button id="import-save" class="button primary" onclick={save}>{t!("import-save", count = new)}</button>
                </div>
            }
        </>
    }
}

async fn read_file(input: HtmlInputElement) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    let fail = |code: Code| importer().step.set(ImportStep::Failed(code.into()));
    if file.size() > MAX_FILE_BYTES {
        fail(Code::RecordTooLarge);
    } else if let Ok(buffer) = JsFuture::from(file.array_buffer()).await {
        importer().read_file(js_sys::Uint8Array::new(&buffer).to_vec());
    } else {
        fail(Code::RecordEmpty);
    }
    // So that the same file can be chosen again, once it is mended.
    input.set_value("");
}
