//! What a log folds into: the position, the seats, the open offer and the ending.

use uttt_rules::{GameState, Owner, Patch, Refusal, TileId};

use crate::{Act, Clocks, Fault, Header, OfferKind, PlayerKey, SeatAct, clicks::Clicks};

/// Bounds how far one seat can grow the log while the position stands still.
const MAX_OFFERS_PER_POSITION: u8 = 3;
/// Only take-backs and disputes let a match go on for ever, so these bound its log.
const MAX_OFFERS_PER_MATCH: u32 = 1000;
const MAX_DISPUTES: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActRefusal {
    Rules(Refusal),
    NoSeat,
    NotYourTurn,
    NotStarted,
    TableFull,
    AlreadySeated,
    /// A rematch is offered only after the end.
    NotOver,
    OfferOpen,
    NoOffer,
    TooManyOffers,
    NothingToTakeBack,
    /// The act belongs to the other kind of game, local or network.
    WrongKindOfGame,
    /// A click's time is missing, or more than its seat had; or another act has one.
    WrongTime,
    /// An earlier act of this device has not been confirmed yet.
    Busy,
    Halted,
}

impl From<ActRefusal> for Fault {
    fn from(refusal: ActRefusal) -> Self {
        match refusal {
            ActRefusal::NoSeat => Self::NotYourSeat,
            ActRefusal::NotYourTurn => Self::NotYourTurn,
            ActRefusal::TableFull => Self::TableFull,
            _ => Self::IllegalAct,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Board(Owner),
    Resigned { seat: u8 },
    DrawAgreed,
    OutOfTime { seat: u8, is_claimed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub kind: OfferKind,
    pub by: u8,
    pub agreed: [bool; 4],
}

/// An offer that was not agreed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClosedOffer {
    pub kind: OfferKind,
    pub by: u8,
    /// `None` if a click made it lapse.
    pub declined_by: Option<u8>,
}

#[derive(Clone, Debug)]
pub struct Table {
    /// The opening included.
    clicks: Clicks,
    opening: usize,
    /// The clicks that have been undone and not played over, the next to redo last.
    undone: Vec<TileId>,
    /// Empty in a local game, where this device plays every seat.
    seats: Vec<PlayerKey>,
    offer: Option<Offer>,
    closed_offer: Option<ClosedOffer>,
    offers_made: [u8; 4],
    offers_in_all: u32,
    ending_off_the_board: Option<Ending>,
    rematch_agreed: bool,
    clocks: Option<Clocks>,
    /// Whether each move has some days. No act then carries a time, and nobody flags.
    has_days: bool,
    turns: u32,
    version: u8,
    /// The seat that has been claimed against, until it acts.
    may_dispute: Option<u8>,
    disputes: u32,
}

impl Table {
    pub(crate) fn new(header: &Header) -> Result<Self, Fault> {
        if header.version > Header::TIMED_VERSION {
            return Err(Fault::NewerVersion);
        }
        if header.version < Header::VERSION || header.clock.is_some() == (header.version == Header::VERSION) {
            return Err(Fault::BadHeader);
        }
        let has_days = header.clock.is_some() && !header.has_live_clock();
        if has_days && (header.version < Header::TIMED_VERSION || header.seats.is_empty()) {
            return Err(Fault::BadHeader);
        }
        let players = usize::from(header.settings.players());
        let seats = &header.seats;
        let has_twins = || seats.iter().enumerate().any(|(seat, key)| seats[..seat].contains(key));
        if seats.len() > players || has_twins() || ![0, players + 1].contains(&header.score.len()) {
            return Err(Fault::BadHeader);
        }
        let mut table = Self {
            clicks: Clicks::new(header.settings),
            opening: header.opening.len(),
            undone: Vec::new(),
            seats: seats.clone(),
            offer: None,
            closed_offer: None,
            offers_made: [0; 4],
            offers_in_all: 0,
            ending_off_the_board: None,
            rematch_agreed: false,
            clocks: header.clock.filter(|clock| clock.is_live()).map(Clocks::new),
            has_days,
            turns: 0,
            version: header.version,
            may_dispute: None,
            disputes: 0,
        };
        for &tile in &header.opening {
            table.click(tile).map_err(|_| Fault::BadHeader)?;
        }
        Ok(table)
    }

    pub fn state(&self) -> &GameState {
        self.clicks.state()
    }

    pub fn clicks(&self) -> impl ExactSizeIterator<Item = TileId> {
        self.clicks.tiles()
    }

    /// Only a live clock has them.
    pub fn clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref()
    }

    /// It rises whenever the position changes, be it by a move taken back.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// How many claims have been disputed.
    pub fn disputes(&self) -> u32 {
        self.disputes
    }

    pub fn next_to_redo(&self) -> Option<TileId> {
        self.undone.last().copied()
    }

    pub fn seats(&self) -> &[PlayerKey] {
        &self.seats
    }

    pub fn seat_of(&self, key: &PlayerKey) -> Option<u8> {
        self.seats.iter().position(|seated| seated == key).map(|seat| seat as u8)
    }

    pub fn is_local(&self) -> bool {
        self.seats.is_empty()
    }

    pub fn has_started(&self) -> bool {
        self.is_local() || self.seats.len() == usize::from(self.players())
    }

    pub fn has_free_seat(&self) -> bool {
        !self.has_started() && self.ending().is_none()
    }

    pub fn offer(&self) -> Option<Offer> {
        self.offer
    }

    /// The last offer, if it was not agreed: until its maker clicks again, or the game moves on otherwise.
    pub fn closed_offer(&self) -> Option<ClosedOffer> {
        self.closed_offer
    }

    pub fn rematch_agreed(&self) -> bool {
        self.rematch_agreed
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending_off_the_board.or(self.state().winner().map(Ending::Board))
    }

    /// A resignation, or a loss on time, gives the game to the other player of two, and to nobody at a larger table.
    pub fn winner(&self) -> Option<Owner> {
        Some(match (self.ending()?, self.forfeiter()) {
            (Ending::Board(owner), _) => owner,
            (_, Some(seat)) if self.players() == 2 && self.has_started() => Owner::Player(1 - seat),
            _ => Owner::Tied,
        })
    }

    /// The seat that has lost by resigning, or on time. Time that runs out against no line is a draw.
    pub fn forfeiter(&self) -> Option<u8> {
        match self.ending()? {
            Ending::Resigned { seat } => Some(seat),
            Ending::OutOfTime { seat, .. } => {
                let mut others = (0..self.players()).filter(|&other| other != seat);
                let is_lost = self.version < Header::TIMED_VERSION
                    || others.any(|other| self.state().has_line_left(other));
                is_lost.then_some(seat)
            }
            Ending::Board(_) | Ending::DrawAgreed => None,
        }
    }

    /// Whether one of three or four has forfeited, so that the others have neither won nor drawn.
    pub fn has_only_a_loser(&self) -> bool {
        self.players() > 2 && self.forfeiter().is_some()
    }

    /// Whether `seat` could make `act` now.
    pub fn check(&self, seat: u8, act: Act) -> Result<(), ActRefusal> {
        use ActRefusal::*;
        let require = |holds: bool, refusal: ActRefusal| if holds { Ok(()) } else { Err(refusal) };
        let seated = if self.is_local() { self.players().into() } else { self.seats.len() };
        let is_running = require(self.ending().is_none(), Rules(Refusal::GameOver));
        let has_started = require(self.has_started(), NotStarted);
        if let Act::Sit { key } = act {
            require(self.seat_of(&key).is_none(), AlreadySeated)?;
            require(self.has_free_seat(), TableFull)?;
            return require(usize::from(seat) == seated, NoSeat);
        }
        require(usize::from(seat) < seated, NoSeat)?;
        match act {
            Act::Sit { .. } | Act::Resign => is_running,
            Act::Click { tile_id } => {
                is_running.and(has_started)?;
                require(seat == self.state().turn(), NotYourTurn)?;
                self.state().check_click(tile_id).map_err(Rules)
            }
            Act::Flag | Act::Claim => {
                require(self.clocks.is_some() || self.has_days && act == Act::Claim, WrongKindOfGame)
                    .and(is_running)
                    .and(has_started)?;
                require((seat == self.state().turn()) == (act == Act::Flag), NotYourTurn)
            }
            Act::Dispute => require(self.may_dispute == Some(seat), WrongKindOfGame)
                .and(require(self.disputes < MAX_DISPUTES, TooManyOffers)),
            Act::Undo => {
                require(self.is_local(), WrongKindOfGame)?;
                require(self.clicks.len() > self.opening, NothingToTakeBack)
            }
            Act::Reopen => {
                require(self.is_local(), WrongKindOfGame)?;
                let is_final = matches!(self.ending(), Some(Ending::Board(_) | Ending::OutOfTime { .. }));
                require(!is_final, NothingToTakeBack)
            }
            Act::Offer { kind } => {
                // A local game has an agreed draw only where a record states one.
                require(!self.is_local() || kind == OfferKind::Draw, WrongKindOfGame).and(has_started)?;
                match kind {
                    OfferKind::Draw => is_running,
                    OfferKind::TakeBack => {
                        is_running.and(require(self.last_click_of(seat).is_some(), NothingToTakeBack))
                    }
                    OfferKind::Rematch => require(self.ending().is_some(), NotOver)
                        .and(require(!self.rematch_agreed, OfferOpen)),
                }?;
                match self.offer {
                    // Two requests to take back ask for different positions, so they are no agreement.
                    Some(open) => require(
                        open.kind == kind && kind != OfferKind::TakeBack && !open.agreed[usize::from(seat)],
                        OfferOpen,
                    ),
                    None => require(
                        self.offers_made[usize::from(seat)] < MAX_OFFERS_PER_POSITION
                            && self.offers_in_all < MAX_OFFERS_PER_MATCH,
                        TooManyOffers,
                    ),
                }
            }
            Act::Accept => require(self.offer.is_some_and(|open| !open.agreed[usize::from(seat)]), NoOffer),
            Act::Decline => require(self.offer.is_some(), NoOffer),
        }
    }

    pub(crate) fn check_with_time(&self, action: &SeatAct) -> Result<(), ActRefusal> {
        self.check(action.seat, action.act)?;
        let is_right = match (&self.clocks, action.act) {
            (Some(clocks), Act::Click { .. }) => {
                action.used_ms.is_some_and(|used| used < clocks.left_ms(action.seat))
            }
            (Some(clocks), Act::Undo) if self.version >= Header::TIMED_VERSION => {
                action.used_ms.is_none_or(|used| used < clocks.left_ms(action.seat))
            }
            _ => action.used_ms.is_none(),
        };
        if is_right { Ok(()) } else { Err(ActRefusal::WrongTime) }
    }

    /// Makes an act, and returns what changed on the board. A refused act changes nothing.
    pub(crate) fn apply(&mut self, action: &SeatAct) -> Result<Patch, ActRefusal> {
        self.check_with_time(action)?;
        let SeatAct { seat, act, used_ms, .. } = *action;
        if let (Some(clocks), Some(used_ms)) = (&mut self.clocks, used_ms) {
            clocks.charge(seat, used_ms);
            if act != Act::Undo {
                clocks.add_increment(seat);
            }
        }
        self.may_dispute.take_if(|accused| *accused == seat);
        match act {
            Act::Click { tile_id } => return self.click(tile_id),
            Act::Undo => {
                self.undone.extend(self.state().last_move());
                return Ok(self.rewind(self.clicks.len() - 1));
            }
            Act::Accept => return self.agree(seat),
            Act::Offer { kind } => {
                if self.offer.is_none() {
                    self.offer = Some(Offer { kind, by: seat, agreed: [false; 4] });
                    self.offers_made[usize::from(seat)] += 1;
                    self.offers_in_all += 1;
                    self.closed_offer = None;
                }
                return self.agree(seat);
            }
            Act::Sit { key } => self.seats.push(key),
            Act::Resign => self.end(Ending::Resigned { seat }),
            Act::Flag => self.end(Ending::OutOfTime { seat, is_claimed: false }),
            Act::Claim => {
                let accused = self.state().turn();
                self.end(Ending::OutOfTime { seat: accused, is_claimed: true });
                self.may_dispute = (self.version >= Header::TIMED_VERSION).then_some(accused);
            }
            Act::Dispute => {
                self.ending_off_the_board = None;
                self.disputes += 1;
                self.forget_offers();
            }
            Act::Reopen => self.ending_off_the_board = None,
            Act::Decline => self.close_offer(Some(seat)),
        }
        Ok(Patch::default())
    }

    fn click(&mut self, tile: TileId) -> Result<Patch, ActRefusal> {
        let seat = self.state().turn();
        let patch = self.clicks.click(tile).map_err(ActRefusal::Rules)?;
        self.turns += 1;
        if self.undone.pop() != Some(tile) {
            self.undone.clear();
        }
        self.closed_offer.take_if(|closed| closed.by == seat);
        self.close_offer(None);
        self.offers_made = [0; 4];
        if self.ending().is_some() {
            self.closed_offer = None;
        }
        Ok(patch)
    }

    fn close_offer(&mut self, declined_by: Option<u8>) {
        if let Some(Offer { kind, by, .. }) = self.offer.take() {
            self.closed_offer = Some(ClosedOffer { kind, by, declined_by });
        }
    }

    fn agree(&mut self, seat: u8) -> Result<Patch, ActRefusal> {
        let players = usize::from(self.players());
        let offer = self.offer.as_mut().ok_or(ActRefusal::NoOffer)?;
        offer.agreed[usize::from(seat)] = true;
        match self.offer.take_if(|offer| !offer.agreed[..players].contains(&false)) {
            None => {}
            Some(Offer { kind: OfferKind::Draw, .. }) => self.end(Ending::DrawAgreed),
            Some(Offer { kind: OfferKind::Rematch, .. }) => self.rematch_agreed = true,
            Some(Offer { kind: OfferKind::TakeBack, by, .. }) => {
                return Ok(self.rewind(self.last_click_of(by).ok_or(ActRefusal::NothingToTakeBack)?));
            }
        }
        Ok(Patch::default())
    }

    fn rewind(&mut self, clicks_kept: usize) -> Patch {
        if self.version >= Header::TIMED_VERSION
            && let Some(clocks) = &mut self.clocks
        {
            clocks.take_back(self.clicks.len() - clicks_kept);
        }
        self.turns += 1;
        self.ending_off_the_board = None;
        self.forget_offers();
        self.clicks.rewind(clicks_kept)
    }

    fn end(&mut self, ending: Ending) {
        self.ending_off_the_board = Some(ending);
        self.forget_offers();
    }

    fn forget_offers(&mut self) {
        self.offer = None;
        self.closed_offer = None;
        self.offers_made = [0; 4];
    }

    /// Its place among the clicks, unless it is part of the opening.
    pub fn last_click_of(&self, seat: u8) -> Option<usize> {
        self.clicks.last_of(seat).filter(|&index| index >= self.opening)
    }

    fn players(&self) -> u8 {
        self.state().settings().players()
    }
}
