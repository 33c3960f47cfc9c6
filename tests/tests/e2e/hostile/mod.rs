//! Real apps against peers and mailboxes that misbehave.

mod guests;
mod hosts;
mod mailboxes;
