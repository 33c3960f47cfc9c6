//! `uttt engine`: a text protocol in the manner of chess's UCI. `docs/engine.md` lists the commands.
//!
//! Commands are carried out in order on a thread of their own, so that a `stop` is read during a search.

mod command;
mod session;

use std::{
    io::{self, BufRead, Read, Write},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use command::{Command, CommandError};
use session::Session;

/// Room for the longest game: 4,096 cells and their picks.
const MAX_LINE_BYTES: usize = 64 << 10;
/// With this many commands waiting, no more are read.
const MAX_WAITING: usize = 1024;

struct QueuedCommand {
    command: Result<Command, CommandError>,
    stop: Arc<AtomicBool>,
}

/// Answers commands, one a line, until `quit` or the end of input. Only an I/O error ends it sooner.
pub fn serve(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = Mutex::new(output);
    let say = |line: &str| {
        let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(output, "{line}").and_then(|()| output.flush())
    };
    let (queue, waiting) = mpsc::sync_channel(MAX_WAITING);
    thread::scope(|scope| {
        let worker = scope.spawn(|| {
            let mut session = Session::new(&say);
            waiting.into_iter().try_for_each(|QueuedCommand { command, stop }| session.answer(command, &stop))
        });
        let read = read_commands(input, queue, &say);
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(read)
    })
}

/// Stops its search when it is dropped.
struct InfiniteSearch(Arc<AtomicBool>);

impl Drop for InfiniteSearch {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn read_commands(
    mut input: impl BufRead,
    queue: mpsc::SyncSender<QueuedCommand>,
    say: &impl Fn(&str) -> io::Result<()>,
) -> io::Result<()> {
    let mut infinite = None;
    // It is shared by all the searches since the last `stop`, but for an endless one.
    let mut stop = Arc::new(AtomicBool::new(false));
    while let Some(line) = read_line(&mut input)? {
        let queued = match line.and_then(|line| Command::parse(&line)) {
            Ok(Command::Nothing) => continue,
            Ok(Command::Quit) => break,
            Ok(Command::IsReady) if infinite.is_some() => {
                say("readyok")?;
                continue;
            }
            Ok(Command::Stop) => {
                infinite = None;
                std::mem::take(&mut stop).store(true, Ordering::Relaxed);
                continue;
            }
            Ok(Command::GoInfinite) => {
                let search = infinite.insert(InfiniteSearch(Arc::default()));
                QueuedCommand { command: Ok(Command::GoInfinite), stop: search.0.clone() }
            }
            command => {
                // It would wait for ever behind such a search.
                infinite = None;
                QueuedCommand { command, stop: stop.clone() }
            }
        };
        if queue.send(queued).is_err() {
            break;
        }
    }
    Ok(())
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, CommandError>>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(CommandError::LineTooLong)));
    }
    Ok(Some(String::from_utf8(bytes).map_err(|_| CommandError::NotUtf8)))
}
