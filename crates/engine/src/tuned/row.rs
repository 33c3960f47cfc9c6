//! Arithmetic on one number for each neuron, in the widest vectors that the processor has.

use fearless_simd::prelude::*;

/// The neurons of the hidden layer.
pub const WIDTH: usize = 256;
/// A neuron is clipped to this, which stands for 1, and then squared.
pub const NEURON_ONE: i16 = 127;
/// So many vectors stay in registers while rows are added to them.
const REGISTERS: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub [i16; WIDTH]);

/// Runs the body for each register. It is written out, since a build for size would keep a loop's vectors in memory.
macro_rules! for_each_register {
    ($register:ident => $body:expr) => {
        for_each_register!($register => $body; 0 1 2 3 4 5 6 7)
    };
    ($register:ident => $body:expr; $($index:literal)*) => {{
        $({
            let $register: usize = $index;
            $body;
        })*
    }};
}

/// The part of a row that is in the registers.
struct Block<S: Simd> {
    simd: S,
    number: usize,
    vectors: [S::i16s; REGISTERS],
}

impl Row {
    pub const ZEROS: Self = Self([0; WIDTH]);
}

impl<S: Simd> Block<S> {
    const COUNT: usize = WIDTH / (REGISTERS * S::i16s::LEN);

    #[inline(always)]
    fn load(simd: S, row: &Row, number: usize) -> Self {
        let mut block = Self { simd, number, vectors: [S::i16s::splat(simd, 0); REGISTERS] };
        block.add(row);
        block
    }

    #[inline(always)]
    fn lanes(&self, register: usize) -> std::ops::Range<usize> {
        let start = (self.number % Self::COUNT * REGISTERS + register) * S::i16s::LEN;
        start..start + S::i16s::LEN
    }

    #[inline(always)]
    fn vector_of(&self, row: &Row, register: usize) -> S::i16s {
        S::i16s::from_slice(self.simd, &row.0[self.lanes(register)])
    }

    #[inline(always)]
    fn add(&mut self, row: &Row) {
        for_each_register!(register => {
            let vector = self.vector_of(row, register);
            self.vectors[register] += vector;
        });
    }

    #[inline(always)]
    fn subtract(&mut self, row: &Row) {
        for_each_register!(register => {
            let vector = self.vector_of(row, register);
            self.vectors[register] -= vector;
        });
    }

    #[inline(always)]
    fn store(&self, row: &mut Row) {
        for_each_register!(register => self.vectors[register].store_slice(&mut row.0[self.lanes(register)]));
    }
}

#[inline(always)]
pub(super) fn sum<'a, S: Simd>(
    simd: S,
    start: &Row,
    added: impl Iterator<Item = &'a Row> + Clone,
    removed: impl Iterator<Item = &'a Row> + Clone,
    sums: &mut Row,
) {
    for number in 0..Block::<S>::COUNT {
        let mut block = Block::load(simd, start, number);
        for row in added.clone() {
            block.add(row);
        }
        for row in removed.clone() {
            block.subtract(row);
        }
        block.store(sums);
    }
}

/// Adds the rows, and then clips and squares each sum.
#[inline(always)]
pub(super) fn activate<'a, S: Simd>(
    simd: S,
    start: &Row,
    added: impl Iterator<Item = &'a Row> + Clone,
    neurons: &mut Row,
) {
    for number in 0..Block::<S>::COUNT {
        let mut block = Block::load(simd, start, number);
        for row in added.clone() {
            block.add(row);
        }
        for_each_register!(register => {
            let clipped = block.vectors[register].max(0).min(NEURON_ONE);
            block.vectors[register] = clipped * clipped;
        });
        block.store(neurons);
    }
}

#[inline(always)]
pub(super) fn dot<S: Simd>(simd: S, neurons: &Row, weights: &Row) -> i32 {
    let mut sums = S::i32s::splat(simd, 0);
    for number in 0..Block::<S>::COUNT {
        let block = Block::load(simd, neurons, number);
        for_each_register!(register => sums += block.vectors[register].pairwise_dot_product(block.vector_of(weights, register)));
    }
    sums.reduce_sum()
}
