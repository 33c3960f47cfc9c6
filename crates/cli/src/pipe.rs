use anyhow::Result;
use uttt_api::Event;
use uttt_native::{App, Call, Config};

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
                line = lines.recv() => match line {
                    Some(Ok(line)) => app.request(Call::from_json(&line)),
                    Some(Err(input::TooLong)) => {
                        app.request(Call::unreadable(format_args!("the line is over {} bytes", input::MAX_LINE_BYTES)));
                    }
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
