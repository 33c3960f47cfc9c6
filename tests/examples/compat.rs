//! `./x compat`: plays the `uttt` that the argument names, release 1's, against today's.

use std::path::PathBuf;

use uttt_api::{Action, Code, EndReason, Event, LinkStatus, OfferKind, Reaction, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, Habit, Pipe, StandIn};

const HOST: usize = 0;
const GUEST: usize = 1;

#[tokio::main]
async fn main() {
    let release_1: PathBuf = std::env::args_os().nth(1).expect("name release 1's uttt").into();
    let old = || {
        let mut device = Device::default();
        device.program = Some(release_1.clone());
        device
    };
    let new = Device::default;

    series([old(), new()], old()).await;
    println!("ok: release 1 hosts a series, and today's joins");
    series([new(), old()], old()).await;
    println!("ok: today's hosts a series, and release 1 joins and watches");
    series([old(), old()], new()).await;
    println!("ok: today's watches a series of release 1");
    commands([old(), new()]).await;
    commands([new(), old()]).await;
    println!("ok: uttt host and uttt join play to the same end, either way round");
    let mailbox = StandIn::start(Habit::RefusesEvents).await;
    commands([new().with(&[&mailbox.flag()]), old()]).await;
    println!("ok: release 1 joins by an invite that names a mailbox");
    timed(new(), old()).await;
    println!("ok: a timed invite tells release 1 to update");
    abandon([old(), new()]).await;
    abandon([new(), old()]).await;
    println!("ok: an abandoned match ends as a resignation, either way round");
    for (updated, who) in [(&[HOST][..], "the host"), (&[GUEST], "the guest"), (&[HOST, GUEST], "each")] {
        update([old(), old()], updated).await;
        println!("ok: {who} is updated in mid-match, with a move pending and an offer open");
    }
}

async fn accept(pipe: &mut Pipe, kind: OfferKind) {
    pipe.until("an offer", |game| {
        game.table.pending.is_none() && game.table.offer.as_ref().is_some_and(|offer| offer.kind == kind)
    })
    .await;
    pipe.act(Action::Accept).await;
}

async fn agree(pair: &mut [Pipe; 2], by: usize, kind: OfferKind) {
    pair[by].until("its last act to be confirmed", |game| game.table.pending.is_none()).await;
    pair[by].act(Action::Offer { kind }).await;
    accept(&mut pair[1 - by], kind).await;
}

async fn ends_alike(pair: &mut [Pipe; 2], reason: EndReason) {
    for pipe in pair.iter_mut() {
        pipe.until("the end", |game| game.table.outcome.is_some()).await;
    }
    let [host, guest] = pair.each_ref().map(|pipe| &pipe.game().table);
    assert_eq!((host.outcome, &host.hash), (guest.outcome, &guest.hash));
    assert_eq!(host.outcome.unwrap().reason, reason);
}

/// Returns the score that the next game starts with: the host's wins, the guest's, and the draws.
async fn rematch(pair: &mut [Pipe; 2], by: usize) -> [u32; 3] {
    let ended = pair[HOST].game().id.clone();
    agree(pair, by, OfferKind::Rematch).await;
    for pipe in pair.iter_mut() {
        pipe.until("the rematch", |game| game.id != ended).await;
        pipe.until_link(LinkStatus::Connected).await;
    }
    let [host, guest] = pair.each_ref().map(|pipe| {
        let table = &pipe.game().table;
        (&pipe.game().id, [table.seats[HOST].wins, table.seats[GUEST].wins, table.draws])
    });
    assert_eq!(host, guest);
    host.1
}

async fn series(devices: [Device; 2], spectator_device: Device) {
    let mut pair = Pipe::table(&devices, Settings::default()).await;
    Pipe::play_on(&mut pair, 6).await;
    agree(&mut pair, GUEST, OfferKind::TakeBack).await;
    for pipe in &mut pair {
        pipe.until_moves(5).await;
    }

    let mut spectator = Pipe::start(&spectator_device);
    spectator.join(pair[HOST].network().invite.as_ref().unwrap(), true).await;
    spectator.until_moves(5).await;
    pair[GUEST].send(Request::React { reaction: Reaction::Nice }).await;
    for pipe in [&mut pair[HOST], &mut spectator] {
        let is_nice = |event| matches!(event, Event::Reaction { seat: 1, reaction: Reaction::Nice, .. });
        pipe.event("the reaction", |event| is_nice(event).then_some(())).await;
    }
    agree(&mut pair, HOST, OfferKind::Draw).await;
    ends_alike(&mut pair, EndReason::Agreement).await;
    spectator.until("the same end", |game| game.table.hash == pair[HOST].game().table.hash).await;

    assert_eq!(rematch(&mut pair, GUEST).await, [0, 0, 1]);
    Pipe::play_on(&mut pair, 3).await;
    pair[GUEST].act(Action::Resign).await;
    ends_alike(&mut pair, EndReason::Resignation { seat: 1 }).await;
    assert_eq!(rematch(&mut pair, HOST).await, [1, 0, 1]);
    Pipe::play_on(&mut pair, 81).await;
    ends_alike(&mut pair, EndReason::Board).await;
}

async fn commands(devices: [Device; 2]) {
    let mut host = devices[HOST].start(&["host", "--auto", "--rules", "pick"]);
    let mut guest = devices[GUEST].start(&["join", &host.invite().await, "--auto"]);
    assert_eq!(host.end().await, guest.end().await);
    assert_eq!(host.clicks(), guest.clicks());
}

async fn timed(new: Device, old: Device) {
    let mut host = new.start(&["host", "--clock", "3+2"]);
    let mut guest = Pipe::start(&old);
    guest.send(Request::inspect(host.invite().await)).await;
    assert_eq!(guest.problem().await.code, Code::InviteNewer);
}

async fn abandon(devices: [Device; 2]) {
    for leaver in [HOST, GUEST] {
        let mut pair = Pipe::table(&devices, Settings::default()).await;
        Pipe::play_on(&mut pair, 2).await;
        assert_eq!(pair[leaver].ask(Request::Abandon).await, []);
        let other = &mut pair[1 - leaver];
        other.until("the end", |game| game.table.outcome.is_some()).await;
        assert_eq!(other.game().table.outcome.unwrap().reason, EndReason::Resignation { seat: leaver as u8 });
        for pipe in pair {
            pipe.kill().await;
        }
    }
}

async fn reopen(device: &Device, game: &str) -> Pipe {
    let mut pipe = Pipe::start(device);
    assert_eq!(pipe.ask(Request::Open { game: game.into() }).await, []);
    pipe
}

/// Release 1 leaves one match with the guest's move pending, and one with the host's offer open.
async fn update(mut devices: [Device; 2], updated: &[usize]) {
    let mut pair = Pipe::table(&devices, Settings::default()).await;
    let with_offer = pair[HOST].game().id.clone();
    Pipe::play_on(&mut pair, 2).await;
    pair[HOST].act(Action::Offer { kind: OfferKind::Draw }).await;
    pair[GUEST].until("the offer", |game| game.table.offer.is_some()).await;
    for pipe in pair {
        pipe.kill().await;
    }

    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    let with_move = host.game().id.clone();
    host.click("44").await;
    guest.until_moves(1).await;
    host.kill().await;
    let click = Action::Click { tile_id: "40".parse().unwrap() };
    guest.act(click).await;
    guest.kill().await;

    for &index in updated {
        devices[index].program = None;
    }
    let guest = reopen(&devices[GUEST], &with_move).await;
    assert_eq!((guest.game().state.moves(), guest.game().table.pending), (1, Some(click)));
    let mut pair = [reopen(&devices[HOST], &with_move).await, guest];
    for pipe in &mut pair {
        pipe.until_moves(2).await;
    }
    Pipe::play_on(&mut pair, 81).await;
    ends_alike(&mut pair, EndReason::Board).await;

    for pipe in &mut pair {
        assert_eq!(pipe.ask(Request::Open { game: with_offer.clone() }).await, []);
    }
    accept(&mut pair[GUEST], OfferKind::Draw).await;
    ends_alike(&mut pair, EndReason::Agreement).await;
    assert_eq!(rematch(&mut pair, HOST).await, [0, 0, 1]);
    Pipe::play_on(&mut pair, 4).await;
}
