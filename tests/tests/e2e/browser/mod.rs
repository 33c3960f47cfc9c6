//! The site in real browsers, where the core runs in a worker.

mod backups;
mod by_post;
mod messages;
mod served_by_host;
mod sharing;
mod site;
