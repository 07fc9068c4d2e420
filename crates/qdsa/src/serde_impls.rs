//! `serde`: the text form in human-readable formats, and bytes in binary ones. The bytes of a key
//! name its curve, as do those of an `any::Signature`.

use crate::curve::MAX_STORED_LEN;
use crate::file::{Header, Kind};
use crate::{Curve, CurveChoice, Error, Fingerprint, Malformed, Origin, PublicKey, SecretKey};
use crate::{Signature, any, bytes, guard, qid};
use core::{convert::identity, fmt, str::FromStr};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};
use zeroize::Zeroizing;

/// Lets a **secret** key be serialised. Without it, a secret key in a struct that derives
/// `Serialize` does not compile, and so cannot reach a log by accident.
///
/// `K` is a [`SecretKey`], or for writing a reference to one. Human-readable formats get the text
/// form. Binary ones get the curve's name, the 32 secret bytes and then the public key, which shows
/// damage. Wiping the serialiser's buffers is up to you.
///
/// ```
/// use qdsa::{ExposedSecret, GaudrySchost, KeyPair};
///
/// let key = KeyPair::<GaudrySchost>::generate()?;
/// let json = serde_json::to_string(&ExposedSecret(&key))?;
/// let ExposedSecret::<KeyPair>(loaded) = serde_json::from_str(&json)?;
/// assert_eq!(loaded, key);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// ```compile_fail,E0277
/// # fn log(key: &qdsa::KeyPair) {
/// let json = serde_json::to_string(key);
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExposedSecret<K>(pub K);

/// The most bytes in a binary form: a curve's name, a zero byte, and what is stored.
const MAX_BINARY_LEN: usize = 16 + MAX_STORED_LEN;

/// Stands for the curve's name in the binary form of an X25519 private key.
const X25519: &str = "x25519";

/// Takes text or bytes, whichever comes: serde's own message for an unexpected one would quote it.
struct Parser<T> {
    expected: &'static str,
    bytes: fn(&[u8]) -> Result<T, Error>,
}

impl<T: FromStr<Err = Error>> Parser<T> {
    fn run<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_str(self)
        } else {
            deserializer.deserialize_bytes(self)
        }
    }
}

impl<'de, T: FromStr<Err = Error>> Visitor<'de> for Parser<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<T, E> {
        (self.bytes)(bytes).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<T, A::Error> {
        let mut buffer = Zeroizing::new([0; MAX_BINARY_LEN]);
        let mut length = 0;
        while let Some(byte) = sequence.next_element()? {
            let too_long = || de::Error::invalid_length(length + 1, &self);
            *buffer.get_mut(length).ok_or_else(too_long)? = byte;
            length += 1;
        }
        self.visit_bytes(&buffer[..length])
    }
}

/// Writes `text`, or else the pieces as one string of bytes.
fn serialize<S: Serializer>(
    serializer: S,
    text: &dyn fmt::Display,
    pieces: &[&[u8]],
) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        return serializer.collect_str(text);
    }
    let (mut buffer, mut length) = (Zeroizing::new([0; MAX_BINARY_LEN]), 0);
    for piece in pieces {
        bytes::copy(&mut buffer[length..], piece);
        length += piece.len();
    }
    serializer.serialize_bytes(&buffer[..length])
}

/// What follows `name` and a zero byte. The bytes may be a misplaced secret.
fn after_name<'a>(named: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let (start, [zero, rest @ ..]) = named.split_at_checked(name.len())? else { return None };
    // Names are public, and that a secret is not one tells nothing.
    bytes::reveal(bytes::equal(start, name.as_bytes()) & bytes::within(*zero, 0, 0)).then_some(rest)
}

fn split_curve(named: &[u8]) -> Result<(any::Curve, &[u8]), Error> {
    let split = |&curve: &any::Curve| Some((curve, after_name(named, curve.name())?));
    any::Curve::ALL.iter().find_map(split).ok_or(Malformed::UnknownCurve.into())
}

fn split_secret(named: &[u8]) -> Result<(any::Curve, Kind, &[u8]), Error> {
    match after_name(named, X25519) {
        Some(stored) => Ok((any::Curve::Curve25519, Kind::X25519SecretKey, stored)),
        None => split_curve(named).map(|(curve, stored)| (curve, Kind::SecretKey, stored)),
    }
}

// A typed key may also be stored with no name. It is then shorter than any named key of its kind.

fn unnamed_public<C: Curve>(bytes: &[u8]) -> Result<&[u8], Error> {
    match split_curve(bytes) {
        Ok((curve, rest)) if bytes.len() != C::PUBLIC_KEY_LEN => {
            any::Curve::of::<C>().expect(curve).map(|()| rest)
        }
        _ => Ok(bytes),
    }
}

fn unnamed_secret<C: Curve>(expected: Kind, bytes: &[u8]) -> Result<&[u8], Error> {
    match (bytes.len() != 32 + C::PUBLIC_KEY_LEN).then(|| split_secret(bytes)) {
        Some(Ok((curve, found, rest))) => {
            any::Curve::of::<C>().expect(curve)?;
            if found == expected { Ok(rest) } else { Err(Error::WrongKind { expected, found }) }
        }
        _ => Ok(bytes),
    }
}

/// For each type: what it is, the pieces of its binary form, and the reader of that form.
macro_rules! public_values {
    ($([$($generics:tt)*] $type:ty, $expected:literal, |$value:ident| $pieces:expr, $read:expr;)*) => {$(
        impl<$($generics)*> Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                serialize(serializer, self, &$pieces)
            }
        }

        impl<'de, $($generics)*> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Parser { expected: $expected, bytes: $read }.run(deserializer)
            }
        }
    )*};
}

public_values! {
    [C: Curve] PublicKey<C>, "a public key",
        |key| [C::NAME.as_bytes(), &[0], key.as_bytes()],
        |bytes| Self::from_bytes(unnamed_public::<C>(bytes)?);
    [C: Curve] qid::PublicKey<C>, "a qID public key",
        |key| [C::NAME.as_bytes(), &[0], key.as_bytes()],
        |bytes| Self::from_bytes(unnamed_public::<C>(bytes)?);
    [C: Curve] Signature<C>, "a signature",
        |signature| [signature.as_bytes()],
        Self::from_bytes;
    [] any::PublicKey, "a public key",
        |key| [key.curve().name().as_bytes(), &[0], key.as_bytes()],
        |named| split_curve(named).and_then(|(curve, bytes)| Self::from_bytes(curve, bytes));
    [] any::Signature, "a signature",
        |signature| [signature.curve().name().as_bytes(), &[0], signature.as_bytes()],
        |named| split_curve(named).and_then(|(curve, bytes)| Self::from_bytes(curve, bytes));
    [] Fingerprint, "a fingerprint",
        |fingerprint| [fingerprint.as_ref()],
        |bytes| bytes::exact::<[u8; 16]>(bytes).map(Self::from);
}

impl<C: CurveChoice, O: Origin<C>> Serialize for ExposedSecret<&SecretKey<C, O>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Header { kind, curve }, [origin, public]) = self.0.stored();
        let name = if kind == Kind::X25519SecretKey { X25519 } else { curve };
        let pieces = [name.as_bytes(), &[0], origin, public];
        let write = || serialize(serializer, &self.0.display_secret(), &pieces);
        guard::fallible_with(write, identity)
    }
}

impl<C: CurveChoice, O: Origin<C>> Serialize for ExposedSecret<SecretKey<C, O>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ExposedSecret(&self.0).serialize(serializer)
    }
}

fn read_secret<'de, K: FromStr<Err = Error>, D: Deserializer<'de>>(
    bytes: fn(&[u8]) -> Result<K, Error>,
    deserializer: D,
) -> Result<ExposedSecret<K>, D::Error> {
    let read = || Parser { expected: "a secret key", bytes }.run(deserializer).map(ExposedSecret);
    guard::fallible_with(read, identity)
}

impl<'de, C: Curve, O: Origin<C>> Deserialize<'de> for ExposedSecret<SecretKey<C, O>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = |bytes: &[u8]| {
            guard::fallible(|| SecretKey::<C, O>::from_stored(unnamed_secret::<C>(O::KIND, bytes)?))
        };
        read_secret(bytes, deserializer)
    }
}

impl<'de> Deserialize<'de> for ExposedSecret<any::KeyPair> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = |named: &[u8]| {
            let (curve, kind, stored) = split_secret(named)?;
            any::KeyPair::from_stored_on(curve, kind, stored)
        };
        read_secret(bytes, deserializer)
    }
}

/// Its name, in every format.
impl Serialize for any::Curve {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for any::Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;

        impl Visitor<'_> for Name {
            type Value = any::Curve;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("the name of a curve")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<any::Curve, E> {
                name.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Name)
    }
}
