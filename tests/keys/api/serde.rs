//! `serde`, in a human-readable format and a binary one.

use crate::support::key;
use qdsa::x25519::StaticSecret;
use qdsa::{Curve, Curve25519, ExposedSecret, KeyPair, Kl25519, PublicKey, Signature, any, qid};
use serde::{Serialize, de::DeserializeOwned, de::IntoDeserializer, de::value};

on_each_curve!(round_trips, keys_stored_with_no_name_load, kinds_do_not_mix);

fn round_trip<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(
    value: T,
    text: &str,
    bytes: &[u8],
) {
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, format!("\"{text}\""));
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value);
    assert_eq!(serde_json::from_reader::<_, T>(json.as_bytes()).unwrap(), value);
    assert!(serde_json::from_str::<T>(&format!("\"{}\"", &text[..text.len() - 2])).is_err());

    let framed = |bytes: &[u8]| [&[bytes.len() as u8], bytes].concat();
    assert_eq!(postcard::to_allocvec(&value).unwrap(), framed(bytes));
    assert_eq!(postcard::from_bytes::<T>(&framed(bytes)).unwrap(), value);

    // Some formats give bytes as a sequence.
    let as_sequence = |bytes: &[u8]| -> Result<T, serde::de::value::Error> {
        T::deserialize(bytes.to_vec().into_deserializer())
    };
    assert_eq!(as_sequence(bytes).unwrap(), value);
    for wrong in [&bytes[..0], &bytes[..bytes.len() - 1], &[bytes, &[0]].concat(), &[0; 99]] {
        assert!(postcard::from_bytes::<T>(&framed(wrong)).is_err() && as_sequence(wrong).is_err());
    }
}

fn round_trips<C: Curve>() {
    let key = key::<C>(1);
    let (public, signature) = (*key.public_key(), key.sign(b""));
    let identity = *qid::SecretKey::derive_from(&key).public_key();
    round_trip(public, &public.to_string(), &named(C::NAME, public.as_bytes()));
    let fingerprint = public.fingerprint();
    round_trip(fingerprint, &fingerprint.to_string(), fingerprint.as_bytes());
    round_trip(signature, &signature.to_string(), signature.as_bytes());
    round_trip(identity, &identity.to_string(), &named(C::NAME, identity.as_bytes()));
    let stored = [key.as_seed(), public.as_bytes()].concat();
    round_trip(ExposedSecret(key.clone()), &key.to_secret_text(), &named(C::NAME, &stored));
}

#[test]
fn x25519_keys_round_trip() {
    let key = StaticSecret::from_bytes(&[0xFF; 32]);
    let stored = [key.as_bytes(), key.public_key().as_bytes()].concat();
    round_trip(ExposedSecret(key.clone()), &key.to_secret_text(), &named("x25519", &stored));
    assert_eq!(from_binary(&stored), Ok(ExposedSecret(key)));
    let error = from_binary::<ExposedSecret<KeyPair<Curve25519>>>(&named("x25519", &stored));
    assert!(error.unwrap_err().starts_with("wrong kind"));
}

fn named(name: &str, bytes: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &[0], bytes].concat()
}

fn from_binary<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    T::deserialize(value::BytesDeserializer::<value::Error>::new(bytes)).map_err(|e| e.to_string())
}

/// The first two formats stored a typed key as its bytes alone.
fn keys_stored_with_no_name_load<C: Curve>() {
    let key = key::<C>(1);
    let (public, identity) = (*key.public_key(), *qid::SecretKey::derive_from(&key).public_key());
    assert_eq!(from_binary(public.as_bytes()), Ok(public));
    assert_eq!(from_binary(identity.as_bytes()), Ok(identity));
    assert_eq!(from_binary(&[key.as_seed(), public.as_bytes()].concat()), Ok(ExposedSecret(key)));
}

#[test]
fn a_key_with_no_name_may_begin_like_one() {
    let bytes = named("kl2519", &[7; 25]);
    assert_eq!(from_binary(&bytes), Ok(PublicKey::<Curve25519>::from_bytes(&bytes).unwrap()));
}

#[test]
fn binary_keys_never_load_on_another_curve() {
    let keys = (0..40).map(key::<Curve25519>);
    let parses_as_default =
        |key: &KeyPair<_>| <PublicKey>::from_bytes(key.public_key().as_bytes()).is_ok();
    let key = keys.into_iter().find(parses_as_default).unwrap();
    let refusal = "wrong curve: expected gaudry-schost, found curve25519";
    let public = postcard::to_allocvec(key.public_key()).unwrap();
    assert_eq!(from_binary::<PublicKey>(&public[1..]).unwrap_err(), refusal);
    assert_eq!(postcard::from_bytes(&public), Ok(any::PublicKey::from(*key.public_key())));
    let secret = postcard::to_allocvec(&ExposedSecret(&key)).unwrap();
    assert_eq!(from_binary::<ExposedSecret<KeyPair>>(&secret[1..]).unwrap_err(), refusal);
    assert_eq!(postcard::from_bytes(&secret), Ok(ExposedSecret(any::KeyPair::from(key))));
}

fn refusal<T: DeserializeOwned + std::fmt::Debug>(value: &impl Serialize) -> String {
    serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap_err().to_string()
}

fn kinds_do_not_mix<C: Curve>() {
    let key = key::<C>(1);
    assert!(refusal::<ExposedSecret<KeyPair<C>>>(key.public_key()).starts_with("wrong kind"));
    assert!(refusal::<PublicKey<C>>(&ExposedSecret(&key)).starts_with("wrong kind"));
    assert!(refusal::<Signature<C>>(&ExposedSecret(&key)).starts_with("wrong kind"));
    refusal::<PublicKey<C>>(&key.public_key().as_bytes());
    for bytes in [postcard::to_allocvec(key.public_key()), postcard::to_allocvec(&key.sign(b""))] {
        assert!(postcard::from_bytes::<ExposedSecret<KeyPair<C>>>(&bytes.unwrap()).is_err());
    }
}

#[test]
fn curves_do_not_mix() {
    let key = key::<Kl25519>(1);
    assert!(refusal::<PublicKey<Curve25519>>(key.public_key()).starts_with("wrong curve"));
    assert!(refusal::<Signature<Curve25519>>(&key.sign(b"")).starts_with("wrong curve"));
    assert!(
        refusal::<ExposedSecret<KeyPair<Curve25519>>>(&ExposedSecret(&key))
            .starts_with("wrong curve")
    );
}
