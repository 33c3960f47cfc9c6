//! The sheet that takes records, and shows how they were read before they are saved.

use uttt_api::{Code, GameSummary, ImportPreview, NotationChoice};
use uttt_rules::record::MAX_BYTES;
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
    let is_offered =
        |notation: &str| read.ambiguities.iter().flatten().any(|choice| choice.notation == notation);
    let save = Callback::from(|_| importer().save());
    html! {
        <>
            if !read.ambiguities.is_empty() {
                <p id="import-question">{t!("import-which")}</p>
                for pair in &read.ambiguities {
                    <div class="choices" role="radiogroup" aria-labelledby="import-question">
                        for choice in pair { {notation_choice(choice, is_saving)} }
                    </div>
                }
            } else if let Some(game) = &read.first {
                <div id="import-preview" class="preview">
                    <Picture state={game.state.clone()} is_still={!game.unfinished}/>
                    <span class="card-text">
                        <b>{summary::players(game)}</b>
                        <small>{summary::result(game).unwrap_or_else(|| t!("games-not-finished"))}</small>
                        <small>{rules_and_length(game)}</small>
                        if read.games > 1 { <small>{t!("import-first-of", count = read.games)}</small> }
                    </span>
                </div>
            }
            <div id="import-reading" class="muted" role="status">
                for notation in read.notations.iter().filter(|notation| !is_offered(notation)) { <p>{t!(&format!("notation-{notation}"))}</p> }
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

fn rules_and_length(game: &GameSummary) -> String {
    format!(
        "{} · {}",
        words().settings(game.state.settings()),
        t!("import-moves", count = game.state.moves())
    )
}

fn notation_choice(NotationChoice { notation, game, is_chosen }: &NotationChoice, is_saving: bool) -> Html {
    let chosen = notation.clone();
    let onclick = Callback::from(move |_| importer().choose_notation(chosen.clone()));
    html! {
        <button id={format!("read-as-{notation}")} class="choice notation" role="radio" aria-checked={is_chosen.to_string()}
            disabled={is_saving} {onclick}>
            <Picture state={game.state.clone()} is_still={!game.unfinished}/>
            <span class="card-text">
                <span>{t!(&format!("notation-{notation}"))}</span>
                <small>{rules_and_length(game)}</small>
            </span>
        </button>
    }
}

async fn read_file(input: HtmlInputElement) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    let fail = |code: Code| importer().step.set(ImportStep::Failed(code.into()));
    if file.size() > MAX_BYTES as f64 {
        fail(Code::RecordTooLarge);
    } else if let Ok(buffer) = JsFuture::from(file.array_buffer()).await {
        importer().read_file(js_sys::Uint8Array::new(&buffer).to_vec());
    } else {
        fail(Code::RecordEmpty);
    }
    // So that the same file can be chosen again, once it is mended.
    input.set_value("");
}
