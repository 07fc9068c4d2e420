//! The curve with an endomorphism, through its public interface.

use kummer_core::{Claim, Kummer, MAX_BATCH, Modulus, PointError, Scalar, Scheme, plain_ladder};
use kummer_field::Field;
use kummer_field::fp127i::Fp127i;
use kummer_line::qcurve::{Basis, Multiscalar, Peer, QCurve1271 as K};
use kummer_testkit::vectors::{cases, cases_for, hex_array};
use kummer_testkit::{Random, on_each_backend};
use num_bigint::{BigInt, BigUint};

type Point = [Fp127i; 2];
type Residue = <K as Scheme>::Scalar;

const U: u128 = 1466100457131508421;
const V: u128 = (1 << 126) - 1;

fn point(word: &str) -> Point {
    K::decode_vartime(&hex_array(word)).unwrap()
}

fn order() -> BigUint {
    K::DECIMAL.parse().unwrap()
}

fn random_point(random: &mut Random) -> Point {
    let [real, imaginary] = [(); 2].map(|()| u128::from_le_bytes(random.bytes()));
    [Fp127i::new(real, imaginary), Fp127i::ONE]
}

fn times(scalar: &[u8], p: &Point) -> Point {
    plain_ladder::<K>(scalar, 8 * scalar.len(), p)
}

#[test]
fn known_images_decompositions_and_multiples() {
    for case in cases("endomorphism.txt") {
        let p = point(&case[0]);
        let images = K::images(&p);
        for (image, expected) in [images.psi, images.sum, images.difference].iter().zip(&case[1..])
        {
            assert_eq!(K::encode(image), hex_array(expected));
        }
        let m = Residue::reduce(&hex_array::<32>(&case[4]));
        let pair = Multiscalar::decompose(&m);
        assert_eq!(pair.to_bytes(), hex_array(&format!("{}{}", case[5], case[6])));
        assert_eq!(pair.to_scalar().to_bytes(), m.to_bytes());

        let expected = hex_array(&case[7]);
        on_each_backend(|_| assert_eq!(K::encode(&Basis::new(&p).djb(&pair)), expected));
        assert_eq!(K::encode(&K::ak_vartime(&pair, &p)), expected);
        assert_eq!(K::encode(&K::prac_vartime(&pair, &p)), expected);
    }
}

#[test]
fn known_multiples_by_the_ladder() {
    on_each_backend(|_| {
        for case in cases_for("ladder.txt", "qcurve1271") {
            let (scalar, p, expected) = (hex_array::<32>(&case[0]), point(&case[1]), &case[2]);
            assert_eq!(K::encode(&K::multiply(&scalar, &p)), hex_array(expected));
            assert_eq!(
                K::encode(&K::ladder(&Residue::reduce(&scalar), &p[0])),
                hex_array(expected)
            );
        }
    });
}

#[test]
fn constants_agree_with_their_definitions() {
    assert_eq!(order(), BigUint::from(V).pow(2) + BigUint::from(2 * U * U));
    assert!(times(&order().to_bytes_le(), &K::GENERATOR)[1].is_zero().holds_vartime());
    // Doubling (1 : 1) gives (0 : 4(A + 2)).
    let four_times = K::double(&[Fp127i::ONE; 2])[1];
    assert_eq!(four_times.to_bytes(), ((K::A + Fp127i::new(2, 0)) * Fp127i::new(4, 0)).to_bytes());
    let scalar = |a, b| Multiscalar { a, b }.to_scalar();
    assert!((scalar(0, U) + scalar(V, 0)).is_zero().holds_vartime());
}

#[test]
fn decomposition_is_theorem_one() {
    let (n, u, v) = (BigInt::from(order()), BigInt::from(U), BigInt::from(V));
    let mut random = Random(1);
    let mut scalars: Vec<BigInt> =
        (0..300).map(|_| BigUint::from_bytes_le(&random.bytes::<40>()).into()).collect();
    // On either side of a rounding: vm/N or um/N is as close to a half as it can be.
    for factor in [&u, &v] {
        let inverse = factor.modpow(&(&n - 2), &n);
        scalars.extend([0, 1].map(|side| (&n / 2 + side) * &inverse));
    }
    for m in scalars.iter().map(|m| m % &n) {
        let alpha = (2 * &v * &m + &n) / (2 * &n);
        let minus_beta = (2 * &u * &m + &n) / (2 * &n);
        let a = &m + (3 - &alpha) * &v - 2 * (3 + &minus_beta) * &u;
        let b = (3 - &alpha) * &u + (3 + &minus_beta) * &v;
        let pair = Multiscalar::decompose(&Residue::reduce(&m.to_bytes_le().1));
        assert_eq!((BigInt::from(pair.a), BigInt::from(pair.b)), (a, b));
        assert_eq!((pair.a & pair.b) >> 127, 1);
    }
}

#[test]
fn random_multiscalars_keep_all_but_their_top_bits() {
    let pair = Multiscalar::from_random_bytes(&std::array::from_fn(|i| u8::from(i % 16 == 0)));
    assert_eq!((pair.a, pair.b), ((1 << 127) + 1, (1 << 127) + 1));
}

#[test]
fn chains_agree_on_awkward_multiscalars() {
    let halves = [0, 1, 2, 12, U, V, 2 * U, 2 * V, 3 * U, 3 * V, 1 << 127, u128::MAX];
    let (g, basis) = (K::GENERATOR, Basis::new(&K::GENERATOR));
    for (a, b) in halves.iter().flat_map(|&a| halves.map(|b| (a, b))) {
        let pair = Multiscalar { a, b };
        let expected = times(&pair.to_scalar().to_bytes(), &g);
        let is_right = |p: Point| kummer_core::same_point(&p, &expected).holds_vartime();
        on_each_backend(|backend| assert!(is_right(basis.djb(&pair)), "{a} {b} {backend}"));
        assert!(is_right(K::ak_vartime(&pair, &g)), "{a} {b}");
        assert!(is_right(K::prac_vartime(&pair, &g)), "{a} {b}");
    }
}

/// Keys of every kind: random x-coordinates are on the curve or the twist, with any torsion.
fn random_keys(random: &mut Random, count: usize) -> (Vec<Point>, Vec<Peer>) {
    let points: Vec<Point> = (0..count).map(|_| random_point(random)).collect();
    let peers = points.iter().map(|p| K::parse_peer_vartime(&K::encode(p)).unwrap()).collect();
    (points, peers)
}

#[test]
fn agreement_is_the_multiscalar_on_four_times_the_key() {
    let mut random = Random(2);
    let (points, peers) = random_keys(&mut random, MAX_BATCH);
    let pair = Multiscalar::from_random_bytes(&random.bytes());
    let secret = pair.to_bytes();
    let expected: Vec<_> =
        points.iter().map(|p| K::encode(&K::prac_vartime(&pair, &times(&[4], p)))).collect();
    let peers: Vec<&Peer> = peers.iter().collect();
    on_each_backend(|_| {
        assert_eq!(K::agree(&secret, peers[0]), expected[0]);
        for count in [0, 1, 3, 4, 7, 9, 13, MAX_BATCH] {
            let mut results = vec![[0; 32]; count];
            K::agree_batch(&secret, &peers[..count], &mut results);
            assert_eq!(results, expected[..count]);
        }
        let generator = K::prepare_vartime(&K::GENERATOR);
        assert_eq!(
            K::agree(&secret, &generator),
            K::multiply_generator(&K::secret_scalar(&secret))
        );
    });
}

#[test]
fn generator_batches_equal_the_ladder() {
    let mut random = Random(3);
    let mut scalars: Vec<Residue> =
        (0..21).map(|_| Residue::reduce(&random.bytes::<64>())).collect();
    scalars[2] = Residue::ZERO;
    let expected: Vec<_> =
        scalars.iter().map(|s| K::encode(&times(&s.to_bytes(), &K::GENERATOR))).collect();
    on_each_backend(|_| {
        for count in [0, 1, 8, 21] {
            let mut results = vec![[1; 32]; count];
            K::multiply_generator_batch(&scalars[..count], &mut results);
            assert_eq!(results, expected[..count]);
        }
    });
}

#[test]
fn verification_treats_the_challenge_as_an_integer() {
    let mut random = Random(4);
    let (mut points, mut peers) = random_keys(&mut random, 40);
    let scalar = |random: &mut Random| Residue::reduce(&random.bytes::<64>());
    let mut parts = Vec::new();
    for i in 0..points.len() {
        let h = if i == 1 { Residue::ZERO } else { scalar(&mut random) };
        let (s, r) = if i % 4 == 0 {
            // An honest signature.
            let (d, r) = (scalar(&mut random), scalar(&mut random));
            points[i] = times(&d.to_bytes(), &K::GENERATOR);
            peers[i] = K::prepare_vartime(&points[i]);
            (r - h * d, times(&r.to_bytes(), &K::GENERATOR))
        } else {
            // With s = 0 the claim is R = [h]Q, which a key of any order can meet.
            (Residue::ZERO, times(&h.to_bytes(), &points[i]))
        };
        // The reciprocal is R plus a point of order 2.
        // Claim 1 is false because its R, the identity, has no encoding of its own.
        let is_valid = i % 3 != 2 && i != 1;
        parts.push((
            s.to_bytes(),
            h.to_bytes(),
            K::encode(&if i % 3 == 2 { [r[1], r[0]] } else { r }),
            is_valid,
        ));
    }
    (parts[6].2, parts[6].3) = ([0xFF; 32], false);
    let claims: Vec<Claim<'_, K>> = parts
        .iter()
        .zip(&peers)
        .map(|((response, challenge, commitment, _), key)| Claim {
            response,
            challenge,
            key,
            commitment,
        })
        .collect();
    let expected: Vec<bool> = parts.iter().map(|part| part.3).collect();
    on_each_backend(|_| {
        assert_eq!(claims.iter().map(K::verify_vartime).collect::<Vec<_>>(), expected);
        for count in [0, 2, 11, 40] {
            let mut verdicts = vec![true; count];
            K::verify_batch_vartime(&claims[..count], &mut verdicts);
            assert_eq!(verdicts, expected[..count]);
        }
    });
}

#[test]
fn keys_are_refused_as_the_known_verdicts_say() {
    for case in cases_for("verdicts.txt", "qcurve1271").iter().filter(|case| case[0].len() == 64) {
        let expected = match case[4].as_str() {
            "small-order-key" => Some(PointError::SmallOrder),
            "undecodable-key" => Some(PointError::Encoding),
            _ => None,
        };
        assert_eq!(K::parse_peer_vartime(&hex_array(&case[0])).err(), expected);
    }
}
