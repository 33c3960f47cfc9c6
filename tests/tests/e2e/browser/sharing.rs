//! Showing a game off: its picture, and the link that opens its replay for anyone.

use serde_json::json;
use uttt_tests::{Chromium, Device, Phone, Site, brightness, until};

use crate::{AS_ANDROID, X_WINS, pages::layout::faults_at_every_size};

/// Whether it has the picture's size, and the bright line through X's three boards.
fn shows_the_win(png: &[u8]) -> bool {
    let (width, grey) = brightness(png);
    (width, grey.len() / width) == (1080, 1350) && (260..820).all(|x| grey[680 * width + x] > 230)
}

#[tokio::test]
async fn a_win_is_a_picture_and_a_link_that_anyone_can_replay_and_that_saves_nothing_unasked() {
    let (site, ana, visitor) = tokio::join!(Site::start(), Chromium::start(&[]), Chromium::start(&[]));
    ana.visit(&site.url).await;
    ana.draft("#new-pass-and-play", &["#rules-standard"]).await;
    ana.fill("#name-0", "<i>Ana</i>").await;
    ana.click("#start-local").await;
    ana.play_all(X_WINS).await;
    ana.click("#share").await;
    let link = ana.read("#game-link", "e.value").await;
    assert!(link.starts_with(&format!("{}#game=", site.url)) && link.len() < 200, "{link}");
    assert_eq!(faults_at_every_size(&ana).await, [""; 0]);
    ana.devtools("Browser.grantPermissions", json!({"permissions": ["clipboardSanitizedWrite"]})).await;
    ana.click("#invite-copy").await;
    ana.until_text("dialog .notice", "Copied").await;
    let downloads = tempfile::tempdir().unwrap();
    ana.devtools(
        "Browser.setDownloadBehavior",
        json!({"behavior": "allow", "downloadPath": downloads.path()}),
    )
    .await;
    ana.click("#share-picture").await;
    let file = downloads.path().join("ultimate-tic-tac-toe.png");
    assert!(shows_the_win(
        &until("the picture", async || std::fs::read(&file).ok().filter(|png| !png.is_empty())).await
    ));

    visitor.visit(&link).await;
    visitor.until_text("#status", "<i>Ana</i> wins!").await;
    assert_eq!(faults_at_every_size(&visitor).await, [""; 0]);
    visitor.reload().await;
    visitor.click("#replay-back").await;
    visitor.until_moves(22).await;
    visitor.click_all(&["#back", "#my-games", "#games-finished"]).await;
    visitor.read("#no-games", "1").await;

    visitor.visit(&link).await;
    visitor.click("#play-this-game").await;
    visitor.until_text(".titles", "PipStandard").await;
    visitor.play("44").await;
    visitor.visit(&link).await;
    visitor.click_all(&["#replay-back", "#replay-back"]).await;
    visitor.until_address(&format!("{}/21", &link[link.find('#').unwrap()..])).await;
    visitor.reload().await;
    visitor.until_moves(21).await;
    visitor.script("location.hash = location.hash.replace('/21', '/5')", json!(null)).await;
    visitor.until_moves(5).await;
    visitor.click("#shared-save").await;
    visitor.until_text("#notice", "Game imported").await;
    visitor.click_all(&[".replay #back", "#my-games", "#games-finished"]).await;
    visitor.until_text(".saved", "<i>Ana</i> won").await;

    visitor.visit(&link[..link.len() - 9]).await;
    visitor.until_text("#link-problem", "damaged or cut short").await;
    assert_eq!(visitor.violations().await, [""; 0]);

    // The app reads it too.
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone
        .script("fromShell(arguments[0])", json!({"type": "incoming", "text": format!("I won! {link}")}))
        .await;
    phone.until_text(".replay #status", "<i>Ana</i> wins!").await;
    phone.script("fromShell(arguments[0])", json!({"type": "incoming", "text": format!("{link}/7")})).await;
    phone.until_moves(7).await;
    assert!(phone.requests("saveRecords").await.is_empty());
}

#[tokio::test]
async fn with_no_site_the_app_shares_the_picture_alone() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[AS_ANDROID]).await;
    phone.click("#my-games").await;
    phone.import(&format!("[X \"Ana\"]\n{X_WINS}")).await;
    phone.click_all(&["#share", "#share-picture"]).await;
    let (png, text) = phone.shared_picture().await;
    assert!(shows_the_win(&png) && text.is_empty() && !phone.has("#game-link").await);
    assert_eq!(phone.read("#poster", "e.ariaLabel").await, "Ana vs O: Ana wins!");
}
