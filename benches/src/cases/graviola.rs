//! X25519 and Ed25519 in graviola. Its shared secret is the yardstick.

use crate::Case;
use crate::inputs::{COUNT, blocks, kibibyte};
use graviola::key_agreement::x25519::StaticPrivateKey;
use graviola::signing::eddsa::{Ed25519SigningKey, Ed25519VerifyingKey};

fn signing_key(seed: &[u8; 32]) -> Ed25519SigningKey {
    Ed25519SigningKey::from_bytes(seed).expect("any 32 bytes are a seed")
}

/// The cases.
pub fn cases() -> Vec<Case> {
    let key = signing_key(&[7; 32]);
    let encodings = blocks(COUNT).map(|seed| signing_key(&seed).public_key().as_bytes());
    let signed = blocks(COUNT).map(|block| {
        let key = signing_key(&block);
        (key.public_key(), block, key.sign(&block))
    });
    let long_key = signing_key(&[7; 32]);
    let long = || {
        blocks(COUNT).map(|block| {
            let (key, message) = (signing_key(&block), kibibyte(&block));
            (key.public_key(), key.sign(&message), message)
        })
    };
    vec![
        Case::cycling("peers/graviola-ed25519/sign-1k", long(), move |(_, _, message)| {
            long_key.sign(message)
        }),
        Case::cycling("peers/graviola-ed25519/verify-1k", long(), |(key, signature, message)| {
            key.verify(signature, message).expect("the signature is valid")
        }),
        Case::cycling("peers/graviola-x25519/keygen", blocks(COUNT), |seed| {
            StaticPrivateKey::from_array(seed).public_key()
        }),
        Case::cycling("peers/graviola-ed25519/keygen", blocks(COUNT), signing_key),
        Case::cycling("peers/graviola-ed25519/parse-key", encodings, |bytes| {
            Ed25519VerifyingKey::from_bytes(bytes).expect("the key is valid")
        }),
        Case::cycling("peers/graviola-ed25519/sign", blocks(COUNT), move |block| key.sign(block)),
        Case::cycling("peers/graviola-ed25519/verify", signed, |(key, message, signature)| {
            key.verify(signature, message).expect("the signature is valid")
        }),
    ]
}
