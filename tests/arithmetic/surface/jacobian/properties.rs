//! The group laws and GLV, on random divisors from the whole of each Jacobian.

use super::common::{METHODS, Named, random_divisor};
use kummer_field::Field;
use kummer_surface::jacobian::*;
use kummer_testkit::Random;
use num_bigint::{BigInt, BigUint};

fn group_laws<C: Named>(random: &mut Random) {
    let [p, q, r] = std::array::from_fn(|_| random_divisor::<C>(random));
    let sum = p.add_vartime(&q);
    assert_eq!(sum, q.add_vartime(&p));
    assert_eq!(sum, p.add_by_cantor_vartime(&q));
    assert_eq!(sum.add_vartime(&r), p.add_vartime(&q.add_vartime(&r)));
    assert_eq!(sum.add_vartime(&-q), p);
    assert_eq!(p.add_vartime(&Divisor::IDENTITY), p);
    assert_eq!(p.add_vartime(&-p), Divisor::IDENTITY);
    assert_eq!(p.add_vartime(&p), p.double_vartime());

    // Scalars longer than the order, too.
    let [m, n] = [0; 2].map(|_| BigUint::from_bytes_le(&random.bytes::<20>()));
    let times = |k: &BigUint, p: Divisor<C>| p.multiply_vartime(&k.to_bytes_le());
    assert_eq!(times(&(&m + &n), p), times(&m, p).add_vartime(&times(&n, p)));
    assert_eq!(times(&(&m * &n), p), times(&m, times(&n, p)));
    assert!(p.multiply_vartime(&[C::COFACTOR]).is_in_subgroup_vartime());
    assert_eq!(times(&(BigUint::from_bytes_le(C::ORDER) * C::COFACTOR), p), Divisor::IDENTITY);

    let coefficients: Vec<_> = sum.coefficients().collect();
    assert_eq!(Divisor::from_coefficients_vartime(&coefficients), Ok(sum));
    for changed in [coefficients, p.coefficients().collect()] {
        for i in 0..changed.len() {
            let mut changed = changed.clone();
            changed[i] = changed[i] + Field::ONE;
            let refusal = Divisor::<C>::from_coefficients_vartime(&changed);
            assert_eq!(refusal, Err(DivisorError::NotOnCurve));
        }
    }
}

fn glv_is_plain<C: Named + Glv<D>, const D: usize>(scalar: &[u8; 32], seed: u64) {
    let p = random_divisor::<C>(&mut Random(seed));
    let plain = p.multiply_vartime(scalar);
    for method in METHODS {
        assert_eq!(p.multiply_glv_vartime::<D>(scalar, method), plain);
    }
}

/// Each part is at most 1.25 times the D-th root of the Jacobian's size, and the parts differ
/// from the scalar by a multiple of α, which shows as a norm that the size divides.
fn parts_are_short<C: Named + Glv<D>, const D: usize>(scalar: &[u8; 32]) {
    let size = BigUint::from_bytes_le(C::ORDER) * C::COFACTOR;
    let parts = C::DECOMPOSITION.split_vartime(scalar);
    let bound = size.nth_root(D as u32) * 5u8 / 4u8;
    assert!(parts.iter().all(|part| BigUint::from(part.magnitude) <= bound), "{parts:?}");

    let mut a = [0; 4].map(BigInt::from);
    for (a, part) in a.iter_mut().zip(parts) {
        *a = BigInt::from(part.magnitude) * if part.is_negative { -1 } else { 1 };
    }
    a[0] -= BigInt::from(BigUint::from_bytes_le(scalar));
    // The norm to the real subfield is s + t θ, where θ is φ + 1/φ.
    let lag = |k: usize| (k..4).map(|i| &a[i] * &a[i - k]).sum::<BigInt>();
    let norm = if D == 2 {
        lag(0)
    } else if C::PHI.y.is_some() {
        lag(0).pow(2) - 2 * (lag(1) - lag(3)).pow(2)
    } else {
        let (s, t) = (lag(0) - lag(2) - lag(3), lag(1) - lag(2) - lag(3));
        &s * &s - &s * &t - &t * &t
    };
    assert_eq!(norm % BigInt::from(size), BigInt::ZERO);
}

macro_rules! on_glv_curves {
    ($check:ident($($argument:expr),*)) => {
        $check::<Bk127, 4>($($argument),*);
        $check::<Bk128, 4>($($argument),*);
        $check::<Fkt127, 4>($($argument),*);
        $check::<Fkt128, 4>($($argument),*);
        $check::<ChameleonBk, 4>($($argument),*);
        $check::<Fkt127, 2>($($argument),*);
        $check::<Fkt128, 2>($($argument),*);
    };
}

/// Random scalars of any length, and runs of ones.
fn scalars(count: usize) -> impl Iterator<Item = [u8; 32]> {
    let mut random = Random(7);
    (0..count).map(move |i| {
        let mut bytes = if i % 5 == 4 { [0xff; 32] } else { random.bytes() };
        bytes[(random.word() as usize % 64).min(32)..].fill(0);
        bytes
    })
}

#[test]
fn the_group_laws_hold() {
    for seed in 0..8 {
        let random = &mut Random(seed);
        on_curves!(group_laws(random));
        group_laws::<ChameleonBk>(random);
    }
}

#[test]
fn glv_equals_the_plain_method() {
    for (scalar, seed) in scalars(24).zip(0..) {
        on_glv_curves!(glv_is_plain(&scalar, seed));
    }
}

#[test]
fn sub_scalars_are_within_their_bound() {
    for scalar in scalars(2000) {
        on_glv_curves!(parts_are_short(&scalar));
    }
}

#[test]
fn glv_at_the_ends_of_the_range() {
    fn check<C: Named + Glv<D>, const D: usize>() {
        let order: [u8; 32] = C::ORDER.try_into().unwrap();
        for scalar in [[0; 32], [0xff; 32], order] {
            glv_is_plain::<C, D>(&scalar, 1);
            for method in METHODS {
                let multiple = Divisor::<C>::IDENTITY.multiply_glv_vartime::<D>(&scalar, method);
                assert_eq!(multiple, Divisor::IDENTITY);
            }
        }
    }
    on_glv_curves!(check());
}

#[test]
fn two_dimensions_use_the_square_of_phi() {
    fn check<C: Glv<2> + Glv<4>>() {
        let p = Divisor::<C>::GENERATOR;
        assert_eq!(p.phi::<2>(), p.phi::<4>().phi::<4>());
    }
    on_curves!(check(): Fkt127, Fkt128);
}

#[test]
fn generators_are_on_their_curves_and_have_their_orders() {
    fn check<C: Curve>() {
        let generator = Divisor::<C>::GENERATOR;
        let coefficients: Vec<_> = generator.coefficients().collect();
        assert_eq!(Divisor::from_coefficients_vartime(&coefficients), Ok(generator));
        assert_eq!(generator.multiply_vartime(C::ORDER), Divisor::IDENTITY);
        assert_eq!(generator.multiply_vartime(&[]), Divisor::IDENTITY);
    }
    on_curves!(check());
    check::<ChameleonBk>();
}

#[test]
fn a_wrong_number_of_coefficients_is_named() {
    for found in [1, 3, 5] {
        let refusal = Divisor::<Bk127>::from_coefficients_vartime(&vec![Field::ONE; found]);
        assert_eq!(refusal, Err(DivisorError::Length { found }));
    }
}
