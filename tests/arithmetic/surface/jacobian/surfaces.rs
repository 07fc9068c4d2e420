//! Each surface against the curve under it.

use super::common::{METHODS, Named, element, evaluate, random_divisor};
use kummer_core::{Kummer, PointError, Scalar, Scheme, same_point};
use kummer_field::{Field, PrimeField, Ring};
use kummer_surface::jacobian::*;
use kummer_surface::surfaces::*;
use kummer_surface::{Coefficient, GaudrySchost, Squared, Surface};
use kummer_testkit::Random;
use num_bigint::BigUint;

fn same<F: Field>(p: &[F], q: &[F]) -> bool {
    same_point(p, q).holds_vartime()
}

fn equal<F: Field>(p: &[F], q: &[F]) -> bool {
    p.iter().map(|x| x.to_bytes()).eq(q.iter().map(|x| x.to_bytes()))
}

macro_rules! on_surfaces {
    ($check:ident $arguments:tt) => {
        $check::<GaudrySchostRosenhain, GaudrySchost> $arguments;
        $check::<Kummer128Rosenhain, Kummer128Rosenhain> $arguments;
        $check::<ChameleonRosenhain, ChameleonRosenhain> $arguments;
    };
}

fn projection_commutes<C: Named + Rosenhain, S: Surface<Field = C::Field>>(random: &mut Random) {
    let (divisor, scalar) = (random_divisor::<C>(random), random.bytes::<32>());
    let mut p = divisor.project_vartime();
    assert!(Squared::<S>::contains(&p).holds_vartime());
    let multiple = divisor.multiply_vartime(&scalar).project_vartime();
    assert!(same(&Squared::<S>::multiply(&scalar, &p), &multiple));
    p[2] = p[2] + Field::ONE;
    assert!(!Squared::<S>::contains(&p).holds_vartime());
}

#[test]
fn projection_commutes_with_multiplication() {
    for seed in 0..32 {
        on_surfaces!(projection_commutes(&mut Random(seed)));
    }
}

#[test]
fn the_chameleon_agrees_both_ways() {
    for seed in 0..32 {
        let scalar: [u8; 32] = Random(!seed).bytes();
        let divisor = random_divisor::<ChameleonBk>(&mut Random(seed));
        let carried = Divisor::<ChameleonRosenhain>::from(divisor);
        let coefficients: Vec<_> = carried.coefficients().collect();
        assert_eq!(Divisor::from_coefficients_vartime(&coefficients), Ok(carried));
        assert_eq!(Divisor::<ChameleonBk>::from(carried), divisor);

        let by_ladder = Chameleon::multiply(&scalar, &carried.project_vartime());
        for method in METHODS {
            let by_glv = divisor.multiply_glv_vartime::<4>(&scalar, method);
            assert!(same(
                &Divisor::<ChameleonRosenhain>::from(by_glv).project_vartime(),
                &by_ladder
            ));
        }
    }
}

#[test]
fn generators_correspond() {
    assert_eq!(Divisor::<ChameleonRosenhain>::GENERATOR, Divisor::<ChameleonBk>::GENERATOR.into());
    let projected = Divisor::<GaudrySchostRosenhain>::GENERATOR.project_vartime();
    let generator = GaudrySchost::multiply_generator(&Scalar::reduce(&[1]));
    assert_eq!(GaudrySchost::encode(&projected), generator);
}

#[test]
fn constants_follow_from_the_invariants_and_back() {
    fn check<C: Rosenhain, S: Surface<Field = C::Field>>() {
        let [l, m, n] = C::INVARIANTS;
        for root in [Field::ZERO, Field::ONE, l, m, n] {
            assert!(evaluate::<C>(root).is_zero().holds_vartime());
        }
        let [a, b, c, d] = S::MU;
        let dual = [a + b + c + d, a + b - c - d, a - b + c - d, a - b - c + d];
        for (reciprocals, tuple) in [(S::EPSILON, S::MU), (S::DUAL_EPSILON, dual)] {
            let ones: [_; 4] = std::array::from_fn(|i| reciprocals[i].times(tuple[i]));
            assert!(same(&ones, &[Field::ONE; 4]));
        }

        let identity = surface_identity_vartime(&C::INVARIANTS).unwrap();
        let signs = [[a, b, c, d], [-a, -b, c, d], [-a, b, -c, d], [a, -b, -c, d]];
        assert!(signs.iter().any(|signed| same(signed, &identity)));
        for identity in [identity, S::MU] {
            let triples = rosenhain_invariants_vartime(&identity).unwrap();
            assert!(triples.iter().any(|triple| equal(triple, &C::INVARIANTS)));
        }
    }
    on_surfaces!(check());
}

/// The image of the point at `x` on the chameleon's twist, if there is one.
fn twist_point(x: u128) -> Option<<Chameleon as Kummer>::Point> {
    let (x, one) = (element(x), Field::ONE);
    let [l, m, n] = ChameleonRosenhain::INVARIANTS;
    let roots = [(one, m), (l, n), (one, n), (l, m)];
    let p = std::array::from_fn(|i| Chameleon::IDENTITY[i] * (x - roots[i].0) * (x - roots[i].1));
    (!evaluate::<ChameleonRosenhain>(x).sqrt().1.holds_vartime()).then_some(p)
}

#[test]
fn the_chameleons_twist_has_ten_fold_torsion() {
    let order = BigUint::from_bytes_le(&CHAMELEON_TWIST_ORDER);
    let kills = |n: u8, p: &_| {
        same(&Chameleon::multiply(&(&order * n).to_bytes_le(), p), &Chameleon::IDENTITY)
    };
    let mut of_order_ten = 0;
    for p in (2..40).filter_map(twist_point) {
        assert_eq!(Chameleon::decode_vartime(&Chameleon::encode(&p).unwrap()).err(), None);
        assert!(kills(Chameleon::TORSION, &p));
        // Some points of order 10 have a zero coordinate, which is another error.
        let small = Chameleon::multiply(&CHAMELEON_TWIST_ORDER, &p);
        if small.iter().all(|x| !x.is_zero().holds_vartime()) {
            let refusal = Chameleon::decode_vartime(&Chameleon::encode(&small).unwrap());
            assert_eq!(refusal.err(), Some(PointError::SmallOrder));
            of_order_ten += usize::from(!kills(2, &p) && !kills(5, &p));
        }
    }
    assert!(of_order_ten > 0);
}

#[test]
fn bad_points_are_refused() {
    type C = Kummer128Rosenhain;
    let generator = Divisor::<C>::GENERATOR.project_vartime();
    let bytes = Kummer128::encode(&generator).unwrap();
    assert!(same(&Kummer128::decode_vartime(&bytes).unwrap(), &generator));

    let mut off_surface = bytes;
    off_surface[0] ^= 1;
    for bytes in [off_surface, [0xff; 48]] {
        assert_eq!(Kummer128::decode_vartime(&bytes).err(), Some(PointError::Encoding));
    }
    assert!(!Kummer128::contains(&[Field::ZERO; 4]).holds_vartime());

    // X1 = 0 has no encoding. Reversing the coordinates adds a point of order 2, and moves the zero.
    let zero_first = (2..).find_map(with_zero_first_coordinate).unwrap();
    assert_eq!(Kummer128::encode(&zero_first), Err(PointError::ZeroCoordinate));
    let [a, b, c, d] = zero_first;
    let mut bytes = Kummer128::encode(&[d, c, b, a]).unwrap();
    assert_eq!(Kummer128::decode_vartime(&bytes).err(), Some(PointError::ZeroCoordinate));
    bytes[32..].copy_from_slice(&<C as Curve>::Field::MODULUS.to_le_bytes());
    assert_eq!(Kummer128::decode_vartime(&bytes).err(), Some(PointError::Encoding));
}

/// The point (0 : `y` : 1 : t) of the surface over 2^128 - 237, if there is one.
fn with_zero_first_coordinate(y: u128) -> Option<<Kummer128 as Kummer>::Point> {
    type F = <Kummer128 as Kummer>::Field;
    let [a, b, c, d] = Kummer128::IDENTITY;
    let constant =
        |a: F, b: F, c: F, d: F| (a * a + b * b - c * c - d * d) * (a * b - c * d).invert();
    let (f, g, h) = (constant(a, d, b, c), constant(a, c, b, d), constant(a, b, c, d));
    let (y, one) = (element::<F>(y), F::ONE);
    let linear = g * y + h;
    let (root, exists) = (linear.square() - (y * y + one - f * y).mul_small(4)).sqrt();
    exists.holds_vartime().then(|| [Field::ZERO, y, one, (linear + root) * one.double().invert()])
}

fn check_is_the_group_law<C: Rosenhain + Surface<Field = <C as Curve>::Field>>() {
    let multiple = |byte: u8| Divisor::<C>::GENERATOR.multiply_vartime(&[byte; 30]);
    for byte in 1..6 {
        let (p, q) = (multiple(byte), multiple(byte + 100));
        let check = |r: Divisor<C>| {
            Squared::<C>::check_vartime(
                &p.project_vartime(),
                &q.project_vartime(),
                &r.project_vartime(),
            )
        };
        let candidates = [p.add_vartime(&q), p.add_vartime(&-q), p, q.double_vartime()];
        assert_eq!(candidates.map(check), [true, true, false, false]);
    }
}

#[test]
fn check_is_the_group_law_with_large_constants() {
    check_is_the_group_law::<Kummer128Rosenhain>();
    check_is_the_group_law::<ChameleonRosenhain>();
}
