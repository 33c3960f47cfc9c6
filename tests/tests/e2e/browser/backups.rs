//! A player moves from `uttt` to a browser and back, in the middle of a match.

use uttt_tests::{Chromium, Device, Kind, Mailbox, Site};

use crate::pages::layout::faults_at_every_size;

#[tokio::test]
async fn a_match_by_post_goes_on_from_uttt_to_a_browser_and_back_and_a_backup_is_offered_once() {
    let (site, mailbox) = tokio::join!(Site::start(), Mailbox::start(Kind::Sdk));
    let [host, first, last] = [(); 3].map(|()| Device::default().with(&[&mailbox.flag()]));
    let invite = host.host_by_post(&[]).await;
    first.visit(&["join", &invite, "--name=Bo"], "").await;
    host.visit(&["resume"], "44\n").await;

    let browser = Chromium::start(&[]).await;
    browser.visit(&site.url).await;
    browser.use_only(&[&mailbox.url()], &[]).await;
    browser.click("#options").await;
    browser.choose_file("#backup-file", &first.folder().join("games.db")).await;
    browser.until_text("#backup-problem", "not a backup").await;
    browser.click("#close").await;
    browser.choose_file("#backup-file", &first.back_up().await).await;
    browser.until_text("#backup-contents", "1 game · 1 unfinished match").await;
    assert_eq!(faults_at_every_size(&browser).await, [""; 0]);
    browser.click("#restore-backup").await;
    browser.until_text("#backup-offer", "may clear your matches").await;
    browser.until_text("#inbox .match", "Your move").await;
    assert_eq!(faults_at_every_size(&browser).await, [""; 0]);

    browser.visit(&site.url).await;
    browser.click("#inbox .match").await;
    browser.play("40").await;
    browser.until_text(".delivery", "Sent").await;
    browser.visit(&site.url).await;
    browser.read("#continue:enabled", "1").await;
    browser.click_all(&["#my-games", "#back-up"]).await;
    browser.until_text("dialog", "Whoever has this file can play as you").await;
    assert_eq!(faults_at_every_size(&browser).await, [""; 0]);
    let downloads = tempfile::tempdir().unwrap();
    let file = browser.download_backup("#backup-save", downloads.path()).await;
    browser.until_gone("dialog").await;
    browser.click("#back").await;
    browser.read(".home", "1").await;
    assert!(!browser.has("#backup-offer").await);
    assert_eq!(browser.violations().await, [""; 0]);
    browser.0.goto("about:blank").await.unwrap();

    last.restore(&file).await;
    host.visit(&["resume"], "04\n").await;
    last.visit(&["resume"], "41\n").await;
    host.visit(&["resume"], "").await;
    assert_eq!(host.saved_clicks().await, ["44", "40", "04", "41"]);
}
