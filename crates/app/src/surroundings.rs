//! The parts that every game looks at.

use crate::{driver::Config, network::Network, people::People, phone::Phone, post::Post, preferences::Prefs};

pub(crate) struct Surroundings {
    pub config: Config,
    pub prefs: Prefs,
    pub network: Network,
    pub post: Post,
    pub people: People,
    pub phone: Phone,
}
