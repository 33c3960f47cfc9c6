use std::io::{BufRead, Read, stdin};

use tokio::sync::mpsc;

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A line over [`MAX_LINE_BYTES`], which has been skipped.
pub struct TooLong;

pub type Lines = mpsc::Receiver<Result<String, TooLong>>;

/// The lines of standard input that are not blank, trimmed. A thread reads them, since a blocked
/// read cannot be cancelled.
pub fn lines() -> Lines {
    let (sender, lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        let mut input = stdin().lock();
        loop {
            let mut bytes = Vec::new();
            let line = match input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
                Ok(0) | Err(_) => return,
                Ok(length) if length > MAX_LINE_BYTES => Err(TooLong),
                Ok(_) => Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()),
            };
            let is_cut = line.is_err() && !bytes.ends_with(b"\n");
            let is_blank = line.as_ref().is_ok_and(String::is_empty);
            if !is_blank && sender.blocking_send(line).is_err() || is_cut && input.skip_until(b'\n').is_err()
            {
                return;
            }
        }
    });
    lines
}
