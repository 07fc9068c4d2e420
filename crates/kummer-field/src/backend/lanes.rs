//! Vectors of 64-bit lanes.
//!
//! Shift counts, lane sets and permutations given as plain integers are public. When they are
//! constants the optimiser picks the instruction with the immediate.

use super::token::Token;
use crate::Mask;
use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// The token that makes vectors of type `V`.
pub type Cpu<V> = <V as Lanes>::Cpu;

/// The order in which each even lane changes places with the next.
pub(crate) const SWAP_PAIRS: [u8; 8] = [1, 0, 3, 2, 5, 4, 7, 6];

/// What every vector offers. `+` and `-` wrap in each lane.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// The token that makes such vectors.
    type Cpu: Token;
    /// The number of lanes: at most 8.
    const COUNT: usize;

    /// Runs `body`, which uses these lanes. rustc reads every function that a branch of `if const`
    /// names, even one that it drops, and for lanes that an engine lacks this stops it.
    #[inline(always)]
    fn with<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    /// The token that this vector's existence implies.
    fn cpu(self) -> Self::Cpu;

    /// `value` in every lane.
    fn splat(cpu: Self::Cpu, value: u64) -> Self;

    /// The first [`COUNT`](Self::COUNT) of `values`, which must have as many.
    fn load(cpu: Self::Cpu, values: &[u64]) -> Self;

    /// The lanes, followed by zeros.
    fn to_array(self) -> [u64; 8];

    /// Each lane shifted left.
    fn shl(self, bits: u32) -> Self;

    /// Each lane shifted right, with zeros coming in.
    fn shr(self, bits: u32) -> Self;

    /// Each lane shifted right by its lane of `bits`.
    fn shr_each(self, bits: Self) -> Self;

    /// The 64-bit products of the lanes' low 32 bits.
    fn mul32(self, other: Self) -> Self;

    /// Lane `i` is lane `order[i]` of `self`. Entries past the last lane are ignored.
    fn permute(self, order: [u8; 8]) -> Self;

    /// [`permute`](Self::permute) by one of two orders, chosen in constant time.
    fn permute_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self;

    /// Lane `i` is the lane of `self` that lane `i` of `indices` names. The indices may be secret,
    /// and must be under [`COUNT`](Self::COUNT).
    fn permute_by(self, indices: Self) -> Self;

    /// `other` in the lanes whose bit is set in `lanes`, and `self` in the rest.
    fn blend(self, lanes: u8, other: Self) -> Self;

    /// A lane mask: all ones where the lanes are equal, zeros elsewhere, behind the barrier.
    fn equal(self, other: Self) -> Self;

    /// `if_true` in the lanes where the lane mask `self` is all ones, and `if_false` elsewhere.
    fn select(self, if_true: Self, if_false: Self) -> Self;

    /// The same vector, about which the optimiser knows nothing: the barrier, for vectors.
    ///
    /// It also stops LLVM from widening [`mul32`](Self::mul32) to a 64-bit product, and from
    /// reordering sums against a kernel's critical path.
    fn barrier(self) -> Self;

    /// [`permute`](Self::permute) within each pair of lanes, and then zero in the lanes whose bit
    /// is set in `cleared`.
    #[inline(always)]
    fn shuffle_and_clear(self, order: [u8; 8], cleared: u8) -> Self {
        self.permute(order).blend(cleared, self.constant(0))
    }

    /// `value` in every lane, with this vector as the token.
    #[inline(always)]
    fn constant(self, value: u64) -> Self {
        Self::splat(self.cpu(), value)
    }

    /// `condition` as a lane mask.
    #[inline(always)]
    fn from_mask(cpu: Self::Cpu, condition: Mask) -> Self {
        Self::splat(cpu, condition.wide())
    }

    /// The low `bits` bits of each lane.
    #[inline(always)]
    fn low_bits(self, bits: u32) -> Self {
        self & self.constant((1 << bits) - 1)
    }
}

/// Four lanes with 32-bit multipliers, each of which can also be two independent 32-bit halves.
///
/// Half `2i` is the low half of lane `i`. [`mul32`](Lanes::mul32) reads the low halves, and
/// [`shr`](Lanes::shr) by 32 gives the high ones.
pub trait Lanes32: Lanes {
    /// The low halves of `self` and of `high`, side by side.
    fn pack(self, high: Self) -> Self;

    /// [`barrier`](Lanes::barrier), and computed in its turn among the other ordered ones.
    #[inline(always)]
    fn ordered_barrier(self) -> Self {
        self
    }

    /// `self` plus [`mul32`](Lanes::mul32) of `a` and `b`, behind that barrier.
    #[inline(always)]
    fn add_product(self, a: Self, b: Self) -> Self {
        (self + a.mul32(b)).ordered_barrier()
    }

    /// Sums of halves.
    fn add32(self, other: Self) -> Self;

    /// Differences of halves.
    fn sub32(self, other: Self) -> Self;

    /// Half `i` is half `order[i]` of `self`.
    fn permute32(self, order: [u8; 8]) -> Self;

    /// [`permute32`](Self::permute32) by one of two orders, chosen in constant time.
    fn permute32_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self;
}

/// Eight or two lanes with 52-bit multipliers.
pub trait Lanes52: Lanes {
    /// `self` plus the low 52 bits of `a * b`. Both factors must be under 2^52.
    fn madd_low(self, a: Self, b: Self) -> Self;

    /// `self` plus `(a * b) >> 52`. Both factors must be under 2^52.
    fn madd_high(self, a: Self, b: Self) -> Self;

    /// The products, which must fit in 64 bits. Factors may be negative.
    fn mul64(self, other: Self) -> Self;

    /// Of the lanes of `self` and then `other`, those that the secret `indices` name.
    fn look_up(self, other: Self, indices: Self) -> Self;

    /// [`shr`](Lanes::shr), for a result that fits in `bytes` bytes, of which none is past the lane's
    /// end. It leaves Intel's one port for products free, and takes longer.
    #[inline(always)]
    fn shr_bytes(self, bits: u32, bytes: u32) -> Self {
        debug_assert!(bits + 8 * bytes <= 64);
        self.shr(bits)
    }
}

/// The same reference, about which the optimiser knows nothing: the barrier, for memory. What was
/// read through it is read again, where a copy would otherwise be kept and spilled.
#[inline(always)]
pub(crate) fn reference_barrier<T>(reference: &T) -> &T {
    #[allow(unused_mut, reason = "only x86-64 is short of registers")]
    let mut pointer = core::ptr::from_ref(reference);
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
    }
    // SAFETY: the pointer is still that of `reference`.
    unsafe { &*pointer }
}

/// [`reference_barrier`], for what is to be written: it goes to memory, in the order of the code.
#[inline(always)]
pub(crate) fn place_barrier<T>(place: &mut T) -> &mut T {
    #[allow(unused_mut, reason = "only x86-64 is short of registers")]
    let mut pointer = core::ptr::from_mut(place);
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) pointer, options(nostack, preserves_flags));
    }
    // SAFETY: the pointer is still that of `place`.
    unsafe { &mut *pointer }
}
