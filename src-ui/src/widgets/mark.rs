use uttt_rules::Owner;
use yew::prelude::*;

use super::owner_class::owner_class;

/// Every owner has a shape, so that colour never carries the meaning alone.
pub fn mark(owner: Owner) -> Html {
    let d = match owner {
        Owner::Player(0) => "M6.5 6.5l11 11m0-11-11 11",
        Owner::Player(1) => "M12 5.6a6.4 6.4 0 1 0 .01 0z",
        Owner::Player(2) => "M6.4 6.4h11.2v11.2H6.4z",
        Owner::Player(_) => "M12 5.8l6.6 11.6H5.4z",
        Owner::Tied => "M6 9h12M6 15h12",
    };
    html! { <svg class={classes!("mark", owner_class(owner))} viewBox="0 0 24 24" aria-hidden="true"><path {d}/></svg> }
}
