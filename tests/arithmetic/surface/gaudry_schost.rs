//! The Gaudry-Schost surface against known answers, and its back ends against the plain formulas.

use kummer_core::{Claim, Kummer, MAX_BATCH, PointError, Scalar, Scheme, plain_ladder};
use kummer_surface::GaudrySchost as K;
use kummer_testkit::vectors::{cases_for, hex, hex_array};
use kummer_testkit::{Random, on_each_backend};

type Exponent = <K as Scheme>::Scalar;
type Point = <K as Kummer>::Point;

/// On the surface or its twist, with any torsion.
fn random_point(random: &mut Random) -> Point {
    std::iter::repeat_with(|| K::decode_vartime(&random.bytes())).flatten().next().unwrap()
}

fn random_scalar(random: &mut Random) -> Exponent {
    Exponent::reduce(&random.bytes::<64>())
}

#[test]
fn ladder_gives_the_known_answers() {
    let cases = [
        cases_for("ladder.txt", "gaudry-schost"),
        cases_for("authors-ladder.txt", "gaudry-schost"),
    ];
    assert_eq!(K::encode(&K::GENERATOR), hex_array(&cases[0][0][1]));
    on_each_backend(|_| {
        for case in cases.concat() {
            let point = K::decode_vartime(&hex_array(&case[1])).unwrap();
            assert_eq!(K::encode(&K::multiply(&hex(&case[0]), &point)), hex_array(&case[2]));
        }
    });
}

#[test]
fn ladders_equal_the_plain_formulas() {
    on_each_backend(|_| {
        let mut random = Random(1);
        let scalars =
            [[0; 32], [0xFF; 32]].into_iter().chain((0..30).map(|seed| Random(seed).bytes()));
        for scalar in scalars {
            let point = random_point(&mut random);
            assert_eq!(
                K::encode(&K::multiply(&scalar, &point)),
                K::encode(&plain_ladder::<K>(&scalar, 256, &point))
            );
        }
    });
}

#[test]
fn whatever_decodes_encodes_to_the_same_bytes() {
    let mut random = Random(2);
    let small = (0..36_u8).map(|n| {
        let mut bytes = [0; 32];
        (bytes[0], bytes[16], bytes[15], bytes[31]) =
            (n % 3, n / 3 % 3, (n / 9 % 2) << 7, (n / 18) << 7);
        bytes
    });
    let mut decoded = 0;
    for bytes in small.chain(std::iter::repeat_with(|| random.bytes()).take(400)) {
        if let Some(point) = K::decode_vartime(&bytes) {
            assert_eq!(K::encode(&point), bytes);
            decoded += 1;
        }
    }
    assert!(decoded > 80);
}

#[test]
fn weak_keys_are_refused_by_cause() {
    for case in cases_for("verdicts.txt", "gaudry-schost") {
        let expected = match case[4].as_str() {
            "short-key" => continue,
            "undecodable-key" => Some(PointError::Encoding),
            "small-order-key" => Some(PointError::SmallOrder),
            "zero-coordinate-key" => Some(PointError::ZeroCoordinate),
            _ => None,
        };
        assert_eq!(K::parse_peer_vartime(&hex_array(&case[0])).err(), expected, "{}", case[4]);
    }
}

#[test]
fn batches_equal_single_calls() {
    on_each_backend(|_| {
        let mut random = Random(3);
        for count in [0, 1, 2, 3, 4, 7, 8, 11, MAX_BATCH] {
            let secret = random_scalar(&mut random).even().to_bytes();
            let mut scalars: Vec<_> = (0..count).map(|_| random_scalar(&mut random)).collect();
            scalars.iter_mut().skip(1).step_by(5).for_each(|scalar| *scalar = Exponent::ZERO);
            let peers: Vec<_> = (0..count).map(|_| random_point(&mut random)).collect();
            let mut results = vec![[0; 32]; count];

            K::agree_batch(&secret, &Vec::from_iter(&peers), &mut results);
            assert_eq!(results, Vec::from_iter(peers.iter().map(|peer| K::agree(&secret, peer))));
            K::multiply_generator_batch(&scalars, &mut results);
            assert_eq!(results, Vec::from_iter(scalars.iter().map(K::multiply_generator)));
        }
    });
}

#[test]
fn claims_hold_for_the_sum_and_the_difference_alone() {
    let mut random = Random(4);
    let parts = Vec::from_iter((0..21).map(|i| {
        let [d, h, s] = [(); 3].map(|()| random_scalar(&mut random));
        let s = if i == 0 { Exponent::ZERO } else { s };
        let key = K::parse_peer_vartime(&K::multiply_generator(&d)).unwrap();
        let commitment = match i % 5 {
            0 => K::multiply_generator(&(s + h * d)),
            1 => K::multiply_generator(&(s - h * d)),
            2 => K::multiply_generator(&(s + h)),
            3 => random.bytes(),
            _ => [0xFF; 32],
        };
        (s.to_bytes(), h.to_bytes(), key, commitment)
    }));
    let claims =
        Vec::from_iter(parts.iter().map(|(response, challenge, key, commitment)| Claim::<K> {
            response,
            challenge,
            key,
            commitment,
        }));
    let expected = Vec::from_iter((0..claims.len()).map(|i| i % 5 < 2));
    on_each_backend(|_| {
        assert_eq!(Vec::from_iter(claims.iter().map(K::verify_vartime)), expected);
        let mut verdicts = vec![false; claims.len()];
        K::verify_batch_vartime(&claims, &mut verdicts);
        assert_eq!(verdicts, expected);
    });
}

#[test]
fn prepared_verdicts_are_the_plain_ones() {
    let mut random = Random(5);
    // Honest keys, and then any: on the twist, or of mixed order.
    let parts = Vec::from_iter((0..MAX_BATCH + 11).map(|i| {
        let [d, h, s] = [(); 3].map(|()| random_scalar(&mut random));
        let is_honest = i % 4 != 3;
        let honest = K::multiply(&d.to_bytes(), &K::GENERATOR);
        let key = if is_honest { honest } else { random_point(&mut random) };
        let (h, s) =
            (if i == 1 { Exponent::ZERO } else { h }, if is_honest { s } else { Exponent::ZERO });
        let commitment = match i % 3 {
            0 => K::multiply_generator(&d),
            _ if is_honest => K::multiply_generator(&(s - h * d)),
            _ => K::encode(&K::multiply(&h.to_bytes(), &key)),
        };
        let mut table = vec![Default::default(); K::KEY_TABLE_ROWS];
        if !K::write_key_table_vartime(&key, &mut table) {
            assert!(!is_honest || table.is_empty());
            table.clear();
        }
        (s.to_bytes(), h.to_bytes(), key, commitment, table)
    }));
    let claims = Vec::from_iter(parts.iter().map(|(response, challenge, key, commitment, _)| {
        Claim::<K> { response, challenge, key, commitment }
    }));
    let tables = Vec::from_iter(parts.iter().map(|part| &part.4[..]));
    assert!(tables.iter().filter(|table| table.is_empty()).count() > 12);
    let expected = Vec::from_iter((0..claims.len()).map(|i| i % 3 != 0));
    on_each_backend(|_| {
        let mut verdicts = vec![false; claims.len()];
        kummer_core::verify_batch_vartime(&claims, &tables, &mut verdicts);
        assert_eq!(verdicts, expected);
        for i in 0..12 {
            assert_eq!(kummer_core::verify_vartime(&claims[i], tables[i]), expected[i]);
            assert_eq!(K::verify_vartime(&claims[i]), expected[i]);
        }
    });
}

#[test]
fn the_tuned_check_is_the_plain_one() {
    let mut random = Random(6);
    for _ in 0..20 {
        let (base, other) = (random_point(&mut random), random_point(&mut random));
        let [p, q, sum, difference, wrong] =
            [200, 41, 241, 159, 240].map(|n| K::multiply(&[n], &base));
        let off_surface = [sum[0], sum[1], sum[2], sum[3] + sum[0]];
        for (r, holds) in
            [(sum, true), (difference, true), (wrong, false), (other, false), (off_surface, false)]
        {
            assert_eq!(K::check_vartime(&p, &q, &r), holds);
            assert_eq!(kummer_surface::Squared::<K>::check_vartime(&p, &q, &r), holds);
        }
    }
}
