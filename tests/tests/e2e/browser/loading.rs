//! How the site arrives: its first paint, its updates, and what it tells chat apps and installers.

use std::{fs, path::Path};

use serde_json::Value;
use tempfile::TempDir;
use uttt_tests::{Chromium, Site, Tab, bundle, bundle_version, checkout, copy_of_bundle, until};

use super::site::until_kept_offline;
use crate::AS_ANDROID;

/// The version of each script and style that the page has.
async fn versions(tab: &Tab) -> Vec<String> {
    let mut all = tab.each("script, [rel=stylesheet]", "(e.src ?? e.href).split('/').at(-2)").await;
    all.dedup();
    all
}

fn edit(file: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(from), "{from}");
    fs::write(file, text.replace(from, to)).unwrap();
}

fn publish_version(site: &Site, version: &str) -> TempDir {
    let copy = copy_of_bundle();
    let old = bundle_version();
    fs::rename(copy.path().join(&old), copy.path().join(version)).unwrap();
    for name in ["index.html", "offline.js", &format!("{version}/page.txt")] {
        edit(&copy.path().join(name), &old, version);
    }
    site.publish(copy.path());
    copy
}

async fn until_version(tab: &Tab, version: &str) {
    let script = "return document.querySelector('main') && document.querySelector('script').src";
    // The page is reloading itself meanwhile.
    let is_there = async || {
        tab.0
            .execute(script, Vec::new())
            .await
            .ok()?
            .as_str()?
            .contains(&format!("/{version}/"))
            .then_some(())
    };
    until(version, is_there).await;
}

async fn until_update_waits(tab: &Tab) {
    let waits = "navigator.serviceWorker.ready.then((all) => arguments[0](all.waiting != null))";
    until("the download", async || {
        (tab.0.execute_async(waits, Vec::new()).await.unwrap() == true).then_some(())
    })
    .await;
}

#[tokio::test]
async fn an_update_is_offered_on_the_main_screen_or_taken_at_a_launch_but_never_in_a_game() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&["--accept-lang=de"]));
    browser.visit(&site.url).await;
    browser.until_text("#new-game", "Neue Partie").await;
    browser.start_against_computer(&[]).await;
    until_kept_offline(&browser).await;
    let old = versions(&browser).await;

    let _second = publish_version(&site, "v2");
    browser.reload().await;
    until_update_waits(&browser).await;
    browser.reload().await;
    // The engine is loaded only now, and the host no longer has this version's.
    browser.play("44").await;
    browser.until_moves(2).await;
    assert_eq!(versions(&browser).await, old);
    assert!(!browser.has("#update-now").await);
    browser.click_all(&["#back", "#update-now"]).await;
    until_version(&browser, "v2").await;
    browser.click("#options").await;
    browser.until_text("#version", &format!("{} (2)", env!("CARGO_PKG_VERSION"))).await;

    let _third = publish_version(&site, "v3");
    browser.reload().await;
    until_update_waits(&browser).await;
    site.go_down();
    browser.0.goto("about:blank").await.unwrap();
    browser.0.goto(&site.url).await.unwrap();
    until_version(&browser, "v3").await;
    browser.click("#continue").await;
    browser.until_moves(2).await;
}

#[tokio::test]
async fn an_invite_from_a_newer_version_has_a_button_that_updates_and_keeps_the_invite() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    let file = checkout().join("crates/protocol/tests/data/invite-from-the-future.txt");
    let invite = format!("#{}", fs::read_to_string(file).unwrap().trim());
    browser.visit(&format!("{}{invite}", site.url)).await;
    until_kept_offline(&browser).await;
    browser.click("#update-now").await;
    browser.until_text("#notice", "no newer version yet").await;
    let _second = publish_version(&site, "v2");
    browser.click("#update-now").await;
    until_version(&browser, "v2").await;
    assert_eq!(browser.address().await, invite);
}

#[tokio::test]
async fn the_first_paint_is_the_main_screen_and_a_tap_on_it_counts() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    let copy = copy_of_bundle();
    let version = bundle_version();
    // The pages wait for the test, and the core never comes.
    let boot = copy.path().join(&version).join("boot.js");
    fs::write(&boot, format!("window.boot = () => {{{}}}", fs::read_to_string(&boot).unwrap())).unwrap();
    edit(&boot, "document.currentScript.src", "document.querySelector('script').src");
    fs::write(copy.path().join(&version).join("core.js"), "").unwrap();
    site.publish(copy.path());
    browser.0.goto(&site.url).await.unwrap();
    assert_eq!(browser.read("#unsupported", "e.checkVisibility()").await, "false");
    browser.click("[data-for=how-to-play]").await;
    browser.script("boot()", Value::Null).await;
    browser.until_text("#lesson", "1/4").await;
    assert!(!browser.has("#first-paint").await);

    site.publish(&bundle());
    browser.visit(&site.url).await;
    browser.read("#learn.unsolved", "1").await;
    let page = fs::read_to_string(bundle().join("index.html")).unwrap();
    assert!(page.contains(&browser.main_screen_as_first_paint().await), "run ./x screenshots to refresh it");
}

#[test]
fn no_module_tells_where_it_was_built() {
    let files = fs::read_dir(bundle().join(bundle_version())).unwrap().map(|entry| entry.unwrap().path());
    let modules: Vec<_> = files.filter(|file| file.extension().unwrap() == "wasm").collect();
    assert_eq!(modules.len(), 5);
    let folders = [option_env!("CARGO_HOME").unwrap_or("/.cargo").into(), checkout().canonicalize().unwrap()];
    for module in modules {
        let text = String::from_utf8_lossy(&fs::read(&module).unwrap()).into_owned();
        for folder in &folders {
            assert!(!text.contains(&format!("{}/", folder.display())), "{folder:?} is in {module:?}");
        }
    }
}

#[tokio::test]
async fn a_page_whose_files_have_gone_says_so_with_no_script() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    let copy = copy_of_bundle();
    let version = bundle_version();
    fs::remove_dir_all(copy.path().join(version)).unwrap();
    site.publish(copy.path());
    browser.0.goto(&site.url).await.unwrap();
    let is_in_view = "e.checkVisibility() && e.getBoundingClientRect().bottom < innerHeight";
    assert_eq!(browser.read("#unsupported", is_in_view).await, "true");
}

#[tokio::test]
async fn the_app_is_offered_on_android_if_the_site_was_published_with_one() {
    let (site, android, laptop) =
        tokio::join!(Site::start(), Chromium::start(&[AS_ANDROID]), Chromium::start(&[]));
    let copy = copy_of_bundle();
    let url = "https://github.test/app.apk";
    edit(
        &copy.path().join("index.html"),
        r#"app-download" content=""#,
        &format!(r#"app-download" content="{url}"#),
    );
    site.publish(copy.path());
    tokio::join!(android.visit(&site.url), laptop.visit(&site.url));
    assert_eq!(android.read("#get-the-app", "e.href").await, url);
    assert!(!laptop.has("#get-the-app").await);
}

#[test]
fn every_picture_that_the_manifest_and_the_page_name_is_there_at_its_size() {
    let manifest: Value =
        serde_json::from_slice(&fs::read(bundle().join("app.webmanifest")).unwrap()).unwrap();
    let size = |name: &str| {
        let file = std::io::Cursor::new(fs::read(bundle().join(name)).unwrap());
        let (width, height) = png::Decoder::new(file).read_info().unwrap().info().size();
        format!("{width}x{height}")
    };
    let pictures: Vec<&Value> =
        ["icons", "screenshots"].iter().flat_map(|list| manifest[list].as_array().unwrap()).collect();
    for picture in &pictures {
        assert_eq!(size(picture["src"].as_str().unwrap()), picture["sizes"]);
    }
    assert!(pictures.iter().any(|picture| picture["purpose"] == "maskable"));
    let page = fs::read_to_string(bundle().join("index.html")).unwrap();
    assert!(page.contains("og:title") && page.contains(r#"previews/link.png" />"#));
    assert_eq!(size("previews/link.png"), "1200x632");
}
