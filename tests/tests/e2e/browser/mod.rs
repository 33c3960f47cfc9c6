//! The site in real browsers, where the core runs in a worker.

mod addresses;
mod backups;
mod by_post;
mod evening;
mod loading;
mod messages;
mod served_by_host;
mod sharing;
mod site;
