//! What differs between the multipliers.

use crate::backend::{Lanes, Lanes32, Lanes52};
use crate::{Arithmetic, FieldLanes, PrimeField, VectorField};
use core::ops::IndexMut;

/// The field of p = 2^`BITS` - `OFFSET` elements.
pub trait PseudoMersenne: PrimeField + VectorField {
    /// The number of bits in p.
    const BITS: u32;
    /// What p lacks of a power of two.
    const OFFSET: u32;

    /// The limbs for 32-bit multipliers.
    type Layout32<V: Lanes32>: Layout<Field = Self, Vector = V>;
    /// The limbs for 52-bit multipliers.
    type Layout52<V: Lanes52>: Layout<Field = Self, Vector = V>;
    /// The same, for a CPU that [has one port](crate::backend::Engine::has_one_port) for them.
    type Sparing52<V: Lanes52>: Layout<Field = Self, Vector = V>;
    /// [`VectorField::On52`] on that layout.
    type OnSparing52<V: Lanes52>: Arithmetic<Factor: FieldLanes<Element = Self, Vector = V>>;
}

/// `[V; N]`, for code that cannot name `N`. Indexing it is a call for LLVM to inline, which
/// [`zip`](Self::zip) spares it.
pub trait LimbArray<V>: Copy + IndexMut<usize, Output = V> {
    /// `limb` in every place.
    fn filled(limb: V) -> Self;

    /// `combine` of each limb of `self` and the same limb of `other`.
    fn zip(&self, other: &Self, combine: impl Fn(V, V) -> V) -> Self;
}

impl<V: Copy, const N: usize> LimbArray<V> for [V; N] {
    #[inline(always)]
    fn filled(limb: V) -> Self {
        crate::repeat(limb)
    }

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(V, V) -> V) -> Self {
        crate::array!(N, |i| combine(self[i], other[i]))
    }
}

/// A way to cut elements into limbs, with one vector for each limb, and its multiplication.
///
/// The bounds are those of [`Carried`](super::Carried), [`Scaled`](super::Scaled) and
/// [`Wide`](super::Wide).
pub trait Layout: Copy {
    /// What a lane holds.
    type Field: PseudoMersenne;
    /// What holds a limb.
    type Vector: Lanes;
    /// An array of [`COUNT`](Self::COUNT) vectors.
    type Array: LimbArray<Self::Vector>;
    /// What [`factors`](Self::factors) prepares. Its slice holds the limbs of the large factors.
    type Factors: AsMut<[Self::Vector]>;

    /// The bits that the multiplier reads of a factor.
    const MULTIPLIER_BITS: u32;
    /// The number of limbs.
    const COUNT: usize;
    /// The weight of a carry out of the last limb, modulo p.
    const WRAP: u64;

    /// Limb `index` has the weight 2^`position(index)`. The index may be [`COUNT`](Self::COUNT).
    fn position(index: usize) -> u32;

    /// The bits of limb `index`, once carried.
    #[inline(always)]
    fn width(index: usize) -> u32 {
        Self::position(index + 1) - Self::position(index)
    }

    /// `limb` in every place.
    #[inline(always)]
    fn filled(limb: Self::Vector) -> Self::Array {
        LimbArray::filled(limb)
    }

    /// Carried times carried gives wide.
    fn mul(a: &Self::Array, b: &Self::Array) -> Self::Array;

    /// Each four lanes (a, b, c, d) give the wide products (aa, bb, ac, bd).
    #[inline(always)]
    fn mul_by_first_pair(a: &Self::Array) -> Self::Array {
        Self::mul(&each_limb!(a, |a| a.permute([0, 1, 0, 1, 4, 5, 4, 5])), a)
    }

    /// Carried gives wide.
    fn square(a: &Self::Array) -> Self::Array;

    /// A carried limb times a constant under 2^9 in each lane gives a scaled limb.
    fn mul_tiny(limb: Self::Vector, constants: Self::Vector) -> Self::Vector;

    /// Carried times a constant under 2^24 in each lane gives wide; on a 52-bit multiplier, carried.
    fn mul_small(a: &Self::Array, constants: Self::Vector) -> Self::Array;

    /// Each four lanes get the wide products (a1 b0, a1 b0, 0, a3 b2).
    #[inline(always)]
    fn mul_by_pairs(a: &Self::Array, b: &Self::Array) -> Self::Array {
        let a = each_limb!(a, |a| a.shuffle_and_clear([1, 1, 3, 3, 5, 5, 7, 7], 0x44));
        Self::mul(&a, &each_limb!(b, |b| b.permute([0, 0, 2, 2, 4, 4, 6, 6])))
    }

    /// Readies a factor for each lane: those of `small`, which are from 0 to 2^9, except that lanes
    /// 3 and 7 get those of `large`.
    fn factors(
        cpu: <Self::Vector as Lanes>::Cpu,
        small: &[i32; 8],
        large: &[Self::Field; 2],
    ) -> Self::Factors;

    /// Carried times the factors gives wide, with no limb above 2^62.
    fn mul_by_factors(a: &Self::Array, factors: &Self::Factors) -> Self::Array;

    /// Wide gives carried.
    fn carry(a: &Self::Array) -> Self::Array;

    /// `limb` plus [`WRAP`](Self::WRAP) times `carry`, which is under 2^32.
    fn wrap(limb: Self::Vector, carry: Self::Vector) -> Self::Vector;

    /// Every limb passes its excess on at once, so scaled gives carried.
    #[inline(always)]
    fn carry_once(a: &Self::Array) -> Self::Array {
        limbs!(Self, |i| {
            let (low, below) = (a[i].low_bits(Self::width(i)), (i + Self::COUNT - 1) % Self::COUNT);
            let carry = a[below].shr(Self::width(below));
            if i == 0 { Self::wrap(low, carry) } else { low + carry }
        })
    }
}

/// `limbs!(Layout, |i| limb)` is [`array!`](crate::array) for a layout's limbs.
macro_rules! limbs {
    ($layout:ty, |$index:ident| $limb:expr) => {{
        let mut limbs = <$layout>::filled($crate::array!(@ [0] |$index| $limb)[0]);
        $crate::array!(fill limbs, <$layout>::COUNT, |$index| $limb);
        limbs
    }};
}

/// `each_limb!(array, |limb| result)` maps a layout's limbs.
macro_rules! each_limb {
    ($array:expr, |$limb:ident| $result:expr) => {
        LimbArray::zip(
            $array,
            $array,
            #[inline(always)]
            move |$limb, _| $result,
        )
    };
}
pub(super) use {each_limb, limbs};
