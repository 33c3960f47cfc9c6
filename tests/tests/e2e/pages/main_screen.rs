//! The main screen, and the few taps from it to a game.

use uttt_tests::{Device, Kind, Mailbox, Phone, Pipe};

use super::layout::faults_at_every_size;

#[tokio::test]
async fn a_first_visit_leads_to_how_to_play_and_a_later_one_to_a_new_game() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    assert_eq!(phone.each(".primary", "e.id").await, ["how-to-play"]);
    assert!(!phone.has("#continue, :disabled").await);
    assert_eq!(phone.each(".places button > span:first-of-type", "e.innerText").await, ["Learn", "My games"]);

    phone.start_local(&[]).await;
    phone.click_all(&["#more", "#resign", "#resign-0", "#back"]).await;
    phone.until_nothing_to_continue().await;
    phone.kill().await;
    phone.launch(&device).await;
    assert_eq!(phone.each(".primary", "e.id").await, ["new-game"]);
}

#[tokio::test]
async fn every_running_game_is_there_once_and_those_that_need_the_player_come_first() {
    let devices = [(); 3].map(|()| Device::default());
    let phone = Phone::open(&devices[0]).await;
    phone.start_against_computer(&[]).await;
    let mut friends = Vec::new();
    for (device, name) in devices[1..].iter().zip(["Bo", "Cy"]) {
        phone.click("#back").await;
        let mut friend = Pipe::start(device);
        friend.call_me(name).await;
        friend.join(&phone.host(&[]).await, false).await;
        phone.play("44").await;
        friends.push(friend);
    }
    phone.click("#back").await;
    friends[0].click("40").await;
    phone.until_text("#inbox .match", "BoYour move").await;

    let mut mine = phone.each("#inbox .game-card", "e.textContent").await;
    mine.sort();
    assert_eq!(mine, ["BoYour moveClassic · move 3just now", "PipYour moveClassic · move 1just now"]);
    assert_eq!(
        phone.each("#inbox ~ #waiting .game-card", "e.id + ' ' + e.querySelector('b').textContent").await,
        ["continue Cy"]
    );
    assert_eq!(phone.each(".game-card > .picture", "1").await.len(), 3);
    phone.click("#continue").await;
    phone.until_text(".game h1", "Cy").await;
}

#[tokio::test]
async fn a_game_or_an_invite_takes_three_taps_at_most_and_the_last_choices_two() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    for (taps, title) in [
        (&["#new-game", "#start-local"][..], "Pip"),
        (&["#new-game", "#level-4", "#start-local"], "Juno"),
        (&["#new-game", "#start-local"], "Juno"),
        (&["#new-game", "#new-friend", "#invite-nearby"], "Your invite"),
        (&["#new-game", "#new-pass-and-play", "#start-local"], "Pass and play"),
        (&["#new-game", "#start-local"], "Pass and play"),
    ] {
        phone.click_all(taps).await;
        phone.read(".arena, #invite-link", "1").await;
        assert_eq!(phone.text("h1").await, title);
        // A game with no move would give way to the next.
        if phone.has(".arena").await {
            phone.play("44").await;
        }
        phone.kill().await;
        phone.launch(&device).await;
    }
    assert_eq!(phone.each(".game-card", "1").await.len(), 6);
}

#[tokio::test]
async fn the_player_chooses_a_mark_against_the_computer_and_is_called_you() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.draft("#new-computer", &["#mark-1"]).await;
    phone.until_text("#terms", "Classic · No clock · You play O").await;
    assert_eq!(
        phone.each(".character:has(.face) b", "e.textContent").await,
        ["Pip", "Mimi", "Bruno", "Juno", "Otto", "Nova"]
    );
    phone.click("#start-local").await;
    phone.until_moves(1).await;
    assert_eq!(phone.each(".player", "e.textContent").await, ["PipBeginner", "You"]);
}

#[tokio::test]
async fn an_invite_outlasts_a_cancelled_consent_and_a_reload_on_it() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let devices = [Device::default(), Device::default().with(&[&mailbox.flag()])];
    let invite = devices[1].host_by_post(&["--rules=pick"]).await;
    let phone = Phone::open(&devices[0]).await;
    phone.use_only(&[&mailbox.url()], &[]).await;
    phone.open_invite(&invite).await;
    let asked = phone.read("dialog[open]", "e.innerText").await;
    assert!(asked.contains("never your name or your moves") && !asked.contains("Nostr"), "{asked}");

    phone.click("#cancel").await;
    phone.until_gone("dialog").await;
    assert_eq!(faults_at_every_size(&phone).await, [""; 0]);
    phone.click("#join-kept-open").await;
    phone.read("#consent-agree", "1").await;
    phone.reload().await;
    phone.read("#kept-invite", "1").await;
    phone.click("#consent-agree").await;
    phone.until_text("#lobby-rules", "Winner picks").await;
}
