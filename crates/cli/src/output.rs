//! Printing that does not panic when the reader has gone, nor hold up Ctrl-C when it has stopped reading.

use std::{
    fmt::Display,
    io::{self, Write, stderr, stdout},
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

/// How long a line may wait for its reader once the process has been asked to stop.
const PATIENCE: Duration = Duration::from_millis(500);

static PRINTER: OnceLock<Sender<Job>> = OnceLock::new();
static IS_STOPPING: AtomicBool = AtomicBool::new(false);
static IS_STUCK: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
enum Stream {
    Output,
    Errors,
}

struct Job {
    stream: Stream,
    text: String,
    done: Sender<io::Result<()>>,
}

pub fn say(line: impl Display) -> anyhow::Result<()> {
    Ok(print(Stream::Output, format!("{line}\n"))?)
}

pub fn warn(line: impl Display) {
    // There is nowhere left to report that this failed.
    let _ = print(Stream::Errors, format!("{line}\n"));
}

/// For commands that catch Ctrl-C. A write to a full pipe cannot be cancelled, so from now on a thread makes
/// the writes, and after Ctrl-C one that hangs fails as if the reader had gone.
pub fn give_up_when_interrupted() {
    PRINTER.get_or_init(|| {
        let (printer, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || {
            for job in jobs {
                if job.done.send(write(job.stream, &job.text)).is_err() {
                    return;
                }
            }
        });
        // The caller's runtime cannot hear a signal while it waits for a write.
        thread::spawn(|| match wait_for_interrupt() {
            Ok(()) => IS_STOPPING.store(true, Ordering::Relaxed),
            Err(error) => warn(format_args!("uttt: cannot listen for Ctrl-C: {error}")),
        });
        printer
    });
}

fn wait_for_interrupt() -> io::Result<()> {
    crate::runtime()?.block_on(async {
        crate::interrupted()?.await;
        Ok(())
    })
}

fn print(stream: Stream, text: String) -> io::Result<()> {
    let Some(printer) = PRINTER.get() else { return write(stream, &text) };
    let (done, result) = mpsc::channel();
    if IS_STUCK.load(Ordering::Relaxed) || printer.send(Job { stream, text, done }).is_err() {
        return Err(io::ErrorKind::BrokenPipe.into());
    }
    loop {
        let was_stopping = IS_STOPPING.load(Ordering::Relaxed);
        match result.recv_timeout(PATIENCE) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) if !was_stopping => {}
            Err(_) => {
                IS_STUCK.store(true, Ordering::Relaxed);
                return Err(io::ErrorKind::BrokenPipe.into());
            }
        }
    }
}

fn write(stream: Stream, text: &str) -> io::Result<()> {
    match stream {
        Stream::Output => {
            let mut output = stdout().lock();
            output.write_all(text.as_bytes())?;
            output.flush()
        }
        Stream::Errors => stderr().write_all(text.as_bytes()),
    }
}
