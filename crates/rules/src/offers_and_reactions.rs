//! What players can say to each other besides their clicks. The protocol and the front ends share these.

use serde::{Deserialize, Serialize};

/// Of a message, in Unicode scalar values.
pub const MAX_MESSAGE_CHARS: usize = 280;

/// The discriminants are signed, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum OfferKind {
    Draw = 0,
    TakeBack = 1,
    Rematch = 2,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Reaction {
    Hello,
    Nice,
    Oops,
    Thinking,
    GoodGame,
}
