//! Between the front end's types and the protocol's, which are kept apart so that either can change.

use uttt_api as api;
use uttt_protocol::{Act, ClosedOffer, OfferKind, wire::Reaction};

use super::marks::Marks;

pub(crate) fn act(action: api::Action) -> Result<Act, api::Problem> {
    Ok(match action {
        api::Action::Click { tile_id } => Act::Click { tile_id },
        api::Action::Resign => Act::Resign,
        api::Action::Offer { kind: api::OfferKind::Draw } => Act::Offer { kind: OfferKind::Draw },
        api::Action::Offer { kind: api::OfferKind::TakeBack } => Act::Offer { kind: OfferKind::TakeBack },
        api::Action::Offer { kind: api::OfferKind::Rematch } => Act::Offer { kind: OfferKind::Rematch },
        api::Action::Accept => Act::Accept,
        api::Action::Decline => Act::Decline,
        api::Action::Undo => Act::Undo,
        api::Action::Claim => Act::Claim,
        api::Action::Redo | api::Action::ResignFor { .. } | api::Action::AgreeDraw | api::Action::Flag => {
            return Err(api::Code::WrongKindOfGame.into());
        }
    })
}

pub(crate) fn action(act: Act) -> Option<api::Action> {
    Some(match act {
        Act::Sit { .. } => return None,
        Act::Click { tile_id } => api::Action::Click { tile_id },
        Act::Resign => api::Action::Resign,
        Act::Offer { kind } => api::Action::Offer { kind: offer_kind(kind) },
        Act::Accept => api::Action::Accept,
        Act::Decline => api::Action::Decline,
        Act::Undo => api::Action::Undo,
        Act::Flag => api::Action::Flag,
        Act::Claim => api::Action::Claim,
    })
}

pub(crate) fn offer_kind(kind: OfferKind) -> api::OfferKind {
    match kind {
        OfferKind::Draw => api::OfferKind::Draw,
        OfferKind::TakeBack => api::OfferKind::TakeBack,
        OfferKind::Rematch => api::OfferKind::Rematch,
    }
}

macro_rules! convert_reaction {
    ($name:ident, $from:ty, $to:ty) => {
        pub(crate) fn $name(reaction: $from) -> $to {
            match reaction {
                <$from>::Hello => <$to>::Hello,
                <$from>::Nice => <$to>::Nice,
                <$from>::Oops => <$to>::Oops,
                <$from>::Thinking => <$to>::Thinking,
                <$from>::GoodGame => <$to>::GoodGame,
            }
        }
    };
}

convert_reaction!(wire_reaction, api::Reaction, Reaction);
convert_reaction!(api_reaction, Reaction, api::Reaction);

pub(crate) fn closed_offer(closed: ClosedOffer, marks: Marks) -> api::ClosedOffer {
    let declined_by = closed.declined_by.map(|seat| marks.of(seat));
    api::ClosedOffer { kind: offer_kind(closed.kind), by: marks.of(closed.by), declined_by }
}
