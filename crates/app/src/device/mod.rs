//! The parts that every game looks at.

use crate::{
    driver::Config, network::Network, page::Page, people::People, phone::Phone, post::Post,
    preferences::Prefs,
};

pub(crate) struct Surroundings {
    pub config: Config,
    pub prefs: Prefs,
    pub network: Network,
    pub page: Page,
    pub post: Post,
    pub people: People,
    pub phone: Phone,
}
