//! commonware's own Ed25519. A batch has one verdict, and takes its keys as bytes.

use commonware_codec::DecodeExt;
use commonware_cryptography::{BatchEntry, BatchVerifier};
use commonware_cryptography_curve25519::signing::{SigningKey, VerifyingKey};
use commonware_parallel::Sequential;
use kummer_benches::Case;
use kummer_benches::inputs::{COUNT, blocks};

const NAMESPACE: &[u8] = b"";

fn signing_key(seed: &[u8; 32]) -> SigningKey {
    SigningKey::decode(seed.to_vec()).expect("any 32 bytes are a seed")
}

/// The cases on the messages that `message` makes, whose names end in `suffix`.
pub fn cases(suffix: &str, message: fn(&[u8; 32]) -> Vec<u8>) -> Vec<Case> {
    let name = |operation| format!("peers/commonware-ed25519/{operation}{suffix}");
    let signed = || {
        blocks(COUNT).map(|seed| {
            let (key, message) = (signing_key(&seed), message(&seed));
            (key.verifying_key(), key.sign(NAMESPACE, &message), message)
        })
    };
    let (key, items, mut rng) = (signing_key(&[7; 32]), Vec::from_iter(signed()), rand::rng());
    let batch = move || {
        assert!(VerifyingKey::verify_batch(
            &mut rng,
            &items,
            |_, (public_key, signature, message)| BatchEntry {
                namespace: NAMESPACE,
                message,
                public_key,
                signature
            },
            &Sequential,
        ));
    };
    vec![
        Case::cycling(name("sign"), signed(), move |(_, _, message)| key.sign(NAMESPACE, message)),
        Case::cycling(name("verify"), signed(), |(key, signature, message)| {
            assert!(key.verify(NAMESPACE, message, signature))
        }),
        Case::new(name("batch-verify"), batch).per(COUNT),
    ]
}
