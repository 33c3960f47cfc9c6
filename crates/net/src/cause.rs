//! Errors in words. libp2p wraps each in layers that say little.

use std::error::Error;

pub(crate) fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
