//! A walk through every page, for the screenshots and the checks that visit at all of them.

use serde_json::json;
use uttt_api::{Action, Event, GameOptions, OfferKind, Request};
use uttt_rules::Settings;

use crate::{
    app::{Device, Pipe},
    browsers::Phone,
    servers::{Kind, Mailbox, Relay},
};

/// A short game at the default settings, which X wins under `classic` and `standard` alike.
pub const X_WINS: &str = include_str!("../fixtures/x-wins.txt");
const MIDDLE_GAME: usize = 3 * 20;

/// Calls `visit` with each page's name while it is on screen.
pub async fn tour(phone: &Phone, visit: impl AsyncFn(&str)) {
    learning(phone, &visit).await;
    training(phone, &visit).await;
    local_games(phone, &visit).await;
    at_the_table(phone, &visit).await;
    matches(phone, &visit).await;
    history(phone, &visit).await;
}

async fn leave(phone: &Phone) {
    phone.click("#back").await;
    phone.read(".home", "1").await;
}

async fn learning(phone: &Phone, visit: &impl AsyncFn(&str)) {
    visit("home-empty").await;
    phone.click("#how-to-play").await;
    phone.read(".hinted", "1").await;
    visit("how").await;
    phone
        .click_all(&["#skip", "#rules-standard", "[data-tile='42']", "#next", "[data-tile='42']", "#next"])
        .await;
    phone.read(".closed", "1").await;
    visit("how-free-move").await;
    phone.click_all(&["#skip", "#rules-classic", "#skip"]).await;
    visit("how-summary").await;
    leave(phone).await;
    phone.click("#options").await;
    visit("options").await;
    phone.click("#advanced").await;
    phone.read("#advanced", "e.scrollIntoView()").await;
    visit("advanced").await;
    leave(phone).await;
}

/// The first puzzle of a run, then a lesson, a pasted position, and a first win.
async fn training(phone: &Phone, visit: &impl AsyncFn(&str)) {
    phone.click_all(&["#learn", "#run", "#solution"]).await;
    phone.play(&phone.read(".hinted", "e.dataset.tile").await).await;
    visit("puzzle-solved").await;
    phone.click_all(&["#back", "#strategy"]).await;
    phone.read(".arena", "1").await;
    visit("strategy").await;
    phone.click_all(&["#back", "#analysis", "[data-tile='44']"]).await;
    phone.read("[data-tile^='4'] > .best", "1").await;
    phone.until_engine_rests().await;
    visit("analysis").await;
    phone.click_all(&["#position", "#position-open"]).await;
    visit("position").await;
    phone.click_all(&["#close", "#back", "#level-1"]).await;
    phone.beat_the_computer(Settings::default()).await;
    visit("ladder-won").await;
    phone.click("#back").await;
    phone.read(".starred", "1").await;
    visit("learn").await;
    phone.click("#progress").await;
    phone.read("#weakness[aria-busy=false]", "1").await;
    visit("progress").await;
    phone.click("#back").await;
    phone.read(".learn", "1").await;
    leave(phone).await;
}

async fn coaching(phone: &Phone, visit: &impl AsyncFn(&str)) {
    phone.click_all(&["#review", "#accuracies"]).await;
    visit("coach").await;
    phone.click_all(&["#learn-1", "#solution"]).await;
    visit("mistake").await;
    phone.click_all(&["#back", "#mistake-before"]).await;
    visit("review").await;
    phone.click_all(&[".hinted", "#replay-back"]).await;
    phone.read(".other", "1").await;
    phone.until_engine_rests().await;
    visit("variation").await;
}

async fn local_games(phone: &Phone, visit: &impl AsyncFn(&str)) {
    let (opening, ending) = X_WINS.split_at(MIDDLE_GAME);
    phone.draft("#new-pass-and-play", &[]).await;
    phone.fill("#name-0", "Ana").await;
    phone.fill("#name-1", "Bo").await;
    visit("new").await;
    phone.click("#start-local").await;
    phone.play_all(opening).await;
    visit("game").await;
    phone.click("#step-earlier").await;
    visit("stepped-back").await;
    leave(phone).await;
    phone.until_text("#continue", "Ana").await;
    visit("home").await;
    phone.click_all(&["#continue", "#more"]).await;
    visit("local-menu").await;
    phone.click("#move").await;
    visit("move").await;
    phone.click("#where-nearby").await;
    phone.read("#first-name", "1").await;
    visit("name").await;
    phone.click_all(&["#close", "#more", "#restart"]).await;
    visit("restart").await;
    phone.click("#cancel").await;
    phone.play_all(ending).await;
    visit("won").await;
    phone.click("#share").await;
    phone.read("#poster", "1").await;
    visit("share").await;
    phone.click("#close").await;
    coaching(phone, visit).await;
    phone.click("#back").await;
    phone.read("#review", "1").await;
    leave(phone).await;

    phone.start_local(&["#rules-pick"]).await;
    phone.play_all("4 40 43 41 44 42 0 00 01 02 04 03 05 07 06 08").await;
    visit("pick").await;
    leave(phone).await;

    phone
        .click_all(&[
            "#new-game",
            "#game-options",
            "#rules-classic",
            "#more-settings",
            "#size-4",
            "#players-4",
            "#line-6",
        ])
        .await;
    visit("settings").await;
    phone.click("#options-done").await;
    phone.until_gone("dialog").await;
    for (seat, name) in ["Maximilian", "Maximiliane", "Mathilda", "Matthias"].into_iter().enumerate() {
        phone.fill(&format!("#name-{seat}"), name).await;
    }
    phone.click_all(&["#start-local", "[data-cover='5']"]).await;
    phone.play_all("55 56 65 57 75 5a a5").await;
    phone.until_gone(".lingering").await;
    visit("large").await;
    phone.click("#overview").await;
    visit("large-whole").await;
    leave(phone).await;
    visit("home-four").await;

    phone.draft("#new-computer", &["#more-settings", "#size-3", "#players-2", "#fair-start"]).await;
    visit("new-computer").await;
    phone.click("#game-options").await;
    visit("computer-options").await;
    phone.click_all(&["#options-done", "#start-local", "#hint"]).await;
    phone.read(".hinted", "1").await;
    visit("hint").await;
    leave(phone).await;
}

/// Leaves the draft as it found it.
async fn at_the_table(phone: &Phone, visit: &impl AsyncFn(&str)) {
    phone
        .click_all(&[
            "#new-game",
            "#new-pass-and-play",
            ".known-name",
            "#game-options",
            "#fair-start",
            "#rules-standard",
        ])
        .await;
    phone.click_all(&["#clock-custom", "#face-to-face"]).await;
    visit("new-clock").await;
    phone.click_all(&["#options-done", "#start-local"]).await;
    phone.play_all("40 04 41 14 42 24").await;
    visit("face-to-face").await;
    phone.click_all(&["#far-clock-pause", "#far-more"]).await;
    visit("far-menu").await;
    phone.click_all(&["#side-by-side", "#clock-resume"]).await;
    visit("timed").await;
    phone.click_all(&["#more", "#resign"]).await;
    visit("resign-who").await;
    phone.click("#resign-1").await;
    leave(phone).await;
    phone.draft("#new-pass-and-play", &["#clock-off", "#fair-start"]).await;
    leave(phone).await;
}

async fn matches(phone: &Phone, visit: &impl AsyncFn(&str)) {
    // Going online must never mean the public network here.
    let relay = Relay::start(Device::default(), &[]).await;
    let mailbox = Mailbox::start(Kind::Sdk).await;
    phone.use_only(&[&mailbox.url()], &[&relay.address]).await;

    phone.draft("#new-friend", &["#rules-standard", "#fair-start"]).await;
    phone.fill("#own-name", "Ana").await;
    visit("friend").await;
    phone.click("#invite-online").await;
    phone.read("#consent-agree", "1").await;
    visit("consent").await;
    phone.click("#consent-details").await;
    visit("consent-details").await;
    phone.click("#consent-agree").await;
    let invite = phone.read("#invite-link", "e.value").await;
    visit("lobby").await;
    let device = Device::default();
    let mut guest = Pipe::start(&device);
    guest.call_me("Bo").await;
    guest.join(&invite, false).await;
    for (tile, moves) in X_WINS[..MIDDLE_GAME].split_whitespace().zip(0..) {
        if moves % 2 == 0 {
            phone.play(tile).await
        } else {
            guest.click(tile).await
        }
        phone.until_moves(moves + 1).await;
    }
    visit("match").await;
    guest.act(Action::Offer { kind: OfferKind::Draw }).await;
    phone.read("#question", "1").await;
    visit("offer").await;
    phone.click("#decline").await;
    phone.read(".news", "1").await;
    visit("declined").await;
    phone.click("#messages").await;
    visit("messages").await;
    phone.click_all(&["#close", "#more"]).await;
    visit("menu").await;
    phone.click_all(&["#resign", "#confirm"]).await;
    phone.read("#ask-rematch", "1").await;
    visit("resigned").await;
    guest.until("the end", |game| game.table.outcome.is_some()).await;
    guest.act(Action::Offer { kind: OfferKind::Rematch }).await;
    phone.read("#accept", "1").await;
    visit("rematch").await;
    leave(phone).await;
    phone.click_all(&["#new-game", "#new-friend"]).await;
    phone.fill("#invite-text", &guest.host(Settings::default()).await).await;
    phone.click("#join-open").await;
    phone.read("#join-sit", "1").await;
    visit("invitation").await;
    phone.click("#join-sit").await;
    guest.click("44").await;
    phone.until_moves(1).await;
    leave(phone).await;
    phone.read("#inbox li:has(.match) ~ li .match", "1").await;
    visit("home-inbox").await;

    loose_ends(phone, guest, visit).await;
    by_post(phone, &device, mailbox, visit).await;
}

/// A lobby that closes, and a move for a friend who has gone.
async fn loose_ends(phone: &Phone, mut friend: Pipe, visit: &impl AsyncFn(&str)) {
    let for_three: Settings = serde_json::from_value(json!({"players": 3})).unwrap();
    phone.open_invite(&friend.host(for_three).await).await;
    phone.click("#join-sit").await;
    phone.read(".player:nth-child(2):not(.free)", "1").await;
    phone.click("#leave-lobby").await;
    visit("leave").await;
    assert_eq!(friend.ask(Request::Abandon).await, []);
    phone.read("#join-another", "1").await;
    phone.until_gone("dialog").await;
    visit("lobby-closed").await;
    leave(phone).await;

    friend.kill().await;
    phone.click("#continue").await;
    phone.read("#link:not(.connected)", "1").await;
    phone.click("[data-tile='40']").await;
    phone.read("#unsent", "1").await;
    visit("unsent").await;
    leave(phone).await;
}

/// Challenges to and from a friend who is away, and a mailbox that goes.
async fn by_post(phone: &Phone, friend: &Device, mailbox: Mailbox, visit: &impl AsyncFn(&str)) {
    phone.click_all(&["#new-game", "#new-friend"]).await;
    visit("opponents").await;
    phone.click(".about-person").await;
    visit("person").await;
    phone.click_all(&["#close", ".opponent"]).await;
    phone.read(".delivery.posted", "1").await;
    visit("challenged").await;

    let mut friend = Pipe::start(friend);
    let mailboxes = [mailbox.url()];
    let online =
        json!({"ownRelaysOnly": true, "mailboxes": mailboxes, "agreed": true, "agreedToMailboxes": true});
    friend.prefer(json!({"name": "Bo", "online": online})).await;
    friend.send(Request::WatchPeople).await;
    let challenger = |event| match event {
        Event::People { people } => {
            people.into_iter().find_map(|person| Some((person.id, person.challenge?.game)))
        }
        _ => None,
    };
    let (ana, game) = friend.event("the challenge", challenger).await;
    assert_eq!(friend.ask(Request::AnswerChallenge { game, accept: true }).await, []);
    phone.read(".game", "1").await;
    leave(phone).await;
    let challenge =
        Request::Host { options: GameOptions::default(), seat: 0, online: true, opponent: Some(ana) };
    assert_eq!(friend.ask(challenge).await, []);
    phone.read(".challenge", "1").await;
    visit("home-challenge").await;

    friend.kill().await;
    phone.click("#continue").await;
    phone.play("44").await;
    phone.read(".delivery.posted", "1").await;
    visit("posted").await;
    drop(mailbox);
    phone.read("#cut-off", "1").await;
    visit("cut-off").await;
    leave(phone).await;
}

async fn history(phone: &Phone, visit: &impl AsyncFn(&str)) {
    phone.click_all(&["#my-games", "#games-unfinished"]).await;
    phone.read(".saved", "1").await;
    visit("games").await;
    phone.click("#games-results").await;
    phone.read(".results", "1").await;
    visit("results").await;
    phone.click("#import").await;
    phone.fill("#record-text", "44 40 55").await;
    phone.click("#import-text").await;
    phone.read("#import-problem", "1").await;
    visit("import").await;
    phone.fill("#record-text", &format!("[X \"Cy\"]\n[O \"Di\"]\n{X_WINS}[X \"Di\"]\n44 40")).await;
    phone.click("#import-text").await;
    phone.read("#import-preview", "1").await;
    visit("import-preview").await;
    phone.click("#import-save").await;
    phone.until_text(".saved", "Cy").await;
    visit("games-finished").await;
    phone.click(".delete").await;
    phone.read("#notice #undo", "1").await;
    phone.choose("#filter-opponent", "Bo").await;
    phone.until_gone(".row:nth-child(4)").await;
    visit("games-filtered").await;
    phone.click(".row:last-child .saved").await;
    phone.read(".replay", "1").await;
    visit("replay").await;
}
