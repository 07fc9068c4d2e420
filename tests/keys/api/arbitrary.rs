//! Whatever a fuzzer's bytes are, the keys and signatures made of them parse.

use ::arbitrary::{Arbitrary, Unstructured};
use kummer_testkit::Random;
use qdsa::x25519::StaticSecret;
use qdsa::{Fingerprint, KeyPair, PreparedKey, any};
use std::collections::HashSet;

fn values<T: for<'a> Arbitrary<'a>>(count: u64) -> Vec<T> {
    let random = (0..count).map(|seed| Random(seed).bytes::<140>().to_vec());
    let extreme =
        (0..7).flat_map(|curve| [0, 0xFF].map(|fill| [&[curve][..], &[fill; 139]].concat()));
    let inputs = random.chain(extreme).chain([vec![], vec![3]]);
    inputs.map(|bytes| T::arbitrary(&mut Unstructured::new(&bytes)).unwrap()).collect()
}

#[test]
fn public_values_parse_and_differ() {
    let (keys, signatures) = (values::<any::PublicKey>(200), values::<any::Signature>(200));
    for (key, signature) in keys.iter().zip(&signatures) {
        assert_eq!(any::PublicKey::from_bytes(key.curve(), key.as_bytes()), Ok(*key));
        assert_eq!(
            any::Signature::from_bytes(signature.curve(), signature.as_bytes()),
            Ok(*signature)
        );
        assert!(key.verify(b"", signature).is_err());
    }
    assert!(keys.iter().collect::<HashSet<_>>().len() >= 200);
    assert!(signatures.iter().collect::<HashSet<_>>().len() >= 200);
    assert_eq!(keys.iter().map(any::PublicKey::curve).collect::<HashSet<_>>().len(), 7);
    assert!(values::<Fingerprint>(9).iter().collect::<HashSet<_>>().len() >= 9);
    assert!(values::<PreparedKey>(2).iter().any(|key| key.table_len() > 0));
}

#[test]
fn secret_keys_sign() {
    let keys = values::<any::KeyPair>(40);
    assert!(keys.iter().any(|key| key.as_x25519().is_some()));
    let seeded = values::<KeyPair>(2).into_iter().map(any::KeyPair::from);
    for key in seeded.chain(values::<StaticSecret>(2).into_iter().map(Into::into)).chain(keys) {
        assert_eq!(key.public_key().verify(b"", &key.sign(b"")), Ok(()));
    }
}
