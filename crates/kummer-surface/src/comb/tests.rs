extern crate std;

use super::builder::{lift_vartime, write_table_vartime};
use super::digits::{TOP, recode};
use super::sum::{F4, image};
use super::table::{COLUMNS, ENTRY_ROWS, WINDOWS, column_in};
use super::*;
use crate::curves::{Exponent, GENERATOR, GaudrySchost, Point};
use crate::jacobian::formulas::{Mumford, Projective, add, add_mixed, project};
use crate::jacobian::{Curve, Divisor, GaudrySchostRosenhain as Jacobian};
use kummer_core::table::Row;
use kummer_core::{Claim, Kummer, Modulus, Scalar, Scheme, plain_ladder, same_point};
use kummer_field::fp127::{Fp127, Limbs, Products, Radix};
use kummer_field::{Field, PrimeField};
use kummer_testkit::proof::{Bound, Limbed, ProofLanes, any_elements, assert_equal};
use kummer_testkit::{Random, assert_table_file, on_each_backend};
use num_bigint::BigInt;
use std::vec::Vec;

type K = GaudrySchost;

fn order() -> BigInt {
    GaudrySchost::DECIMAL.parse().unwrap()
}

#[test]
fn table_holds_the_odd_multiples() {
    let mut table = std::vec![Row::default(); TABLE_ROWS];
    assert!(write_table_vartime(Jacobian::GENERATOR, &mut table));
    assert_table_file("src/comb/table.bin", &table);
    for (window, slot) in WINDOWS.iter().flat_map(|w| (0..COLUMNS).map(move |slot| (w, slot))) {
        let weight = BigInt::from(1) << (32 * column_in(slot) + window.shift as usize);
        let mut multiple = Divisor::<Jacobian>::GENERATOR.multiply_vartime(&weight.to_bytes_le().1);
        let double = multiple.double_vartime();
        for entry in table[window.first_row..].chunks(ENTRY_ROWS).take(window.entries()) {
            let word = |row: usize| u128::from(entry[row].0[slot]);
            let found = [2, 0, 6, 4].map(|row| word(row + 1) << 64 | word(row));
            assert!(multiple.coefficients().map(Fp127::to_u128).eq(found));
            multiple = multiple.add_vartime(&double);
        }
    }
    assert_eq!(WINDOWS.iter().map(|window| window.width).sum::<u32>(), 32);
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
        multiply_generator(&scalars, &mut secret);
        multiply_vartime(&[TABLE.unwrap()], &scalars, &mut public);
        for (i, scalar) in scalars.iter().enumerate() {
            let mut alone = [[GENERATOR]; 2];
            multiply_generator(&[*scalar], &mut alone[0]);
            multiply_vartime(&[TABLE.unwrap()], &[*scalar], &mut alone[1]);
            // The scalar 0 is the one known to fail.
            let is_zero = scalar.is_zero().holds_vartime();
            let found = [secret[i], alone[0][0], public[i], alone[1][0]];
            let is_right = found.map(|point| same_point(&point, &expected[i]).holds_vartime());
            assert_eq!(is_right, [true, true, !is_zero, !is_zero], "scalar {i}");
            assert_eq!(found.each_ref().map(has_failed_vartime), is_right.map(|right| !right));
        }
    });
}

fn is_all_zeros(point: Point) -> bool {
    has_failed_vartime(&point)
}

/// Divisors of degree 1.
fn curve_points() -> impl Iterator<Item = Divisor<Jacobian>> {
    (2..).map(Fp127::from_u128).filter_map(|x| {
        let f = Jacobian::F.iter().rfold(Fp127::ONE, |f, c| f * x + c.unwrap_or(Fp127::ZERO));
        Divisor::from_coefficients_vartime(&[-x, f.sqrt().0]).ok()
    })
}

#[test]
fn every_kind_of_failed_addition_ends_in_all_zeros() {
    let [a, b, c] = Vec::from_iter(curve_points().take(3))[..] else { unreachable!() };
    let lift = |divisor: Divisor<Jacobian>| {
        let [u0, u1, v0, v1] = Vec::from_iter(divisor.coefficients())[..] else { panic!() };
        Projective { numerators: Mumford { u1, u0, v1, v0 }, z: Fp127::ONE }
    };
    let image = |sum| image(&sum);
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
    let claim = Claim {
        response: &[0; 32],
        challenge,
        key: &K::multiply(challenge, &GENERATOR),
        commitment,
    };
    on_each_backend(|_| {
        let mut verdicts = [true; 9];
        GaudrySchost::verify_batch_vartime(&[claim; 9], &mut verdicts);
        assert_eq!((GaudrySchost::verify_vartime(&claim), verdicts), (false, [false; 9]));
    });
}

#[test]
fn points_of_the_jacobian_lift_and_others_do_not() {
    let (mut random, mut counts) = (Random(8), [0; 2]);
    for p in std::iter::repeat_with(|| K::decode_vartime(&random.bytes())).flatten().take(60) {
        let killed = K::multiply(&(order() * 2_u8).to_bytes_le().1, &p);
        let is_on_jacobian = same_point(&killed, &K::IDENTITY).holds_vartime();
        let divisor = lift_vartime(&p).map(|Mumford { u1, u0, v1, v0 }| {
            Divisor::<Jacobian>::from_coefficients_vartime(&[u0, u1, v0, v1]).unwrap()
        });
        assert_eq!(divisor.is_some(), is_on_jacobian);
        assert!(divisor.is_none_or(|d| same_point(&d.project_vartime(), &p).holds_vartime()));
        counts[usize::from(is_on_jacobian)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 15));
}

/// The key D / m, where D has degree 1 and order N.
fn key_over(m: &BigInt) -> Point {
    let d = curve_points().find(Divisor::is_in_subgroup_vartime).unwrap();
    let inverse = m.modpow(&(order() - 2), &order());
    let key = K::encode(&d.multiply_vartime(&inverse.to_bytes_le().1).project_vartime());
    std::println!("D / {m} is {key:02x?}");
    K::parse_peer_vartime(&key).unwrap()
}

/// The key's table, or an empty one.
fn table_of(key: &Point) -> Vec<Row> {
    let mut table = std::vec![Row::default(); K::KEY_TABLE_ROWS];
    if K::write_key_table_vartime(key, &mut table) { table } else { Vec::new() }
}

#[test]
fn a_key_whose_table_meets_an_exception_has_none() {
    // The key, its double, two entries, the weight of a window, and the last entry of all.
    for m in [1, 2, 3, 31, 32].map(BigInt::from).into_iter().chain([BigInt::from(63) << 250]) {
        assert!(table_of(&key_over(&m)).is_empty());
    }
    // This is no entry.
    assert!(!table_of(&key_over(&33.into())).is_empty());
}

/// What the digits of these windows and slots add up to.
fn partial_sum(scalar: &Exponent, windows: &[usize], slots: &[usize]) -> BigInt {
    let term = |window: usize, slot: usize| {
        let (window, bits) = (WINDOWS[window], recode(scalar)[slot]);
        let most = (1 << window.width) - 1;
        let digit = BigInt::from(2 * (bits >> window.shift & most)) - most;
        digit << (32 * column_in(slot) + window.shift as usize)
    };
    windows.iter().flat_map(|&window| slots.iter().map(move |&slot| term(window, slot))).sum()
}

#[test]
fn a_key_that_fails_the_comb_keeps_its_verdicts() {
    let (h, all) = (Exponent::reduce(&[9; 64]).even(), [0, 1, 2, 3, 4, 5]);
    // Every back end reaches each half and the whole. The others are first additions.
    let halves = [[0, 2, 4, 6], [1, 3, 5, 7]].map(|slots| partial_sum(&h, &all, &slots));
    let everywhere = [&halves[0] + &halves[1], halves[0].clone(), halves[1].clone()];
    let firsts = [(&[0, 1][..], &[0][..]), (&[0], &[0, 4]), (&[0], &[0, 2])];
    let somewhere = firsts.map(|(windows, slots)| partial_sum(&h, windows, slots));
    for (index, m) in everywhere.iter().chain(&somewhere).enumerate() {
        let (key, challenge) = (&key_over(m), &h.to_bytes());
        let table = &table_of(key)[..];
        assert!(is_table(table));
        // With s = 0, the commitment must be [h]Q itself.
        let commitments = [K::multiply(challenge, key), GENERATOR].map(|r| K::encode(&r));
        let claims = Vec::from_iter((0..9).map(|i| Claim::<K> {
            response: &[0; 32],
            challenge,
            key,
            commitment: &commitments[i % 2],
        }));
        let expected = Vec::from_iter((0..9).map(|i| i % 2 == 0));
        on_each_backend(|_| {
            let (mut points, mut verdicts) = ([GENERATOR; 9], [false; 9]);
            multiply_vartime(&[table], &[h; 9], &mut points);
            assert!(index >= everywhere.len() || points.iter().all(has_failed_vartime));
            K::verify_prepared_batch_vartime(&claims, &[table; 9], &mut verdicts);
            assert_eq!(verdicts[..], expected);
            let alone = [0, 1].map(|i| K::verify_prepared_vartime(&claims[i], table));
            assert_eq!(alone, [true, false]);
        });
    }
}

/// A sum, a mixed sum and a projection.
fn additions<R: Products>([a, b, c, d, e, f, g, h, i, j, k]: [R; 11]) -> Vec<R> {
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
    const MOST: Bound = |width| (1 << width) + (1 << (width - 6));
    let inputs = core::array::from_fn(|_| any_elements());
    let found = additions(inputs.map(|x| Limbs::<ProofLanes<LANES>, N>::any(&x, MOST)));
    let found = Vec::from_iter(found.iter().map(|x| x.read(MOST)));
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
