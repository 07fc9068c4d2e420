//! Kernels on limbs of 26, 26, 26, 26 and 23 bits, for 32-bit multipliers.
//!
//! "Carried" below means what [`carry`] leaves: under 2^width + 2^15.

use super::Limbs;
use crate::backend::Lanes;
use crate::{apart, array, reuse, unroll};

/// Four elements.
pub type Limbs5<V> = Limbs<V, 5>;

/// A factor with the multiples that its wrapped terms need, as 2^130 = 8.
#[derive(Clone, Copy)]
pub struct Factor<V> {
    plain: [V; 5],
    wrapped: [V; 5],
}

impl<V: Lanes> Factor<V> {
    /// Limb 0 is under 2^32, the others under 2^29.
    #[inline(always)]
    pub fn new(x: Limbs5<V>) -> Self {
        Self {
            plain: array!(5, |i| x.0[i].barrier()),
            wrapped: array!(5, |i| if i == 0 { x.0[0] } else { x.0[i].shl(3).barrier() }),
        }
    }

    /// `self * x`, not carried: each limb is under 33·max(self)·max(x), which must be under 2^64.
    #[inline(always)]
    pub fn mul(&self, x: Limbs5<V>) -> Limbs5<V> {
        self.mul_add(x, None)
    }

    /// [`mul`](Self::mul) plus `addend`.
    #[inline(always)]
    pub fn mul_add(&self, x: Limbs5<V>, addend: Option<Limbs5<V>>) -> Limbs5<V> {
        apart!(x.0[0].cpu(), {
            let mut columns = addend.unwrap_or(x).0;
            unroll!(5, |i| {
                let limb = x.0[i].barrier();
                unroll!(5, |column| {
                    let factor = if column >= i {
                        self.plain[column - i]
                    } else {
                        self.wrapped[column + 5 - i]
                    };
                    let product = limb.mul32(factor);
                    columns[column] = if i == 0 && addend.is_none() {
                        product
                    } else {
                        (columns[column] + product).barrier()
                    };
                });
            });
            Limbs(columns)
        })
    }
}

/// `a * b`, not carried, within the bounds of [`Factor`] for `b`.
#[inline(always)]
pub fn mul<V: Lanes>(a: Limbs5<V>, b: Limbs5<V>) -> Limbs5<V> {
    reuse!(a.0[0].cpu(), Factor::new(b).mul(a))
}

/// `x * x`, not carried, for limbs under 2^29: each limb is under 33·max(x)^2.
#[inline(always)]
pub fn square<V: Lanes>(x: Limbs5<V>) -> Limbs5<V> {
    apart!(x.0[0].cpu(), {
        let [x0, x1, x2, x3, x4] = array!(5, |i| x.0[i].barrier());
        let [d0, d1, d2, d3] = array!(4, |i| (x.0[i] + x.0[i]).barrier());
        let (w3, w4) = (x3.shl(3).barrier(), x4.shl(3).barrier());
        Limbs([
            x0.mul32(x0) + d1.mul32(w4) + d2.mul32(w3),
            d0.mul32(x1) + d2.mul32(w4) + x3.mul32(w3),
            d0.mul32(x2) + x1.mul32(x1) + d3.mul32(w4),
            d0.mul32(x3) + d1.mul32(x2) + x4.mul32(w4),
            d0.mul32(x4) + d1.mul32(x3) + x2.mul32(x2),
        ])
    })
}

/// `x` times each lane's `factor`, not carried. Both are under 2^32.
#[inline(always)]
pub fn mul_small<V: Lanes>(x: Limbs5<V>, factor: V) -> Limbs5<V> {
    let factor = factor.barrier();
    Limbs(array!(5, |i| x.0[i].barrier().mul32(factor)))
}

/// Carries out of each limb of `order` in turn.
#[inline(always)]
pub fn carry_along<V: Lanes, const STEPS: usize>(
    mut x: Limbs5<V>,
    order: [usize; STEPS],
) -> Limbs5<V> {
    unroll!(STEPS, |step| {
        let (from, to) = (order[step], (order[step] + 1) % 5);
        let width = Limbs5::<V>::width(from);
        x.0[to] = x.0[to] + x.0[from].shr(width);
        x.0[from] = x.0[from].low_bits(width);
    });
    x
}

/// Carries limbs under 2^63, in two interleaved chains.
#[inline(always)]
pub fn carry<V: Lanes>(x: Limbs5<V>) -> Limbs5<V> {
    apart!(x.0[0].cpu(), carry_along(x, [0, 3, 1, 4, 2, 0, 3]))
}
