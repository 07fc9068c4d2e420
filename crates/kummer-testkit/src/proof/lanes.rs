//! The lane primitives on [`Value`]s.

use super::Range;
use super::value::Value;
use kummer_field::Mask;
use kummer_field::backend::{Lanes, Lanes32, Lanes52};
use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

#[derive(Clone, Copy, Debug)]
enum Lane {
    Whole(Value),
    /// Low and high.
    Split(&'static [Value; 2]),
}

impl Lane {
    fn whole(self) -> Value {
        match self {
            Self::Whole(value) => value,
            Self::Split([low, high]) => low.unsigned(32).plus(high.unsigned(32).shl(32)),
        }
    }

    fn split(self) -> [Value; 2] {
        match self {
            Self::Split(halves) => *halves,
            Self::Whole(value) => [value.unsigned(32), Value::exactly(0)],
        }
    }

    /// The low half as a factor: only a packed lane may have more above it.
    fn factor(self) -> Value {
        self.split()[0].unsigned(32)
    }
}

/// A vector of `N` lanes for [proofs](super). Its token is `()`.
#[derive(Clone, Copy, Debug)]
pub struct ProofLanes<const N: usize>(&'static [Lane; N]);

impl<const N: usize> ProofLanes<N> {
    /// Leaked, which keeps the frames of unrolled kernels small and quick to compile.
    #[inline(never)]
    fn of_lanes(lane: &dyn Fn(usize) -> Lane) -> Self {
        Self(Box::leak(Box::new(from_fn(lane))))
    }

    pub(super) fn each(value: impl Fn(usize) -> Value) -> Self {
        Self::of_lanes(&|i| Lane::Whole(value(i).fitting(64)))
    }

    pub(super) fn lane(self, index: usize) -> Value {
        self.0[index].whole()
    }

    /// A new variable from zero to `most` in every lane.
    pub fn up_to(most: u64) -> Self {
        Self::each(|_| Value::unknown(Range::up_to(most)))
    }

    /// Variables that stand for any multiples of 2^`zeros` up to `most`, and take these constants
    /// as their random values. For limbs with a relation between them that the real code sets up.
    pub fn generalise(self, most: u64, zeros: u32) -> Self {
        Self::each(|i| {
            let value = self.lane(i).constant();
            assert!(value <= most && value.trailing_zeros() >= zeros);
            Value::new(Range::up_to(most), || value.into(), zeros)
        })
    }

    /// All ones in the lanes whose bit is set in `lanes`.
    pub fn mask(lanes: u8) -> Self {
        Self::splat((), 0).blend(lanes, Self::splat((), u64::MAX))
    }

    /// Asserts that every lane is from zero to `most`.
    #[track_caller]
    pub fn assert_at_most(self, most: u64) {
        for lane in 0..N {
            let (range, bound) = (self.lane(lane).range, Range::up_to(most));
            assert!(range.is_within(bound), "lane {lane}: {range} is not within {bound}");
        }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $rule:expr;)*) => {$(
        impl<const N: usize> $operator for ProofLanes<N> {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                let rule: fn(Value, Value) -> Value = $rule;
                Self::each(|i| rule(self.lane(i), other.lane(i)))
            }
        }
    )*};
}
operators! {
    Add add Value::plus;
    Sub sub Value::minus;
    BitAnd bitand |a, b| a.bitwise(b, u64::bitand);
    BitOr bitor |a, b| a.bitwise(b, u64::bitor);
    BitXor bitxor |a, b| a.bitwise(b, u64::bitxor);
}

impl<const N: usize> Lanes for ProofLanes<N> {
    type Cpu = ();
    const COUNT: usize = N;

    fn cpu(self) {}

    #[inline(never)]
    fn splat((): (), value: u64) -> Self {
        Self::load((), &[value; N])
    }

    #[inline(never)]
    fn load((): (), values: &[u64]) -> Self {
        Self::each(|i| Value::exactly(values[i]))
    }

    #[inline(never)]
    fn to_array(self) -> [u64; 8] {
        from_fn(|i| if i < N { self.lane(i).constant() } else { 0 })
    }

    #[inline(never)]
    fn shl(self, bits: u32) -> Self {
        Self::each(|i| self.lane(i).shl(bits))
    }

    #[inline(never)]
    fn shr(self, bits: u32) -> Self {
        Self::each(|i| match self.0[i] {
            Lane::Split([_, high]) if bits == 32 => high.unsigned(32),
            lane => lane.whole().unsigned(64).shr(bits),
        })
    }

    #[inline(never)]
    fn shr_each(self, bits: Self) -> Self {
        Self::each(|i| self.lane(i).unsigned(64).shr(bits.lane(i).constant() as u32))
    }

    #[inline(never)]
    fn mul32(self, other: Self) -> Self {
        Self::each(|i| self.0[i].factor().times(other.0[i].factor()))
    }

    #[inline(never)]
    fn permute(self, order: [u8; 8]) -> Self {
        Self::of_lanes(&|i| self.0[usize::from(order[i])])
    }

    #[inline(never)]
    fn permute_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        self.permute(if condition.holds_vartime() { if_true } else { if_false })
    }

    #[inline(never)]
    fn permute_by(self, indices: Self) -> Self {
        Self::of_lanes(&|i| self.0[indices.lane(i).constant() as usize])
    }

    #[inline(never)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        Self::of_lanes(&|i| if lanes >> i & 1 == 1 { other.0[i] } else { self.0[i] })
    }

    #[inline(never)]
    fn equal(self, other: Self) -> Self {
        let is_equal = |i: usize| self.lane(i).constant() == other.lane(i).constant();
        Self::each(|i| Value::exactly(if is_equal(i) { u64::MAX } else { 0 }))
    }

    #[inline(never)]
    fn select(self, if_true: Self, if_false: Self) -> Self {
        Self::of_lanes(&|i| match self.lane(i).constant() {
            0 => if_false.0[i],
            u64::MAX => if_true.0[i],
            _ => panic!("not a lane mask"),
        })
    }

    fn barrier(self) -> Self {
        self
    }

    #[inline(never)]
    fn low_bits(self, bits: u32) -> Self {
        Self::each(|i| match self.0[i] {
            Lane::Split([low, _]) if bits <= 32 => low.low_bits(bits),
            lane => lane.whole().low_bits(bits),
        })
    }
}

impl ProofLanes<4> {
    fn half(self, index: usize) -> Value {
        self.0[index / 2].split()[index % 2]
    }

    fn each_half(half: impl Fn(usize) -> Value) -> Self {
        let halves = |i: usize| from_fn(|j| half(2 * i + j).fitting(32));
        Self::of_lanes(&|i| Lane::Split(Box::leak(Box::new(halves(i)))))
    }
}

impl Lanes32 for ProofLanes<4> {
    #[inline(never)]
    fn pack(self, high: Self) -> Self {
        Self::each_half(|i| [self, high][i % 2].half(i & !1))
    }

    #[inline(never)]
    fn add32(self, other: Self) -> Self {
        Self::each_half(|i| self.half(i).plus(other.half(i)))
    }

    #[inline(never)]
    fn sub32(self, other: Self) -> Self {
        Self::each_half(|i| self.half(i).minus(other.half(i)))
    }

    #[inline(never)]
    fn permute32(self, order: [u8; 8]) -> Self {
        Self::each_half(|i| self.half(order[i].into()))
    }

    #[inline(never)]
    fn permute32_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        self.permute32(if condition.holds_vartime() { if_true } else { if_false })
    }
}

impl<const N: usize> ProofLanes<N> {
    fn product_52(self, other: Self, lane: usize) -> Value {
        self.lane(lane).unsigned(52).times(other.lane(lane).unsigned(52))
    }
}

impl<const N: usize> Lanes52 for ProofLanes<N> {
    #[inline(never)]
    fn madd_low(self, a: Self, b: Self) -> Self {
        Self::each(|i| self.lane(i).plus(a.product_52(b, i).low_bits(52)))
    }

    #[inline(never)]
    fn madd_high(self, a: Self, b: Self) -> Self {
        Self::each(|i| self.lane(i).plus(a.product_52(b, i).shr(52)))
    }

    #[inline(never)]
    fn mul64(self, other: Self) -> Self {
        Self::each(|i| self.lane(i).times(other.lane(i)))
    }

    #[inline(never)]
    fn shr_bytes(self, bits: u32, bytes: u32) -> Self {
        assert!(bits + 8 * bytes <= 64);
        Self::each(|i| self.lane(i).unsigned(bits + 8 * bytes).shr(bits))
    }

    #[inline(never)]
    fn look_up(self, other: Self, indices: Self) -> Self {
        let both = [*self.0, *other.0];
        Self::of_lanes(&|i| both.as_flattened()[indices.lane(i).constant() as usize])
    }
}
