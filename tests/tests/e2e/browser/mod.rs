//! The site in real browsers, where the core runs in a worker.

mod backups;
mod by_post;
mod served_by_host;
mod site;
