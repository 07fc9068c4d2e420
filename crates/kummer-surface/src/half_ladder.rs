//! Agreement with a prepared peer: its table, and the half ladder that reads it.
//!
//! The table has the peer's images under the isogenies, and is read in order. Unlike the Jacobian's
//! additions, a step cannot fail, so it is safe to run a secret on a stranger's table.

use crate::curves::{ORDER_BITS, Point};
use crate::formulas::{mul, reciprocal, square};
use crate::kernels::half::{EightLanes, Entry, FourLanes, HalfLadder, OneLane, SIDES};
use crate::kernels::half::{from_row, reflect, to_row};
use crate::kernels::reflection::flip;
use kummer_core::table::Row;
use kummer_core::{LadderState, ladder};
use kummer_field::backend::Engine;
use kummer_field::fp127::Fp127;
use kummer_field::{Field, Mask, invert_all, outline};

/// Each step's factor, and then each step's factor for a square, which only eight lanes read.
pub const ROWS: usize = 2 * ORDER_BITS;

// The last step must end on the side on which the first began.
const _: () = assert!(ORDER_BITS.is_multiple_of(2));

/// Writes the table of `peer`, unless one of its images has a zero coordinate.
#[inline]
pub fn write_table_vartime(peer: &Point, table: &mut [Row; ROWS]) -> bool {
    let (factors, square_factors) = table.split_at_mut(ORDER_BITS);
    let (mut image, mut firsts) = (reflect(flip(*peer)), [Fp127::ZERO; ORDER_BITS]);
    // The ladder undoes the isogenies, so its last step has the first image.
    for step in (0..ORDER_BITS).rev() {
        image = reflect(mul(square(image), from_row(&SIDES[1 - step % 2].reciprocal)));
        if image.iter().any(|x| x.is_zero().holds_vartime()) {
            return false;
        }
        // The first step has no sum before it, and takes the last image itself as its second point.
        let factor =
            if step == 0 { mul(image, from_row(&SIDES[0].reciprocal)) } else { reciprocal(image) };
        (firsts[step], factors[step]) = (factor[0], to_row(factor));
    }
    invert_all(&mut firsts, &mut [Fp127::ZERO; ORDER_BITS]);
    for step in 0..ORDER_BITS {
        let factor = mul(from_row(&factors[step]), [firsts[step]; 4]);
        factors[step] = to_row(factor);
        square_factors[step] = to_row(mul(square(factor), from_row(&SIDES[step % 2].identity)));
    }
    true
}

/// \[scalar\]Q from the table of Q, for an even scalar no longer than the order.
#[inline(never)]
pub fn multiply<E: Engine>(cpu: E, scalar: &[u8; 32], table: &[Row; ROWS]) -> Point {
    let double = if const { E::HAS_52 } {
        outline!(cpu with E::Lanes52, descend(EightLanes::<E::Lanes52>::start(cpu), scalar, table))
    } else if const { E::HAS_32 } {
        outline!(cpu with E::Lanes32, descend(FourLanes::<E::Lanes32>::start(cpu), scalar, table))
    } else {
        outline!(cpu, descend(OneLane::start(), scalar, table))
    };
    flip(reflect(double))
}

#[inline(always)]
fn descend(kernel: impl HalfLadder, scalar: &[u8; 32], table: &[Row; ROWS]) -> Point {
    let mut state = Descent { kernel, table, step: 0 };
    ladder(&mut state, &scalar[..], ORDER_BITS);
    state.kernel.double()
}

/// A kernel, and its place in the table.
struct Descent<'a, K> {
    kernel: K,
    table: &'a [Row; ROWS],
    step: usize,
}

impl<K: HalfLadder> LadderState<Mask> for Descent<'_, K> {
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        let (factor, square_factor) = (&self.table[self.step], &self.table[ORDER_BITS + self.step]);
        self.kernel.step(Entry { side: &SIDES[self.step % 2], factor, square_factor }, swap);
        self.step += 1;
    }

    /// An even scalar ends with no exchange.
    #[inline(always)]
    fn swap(&mut self, _: Mask) {}
}
