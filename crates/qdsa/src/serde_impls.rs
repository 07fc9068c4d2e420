//! `serde`: the text form in human-readable formats, and bytes in binary ones. Only the
//! bytes of the types in `any` name their curve.

use crate::curve::MAX_STORED_LEN;
use crate::file::Kind;
use crate::x25519::StaticSecret;
use crate::{
    Curve, Curve25519, Error, KeyPair, Malformed, PublicKey, Signature, any, bytes, qid, wipe,
};
use core::fmt;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};
use zeroize::Zeroizing;

/// Lets a **secret** key be serialised. Without it, a secret key in a struct that derives
/// `Serialize` does not compile, and so cannot reach a log by accident.
///
/// `K` is a [`KeyPair`], an [`x25519::StaticSecret`](StaticSecret) or an [`any::KeyPair`], or for
/// writing a reference to one. Human-readable formats get the text form. Binary ones get the 32
/// secret bytes and then the public key, which shows damage; an `any::KeyPair` puts its curve's
/// name first. Wiping the serialiser's buffers is up to you.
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

type Parse<T> = fn(&[u8]) -> Result<T, Error>;

/// Takes text or bytes, whichever comes: serde's own message for an unexpected one would quote it.
struct Parser<T> {
    kind: Kind,
    curve: &'static str,
    text: Parse<T>,
    bytes: Parse<T>,
}

impl<T> Parser<T> {
    fn run<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_str(self)
        } else {
            deserializer.deserialize_bytes(self)
        }
    }
}

impl<'de, T> Visitor<'de> for Parser<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} on {}", self.kind, self.curve)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.text)(text.as_bytes()).map_err(E::custom)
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

macro_rules! public_values {
    ($($type:ty: $kind:ident),*) => {$(
        impl<C: Curve> Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serializer.collect_str(self)
                } else {
                    serializer.serialize_bytes(self.as_bytes())
                }
            }
        }

        impl<'de, C: Curve> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let (text, bytes) = (Self::from_file_bytes, Self::from_bytes);
                Parser { kind: Kind::$kind, curve: C::NAME, text, bytes }.run(deserializer)
            }
        }
    )*};
}
public_values!(PublicKey<C>: PublicKey, Signature<C>: Signature, qid::PublicKey<C>: QidPublicKey);

macro_rules! secret_key {
    ([$($generics:tt)*] $type:ty, $curve:ty, $kind:ident, $origin:ident) => {
        impl<$($generics)*> Serialize for ExposedSecret<&$type> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                wipe::after(|| {
                    if serializer.is_human_readable() {
                        return serializer.collect_str(&self.0.display_secret());
                    }
                    let mut stored = Zeroizing::new([0; MAX_STORED_LEN]);
                    bytes::copy(&mut *stored, self.0.$origin());
                    bytes::copy(&mut stored[32..], self.0.public_key().as_bytes());
                    serializer.serialize_bytes(&stored[..32 + <$curve>::PUBLIC_KEY_LEN])
                })
            }
        }

        impl<$($generics)*> Serialize for ExposedSecret<$type> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                ExposedSecret(&self.0).serialize(serializer)
            }
        }

        impl<'de, $($generics)*> Deserialize<'de> for ExposedSecret<$type> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let parser = Parser {
                    kind: Kind::$kind,
                    curve: <$curve>::NAME,
                    text: <$type>::from_file_bytes,
                    bytes: |stored| wipe::after(|| <$type>::from_stored(stored)),
                };
                wipe::after(|| parser.run(deserializer).map(Self))
            }
        }
    };
}
secret_key!([C: Curve] KeyPair<C>, C, SecretKey, as_seed);
secret_key!([] StaticSecret, Curve25519, X25519SecretKey, as_bytes);

/// Stands for the curve's name in the binary form of an X25519 private key.
#[cfg(feature = "alloc")]
const X25519: &str = "x25519";

/// Writes a name, a zero byte and the pieces, as one string of bytes.
fn serialize_named<S: Serializer>(
    serializer: S,
    name: &str,
    [first, second]: [&[u8]; 2],
) -> Result<S::Ok, S::Error> {
    let (mut buffer, mut length) = (Zeroizing::new([0; MAX_BINARY_LEN]), 0);
    for piece in [name.as_bytes(), &[0], first, second] {
        bytes::copy(&mut buffer[length..], piece);
        length += piece.len();
    }
    serializer.serialize_bytes(&buffer[..length])
}

/// What follows `name` and a zero byte. The bytes may be a misplaced secret.
#[inline]
fn after_name<'a>(named: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let (start, [zero, rest @ ..]) = named.split_at_checked(name.len())? else { return None };
    // Names are public, and that a secret is not one tells nothing.
    bytes::reveal(bytes::equal(start, name.as_bytes()) & bytes::within(*zero, 0, 0)).then_some(rest)
}

#[inline]
fn split_curve(named: &[u8]) -> Result<(any::Curve, &[u8]), Error> {
    let split = |&curve: &any::Curve| Some((curve, after_name(named, curve.name())?));
    any::Curve::ALL.iter().find_map(split).ok_or(Malformed::UnknownCurve.into())
}

macro_rules! values_on_any_curve {
    ($($type:ident),*) => {$(
        impl Serialize for any::$type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serializer.collect_str(self)
                } else {
                    serialize_named(serializer, self.curve().name(), [self.as_bytes(), &[]])
                }
            }
        }

        impl<'de> Deserialize<'de> for any::$type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let parser = Parser {
                    kind: Kind::$type,
                    curve: "a named curve",
                    text: Self::from_file_bytes,
                    bytes: |named| split_curve(named).and_then(|(c, b)| Self::from_bytes(c, b)),
                };
                parser.run(deserializer)
            }
        }
    )*};
}
values_on_any_curve!(PublicKey, Signature);

#[cfg(feature = "alloc")]
impl Serialize for ExposedSecret<&any::KeyPair> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = self.0;
        wipe::after(|| {
            if serializer.is_human_readable() {
                return serializer.collect_str(&key.display_secret());
            }
            let name = if key.as_x25519().is_some() { X25519 } else { key.curve().name() };
            serialize_named(serializer, name, [key.origin(), key.public_key().as_bytes()])
        })
    }
}

#[cfg(feature = "alloc")]
impl Serialize for ExposedSecret<any::KeyPair> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ExposedSecret(&self.0).serialize(serializer)
    }
}

#[cfg(feature = "alloc")]
impl<'de> Deserialize<'de> for ExposedSecret<any::KeyPair> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let from_named = |named: &[u8]| match after_name(named, X25519) {
            Some(stored) => any::KeyPair::from_stored(None, stored),
            None => {
                split_curve(named).and_then(|(c, rest)| any::KeyPair::from_stored(Some(c), rest))
            }
        };
        let text = any::KeyPair::from_file_bytes;
        let parser =
            Parser { kind: Kind::SecretKey, curve: "a named curve", text, bytes: from_named };
        wipe::after(|| parser.run(deserializer).map(Self))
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
