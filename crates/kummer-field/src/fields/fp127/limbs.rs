//! Vectors of limbs, and what does not depend on the radix.

use super::Fp127;
use crate::backend::Lanes;
use crate::{FieldLanes, WORDS, array, reuse, unroll};

/// One element in each lane, as `N` limbs of [`RADIX`](Self::RADIX) bits, the last one shorter.
///
/// Limbs may exceed their width; each kernel says by how much. `+` and `-` do not carry.
#[derive(Clone, Copy)]
pub struct Limbs<V, const N: usize>(pub [V; N]);

impl<V: Lanes, const N: usize> Limbs<V, N> {
    /// Limb `i` has weight 2^(`RADIX` i).
    pub const RADIX: u32 = 127_u32.div_ceil(N as u32);

    /// The width of limb `index`: 43, 43, 41 for three limbs; 26, 26, 26, 26, 23 for five.
    #[inline(always)]
    pub const fn width(index: usize) -> u32 {
        if index + 1 < N { Self::RADIX } else { 127 - Self::RADIX * (N as u32 - 1) }
    }

    /// `factor` times p, limb by limb: a bias that keeps differences positive.
    #[inline(always)]
    pub fn multiple_of_p(cpu: V::Cpu, factor: u64) -> Self {
        Self(array!(N, |i| V::splat(cpu, factor * ((1 << Self::width(i)) - 1))))
    }

    /// The integers `low + 2^64 high`, which are under 2^127. Each limb is within its width.
    #[inline(always)]
    pub fn from_halves(low: V, high: V) -> Self {
        Self(array!(N, |i| {
            let (start, width) = (Self::RADIX * i as u32, Self::width(i));
            if start >= 64 {
                high.shr(start - 64).low_bits(width)
            } else if start + width <= 64 {
                low.shr(start).low_bits(width)
            } else {
                low.shr(start) | high.low_bits(start + width - 64).shl(64 - start)
            }
        }))
    }

    /// The element in one lane. Any limbs are accepted.
    #[inline(always)]
    pub fn lane(self, lane: usize) -> Fp127 {
        join(&array!(N, |i| self.0[i].to_array()), Self::RADIX, lane)
    }

    /// One round of carries, all at once. A limb ends under 2^width plus its neighbour's excess.
    #[inline(always)]
    pub fn carry(self) -> Self {
        // Of three limbs there is little to reuse, and the batch ladder would be scheduled worse.
        if const { N > 3 } { reuse!(self.cpu(), self.carry_once()) } else { self.carry_once() }
    }

    #[inline(always)]
    fn carry_once(self) -> Self {
        Self(array!(N, |i| {
            let below = (i + N - 1) % N;
            self.0[i].low_bits(Self::width(i)) + self.0[below].shr(Self::width(below))
        }))
    }
}

impl<V: Lanes, const N: usize> FieldLanes for Limbs<V, N> {
    type Element = Fp127;
    type Vector = V;

    #[inline(always)]
    fn cpu(&self) -> V::Cpu {
        self.0[0].cpu()
    }

    /// Each limb is within its width.
    #[inline(always)]
    fn from_words(words: &[V; WORDS]) -> Self {
        Self::from_halves(words[0], words[1])
    }

    /// Each limb is within its width.
    #[inline(always)]
    fn from_elements(cpu: V::Cpu, elements: &[Fp127; 8]) -> Self {
        crate::outline!(cpu, {
            let [low, high] = array!(2, |half| array!(8, |lane| elements[lane].words()[half]));
            Self::from_halves(V::load(cpu, &low), V::load(cpu, &high))
        })
    }

    /// Any limbs are accepted.
    #[inline(always)]
    fn to_elements(self) -> [Fp127; 8] {
        join_lanes(&array!(N, |i| self.0[i].to_array()), Self::RADIX, V::COUNT)
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(V, V) -> V) -> Self {
        Self(array!(N, |i| combine(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn negative(self) -> Self {
        Self::multiple_of_p(self.cpu(), 1) - self
    }
}

#[inline(always)]
fn join<const N: usize>(limbs: &[[u64; 8]; N], radix: u32, lane: usize) -> Fp127 {
    let mut sum = Fp127::from_u128(limbs[0][lane].into());
    unroll!(N, |i| if i > 0 {
        sum += Fp127::from_u128(limbs[i][lane].into()).times_power_of_two(radix * i as u32);
    });
    sum
}

#[inline]
fn join_lanes<const N: usize>(limbs: &[[u64; 8]; N], radix: u32, count: usize) -> [Fp127; 8] {
    let mut elements = [Fp127::from_u128(0); 8];
    for (lane, element) in elements.iter_mut().enumerate().take(count) {
        *element = join(limbs, radix, lane);
    }
    elements
}

crate::impl_operators! {
    #[inline(always)] [V: Lanes, const N: usize] Limbs<V, N>:
    Add::add(self, other) => Self(array!(N, |i| self.0[i] + other.0[i]));
    Sub::sub(self, other) => Self(array!(N, |i| self.0[i] - other.0[i]));
}
