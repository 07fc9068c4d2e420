//! The real code on curves small enough to try every divisor.

extern crate std;

use crate::jacobian::formulas::{self, Mumford, Projective};
use crate::jacobian::*;
use crate::surfaces::*;
use crate::{Squared, Surface};
use kummer_core::{Kummer, same_point};
use kummer_field::{Eager, Field};
use kummer_testkit::Toy;
use std::vec::Vec;

curve! {
    Dense: Toy<11> = Toy::new, f: {0: 3, 1: 1, 2: 4, 3: 1, 4: 5}, size: 3 * "41",
    generator: [6, 7, 10, 2],
}

curve! {
    Bk: Toy<11> = Toy::new, f: {0: 2}, size: 1 * "271", generator: [1, 0, 5, 10],
    glv 4: { order: 5, x: 3, x_squared: 9, y: Some(1), y_over_x: 4, alpha: ["-4", "-4", "2", "3"], },
}

curve! {
    Fkt: Toy<17> = Toy::new, f: {1: 3}, size: 2 * "233", generator: [1, 15, 0, 2],
    glv 4: { order: 8, x: 4, x_squared: 16, y: Some(2), y_over_x: 9, alpha: ["-3", "0", "-2", "-3"], },
    glv 2: { order: 4, x: -1, x_squared: 1, y: Some(4), y_over_x: -4, alpha: ["21", "-5"], },
}

curve! {
    /// y² = x (x - 1) (x - 2) (x - 3) (x - 11).
    Split: Toy<13> = Toy::new, f: {1: 1, 2: 3, 3: 12, 4: 9}, size: 16 * "11", generator: [9, 6, 11, 0],
}

impl Rosenhain for Split {
    const INVARIANTS: [Toy<13>; 3] = [Toy::new(2), Toy::new(3), Toy::new(11)];
    const SURFACE_IDENTITY: [Toy<13>; 4] = [Toy::new(1), Toy::new(3), Toy::new(6), Toy::new(1)];
}

impl Surface for Split {
    type Field = Toy<13>;
    type Constant = i32;
    const MU: [Toy<13>; 4] = Self::SURFACE_IDENTITY;
    const EPSILON: [i32; 4] = [6, 2, 1, 6];
    const DUAL_EPSILON: [i32; 4] = [21, -77, 77, -33];
    const TORSION: u8 = 2;
}

pub fn tuples<const P: u32, const N: usize>() -> impl Iterator<Item = [Toy<P>; N]> {
    let digit = |n: u32, i: usize| Toy::new((n / P.pow(i as u32)).into());
    (0..P.pow(N as u32)).map(move |n| std::array::from_fn(|i| digit(n, i)))
}

/// Every list of coefficients that validation accepts: as many as the Jacobian has elements.
pub fn divisors<C: Curve<Field = Toy<P>>, const P: u32>() -> Vec<Divisor<C>> {
    let points = tuples::<P, 2>().map(|c| Divisor::from_coefficients_vartime(&c));
    let pairs = tuples::<P, 4>().map(|c| Divisor::from_coefficients_vartime(&c));
    let all: Vec<_> = points.chain(pairs).flatten().chain([Divisor::IDENTITY]).collect();
    let order = C::ORDER.iter().rfold(0, |order, &byte| order << 8 | usize::from(byte));
    assert_eq!(all.len(), order * usize::from(C::COFACTOR));
    assert_eq!(all.iter().filter(|p| p.is_in_subgroup_vartime()).count(), order);
    all
}

fn mumford<C: Curve>(divisor: &Divisor<C>) -> Option<Mumford<C::Field>> {
    let [u0, u1, v0, v1] = divisor.coefficients().collect::<Vec<_>>().try_into().ok()?;
    Some(Mumford { u1, u0, v1, v0 })
}

fn over<F: Field>(z: i32, affine: &Mumford<F>) -> Projective<F> {
    let z = F::ONE.mul_small(z);
    Projective { numerators: affine.scale::<Eager<_>>(&z), z }
}

/// None if Z is zero.
fn affine<C: Curve>(p: Projective<C::Field>) -> Option<Divisor<C>> {
    let Mumford { u1, u0, v1, v0 } = p.numerators.scale::<Eager<_>>(&p.z.invert());
    (!p.z.is_zero().holds_vartime())
        .then(|| Divisor::from_coefficients_vartime(&[u0, u1, v0, v1]).unwrap())
}

/// Whether x² + u1 x + u0 and a x + b share a root.
fn share_a_root<F: Field>(u: &Mumford<F>, a: F, b: F) -> bool {
    (b * b - u.u1 * a * b + u.u0 * a * a).is_zero().holds_vartime()
}

/// The formulas give the sum, or Z = 0 in just the documented cases; the wrappers always the sum.
fn check_sums<C: Curve<Field = Toy<P>>, const P: u32>() {
    let (all, [_, _, f2, f3, f4]) = (divisors::<C, P>(), C::F);
    for (i, p) in all.iter().enumerate() {
        for q in &all[..=i] {
            let sum = p.add_by_cantor_vartime(q);
            assert_eq!([p.add_vartime(q), q.add_vartime(p)], [sum; 2]);
            let (Some(a), Some(b)) = (mumford(p), mumford(q)) else { continue };
            let unless = |is_exception: bool| (!is_exception && sum.degree() == 2).then_some(sum);
            let expected = unless(share_a_root(&a, a.u1 - b.u1, a.u0 - b.u0));
            assert_eq!(
                affine(formulas::add::<Eager<_>, _>(&over(2, &a), &over(3, &b), f4)),
                expected
            );
            assert_eq!(affine(formulas::add_mixed::<Eager<_>, _>(&over(5, &a), &b, f4)), expected);

            let lost = Projective { numerators: a, z: Toy::ZERO };
            assert_eq!(formulas::add::<Eager<_>, _>(&lost, &over(3, &b), f4).z, Toy::ZERO);
            assert_eq!(formulas::add::<Eager<_>, _>(&over(3, &b), &lost, f4).z, Toy::ZERO);
            assert_eq!(formulas::add_mixed::<Eager<_>, _>(&lost, &b, f4).z, Toy::ZERO);
            if p == q {
                let expected = unless(share_a_root(&a, a.v1, a.v0));
                assert_eq!(
                    affine(formulas::double::<Eager<_>, _>(&over(7, &a), [f2, f3, f4])),
                    expected
                );
                assert_eq!(formulas::double::<Eager<_>, _>(&lost, [f2, f3, f4]).z, Toy::ZERO);
            }
        }
    }
}

#[test]
fn every_sum() {
    check_sums::<Dense, 11>();
    check_sums::<Bk, 11>();
    check_sums::<Fkt, 17>();
    check_sums::<Split, 13>();
}

/// Tries every scalar up to the group's size: on every 16th divisor, and on all of low degree.
fn check_multiples<C: Curve<Field = Toy<P>>, const P: u32>(
    multiply: impl Fn(&Divisor<C>, &[u8; 32]) -> Divisor<C>,
) {
    let all = divisors::<C, P>();
    let special = all.iter().filter(|p| p.degree() < 2);
    for p in all.iter().step_by(16).chain(special) {
        let (mut expected, mut scalar) = (Divisor::IDENTITY, [0; 32]);
        for n in 0..=all.len() as u16 {
            scalar[..2].copy_from_slice(&n.to_le_bytes());
            assert_eq!(multiply(p, &scalar), expected);
            expected = expected.add_by_cantor_vartime(p);
        }
    }
}

#[test]
fn every_scalar_by_windows() {
    check_multiples::<Dense, 11>(|p, scalar| p.multiply_vartime(scalar));
    check_multiples::<Split, 13>(|p, scalar| p.multiply_vartime(scalar));
}

#[test]
fn every_scalar_by_glv() {
    for method in [TableMethod::Windows, TableMethod::SubsetSums] {
        check_multiples::<Bk, 11>(|p, scalar| p.multiply_glv_vartime::<4>(scalar, method));
        check_multiples::<Fkt, 17>(|p, scalar| p.multiply_glv_vartime::<4>(scalar, method));
        check_multiples::<Fkt, 17>(|p, scalar| p.multiply_glv_vartime::<2>(scalar, method));
    }
}

#[test]
fn every_projection() {
    type K = Squared<Split>;
    let same = |p: [Toy<13>; 4], q: [Toy<13>; 4]| same_point(&p, &q).holds_vartime();
    let all = divisors::<Split, 13>();
    for p in &all {
        let image = p.project_vartime();
        assert!(K::contains(&image).holds_vartime());
        assert!(same(K::double(&image), p.double_vartime().project_vartime()));
        if let Some(pair) = mumford(p) {
            assert!(same(
                formulas::project::<Eager<_>, _>(&over(5, &pair), &Split::INVARIANTS, &Split::MU),
                image
            ));
        }
        for q in &all {
            let (other, difference) = (q.project_vartime(), p.add_vartime(&-*q).project_vartime());
            assert_eq!(same(image, other), p == q || *p == -*q);
            if !difference.contains(&Toy::ZERO) {
                let sum = K::differential_add(&image, &other, &difference);
                assert!(same(sum, p.add_vartime(q).project_vartime()));
            }
        }
    }
}

#[test]
fn every_triple_of_invariants_comes_back_or_is_refused() {
    let (mut returned, mut irrational) = (0, 0);
    for invariants @ [l, m, n] in tuples::<23, 3>() {
        let distinct = invariants.iter().all(|x| x.value() > 1) && l != m && l != n && m != n;
        match surface_identity_vartime(&invariants) {
            Ok(identity) => {
                let triples = rosenhain_invariants_vartime(&identity).unwrap();
                assert!(distinct && triples.contains(&invariants));
                returned += 1;
            }
            Err(error) => {
                assert!(distinct || error == ConstantsError::Degenerate);
                irrational += usize::from(error == ConstantsError::NotRational);
            }
        }
    }
    assert!(returned > 0 && irrational > 0);
    assert_eq!(rosenhain_invariants_vartime(&[Toy::<23>::ONE; 4]), Err(ConstantsError::Degenerate));
}
