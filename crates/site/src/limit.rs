//! Who may connect, and how often at once.

use std::{
    net::IpAddr,
    sync::{Arc, Weak},
};

/// A browser opens six connections while it loads the page, and then keeps one.
const MAX_CONNECTIONS: usize = 96;
const MAX_PER_CALLER: usize = 24;

/// One connection's place. It is free again once this is dropped.
pub(crate) type Permit = Arc<IpAddr>;

#[derive(Default)]
pub(crate) struct ConnectionLimit(Vec<Weak<IpAddr>>);

impl ConnectionLimit {
    pub fn take(&mut self, caller: IpAddr) -> Option<Permit> {
        self.0.retain(|permit| permit.strong_count() > 0);
        let callers_own = self.0.iter().filter_map(Weak::upgrade).filter(|held| **held == caller).count();
        if !uttt_address::is_private_ip(caller)
            || self.0.len() >= MAX_CONNECTIONS
            || callers_own >= MAX_PER_CALLER
        {
            return None;
        }
        let permit = Arc::new(caller);
        self.0.push(Arc::downgrade(&permit));
        Some(permit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_those_nearby_get_a_permit_and_none_can_take_them_all() {
        let mut limit = ConnectionLimit::default();
        assert!(limit.take([203, 0, 113, 7].into()).is_none());
        let mut crowd = |last: u8| -> Vec<Permit> {
            (0..200).filter_map(|_| limit.take([192, 168, 1, last].into())).collect()
        };
        let taken: Vec<_> = (1..=5).map(&mut crowd).collect();
        assert_eq!(taken.iter().map(Vec::len).collect::<Vec<_>>(), [24, 24, 24, 24, 0]);
        drop(taken);
        assert_eq!(crowd(5).len(), 24);
    }
}
