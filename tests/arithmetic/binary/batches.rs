//! Each item of a batch gets the answer of the single call, whatever its neighbours are.

use super::common::{element, encode};
use binary_kummer::{Bkl251, LeftToRightScalar};
use kummer_core::{Claim, Kummer, MAX_BATCH, PointError, Scalar, Scheme};
use kummer_field::Field;
use kummer_field::gf251::Gf251;
use kummer_testkit::{Random, on_each_backend};

type ModOrder = <Bkl251 as Scheme>::Scalar;

const LENGTHS: [usize; 8] = [0, 1, 2, 3, 5, 8, MAX_BATCH - 7, MAX_BATCH + 1];

#[test]
fn shared_secrets() {
    let mut random = Random(1);
    let secret = *LeftToRightScalar::clamp(random.bytes()).as_bytes();
    let mut peers: Vec<_> = (0..=MAX_BATCH).map(|_| element(random.bytes())).collect();
    // Parsing refuses these. They put a zero into the shared inversion.
    (peers[1], peers[6]) = (Gf251::ONE, Gf251::ZERO);
    let single = |&x: &Gf251| encode(Bkl251::multiply(&secret, &[x, Gf251::ONE]));
    let expected: Vec<_> = peers.iter().map(single).collect();
    assert_eq!([expected[1], expected[6]], [[0; 32]; 2]);
    on_each_backend(|_| {
        for count in LENGTHS {
            let mut results = vec![[0xFF; 32]; count];
            Bkl251::agree_batch(&secret, &Vec::from_iter(&peers[..count]), &mut results);
            assert_eq!(results, expected[..count]);
        }
    });
}

#[test]
fn verdicts() {
    let mut random = Random(2);
    let mut item = |i: usize| {
        let [d, r, mut h] = [(); 3].map(|()| ModOrder::reduce(&random.bytes::<64>()));
        let key = Bkl251::parse_peer_vartime(&Bkl251::multiply_generator(&d)).unwrap();
        let r = if i % 11 == 1 { h * d } else { r };
        let mut commitment = Bkl251::multiply_generator(&r);
        match i % 11 {
            2 => commitment[0] ^= 1,
            3 => h = ModOrder::ZERO,
            4 => commitment[31] |= 8,
            7 => commitment = [0; 32],
            _ => {}
        }
        let response = if i % 11 == 9 { r - h * d + d } else { r - h * d };
        (response.to_bytes(), h.to_bytes(), key, commitment)
    };
    let items: Vec<_> = (0..=MAX_BATCH).map(&mut item).collect();
    let claims = items.iter().map(|(response, challenge, key, commitment)| Claim::<Bkl251> {
        response,
        challenge,
        key,
        commitment,
    });
    let claims: Vec<_> = claims.collect();
    let expected: Vec<_> = (0..=MAX_BATCH).map(|i| ![2, 4, 7, 9].contains(&(i % 11))).collect();
    on_each_backend(|_| {
        assert_eq!(claims.iter().map(Bkl251::verify_vartime).collect::<Vec<_>>(), expected);
        for count in LENGTHS {
            let mut verdicts: Vec<_> = expected[..count].iter().map(|verdict| !verdict).collect();
            Bkl251::verify_batch_vartime(&claims[..count], &mut verdicts);
            assert_eq!(verdicts, expected[..count]);
        }
    });
}

#[test]
fn weak_keys_are_refused_by_cause() {
    let cause = |bytes| Bkl251::parse_peer_vartime(&bytes).err();
    assert_eq!(cause([0; 32]), Some(PointError::SmallOrder));
    assert_eq!(cause(Gf251::ONE.to_bytes()), Some(PointError::SmallOrder));
    assert_eq!(cause([8; 32]), Some(PointError::Encoding));
    assert_eq!(cause([7; 32]), None);
}
