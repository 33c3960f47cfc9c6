//! The parts that every game looks at.

use crate::{driver::Config, network::Network, opponents::Opponents, phone::Phone, preferences::Prefs};

pub(crate) struct Surroundings {
    pub config: Config,
    pub prefs: Prefs,
    pub network: Network,
    pub opponents: Opponents,
    pub phone: Phone,
}
