//! A TCP proxy on loopback, in front of a mailbox, that can lose its connections or turn them away.

use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
    task::{JoinHandle, JoinSet},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Opened,
    Closed,
    Silenced,
}

pub struct Gate {
    pub port: u16,
    changes: watch::Sender<Change>,
    connections: watch::Receiver<usize>,
    task: JoinHandle<()>,
}

impl Gate {
    pub async fn in_front_of(behind: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let (changes, mut change) = watch::channel(Change::Opened);
        let (count, connections) = watch::channel(0);
        let task = tokio::spawn(async move {
            let mut clients = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                if *change.borrow_and_update() != Change::Closed {
                    count.send_modify(|count| *count += 1);
                    clients.spawn(carry(client, behind, change.clone()));
                }
            }
        });
        Self { port, changes, connections, task }
    }

    pub fn url(&self) -> String {
        format!("ws://127.0.0.1:{}", self.port)
    }

    /// Ends every connection, and turns away new ones until it is opened.
    pub fn close(&self) {
        self.changes.send_replace(Change::Closed);
    }

    pub fn open(&self) {
        self.changes.send_replace(Change::Opened);
    }

    /// The connections so far stay open and carry nothing more, as after a loss of network. New ones work.
    pub fn silence(&mut self) {
        self.connections.mark_unchanged();
        self.changes.send_replace(Change::Silenced);
    }

    /// Waits for the first connection since it was silenced.
    pub async fn next_connection(&mut self) {
        self.connections.changed().await.unwrap();
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn carry(mut near: TcpStream, behind: u16, mut change: watch::Receiver<Change>) -> std::io::Result<()> {
    let mut far = TcpStream::connect(("127.0.0.1", behind)).await?;
    near.set_nodelay(true)?;
    far.set_nodelay(true)?;
    tokio::select! {
        outcome = copy_bidirectional(&mut near, &mut far) => return outcome.map(drop),
        _ = change.changed() => {}
    }
    if *change.borrow() == Change::Silenced {
        std::future::pending::<()>().await;
    }
    Ok(())
}
