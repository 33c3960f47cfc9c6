use std::{ops::Deref, process::Stdio};

use serde_json::json;
use tempfile::TempDir;

use super::Tab;
use crate::{
    lab::Host,
    process::{Process, free_port},
};

/// It runs only in the lab, since it cannot be told to contact nobody.
pub struct Firefox {
    tab: Tab,
    _driver: Process,
    _home: TempDir,
}

impl Firefox {
    pub async fn on(host: &Host) -> Self {
        let port = free_port();
        let home = tempfile::tempdir().unwrap();
        let mut driver = host.command("geckodriver");
        driver.args([format!("--port={port}"), format!("--websocket-port={}", free_port())]);
        let driver =
            Process::spawn(driver.env("HOME", home.path()).env("TMPDIR", home.path()).stderr(Stdio::null()));
        let preferences = json!({"intl.accept_languages": "en", "network.manage-offline-status": false});
        let options = json!({"moz:firefoxOptions": {"args": ["-headless"], "prefs": preferences}});
        Self { tab: Tab::connect(&driver, Some(host), port, options).await, _driver: driver, _home: home }
    }
}

impl Deref for Firefox {
    type Target = Tab;

    fn deref(&self) -> &Tab {
        &self.tab
    }
}
