use yew::prelude::*;

/// An SVG path, in a square of side 24.
#[derive(Clone, Copy, PartialEq)]
pub struct Icon(&'static str);

impl Icon {
    pub const BACK: Self = Self("M20 12H5m6-7-7 7 7 7");
    pub const BLOCK: Self = Self("M12 2.5a9.5 9.5 0 1 0 .01 0M5.5 5.5l13 13");
    pub const BULB: Self = Self("M9.5 17.5c0-3-3.5-4-3.5-8.5a6 6 0 0 1 12 0c0 4.5-3.5 5.5-3.5 8.5zM10 21h4");
    pub const CALENDAR: Self = Self("M4 5.5h16v15H4zM4 10.5h16M8.5 3v4m7-4v4");
    pub const CHART: Self = Self("M3.5 3.5v17h17M7.5 15l4-6 4 3.5 4.5-7");
    pub const CLOSE: Self = Self("M6 6l12 12M18 6 6 18");
    pub const DOTS: Self = Self("M12 4.5a.5.5 0 1 0 .01 0M12 11.5a.5.5 0 1 0 .01 0M12 18.5a.5.5 0 1 0 .01 0");
    pub const DRAW: Self = Self("M5 9h14M5 15h14");
    pub const FLAG: Self = Self("M5 21V4h14l-3 4.5 3 4.5H5");
    pub const FLAME: Self =
        Self("M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2.5 1-4 3-6 .5 2 1 2.5 2 3 1-3 .5-7 2-10z");
    pub const GAUGE: Self = Self("M5 19.5a9.5 9.5 0 1 1 14 0M12 13.5l4.5-5.5");
    pub const GLOBE: Self = Self("M12 2.5a9.5 9.5 0 1 0 .01 0M2.5 12h19M12 2.5c-6 6-6 13 0 19 6-6 6-13 0-19");
    pub const GRID: Self = Self("M9 3v18m6-18v18M3 9h18M3 15h18");
    pub const HELP: Self =
        Self("M12 2.5a9.5 9.5 0 1 0 .01 0M9.2 9.4a2.8 2.8 0 1 1 4.3 2.4c-1 .6-1.5 1-1.5 2M12 17v.1");
    pub const HISTORY: Self = Self("M4.5 8A8.5 8.5 0 1 1 3.5 13M4 3v5.5h5.5M12 8v4.5l3 2");
    pub const HOST: Self = Self(
        "M12 11a1 1 0 1 0 .01 0M8.2 8a5.5 5.5 0 0 0 0 8m7.6-8a5.5 5.5 0 0 1 0 8M5 5a10 10 0 0 0 0 14M19 5a10 10 0 0 1 0 14",
    );
    pub const IMPORT: Self = Self("M12 3v12m-4.5-4.5L12 15l4.5-4.5M5 17v4h14v-4");
    pub const LINK: Self = Self("M10 7H8a5 5 0 0 0 0 10h2m4-10h2a5 5 0 0 1 0 10h-2m-5.5-5h7");
    pub const MENU: Self = Self("M4 6h16M4 12h16M4 18h16");
    pub const MESSAGE: Self =
        Self("M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3");
    pub const NEXT: Self = Self("m9 5 7 7-7 7");
    pub const PAUSE: Self = Self("M8.5 5v14m7-14v14");
    pub const PEOPLE: Self = Self(
        "M9 4a3.5 3.5 0 1 0 .01 0M2.5 20a6.5 6 0 0 1 13 0M16 4.3a3.5 3.5 0 0 1 0 6.4m2 4c2 1 3.5 3 3.5 5.3",
    );
    pub const PHONE: Self =
        Self("M8.5 2.5h7a2 2 0 0 1 2 2v15a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-15a2 2 0 0 1 2-2M11 18h2");
    pub const PLUS: Self = Self("M12 5v14M5 12h14");
    pub const PREVIOUS: Self = Self("m15 5-7 7 7 7");
    pub const REDO: Self = Self("m15 4 5 5-5 5m5-5H9.5a5.5 5.5 0 0 0 0 11H14");
    pub const RESTART: Self = Self("M19.5 8A8.5 8.5 0 1 0 20.5 13M20 3v5.5h-5.5");
    pub const RESUME: Self = Self("M7.5 4.5v15l12-7.5z");
    pub const SCAN: Self = Self("M3.5 8V3.5H8m8 0h4.5V8m0 8v4.5H16m-8 0H3.5V16M7 12h10");
    pub const RECORD: Self = Self("M6 3h8l5 5v13H6zM9.5 12.5h6m-6 4h6");
    pub const SHARE: Self = Self("M12 15V3M7.5 7.5 12 3l4.5 4.5M5 13v8h14v-8");
    pub const SLIDERS: Self =
        Self("M3 7h9m5 0h4M14.5 4.5a2.5 2.5 0 1 0 .01 0M3 17h4m5 0h9M9.5 14.5a2.5 2.5 0 1 0 .01 0");
    pub const STAR: Self = Self("m12 3 2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.1-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z");
    pub const TARGET: Self =
        Self("M12 2.5a9.5 9.5 0 1 0 .01 0M12 7a5 5 0 1 0 .01 0M12 11.5a.5.5 0 1 0 .01 0");
    pub const TICK: Self = Self("m5 13 4.5 4.5L19 7");
    pub const TICKS: Self = Self("m1.5 13 4.5 4.5L15.5 7M12 16.5l1 1L22.5 7");
    pub const TRASH: Self = Self("M4 6.5h16M9 6.5v-3h6v3M6 6.5l1 14h10l1-14");
    pub const TURN: Self = Self("M8 20V4M4 8l4-4 4 4m4-4v16m-4-4 4 4 4-4");
    pub const UNDO: Self = Self("M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10");
    pub const WARNING: Self = Self("M12 3.5 2.5 20h19zM12 10v4.5m0 2.8v.1");
}

pub fn icon(Icon(d): Icon) -> Html {
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path {d}/></svg> }
}
