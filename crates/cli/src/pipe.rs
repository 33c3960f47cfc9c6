use anyhow::Result;
use uttt_api::{Code, Event, Problem, Request};
use uttt_app::{App, Config};

use crate::{input, output::say};

pub async fn pipe(config: Config) -> Result<()> {
    let interrupted = crate::interrupted()?;
    crate::output::give_up_when_interrupted();
    let (app, mut events) = App::start(config);
    let mut lines = input::lines();
    let print = |event: Event| say(serde_json::to_string(&event)?);
    let relay = async {
        loop {
            tokio::select! {
                biased;
                Some(event) = events.recv() => print(event)?,
                line = lines.recv() => match line.map(parse) {
                    Some(Ok(request)) => app.request(request),
                    Some(Err(detail)) => app.refuse(Problem::from(Code::BadRequest).with("detail", detail)),
                    None => return anyhow::Ok(()),
                },
            }
        }
    };
    let outcome = tokio::select! {
        outcome = relay => outcome,
        () = interrupted => Ok(()),
    };
    app.stop().await;
    outcome?;
    std::iter::from_fn(|| events.try_recv().ok()).try_for_each(print)
}

fn parse(line: Result<String, input::TooLong>) -> Result<Request, String> {
    let line = line.map_err(|_| format!("the line is over {} bytes", input::MAX_LINE_BYTES))?;
    serde_json::from_str(&line).map_err(|error| error.to_string())
}
