//! Look-up tables for a three-by-three grid, whose tiles are the low nine bits of a mask.

pub(super) const FULL: u16 = 0o777;
pub(super) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

#[derive(Clone, Copy)]
struct Facts {
    completing: u16,
    lines_within: u16,
    count: u8,
}

static FACTS: [Facts; 512] = {
    let mut table = [Facts { completing: 0, lines_within: 0, count: 0 }; 512];
    let mut mask = 0;
    while mask <= FULL {
        let facts = &mut table[mask as usize];
        facts.count = mask.count_ones() as u8;
        let mut line = 0;
        while line < LINES.len() {
            let missing = LINES[line] & !mask;
            match missing.count_ones() {
                0 => facts.lines_within |= LINES[line],
                1 => facts.completing |= missing,
                _ => {}
            }
            line += 1;
        }
        mask += 1;
    }
    table
};

#[inline]
fn facts(mask: u16) -> &'static Facts {
    &FACTS[usize::from(mask & FULL)]
}

/// The tiles that would each complete a line of `held`.
#[inline]
pub(super) fn completing(held: u16) -> u16 {
    facts(held).completing
}

/// The tiles of every line that lies wholly within `mask`.
#[inline]
pub(super) fn lines_within(mask: u16) -> u16 {
    facts(mask).lines_within
}

/// Quicker than `count_ones`, for which baseline x86-64 has no instruction.
#[inline]
pub(super) fn count(mask: u16) -> u8 {
    facts(mask).count
}

/// Where tile `index` lands under one of the square's eight symmetries.
pub(super) fn turned(index: usize, symmetry: u8) -> usize {
    let flip = |coordinate, bit| if symmetry & bit == 0 { coordinate } else { 2 - coordinate };
    let (row, column) = (flip(index / 3, 1), flip(index % 3, 2));
    if symmetry & 4 == 0 { row * 3 + column } else { column * 3 + row }
}
