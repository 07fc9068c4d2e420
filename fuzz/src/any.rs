//! Values whose curve is read at run time: from text, bare hex and `serde` they are exactly what the
//! typed forms read.

use crate::{Curve, hex};
use qdsa::x25519::StaticSecret;
use qdsa::{ExposedSecret, Fingerprint, KeyPair, PublicKey, Signature, any};

pub fn run(data: &[u8]) {
    let typed = on_curves!(read_typed).map(|read| read(data));
    let x25519 = || StaticSecret::from_file_bytes(data).ok().map(any::KeyPair::from);
    let key = typed.iter().find_map(|found| found.0.clone()).or_else(x25519);
    assert_eq!(any::KeyPair::from_file_bytes(data).ok(), key);
    assert_eq!(any::PublicKey::from_file_bytes(data).ok(), typed.iter().find_map(|found| found.1));
    let signature = any::Signature::from_file_bytes(data);
    assert_eq!(signature.ok(), typed.iter().find_map(|found| found.2));
    if let Ok(signature) = signature {
        let again = signature.to_string().parse::<any::Signature>().unwrap();
        assert_eq!((again, again.is_sha256()), (signature, signature.is_sha256()));
    }

    let text = String::from_utf8_lossy(data);
    on_curves!(from_hex).iter().for_each(|check| check(&text));
    let fingerprint = text.parse::<Fingerprint>().ok().map(|read| read.as_bytes().to_vec());
    assert_eq!(fingerprint, spelt_bytes(&text).filter(|bytes| bytes.len() == 16));
    if let Ok(curve) = text.parse::<any::Curve>() {
        assert_eq!(curve.name(), text.to_ascii_lowercase());
    }

    crate::serde::check(data, |text| String::from_utf8_lossy(text).parse::<Fingerprint>());
    crate::serde::check(data, any::PublicKey::from_file_bytes);
    crate::serde::check(data, any::Signature::from_file_bytes);
    crate::serde::check(data, |text| any::KeyPair::from_file_bytes(text).map(ExposedSecret));
}

type Found = (Option<any::KeyPair>, Option<any::PublicKey>, Option<any::Signature>);

fn read_typed<C: Curve>(data: &[u8]) -> Found {
    (
        KeyPair::<C>::from_file_bytes(data).ok().map(Into::into),
        PublicKey::<C>::from_file_bytes(data).ok().map(Into::into),
        Signature::<C>::from_file_bytes(data).ok().map(Into::into),
    )
}

fn from_hex<C: Curve>(text: &str) {
    let (bytes, curve) = (spelt_bytes(text), any::Curve::of::<C>());
    let key = PublicKey::<C>::from_hex(text);
    assert_eq!(key.ok(), bytes.as_ref().and_then(|bytes| PublicKey::from_bytes(bytes).ok()));
    assert_eq!(any::PublicKey::from_hex(curve, text), key.map(Into::into));
    let signature = Signature::<C>::from_hex(text);
    assert_eq!(signature.ok(), bytes.and_then(|bytes| Signature::from_bytes(&bytes).ok()));
    assert_eq!(any::Signature::from_hex(curve, text), signature.map(Into::into));
}

/// The bytes of a text that has hex digits and nothing else.
fn spelt_bytes(text: &str) -> Option<Vec<u8>> {
    let pair = |at: usize| u8::from_str_radix(text.get(at..at + 2)?, 16).ok();
    let bytes: Vec<u8> = (0..text.len()).step_by(2).map(pair).collect::<Option<_>>()?;
    hex(&bytes).eq_ignore_ascii_case(text).then_some(bytes)
}
