//! Several keys from one secret.

use crate::support::shake;
use qdsa::{Curve25519, GaudrySchost, KeyPair, any};
use std::collections::HashSet;

const MASTER: &[u8; 32] = &[7; 32];

#[test]
fn each_curve_and_label_has_the_specified_seed_and_no_two_are_the_same() {
    let mut seeds = HashSet::from([*MASTER]);
    for &curve in any::Curve::ALL {
        for label in [&b""[..], b"\0", b"signing", &[1; 400]] {
            let seed = shake(&[format!("qDSA derived seed\0{curve}\0").as_bytes(), MASTER, label]);
            assert_eq!(
                any::KeyPair::derive(curve, MASTER, label),
                any::KeyPair::from_seed(curve, &seed)
            );
            assert!(seeds.insert(seed));
        }
    }
}

#[test]
fn typed_keys_are_derived_alike() {
    let on_any = |curve| any::KeyPair::derive(curve, MASTER, b"label");
    assert_eq!(
        on_any(any::Curve::GaudrySchost),
        KeyPair::<GaudrySchost>::derive(MASTER, b"label").into()
    );
    assert_eq!(
        on_any(any::Curve::Curve25519),
        KeyPair::<Curve25519>::derive(MASTER, b"label").into()
    );
}
