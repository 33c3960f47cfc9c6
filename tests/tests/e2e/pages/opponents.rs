//! Opponents are people: names, marks, scores and challenges in the pages.

use fantoccini::key::Key;
use uttt_protocol::Invite;
use uttt_tests::{Device, Kind, Lab, Mailbox, Phone, Pipe, until};

use super::{by_post::Player, layout::faults_at_every_size};

const OPPONENTS: [&str; 2] = ["#new-game", "#new-friend"];

/// Bo resigns their first match, and both go back to the main screen.
async fn bo_resigns(ann: &Phone, bo: &Phone) {
    bo.until_text("#status", "Ann to move").await;
    bo.until_text("#link", "Connected").await;
    bo.click_all(&["#more", "#resign", "#confirm"]).await;
    for phone in [ann, bo] {
        phone.until_text("#status", "resigned").await;
        phone.click("#back").await;
    }
}

/// They have played online, and both apps are open.
async fn acquaintances(mailbox: &Mailbox) -> (Player, Player) {
    let (ann, bo) = tokio::join!(Player::new(mailbox), Player::new(mailbox));
    bo.join_online("<i>Bo</i>", &ann.host_online("Ann", &[]).await).await;
    bo_resigns(&ann, &bo).await;
    (ann, bo)
}

#[tokio::test]
async fn a_name_is_asked_for_before_the_first_match_and_reaches_the_other_phone() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut host = Pipe::start(&devices[1]);
    phone.open_invite(&host.host(Default::default()).await).await;
    phone.click("#join-sit").await;
    phone.read("#first-name:focus", "1").await;
    phone.fill("#first-name", "An").await;
    phone.go_back().await;
    phone.until_gone("dialog").await;
    assert!(phone.requests("join").await.is_empty());

    phone.click_all(&["#join-open", "#join-sit"]).await;
    phone.fill("#first-name", "  ").await;
    assert!(phone.has("#name-save:disabled").await);
    phone.fill("#first-name", " Ann ").await;
    phone.press(Key::Enter).await;
    host.until("the guest's name", |game| game.table.seats[1].name == "Ann").await;
    phone.click_all(&[".game #back", "#new-game", "#new-friend"]).await;
    assert_eq!(phone.read("#own-name", "e.value").await, "Ann");
}

#[tokio::test]
async fn someone_who_gave_no_name_is_not_asked_again() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut host = Pipe::start(&devices[1]);
    phone.open_invite(&host.host(Default::default()).await).await;
    phone.sit_unnamed().await;
    phone.read(".arena", "1").await;
    phone.kill().await;
    phone.launch(&devices[0]).await;
    phone.open_invite(&host.host(Default::default()).await).await;
    phone.click("#join-sit").await;
    phone.read(".arena", "1").await;
}

#[tokio::test]
async fn a_host_who_plays_o_is_the_one_waited_for_and_the_one_who_cancels() {
    let devices = [Device::default(), Device::default()];
    let (ann, bo) = tokio::join!(Phone::open(&devices[0]), Phone::open(&devices[1]));
    ann.draft("#new-friend", &["#mark-1"]).await;
    ann.fill("#own-name", "Ann").await;
    ann.click("#invite-nearby").await;
    bo.open_invite(&ann.read("#invite-link", "e.value").await).await;
    bo.sit_unnamed().await;
    bo.until_text("#status", "Your move").await;
    ann.until_text(".player.p1", "Annyou").await;
    ann.kill().await;
    bo.until_text("#link", "Reconnecting").await;
    bo.click("[data-tile='44']").await;
    bo.until_text("#status", "Ann to moveSaved here").await;
    ann.launch(&devices[0]).await;
    ann.click("#continue").await;
    ann.read("[data-tile='44'].p0", "1").await;
    ann.play("40").await;
    bo.read("[data-tile='40'].p1", "1").await;

    ann.click_all(&["#back", "#new-game", "#game-options"]).await;
    ann.read("#mark-1[aria-checked=true]", "1").await;
    ann.click_all(&["#more-settings", "#players-3", "#mark-2", "#options-done", "#invite-nearby"]).await;
    bo.click("#back").await;
    bo.open_invite(&ann.read("#invite-link", "e.value").await).await;
    bo.click("#join-sit").await;
    bo.until_text(".player", "You").await;
    ann.click_all(&["#cancel-lobby", "#confirm"]).await;
    bo.until_text("#stopped", "Ann cancelled the game").await;

    ann.click_all(&["#new-game", "#game-options", "#more-settings", "#players-2"]).await;
    ann.read("#mark-0[aria-checked=true]", "1").await;
}

#[tokio::test]
async fn a_game_moved_to_two_phones_goes_on_with_the_mark_that_was_chosen() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut guest = Pipe::start(&devices[1]);
    phone.start_local(&[]).await;
    phone.play("44").await;
    phone.click_all(&["#more", "#move", "#mark-1", "#where-nearby", "#name-skip"]).await;
    guest.join(&phone.read("#invite-link", "e.value").await, false).await;
    phone.until_text("#status", "Your move").await;
    phone.play("40").await;
    guest.until_moves(2).await;
    assert!(phone.has("[data-tile='40'].p1").await && guest.game().is_my_turn());
}

#[tokio::test]
async fn one_tap_challenges_someone_nearby_who_accepts_on_the_main_screen() {
    let Some(lab) = Lab::new() else { return };
    let hosts = ["192.168.7.1/24", "192.168.7.2/24"].map(|address| lab.lan_host(address));
    let devices = hosts.each_ref().map(Device::on);
    let (ann, bo) = tokio::join!(Phone::open(&devices[0]), Phone::open(&devices[1]));
    ann.click_all(&OPPONENTS).await;
    ann.fill("#own-name", "Ann").await;
    assert!(!ann.has("#opponents").await);
    ann.click("#invite-nearby").await;
    bo.open_invite(&ann.read("#invite-link", "e.value").await).await;
    bo.click("#join-sit").await;
    bo.give_name("Bo").await;
    bo_resigns(&ann, &bo).await;
    ann.click_all(&OPPONENTS).await;
    ann.until_text(".opponent", "Bo1 win · 0 draws · 0 losses").await;
    ann.click("#back").await;

    bo.click_all(&OPPONENTS).await;
    bo.until_text(".opponent", "Ann0 wins · 0 draws · 1 loss").await;
    bo.set_options(&["#rules-standard", "#mark-1"]).await;
    bo.until_text("#terms", "Standard · No clock · You play O").await;
    bo.click(".opponent").await;
    bo.until_text("#challenged", "You challenged Ann").await;
    ann.until_text(".home .challenge", "Bo challenges youStandard").await;
    ann.click(".challenge .accept").await;
    ann.play("44").await;
    bo.until_text("#status", "Your move").await;
    ann.click("#back").await;
    ann.until_text("#continue b", "Bo").await;
    assert!(!ann.has(".challenge").await);
}

#[tokio::test]
async fn challenges_are_declined_and_accepted_by_post() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (ann, bo) = acquaintances(&mailbox).await;
    ann.kill().await;
    bo.click_all(&OPPONENTS).await;
    bo.click(".opponent").await;
    bo.leave_once_posted().await;
    ann.come_back().await;
    ann.until_text(".home .challenge", "<i>Bo</i> challenges you").await;
    assert!(!ann.has("main i").await);
    ann.click(".challenge .decline").await;
    ann.until_gone(".challenge").await;

    ann.click_all(&OPPONENTS).await;
    ann.set_options(&["#mark-1"]).await;
    ann.click(".opponent").await;
    ann.leave_once_posted().await;
    bo.come_back().await;
    bo.click(".home .challenge .accept").await;
    bo.play("44").await;
    bo.leave_once_posted().await;
    ann.come_back_for("Your move").await;
    ann.until_moves(1).await;
}

#[tokio::test]
async fn a_declined_challenge_leads_to_an_online_lobby_and_a_cancelled_challenge_goes() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (ann, bo) = acquaintances(&mailbox).await;
    ann.start_local(&[]).await;
    bo.click_all(&["#new-game", "#new-friend"]).await;
    bo.click(".opponent").await;
    ann.until_text("#notice", "<i>Bo</i> challenges you").await;
    ann.click_all(&["#back", ".challenge .decline"]).await;
    bo.until_text("#stopped", "Ann declined your challenge.").await;
    assert!(!bo.has("#challenged, #cancel-lobby").await);

    bo.click_all(&["#back", "#my-games", "#games-finished"]).await;
    bo.until_text(".saved", "You challenged AnnDeclined").await;
    bo.click(".saved").await;

    // The challenge went online, so its successor does.
    bo.click("#host-again").await;
    bo.until_text("#invite-about", "can join while your app is closed").await;
    let invite: Invite = bo.read("#invite-link", "e.value").await.parse().unwrap();
    assert!(invite.online);
    assert_eq!(invite.mailboxes, [mailbox.url().parse().unwrap()]);

    bo.click("#back").await;
    bo.read(".games", "1").await;
    bo.click_all(&["#back", "#new-game", "#new-friend", ".opponent"]).await;
    ann.read(".challenge", "1").await;
    bo.click("#back").await;
    bo.until_text(".game-card", "You challenged AnnNo answer yet").await;
    bo.click_all(&["#new-game", "#new-friend"]).await;
    bo.until_text(".opponent", "A different one replaces it.").await;
    bo.click_all(&[".opponent", "#cancel-lobby", "#confirm"]).await;
    ann.until_gone(".challenge").await;
}

#[tokio::test]
async fn an_opponent_is_blocked_unblocked_and_removed_and_challenges_can_be_ignored() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (ann, bo) = acquaintances(&mailbox).await;
    bo.click_all(&OPPONENTS).await;
    bo.click(".opponent").await;
    ann.read(".challenge", "1").await;
    ann.click_all(&["#options", "#option-ignore-challenges", "#back"]).await;
    ann.read(".home:not(:has(#inbox))", "1").await;
    ann.click_all(&["#options", "#option-ignore-challenges[aria-checked=true]", "#back"]).await;

    ann.click_all(&[".challenge .about-person", "#person-block"]).await;
    ann.read(".home:not(:has(#inbox))", "1").await;
    ann.kill().await;
    ann.come_back().await;
    ann.click_all(&OPPONENTS).await;
    ann.until_text("#blocked", "<i>Bo</i>").await;
    assert!(!ann.has(".opponent, .challenge").await);
    bo.click_all(&["#cancel-lobby", "#confirm"]).await;

    ann.click_all(&["#blocked .about-person", "#person-unblock"]).await;
    ann.until_text(".opponent", "1 win").await;
    ann.click_all(&[".about-person", "#person-remove"]).await;
    ann.until_gone("#opponents").await;
    ann.click_all(&["#back", "#my-games", "#games-finished"]).await;
    ann.until_text(".saved", "You vs <i>Bo</i>").await;
}

#[tokio::test]
async fn a_challenge_says_whether_it_was_confirmed_and_two_that_cross_become_one_game() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (ann, bo) = acquaintances(&mailbox).await;
    ann.click_all(&["#options", "#option-ignore-challenges", "#back"]).await;
    for player in [&bo, &ann] {
        player.click_all(&OPPONENTS).await;
        player.click(".opponent").await;
        player.read("#challenged", "1").await;
    }
    ann.until_text("#challenge-about", "It has reached their app").await;
    bo.until_text("#challenged .delivery", "Sent").await;
    ann.click_all(&["#back", "#options", "#option-ignore-challenges[aria-checked=true]", "#back"]).await;
    ann.click_all(&["#my-games", ".saved"]).await;
    bo.until_text("#challenged .delivery", "Received").await;
    let asked = until("only one of them to be asked", async || {
        match [ann.has("#challenged .accept").await, bo.has("#challenged .accept").await] {
            [true, false] => Some(&ann),
            [false, true] => Some(&bo),
            _ => None,
        }
    })
    .await;
    assert_eq!(faults_at_every_size(asked).await, [""; 0]);
    asked.click("#challenged .accept").await;
    for player in [&ann, &bo] {
        player.read(".arena", "1").await;
    }
    assert_eq!(ann.hash().await, bo.hash().await);
}

#[tokio::test]
async fn a_challenge_to_someone_who_removed_the_sender_offers_the_invite_which_works() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (ann, bo) = acquaintances(&mailbox).await;
    ann.click_all(&OPPONENTS).await;
    ann.click_all(&[".about-person", "#person-remove", "#back"]).await;
    bo.click_all(&OPPONENTS).await;
    bo.click(".opponent").await;
    bo.until_text("#challenged .delivery", "Sent").await;
    bo.until_text("#challenge-about", "has not confirmed the challenge").await;
    assert_eq!(faults_at_every_size(&bo).await, [""; 0]);
    bo.click("#challenge-invite.primary").await;
    ann.open_invite(&bo.read("#invite-link", "e.value").await).await;
    ann.click("#join-sit").await;
    bo.until_text("#status", "Your move").await;
}
