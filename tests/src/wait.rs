//! Waiting on a condition, with a limit.

use std::time::Duration;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(40);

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

/// `usual`, or under `./x soak` the `full` value that real life has.
pub fn shortened<T>(usual: T, full: T) -> T {
    if std::env::var_os("UTTT_FULL").is_some() { full } else { usual }
}
