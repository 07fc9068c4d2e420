extern crate std;

use super::digits::TOP;
use super::table::{COLUMNS, ROWS, column_in};
use super::*;
use crate::jacobian::Divisor;
use kummer_core::{Claim, Modulus, Scheme, plain_ladder, same_point};
use kummer_field::PrimeField;
use kummer_testkit::proof::{Bound, Limbed, ProofLanes, any_elements, assert_equal};
use kummer_testkit::{Random, on_each_backend};
use num_bigint::BigInt;
use std::vec::Vec;

fn order() -> BigInt {
    GaudrySchost::DECIMAL.parse().unwrap()
}

#[test]
fn table_holds_the_odd_multiples() {
    let mut entries = Vec::new();
    for row in ROWS {
        let mut row_entries = std::vec![[[0; COLUMNS]; 8]; 1 << (row.width - 1)];
        for slot in 0..COLUMNS {
            let weight = BigInt::from(1) << (32 * column_in(slot) + row.shift as usize);
            let mut multiple =
                Divisor::<Jacobian>::GENERATOR.multiply_vartime(&weight.to_bytes_le().1);
            let double = multiple.double_vartime();
            for entry in &mut row_entries {
                let [u0, u1, v0, v1] = Vec::from_iter(multiple.coefficients())[..] else {
                    panic!("degree under 2")
                };
                for (i, coefficient) in [u1, u0, v1, v0].map(Fp127::to_u128).into_iter().enumerate()
                {
                    (entry[2 * i][slot], entry[2 * i + 1][slot]) =
                        (coefficient as u64, (coefficient >> 64) as u64);
                }
                multiple = multiple.add_vartime(&double);
            }
        }
        entries.extend(row_entries);
    }
    if std::env::var_os("KUMMER_WRITE_TABLES").is_some() {
        let bytes = Vec::from_iter(
            entries.as_flattened().as_flattened().iter().flat_map(|word| word.to_le_bytes()),
        );
        std::fs::write("src/gaudry_schost/fixed_base/comb/table.bin", bytes).unwrap();
    }
    assert!(ROWS.iter().flat_map(|row| row.entries()).eq(&entries));
    assert_eq!(ROWS.iter().map(|row| row.width).sum::<u32>(), 32);
}

#[test]
fn last_addition_is_never_a_doubling() {
    let top = BigInt::from(TOP[1]) << 128 | BigInt::from(TOP[0]);
    assert_eq!(top, (order() * 7 - 1) / 2 + (BigInt::from(1) << 255));
    assert!(!(order() * 7_u8).bit(128), "the nearest odd multiple of 2^128 is above 7N");
}

/// Small and extreme scalars, and those whose halves are equal around some odd multiple of N.
fn special_scalars() -> Vec<Exponent> {
    let one = || BigInt::from(1);
    let mut integers = Vec::from_iter((-3..=3).map(BigInt::from));
    integers.push(order() / 2);
    for multiple in [1, 3, 5, 7].map(|factor| order() * factor) {
        let high_half = (&multiple >> 128_u32 | one()) << 128;
        integers.push(high_half * 2 - multiple);
    }
    for bit in (32..250).step_by(32) {
        integers.extend([-1, 0, 1].map(|offset| (one() << bit) + offset));
        // The digits below this bit are all at one extreme, then all at the other.
        let round = ((order() * 7_u8) >> bit) << bit;
        integers.extend([&round - 1, &round + 1]);
    }
    Vec::from_iter(integers.into_iter().map(|n| Exponent::reduce(&(n + order()).to_bytes_le().1)))
}

#[test]
fn comb_equals_the_ladder() {
    let mut random = Random(7);
    let mut scalars = special_scalars();
    scalars.extend((0..40).map(|_| Exponent::reduce(&random.bytes::<64>())));
    let expected = Vec::from_iter(
        scalars.iter().map(|n| plain_ladder::<GaudrySchost>(&n.to_bytes(), 250, &GENERATOR)),
    );
    on_each_backend(|_| {
        let [mut secret, mut public] = [(); 2].map(|()| std::vec![GENERATOR; scalars.len()]);
        multiply_each(&scalars, &mut secret);
        multiply_each_vartime(&scalars, &mut public);
        for (i, scalar) in scalars.iter().enumerate() {
            let found = [multiply(scalar), multiply_vartime(scalar), secret[i], public[i]];
            let is_right = found.map(|point| same_point(&point, &expected[i]).holds_vartime());
            assert_eq!(is_right, [true; 4], "scalar {i}");
        }
    });
}

fn is_all_zeros(point: Point) -> bool {
    point.map(Fp127::to_u128) == [0; 4]
}

/// The scalar 0 is the one known to fail, so it is what tests the fallback above.
#[test]
fn the_scalar_zero_fails_an_addition() {
    on_each_backend(|_| assert!(is_all_zeros(attempt(&Exponent::ZERO, Secrecy::Public))));
}

#[test]
fn every_kind_of_failed_addition_ends_in_all_zeros() {
    let height = |x: Fp127| {
        let f = Jacobian::F.iter().rfold(Fp127::ONE, |f, c| f * x + c.unwrap_or(Fp127::ZERO));
        let (y, is_square) = f.sqrt();
        is_square.holds_vartime().then_some([-x, y])
    };
    let mut points = (2..).map(Fp127::from_u128).filter_map(height);
    let [a, b, c] =
        [(); 3].map(|()| Divisor::from_coefficients_vartime(&points.next().unwrap()).unwrap());
    let lift = |divisor: Divisor<Jacobian>| {
        let [u0, u1, v0, v1] = Vec::from_iter(divisor.coefficients())[..] else { panic!() };
        Projective { numerators: Mumford { u1, u0, v1, v0 }, z: Fp127::ONE }
    };
    let image = |sum| project(&sum, &Jacobian::INVARIANTS, &Jacobian::SURFACE_IDENTITY);
    let (p, other, f4) = (a.add_vartime(&b), lift(Divisor::GENERATOR), Some(F4));
    assert!(!is_all_zeros(image(add(&lift(p), &other, f4))));
    for q in [p, -p, a.add_vartime(&c), c.add_vartime(&-a), c.add_vartime(&-p)].map(lift) {
        for failed in [add(&lift(p), &q, f4), add_mixed(&lift(p), &q.numerators, f4)] {
            let mixed = add_mixed(&failed, &other.numerators, f4);
            let later = [failed, mixed, add(&failed, &other, f4), add(&other, &failed, f4)];
            assert!(later.map(image).into_iter().all(is_all_zeros));
        }
    }
}

#[test]
fn a_response_that_fails_an_addition_forges_nothing() {
    let even = Exponent::reduce(&[7; 64]).even();
    let (challenge, commitment) = (&even.to_bytes(), &GaudrySchost::encode(&GENERATOR));
    let claim = Claim { response: &[0; 32], challenge, key: &multiply(&even), commitment };
    on_each_backend(|_| {
        let mut verdicts = [true; 9];
        GaudrySchost::verify_batch_vartime(&[claim; 9], &mut verdicts);
        assert_eq!((GaudrySchost::verify_vartime(&claim), verdicts), (false, [false; 9]));
    });
}

/// A sum, a mixed sum and a projection.
fn additions<R: Ring>([a, b, c, d, e, f, g, h, i, j, k]: [R; 11]) -> Vec<R> {
    let p = Projective { numerators: Mumford { u1: a, u0: b, v1: c, v0: d }, z: e };
    let q = Projective { numerators: Mumford { u1: f, u0: g, v1: h, v0: i }, z: j };
    let sums = [add(&p, &q, Some(k)), add_mixed(&p, &q.numerators, Some(k))];
    let parts = sums.map(|Projective { numerators: n, z }| [n.u1, n.u0, n.v1, n.v0, z]);
    [parts.as_flattened(), &project(&p, &[f, g, h], &[i, j, k, a])].concat()
}

fn prove_additions<const LANES: usize, const N: usize>()
where
    Limbs<ProofLanes<LANES>, N>: Radix,
{
    const MOST: Bound = |width| (3 << (width - 1)) - 1;
    let inputs = core::array::from_fn(|_| any_elements());
    let found = additions(inputs.map(|x| Fp127Lanes(Limbs::<ProofLanes<LANES>, N>::any(&x, MOST))));
    let found = Vec::from_iter(found.iter().map(|x| x.0.read(MOST)));
    for lane in 0..LANES {
        let found = Vec::from_iter(found.iter().map(|x| x[lane]));
        assert_equal(&found, &additions(inputs.map(|x| x[lane])));
    }
}

#[test]
fn proof_of_the_additions() {
    prove_additions::<8, 3>();
    prove_additions::<4, 5>();
}
