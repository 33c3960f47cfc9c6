//! `uttt backup` and `uttt restore`.

use std::{
    fs::{self, File},
    io::{IsTerminal, Read, Write, stderr},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use data_encoding::BASE64;
use tempfile::NamedTempFile;
use time::OffsetDateTime;
use uttt_api::{BACKUP_PART_BYTES, BackupSummary, Code, Event, MAX_BACKUP_BYTES, Request};
use uttt_native::{App, Call, Config, Events};
use uttt_words::Words;

use crate::{
    explain,
    output::{say, warn},
};

/// The app, kept off the network.
struct OfflineApp {
    app: App,
    events: Events,
    /// Of the backup that was last made, read or restored.
    summary: BackupSummary,
    /// The backup that has been made.
    file: Vec<u8>,
}

impl OfflineApp {
    fn start(mut config: Config) -> Self {
        config.core.connects_unasked = false;
        let (app, events) = App::start(config);
        Self { app, events, summary: BackupSummary::default(), file: Vec::new() }
    }

    async fn carry_out(&mut self, request: Request, activity: &str) -> Result<()> {
        self.app.request(Call { id: Some(0.into()), request: Ok(request) });
        while let Some(event) = self.events.recv().await {
            match event {
                Event::BackupPart { data } => self.file.extend(BASE64.decode(data.as_bytes())?),
                Event::BackupProgress { done, total } => {
                    show_progress(&format!(
                        "{activity} {}%",
                        u64::from(done) * 100 / u64::from(total.max(1))
                    ));
                }
                Event::BackedUp { summary } | Event::BackupRead { summary } => self.summary = summary,
                Event::Problem { problem } => warn(explain(problem)),
                Event::Done { problem, .. } => {
                    show_progress("");
                    return problem.map_or(Ok(()), |problem| Err(explain(problem)));
                }
                _ => {}
            }
        }
        bail!("the app has stopped")
    }

    async fn read(&mut self, mut file: File, words: &Words) -> Result<()> {
        let activity = words.get("backup-reading");
        let mut offset = 0;
        loop {
            let mut part = Vec::new();
            let length = Read::take(&mut file, BACKUP_PART_BYTES.into()).read_to_end(&mut part)? as u32;
            let more = length == BACKUP_PART_BYTES;
            self.carry_out(Request::ReadBackup { data: BASE64.encode(&part), offset, more }, &activity)
                .await?;
            if !more {
                return Ok(());
            }
            offset += length;
        }
    }
}

fn show_progress(text: &str) {
    if stderr().is_terminal() {
        // It is of no use if it cannot be shown.
        drop(write!(stderr(), "\r\x1b[K{text}"));
    }
}

pub async fn back_up(config: Config, path: &Path, is_json: bool) -> Result<()> {
    let words = Words::of_system();
    // A mistyped folder must not put an empty backup in the place of a good one.
    let folder = &config.core.data_dir;
    ensure!(uttt_native::has_saved_data(folder), "nothing is saved in {}", folder.display());
    let mut offline = OfflineApp::start(config);
    let made = offline.carry_out(Request::BackUp, &words.get("backup-making")).await;
    offline.app.stop().await;
    made?;
    write_whole(path, &offline.file).with_context(|| format!("cannot write {}", path.display()))?;
    let summary = &offline.summary;
    say(if is_json { serde_json::to_string(summary)? } else { words.backup_contents(summary) })?;
    if summary.damaged > 0 {
        warn(words.with("backup-left-out", [("count", summary.damaged.into())]));
    }
    warn(words.get("backup-warning"));
    Ok(())
}

/// An earlier backup of that name stays until the new one is whole. Only its owner can read the file.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    // A pipe or a device cannot be replaced.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Ok(fs::write(path, bytes)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

pub async fn restore(config: Config, path: &Path, is_dry_run: bool, is_json: bool) -> Result<()> {
    let words = Words::of_system();
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    if file.metadata()?.len() > MAX_BACKUP_BYTES.into() {
        return Err(explain(Code::BackupTooLarge.into()));
    }
    let mut offline = OfflineApp::start(config);
    let outcome = async {
        offline.read(file, &words).await.with_context(|| path.display().to_string())?;
        let summary = &offline.summary;
        say(if is_json { serde_json::to_string(summary)? } else { describe(summary, &words) })?;
        if is_dry_run {
            return Ok(());
        }
        offline.carry_out(Request::RestoreBackup, &words.get("backup-restoring")).await?;
        if is_json {
            Ok(())
        } else {
            say(format_args!("{} {}", words.get("backup-restored"), words.get("terminal-took-over")))
        }
    }
    .await;
    offline.app.stop().await;
    outcome
}

fn describe(summary: &BackupSummary, words: &Words) -> String {
    let made = OffsetDateTime::from_unix_timestamp(summary.date).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    let mut title = words.date(made.year().unsigned_abs(), made.month() as u32 - 1, made.day().into());
    if !summary.name.is_empty() {
        title = format!("{} · {title}", summary.name);
    }
    let new = words.with("backup-new", [("count", summary.new.into())]);
    format!("{title}\n{}\n{new}", words.backup_contents(summary))
}
