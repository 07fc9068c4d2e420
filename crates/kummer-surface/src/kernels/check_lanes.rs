//! Check with one claim in each lane.

use super::check::check_vartime;
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{self, SmallSurface, Surface};
use kummer_core::{are_points_vartime, in_lanes};
use kummer_field::backend::{Engine, Lanes};
use kummer_field::fp127::{Fp127, Limbs, Radix};
use kummer_field::{Field, FieldLanes, array, outline};

/// The verdict of [`check_vartime`] on P, Q and R at each index.
pub fn check_each_vartime<E: Engine>(cpu: E, points: [&[Point]; 3], verdicts: &mut [bool]) {
    let together = |first: usize, verdicts: &mut [bool]| {
        let points = points.map(|points| &points[first..][..verdicts.len()]);
        if const { E::HAS_52 } {
            E::Lanes52::with(|| in_vector_vartime::<E::Lanes52, 3>(cpu, points, verdicts));
        } else if const { E::HAS_32 } {
            E::Lanes32::with(|| in_vector_vartime::<E::Lanes32, 5>(cpu, points, verdicts));
        }
    };
    in_lanes(verdicts, (E::PRODUCT_LANES, 4), together, |i, verdict| {
        *verdict = check_vartime::<GaudrySchost>(&points[0][i], &points[1][i], &points[2][i]);
    });
}

fn in_vector_vartime<V: Lanes, const N: usize>(
    cpu: V::Cpu,
    points: [&[Point]; 3],
    verdicts: &mut [bool],
) where
    Limbs<V, N>: Radix,
{
    let mut lanes = [[[Fp127::ZERO; 8]; 4]; 3];
    for (lane, verdict) in verdicts.iter_mut().enumerate() {
        *verdict = are_points_vartime(points.map(|points| &points[lane][..]));
        for (coordinates, points) in lanes.iter_mut().zip(points) {
            coordinates.iter_mut().zip(points[lane]).for_each(|(lanes, x)| lanes[lane] = x);
        }
    }
    let load = |x| outline!((), Limbs::<V, N>::from_elements(cpu, x));
    let points = array!(3, |which| array!(4, |i| load(&lanes[which][i])));
    quadrics(&points, &mut |value| {
        for (verdict, value) in verdicts.iter_mut().zip(value.to_elements()) {
            *verdict &= value.is_zero().holds_vartime();
        }
    });
}

/// Gives `put` the values of the six quadrics that [`check_vartime`] tests, for carried P, Q and R.
///
/// Each product is a call, so that little is compiled. Every value between the calls is carried.
pub fn quadrics<V: Lanes, const N: usize>(
    [p, q, r]: &[[Limbs<V, N>; 4]; 3],
    put: &mut dyn FnMut(&Limbs<V, N>),
) where
    Limbs<V, N>: Radix,
{
    type S = GaudrySchost;
    let (p, q, r) = (hadamard(p), hadamard(q), hadamard(r));
    let scale = |x: [_; 4], constants: [i32; 4]| array!(4, |i| mul_small(&x[i], constants[i]));
    let spread = |x: &[_; 4]| hadamard(&scale(array!(4, |i| mul(&x[i], &x[i])), S::DUAL_EPSILON));
    let (pp, qq) = (spread(&p), spread(&q));
    let diagonal = hadamard(&scale(array!(4, |i| mul(&pp[i], &qq[i])), S::EPSILON));
    let diagonal = scale(diagonal, S::DUAL_MU);

    for split in [[(0, 1), (2, 3)], [(0, 2), (1, 3)], [(0, 3), (1, 2)]] {
        let [p, q] = [&p, &q].map(|x| split.map(|(i, j)| mul(&x[i], &x[j])));
        let shared = mul(&sub(&p[0], &p[1]), &sub(&q[0], &q[1]));
        let products = split.map(|(i, j)| S::DUAL_MU[i] * S::DUAL_MU[j]);
        for (own, other) in [(0, 1), (1, 0)] {
            let ((i, j), delta) = (split[own], products[own] - products[other]);
            let form = mul_small(&mul(&p[other], &q[other]), delta);
            let form = sub(&mul_small(&shared, -products[other]), &form);
            let form = mul_small(&form, products[own] * S::CHECK_FACTORS[1]);
            let form = mul(&mul_small(&form, S::CHECK_FACTORS[0]), &r[j]);
            let first = mul(&sub(&form, &mul_small(&mul(&diagonal[j], &r[i]), -delta)), &r[i]);
            let second = mul_small(&mul(&mul(&r[j], &r[j]), &diagonal[i]), -delta);
            put(&sub(&first, &second));
        }
    }
}

fn mul<V: Lanes, const N: usize>(a: &Limbs<V, N>, b: &Limbs<V, N>) -> Limbs<V, N>
where
    Limbs<V, N>: Radix,
{
    outline!(a.cpu(), a.mul_wide(*b).carry_wide())
}

fn mul_small<V: Lanes, const N: usize>(a: &Limbs<V, N>, constant: i32) -> Limbs<V, N>
where
    Limbs<V, N>: Radix,
{
    outline!(a.cpu(), {
        let signed = if constant < 0 { Limbs::multiple_of_p(a.cpu(), 2) - *a } else { *a };
        signed.mul_small(constant.unsigned_abs())
    })
}

fn sub<V: Lanes, const N: usize>(a: &Limbs<V, N>, b: &Limbs<V, N>) -> Limbs<V, N> {
    outline!(a.cpu(), (*a + Limbs::multiple_of_p(a.cpu(), 2) - *b).carry())
}

fn hadamard<V: Lanes, const N: usize>([a, b, c, d]: &[Limbs<V, N>; 4]) -> [Limbs<V, N>; 4] {
    outline!(a.cpu(), {
        let outputs = formulas::hadamard([*a + Limbs::multiple_of_p(a.cpu(), 4), *b, *c, *d]);
        array!(4, |i| outputs[i].carry())
    })
}
