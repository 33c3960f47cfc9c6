//! A walk through every page, for the screenshots and the checks that look at all of them.

use serde_json::json;
use uttt_api::{Action, Event, HostOptions, OfferKind, Preferences, Request};
use uttt_rules::Settings;

use crate::{Device, Kind, Mailbox, Phone, Pipe, Relay};

/// A short game at the default settings, which X wins under `classic` and `standard` alike.
pub const X_WINS: &str = include_str!("../fixtures/x-wins.txt");
const MIDDLE_GAME: usize = 3 * 20;

/// Calls `look` with each page's name while it is on screen.
pub async fn tour(phone: &Phone, look: impl AsyncFn(&str)) {
    learning(phone, &look).await;
    training(phone, &look).await;
    local_games(phone, &look).await;
    at_the_table(phone, &look).await;
    matches(phone, &look).await;
    history(phone, &look).await;
}

async fn leave(phone: &Phone) {
    phone.click("#back").await;
    phone.read(".home", "1").await;
}

async fn learning(phone: &Phone, look: &impl AsyncFn(&str)) {
    look("home-empty").await;
    phone.click("#how-to-play").await;
    phone.read(".hinted", "1").await;
    look("how").await;
    phone.click_all(&["#rules-standard", "[data-tile='42']", "#next", "[data-tile='42']", "#next"]).await;
    phone.read(".closed", "1").await;
    look("how-free-move").await;
    phone.click_all(&["#rules-classic", "#skip"]).await;
    look("how-summary").await;
    leave(phone).await;
    phone.click("#options").await;
    look("options").await;
    phone.click("#advanced").await;
    phone.read("#advanced", "e.scrollIntoView()").await;
    look("advanced").await;
    leave(phone).await;
}

/// The first puzzle of a run, then a lesson, a pasted position, and a first win.
async fn training(phone: &Phone, look: &impl AsyncFn(&str)) {
    phone.click_all(&["#learn", "#run", "#solution"]).await;
    phone.play(&phone.read(".hinted", "e.dataset.tile").await).await;
    look("puzzle-solved").await;
    phone.click_all(&["#back", "#strategy"]).await;
    phone.read(".arena", "1").await;
    look("strategy").await;
    phone.click_all(&["#back", "#analysis", "[data-tile='44']"]).await;
    phone.read("[data-tile^='4'] > .best", "1").await;
    phone.until_engine_rests().await;
    look("analysis").await;
    phone.click_all(&["#position", "#position-open"]).await;
    look("position").await;
    phone.click_all(&["#close", "#back", "#level-1"]).await;
    phone.beat_the_computer(Settings::default()).await;
    look("ladder-won").await;
    phone.click("#back").await;
    phone.read(".starred", "1").await;
    look("learn").await;
    leave(phone).await;
}

async fn coaching(phone: &Phone, look: &impl AsyncFn(&str)) {
    phone.click_all(&["#review", "#accuracies"]).await;
    look("coach").await;
    phone.click_all(&["#learn-1", "#solution"]).await;
    look("mistake").await;
    phone.click_all(&["#back", "#mistake-before"]).await;
    look("review").await;
    phone.click_all(&[".hinted", "#replay-back"]).await;
    phone.read(".other", "1").await;
    phone.until_engine_rests().await;
    look("variation").await;
}

async fn local_games(phone: &Phone, look: &impl AsyncFn(&str)) {
    let (opening, ending) = X_WINS.split_at(MIDDLE_GAME);
    phone.click("#new-game").await;
    phone.fill("#name-0", "Ana").await;
    phone.fill("#name-1", "Bo").await;
    look("new").await;
    phone.click("#start-local").await;
    phone.play_all(opening).await;
    look("game").await;
    phone.click("[data-move='18']").await;
    look("stepped-back").await;
    leave(phone).await;
    phone.until_text("#continue", "Ana").await;
    look("home").await;
    phone.click_all(&["#continue", "#more"]).await;
    look("local-menu").await;
    phone.click("#move").await;
    look("move").await;
    phone.click_all(&["#close", "#more", "#restart"]).await;
    look("restart").await;
    phone.click("#cancel").await;
    phone.play_all(ending).await;
    look("won").await;
    coaching(phone, look).await;
    phone.click("#back").await;
    phone.read(".games", "1").await;
    leave(phone).await;

    phone.start_local(&["#rules-pick"]).await;
    phone.play_all("4 40 43 41 44 42 0 00 01 02 04 03 05 07 06 08").await;
    look("pick").await;
    leave(phone).await;

    phone
        .click_all(&["#new-game", "#rules-classic", "#more-settings", "#size-4", "#players-4", "#line-6"])
        .await;
    look("settings").await;
    for (seat, name) in ["Maximilian", "Maximiliane", "Mathilda", "Matthias"].into_iter().enumerate() {
        phone.fill(&format!("#name-{seat}"), name).await;
    }
    phone.click_all(&["#start-local", "[data-cover='5']"]).await;
    phone.play_all("55 56 65 57 75 5a a5").await;
    phone.until_gone(".lingering").await;
    look("large").await;
    phone.click("#overview").await;
    look("large-whole").await;
    leave(phone).await;
    look("home-four").await;

    phone
        .click_all(&[
            "#new-game",
            "#more-settings",
            "#size-3",
            "#players-2",
            "#more-settings",
            "#against-computer",
        ])
        .await;
    look("new-computer").await;
    phone.click_all(&["#fair-start", "#start-local", "#hint"]).await;
    phone.read(".hinted", "1").await;
    look("hint").await;
    leave(phone).await;
}

/// Leaves the draft as it found it.
async fn at_the_table(phone: &Phone, look: &impl AsyncFn(&str)) {
    phone.click_all(&["#new-game", "#against-people", "#fair-start", "#rules-standard"]).await;
    phone.click_all(&[".known-name", "#clock-custom", "#face-to-face"]).await;
    look("new-clock").await;
    phone.click("#start-local").await;
    phone.play_all("40 04 41 14 42 24").await;
    look("face-to-face").await;
    phone.click_all(&["#far-clock-pause", "#far-more"]).await;
    look("far-menu").await;
    phone.click_all(&["#side-by-side", "#clock-resume"]).await;
    look("timed").await;
    phone.click_all(&["#more", "#resign"]).await;
    look("resign-who").await;
    phone.click("#resign-1").await;
    leave(phone).await;
    phone.click_all(&["#new-game", "#clock-off", "#fair-start"]).await;
    leave(phone).await;
}

async fn matches(phone: &Phone, look: &impl AsyncFn(&str)) {
    // Going online must never mean the public network here.
    let relay = Relay::start(Device::default(), &[]).await;
    let mailbox = Mailbox::start(Kind::Sdk).await;
    phone.use_only(&[&mailbox.url()], &[&relay.address]).await;

    phone.click_all(&["#new-game", "#new-host", "#rules-standard", "#fair-start", "#where-online"]).await;
    look("host").await;
    phone.click("#start-host").await;
    phone.fill("#first-name", "Ana").await;
    look("name").await;
    phone.click("#name-save").await;
    phone.read("#consent-agree", "1").await;
    look("consent").await;
    phone.click("#consent-agree").await;
    let invite = phone.read("#invite-link", "e.value").await;
    look("lobby").await;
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
    look("match").await;
    guest.act(Action::Offer { kind: OfferKind::Draw }).await;
    phone.read("#question", "1").await;
    look("offer").await;
    phone.click("#decline").await;
    phone.read(".news", "1").await;
    look("declined").await;
    phone.click("#react").await;
    look("react").await;
    phone.click_all(&["#close", "#more"]).await;
    look("menu").await;
    phone.click("#share-record").await;
    look("share").await;
    phone.click_all(&["#close", "#more", "#resign", "#confirm"]).await;
    phone.read("#ask-rematch", "1").await;
    look("resigned").await;
    leave(phone).await;
    guest.until("the end", |game| game.table.outcome.is_some()).await;
    guest.act(Action::Offer { kind: OfferKind::Rematch }).await;
    phone.read("#inbox", "1").await;

    phone.click_all(&["#new-game", "#new-join"]).await;
    look("join").await;
    phone.fill("#invite-text", &guest.host(Settings::default()).await).await;
    phone.click("#join-open").await;
    phone.read("#join-sit", "1").await;
    look("invitation").await;
    phone.click("#join-sit").await;
    guest.click("44").await;
    phone.until_moves(1).await;
    leave(phone).await;
    phone.read("#inbox .row:nth-child(2)", "1").await;
    look("home-inbox").await;

    loose_ends(phone, guest, look).await;
    by_post(phone, &device, mailbox, look).await;
}

/// A lobby that closes, and a move for a friend who has gone.
async fn loose_ends(phone: &Phone, mut friend: Pipe, look: &impl AsyncFn(&str)) {
    let for_three: Settings = serde_json::from_value(json!({"players": 3})).unwrap();
    phone.open_invite(&friend.host(for_three).await).await;
    phone.click("#join-sit").await;
    phone.read(".player:nth-child(2):not(.free)", "1").await;
    phone.click("#leave-lobby").await;
    look("leave").await;
    assert_eq!(friend.ask(Request::Abandon).await, []);
    phone.read("#join-another", "1").await;
    phone.until_gone("dialog").await;
    look("lobby-closed").await;
    leave(phone).await;

    friend.kill().await;
    phone.click("#continue").await;
    phone.read("#link:not(.connected)", "1").await;
    phone.click("[data-tile='40']").await;
    phone.read(".unsent", "1").await;
    look("unsent").await;
    leave(phone).await;
}

/// Challenges to and from a friend who is away, and a mailbox that goes.
async fn by_post(phone: &Phone, friend: &Device, mailbox: Mailbox, look: &impl AsyncFn(&str)) {
    phone.click_all(&["#new-game", "#new-opponents"]).await;
    look("opponents").await;
    phone.click(".about-person").await;
    look("person").await;
    phone.click_all(&["#close", ".opponent"]).await;
    phone.read(".delivery.posted", "1").await;
    look("challenged").await;

    let mut friend = Pipe::start(friend);
    let mut preferences = Preferences::default();
    preferences.name = "Bo".into();
    preferences.online.own_relays_only = true;
    preferences.online.mailboxes = vec![mailbox.url().to_string()];
    preferences.online.agreed = true;
    preferences.online.agreed_to_mailboxes = true;
    assert_eq!(friend.ask(Request::Remember { preferences }).await, []);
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
    let mut options = HostOptions::default();
    options.online = true;
    options.opponent = Some(ana);
    assert_eq!(friend.ask(Request::HostWith { options }).await, []);
    phone.read(".challenge", "1").await;
    look("home-challenge").await;

    friend.kill().await;
    phone.click("#continue").await;
    phone.play("44").await;
    phone.read(".delivery.posted", "1").await;
    look("posted").await;
    drop(mailbox);
    phone.read("#cut-off", "1").await;
    look("cut-off").await;
    leave(phone).await;
}

async fn history(phone: &Phone, look: &impl AsyncFn(&str)) {
    phone.click_all(&["#my-games", "#games-unfinished"]).await;
    phone.read(".saved", "1").await;
    look("games").await;
    phone.click("#games-results").await;
    phone.read(".results", "1").await;
    look("results").await;
    phone.click("#import").await;
    phone.fill("#record-text", "44 40 55").await;
    phone.click("#import-text").await;
    phone.read("#import-problem", "1").await;
    look("import").await;
    phone.fill("#record-text", &format!("[X \"Cy\"]\n[O \"Di\"]\n{X_WINS}[X \"Di\"]\n44 40")).await;
    phone.click("#import-text").await;
    phone.read("#import-preview", "1").await;
    look("import-preview").await;
    phone.click("#import-save").await;
    phone.until_text(".saved", "Cy").await;
    look("games-finished").await;
    phone.click(".delete").await;
    phone.read("#notice #undo", "1").await;
    phone.choose("#filter-opponent", "Bo").await;
    phone.until_gone(".row:nth-child(4)").await;
    look("games-filtered").await;
    phone.click(".row:last-child .saved").await;
    phone.read(".replay", "1").await;
    look("replay").await;
}
