//! The choices that a multiscalar makes.

use crate::qcurve::multiscalar::Multiscalar;
use kummer_core::Bits;
use kummer_field::{Select, by_reference};
use zeroize::Zeroize;

/// The number of steps: one for each bit, from the top.
pub const STEPS: usize = 128;

/// The affine differences that the chain's additions use.
#[derive(Clone, Copy)]
pub struct Differences<F> {
    /// P.
    pub p: F,
    /// Q.
    pub q: F,
    /// P + Q.
    pub sum: F,
    /// P - Q.
    pub difference: F,
}

kummer_field::impl_debug!(Differences<F: core::fmt::Debug> { p, q, sum, difference });

impl<F: Copy> Differences<F> {
    /// The coordinates of the even, mixed and odd points at (0, 0), given the mixed one.
    #[inline(always)]
    pub fn start(&self, mixed: F, [zero, one]: [F; 2]) -> [F; 6] {
        [one, zero, mixed, one, self.sum, one]
    }
}

/// The choices of one step.
#[derive(Clone, Copy)]
pub struct Turn<M> {
    /// The mixed point is added to the odd one, rather than to the even one.
    pub takes_odd: M,
    /// Of those two, the mixed point is the one that is doubled.
    pub doubles_mixed: M,
    /// Those two differ by P, rather than by Q.
    pub along_p: M,
    /// The even and odd points differ by P + Q, rather than by P - Q.
    pub along_sum: M,
}

/// The turns for a multiscalar: one string of bits for each field of [`Turn`].
///
/// Bit [`STEPS`] is for the two ends. There, `along_p` says whether the first mixed point is P,
/// and the first two fields pick the result as they would a point to double.
pub struct Chain([[u8; 17]; 4]);

impl Chain {
    /// Computes the chain in constant time.
    #[inline]
    pub fn new(multiscalar: &Multiscalar) -> Self {
        let &Multiscalar { a, b } = by_reference(multiscalar);
        // Bit k of these is the parity of the corner that step k doubles.
        let (first, second) = (a ^ a >> 1, b ^ b >> 1);
        let same = !(first ^ second);

        // From the bottom up, `along_p` starts as a's low bit and goes to first ^ (along_p & same).
        // That recurrence is linear, so seven doubling strides solve it.
        let (mut along_p, mut passes) = (first << 1 | a & 1, same << 1);
        for stride in [1, 2, 4, 8, 16, 32, 64] {
            along_p ^= passes & along_p << stride;
            passes &= passes << stride;
        }
        Self([
            row(first ^ along_p & !same, a & b),
            row(!same, a ^ b),
            row(along_p, (first ^ along_p & same) >> (STEPS - 1)),
            row(!((a ^ b) >> 1), 0),
        ])
    }

    /// The strings of bits, in the order of [`Turn`]'s fields.
    #[inline(always)]
    pub fn rows(&self) -> [&[u8]; 4] {
        [&self.0[0], &self.0[1], &self.0[2], &self.0[3]]
    }
}

/// A bit for each step, and the low bit of `end` after them.
#[inline(always)] // On the ATmega2560, LLVM misreads arguments that overflow the registers.
fn row(steps: u128, end: u128) -> [u8; 17] {
    let mut bytes = [end as u8 & 1; 17];
    bytes[..16].copy_from_slice(&steps.to_le_bytes());
    bytes
}

impl Drop for Chain {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// The turn at `index` of one chain, or of one in each lane.
#[inline(always)]
pub fn turn<B: Bits + ?Sized>(rows: [&B; 4], index: usize) -> Turn<B::Mask> {
    Turn {
        takes_odd: rows[0].bit(index),
        doubles_mixed: rows[1].bit(index),
        along_p: rows[2].bit(index),
        along_sum: rows[3].bit(index),
    }
}

/// The point that `turn` would double, of the even, mixed and odd points in `coordinates`.
#[inline(always)]
pub fn chosen<F: Select<M>, M: Copy>(coordinates: &[F], turn: &Turn<M>) -> [F; 2] {
    kummer_field::array!(2, |i| {
        let partner = F::choose(turn.takes_odd, coordinates[4 + i], coordinates[i]);
        F::choose(turn.doubles_mixed, coordinates[2 + i], partner)
    })
}
