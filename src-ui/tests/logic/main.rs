//! The pages' pure logic, tested natively. The crate builds only for wasm, so that the host need not compile
//! Yew. So the modules that use no browser are included here by path, under the names that they have there.

mod captions;
mod clocks;
mod coordinates;
mod drafts;
mod exercises;
mod fixture;
mod links;
mod main_screen;
mod play;
mod routes;
mod status;
mod summaries;
mod variations;

use pages::*;

#[allow(dead_code, reason = "the components that use the rest are not here")]
#[path = "../../src"]
mod pages {
    pub mod analysis {
        pub mod variations;
    }
    pub mod board {
        pub mod coordinates;
        pub mod overlay;
        mod play;
        pub mod tap;
        pub mod zoom;
        pub use play::*;
    }
    pub mod client {
        pub mod address;
        pub mod history;
        pub mod route;
    }
    pub mod game {
        pub mod countdown;

        pub mod status_text;
        pub mod title;
    }
    pub mod home {
        pub mod order;
    }
    pub mod learning {
        pub mod attempt;
        pub mod ladder;
    }
    pub mod library {
        pub mod summary;
    }
    pub mod new_game {
        pub mod draft;
    }
    pub mod platform {
        pub mod links;
        mod timestamp;
        pub use timestamp::Timestamp;
    }
    pub mod sharing {
        pub mod caption;
    }
    pub mod text;
    pub mod widgets {
        mod owner_class;
        pub use owner_class::owner_class;
    }
}
