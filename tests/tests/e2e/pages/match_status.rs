//! A match's life as the pages tell it: what waits for the player, what waits for the other phone, and endings.

use serde_json::json;
use uttt_api::{Action, OfferKind, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, Phone, Pipe};

use super::layout::faults_at_every_size;
use crate::settings;

/// The phone hosts, and Bo has the second seat.
async fn host_for_bo(devices: &[Device; 2]) -> (Phone, Pipe) {
    let phone = Phone::open(&devices[0]).await;
    let mut bo = Pipe::start(&devices[1]);
    bo.call_me("Bo").await;
    bo.join(&phone.host(&[]).await, false).await;
    phone.until_text(".player", "Bo").await;
    bo.until("its seat", |game| game.table.has_started()).await;
    (phone, bo)
}

/// Ann hosts, and the phone has the second seat and the first move.
async fn join_ann(devices: &[Device; 2]) -> (Phone, Pipe) {
    let phone = Phone::open(&devices[0]).await;
    let mut ann = Pipe::start(&devices[1]);
    ann.call_me("Ann").await;
    phone.open_invite(&ann.host(settings(json!({"first": 1}))).await).await;
    phone.sit_unnamed().await;
    phone.until_text("#status", "Your move").await;
    (phone, ann)
}

async fn send_away(friend: Pipe, phone: &Phone) {
    friend.kill().await;
    phone.until_text("#link", "Reconnecting").await;
}

async fn come_back(device: &Device) -> Pipe {
    let mut friend = Pipe::start(device);
    assert_eq!(friend.ask(Request::Continue { or_latest: true }).await, []);
    friend
}

#[tokio::test]
async fn a_launched_app_lists_what_needs_the_player_and_keeps_every_list_true() {
    let devices = [Device::default(), Device::default()];
    let (phone, mut bo) = host_for_bo(&devices).await;
    phone.play("44").await;
    bo.until_moves(1).await;
    phone.kill().await;
    bo.act(Action::Click { tile_id: "40".parse().unwrap() }).await;

    phone.launch(&devices[0]).await;
    phone.until_text("#inbox .match", "BoYour move").await;
    phone.until_text("#continue", "Your move").await;
    assert_eq!(phone.text("#notice").await, "", "a notice would cover the row that it repeats");
    assert_eq!(phone.each("main nav button", "e.id").await, ["new-game", "learn", "my-games", "how-to-play"]);
    phone.click("#inbox .match").await;
    phone.until_moves(2).await;
    phone.play("04").await;
    phone.click("#back").await;
    phone.until_text("#continue", "Waiting for their move").await;
    phone.until_gone("#inbox").await;

    phone.click("#my-games").await;
    phone.until_text(".saved", "Waiting for their move").await;
    assert!(!phone.has(".delete").await);
    bo.act(Action::Offer { kind: OfferKind::Draw }).await;
    phone.until_text(".saved", "Bo offers a draw").await;
    bo.click("41").await;
    phone.until_text(".saved", "Your move").await;
    assert_eq!(phone.violations().await, [""; 0]);
}

#[tokio::test]
async fn news_of_another_match_passes_over_a_game_and_an_unseen_ending_opens_its_result() {
    let devices = [Device::default(), Device::default()];
    let (phone, mut bo) = host_for_bo(&devices).await;
    phone.play("44").await;
    bo.click("40").await;
    phone.until_moves(2).await;
    assert_eq!(phone.text("#notice").await, "", "the match on screen speaks for itself");
    phone.play("04").await;
    phone.click("#back").await;
    phone.start_local(&[]).await;
    bo.click("41").await;
    phone.until_text("#notice", "You vs Bo · Your move").await;
    bo.act(Action::Resign).await;
    phone.until_text("#notice", "You vs Bo · You won").await;

    phone.click_all(&["#back", "#inbox .match"]).await;
    phone.until_text("#status", "Bo resigned").await;
    assert!(phone.has("#ask-rematch").await);
    bo.kill().await;
    phone.until_gone("#link").await;
    phone.click("#back").await;
    phone.read(".home:has(#continue):not(:has(.match))", "1").await;
}

#[tokio::test]
async fn each_act_of_a_guest_whose_host_is_away_is_said_to_be_saved() {
    let devices = [Device::default(), Device::default()];
    let (phone, mut ann) = join_ann(&devices).await;
    let act_while_away = async |ann: Pipe, clicks: &[&str], said: &str| {
        send_away(ann, &phone).await;
        phone.click_all(clicks).await;
        phone.until_text(".talk", said).await;
        phone.until_text(".talk", "Saved here").await;
        let ann = come_back(&devices[1]).await;
        phone.until_gone(".delivery").await;
        ann
    };
    ann = act_while_away(ann, &["#more", "#ask-draw"], "Draw offered").await;
    ann = act_while_away(ann, &["#withdraw"], "Draw offer withdrawn").await;
    ann = act_while_away(ann, &["[data-tile='44']"], "once you both have the app open").await;
    ann.until_moves(1).await;
    ann.act(Action::Offer { kind: OfferKind::Draw }).await;
    phone.read("#question", "1").await;
    ann = act_while_away(ann, &["#decline"], "Draw offer declined").await;

    send_away(ann, &phone).await;
    phone.click_all(&["#more", "#resign", "#confirm"]).await;
    phone.until_text("#status", "Ann wins!You resignedSaved here").await;
    phone.kill().await;
    phone.launch(&devices[0]).await;
    phone.click_all(&["#my-games", "#games-finished"]).await;
    phone.until_text(".saved", "You lost · Saved here").await;
    let _ann = come_back(&devices[1]).await;
    uttt_tests::until("the mark to go", async || {
        (!phone.text(".saved").await.contains("Saved")).then_some(())
    })
    .await;
    phone.until_text(".saved", "You lost").await;
}

#[tokio::test]
async fn a_host_whose_guest_is_away_is_told_the_same_but_still_knows_its_own_turn() {
    let devices = [Device::default(), Device::default()];
    let (phone, bo) = host_for_bo(&devices).await;
    send_away(bo, &phone).await;
    phone.until_text("#status h2", "Your move").await;
    phone.click_all(&["#more", "#ask-draw"]).await;
    phone.until_text("#question", "Draw offered · Saved here").await;
    phone.play("44").await;
    phone.until_text("#status h2", "Bo to move").await;
    phone.until_text(".delivery", "Saved here").await;
    let bo = come_back(&devices[1]).await;
    phone.until_gone(".delivery").await;

    send_away(bo, &phone).await;
    phone.click_all(&["#more", "#resign", "#confirm"]).await;
    phone.until_text("#status", "Bo wins!You resignedSaved here").await;
}

#[tokio::test]
async fn an_offer_that_is_declined_withdrawn_or_lapses_is_said_to_be() {
    let devices = [Device::default(), Device::default()];
    let (phone, mut bo) = host_for_bo(&devices).await;
    phone.click_all(&["#more", "#ask-draw"]).await;
    bo.until("the offer", |game| game.table.offer.is_some()).await;
    bo.act(Action::Decline).await;
    phone.until_text("#status", "Draw offer declined by Bo").await;

    phone.play("44").await;
    phone.until_gone(".news").await;
    phone.click_all(&["#more", "#ask-take-back"]).await;
    bo.until("the offer", |game| game.table.offer.is_some()).await;
    bo.click("40").await;
    phone.until_text("#status", "Take-back ended with that move").await;

    bo.act(Action::Offer { kind: OfferKind::Draw }).await;
    bo.until("its offer", |game| game.table.offer.is_some() && game.table.pending.is_none()).await;
    bo.act(Action::Decline).await;
    phone.until_text("#status", "Draw offer withdrawn").await;
}

#[tokio::test]
async fn a_result_counts_its_draws_once_and_shows_only_what_is_said_after_it() {
    let devices = [Device::default(), Device::default()];
    let (phone, mut bo) = host_for_bo(&devices).await;
    let say = |text: &str| Request::Say { game: None, text: text.to_owned() };
    phone.play("44").await;
    bo.ask(say("Are you there?")).await;
    phone.until_text(".said", "Are you there?").await;
    bo.act(Action::Offer { kind: OfferKind::Draw }).await;
    phone.click("#accept").await;

    assert_eq!(phone.text("#draw-count").await, "1 draw");
    phone.until_still().await;
    let is_below_board =
        "e.getBoundingClientRect().top >= document.querySelector('.arena').getBoundingClientRect().bottom";
    assert_eq!(phone.read(".ending", is_below_board).await, "true");
    assert!(!phone.has(".said, .score .draws").await);
    bo.ask(say("Good game")).await;
    phone.until_text(".score .said", "Good game").await;
    phone.reload().await;
    phone.until_text(".score .said", "Good game").await;
    bo.act(Action::Offer { kind: OfferKind::Rematch }).await;
    phone.read("#question", "1").await;
    assert_eq!(faults_at_every_size(&phone).await, [""; 0]);
}

#[tokio::test]
async fn the_result_screen_is_reached_after_a_review_and_a_relaunch_and_the_series_goes_on() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&["#more-settings", "#depth-1"]).await;
    phone.play_all("0 3 1 4 2").await;
    phone.click_all(&["#review", "#show-result"]).await;
    phone.read("#play-again", "1").await;
    phone.kill().await;

    phone.launch(&device).await;
    phone.click_all(&["#my-games", "#games-finished", ".saved", "#show-result", "#play-again"]).await;
    phone.until_text("#status", "O to move").await;
    assert_eq!(phone.each(".wins", "e.textContent").await, ["1", "0"]);
    phone.play("4").await;
    phone.click_all(&["#back", ".saved", "#show-result", "#play-again"]).await;
    phone.until_moves(1).await;
}

#[tokio::test]
async fn a_rematch_offer_waits_on_the_main_screen() {
    let devices = [Device::default(), Device::default()];
    let (phone, mut bo) = host_for_bo(&devices).await;
    phone.click_all(&["#more", "#resign", "#confirm", "#back"]).await;
    bo.until("the end", |game| game.table.outcome.is_some()).await;
    bo.act(Action::Offer { kind: OfferKind::Rematch }).await;
    phone.until_text("#inbox", "Bo wants a rematch").await;
    phone.click_all(&["#inbox .match", "#accept"]).await;
    phone.until_text("#status", "Bo to move").await;
    assert_eq!(phone.each(".wins", "e.textContent").await, ["0", "1"]);
}

#[tokio::test]
async fn a_watcher_is_told_no_players_sentence_and_can_stop_watching() {
    let devices = [Device::default(), Device::default()];
    let [mut host, _guest] = Pipe::table(&devices, Settings::default()).await;
    let device = Device::default();
    let invite = host.network().invite.clone().unwrap();
    let phone = Phone::open(&device).await;
    phone.open_invite(&invite).await;
    phone.click("#join-watch").await;
    host.click("44").await;
    phone.until_text("#status", "O to moveMove 2").await;
    phone.click_all(&["#back", "#my-games"]).await;
    phone.until_text(".saved", "You are watching").await;
    phone.click_all(&[".saved", "#more"]).await;
    phone.read("#stop-watching", "1").await;
    assert!(!phone.has("#resign, #abandon, #ask-draw").await);
    phone.click("#stop-watching").await;
    phone.read("#no-games", "1").await;
    host.until_network("the watcher to go", |network| network.spectators == 0).await;
    assert!(host.game().table.is_running());
}

#[tokio::test]
async fn the_connection_report_is_copied_without_the_invite() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut guest = Pipe::start(&devices[1]);
    let invite = phone.host(&[]).await;
    guest.join(&invite, false).await;
    phone.until_text("#link", "Connected").await;
    let permissions = json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]});
    phone.devtools("Browser.grantPermissions", permissions).await;
    phone.click_all(&["#back", "#options", "#copy-report"]).await;
    phone.until_text("#notice", "Copied").await;
    let report = phone.script("return navigator.clipboard.readText()", json!(null)).await.to_string();
    assert!(report.contains("127.0.0.1") && !report.contains(&invite[invite.len() - 40..]), "{report}");
}
