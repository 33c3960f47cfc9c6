//! What a channel's status says, as its two mailboxes answer, fail and go quiet.

use std::time::Duration;

use serde_json::{Value, json};
use uttt_mail::{
    ChannelId, ChannelPlan, ChannelStatus, MailClient, Mode, SocketCall, SocketEvent, SocketId, Time, Trouble,
};
use uttt_protocol::{
    Digest, Identity, Secret,
    mail::{Needs, Outgoing, Urgency},
};

const CHANNEL: ChannelId = ChannelId::Match { secret: Secret([7; 16]), nonce: Digest([0; 32]) };
const URLS: [&str; 2] = ["ws://first.test", "ws://second.test"];

struct Rig {
    client: MailClient,
    plan: ChannelPlan,
    now: Duration,
    sockets: [SocketId; 2],
    /// What each mailbox was last sent, but for `CLOSE`.
    asked: [Value; 2],
}

impl Rig {
    fn new(mode: Mode) -> Self {
        let mut rig = Self {
            client: MailClient::new(Identity::from_seed([1; 32]), mode, 1, [2; 32]),
            plan: ChannelPlan {
                mailboxes: URLS.map(|url| url.parse().unwrap()).into(),
                ..ChannelPlan::default()
            },
            now: Duration::ZERO,
            sockets: [SocketId(0); 2],
            asked: Default::default(),
        };
        rig.advance();
        rig
    }

    fn listening() -> Self {
        let mut rig = Self::new(Mode::Full);
        (0..2).for_each(|mailbox| rig.opens_and_answers(mailbox));
        rig
    }

    fn time(&self) -> Time {
        Time { uptime: self.now, date: 1_800_000_000 }
    }

    fn advance(&mut self) {
        self.client.set_plan(CHANNEL, self.plan.clone(), self.now);
        self.client.advance(false, self.time());
        while !self.client.take_changed().is_empty() {
            self.client.advance(false, self.time());
        }
        while let Some(call) = self.client.poll_call() {
            match call {
                SocketCall::Open(socket, url) => self.sockets[usize::from(url.as_str() == URLS[1])] = socket,
                SocketCall::Send(socket, text) if !text.starts_with(r#"["CLOSE""#) => {
                    self.asked[usize::from(socket == self.sockets[1])] = serde_json::from_str(&text).unwrap();
                }
                _ => {}
            }
        }
    }

    fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            self.advance();
        }
    }

    fn happens(&mut self, mailbox: usize, event: SocketEvent) {
        self.client.on_socket_event(self.sockets[mailbox], event, self.time());
        self.advance();
    }

    fn says(&mut self, mailbox: usize, reply: Value) {
        self.happens(mailbox, SocketEvent::Text(reply.to_string()));
    }

    fn answers(&mut self, mailbox: usize) {
        assert_eq!(self.asked[mailbox][0], "REQ");
        self.says(mailbox, json!(["EOSE", self.asked[mailbox][1]]));
    }

    fn opens_and_answers(&mut self, mailbox: usize) {
        self.happens(mailbox, SocketEvent::Opened { date: None });
        self.answers(mailbox);
    }

    fn post(&mut self) {
        let letter =
            serde_json::from_str(include_str!("data/letters-1.txt").lines().next().unwrap()).unwrap();
        self.plan.outgoing = Some(Outgoing { letter, needs: Needs::default(), urgency: Urgency::Now });
        self.advance();
    }

    fn answers_letter(&mut self, mailbox: usize, refusal: &str) {
        assert_eq!(self.asked[mailbox][0], "EVENT");
        self.says(mailbox, json!(["OK", self.asked[mailbox][1]["id"], refusal.is_empty(), refusal]));
    }

    fn ask_for_reading(&mut self, after_seconds: u64) {
        self.plan.read_after = Some(self.now + Duration::from_secs(after_seconds));
        self.advance();
    }

    fn status(&self) -> ChannelStatus {
        self.client.status(&CHANNEL)
    }
}

#[test]
fn a_channel_is_listening_only_while_a_socket_that_has_read_it_is_open() {
    let mut rig = Rig::new(Mode::Full);
    rig.opens_and_answers(0);
    assert!(!rig.status().is_listening, "the slower mailbox is waited for");
    rig.wait(2);
    assert!(rig.status().is_listening);
    rig.wait(43);
    rig.answers(0);
    rig.wait(15);
    assert!(rig.status().is_listening, "while it is read again");
    rig.happens(0, SocketEvent::Closed);
    assert!(!rig.status().is_listening && rig.status().has_read);
}

#[test]
fn a_reading_is_fresh_only_if_it_began_late_enough_and_was_finished() {
    let mut rig = Rig::listening();
    assert!(!rig.status().is_fresh);
    rig.ask_for_reading(5);
    assert_eq!(rig.client.deadline(), rig.plan.read_after);
    (0..2).for_each(|mailbox| rig.answers(mailbox));
    rig.wait(5);
    assert!(!rig.status().is_fresh && !rig.status().is_settled);
    rig.answers(0);
    assert!(!rig.status().is_fresh, "the slower mailbox is waited for");
    rig.answers(1);
    assert!(rig.status().is_fresh && rig.status().is_settled);

    rig.ask_for_reading(1);
    assert!(!rig.status().is_fresh);
    rig.wait(1);
    (0..2).for_each(|mailbox| rig.says(mailbox, json!(["NOTICE", "busy"])));
    rig.wait(20);
    assert!(rig.status().is_listening && !rig.status().is_fresh, "a reading that went quiet");
}

#[test]
fn a_mailbox_that_never_ends_a_reading_is_usable_and_one_that_says_nothing_is_not() {
    let mut rig = Rig::new(Mode::Full);
    rig.post();
    (0..2).for_each(|mailbox| rig.happens(mailbox, SocketEvent::Opened { date: None }));
    rig.wait(5);
    assert!(!rig.status().is_listening);
    rig.answers_letter(0, "");
    rig.wait(2);
    assert!(rig.status().is_listening && rig.status().is_held);

    let mut rig = Rig::new(Mode::Full);
    (0..2).for_each(|mailbox| rig.happens(mailbox, SocketEvent::Opened { date: None }));
    rig.wait(8);
    assert_eq!((rig.status().has_read, rig.status().trouble), (false, Some(Trouble::Unreachable)));
}

#[test]
fn the_most_telling_failure_is_kept_through_retries_until_a_mailbox_answers() {
    for (event, trouble) in [
        (SocketEvent::Closed, Trouble::Unreachable),
        (SocketEvent::BadCertificate, Trouble::BadCertificate),
        (SocketEvent::WrongDate, Trouble::WrongDate),
    ] {
        let mut rig = Rig::new(Mode::Full);
        rig.happens(0, event);
        assert_eq!(rig.status().trouble, None);
        rig.happens(1, SocketEvent::Closed);
        rig.wait(1);
        rig.happens(1, SocketEvent::Opened { date: None });
        assert_eq!(rig.status().trouble, Some(trouble));
        rig.answers(1);
        assert_eq!(rig.status().trouble, None);
    }
}

#[test]
fn a_refusal_is_given_with_its_reason_unless_it_is_for_the_rate_or_another_mailbox_takes_the_letter() {
    let refused = Trouble::Refused("invalid: too large".into());
    for (second, trouble) in [("invalid: too large", Some(refused)), ("rate-limited: wait", None), ("", None)]
    {
        let mut rig = Rig::listening();
        rig.post();
        rig.answers_letter(0, "pow: 28 bits needed");
        assert_eq!(rig.status().trouble, None);
        rig.answers_letter(1, second);
        assert_eq!((rig.status().trouble, rig.status().is_held), (trouble, second.is_empty()));
    }
}

#[test]
fn the_mailboxes_date_is_carried_forward() {
    let mut rig = Rig::new(Mode::Full);
    assert_eq!(rig.client.mailbox_date(rig.now), None);
    rig.happens(0, SocketEvent::Opened { date: Some(5000) });
    rig.happens(1, SocketEvent::Opened { date: Some(1000) });
    assert_eq!(rig.client.mailbox_date(Duration::from_secs(7)), Some(1007));
}

#[test]
fn a_background_check_gives_a_socket_eight_seconds_to_open() {
    let mut rig = Rig::new(Mode::BackgroundCheck);
    rig.wait(7);
    (0..2).for_each(|mailbox| rig.opens_and_answers(mailbox));
    assert!(rig.status().is_settled);
}
