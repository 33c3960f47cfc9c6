use uttt_api::Delivery;
use yew::prelude::*;

use super::icon::{Icon, icon};
use crate::text::{t, words};

/// Where this phone's last act is, with the ticks that messengers use.
pub fn delivery_note(delivery: Delivery, may_close: bool) -> Html {
    let (picture, text) = match delivery {
        Delivery::Saved => (Icon::PHONE, words().delivery(delivery)),
        Delivery::Posted if may_close => (Icon::TICK, t!("delivery-may-close")),
        Delivery::Posted => (Icon::TICK, words().delivery(delivery)),
        Delivery::Received => (Icon::TICKS, words().delivery(delivery)),
    };
    html! { <span class={classes!("delivery", <&str>::from(delivery))}>{icon(picture)}{text}</span> }
}
