//! Points as two field elements and two bits (Renes and Smith, Algorithms 4 and 5).
//!
//! In tetragonal coordinates (l1 : l2 : l3 : l4) the surface is k2 l4² - 2 k3 l4 + k4 = 0, where
//! the k's are forms in the first three. So those, scaled until l3 is a bit, fix l4 up to one bit.
//!
//! All works in place on a point's four elements, the first two of which hold l1 and l2. Each
//! direction stops at its one exponentiation, which a caller may share among many points.
//! The constants are Gaudry and Schost's. They are integers, so the tests reduce them modulo toy primes.

use crate::curves::GaudrySchost;
use crate::formulas::SmallSurface;
use crate::kernels::in_place::{add_multiple, stages};
use kummer_field::{Field, Mask, PrimeField};

/// κ̂: the Hadamard transform of ε̂, in lowest terms.
const DUAL_KAPPA: [i32; 4] = [-961, 128, 569, 1097];
/// The paper's q0 to q7.
const Q: [i32; 8] = [3575, 9625, 4625, 12259, 11275, 7475, 6009, 43991];

/// The two bits of a compressed point.
#[derive(Clone, Copy)]
pub struct Flags {
    /// l3. If it is clear, the last nonzero one of l1 and l2 is 1.
    pub tau: Mask,
    /// The parity of k2 l4 - k3.
    pub sigma: Mask,
}

stages! {
    /// The map to tetragonal coordinates for κ̂, and back for μ.
    fn transform<F: Field>(constants: &[i32; 4], p: &mut [F; 4]) {
        let x = *p;
        for (i, sum) in p.iter_mut().enumerate() {
            *sum = x[0];
            sum.mul_small_in_place(constants[!i % 4]);
            for j in 1..4 {
                add_multiple(sum, &x[j], constants[(!i ^ j) % 4]);
            }
        }
    }

    /// Replaces `x` by `other` where `condition` holds.
    fn replace_if<F: Field>(condition: Mask, x: &mut F, other: &F) {
        F::swap(condition, x, &mut { *other });
    }

    fn is_zero_vartime<F: Field>(x: &mut F) -> bool {
        x.is_zero_in_place().holds_vartime()
    }

    fn is_one_vartime<F: Field>(x: &F) -> bool {
        is_zero_vartime({ F::ONE }.sub_in_place(x))
    }
}

#[inline(always)]
fn times_tau<F: Field>(tau: Mask, x: &mut F) -> &mut F {
    replace_if(!tau, x, &F::ZERO);
    x
}

/// Puts k2 and k3 in the places of l3 and l4.
#[cfg_attr(all(target_pointer_width = "64", not(unoptimised)), inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn put_k2_and_k3<F: PrimeField>([l1, l2, k2, k3]: &mut [F; 4], tau: Mask) {
    let [q0, q1, q2, q3, q4, q5, q6, q7] = Q;
    let (mut l12, mut for_k2, mut for_k3) = (*l1, *l1, *l2);
    l12.mul_in_place(l2);
    add_multiple(for_k2.mul_small_in_place(q0), l2, -q1);
    *k3 = for_k2;
    k3.mul_in_place(&l12);

    // k2 = q5² l1² + τ q4² + q3 (q3 l2² - 2 q2 l1 l2 - 2τ (q0 l1 - q1 l2))
    add_multiple(times_tau(tau, &mut for_k2).mul_small_in_place(-2), &l12, -2 * q2);
    add_multiple(&mut for_k2, for_k3.square_in_place(), q3);
    *k2 = *l1;
    for_k3.add_in_place(k2.square_in_place());
    k2.mul_small_in_place(q5).mul_small_in_place(q5).add_in_place(for_k2.mul_small_in_place(q3));
    for_k2 = Field::ONE;
    add_multiple(k2, times_tau(tau, &mut for_k2).mul_small_in_place(q4), q4);

    // k3 = q3 ((q0 l1 - q1 l2) l1 l2 + τ (q0 l2 - q1 l1 + q2 (l1² + l2²))) - τ q6 q7 l1 l2
    add_multiple(for_k3.mul_small_in_place(q2), l2, q0);
    add_multiple(&mut for_k3, l1, -q1);
    k3.add_in_place(times_tau(tau, &mut for_k3)).mul_small_in_place(q3);
    add_multiple(k3, times_tau(tau, &mut l12).mul_small_in_place(q6), -q7);
}

/// k4 = τ (q3² l1² + q5² l2² - 2 q3 l1 l2 (q0 l2 - q1 l1 + q2)) + q4² l1² l2².
#[inline(never)]
fn put_k4<F: PrimeField>(k4: &mut F, [l1, l2, ..]: &[F; 4], tau: Mask) {
    let [q0, q1, q2, q3, q4, q5, ..] = Q;
    let mut l12 = *l1;
    *k4 = Field::ONE;
    add_multiple(k4.mul_small_in_place(q2), l2, q0);
    add_multiple(k4, l1, -q1);
    k4.mul_in_place(l12.mul_in_place(l2)).mul_small_in_place(-2 * q3);
    for (l, q) in [(l1, q3), (l2, q5)] {
        k4.add_in_place({ *l }.mul_small_in_place(q).square_in_place());
    }
    times_tau(tau, k4).add_in_place(l12.mul_small_in_place(q4).square_in_place());
}

/// Takes `p` to tetragonal coordinates, and gives `divisor` the first nonzero one of l3, l2, l1
/// and l4, in constant time.
#[inline]
pub fn begin_compression<F: PrimeField>(p: &mut [F; 4], divisor: &mut F) {
    transform(&DUAL_KAPPA, p);
    let [l @ .., l4] = p;
    *divisor = *l4;
    for l in l {
        replace_if(!l.is_zero_in_place(), divisor, l);
    }
}

/// Leaves the compressed point's l1 and l2, given the divisor's inverse, in constant time.
#[inline]
pub fn finish_compression<F: PrimeField>(l: &mut [F; 4], inverse: &mut F) -> Flags {
    let tau = !l[2].is_zero_in_place();
    l[0].mul_in_place(inverse);
    l[1].mul_in_place(inverse);
    let l4 = inverse.mul_in_place(&l[3]);
    put_k2_and_k3(l, tau);
    Flags { tau, sigma: l4.mul_in_place(&l[2]).sub_in_place(&l[3]).is_odd() }
}

/// Takes (l1, l2, _, _) to (l1, l2, k2, k3), and puts k4 and k3² - k2 k4 in `rest`.
#[inline]
pub fn begin_decompression<F: PrimeField>(
    p: &mut [F; 4],
    [k4, discriminant]: &mut [F; 2],
    flags: &Flags,
) {
    put_k2_and_k3(p, flags.tau);
    put_k4(k4, p, flags.tau);
    *discriminant = p[3];
    discriminant.square_in_place().sub_in_place({ *k4 }.mul_in_place(&p[2]));
}

/// Leaves in `p` the point that compresses to exactly this, and says whether there is one.
/// `root` is a square root of the discriminant if that has any.
#[inline]
pub fn finish_decompression_vartime<F: PrimeField>(
    p: &mut [F; 4],
    [k4, discriminant]: &[F; 2],
    flags: &Flags,
    root: &mut F,
) -> bool {
    let [l1, l2, k2, k3] = &mut *p;
    let (tau, lacks_sign) = (flags.tau.holds_vartime(), |x: &F| x.is_odd() ^ flags.sigma);
    let (l1_is_zero, l2_is_zero) = (is_zero_vartime(l1), is_zero_vartime(l2));
    if !(tau || is_one_vartime(l2) || l2_is_zero && (l1_is_zero || is_one_vartime(l1))) {
        return false;
    }

    // l4 becomes `k3 / k2`, and `root` becomes k2 l4 - k3.
    if !is_zero_vartime(k2) {
        // With no branch on the sign, deriving a public key takes the same time for every key.
        let mut negative = *root;
        Field::swap(lacks_sign(root), root, negative.mul_small_in_place(-1));
        k3.add_in_place(root);
    } else if !is_zero_vartime(k3) {
        *root = *k3;
        *k2 = *k3;
        *k3 = *k4;
        root.mul_small_in_place(-1);
        k2.mul_small_in_place(2);
    } else if l1_is_zero && l2_is_zero && !tau {
        *root = *k3;
        *k3 = Field::ONE;
    } else {
        return false;
    }
    if lacks_sign(root).holds_vartime()
        || !is_zero_vartime(root.square_in_place().sub_in_place(discriminant))
    {
        return false;
    }
    l1.mul_in_place(k2);
    l2.mul_in_place(k2);
    times_tau(flags.tau, k2);
    transform(&GaudrySchost::SMALL_MU, p);
    true
}
