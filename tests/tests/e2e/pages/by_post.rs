//! Play by post in the pages, through a real mailbox. Every phone uses only the mailboxes of its test.

use std::ops::Deref;

use serde_json::json;

use uttt_protocol::Invite;
use uttt_tests::{Device, Kind, Mailbox, Phone, Pipe};

use crate::{AS_ANDROID, X_WINS};

/// A phone with its own data folder.
pub struct Player {
    phone: Phone,
    device: Device,
}

impl Deref for Player {
    type Target = Phone;

    fn deref(&self) -> &Phone {
        &self.phone
    }
}

impl Player {
    pub async fn new(mailbox: &Mailbox) -> Self {
        let device = Device::default();
        let phone = Phone::open(&device).await;
        phone.use_only(&[&mailbox.url()], &[]).await;
        Self { phone, device }
    }

    pub async fn come_back(&self) {
        self.launch(&self.device).await;
    }

    /// Launches the app, and opens the match once the main screen says this of it.
    pub async fn come_back_for(&self, news: &str) {
        self.come_back().await;
        self.until_text("#inbox .match", news).await;
        self.click("#inbox .match").await;
    }

    /// Kills the app the moment that the page allows it.
    pub async fn leave_once_posted(&self) {
        self.until_text(".delivery", "Sent. You can close the app.").await;
        assert_eq!(self.violations().await, [""; 0]);
        self.kill().await;
    }
}

/// Ann hosts and has the first move. Neither app is running.
async fn ann_and_bo(mailbox: &Mailbox) -> [Player; 2] {
    let ann = Player::new(mailbox).await;
    let invite = ann.host_online("Ann", &[]).await;
    ann.until_text("#invite-about", "can join while your app is closed").await;
    ann.kill().await;
    let bo = Player::new(mailbox).await;
    bo.join_online("Bo", &invite).await;
    bo.leave_once_posted().await;
    [ann, bo]
}

/// The same, with Ann's first move made and Bo's app open on it.
async fn bo_to_move(mailbox: &Mailbox) -> [Player; 2] {
    let [ann, bo] = ann_and_bo(mailbox).await;
    ann.come_back_for("Your move").await;
    ann.play("44").await;
    ann.leave_once_posted().await;
    bo.come_back_for("Your move").await;
    bo.until_moves(1).await;
    [ann, bo]
}

#[tokio::test]
async fn a_match_runs_from_invite_to_rematch_with_the_two_apps_never_open_together() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let players = ann_and_bo(&mailbox).await;
    for (tile, moves) in X_WINS.split_whitespace().zip(0..) {
        let player = &players[moves % 2];
        player.come_back_for("Your move").await;
        player.until_moves(moves).await;
        player.until_text("#link", "Online game").await;
        player.play(tile).await;
        player.leave_once_posted().await;
    }

    let [ann, bo] = &players;
    bo.come_back_for("You lost").await;
    bo.until_text("#status", "Ann wins!").await;
    bo.click("#ask-rematch").await;
    bo.until_text("#question", "Rematch offered").await;
    bo.leave_once_posted().await;
    for player in &players {
        assert_eq!(player.device.saved_clicks().await.join(" "), X_WINS.trim());
    }
    ann.come_back_for("Bo wants a rematch").await;
    ann.click("#accept").await;
    ann.until_text("#status", "Bo to move").await;
    ann.click_all(&["#back", "#my-games", "#games-finished"]).await;
    ann.until_text(".saved", "You won · Sent").await;
    ann.kill().await;
    bo.come_back_for("Your move").await;
    bo.until_moves(0).await;
    assert_eq!(bo.each(".wins", "e.textContent").await, ["1", "0"]);
}

#[tokio::test]
async fn a_posted_move_says_so_in_every_list_until_it_is_received() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let [ann, bo] = bo_to_move(&mailbox).await;
    bo.play("40").await;
    bo.until_text("#status", "Ann to moveSent").await;
    bo.click("#back").await;
    bo.until_text("#continue", "Sent").await;
    bo.click("#my-games").await;
    bo.until_text(".saved", "Sent").await;

    ann.come_back().await;
    bo.until_text(".saved", "Waiting for their move · Received").await;
    bo.click(".saved").await;
    bo.until_text("#status", "Ann to moveReceived").await;
}

#[tokio::test]
async fn with_no_mailbox_a_move_is_only_saved_and_nobody_is_told_to_open_their_app() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let [_ann, bo] = bo_to_move(&mailbox).await;
    bo.click("#back").await;
    bo.hurry().await;
    bo.click("#continue").await;
    drop(mailbox);
    bo.until_text("#link", "No server answers").await;
    bo.play("40").await;
    bo.until_text("#status", "Ann to moveSaved here").await;
    bo.until_text("#cut-off", "cannot be reached from here").await;
    // This timer ends after the one that brings advice to a match with no mailbox.
    bo.0.execute_async("setTimeout(arguments[0], 30000)", Vec::new()).await.unwrap();
    assert!(!bo.has("#advice, #away-hint").await);

    bo.kill().await;
    bo.come_back().await;
    bo.until_text("#continue", "Saved here").await;
}

#[tokio::test]
async fn a_move_that_is_overtaken_leaves_the_board_and_the_open_dialog_stays() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let [ann, bo] = bo_to_move(&mailbox).await;
    bo.kill().await;
    ann.come_back().await;
    ann.click_all(&["#continue", "#more", "#resign", "#confirm"]).await;
    ann.leave_once_posted().await;

    mailbox.signal("STOP");
    bo.come_back_for("Your move").await;
    bo.play("40").await;
    bo.click("#more").await;
    bo.read("dialog", "1").await;
    mailbox.signal("CONT");
    bo.until_text("#status", "You win").await;
    assert!(bo.has("dialog").await && !bo.has(".board .pending").await);
    assert_eq!(bo.device.saved_clicks().await, ["44"]);
}

#[tokio::test]
async fn the_invite_is_ready_once_one_mailbox_answers_and_names_only_the_players_own() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let own = [format!("ws://{}", silent.local_addr().unwrap()), mailbox.url().to_string()];
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.use_only(&[&own[0], &own[1]], &[]).await;
    let invite = phone.host_online("Ann", &[]).await;
    assert!(phone.text("#invite-about").await.contains("can join while your app is closed"));
    let named = invite.parse::<Invite>().unwrap().mailboxes;
    assert_eq!(named, own.map(|address| address.parse().unwrap()));
    phone.resize(320, 568).await;
    assert_eq!(phone.scan_screen().await, invite);
}

#[tokio::test]
async fn someone_who_agreed_only_to_relays_is_asked_again_and_told_who_sees_what() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let device = Device::default();
    let mut earlier = Pipe::start(&device);
    let online = json!({"agreed": true, "ownRelaysOnly": true, "mailboxes": [mailbox.url()]});
    earlier.prefer(json!({"name": "Ann", "online": online})).await;
    earlier.kill().await;

    let phone = Phone::open(&device).await;
    phone.click_all(&["#new-game", "#new-friend", "#invite-online", "#consent-details"]).await;
    let told = phone.read("dialog:has(details[open])", "e.innerText").await;
    for fact in [
        "has changed since you last agreed",
        "never your name or your moves",
        "Nostr",
        "a lasting one for each opponent",
        "padded size",
    ] {
        assert!(told.contains(fact), "{fact} is not in {told}");
    }
    phone.click_all(&["#cancel", "#invite-online"]).await;
    phone.read("#consent-again", "1").await;
    assert!(phone.requests("host").await.is_empty());
    phone.click("#consent-agree").await;
    phone.until_text("#invite-about", "can join while your app is closed").await;

    phone.kill().await;
    phone.launch(&device).await;
    phone.click_all(&["#new-game", "#new-friend", "#invite-online"]).await;
    phone.read("#invite-link", "1").await;

    phone.click_all(&["#back", "#options", "#option-agreed"]).await;
    phone.click("#option-agreed[aria-checked=false]").await;
    phone.until_text("dialog", "a lasting one for each opponent").await;
    phone.click("#consent-agree").await;
    phone.read("#option-agreed[aria-checked=true]", "1").await;
}

#[tokio::test]
async fn addresses_are_under_advanced_and_the_background_checks_can_be_turned_off() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[AS_ANDROID]).await;
    phone.click("#options").await;
    phone.read("#advanced", "1").await;
    assert_eq!(phone.each("textarea", "e.checkVisibility()").await, ["false"; 3]);
    phone.click_all(&["#option-looks[aria-checked=true]", "#advanced"]).await;
    phone.set("#option-mailboxes", "<b>post</b>").await;
    phone.until_text("#notice", "“<b>post</b>” is not a mailbox").await;
    let sent = phone.requests("prefer").await.pop().unwrap();
    assert_eq!(sent["changes"]["online"]["noBackgroundLooks"], true);
    phone.kill().await;
    phone.launch(&device).await;
    phone.read("#option-looks[aria-checked=false]", "1").await;
}

#[tokio::test]
async fn a_tapped_notification_opens_its_match_over_whatever_is_on_screen() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut bo = Pipe::start(&devices[1]);
    bo.call_me("Bo").await;
    bo.join(&phone.host(&[]).await, false).await;
    phone.play("44").await;
    let tap = async |game: &str| {
        let link = json!({"type": "incoming", "text": format!("uttt://open/{game}")});
        phone.script("fromShell(arguments[0])", link).await;
    };
    phone.click("#back").await;
    phone.start_local(&[]).await;
    phone.click("#more").await;
    tap(&bo.game().id).await;
    phone.until_text("#status", "Bo to move").await;
    phone.until_gone("dialog").await;

    phone.click("#back").await;
    phone.read(".home", "1").await;
    tap("gone").await;
    phone.until_text("#notice", "No such game").await;
    assert!(phone.has(".home").await);

    // From cold, the link comes before the app has answered anything.
    phone.kill().await;
    let link = json!({"type": "incoming", "text": format!("uttt://open/{}", bo.game().id)});
    let early = format!(
        "Object.defineProperty(window, 'fromShell', {{set: (tell) => queueMicrotask(() => tell({link}))}})"
    );
    phone.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": early})).await;
    phone.launch(&devices[0]).await;
    phone.until_text("#status", "Bo to move").await;
}

#[tokio::test]
async fn a_match_with_days_says_how_long_is_left_on_its_page_and_its_card() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let ann = Player::new(&mailbox).await;
    let invite = ann.host_online("Ann", &["#clock-3d"]).await;
    ann.until_text("#invite-about", "can join while your app is closed").await;
    ann.kill().await;
    let bo = Player::new(&mailbox).await;
    bo.join_online("Bo", &invite).await;
    bo.until_text("#terms", "3 days a move").await;
    bo.leave_once_posted().await;

    ann.come_back_for("Your move · 3 d left").await;
    ann.until_text(".clock.running", "3 d").await;
    ann.play("44").await;
    ann.until_text(".delivery", "Sent. You can close the app.").await;
    ann.click("#back").await;
    ann.until_text("#continue", "Waiting for their move · 3 d left · Sent").await;
    // The same draft starts a game on one phone with no clock.
    ann.start_local(&[]).await;
    assert!(!ann.has(".clock").await);
}

#[tokio::test]
async fn the_connection_is_checked_from_settings() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let ann = Player::new(&mailbox).await;
    ann.host_online("Ann", &[]).await;
    ann.click_all(&["#back", "#options", "#check-connection"]).await;
    ann.until_text("#check-verdict", "You can play online, even while").await;
    ann.until_text(".checked-parts li", "Works").await;
    assert_eq!(super::layout::faults_at_every_size(&ann).await, [""; 0]);
}
