//! Sets of small numbers as bit masks.

/// The indexes of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest = mask.into();
    std::iter::from_fn(move || {
        (rest != 0).then(|| {
            let index = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            index
        })
    })
}

pub(crate) fn random_one(mask: u64, rng: &mut fastrand::Rng) -> Option<usize> {
    ones(mask).nth(rng.u32(..mask.count_ones().max(1)) as usize)
}
