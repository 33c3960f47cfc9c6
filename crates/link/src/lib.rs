//! One long-lived stream. A frame is a 4-byte big-endian length and that many bytes; an empty one
//! is a heartbeat. It builds for wasm too.
//!
//! This crate is internal: its items may change in any release.

use std::{io, time::Duration};

use futures::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
#[cfg(target_arch = "wasm32")]
use n0_future::time::{Instant, sleep, timeout};
use tokio::sync::mpsc;
#[cfg(not(target_arch = "wasm32"))]
use tokio::time::{Instant, sleep, timeout};

/// A frame costs one token, and one more for each KiB.
const TOKENS_PER_SECOND: f64 = 1000.0;
const TOKEN_BURST: f64 = 4000.0;
/// How long a closing link waits for the peer to have read everything.
pub const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    TooLarge,
    TooFast,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_message_bytes: usize,
    pub silence: Duration,
    /// The last message to a peer that breaks a limit.
    pub farewell: fn(Violation) -> Vec<u8>,
}

/// Why a link ended.
#[derive(Debug, thiserror::Error)]
pub enum End {
    #[error("this device closed it")]
    Closed,
    #[error("the peer broke a limit: {0:?}")]
    Broke(Violation),
    #[error("the peer was silent for too long")]
    Silent,
    #[error("it was closed at the other end, or on the way")]
    Cut,
    #[error("{0}")]
    Failed(io::Error),
}

impl From<io::Error> for End {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut => Self::Silent,
            io::ErrorKind::UnexpectedEof => Self::Cut,
            _ => Self::Failed(error),
        }
    }
}

/// Carries messages both ways until the link fails, or `outbox` closes and has been delivered.
pub async fn run(
    stream: impl AsyncRead + AsyncWrite,
    limits: Limits,
    mut outbox: mpsc::Receiver<Vec<u8>>,
    deliver: impl AsyncFnMut(Vec<u8>),
) -> End {
    let (mut reader, mut writer) = stream.split();
    let (violation_sender, mut violation) = mpsc::channel(1);
    let reading = async {
        let broken = read_frames(&mut reader, limits, deliver).await?;
        // The writer says farewell, and ends the link.
        if violation_sender.send(broken).await.is_ok() {
            std::future::pending::<()>().await;
        }
        io::Result::Ok(End::Broke(broken))
    };
    let writing = async {
        loop {
            let (frame, end) = tokio::select! {
                biased;
                Some(broken) = violation.recv() => ((limits.farewell)(broken), Some(End::Broke(broken))),
                next = timeout(limits.silence / 3, outbox.recv()) => match next {
                    Ok(Some(message)) => (message, None),
                    Ok(None) => (Vec::new(), Some(End::Closed)),
                    Err(_) => (Vec::new(), None),
                },
            };
            within(limits.silence, write_frame(&mut writer, &frame)).await?;
            if let Some(end) = end {
                within(LINGER, writer.close()).await?;
                sleep(LINGER).await;
                return io::Result::Ok(end);
            }
        }
    };
    let outcome = tokio::select! {
        outcome = reading => outcome,
        outcome = writing => outcome,
    };
    outcome.unwrap_or_else(End::from)
}

async fn within(limit: Duration, work: impl Future<Output = io::Result<()>>) -> io::Result<()> {
    timeout(limit, work).await.unwrap_or(Err(io::ErrorKind::TimedOut.into()))
}

async fn write_frame(writer: &mut (impl AsyncWrite + Unpin), message: &[u8]) -> io::Result<()> {
    writer.write_all(&[&(message.len() as u32).to_be_bytes(), message].concat()).await?;
    writer.flush().await
}

/// Ends only when the link fails, or with the limit that the peer broke.
async fn read_frames(
    reader: &mut (impl AsyncRead + Unpin),
    limits: Limits,
    mut deliver: impl AsyncFnMut(Vec<u8>),
) -> io::Result<Violation> {
    let mut tokens = TOKEN_BURST;
    let mut counted_at = Instant::now();
    loop {
        let mut length = [0; 4];
        within(limits.silence, reader.read_exact(&mut length)).await?;
        let length = u32::from_be_bytes(length) as usize;
        if length > limits.max_message_bytes {
            return Ok(Violation::TooLarge);
        }
        let elapsed = std::mem::replace(&mut counted_at, Instant::now()).elapsed();
        tokens =
            TOKEN_BURST.min(tokens + elapsed.as_secs_f64() * TOKENS_PER_SECOND) - (1 + length / 1024) as f64;
        if tokens < 0.0 {
            return Ok(Violation::TooFast);
        }
        if length > 0 {
            let mut message = vec![0; length];
            within(2 * limits.silence, reader.read_exact(&mut message)).await?;
            deliver(message).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::{StreamExt, TryStreamExt, stream};

    use super::*;

    #[tokio::test]
    async fn a_message_that_never_ends_is_given_up_however_steadily_it_drips() {
        let limits = Limits {
            max_message_bytes: 1 << 16,
            silence: Duration::from_millis(20),
            farewell: |_| Vec::new(),
        };
        let drips = stream::repeat(()).then(async |()| {
            sleep(Duration::from_millis(1)).await;
            vec![b' ']
        });
        let bytes = stream::iter([60_000u32.to_be_bytes().to_vec()]).chain(drips).map(io::Result::Ok);
        let outcome =
            read_frames(&mut Box::pin(bytes).into_async_read(), limits, async |_| panic!("it ended")).await;
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
