//! ed25519-simd, which only verifies. Each item has its own verdict, and its key as bytes.

use ed25519_simd::{VerifyInput, Zip215Verifier};
use graviola::signing::eddsa::Ed25519SigningKey;
use kummer_benches::Case;
use kummer_benches::inputs::{COUNT, blocks};

/// The case on the messages that `message` makes, whose name ends in `suffix`.
pub fn case(suffix: &str, message: fn(&[u8; 32]) -> Vec<u8>) -> Case {
    let inputs = Vec::from_iter(blocks(COUNT).map(|seed| {
        let key = Ed25519SigningKey::from_bytes(&seed).expect("any 32 bytes are a seed");
        let message = &*message(&seed).leak();
        VerifyInput {
            public_key: key.public_key().as_bytes(),
            signature: key.sign(message),
            message,
        }
    }));
    let (mut verifier, mut verdicts) = (Zip215Verifier::new(), vec![false; inputs.len()]);
    let batch = move || {
        verifier.verify_batch(&inputs, &mut verdicts);
        assert!(verdicts.iter().all(|&is_valid| is_valid));
    };
    Case::new(format!("peers/ed25519-simd/batch-verify{suffix}"), batch).per(COUNT)
}
