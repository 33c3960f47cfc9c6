//! One long-lived stream. A frame is a 4-byte big-endian length and that many bytes; an empty one
//! is a heartbeat.

use std::{io, time::Duration};

use futures::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::{
    sync::mpsc,
    time::{Instant, timeout},
};

use crate::Violation;

/// A frame costs one token, and one more for each KiB.
const TOKENS_PER_SECOND: f64 = 1000.0;
const TOKEN_BURST: f64 = 4000.0;
/// How long a closing link waits for the peer to have read everything.
pub(crate) const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub max_message_bytes: usize,
    pub silence: Duration,
    pub farewell: fn(Violation) -> Vec<u8>,
}

/// Carries messages both ways until the link fails, or `outbox` closes and has been delivered.
pub(crate) async fn run(
    stream: impl AsyncRead + AsyncWrite,
    limits: Limits,
    mut outbox: mpsc::Receiver<Vec<u8>>,
    deliver: impl AsyncFnMut(Vec<u8>),
) {
    let (mut reader, mut writer) = stream.split();
    let (farewell_sender, mut farewell) = tokio::sync::oneshot::channel();
    let reading = async {
        if let Ok(violation) = read_frames(&mut reader, limits, deliver).await {
            farewell_sender.send((limits.farewell)(violation)).ok();
            std::future::pending::<()>().await;
        }
    };
    let writing = async {
        loop {
            let (frame, is_last) = tokio::select! {
                biased;
                last = &mut farewell => (last.unwrap_or_default(), true),
                next = timeout(limits.silence / 3, outbox.recv()) => match next {
                    Ok(Some(message)) => (message, false),
                    Ok(None) => (Vec::new(), true),
                    Err(_) => (Vec::new(), false),
                },
            };
            timeout(limits.silence, write_frame(&mut writer, &frame)).await??;
            if is_last {
                timeout(LINGER, writer.close()).await??;
                tokio::time::sleep(LINGER).await;
                return io::Result::Ok(());
            }
        }
    };
    tokio::select! {
        () = reading => {}
        _ = writing => {}
    }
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
    let (mut tokens, mut counted_at) = (TOKEN_BURST, Instant::now());
    loop {
        let mut length = [0; 4];
        timeout(limits.silence, reader.read_exact(&mut length)).await??;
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
            timeout(2 * limits.silence, reader.read_exact(&mut message)).await??;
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
            tokio::time::sleep(Duration::from_millis(1)).await;
            vec![b' ']
        });
        let bytes = stream::iter([60_000u32.to_be_bytes().to_vec()]).chain(drips).map(io::Result::Ok);
        let outcome =
            read_frames(&mut Box::pin(bytes).into_async_read(), limits, async |_| panic!("it ended")).await;
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
