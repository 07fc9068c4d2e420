//! X25519 against RFC 7748 and against x25519-dalek.

use crate::support::key;
use kummer_testkit::vectors::hex_array;
use kummer_testkit::{Random, on_each_backend};
use qdsa::x25519::{BASE_POINT, PublicKey, StaticSecret, x25519};

#[test]
fn rfc_7748_vectors() {
    let cases = [
        [
            "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
            "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
            "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        ],
        [
            "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
            "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
            "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        ],
    ];
    on_each_backend(|_| {
        for [scalar, u, product] in cases.map(|case| case.map(hex_array)) {
            assert_eq!(x25519(scalar, u), product);
        }
    });
}

#[test]
fn rfc_7748_agreement() {
    let [alice, alice_public, bob, bob_public, shared] = [
        "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a",
        "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
        "5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb",
        "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f",
        "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    ]
    .map(hex_array);
    on_each_backend(|_| {
        for (own, public, peer) in
            [(alice, alice_public, bob_public), (bob, bob_public, alice_public)]
        {
            assert_eq!((x25519(own, BASE_POINT), x25519(own, peer)), (public, shared));
            let secret = StaticSecret::from_bytes(&own);
            assert_eq!((secret.as_bytes(), secret.public_key().to_bytes()), (&own, public));
            assert_eq!(
                secret.diffie_hellman(&PublicKey::from_bytes(&peer).unwrap()).as_bytes(),
                shared
            );
        }
    });
}

#[test]
fn rfc_7748_thousand_iterations() {
    let first = hex_array("422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079");
    let last = hex_array("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51");
    let iterate = |n| (0..n).fold((BASE_POINT, BASE_POINT), |(k, u), _| (x25519(k, u), k)).0;
    on_each_backend(|_| assert_eq!((iterate(1), iterate(1000)), (first, last)));
}

/// 0, 1, 2 (on the twist), 9, p - 1, p, p + 1, 2^255 - 1 and the two points of order 8; each
/// with its top bit clear and set.
pub fn edge_points() -> Vec<[u8; 32]> {
    let low = |byte| std::array::from_fn(|i| if i == 0 { byte } else { 0 });
    let high = |byte| std::array::from_fn(|i| [[0xFF, 0x7F][i / 31], byte][usize::from(i == 0)]);
    let order_8 = [
        "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
        "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
    ];
    let clear: Vec<[u8; 32]> =
        [&[0, 1, 2, 9].map(low)[..], &[0xEC, 0xED, 0xEE, 0xFF].map(high), &order_8.map(hex_array)]
            .concat();
    let set = |u: &[u8; 32]| std::array::from_fn(|i| u[i] | if i == 31 { 0x80 } else { 0 });
    clear.iter().flat_map(|u| [*u, set(u)]).collect()
}

#[test]
fn equals_x25519_dalek() {
    let mut random = Random(5);
    let mut inputs: Vec<_> = (0..200).map(|_| (random.bytes(), random.bytes())).collect();
    for u in edge_points() {
        inputs.extend([[0; 32], [0xFF; 32], u, random.bytes()].map(|scalar| (scalar, u)));
    }
    let theirs: Vec<_> = inputs.iter().map(|&(k, u)| x25519_dalek::x25519(k, u)).collect();
    // Seven of the ten edge points have small order.
    assert_eq!(theirs.iter().filter(|&&product| product == [0; 32]).count(), 7 * 2 * 4);
    on_each_backend(|_| {
        for (&(scalar, u), theirs) in inputs.iter().zip(&theirs) {
            assert_eq!(x25519(scalar, u), *theirs, "{u:02x?}");
        }
    });
}

#[test]
fn a_key_pair_exports_its_x25519_key() {
    let pair = key(1);
    let exported = StaticSecret::from(&pair);
    assert_eq!(
        x25519_dalek::x25519(*exported.as_bytes(), BASE_POINT),
        pair.public_key().to_bytes()
    );
    assert_eq!(pair.public_key().verify(b"", &exported.sign(b"")), Ok(()));
}

#[test]
fn an_x25519_key_does_what_a_key_pair_does() {
    use qdsa::kem::{Encapsulate, TryDecapsulate};

    let key = StaticSecret::from_bytes(&[1; 32]);
    let (ciphertext, shared) = key.public_key().encapsulate();
    assert_eq!(key.try_decapsulate(&ciphertext), Ok(shared));
    assert_eq!(qdsa::batch::sign(&key, &[b"message"]), [key.sign(b"message")]);
    let peers = [*StaticSecret::from_bytes(&[2; 32]).public_key()];
    assert_eq!(qdsa::batch::diffie_hellman(&key, &peers), [key.diffie_hellman(&peers[0])]);
    let signature = key.sign_with_context(b"context", b"message");
    assert_eq!(key.public_key().verify_with_context(b"context", b"message", &signature), Ok(()));
}

#[test]
fn imported_public_keys_are_masked_and_reduced() {
    use kummer_testkit::vectors::hex_array;
    use qdsa::x25519::{PublicKey, x25519};

    // The second vector of RFC 7748's section 5.2, whose top bit is set.
    let [private, u, product] = [
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ]
    .map(hex_array::<32>);
    let key = StaticSecret::from_bytes(&private);
    assert_eq!(key.diffie_hellman(&PublicKey::from_x25519_bytes(&u).unwrap()).as_bytes(), product);
    assert_eq!(PublicKey::from_bytes(&u), Err(qdsa::Error::Encoding));

    // Around the prime, with and without the top bit.
    for (low, top) in (0xE0..=0xFF).flat_map(|low| [(low, 0x7F), (low, 0xFF)]) {
        let mut u = [0xFF; 32];
        (u[0], u[31]) = (low, top);
        match PublicKey::from_x25519_bytes(&u) {
            Ok(peer) => assert_eq!(key.diffie_hellman(&peer).as_bytes(), x25519(private, u)),
            Err(error) => {
                assert!(matches!(error, qdsa::Error::WeakKey(_)));
                assert_eq!(x25519(private, u), [0; 32]);
            }
        }
    }
    assert!(matches!(PublicKey::from_x25519_bytes(&u[1..]), Err(qdsa::Error::Length { .. })));
}

#[test]
fn the_pkcs8_and_spki_traits() {
    use qdsa::pkcs8::LineEnding;
    use qdsa::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};

    fn through_pem<K: DecodePrivateKey + EncodePrivateKey, P: DecodePublicKey + EncodePublicKey>(
        private: &str,
        public: &str,
    ) {
        let key = K::from_pkcs8_pem(private).unwrap();
        assert_eq!(*key.to_pkcs8_pem(LineEnding::LF).unwrap(), private);
        let key = P::from_public_key_pem(public).unwrap();
        assert_eq!(key.to_public_key_pem(LineEnding::LF).unwrap(), public);
    }
    type Public = qdsa::x25519::PublicKey;
    let key = StaticSecret::from_bytes(&[1; 32]);
    through_pem::<StaticSecret, Public>(&key.to_pkcs8_pem(), &key.public_key().to_public_key_pem());

    let (mut private, mut public) = (key.to_pkcs8_der(), key.public_key().to_public_key_der());
    public[43] |= 0x80;
    let read = <Public as DecodePublicKey>::from_public_key_der;
    assert_eq!(read(&public).as_ref(), Ok(key.public_key()));
    // Ed25519's identifier.
    (private[11], public[8]) = (112, 112);
    assert!(read(&public).is_err());
    assert!(<StaticSecret as DecodePrivateKey>::from_pkcs8_der(&private).is_err());
}
