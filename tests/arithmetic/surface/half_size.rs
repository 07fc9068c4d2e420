//! Verification with half-size scalars, against the full ladders.

use kummer_core::{Claim, Kummer, Modulus, Scalar, Scheme, plain_ladder, same_point};
use kummer_field::{Backend, backend::Engine, dispatch};
use kummer_surface::internals::Integer;
use kummer_surface::internals::curves::{Exponent, GENERATOR, GaudrySchost, Point};
use kummer_surface::internals::encoding::begin_decoding_vartime;
use kummer_surface::internals::half_size::euclid::short_multiplier_vartime;
use kummer_surface::internals::half_size::verdict::verdict_vartime;
use kummer_testkit::{Random, on_backend};
use num_bigint::BigUint;

type K = GaudrySchost;

/// The verdict on the one back end that has this method.
fn halved(claim: &Claim<'_, K>) -> Option<bool> {
    fn on<E: Engine>(engine: E, claim: &Claim<'_, K>) -> Option<bool> {
        if const { E::HAS_52 } {
            return verdict_vartime(
                engine,
                claim,
                begin_decoding_vartime(claim.commitment).unwrap(),
            );
        }
        unreachable!("it needs 52-bit multipliers")
    }
    dispatch!(|engine| on(engine, claim))
}

fn order() -> BigUint {
    K::DECIMAL.parse().unwrap()
}

fn bytes(n: &BigUint) -> [u8; 32] {
    let mut bytes = n.to_bytes_le();
    bytes.resize(32, 0);
    bytes.try_into().unwrap()
}

fn scalar(random: &mut Random) -> Exponent {
    Exponent::reduce(&random.bytes::<64>())
}

/// Challenges with huge quotients at each depth, or too short to need a step.
fn special_challenges() -> Vec<[u8; 32]> {
    let one = || BigUint::from(1_u8);
    let mut challenges = Vec::from_iter((0..5_u8).map(BigUint::from));
    challenges.extend([order() - 1_u8, order(), order() + 1_u8, (one() << 250) - 2_u8]);
    for bits in (2..250).step_by(13) {
        challenges.extend([one() << bits, ((order() * 2_u8 / ((one() << bits) + 1_u8)) >> 1) << 1]);
    }
    challenges.iter().map(bytes).collect()
}

#[test]
fn multipliers_are_odd_and_about_half_as_long() {
    let length = |h: &[u8; 32]| {
        let v = short_multiplier_vartime(&Integer::from_bytes(h), || {});
        let v = BigUint::from_bytes_le(&v.to_bytes::<32>());
        assert!(v.bit(0));
        let u = &v * BigUint::from_bytes_le(h) % (order() * 2_u8);
        v.bits().max((order() * 2_u8 - &u).min(u).bits())
    };
    let mut random = Random(1);
    let lengths = Vec::from_iter((0..5000).map(|_| length(&scalar(&mut random).even().to_bytes())));
    assert!(lengths.iter().all(|&bits| bits < 136));
    assert!(lengths.iter().sum::<u64>() < 126 * 5000);
    assert!(special_challenges().iter().all(|h| length(h) <= 251));
}

fn multiple(scalar: &[u8; 32], p: &Point) -> Point {
    plain_ladder::<K>(scalar, 256, p)
}

/// These permutations add points of order 2.
fn with_torsion(p: Point, torsion: usize) -> Point {
    core::array::from_fn(|i| p[i ^ torsion])
}

fn twist_point(random: &mut Random) -> Point {
    let is_on_twist = |p: &Point| {
        let killed = multiple(&bytes(&(order() * 2_u8)), p);
        !same_point(&killed, &K::IDENTITY).holds_vartime()
    };
    std::iter::repeat_with(|| K::decode_vartime(&random.bytes()))
        .flatten()
        .find(is_on_twist)
        .unwrap()
}

/// The verdicts on one s and h: for keys and commitments with and without torsion, or on the twist.
/// Each is the plain one, and the one by half-size scalars.
fn verdicts(random: &mut Random, s: Exponent, h: &[u8; 32]) -> Vec<(bool, Option<bool>)> {
    let (d, twist, response) = (scalar(random), twist_point(random), s.to_bytes());
    let on_generator = |n: Exponent| multiple(&n.to_bytes(), &GENERATOR);
    let (honest, hd) = (on_generator(d), Exponent::reduce(h) * d);
    let (sum, p) = (on_generator(s + hd), on_generator(s));
    let mut verdicts = Vec::new();
    for key in [honest, with_torsion(honest, 1), twist] {
        let q = multiple(h, &key);
        let others = [on_generator(s - hd), with_torsion(sum, 1), with_torsion(sum, 2)];
        for r in [sum, p, q, twist, K::IDENTITY].into_iter().chain(others) {
            let commitment = &K::encode(&r);
            let claim = Claim::<K> { response: &response, challenge: h, key: &key, commitment };
            let plain = K::check_vartime(&p, &q, &r);
            assert_eq!(K::verify_vartime(&claim), plain);
            let halved = halved(&claim);
            assert!(halved.is_none_or(|verdict| verdict == plain));
            verdicts.push((plain, halved));
        }
    }
    verdicts
}

#[test]
fn verdicts_are_those_of_the_full_ladders() {
    on_backend(Backend::Avx512, || {
        let mut random = Random(2);
        for _ in 0..10 {
            let (s, h) = (scalar(&mut random), scalar(&mut random).even().to_bytes());
            let verdicts = verdicts(&mut random, s, &h);
            assert!(verdicts.iter().all(|(_, halved)| halved.is_some()));
            assert_eq!(verdicts.iter().filter(|(plain, _)| *plain).count(), 4);
        }
    });
}

#[test]
fn special_scalars_keep_their_verdicts() {
    let mut random = Random(3);
    let odd = (-scalar(&mut random).even()).to_bytes();
    on_backend(Backend::Avx512, || {
        for h in special_challenges().into_iter().chain([odd]) {
            for s in [scalar(&mut random), Exponent::ZERO] {
                assert!(verdicts(&mut random, s, &h).iter().any(|(plain, _)| *plain));
            }
        }
    });
}

#[test]
fn a_commitment_with_a_zero_coordinate_is_left_to_the_full_ladder() {
    let cases = kummer_testkit::vectors::cases_for("verdicts.txt", "gaudry-schost");
    let case = cases.iter().find(|case| case[4] == "zero-coordinate-key").unwrap();
    let commitment = &kummer_testkit::vectors::hex_array(&case[0]);
    let even = &scalar(&mut Random(4)).even().to_bytes();
    let claim = Claim::<K> { response: even, challenge: even, key: &GENERATOR, commitment };
    on_backend(Backend::Avx512, || assert_eq!(halved(&claim), None));
    assert!(!K::verify_vartime(&claim));
}
