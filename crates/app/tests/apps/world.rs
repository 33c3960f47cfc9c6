//! The phones, and the clock, network and engine that they share. It does what it is told, and the
//! referee watches.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::Duration,
};

use fastrand::Rng;
use serde_json::{Value, json};
use uttt_address::Route;
use uttt_api::{Candidate, Code, Event, Grade, Judgement, Mistake, OnlinePreferences, Reason, Request};
use uttt_app::{Answer, Call, Effect, Input, NetEvent, Now, Plan, Question};
use uttt_coach::Finding;
use uttt_engine::Analysis;
use uttt_mail::{SocketEvent, SocketId};
use uttt_protocol::PlayerKey;
use uttt_rules::initialize_game_manager;

use crate::{
    fakes::{
        disk::Flaw,
        mailboxes::{self, Mailboxes},
        phone::Phone,
    },
    referee::{MOST_DRIFT, Referee},
    violation::{Verdict, Violation, require},
};

const FIRST_DATE: i64 = 1_800_000_000;
/// More inputs than this, with no time passing, is a loop.
const MOST_INPUTS_AT_ONCE: u32 = 20_000;

pub struct Message {
    pub from: usize,
    pub to: usize,
    pub bytes: Vec<u8>,
}

pub struct World {
    pub rng: Rng,
    pub uptime: Duration,
    pub phones: Vec<Phone>,
    pub referee: Referee,
    pub in_flight: VecDeque<Message>,
    pub mailboxes: Mailboxes,
    /// Who opened each link, by its two ends in order.
    links: BTreeMap<(usize, usize), usize>,
    /// The phone that each last linked to under a key, which two may share.
    newest_links: BTreeMap<(usize, PlayerKey), usize>,
    /// Those that have yet to notice that their link to the second is gone.
    unaware: BTreeSet<(usize, usize)>,
    pub partitions: BTreeSet<(usize, usize)>,
    last_request: u64,
    is_traced: bool,
}

pub fn pair(one: usize, other: usize) -> (usize, usize) {
    (one.min(other), one.max(other))
}

/// `changes` is an object with some of the preferences' fields.
pub fn prefer(changes: Value) -> Request {
    Request::Prefer { changes: serde_json::from_value(changes).unwrap() }
}

impl World {
    pub fn new(phones: usize, rng: Rng, flaw: Option<Flaw>) -> Self {
        let phones: Vec<Phone> = (0..phones).map(|index| Phone::new(index, flaw)).collect();
        Self {
            rng,
            uptime: Duration::ZERO,
            referee: Referee::new(phones.iter().map(|phone| phone.key).collect()),
            phones,
            in_flight: VecDeque::new(),
            mailboxes: Mailboxes::default(),
            links: BTreeMap::new(),
            newest_links: BTreeMap::new(),
            unaware: BTreeSet::new(),
            partitions: BTreeSet::new(),
            last_request: 0,
            is_traced: std::env::var_os("UTTT_TRACE").is_some(),
        }
    }

    /// Every player agrees to play by post, through the fake mailboxes alone. Their apps must be open.
    pub fn agree_to_mailboxes(&mut self) -> Verdict {
        let online = OnlinePreferences {
            agreed: true,
            agreed_to_mailboxes: true,
            mailboxes: mailboxes::URLS.map(String::from).to_vec(),
            own_relays_only: true,
            ..OnlinePreferences::default()
        };
        for index in 0..self.phones.len() {
            self.phones[index].has_mailboxes = true;
            self.ask(index, prefer(json!({ "online": online })))?;
        }
        Ok(())
    }

    pub fn let_clocks_drift(&mut self) {
        for phone in &mut self.phones {
            phone.pace = self.rng.u32(1000 - MOST_DRIFT..=1000 + MOST_DRIFT);
        }
    }

    pub fn reboot(&mut self, index: usize) {
        self.kill(index);
        self.referee.count("reboots");
        self.phones[index].booted_at = self.uptime;
        self.phones[index].reboots += 1;
    }

    pub fn partition_everyone(&mut self) {
        for one in 0..self.phones.len() {
            for other in 0..one {
                self.partitions.insert(pair(one, other));
                self.cut(one, other);
            }
        }
    }

    /// With no Wi-Fi, a phone has only its loopback address.
    pub fn set_wifi(&mut self, index: usize, is_on: bool) -> Verdict {
        let own = self.phones[index].address.clone();
        let address = if is_on { own.clone() } else { "/ip4/127.0.0.1/tcp/1".parse().unwrap() };
        self.input(index, Input::Net(NetEvent::Listening { bound: vec![own], addresses: vec![address] }))
    }

    pub fn true_date(&self) -> i64 {
        FIRST_DATE + self.uptime.as_secs() as i64
    }

    fn now(&self, index: usize) -> Now {
        let phone = &self.phones[index];
        let uptime = (self.uptime - phone.booted_at) * phone.pace / 1000;
        Now { uptime, date: self.true_date() + phone.clock_error }
    }

    fn trace(&self, index: usize, what: impl FnOnce() -> String) {
        if self.is_traced {
            println!("{:>8.3} phone {index}: {:.330}", self.uptime.as_secs_f64(), what());
        }
    }

    /// Opens the app on its main screen, with the requests that the pages make then.
    pub fn launch(&mut self, index: usize) -> Verdict {
        self.kill(index);
        self.referee.count("launches");
        let seed = std::array::from_fn(|_| self.rng.u8(..));
        let now = self.now(index);
        self.phones[index].start(seed, now);
        self.ask(index, Request::WatchInbox)?;
        self.ask(index, Request::WatchPeople)?;
        self.ask(index, Request::WatchLearning { utc_offset_minutes: 0 })?;
        self.ask(index, Request::Home)
    }

    pub fn kill(&mut self, index: usize) {
        self.trace(index, || "is closed".into());
        self.phones[index].stop();
        self.referee.evidence.on_closed(index);
        self.mailboxes.on_phone_gone(index);
        for other in 0..self.phones.len() {
            self.cut(index, other);
        }
        self.unaware.retain(|(end, _)| *end != index);
    }

    /// Ends a link, with what was on its way. Each side notices later.
    pub fn cut(&mut self, one: usize, other: usize) {
        if self.links.remove(&pair(one, other)).is_some() {
            self.in_flight.retain(|message| pair(message.from, message.to) != pair(one, other));
            self.unaware.extend([(one, other), (other, one)]);
        }
    }

    pub fn ask(&mut self, index: usize, request: Request) -> Verdict {
        self.last_request += 1;
        let phone = &mut self.phones[index];
        if phone.core.is_none() {
            return Ok(());
        }
        self.referee.on_request(index, phone, &request);
        phone.front_end.asked.push_back((self.last_request, request.clone()));
        self.trace(index, || format!("asks {}", serde_json::to_string(&request).unwrap()));
        self.input(index, Input::Call(Call { id: Some(self.last_request.into()), request: Ok(request) }))
    }

    /// Closes the app as a person would, so that it posts what is due.
    pub fn close(&mut self, index: usize) -> Verdict {
        self.input(index, Input::Close)?;
        self.settle()?;
        while self.phones[index].core.as_ref().is_some_and(|core| core.is_busy()) {
            self.run_for(1)?;
        }
        self.kill(index);
        Ok(())
    }

    pub fn input(&mut self, index: usize, input: Input) -> Verdict {
        let now = self.now(index);
        let phone = &mut self.phones[index];
        let Some(core) = &mut phone.core else { return Ok(()) };
        if let Input::Net(event) = &input {
            self.referee.evidence.on_net_event(index, event, self.uptime);
        }
        core.handle(input, now);
        let effects: Vec<Effect> = std::iter::from_fn(|| core.poll_effect()).collect();
        self.referee.on_writes(index, phone, self.uptime)?;
        if phone.disk.state().is_dead {
            self.referee.count("crashes in a write");
            self.kill(index);
            return Ok(());
        }
        effects.into_iter().try_for_each(|effect| self.carry_out(index, effect))
    }

    fn carry_out(&mut self, index: usize, effect: Effect) -> Verdict {
        match effect {
            Effect::Emit(mut event) => {
                if let Some(flaw) = self.phones[index].disk.state().flaw {
                    flaw.falsify(&mut event);
                }
                if !matches!(event, Event::Done { problem: None, .. }) {
                    self.trace(index, || format!("hears {}", serde_json::to_string(&event).unwrap()));
                }
                self.referee.on_event(index, &mut self.phones[index], &event)?;
            }
            Effect::Send(to, bytes) => {
                self.trace(index, || format!("sends {}", String::from_utf8_lossy(&bytes)));
                self.referee.on_sent(&self.phones[index], &bytes)?;
                crate::referee::messages::check_sent(&self.phones[index], to, &bytes)?;
                if let Some(to) = self.link_to(index, to) {
                    self.in_flight.push_back(Message { from: index, to, bytes });
                }
            }
            Effect::SendToEveryCopy(key, bytes) => {
                self.trace(index, || format!("sends to every copy {}", String::from_utf8_lossy(&bytes)));
                self.referee.on_sent(&self.phones[index], &bytes)?;
                for to in (0..self.phones.len()).filter(|&to| self.phones[to].key == key) {
                    if self.links.contains_key(&pair(index, to)) {
                        self.in_flight.push_back(Message { from: index, to, bytes: bytes.clone() });
                    }
                }
            }
            Effect::StartNetwork { ref identity, .. } => {
                // The app has changed the key of its links, and knows that they have ended.
                if self.phones[index].key != identity.key() {
                    self.phones[index].plan = None;
                    (0..self.phones.len()).for_each(|other| self.cut(index, other));
                    self.unaware.retain(|(end, _)| *end != index);
                    self.follow_plans()?;
                    self.phones[index].key = identity.key();
                }
                self.referee.on_socket(&self.phones[index])?;
                self.phones[index].jobs.push(effect);
            }
            Effect::Socket(call) => {
                self.trace(index, || format!("calls {call:?}"));
                self.referee.on_socket_call(index, &self.phones[index], &call)?;
                if let Some(outcome) = self.mailboxes.carry_out(index, call, self.true_date()) {
                    self.referee.count(outcome);
                    self.referee.evidence.on_mailbox_answer(outcome);
                }
            }
            Effect::Follow(plan) => self.phones[index].plan = Some(plan),
            // A search that has been stopped still answers.
            Effect::Think(..) | Effect::Read(..) => self.phones[index].jobs.push(effect),
            Effect::StopThinking(_) | Effect::Wake | Effect::Redial(_) | Effect::Report => {}
            Effect::ServeSite(_) => panic!("a phone with no bundle was asked to serve it"),
        }
        Ok(())
    }

    /// The phone that a message for `key` goes to: as in the real network, the one on the newest link.
    fn link_to(&self, index: usize, key: PlayerKey) -> Option<usize> {
        let newest = self.newest_links.get(&(index, key)).copied();
        let mut candidates = newest.into_iter().chain(0..self.phones.len());
        candidates
            .find(|&other| self.phones[other].key == key && self.links.contains_key(&pair(index, other)))
    }

    pub fn deliver(&mut self, Message { from, to, bytes }: Message) -> Verdict {
        self.trace(to, || format!("gets from {from} {}", String::from_utf8_lossy(&bytes)));
        self.input(to, Input::Net(NetEvent::Message(self.phones[from].key, bytes)))
    }

    pub fn deliver_mail(&mut self, (index, socket): (usize, SocketId), event: SocketEvent) -> Verdict {
        self.trace(index, || format!("gets on {socket:?} {event:?}"));
        self.input(index, Input::Socket(socket, event))
    }

    /// Answers the phone's oldest job. With `fails`, sockets cannot be opened.
    pub fn finish_job(&mut self, index: usize, fails: bool) -> Verdict {
        let phone = &mut self.phones[index];
        if phone.jobs.is_empty() {
            return Ok(());
        }
        let input = match phone.jobs.remove(0) {
            Effect::Think(job, question) => Input::Answer(job, self.answer_at_random(question)),
            Effect::Read(job, records) => Input::Read(job, records.read(|_, _| ())),
            _ if fails => Input::Net(NetEvent::Started(Err(Code::CannotListen.into()))),
            _ => {
                phone.plan = Some(Plan::default());
                let addresses = vec![phone.address.clone()];
                self.input(index, Input::Net(NetEvent::Started(Ok(()))))?;
                Input::Net(NetEvent::Listening { bound: addresses.clone(), addresses })
            }
        };
        self.input(index, input)
    }

    fn answer_at_random(&mut self, question: Question) -> Answer {
        match question {
            Question::Move { state, .. } => {
                self.referee.count("computer moves");
                Answer::Move(self.rng.choice(state.legal_clicks()))
            }
            Question::Analyse { state, .. } => {
                let chances = (0..state.settings().players()).map(|_| self.rng.f32()).collect();
                Answer::Analysis(Analysis {
                    best: self.rng.choice(state.legal_clicks()),
                    chances,
                    proof: None,
                })
            }
            Question::Candidates { state, .. } => {
                let click = self.rng.choice(state.legal_clicks()).unwrap_or_default();
                Answer::Candidates(self.rng.u32(..9), vec![Candidate { click, ..Candidate::default() }])
            }
            Question::Examine { state, played, .. } => {
                let mistake = Mistake {
                    moves: state.moves(),
                    seat: state.turn(),
                    played,
                    good: state.legal_clicks(),
                    grade: Grade::Mistake,
                    reason: Some(if state.turn() == 0 { Reason::FreeMove } else { Reason::MissedWin }),
                    ..Mistake::default()
                };
                Answer::Finding(Finding { loss: self.rng.f32(), mistake: Some(mistake) })
            }
            Question::Exercise(choice) => Answer::Exercise(choice.exercise().map(Box::new)),
            Question::Judge { .. } => {
                let judgement = Judgement { is_right: self.rng.bool(), ..Judgement::default() };
                Answer::Judgement(self.rng.bool().then_some(judgement))
            }
            Question::FairStart { settings } => Answer::Opening(
                self.rng.choice(initialize_game_manager(settings).legal_clicks()).into_iter().collect(),
            ),
        }
    }

    /// Opens the links that the plans ask for, ends those that they do not, and tells of lost ones.
    pub fn follow_plans(&mut self) -> Verdict {
        for one in 0..self.phones.len() {
            for other in (0..self.phones.len()).filter(|&other| other != one) {
                let ends = pair(one, other);
                let is_talking = self.in_flight.iter().any(|message| pair(message.from, message.to) == ends);
                match self.links.get(&ends) {
                    Some(&opener)
                        if opener == one
                            && !is_talking
                            && !self.phones[one].holds_on_to(&self.phones[other]) =>
                    {
                        self.cut(one, other);
                    }
                    None if self.phones[one].finds(&self.phones[other])
                        && self.link_to(one, self.phones[other].key).is_none()
                        && !self.partitions.contains(&ends) =>
                    {
                        self.link(one, other)?;
                    }
                    _ => {}
                }
            }
        }
        for (end, other) in std::mem::take(&mut self.unaware) {
            self.trace(end, || format!("loses {other}"));
            let key = self.phones[other].key;
            let event = match self.link_to(end, key) {
                Some(twin) => NetEvent::Linked(key, self.route_to(twin)),
                None => NetEvent::Unlinked(key),
            };
            self.input(end, Input::Net(event))?;
        }
        Ok(())
    }

    fn link(&mut self, opener: usize, other: usize) -> Verdict {
        self.links.insert(pair(opener, other), opener);
        for (end, peer) in [(opener, other), (other, opener)] {
            // The first may have died of hearing it.
            if self.links.contains_key(&pair(opener, other)) {
                self.unaware.remove(&(end, peer));
                self.trace(end, || format!("is linked to {peer}"));
                self.newest_links.insert((end, self.phones[peer].key), peer);
                self.input(end, Input::Net(NetEvent::Linked(self.phones[peer].key, self.route_to(peer))))?;
            }
        }
        Ok(())
    }

    fn route_to(&self, index: usize) -> Route {
        Route { address: Some(self.phones[index].address.clone()), is_relayed: false }
    }

    fn is_due(&self, index: usize) -> bool {
        let deadline = self.phones[index].core.as_ref().and_then(|core| core.deadline());
        deadline.is_some_and(|due| due <= self.now(index).uptime)
    }

    pub fn wait(&mut self, time: Duration) -> Verdict {
        self.uptime += time;
        for index in 0..self.phones.len() {
            let mut ticks = 0;
            while self.is_due(index) {
                ticks += 1;
                require(ticks < MOST_INPUTS_AT_ONCE, Violation::NeverRests)?;
                self.input(index, Input::Tick)?;
            }
        }
        Ok(())
    }

    /// Does all that can be done with no fault, and with no time passing.
    pub fn settle(&mut self) -> Verdict {
        for _ in 0..MOST_INPUTS_AT_ONCE {
            if let Some(message) = self.in_flight.pop_front() {
                self.deliver(message)?;
            } else if let Some((end, event)) = self.mailboxes.in_flight.pop_front() {
                self.deliver_mail(end, event)?;
            } else if let Some(index) = self.phones.iter().position(|phone| !phone.jobs.is_empty()) {
                self.finish_job(index, false)?;
            } else {
                self.wait(Duration::ZERO)?;
                self.follow_plans()?;
                let is_quiet = self.in_flight.is_empty() && self.mailboxes.in_flight.is_empty();
                if is_quiet && self.phones.iter().all(|phone| phone.jobs.is_empty()) {
                    return Ok(());
                }
            }
        }
        Err(Violation::NeverRests)
    }

    /// Lets `seconds` pass with no fault.
    pub fn run_for(&mut self, seconds: u32) -> Verdict {
        self.settle()?;
        for _ in 0..seconds {
            self.wait(Duration::from_secs(1))?;
            self.settle()?;
        }
        Ok(())
    }
}
