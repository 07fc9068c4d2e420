//! Bitsliced GF(2^251): an element is 256 words, one for each coefficient of a residue.
//!
//! Elements are too large to pass by value, so they live in registers that operations name.

use super::karatsuba::{SCRATCH, product_256, take};
use super::transpose::{gather, transpose};
use core::hint::black_box;
use kummer_field::backend::Lanes;
use kummer_field::gf251::FOLD;
use kummer_field::guard::Wiped;
use kummer_field::{outline, unroll};
use zeroize::optimization_barrier;

const TERMS: usize = 256;
const REGISTERS: usize = Register::Scalars as usize + 1;
const FOLD_DEGREE: usize = FOLD.ilog2() as usize;

/// The name of an element.
#[derive(Clone, Copy)]
pub enum Register {
    X1,
    Z1,
    X2,
    Z2,
    Base,
    T1,
    T2,
    /// Not an element, but the bits of the scalars.
    Scalars,
}

/// All the memory of a batch.
pub struct Registers<'a, W: Lanes> {
    cpu: W::Cpu,
    elements: &'a mut [[W; TERMS]; REGISTERS],
    /// A result before its reduction.
    wide: &'a mut [W; 2 * TERMS],
    scratch: &'a mut [W; SCRATCH],
}

/// The exponents of a polynomial of at most 8 terms, and their number.
const fn exponents(mut constant: u64) -> ([usize; 8], usize) {
    let (mut exponents, mut count) = ([0; 8], 0);
    while constant != 0 {
        exponents[count] = constant.trailing_zeros() as usize;
        (constant, count) = (constant & (constant - 1), count + 1);
    }
    (exponents, count)
}

/// `sum` plus the coefficient of t^`index` in `CONSTANT` times `a`.
#[cfg_attr(not(unoptimised), inline(always))]
fn add_term<W: Lanes, const CONSTANT: u64>(mut sum: W, a: &[W], index: usize) -> W {
    let (exponents, count) = const { exponents(CONSTANT) };
    unroll!(
        8,
        |k| if let (true, Some(&word)) = (k < count, a.get(index.wrapping_sub(exponents[k]))) {
            sum = sum ^ word;
        }
    );
    sum
}

/// Sets `result` to `start(i)` plus the low coefficients of `CONSTANT` times `a`.
#[cfg_attr(not(unoptimised), inline(always))]
fn convolve<W: Lanes, const CONSTANT: u64>(
    result: &mut [W; TERMS],
    a: &[W],
    start: impl Fn(usize) -> W,
) {
    // In the second loop every term exists, and the optimiser can see it.
    let degree = const { CONSTANT.ilog2() as usize };
    for (i, word) in result.iter_mut().enumerate().take(degree) {
        *word = add_term::<W, CONSTANT>(start(i), a, i);
    }
    for (i, word) in (degree..TERMS).zip(&mut result[degree..]) {
        *word = add_term::<W, CONSTANT>(start(i), a, i);
    }
}

impl<W: Lanes> Registers<'_, W> {
    /// Runs `body` on registers that are all zero, and then wipes them and the frames below.
    pub fn with(cpu: W::Cpu, body: &mut dyn FnMut(&mut Registers<'_, W>)) {
        let zero = outline!(cpu, W::splat(cpu, 0));
        let memory = &mut [zero; (REGISTERS + 2) * TERMS + SCRATCH];
        let (wide, rest) = take(memory);
        let (scratch, rest) = take(rest);
        let (elements, _) = take(rest.as_chunks_mut().0);
        let registers = &mut Registers { cpu, elements, wide, scratch };
        below_a_margin(&mut || body(registers));
        memory.fill(zero);
        optimization_barrier(memory);
        overwrite_frames(zero);
    }

    /// Sets the coefficient of 1 in every item.
    pub fn set_low_bit(&mut self, to: Register) {
        outline!(self.cpu, self.elements[to as usize][0] = W::load(self.cpu, &[u64::MAX; 8]));
    }

    /// Gives item `i` the polynomial `words(i)`, for each `i` under `count`.
    pub fn load(&mut self, to: Register, count: usize, words: &dyn Fn(usize) -> [u64; 4]) {
        let mut rows = Wiped::new([0; 64]);
        for (lane, first) in (0..count).step_by(64).enumerate() {
            for (part, slices) in self.elements[to as usize].chunks_mut(64).enumerate() {
                gather(&mut rows, first..count, &|item| words(item)[part]);
                outline!(self.cpu, {
                    for (slice, &row) in slices.iter_mut().zip(rows.iter()) {
                        let mut lanes = slice.to_array();
                        lanes[lane] = row;
                        *slice = W::load(self.cpu, &lanes);
                    }
                });
            }
        }
    }

    /// The polynomials of the 64 items in `lane`: word `j` of item `i` goes to `words[j][i]`.
    pub fn unload(&self, from: Register, lane: usize, words: &mut [[u64; 64]; 4]) {
        for (rows, slices) in words.iter_mut().zip(self.elements[from as usize].chunks(64)) {
            for (row, slice) in rows.iter_mut().zip(slices) {
                *row = slice.to_array()[lane];
            }
            transpose(rows);
        }
    }

    /// Exchanges (X1 : Z1) and (X2 : Z2) in the items whose scalar, of `length` bits, changes
    /// between bits `index` - 1 and `index`.
    pub fn swap_points(&mut self, index: usize, length: usize) {
        outline!(self.cpu, {
            let zero = W::splat(self.cpu, 0);
            let [x1, z1, x2, z2, .., scalars] = &mut *self.elements;
            let bit = |index: usize| scalars[..length].get(index).copied().unwrap_or(zero);
            let swap = bit(index) ^ bit(index.wrapping_sub(1));
            for (first, second) in [(x1, x2), (z1, z2)] {
                for (a, b) in first.iter_mut().zip(second) {
                    let change = (*a ^ *b) & swap;
                    (*a, *b) = (*a ^ change, *b ^ change);
                }
            }
        });
    }

    pub fn add(&mut self, to: Register, a: Register, b: Register) {
        outline!(self.cpu, {
            for i in 0..TERMS {
                let sum = self.elements[a as usize][i] ^ self.elements[b as usize][i];
                self.elements[to as usize][i] = sum;
            }
        });
    }

    pub fn mul(&mut self, to: Register, a: Register, b: Register) {
        let (a, b) = (&self.elements[a as usize], &self.elements[b as usize]);
        product_256(self.cpu, a, b, self.wide, self.scratch);
        self.reduce(to);
    }

    pub fn square(&mut self, to: Register, a: Register) {
        outline!(self.cpu, {
            let zero = W::splat(self.cpu, 0);
            let pairs = self.wide.as_chunks_mut().0;
            for (pair, &word) in pairs.iter_mut().zip(&self.elements[a as usize]) {
                *pair = [word, zero];
            }
        });
        self.reduce(to);
    }

    /// The product with a public polynomial of at most 8 terms. `to` must not be `a`.
    pub fn mul_word<const CONSTANT: u64>(&mut self, to: Register, a: Register) {
        outline!(self.cpu, {
            let zero = W::splat(self.cpu, 0);
            let [result, a] =
                self.elements.get_disjoint_mut([to as usize, a as usize]).expect("two");
            convolve::<W, CONSTANT>(result, a, |_| zero);
            let spill = &mut self.wide[..const { CONSTANT.ilog2() as usize }];
            for (word, i) in spill.iter_mut().zip(TERMS..) {
                *word = add_term::<W, CONSTANT>(zero, a, i);
            }
            for (i, word) in result.iter_mut().enumerate().take(spill.len() + FOLD_DEGREE) {
                *word = add_term::<W, FOLD>(*word, spill, i);
            }
        });
    }

    /// Folds the wide result by t^256 = [`FOLD`].
    fn reduce(&mut self, to: Register) {
        outline!(self.cpu, {
            let (low, high) = self.wide.split_at_mut(TERMS);
            // What the fold would push past t^256 joins the high half first.
            for i in 0..FOLD_DEGREE {
                high[i] = add_term::<W, FOLD>(high[i], high, TERMS + i);
            }
            convolve::<W, FOLD>(&mut self.elements[to as usize], high, |i| low[i]);
        });
    }
}

/// Runs `body` in frames of its own, below the top of [`overwrite_frames`]'s, which is only padding.
#[inline(never)]
fn below_a_margin(body: &mut dyn FnMut()) {
    let margin = black_box([0u64; 32]);
    black_box(body)();
    optimization_barrier(&margin);
}

/// Overwrites the frames that a pass had below its caller's: those that move points in and out, and
/// the words that the products spilled. It is no `outline!`, which may be inlined.
#[inline(never)]
fn overwrite_frames<W: Lanes>(zero: W) {
    const SCALE: usize = if cfg!(unoptimised) { 4 } else { 1 };
    optimization_barrier(&([zero; 384 * SCALE], [0u64; 1152 * SCALE]));
}
