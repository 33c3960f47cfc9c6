//! Importing records: they are read, shown, and saved only when the player says so.

use std::{cell::Cell, rc::Rc};

use uttt_api::{ImportPreview, ImportReport, Problem, Request};

use crate::{
    client::{Dialog, Page, Route, Store, navigator, notices, requests, singleton},
    text::t,
};

const SHEET: Route = Route { page: Page::Games, dialog: Some(Dialog::Import) };

#[derive(Clone, Default, PartialEq)]
pub enum ImportStep {
    #[default]
    Choosing,
    Failed(Problem),
    Reading {
        done: u32,
        total: u32,
    },
    Read(Rc<ImportPreview>),
    Saving(Rc<ImportPreview>),
}

#[derive(Default)]
pub struct Importer {
    pub step: Store<ImportStep>,
    /// What has been typed, pasted or shared.
    pub text: Store<String>,
    /// Tells the latest reading from one that the player has walked away from.
    readings: Cell<u32>,
}

pub fn importer() -> &'static Importer {
    singleton()
}

impl Importer {
    pub fn open(&self) {
        self.text.set(String::new());
        self.start_over();
        navigator().go(SHEET);
    }

    /// Opens the sheet, and reads text that was shared to the app.
    pub fn open_with(&'static self, text: String) {
        self.open();
        self.text.set(text);
        self.read_text();
    }

    pub fn start_over(&self) {
        self.step.set(ImportStep::Choosing);
    }

    pub fn read_text(&'static self) {
        let text = self.text.get().clone();
        self.read(Request::ReadRecords { text, bytes: Vec::new() });
    }

    /// The core turns the bytes into text.
    pub fn read_file(&'static self, bytes: Vec<u8>) {
        self.read(Request::ReadRecords { text: String::new(), bytes });
    }

    /// The preview stays while the core reads the records again. Requests finish in order, so a save follows that.
    pub fn choose_notation(&'static self, notation: String) {
        requests().send(Request::ChooseNotation { notation });
    }

    pub fn save(&'static self) {
        let ImportStep::Read(preview) = self.step.get().clone() else { return };
        self.step.set(ImportStep::Saving(preview));
        requests().ask(Request::SaveRecords, move |problem| match problem {
            Some(problem) if self.is_saving() => self.step.set(ImportStep::Failed(problem)),
            Some(problem) => notices().report(&problem),
            None => {}
        });
    }

    pub fn on_reading(&self, done: u32, total: u32) {
        if self.is_reading() {
            self.step.set(ImportStep::Reading { done, total });
        }
    }

    pub fn on_read(&self, preview: ImportPreview) {
        // `SaveRecords` is about the games read last, so those must be the ones shown.
        if self.is_reading() || matches!(*self.step.get(), ImportStep::Read(_)) {
            self.step.set(ImportStep::Read(Rc::new(preview)));
        }
    }

    /// Says what was saved, and closes the sheet. Returns whether the player was still waiting there.
    pub fn on_saved(&self, report: &ImportReport) -> bool {
        notices().say(describe(report));
        let is_awaited = self.is_saving();
        if is_awaited {
            navigator().show_dialog(None);
        }
        is_awaited
    }

    fn is_reading(&self) -> bool {
        matches!(*self.step.get(), ImportStep::Reading { .. })
    }

    fn is_saving(&self) -> bool {
        matches!(*self.step.get(), ImportStep::Saving(_)) && *navigator().route.get() == SHEET
    }

    fn read(&'static self, request: Request) {
        if self.is_reading() {
            return;
        }
        self.step.set(ImportStep::Reading { done: 0, total: 0 });
        let reading = self.readings.get() + 1;
        self.readings.set(reading);
        requests().ask(request, move |problem| {
            let is_awaited = self.readings.get() == reading && self.is_reading();
            if is_awaited && let Some(problem) = problem {
                self.step.set(ImportStep::Failed(problem));
            }
        });
    }
}

fn describe(ImportReport { added, known, unfinished, .. }: &ImportReport) -> String {
    let mut parts = Vec::new();
    if !added.is_empty() {
        parts.push(t!("imported", count = added.len()));
    }
    if !known.is_empty() {
        parts.push(t!("import-known", count = known.len()));
    }
    // The list lands on the finished ones.
    if (1..added.len() + known.len()).contains(&(*unfinished as usize)) {
        parts.push(t!("import-unfinished", count = *unfinished));
    }
    parts.join(" · ")
}
