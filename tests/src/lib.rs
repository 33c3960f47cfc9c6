//! What the end-to-end tests drive: real `uttt` processes, the real window, browsers, and networks
//! made of namespaces. Nothing here contacts any host but loopback and those namespaces.
//!
//! This crate is internal: its items may change in any release.

mod bridge;
mod chromium;
mod device;
mod double;
mod firefox;
mod kubo;
mod lab;
mod mailbox;
mod page;
mod phone;
mod pipe;
mod process;
mod relay;
mod site;
mod stand_in;
mod tour;
mod window;

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering},
    time::Duration,
};

pub use chromium::Chromium;
pub use device::{Device, LOOPBACK, Run};
pub use double::Double;
pub use firefox::Firefox;
pub use kubo::Kubo;
pub use lab::{Host, Lab, Nat};
pub use mailbox::{Kind, Mailbox};
pub use page::Page;
pub use phone::Phone;
pub use pipe::Pipe;
pub use process::Process;
pub use relay::Relay;
pub use site::{Site, bundle};
pub use stand_in::{Habit, StandIn};
pub use tour::{X_WINS, tour};
pub use window::{WebKit, Window};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(40);

/// `usual`, or under `./x soak` the `full` value that real life has.
pub fn shortened<T>(usual: T, full: T) -> T {
    if std::env::var_os("UTTT_FULL").is_some() { full } else { usual }
}

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A program of this workspace, built with the same profile as the running test.
pub fn program(name: &str) -> PathBuf {
    let path = std::env::current_exe().unwrap().parent().unwrap().with_file_name(name);
    assert!(path.exists(), "{} is not built: run ./x test", path.display());
    path
}

/// Asks `probe` until it gives something.
pub async fn until<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let poll = async {
        // A browser works hard to answer, so a long wait asks less and less often.
        let mut pause = Duration::from_millis(15);
        loop {
            if let Some(found) = probe().await {
                return found;
            }
            tokio::time::sleep(pause).await;
            pause = (pause * 3 / 2).min(Duration::from_millis(150));
        }
    };
    within(what, poll).await
}

pub async fn within<T>(what: &str, work: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, work).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// For a program that cannot choose its own. It is below the ports that the system hands out, so
/// nothing else takes it meanwhile.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next =
        || 20_000 + ((std::process::id() * 200 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 12_000) as u16;
    std::iter::repeat_with(next)
        .find(|&port| std::net::TcpListener::bind(("127.0.0.1", port)).is_ok())
        .unwrap()
}

/// A PNG's width, and how bright each of its pixels is.
pub fn brightness(png: &[u8]) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width as usize, pixels.chunks(frame.color_type.samples()).map(|pixel| pixel[1]).collect())
}
