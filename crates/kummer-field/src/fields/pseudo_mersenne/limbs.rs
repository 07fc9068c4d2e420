//! An element in each lane, with the size of its limbs in its type.

use super::Layout;
use super::layout::{LimbArray, each_limb, limbs};
use super::packing;
use crate::backend::Lanes;
use crate::backend::lanes::{SWAP_PAIRS, place_barrier};
use crate::{
    Field, FieldLanes, VectorField, WORDS, apart, array, outline, reuse, to_words, unroll,
};
use core::marker::PhantomData;

/// Elements whose limbs have about `SLACK` bits more than their widths.
#[derive(Clone, Copy)]
pub struct Limbs<K: Layout, const SLACK: u32>(K::Array, PhantomData<K>);

/// What can be multiplied. Bound: a limb of width w is at most 2^w + 2^(w - 6).
pub type Carried<K> = Limbs<K, 1>;
/// Sums and differences of two carried values. Bound: a limb is at most 2^(w + 1) more than that.
pub type Summed<K> = Limbs<K, 2>;
/// Carried elements times constants under 2^9, and sums and differences of two such.
pub type Scaled<K> = Limbs<K, 10>;
/// Products, and sums and differences of two whose limbs are at most 2^62.
pub type Wide<K> = Limbs<K, 64>;

/// `reuse!` decides the order in which LLVM meets a sum's terms, and so what it spills. By
/// measurement it suits the combs on 52-bit multipliers, but not the ladders on 32-bit ones.
macro_rules! reuse_sum {
    ($cpu:expr, $sum:expr) => {
        if const { K::MULTIPLIER_BITS == 52 } { reuse!($cpu, $sum) } else { $sum }
    };
}

type Cpu<K> = <<K as Layout>::Vector as Lanes>::Cpu;

impl<K: Layout, const SLACK: u32> Limbs<K, SLACK> {
    /// The elements with these limbs, which must be within the type's bound.
    #[inline(always)]
    pub fn from_limbs(limbs: K::Array) -> Self {
        Self(limbs, PhantomData)
    }

    /// The limbs.
    #[inline(always)]
    pub fn limbs(&self) -> &K::Array {
        &self.0
    }

    /// See [`Lanes::barrier`].
    #[inline(always)]
    pub fn barrier(self) -> Self {
        Self::from_limbs(each_limb!(&self.0, |limb| limb.barrier()))
    }

    /// Zero, except in the lanes whose bit is set in `lanes`.
    #[inline(always)]
    pub fn only(self, lanes: u8) -> Self {
        Self::from_limbs(each_limb!(&self.0, |limb| limb.constant(0).blend(lanes, limb)))
    }

    /// [`swap_pairs`](FieldLanes::swap_pairs), and then zero in the lanes whose bit is set in `cleared`.
    #[inline(always)]
    pub fn swap_pairs_and_clear(self, cleared: u8) -> Self {
        Self::from_limbs(each_limb!(&self.0, |limb| limb.shuffle_and_clear(SWAP_PAIRS, cleared)))
    }

    /// The same limbs, under the loosest bound.
    #[inline(always)]
    pub fn widen(self) -> Wide<K> {
        Wide::from_limbs(self.0)
    }

    /// The same limbs, which must be within the new bound or fit what is done with them.
    #[inline(always)]
    pub(super) fn retyped<const OTHER: u32>(self) -> Limbs<K, OTHER> {
        Limbs::from_limbs(self.0)
    }

    /// The sum, limb by limb.
    #[inline(always)]
    pub fn add(&self, other: Self) -> Self {
        reuse_sum!(
            self.cpu(),
            Self::from_limbs(self.0.zip(
                &other.0,
                #[inline(always)]
                |a, b| a + b
            ))
        )
    }

    /// The negative: a multiple of p with larger limbs, less `self`.
    #[inline(always)]
    pub fn negated(self) -> Self {
        reuse!(self.cpu(), {
            let shift = if SLACK < 62 - K::width(0) { SLACK } else { 62 - K::width(0) };
            Self::from_limbs(
                limbs!(K, |i| self.0[i].constant(Self::limb_of_p(i) << shift) - self.0[i])
            )
        })
    }

    #[inline(always)]
    fn limb_of_p(i: usize) -> u64 {
        (1 << K::width(i)) - if i == 0 { K::WRAP } else { 1 }
    }

    /// `a + b` and `a - b`, where those are carried, limb by limb from memory to memory.
    #[inline(always)]
    pub(super) fn write_sum_and_difference(results: &mut [Self; 2], a: &Self, b: &Self) {
        reuse!(a.cpu(), {
            let [sum, difference] = place_barrier(results);
            unroll!(K::COUNT, |i| {
                let (a, b) = (a.0[i], b.0[i]);
                sum.0[i] = a + b;
                difference.0[i] = a + (b.constant(Self::limb_of_p(i) << 1) - b);
            });
        });
    }

    /// (X + Z, X - Z) for each pair of lanes (X, Z).
    #[inline(always)]
    pub fn hadamard(self) -> Self {
        reuse_sum!(self.cpu(), self.swap_pairs().add(self.blend(0xAA, self.negated())))
    }

    /// The same elements, ready to be multiplied.
    #[inline(always)]
    pub fn carry(self) -> Carried<K> {
        Carried::from_limbs(if const { SLACK == 64 } {
            K::carry(&self.0)
        } else {
            reuse!(self.cpu(), K::carry_once(&self.0))
        })
    }
}

impl<K: Layout> Carried<K> {
    /// The lanes of `small`, which are from 0 to 2^24, except that lanes 3 and 7 are `large`.
    #[inline(never)]
    pub fn from_small_and_large(cpu: Cpu<K>, small: &[i32; 8], large: &[K::Field; 2]) -> Self {
        let (low, high) = (to_words(large[0]), to_words(large[1]));
        let mut rows = [[0; 8]; WORDS];
        rows[0] = array!(8, |i| small[i] as u64);
        for (i, row) in rows.iter_mut().enumerate() {
            (row[3], row[7]) = (low[i], high[i]);
        }
        outline!(cpu, Self::from_words(&array!(5, |i| K::Vector::load(cpu, &rows[i]))))
    }

    /// The inverse of [`from_words`](FieldLanes::from_words).
    #[inline(always)]
    pub fn to_words(&self) -> [K::Vector; WORDS] {
        packing::pack::<K>(&self.0)
    }

    /// [`hadamard`](Self::hadamard) and [`carry`](Self::carry), for use outside a ladder's loop.
    #[inline(always)]
    pub fn transformed(self) -> Self {
        outline!(self.cpu(), self.hadamard().carry())
    }

    /// The product, not yet carried.
    #[inline(always)]
    pub fn mul(&self, other: Self) -> Wide<K> {
        apart!(self.cpu(), Wide::from_limbs(K::mul(&self.0, &other.0)))
    }

    /// The square, not yet carried.
    #[inline(always)]
    pub fn square(self) -> Wide<K> {
        apart!(self.cpu(), Wide::from_limbs(K::square(&self.0)))
    }

    /// Each lane times its lane of `constants`, which are under 2^9.
    #[inline(always)]
    pub fn mul_tiny(self, constants: K::Vector) -> Scaled<K> {
        reuse!(
            self.cpu(),
            Scaled::from_limbs(each_limb!(&self.0, |limb| K::mul_tiny(limb, constants)))
        )
    }

    /// Each lane times its lane of `constants`, which are under 2^24.
    #[inline(always)]
    pub fn mul_small(self, constants: K::Vector) -> Self {
        let product = self.mul_small_wide(constants);
        if const { K::MULTIPLIER_BITS == 52 } {
            Self::from_limbs(product.0)
        } else {
            product.carry()
        }
    }

    /// [`mul_small`](Self::mul_small), not yet carried.
    #[inline(always)]
    pub fn mul_small_wide(self, constants: K::Vector) -> Wide<K> {
        apart!(self.cpu(), Wide::from_limbs(K::mul_small(&self.0, constants)))
    }

    /// See [`Layout::mul_by_first_pair`].
    #[inline(always)]
    pub fn mul_by_first_pair(self) -> Wide<K> {
        apart!(self.cpu(), Wide::from_limbs(K::mul_by_first_pair(&self.0)))
    }

    /// See [`Layout::mul_by_pairs`].
    #[inline(always)]
    pub fn mul_by_pairs(self, other: Self) -> Wide<K> {
        apart!(self.cpu(), Wide::from_limbs(K::mul_by_pairs(&self.0, &other.0)))
    }

    /// Each lane times its one of the [`Layout::factors`].
    #[inline(always)]
    pub fn mul_by_factors(self, factors: &K::Factors) -> Wide<K> {
        apart!(self.cpu(), Wide::from_limbs(K::mul_by_factors(&self.0, factors)))
    }
}

impl<K: Layout, const SLACK: u32> FieldLanes for Limbs<K, SLACK> {
    type Element = K::Field;
    type Vector = K::Vector;

    #[inline(always)]
    fn cpu(&self) -> Cpu<K> {
        self.0[0].cpu()
    }

    #[inline(always)]
    fn from_words(words: &[K::Vector; WORDS]) -> Self {
        reuse!(words[0].cpu(), Self::from_limbs(packing::unpack::<K>(words)))
    }

    #[inline(always)]
    fn to_elements(self) -> [K::Field; 8] {
        const { assert!(SLACK <= 2) };
        read_lanes::<K>(&self.0)
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(K::Vector, K::Vector) -> K::Vector) -> Self {
        Self::from_limbs(self.0.zip(&other.0, combine))
    }

    #[inline(always)]
    fn negative(self) -> Self {
        let negative = self.retyped::<1>().negated();
        if const { SLACK == 1 } { negative.carry() } else { negative }.retyped()
    }
}

#[inline(never)]
fn read_lanes<K: Layout>(limbs: &K::Array) -> [K::Field; 8] {
    let rows = outline!(limbs[0].cpu(), {
        let words = packing::pack::<K>(limbs);
        array!(5, |i| words[i].to_array())
    });
    let mut elements = [K::Field::ZERO; 8];
    for (lane, element) in elements.iter_mut().enumerate().take(K::Vector::COUNT) {
        *element = K::Field::from_words(array!(5, |i| rows[i][lane]));
    }
    elements
}
