//! Whole operations and batches against the plain ladder.

use kummer_core::{Claim, MAX_BATCH, PointError, Scalar, Scheme, plain_ladder};
use kummer_field::{ByteArray, Field, Ring};
use kummer_line::{Curve25519, Kl2519, Kl2663, Kl25519};
use kummer_testkit::vectors::{cases_for, hex};
use kummer_testkit::{Random, on_each_backend};

/// Around the widths of both vectors, and the remainders that go to single ladders.
const LENGTHS: [usize; 8] = [0, 1, 2, 3, 6, 11, 18, MAX_BATCH];

fn plain<K: Scheme>(scalar: &[u8], p: &K::Point) -> K::Encoding {
    K::encode(&plain_ladder::<K>(scalar, 8 * scalar.len(), p))
}

fn agreements<K: Scheme>(clamp: fn(&[u8; 64]) -> K::Multiplier) {
    let mut random = Random(2);
    // Random coordinates: on the curve or its twist, with any torsion.
    let points: Vec<K::Point> = (0..MAX_BATCH)
        .map(|_| {
            let mut point = K::GENERATOR;
            point.as_mut()[0] = K::Field::ONE.mul_small(random.word() as i32 >> 9).invert();
            point
        })
        .collect();
    let peers: Vec<K::Peer> = points.iter().map(K::prepare_vartime).collect();
    let peers: Vec<&K::Peer> = peers.iter().collect();
    for digest in [[0xFF; 64], random.bytes()] {
        let secret = clamp(&digest);
        let expected: Vec<_> = points.iter().map(|p| plain::<K>(secret.as_ref(), p)).collect();
        on_each_backend(|_| {
            assert_eq!(K::agree(&secret, peers[5]), expected[5]);
            for length in LENGTHS {
                let mut results = vec![K::Encoding::ZERO; length];
                K::agree_batch(&secret, &peers[..length], &mut results);
                assert_eq!(results, expected[..length]);
            }
        });
    }
}

#[test]
fn agreements_equal_the_plain_ladder() {
    agreements::<Curve25519>(|digest| Curve25519::clamp(*digest.first_chunk().unwrap()));
    agreements::<Kl2519>(Kl2519::clamp);
    agreements::<Kl25519>(Kl25519::clamp);
    agreements::<Kl2663>(Kl2663::clamp);
}

fn generator_multiples<K: Scheme>(ladder: fn(&[u8], usize) -> K::Point) {
    let (mut random, small) = (Random(3), |n: u8| K::Scalar::reduce(&[n]));
    let mut scalars = vec![small(1), small(0), small(2), -small(1)];
    scalars.resize_with(MAX_BATCH, || K::Scalar::reduce(&random.bytes::<64>()));
    let multiple = |scalar: &K::Scalar| plain::<K>(scalar.to_bytes().as_ref(), &K::GENERATOR);
    let expected: Vec<_> = scalars.iter().map(multiple).collect();
    on_each_backend(|_| {
        for (scalar, expected) in scalars.iter().zip(&expected).take(8) {
            assert_eq!(K::multiply_generator(scalar), *expected);
            assert_eq!(K::encode(&ladder(scalar.to_bytes().as_ref(), K::Scalar::BITS)), *expected);
        }
        for length in LENGTHS {
            let mut results = vec![K::Encoding::ZERO; length];
            K::multiply_generator_batch(&scalars[..length], &mut results);
            assert_eq!(results, expected[..length]);
        }
    });
}

#[test]
fn generator_multiples_equal_the_plain_ladder() {
    generator_multiples::<Curve25519>(Curve25519::generator_ladder);
    generator_multiples::<Kl2519>(Kl2519::generator_ladder);
    generator_multiples::<Kl25519>(Kl25519::generator_ladder);
    generator_multiples::<Kl2663>(Kl2663::generator_ladder);
}

fn verdicts<K: Scheme>(challenge: fn(&[u8; 64]) -> <K::Scalar as Scalar>::Bytes) {
    let mut random = Random(4);
    let make = |index: usize| {
        let [d, s] = [(); 2].map(|()| K::Scalar::reduce(&random.bytes::<64>()));
        let s = if index == 5 { K::Scalar::ZERO } else { s };
        let h = challenge(&random.bytes());
        let product = K::Scalar::reduce(h.as_ref()) * d;
        let multiple = |n: K::Scalar| plain::<K>(n.to_bytes().as_ref(), &K::GENERATOR);
        let (commitment, holds) = match index % 5 {
            0 | 4 => (multiple(s + product), true),
            1 => (multiple(s + product + d), false),
            2 => (multiple(s - product), true),
            _ => (ByteArray::from_slice(&vec![0xFF; K::Encoding::LEN]).unwrap(), false),
        };
        ((s.to_bytes(), h, K::parse_peer_vartime(&multiple(d)).unwrap(), commitment), holds)
    };
    let (parts, expected): (Vec<_>, Vec<_>) = (0..MAX_BATCH).map(make).unzip();
    let claims: Vec<Claim<'_, K>> = parts
        .iter()
        .map(|(response, challenge, key, commitment)| Claim {
            response,
            challenge,
            key,
            commitment,
        })
        .collect();
    on_each_backend(|_| {
        assert_eq!(claims[..10].iter().map(K::verify_vartime).collect::<Vec<_>>(), expected[..10]);
        for length in LENGTHS {
            let mut verdicts: Vec<bool> = expected[..length].iter().map(|holds| !holds).collect();
            K::verify_batch_vartime(&claims[..length], &mut verdicts);
            assert_eq!(verdicts, expected[..length]);
        }
    });
}

#[test]
fn each_claim_gets_its_own_verdict() {
    verdicts::<Curve25519>(|digest| <Curve25519 as Scheme>::Scalar::reduce(digest).to_bytes());
    verdicts::<Kl2519>(Kl2519::clamp);
    verdicts::<Kl25519>(Kl25519::clamp);
    verdicts::<Kl2663>(Kl2663::clamp);
}

fn keys<K: Scheme>(name: &str) {
    for case in cases_for("verdicts.txt", name) {
        let Some(bytes) = K::Encoding::from_slice(&hex(&case[0])) else { continue };
        let error = K::parse_peer_vartime(&bytes).err();
        assert_eq!(error.is_some(), case[3] == "bad-key", "{name} {case:?}");
        assert_eq!(error == Some(PointError::Encoding), case[4] == "undecodable-key");
    }
}

#[test]
fn exactly_the_bad_keys_are_refused() {
    keys::<Curve25519>("curve25519");
    keys::<Kl2519>("kl2519");
    keys::<Kl25519>("kl25519");
    keys::<Kl2663>("kl2663");
}
