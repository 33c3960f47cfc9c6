//! Making a backup and restoring one. A file is read and shown first, and restored only when the player says so.

use std::cell::{Cell, RefCell};

use futures::channel::oneshot;
use uttt_api::{
    BACKUP_EXTENSION, BACKUP_PART_BYTES, BackupSummary, Code, MAX_BACKUP_BYTES, Problem, Request,
};
use wasm_bindgen_futures::spawn_local;

use crate::{
    client::{Dialog, Page, Store, navigator, notices, requests, singleton},
    platform::files::{self, Destination, Sent, Source},
    text::{t, words},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Making,
    Reading,
    Restoring,
}

#[derive(Clone, Default, PartialEq)]
pub enum Step {
    #[default]
    Choosing,
    Failed(String),
    Working {
        work: Work,
        done: u32,
        total: u32,
    },
    Made(BackupSummary),
    Read(BackupSummary),
}

#[derive(Default)]
pub struct Backups {
    pub step: Store<Step>,
    /// Whether the main screen offers a backup.
    pub is_offered: Store<bool>,
    /// The file that has been made, in base64.
    parts: RefCell<Vec<String>>,
    is_sending: Cell<bool>,
}

pub fn backups() -> &'static Backups {
    singleton()
}

impl Backups {
    pub fn back_up(&'static self) {
        self.is_offered.set(false);
        if self.begin(Work::Making) {
            self.ask(Request::BackUp);
        }
    }

    pub fn read(&'static self, source: Source) {
        if self.begin(Work::Reading) {
            spawn_local(async move {
                if let Err(cause) = give_to_core(&source).await {
                    self.step.set(Step::Failed(cause));
                }
            });
        }
    }

    pub fn restore(&'static self) {
        if self.begin(Work::Restoring) {
            self.ask(Request::RestoreBackup);
        }
    }

    pub fn send(&'static self, destination: Destination) {
        if self.is_sending.replace(true) {
            return;
        }
        let today = js_sys::Date::new_0();
        let (year, month, day) = (today.get_full_year(), today.get_month() + 1, today.get_date());
        let name = format!("ultimate-tic-tac-toe-{year}-{month:02}-{day:02}.{BACKUP_EXTENSION}");
        let parts = self.parts.borrow().clone();
        spawn_local(async move {
            let sent = files::send(parts, name, destination).await;
            self.is_sending.set(false);
            let news = match sent {
                Sent::Saved => t!("backup-saved"),
                Sent::Downloaded => t!("backup-downloaded"),
                Sent::Offered => return,
                Sent::Failed => return self.step.set(Step::Failed(t!("backup-not-saved"))),
            };
            navigator().show_dialog(None);
            notices().say(news);
        });
    }

    pub fn on_part(&self, data: String) {
        self.parts.borrow_mut().push(data);
    }

    pub fn on_progress(&self, done: u32, total: u32) {
        self.step.update(|step| {
            if let Step::Working { work, .. } = *step {
                *step = Step::Working { work, done, total };
            }
        });
    }

    pub fn on_restored(&self) {
        self.step.set(Step::Choosing);
        notices().say(t!("backup-restored"));
        if is_sheet_open() {
            navigator().open(Page::Home);
        }
    }

    /// Opens the sheet. Returns false if it has other work to show.
    fn begin(&self, work: Work) -> bool {
        navigator().show_dialog(Some(Dialog::Backup));
        if matches!(*self.step.get(), Step::Working { .. }) {
            return false;
        }
        self.parts.take();
        self.step.set(Step::Working { work, done: 0, total: 0 });
        true
    }

    fn ask(&'static self, request: Request) {
        requests().ask(request, move |problem| {
            let Some(problem) = problem else { return };
            self.step.set(Step::Failed(words().problem(&problem)));
            if !is_sheet_open() {
                notices().report(&problem);
            }
        });
    }
}

fn is_sheet_open() -> bool {
    navigator().dialog() == Some(Dialog::Backup)
}

/// Each part waits for the one before, so that a foreign file is refused at its first.
async fn give_to_core(source: &Source) -> Result<(), String> {
    if matches!(source, Source::Chosen(file) if file.size() > MAX_BACKUP_BYTES.into()) {
        return Err(words().problem(&Code::BackupTooLarge.into()));
    }
    let mut offset = 0;
    loop {
        let (data, more) = files::read_part(source, offset).await.ok_or_else(|| t!("backup-unreadable"))?;
        let (answer, answered) = oneshot::channel::<Option<Problem>>();
        requests().ask(Request::ReadBackup { data, offset, more }, |problem| drop(answer.send(problem)));
        if let Ok(Some(problem)) = answered.await {
            return Err(words().problem(&problem));
        }
        if !more {
            return Ok(());
        }
        offset += BACKUP_PART_BYTES;
    }
}
