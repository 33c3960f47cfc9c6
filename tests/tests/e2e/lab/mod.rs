//! Real apps in network namespaces, with switches, routers and no route out.

mod connectivity;
mod lan;
mod logging;
mod online;
