//! X25519 keys in PEM and DER. The input is read as a file, and again as the contents of a block.

use base64ct::{Base64, Encoding};
use qdsa::file::{self, Kind};
use qdsa::pkcs8::{DecodePrivateKey, DecodePublicKey};
use qdsa::x25519::{PublicKey, StaticSecret, x25519};

pub fn run(data: &[u8]) {
    let kind = file::identify(data).map(|header| header.kind);
    if let Ok(key) = StaticSecret::from_file_bytes(data) {
        assert!(matches!(kind, Ok(Kind::X25519SecretKey | Kind::SecretKey)));
        assert_eq!(StaticSecret::from_pkcs8_pem(&key.to_pkcs8_pem()), Ok(key));
    }
    if let Ok(key) = PublicKey::from_file_bytes(data) {
        assert!(kind.is_ok());
        assert_eq!(PublicKey::from_public_key_pem(&key.to_public_key_pem()), Ok(key));
    }

    let digits = Base64::encode_string(data);
    let block = |label| format!("-----BEGIN {label}-----\n{digits}\n-----END {label}-----\n");
    let (private, public) =
        (StaticSecret::from_pkcs8_der(data), PublicKey::from_public_key_der(data));
    assert_eq!(
        StaticSecret::from_pkcs8_pem(&block("PRIVATE KEY")).as_ref().ok(),
        private.as_ref().ok()
    );
    assert_eq!(PublicKey::from_public_key_pem(&block("PUBLIC KEY")).ok(), public.ok());
    // The `pkcs8` crate's traits are stricter than our own readers, and never differ from them.
    if let Ok(key) = <StaticSecret as DecodePrivateKey>::from_pkcs8_der(data) {
        assert_eq!(private, Ok(key));
    }
    if let Ok(key) = <PublicKey as DecodePublicKey>::from_public_key_der(data) {
        assert_eq!(public, Ok(key));
    }
    if let Ok(key) = private {
        assert!(data.windows(32).any(|window| window == key.as_bytes()));
        assert_eq!(StaticSecret::from_file_bytes(data), Ok(key));
    }
    if let Ok(key) = public {
        let same = |u: &[u8; 32]| x25519([1; 32], *u) == x25519([1; 32], key.to_bytes());
        assert!(data.windows(32).filter_map(<[u8]>::first_chunk).take(20).any(same));
        assert_eq!(PublicKey::from_file_bytes(data), Ok(key));
    }
}
