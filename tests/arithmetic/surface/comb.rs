//! The combs and their tables, against the ladder and the Jacobian.

use kummer_core::table::Row;
use kummer_core::{Claim, Kummer, Modulus, Scalar, Scheme, plain_ladder, same_point};
use kummer_field::fp127::{Fp127, Limbs, Radix};
use kummer_field::{Arithmetic, Eager, Field, Lazy, PrimeField, dispatch};
use kummer_surface::internals::comb::builder::{lift_vartime, write_table_vartime};
use kummer_surface::internals::comb::digits::TOP;
use kummer_surface::internals::comb::group::{element, image};
use kummer_surface::internals::comb::public::{
    BLOCKS, ENTRIES, OFFSETS, TABLE_ROWS, TEETH, signs_vartime,
};
use kummer_surface::internals::comb::windows::{COLUMNS, ENTRY_ROWS, WINDOWS, column_in};
use kummer_surface::internals::comb::*;
use kummer_surface::internals::curves::{Exponent, GENERATOR, GaudrySchost, Point};
use kummer_surface::jacobian::formulas::{Mumford, Projective, add, add_mixed, double, project};
use kummer_surface::jacobian::{Curve, Divisor, GaudrySchostRosenhain as Jacobian};
use kummer_testkit::proof::{Bound, Limbed, ProofLanes, any_elements, assert_equal};
use kummer_testkit::{Random, assert_table_file, on_each_backend};
use num_bigint::BigInt;

type K = GaudrySchost;

fn order() -> BigInt {
    GaudrySchost::DECIMAL.parse().unwrap()
}

fn generator_times(n: &BigInt) -> Divisor<Jacobian> {
    Divisor::GENERATOR.multiply_vartime(&n.to_bytes_le().1)
}

#[test]
fn the_table_for_secret_scalars_holds_the_odd_multiples() {
    let mut table = std::vec![Row::default(); TABLE_ROWS];
    for (window, slot) in WINDOWS.iter().flat_map(|w| (0..COLUMNS).map(move |slot| (w, slot))) {
        let mut multiple =
            generator_times(&(BigInt::from(1) << (32 * column_in(slot) + window.shift as usize)));
        let double = multiple.double_vartime();
        for entry in table[window.first_row..].chunks_mut(ENTRY_ROWS).take(window.entries()) {
            for (row, x) in
                [2, 0, 6, 4].into_iter().zip(multiple.coefficients().map(Fp127::to_u128))
            {
                (entry[row].0[slot], entry[row + 1].0[slot]) = (x as u64, (x >> 64) as u64);
            }
            multiple = multiple.add_vartime(&double);
        }
    }
    assert_table_file("../../crates/kummer-surface/src/comb/secret.bin", &table);
    assert_eq!(WINDOWS.iter().map(|window| window.width).sum::<u32>(), 32);
}

/// What a row of a table for public scalars is a multiple by.
fn entry(row: usize) -> BigInt {
    let (block, signs) = (row / ENTRIES, row % ENTRIES + ENTRIES);
    let tooth =
        |t: usize| (BigInt::from(2 * (signs >> t & 1)) - 1) << (OFFSETS * (TEETH * block + t));
    (0..TEETH).map(tooth).sum()
}

#[test]
fn the_table_for_public_scalars_holds_the_sums_of_teeth() {
    let mut table = std::vec![Row::default(); TABLE_ROWS];
    assert!(write_table_vartime(Jacobian::GENERATOR, &mut table));
    assert_table_file("../../crates/kummer-surface/src/comb/public.bin", &table);
    for (row, Row(words)) in table.iter().enumerate().step_by(3) {
        let found = [2, 0, 6, 4].map(|i| element(words[i], words[i + 1]));
        assert_eq!(Divisor::from_coefficients_vartime(&found), Ok(generator_times(&entry(row))));
    }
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
        dispatch!(WideAndLight, |cpu| multiply_generator(cpu, &scalars, &mut secret));
        let bytes = Vec::from_iter(scalars.iter().map(|n| n.to_bytes()));
        K::multiply_by_comb_vartime(&bytes, &[TABLE.unwrap()], &mut public);
        for (i, scalar) in scalars.iter().enumerate() {
            let mut alone = [[GENERATOR]; 2];
            dispatch!(WideAndLight, |cpu| multiply_generator(cpu, &[*scalar], &mut alone[0]));
            K::multiply_by_comb_vartime(&bytes[i..=i], &[TABLE.unwrap()], &mut alone[1]);
            // The scalar 0 is the one known to fail.
            let is_zero = scalar.is_zero().holds_vartime();
            let found = [secret[i], alone[0][0], public[i], alone[1][0]];
            let is_right = found.map(|point| same_point(&point, &expected[i]).holds_vartime());
            assert_eq!(is_right, [true, true, !is_zero, !is_zero], "scalar {i}");
            assert_eq!(found.map(is_all_zeros), is_right.map(|right| !right));
        }
    });
}

fn is_all_zeros(point: Point) -> bool {
    point == [Fp127::ZERO; 4]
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
    let (p, other, f4) = (a.add_vartime(&b), lift(Divisor::GENERATOR), Jacobian::F[4]);
    assert!(!is_all_zeros(image(add::<Eager<_>, _>(&lift(p), &other, f4))));
    for q in [p, -p, a.add_vartime(&c), c.add_vartime(&-a), c.add_vartime(&-p)].map(lift) {
        for failed in [
            add::<Eager<_>, _>(&lift(p), &q, f4),
            add_mixed::<Eager<_>, _>(&lift(p), &q.numerators, f4),
        ] {
            let mixed = add_mixed::<Eager<_>, _>(&failed, &other.numerators, f4);
            let later = [
                failed,
                mixed,
                add::<Eager<_>, _>(&failed, &other, f4),
                add::<Eager<_>, _>(&other, &failed, f4),
                add::<Eager<_>, _>(&double::<Eager<_>, _>(&failed, [f4; 3]), &other, f4),
            ];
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
    // The key, its double, a tooth, a sum of teeth, and entries.
    let entries = [0, 77, TABLE_ROWS - 1].map(entry);
    for m in [1, 2, 16, 17].map(BigInt::from).into_iter().chain(entries) {
        assert!(table_of(&key_over(&m)).is_empty());
    }
    // The builder never meets this.
    assert!(!table_of(&key_over(&3.into())).is_empty());
}

#[test]
fn a_key_that_fails_the_comb_keeps_its_verdicts() {
    let h = Exponent::reduce(&[9; 64]).even();
    let signs = signs_vartime(&h.to_bytes());
    let sum = |blocks: usize, offset: usize| -> BigInt {
        let term =
            |i: usize| (BigInt::from(2 * (signs[i / 32] >> (i % 32) & 1)) - 1) << (i - offset);
        (offset..32 * blocks).step_by(OFFSETS).map(term).sum()
    };
    // The first addition, an offset's sum, the first doubling, the addition after it, and the last.
    let (top, whole) =
        (sum(BLOCKS, 3), (0..OFFSETS).map(|offset| sum(BLOCKS, offset) << offset).sum());
    for m in &[sum(2, 0), sum(BLOCKS, 1), &top * 2, &top * 2 + sum(BLOCKS, 2), whole] {
        let (key, challenge) = (&key_over(m), &h.to_bytes());
        let table = &table_of(key)[..];
        assert!(table.len() == TABLE_ROWS);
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
            K::multiply_by_comb_vartime(&[*challenge; 9], &[table], &mut points);
            assert!(points.into_iter().all(is_all_zeros));
            kummer_core::verify_batch_vartime(&claims, &[table; 9], &mut verdicts);
            assert_eq!(verdicts[..], expected);
            let alone = [0, 1].map(|i| kummer_core::verify_vartime(&claims[i], table));
            assert_eq!(alone, [true, false]);
        });
    }
}

/// A sum, a mixed sum, a double and a projection.
fn additions<A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    [a, b, c, d, e, f, g, h, i, j, k]: [R; 11],
) -> Vec<R> {
    let p = Projective { numerators: Mumford { u1: a, u0: b, v1: c, v0: d }, z: e };
    let q = Projective { numerators: Mumford { u1: f, u0: g, v1: h, v0: i }, z: j };
    let sums = [
        add::<A, R>(&p, &q, Some(k)),
        add_mixed::<A, R>(&p, &q.numerators, Some(k)),
        double::<A, R>(&p, [Some(i), Some(j), Some(k)]),
    ];
    let parts = sums.map(|Projective { numerators: n, z }| [n.u1, n.u0, n.v1, n.v0, z]);
    [parts.as_flattened(), &project::<A, R>(&p, &[f, g, h], &[i, j, k, a])].concat()
}

fn prove_additions<const LANES: usize, const N: usize>()
where
    Limbs<ProofLanes<LANES>, N>: Radix,
{
    const MOST: Bound = |width| (1 << width) + (1 << (width - 6));
    let inputs = core::array::from_fn(|_| any_elements());
    let found = additions::<Lazy<Limbs<_, N>>, _>(
        inputs.map(|x| Limbs::<ProofLanes<LANES>, N>::any(&x, MOST)),
    );
    let found = Vec::from_iter(found.iter().map(|x| x.read(MOST)));
    for lane in 0..LANES {
        let found = Vec::from_iter(found.iter().map(|x| x[lane]));
        assert_equal(&found, &additions::<Eager<_>, _>(inputs.map(|x| x[lane])));
    }
}

#[test]
fn proof_of_the_additions() {
    prove_additions::<8, 3>();
    prove_additions::<4, 5>();
}
