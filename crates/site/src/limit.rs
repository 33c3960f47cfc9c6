//! Who may connect, and how often at once.

use std::{
    net::IpAddr,
    sync::{Arc, Weak},
};

/// A browser opens six connections while it loads the page, and then keeps one.
const MOST: usize = 96;
const MOST_FOR_ONE_CALLER: usize = 24;

/// One connection's place. It is free again once this is dropped.
pub(crate) type Seat = Arc<IpAddr>;

#[derive(Default)]
pub(crate) struct Seats(Vec<Weak<IpAddr>>);

impl Seats {
    pub fn take(&mut self, caller: IpAddr) -> Option<Seat> {
        self.0.retain(|seat| seat.strong_count() > 0);
        let callers_own = self.0.iter().filter_map(Weak::upgrade).filter(|seated| **seated == caller).count();
        if !uttt_address::is_private_ip(caller) || self.0.len() >= MOST || callers_own >= MOST_FOR_ONE_CALLER
        {
            return None;
        }
        let seat = Arc::new(caller);
        self.0.push(Arc::downgrade(&seat));
        Some(seat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_those_nearby_get_a_seat_and_none_can_take_them_all() {
        let mut seats = Seats::default();
        assert!(seats.take([203, 0, 113, 7].into()).is_none());
        let mut crowd = |last: u8| -> Vec<Seat> {
            (0..200).filter_map(|_| seats.take([192, 168, 1, last].into())).collect()
        };
        let taken: Vec<_> = (1..=5).map(&mut crowd).collect();
        assert_eq!(taken.iter().map(Vec::len).collect::<Vec<_>>(), [24, 24, 24, 24, 0]);
        drop(taken);
        assert_eq!(crowd(5).len(), 24);
    }
}
