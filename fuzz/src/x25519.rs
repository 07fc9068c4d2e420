//! X25519, singly, in batches and through typed keys, against x25519-dalek.

use crate::batch::{LONGEST, compare};
use crate::{input::Input, on_each_backend};
use qdsa::x25519::{BASE_POINT, PublicKey, StaticSecret, x25519};

pub fn run(data: &[u8]) {
    let mut input = Input(data);
    let (scalar, u) = (input.number(), input.number());
    let expected = x25519_dalek::x25519(scalar, u);
    on_each_backend(|backend| assert_eq!(x25519(scalar, u), expected, "on {backend}"));

    input.choose_backend();
    let key = StaticSecret::from_bytes(&scalar);
    assert_eq!(key.public_key().to_bytes(), x25519_dalek::x25519(scalar, BASE_POINT));
    let imported = PublicKey::from_x25519_bytes(&u);
    let shared = imported.ok().map(|peer| key.diffie_hellman(&peer).as_bytes().to_vec());
    assert_eq!(shared, (expected != [0; 32]).then(|| expected.to_vec()));
    assert_eq!(PublicKey::from_bytes(&u).ok(), imported.ok().filter(|peer| peer.to_bytes() == u));

    if !input.0.is_empty() {
        let pairs = [(scalar, u), (u, scalar), (input.number(), input.number())];
        compare(input, pairs, LONGEST, |(k, u)| x25519_dalek::x25519(k, u), qdsa::batch::x25519);
    }
}
