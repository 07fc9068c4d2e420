//! `Deserialize` from JSON, from postcard and from a sequence: it takes what the type's own reader
//! takes, and what it takes survives being written again.

use crate::{Curve, input::Input};
use ::serde::Serialize;
use ::serde::de::{DeserializeOwned, IntoDeserializer, value};
use qdsa::x25519::StaticSecret;
use qdsa::{Error, ExposedSecret, KeyPair, PublicKey, Signature, qid};
use std::fmt::Debug;

pub fn run(data: &[u8]) {
    on_chosen_curve!(on_curve, data);
}

fn on_curve<C: Curve>(Input(data): Input) {
    check(data, PublicKey::<C>::from_file_bytes);
    check(data, Signature::<C>::from_file_bytes);
    check(data, qid::PublicKey::<C>::from_file_bytes);
    check(data, |text| KeyPair::<C>::from_file_bytes(text).map(ExposedSecret));
    check(data, |text| StaticSecret::from_file_bytes(text).map(ExposedSecret));
}

pub(crate) fn check<T>(data: &[u8], read_text: fn(&[u8]) -> Result<T, Error>)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let from_json = serde_json::from_slice::<T>(data).ok();
    let text = serde_json::from_slice::<String>(data).ok();
    assert_eq!(from_json, text.and_then(|text| read_text(text.as_bytes()).ok()));

    let from_postcard = postcard::from_bytes::<T>(data).ok();
    if let Ok(bytes) = postcard::from_bytes::<&[u8]>(data) {
        let sequence = bytes.to_vec().into_deserializer();
        assert_eq!(T::deserialize(sequence).map_err(|_: value::Error| ()).ok(), from_postcard);
        if let Some(value) = &from_postcard {
            // A typed key that was stored bare is written with its curve's name.
            let written = postcard::to_allocvec(value).unwrap();
            let written = postcard::from_bytes::<&[u8]>(&written).unwrap();
            let name = written.strip_suffix(bytes).expect("the bytes are kept");
            assert!(name.is_empty() || name.ends_with(&[0]));
        }
    }

    for value in [from_json, from_postcard].into_iter().flatten() {
        let json = serde_json::to_vec(&value).unwrap();
        assert_eq!(serde_json::from_slice::<T>(&json).unwrap(), value);
    }
}
