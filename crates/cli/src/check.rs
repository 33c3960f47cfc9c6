//! `uttt check`: what works from this device.

use anyhow::{Context, Result, ensure};
use serde_json::json;
use uttt_api::{ConnectionCheck, Event, PartKind, Request};
use uttt_native::{App, Config};
use uttt_words::Words;

use crate::{explain, output::say};

pub async fn check(mut config: Config, is_json: bool) -> Result<()> {
    config.core.connects_unasked = false;
    let (app, mut events) = App::start(config);
    app.request(Request::CheckConnection);
    let mut outcome = None;
    while outcome.is_none()
        && let Some(event) = events.recv().await
    {
        match event {
            Event::ConnectionChecked { check } if check.is_done() => outcome = Some(Ok(check)),
            Event::Unavailable { problem } => outcome = Some(Err(explain(problem))),
            _ => {}
        }
    }
    app.stop().await;
    report(&outcome.context("the check did not finish")??, is_json)
}

fn report(check: &ConnectionCheck, is_json: bool) -> Result<()> {
    let words = Words::of_system();
    for part in &check.parts {
        if is_json {
            say(json!(part))?;
        } else {
            say(format_args!("{}\n  {}", words.checked_part(part), words.check_result(part)))?;
        }
    }
    let works_online = check.has_working(&[PartKind::Mailbox, PartKind::Relay, PartKind::FoundRelay]);
    ensure!(works_online || !check.tries_online(), words.check_verdict(check));
    if is_json { Ok(()) } else { say(words.check_verdict(check)) }
}
