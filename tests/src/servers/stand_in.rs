//! What may be found at a mailbox's address in place of an honest relay.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    net::{TcpListener, TcpStream},
    task::{JoinHandle, JoinSet},
};
use tokio_tungstenite::{
    accept_async, connect_async,
    tungstenite::{Error, Message},
};

#[derive(Clone, Debug)]
pub enum Habit {
    /// It takes the connection, and never answers.
    Silent,
    /// It opens the WebSocket, and then says nothing.
    Mute,
    /// It lets anyone read its nothing, and takes no event.
    RefusesEvents,
    /// It closes every subscription too.
    RefusesAll,
    /// It says yes to every event, and keeps none.
    Forgets,
    /// It passes everything to and from the mailbox at `url`, once the connection has waited four seconds.
    Slow { url: String },
    /// It passes everything to and from the mailbox at `url`, but first sends `forged` to each subscription.
    Forwards { url: String, forged: Vec<String> },
}

pub struct StandIn {
    pub url: String,
    events: Arc<AtomicUsize>,
    task: JoinHandle<()>,
}

impl StandIn {
    pub async fn start(habit: Habit) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("ws://{}", listener.local_addr().unwrap());
        let events = Arc::<AtomicUsize>::default();
        let counter = events.clone();
        let task = tokio::spawn(async move {
            let mut clients = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                clients.spawn(serve(client, habit.clone(), counter.clone()));
            }
        });
        Self { url, events, task }
    }

    pub async fn in_front_of(url: String) -> Self {
        Self::start(Habit::Forwards { url, forged: Vec::new() }).await
    }

    pub fn flag(&self) -> String {
        format!("--mailbox={}", self.url)
    }

    /// How many events it has been sent since the last call.
    pub fn take_events(&self) -> usize {
        self.events.swap(0, Ordering::Relaxed)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn serve(client: TcpStream, habit: Habit, events: Arc<AtomicUsize>) -> Result<(), Error> {
    client.set_nodelay(true)?;
    if let Habit::Silent = habit {
        return std::future::pending().await;
    }
    if let Habit::Slow { .. } = habit {
        tokio::time::sleep(std::time::Duration::from_secs(4)).await;
    }
    let mut client = accept_async(client).await?;
    let mut behind = match &habit {
        Habit::Forwards { url, .. } | Habit::Slow { url } => Some(connect_async(url).await?.0),
        _ => None,
    };
    loop {
        tokio::select! {
            message = client.next() => {
                let Message::Text(text) = message.ok_or(Error::ConnectionClosed)?? else { continue };
                let request: Value = serde_json::from_str(&text).unwrap();
                events.fetch_add(usize::from(request[0] == "EVENT"), Ordering::Relaxed);
                for reply in own_replies(&habit, &request) {
                    client.send(Message::text(reply)).await?;
                }
                if let Some(behind) = &mut behind {
                    behind.send(Message::Text(text)).await?;
                }
            }
            Some(message) = async { behind.as_mut()?.next().await } => client.send(message?).await?,
        }
    }
}

fn own_replies(habit: &Habit, request: &Value) -> Vec<String> {
    let reply = match (habit, request[0].as_str()) {
        (Habit::Forwards { forged, .. }, Some("REQ")) => return forged.clone(),
        (Habit::Forgets, Some("EVENT")) => json!(["OK", request[1]["id"], true, ""]),
        (Habit::RefusesEvents | Habit::Forgets, Some("REQ")) => json!(["EOSE", request[1]]),
        (Habit::RefusesAll, Some("REQ")) => json!(["CLOSED", request[1], "auth-required: members only"]),
        (Habit::RefusesEvents | Habit::RefusesAll, Some("EVENT")) => {
            json!(["OK", request[1]["id"], false, "blocked: members only"])
        }
        _ => return Vec::new(),
    };
    vec![reply.to_string()]
}
