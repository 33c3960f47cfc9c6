//! Mailboxes, spectators and strangers that forge, replay and flood.

use serde_json::json;
use uttt_mail::{ChannelId, Keys, MAX_FRAME_BYTES, nostr::Event, seal};
use uttt_protocol::{
    Act, Identity, Invite, Log, SeatAct,
    mail::{Letter, News},
};
use uttt_tests::{Device, Habit, Kind, Mailbox, StandIn};

use crate::command_line::by_post::{assert_ends_alike, joined, take_turns};

const GAME: [&str; 5] = ["0", "3", "1", "4", "2"];

/// Someone who holds the invite, and has no seat.
struct Spectator {
    identity: Identity,
    keys: Keys,
}

impl Spectator {
    fn new(invite: &Invite, number: u8) -> Self {
        let identity = Identity::from_seed([number; 32]);
        let channel =
            ChannelId::Match { secret: invite.secret, nonce: invite.header.as_ref().unwrap().nonce };
        Self { keys: Keys::of(channel, &identity).unwrap(), identity }
    }

    fn slot(&self, body: &[u8]) -> Event {
        let content = seal::seal_bytes(body, u64::MAX, &self.keys, &self.identity, [7; 24]);
        let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
        Event::slot(&self.keys, content, now, [0; 32])
    }

    /// The players' own latest news, with a resignation for `seat` both confirmed and pending.
    fn forged_resignation(&self, genuine: &[Event], game: &Log, seat: u8) -> Event {
        let read = |event: &Event| -> Option<News> {
            let Letter::News(news) = seal::open(&event.content, event.author()?, &self.keys)?.letter else {
                return None;
            };
            Some(*news)
        };
        let mut news = genuine.iter().filter_map(read).max_by_key(|news| news.head.seq).unwrap();
        news.ahead = vec![SeatAct::signed(seat, Act::Resign, &self.identity, game.id(), news.head.hash)];
        news.entries.clone_from(&news.ahead);
        news.after = news.head.seq;
        self.slot(&serde_json::to_vec(&Letter::News(Box::new(news))).unwrap())
    }
}

fn frame(event: &Event) -> String {
    json!(["EVENT", "s1", event]).to_string()
}

#[tokio::test]
async fn spectators_who_forge_and_crowd_a_match_change_nothing() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, invite) = joined(&[&mailbox.flag()], &["--depth=1"]).await;
    let invite: Invite = invite.parse().unwrap();
    let game = Log::new(invite.header.clone().unwrap()).unwrap();
    take_turns(&devices, 0, &GAME[..1]).await;
    let genuine = mailbox.events().await;
    for number in 0..40 {
        let spectator = Spectator::new(&invite, number);
        let event = match number % 4 {
            seat @ (0 | 1) => spectator.forged_resignation(&genuine, &game, seat),
            2 => spectator.slot(b"{\"news\": [[[["),
            _ => Event::slot(&spectator.keys, genuine[0].content.clone(), genuine[0].created_at, [0; 32]),
        };
        assert!(mailbox.post(&event).await);
    }
    take_turns(&devices, 1, &GAME[1..]).await;
    assert_ends_alike(&devices, &GAME).await;
}

#[tokio::test]
async fn a_mailbox_that_replays_tampers_and_floods_changes_nothing() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (mut devices, _) = joined(&[&mailbox.flag()], &["--depth=1"]).await;
    let mut old = Vec::new();
    for turn in 0..3 {
        old.extend(mailbox.events().await);
        take_turns(&devices, turn, &GAME[turn..=turn]).await;
    }
    let mut replays: Vec<String> = old.iter().map(frame).collect();
    for event in &old {
        let flipped = event.content.replacen(['A', 'B', 'C'], "D", 1);
        replays.push(frame(&Event { content: flipped, ..event.clone() }));
        replays.push(frame(&Event { created_at: i64::MAX, ..event.clone() }));
        replays.push(frame(&Event { pubkey: "00".repeat(32), ..event.clone() }));
    }
    replays.extend(["", "[]", "[\"EVENT\"]", "[\"OK\", 1, 2]", &"[".repeat(10_000)].map(String::from));
    let habits = [replays, vec![frame(&old[0]); 5000], vec!["x".repeat(MAX_FRAME_BYTES + 1)]]
        .map(|forged| Habit::Forwards { url: mailbox.url(), forged });
    let hostile = futures::future::join_all(habits.map(StandIn::start)).await;
    let flags: Vec<String> = hostile.iter().map(StandIn::flag).collect();
    devices.iter_mut().for_each(|device: &mut Device| device.network.extend(flags.clone()));
    take_turns(&devices, 3, &GAME[3..]).await;
    assert!(hostile[0].take_events() > 0, "the hostile mailbox was in use");
    assert_ends_alike(&devices, &GAME).await;
}
