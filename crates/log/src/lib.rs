//! Where `tracing`'s lines go: to standard error or logcat, and to a short log in memory that a
//! player can send to someone. No line leaves here with a secret, a key or an invite in it.
//!
//! This crate is internal: its items may change in any release.

mod recent;
mod scrub;

use std::{
    fmt::{self, Write},
    sync::{Mutex, PoisonError},
};

use recent::Recent;
use tracing::{Event, Level, Subscriber, field::Field};
use tracing_subscriber::{
    filter::Targets,
    fmt::{
        format::Writer,
        time::{FormatTime, SystemTime},
    },
    layer::{Context, Layer, SubscriberExt},
};

static RECENT: Mutex<Recent> = Mutex::new(Recent::new());

/// Starts logging. At 0 nothing is printed, at 1 our own lines go to standard error, and at 2
/// libp2p's do too. Android has no flags, so there our own always go to logcat.
///
/// Only the first call counts.
pub fn init(verbosity: u8) {
    // libp2p tells of a failure to use multicast in no other way.
    let kept = Targets::new().with_target("uttt", Level::DEBUG).with_target("libp2p_mdns", Level::WARN);
    let mut heard = kept.clone();
    if verbosity >= 2 {
        heard = heard.with_target("libp2p", Level::DEBUG).with_target("libp2p_mdns", Level::DEBUG);
    }
    let lines = Lines { kept, prints: verbosity >= 1 || cfg!(target_os = "android") };
    let subscriber = tracing_subscriber::registry().with(lines).with(heard);
    if tracing::subscriber::set_global_default(subscriber).is_err() {
        tracing::trace!("logging has been started already");
    }
}

/// Up to 400 of our own lines since [`init`], the oldest first, with their times in UTC.
pub fn recent() -> String {
    RECENT.lock().unwrap_or_else(PoisonError::into_inner).to_string()
}

struct Lines {
    kept: Targets,
    prints: bool,
}

impl<S: Subscriber> Layer<S> for Lines {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let about = event.metadata();
        let mut text = format!("{} {}:", about.level(), about.target());
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| {
            let written = match field.name() {
                "message" => write!(text, " {value:?}"),
                name => write!(text, " {name}={value:?}"),
            };
            if written.is_err() {
                text.push('?');
            }
        });
        let text = scrub::scrub(&text);
        let time = now();
        if self.prints {
            print(*about.level(), &time, &text);
        }
        if self.kept.would_enable(about.target(), about.level()) {
            RECENT.lock().unwrap_or_else(PoisonError::into_inner).add(about.callsite(), time, text);
        }
    }
}

fn now() -> String {
    let mut time = String::new();
    match SystemTime.format_time(&mut Writer::new(&mut time)) {
        Ok(()) => time,
        Err(fmt::Error) => "?".into(),
    }
}

#[cfg(not(target_os = "android"))]
fn print(_: Level, time: &str, text: &str) {
    // `eprintln!` would panic once the reader has gone, and then there is nobody left to tell.
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{time} {text}\n").as_bytes());
}

/// Logcat adds the time itself.
#[cfg(target_os = "android")]
fn print(level: Level, _: &str, text: &str) {
    use android_logger::{AndroidLogger, Config};
    use log::Log;

    // Phones may hide what is below Info.
    let level = match level {
        Level::ERROR => log::Level::Error,
        Level::WARN => log::Level::Warn,
        _ => log::Level::Info,
    };
    let logger =
        AndroidLogger::new(Config::default().with_tag("uttt").with_max_level(log::LevelFilter::Info));
    logger.log(&log::Record::builder().level(level).args(format_args!("{text}")).build());
}
