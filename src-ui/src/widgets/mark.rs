use uttt_rules::Owner;
use yew::prelude::*;

use super::owner_class::owner_class;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub owner: Owner,
}

/// Every owner has a shape, so that colour never carries the meaning alone.
#[component]
pub fn Mark(&Props { owner }: &Props) -> Html {
    html! { <svg class={classes!("mark", owner_class(owner))} viewBox="0 0 24 24" aria-hidden="true"><path d={mark_path(owner)}/></svg> }
}

/// Of the square that a [`mark_path`] is drawn in.
pub const MARK_SIDE: i32 = 24;

pub fn mark_path(owner: Owner) -> &'static str {
    match owner {
        Owner::Player(0) => "M6.5 6.5l11 11m0-11-11 11",
        Owner::Player(1) => "M12 5.6a6.4 6.4 0 1 0 .01 0z",
        Owner::Player(2) => "M6.4 6.4h11.2v11.2H6.4z",
        Owner::Player(_) => "M12 5.8l6.6 11.6H5.4z",
        Owner::Tied => "M6 9h12M6 15h12",
    }
}
