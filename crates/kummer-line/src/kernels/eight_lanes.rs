//! One ladder in eight lanes, with two layers of products in a step instead of three.
//!
//! A step in four lanes ends by multiplying the sum's Z by the base's x. Here the state also has the
//! coordinates of S times x, in lanes 4 and 5. Then if the sum is (u^2 : x v^2), the first layer
//! yields xu and xv beside u and v, and the second yields u^2, v xv, u xu and (xv)^2.

use crate::formulas::hadamard;
use crate::formulas::tuned::SmallLine;
use core::marker::PhantomData;
use kummer_core::{LadderState, ladder};
use kummer_field::backend::{Cpu, Lanes, Lanes52};
use kummer_field::pseudo_mersenne::{Carried, Layout};
use kummer_field::{Field, FieldLanes, Mask, array};

/// The state of a ladder on the line `L`.
///
/// Lanes 2 to 5 are the Hadamard transforms of S and of x S, and lanes 0 and 7 that of R.
pub struct Ladder<L, K: Layout>(pub Carried<K>, pub PhantomData<L>);

/// Lanes 2 to 5 from the lanes given, with the point to be doubled on either side.
#[inline(always)]
fn around<K: Layout>(state: Carried<K>, swap: Mask, order: [u8; 4]) -> Carried<K> {
    let [a, b, c, d] = array!(4, |i| order[i] as u64);
    let s = K::Vector::load(state.cpu(), &[2, 3, a, b, c, d, 2, 3]);
    let r = K::Vector::load(state.cpu(), &[0, 7, a, b, c, d, 0, 7]);
    state.permute_by(K::Vector::from_mask(state.cpu(), swap).select(s, r))
}

/// Each lane times its constant, which is under 2^24.
#[inline(always)]
fn mul_small<K: Layout>(lanes: Carried<K>, constants: [i32; 8]) -> Carried<K> {
    lanes.mul_small(K::Vector::load(lanes.cpu(), &array!(8, |i| constants[i] as u64)))
}

/// The first layer on a Montgomery line, and the constants of the second.
///
/// With A = (X + Z)^2, B = (X - Z)^2 and E = A - B for the point that is doubled, it gives
/// (A, E, u, v, xu, xv, B, E). The Hadamard transform of the double is
/// (A^2 + (a24 - 1) E^2, B^2 - a24 E^2).
#[inline(always)]
fn on_montgomery<L: SmallLine, K: Layout>(state: Carried<K>, swap: Mask) -> (Carried<K>, [i32; 8]) {
    let products = around(state, swap, [0, 7, 0, 7]).mul(around(state, swap, [3, 2, 5, 4]));
    let signed = products.blend(0xAA, products.negated());
    let mixed = signed.only(!0x40).add(products.swap_pairs().only(!0x01)).carry();
    (mixed, [1, L::A24 - 1, 1, 1, 1, 1, 1, L::A24])
}

/// The first layer on a Kummer line, and the constants of the second.
///
/// It gives (w0, w1, u, v, xu, xv, w0, w1), where the double is (b^2 w0^2 : a^2 w1^2).
#[inline(always)]
fn on_kummer_line<L: SmallLine, K: Layout>(
    state: Carried<K>,
    swap: Mask,
) -> (Carried<K>, [i32; 8]) {
    let ([a2, b2], [b, a]) = (L::SMALL_IDENTITY, L::DUAL);
    let scaled = mul_small(state, [b, a, b, a, b, a, b, a]);
    let products = around(state, swap, [0, 7, 0, 7]).mul(around(scaled, swap, [2, 3, 4, 5]));
    (products.hadamard().carry(), [b2, a2, 1, 1, 1, 1, b2, a2])
}

impl<L: SmallLine, K: Layout<Vector: Lanes52>> LadderState<Mask> for Ladder<L, K> {
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        let (mixed, constants) = if const { L::IS_MONTGOMERY } {
            on_montgomery::<L, K>(self.0, swap)
        } else {
            on_kummer_line::<L, K>(self.0, swap)
        };
        let scaled = mul_small(mixed, constants);
        self.0 = mixed.permute([0, 1, 2, 5, 2, 5, 6, 7]).mul(scaled).hadamard().carry();
    }

    /// This leaves R in lanes 0 and 1, and no state that a step could take.
    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        self.0 = around(self.0, swap, [0; 4]);
    }
}

/// The low `length` bits of `scalar` times (`x` : 1).
#[inline(always)]
pub fn multiply<L: SmallLine, K: Layout<Vector: Lanes52>>(
    cpu: Cpu<K::Vector>,
    scalar: &[u8],
    length: usize,
    x: K::Field,
) -> [K::Field; 2] {
    let state = Carried::<K>::from_elements(cpu, &initial_state::<L, _>(x));
    let mut state = Ladder(state, PhantomData::<L>);
    ladder(&mut state, scalar, length);
    let [plus, minus, ..] = state.0.to_elements();
    hadamard([plus, minus])
}

#[inline(never)]
fn initial_state<L: SmallLine, F: Field>(x: F) -> [F; 8] {
    let r = hadamard(array!(2, |i| F::ONE.mul_small(L::SMALL_IDENTITY[i])));
    let s = hadamard([x, F::ONE]);
    [r[0], F::ZERO, s[0], s[1], x * s[0], x * s[1], F::ZERO, r[1]]
}
