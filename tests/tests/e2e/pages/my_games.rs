//! My games in the pages: importing, the list that loads as it scrolls, filters, and deleting.

use std::ops::Range;

use serde_json::json;
use uttt_tests::{Device, Phone, Pipe, until};

use crate::{AS_ANDROID, X_WINS};

/// Finished games, in which X is named by a number.
fn numbered(numbers: Range<u32>) -> String {
    numbers.map(|number| format!("[X \"{number}\"]\n{X_WINS}")).collect()
}

async fn titles(phone: &Phone) -> Vec<String> {
    phone.each(".row b", "e.textContent").await
}

async fn until_titles(phone: &Phone, wanted: &[&str]) {
    until(&format!("the rows {wanted:?}"), async || (titles(phone).await == wanted).then_some(())).await;
}

async fn my_games(device: &Device) -> Phone {
    let phone = Phone::open_with(device, &[AS_ANDROID]).await;
    phone.click("#my-games").await;
    phone
}

#[tokio::test]
async fn an_import_is_shown_before_it_is_saved_and_then_says_what_it_added() {
    let device = Device::default();
    let phone = my_games(&device).await;
    phone.click("#import").await;
    phone.set("#record-text", &numbered(0..2)).await;
    phone.click("#import-text").await;
    phone.until_text("#import-preview", "0 vs O0 wonClassic · 23 movesThe first of 2 games").await;
    phone.click_all(&["#cancel", "#close", "#games-finished"]).await;
    phone.read("#no-games", "1").await;

    phone.click("#games-unfinished").await;
    phone.import(&numbered(0..2)).await;
    phone.until_text("#notice", "2 games imported").await;
    until_titles(&phone, &["1 vs O", "0 vs O"]).await;
    phone.import(&(numbered(1..3) + "[X \"late\"]\n44 40")).await;
    phone.until_text("#notice", "2 games imported · 1 game was already saved · 1 under Playing").await;
    until_titles(&phone, &["2 vs O", "1 vs O", "0 vs O"]).await;
    phone.import("[X \"a\"]\n44\n[X \"b\"]\n40").await;
    until_titles(&phone, &["b vs O", "a vs O", "late vs O"]).await;
}

#[tokio::test]
async fn moves_that_are_legal_in_two_notations_are_shown_both_ways() {
    let device = Device::default();
    let phone = my_games(&device).await;
    phone.click("#import").await;
    phone.set("#record-text", "55 51 15 52 25 53").await;
    phone.click("#import-text").await;
    phone.until_text("#read-as-ours[aria-checked=true]", "Classic · 6 moves").await;
    phone.click("#read-as-digit-pairs").await;
    phone.until_text("#read-as-digit-pairs[aria-checked=true]", "Standard · 6 moves").await;
    assert_eq!(super::layout::faults_at_every_size(&phone).await, [""; 0]);
    phone.click("#import-save").await;
    phone.read(".replay [data-tile='42'].last", "1").await;
}

#[tokio::test]
async fn a_long_import_shows_how_far_it_is() {
    let device = Device::default();
    let phone = my_games(&device).await;
    phone.click("#import").await;
    phone.set("#record-text", &numbered(0..200)).await;
    let watch = "window.steps = []; new MutationObserver(() => steps.push(document.querySelector('progress[value]')?.max))
        .observe(document.body, {subtree: true, childList: true, attributes: true})";
    phone.script(watch, json!(null)).await;
    phone.click("#import-text").await;
    phone.until_text("#import-save", "Add 200 games").await;
    assert_eq!(phone.script("return steps.includes(200)", json!(null)).await, true);
}

#[tokio::test]
async fn a_link_shared_to_the_app_is_imported_and_can_be_shared_on() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[AS_ANDROID]).await;
    phone.start_local(&[]).await;
    let link = "https://www.uttt.ai/init?actions=X40O36";
    let shared = json!({"type": "incoming", "text": format!("Look at this: {link}")});
    phone.script("fromShell(arguments[0])", shared).await;
    phone.until_text("#import-reading", "Read as a uttt.ai link").await;
    phone.until_text("#import-preview", "Standard · 2 moves").await;
    phone.click("#import-save").await;
    phone.read(".replay [data-tile='40'].last", "1").await;
    phone.click_all(&["#more", "#share-uttt-ai"]).await;
    assert_eq!(phone.shared(1).await.trim(), link);
    phone.click_all(&["#more", "#share-record"]).await;
    assert!(phone.shared(2).await.contains("44 40"));
    assert!(phone.requests("inspect").await.is_empty());
}

#[tokio::test]
async fn a_replay_says_only_what_the_record_does() {
    let device = Device::default();
    let phone = my_games(&device).await;
    phone.import("[Result \"X\"]\n44 40").await;
    phone.until_text("#status", "X wins!The result came with the game").await;

    phone
        .click_all(&["#back", ".games #back", "#new-game", "#new-computer", "#level-2", "#start-local"])
        .await;
    phone.play("44").await;
    phone.until_moves(2).await;
    phone.click_all(&["#more", "#restart", "#confirm"]).await;
    phone.until_moves(0).await;
    phone.click_all(&["#back", "#my-games", "#games-finished"]).await;
    phone.until_text(".row:first-child", "You vs Mimi").await;
    phone.click_all(&[".saved", "#replay-back"]).await;
    phone.until_text("#status h2", "Mimi to move").await;
}

#[tokio::test]
async fn the_list_loads_as_it_scrolls_and_keeps_its_place_after_back_and_undo() {
    let device = Device::default();
    let phone = my_games(&device).await;
    phone.import(&numbered(0..50)).await;
    phone.until_text(".row:nth-child(20):last-child", "30 vs O").await;
    until("the last row", async || {
        phone.read(".content", "e.scrollTop = e.scrollHeight").await;
        (titles(&phone).await.len() == 50).then_some(())
    })
    .await;
    assert!(!phone.has("#games-more").await);

    let row = ".row:nth-child(42)";
    let place = async || phone.read(row, "e.textContent + Math.round(e.getBoundingClientRect().top)").await;
    let scrolled = "const [selector, done] = arguments;
        document.querySelector(selector).scrollIntoView({block: 'center'}); requestAnimationFrame(() => done())";
    phone.0.execute_async(scrolled, vec![json!(row)]).await.unwrap();
    let before = place().await;
    phone.click(&format!("{row} .saved")).await;
    phone.click("#show-result").await;
    phone.read("#play-again", "1").await;
    phone.go_back().await;
    assert_eq!(place().await, before);

    phone.click(&format!("{row} .delete")).await;
    phone.until_gone(".row:nth-child(50)").await;
    phone.click("#notice #undo").await;
    phone.read(".row:nth-child(50)", "1").await;
    assert_eq!(place().await, before);
}

#[tokio::test]
async fn a_page_of_quick_deletes_never_empties_the_list_and_one_undo_brings_them_all_back() {
    let device = Device::default();
    let phone = my_games(&device).await;
    phone.import(&numbered(0..22)).await;
    phone.read(".row:nth-child(20)", "1").await;
    let watch = "new MutationObserver(() => (window.wasEmpty ||= !!document.querySelector('#no-games')))
        .observe(document.body, {subtree: true, childList: true})";
    phone.script(watch, json!(null)).await;
    phone.each(".delete", "e.click()").await;
    phone.until_text("#notice", "20 games deleted").await;
    until_titles(&phone, &["1 vs O", "0 vs O"]).await;
    assert_eq!(phone.script("return wasEmpty", json!(null)).await, false);

    phone.click("#notice #undo").await;
    let all_back: Vec<String> = (2..22).rev().map(|number| format!("{number} vs O")).collect();
    let shown = async || phone.each(".row b", "e.textContent").await.starts_with(&all_back).then_some(());
    until("all twenty to be back", shown).await;
    phone.until_gone("#notice #undo").await;
}

#[tokio::test]
async fn games_are_filtered_by_opponent_rules_and_result() {
    let device = Device::default();
    let phone = my_games(&device).await;
    phone.import(&format!("[X \"Cy\"]\n{X_WINS}[X \"Di\"]\n[Rules \"standard\"]\n{X_WINS}")).await;
    until_titles(&phone, &["Di vs O", "Cy vs O"]).await;
    phone.click_all(&["#back", "#new-game", "#new-computer", "#level-2", "#start-local"]).await;
    phone.play("44").await;
    phone.click("#back").await;
    let bo_device = Device::default();
    let mut bo = Pipe::start(&bo_device);
    bo.call_me("Bo").await;
    bo.join(&phone.host(&[]).await, false).await;
    phone.click_all(&["#more", "#resign", "#confirm", "#back", "#my-games", "#games-finished"]).await;
    until_titles(&phone, &["You vs Bo", "Di vs O", "Cy vs O"]).await;

    phone.choose("#filter-rules", "Classic").await;
    until_titles(&phone, &["You vs Bo", "Cy vs O"]).await;
    phone.choose("#filter-opponent", "Cy").await;
    until_titles(&phone, &["Cy vs O"]).await;
    phone.choose("#filter-result", "Lost").await;
    phone.until_address("#games/finished/classic/lost/@Cy").await;
    phone.reload().await;
    phone.read("#no-match", "1").await;
    assert_eq!(phone.each(".filters select", "e.value").await, ["Cy", "Classic", "Lost"]);
    phone.choose("#filter-opponent", "Any").await;
    until_titles(&phone, &["You vs Bo"]).await;
    phone.choose("#filter-result", "Won").await;
    phone.until_text("#no-match", "For pass and play, also choose a name.").await;
    phone.click("#filter-clear").await;
    until_titles(&phone, &["You vs Bo", "Di vs O", "Cy vs O"]).await;
    assert_eq!(phone.each(".filters select", "e.value").await, ["Any"; 3]);

    phone.click("#games-unfinished").await;
    phone.choose("#filter-opponent", "Mimi (level 2)").await;
    phone.read(".chip.chosen", "1").await;
    until_titles(&phone, &["You vs Mimi"]).await;
}

#[tokio::test]
async fn a_damaged_game_is_one_row_that_can_be_deleted() {
    let device = Device::default();
    device.run(&["play"], b"00\n").await;
    device.run(&["play"], b"44\n").await;
    let db = rusqlite::Connection::open(device.folder().join("games.db")).unwrap();
    db.execute("UPDATE entries SET body = CAST(replace(body, '\"44\"', '\"45\"') AS BLOB)", []).unwrap();
    drop(db);
    let phone = my_games(&device).await;
    until_titles(&phone, &["Damaged game", "X vs O"]).await;
    phone.click(".damaged + .delete").await;
    until_titles(&phone, &["X vs O"]).await;
}

#[tokio::test]
async fn a_file_is_imported_replayed_shared_deleted_and_brought_back() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[AS_ANDROID]).await;
    phone.click_all(&["#my-games", "#import"]).await;
    phone.fill("#record-text", "44 40\n04 x9").await;
    phone.click("#import-text").await;
    phone.until_text("#import-problem", "Line 2, move 4").await;

    let file = device.folder().join("game.txt");
    let record = format!("\u{feff}[X \"<b>Zoë\"]\r\n{X_WINS}");
    std::fs::write(&file, record.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let input = phone.0.find(fantoccini::Locator::Css("#record-file")).await.unwrap();
    input.send_keys(file.to_str().unwrap()).await.unwrap();
    phone.click("#import-save").await;
    phone.until_text("#status", "<b>Zoë wins!").await;
    phone.set("#replay-slider", "2").await;
    phone.until_moves(2).await;
    phone.click("#replay-on").await;
    phone.read("[data-tile='37'].last", "1").await;
    phone.click_all(&["#more", "#share-record"]).await;
    assert!(phone.shared(1).await.contains("47 73 37"));
    phone.until_gone("dialog").await;

    phone.go_back().await;
    phone.until_text(".saved", "<b>Zoë won").await;
    phone.click(".delete").await;
    phone.read("#no-games", "1").await;
    phone.click("#notice #undo").await;
    phone.until_text(".saved", "<b>Zoë vs O").await;
}

#[tokio::test]
async fn the_list_shows_a_whole_page_of_games_and_more_on_request() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#my-games", "#import"]).await;
    phone.set("#record-text", &numbered(0..21)).await;
    phone.click_all(&["#import-text", "#import-save"]).await;
    phone.until_text(".row:nth-child(20):last-child", "1 vs O").await;
    // Scrolling to the button would load the rest without it.
    phone.read("#games-more", "e.focus({preventScroll: true})").await;
    phone.press(fantoccini::key::Key::Enter).await;
    phone.until_text(".row:nth-child(21):last-child", "0 vs O").await;
}
