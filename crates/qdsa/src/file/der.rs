//! X25519 keys as PKCS#8 and SubjectPublicKeyInfo (RFC 8410).

use super::{Header, Kind, characters::is};
use crate::x25519::{self, StaticSecret};
use crate::{Curve, Curve25519, Error, ForeignKey, Malformed, bytes};
use alloc::vec::Vec;
use kummer_field::Mask;
use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::der::{Decode, Reader, SliceReader, Tag, TagNumber, Tagged};
use pkcs8::{ObjectIdentifier, spki::AlgorithmIdentifierRef};
use zeroize::Zeroizing;

/// All but the last 32 bytes of a private key: version 1, id-X25519, two nested octet strings.
pub(super) const PRIVATE_PREFIX: &[u8] =
    b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x6e\x04\x22\x04\x20";
/// All but the last 32 bytes of a public key: id-X25519, a bit string.
pub(super) const PUBLIC_PREFIX: &[u8] = b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x6e\x03\x21\x00";

const X25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.110");
const FOREIGN: [(ObjectIdentifier, ForeignKey); 6] = [
    (ObjectIdentifier::new_unwrap("1.3.101.111"), ForeignKey::X448),
    (ObjectIdentifier::new_unwrap("1.3.101.112"), ForeignKey::Ed25519),
    (ObjectIdentifier::new_unwrap("1.3.101.113"), ForeignKey::Ed448),
    (ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1"), ForeignKey::Rsa),
    (ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.10"), ForeignKey::Rsa),
    (ObjectIdentifier::new_unwrap("1.2.840.10045.2.1"), ForeignKey::Ec),
];

const DAMAGED: Error = Error::Malformed(Malformed::Der);

/// What a DER document holds.
pub(crate) enum Key {
    Private { private: Zeroizing<[u8; 32]>, public: Option<[u8; 32]> },
    Public([u8; 32]),
}

impl Key {
    pub(super) fn header(&self) -> Header {
        let kind = match self {
            Self::Private { .. } => Kind::X25519SecretKey,
            Self::Public(_) => Kind::PublicKey,
        };
        Header { kind, curve: Curve25519::NAME }
    }

    /// Fills `stored` with the bytes that the text form would hold.
    pub(super) fn store(&self, stored: &mut [u8]) {
        match self {
            Self::Public(public) => bytes::copy(stored, public),
            Self::Private { private, public } => {
                let derive = || StaticSecret::expand(private).public_key().to_bytes();
                let halves = Zeroizing::new([**private, public.unwrap_or_else(derive)]);
                bytes::copy(stored, halves.as_flattened());
            }
        }
    }
}

/// Whether the contents begin as a key's or a certificate's sequence does, and as no text does.
pub(super) fn is_der(contents: &[u8]) -> bool {
    let [tag, length, first, rest @ ..] = contents else { return false };
    // A long length; or a version; or an algorithm's sequence, with an object identifier in it.
    let has_algorithm = is(*first, 0x30) & rest.get(1).map_or(Mask::TRUE, |&tag| is(tag, 6));
    let has_version = is(*first, 2) & rest.first().map_or(Mask::TRUE, |&length| is(length, 1));
    let is_rsa = is(*first, 2) & rest.get(1).map_or(Mask::FALSE, |&sign| is(sign, 0));
    let is_binary = bytes::within(*length, 0x80, 0x83) | has_algorithm | has_version | is_rsa;
    // A file's format is public.
    bytes::reveal(is(*tag, 0x30) & is_binary)
}

pub(super) fn read(der: &[u8]) -> Result<Key, Error> {
    use Tag::{BitString, Integer, OctetString, Sequence};

    // PKCS#12 has version 3. Some programs give it BER's open length, which is not DER.
    if let [0x30, 0x80, 2, 1, 3, ..] = der {
        return Err(Error::ForeignKey(ForeignKey::Pkcs12));
    }
    let fields = fields(der)?;
    let tags: Vec<Tag> = fields.iter().map(Tagged::tag).collect();
    Err(Error::ForeignKey(match (&tags[..], &fields[..]) {
        ([Integer, Sequence, OctetString, ..], [version, algorithm, key, more @ ..]) => {
            return read_private(*version, *algorithm, *key, more);
        }
        ([Sequence, BitString], [algorithm, key]) => {
            check_algorithm(*algorithm)?;
            return read_public(key.value()).map(Key::Public);
        }
        ([Sequence, OctetString], _) => return Err(Error::EncryptedKey),
        ([Integer, Sequence, ..], [version, ..]) if version.value() == [3] => ForeignKey::Pkcs12,
        ([Sequence, Sequence, BitString] | [Tag::ObjectIdentifier, _], _) => {
            ForeignKey::Certificate
        }
        ([Integer, OctetString, ..], _) => ForeignKey::Ec,
        ([Integer, Integer] | [Integer, Integer, _, _, _, _, _, _, Integer, ..], _) => {
            ForeignKey::Rsa
        }
        ([Integer, Integer, Integer, ..], _) => ForeignKey::Other,
        _ => return Err(DAMAGED),
    }))
}

/// The fields of the one sequence. Editors and shells add line ends to it, and C a zero.
fn fields(der: &[u8]) -> Result<Vec<AnyRef<'_>>, Error> {
    let (sequence, rest) = AnyRef::from_der_partial(der).map_err(|_| DAMAGED)?;
    if is_der(rest.trim_ascii_start()) {
        return Err(Malformed::SecondItem.into());
    }
    if sequence.tag() != Tag::Sequence || rest.iter().any(|&b| b != 0 && !b.is_ascii_whitespace()) {
        return Err(DAMAGED);
    }
    let mut reader = SliceReader::new(sequence.value()).map_err(|_| DAMAGED)?;
    let mut fields = Vec::new();
    while !reader.is_finished() {
        fields.push(AnyRef::decode(&mut reader).map_err(|_| DAMAGED)?);
    }
    Ok(fields)
}

/// Reads PKCS#8. The `pkcs8` crate's own type refuses what Java 11 and ring write.
fn read_private(
    version: AnyRef<'_>,
    algorithm: AnyRef<'_>,
    key: AnyRef<'_>,
    more: &[AnyRef<'_>],
) -> Result<Key, Error> {
    let is_from_java = check_algorithm(algorithm)?;
    let private = match key.value() {
        // Java 11 leaves out the inner string.
        bare if is_from_java && bare.len() == 32 => bare,
        nested => <&OctetStringRef>::from_der(nested).map_err(|_| DAMAGED)?.as_bytes(),
    };
    let mut public = None;
    for field in more {
        let Tag::ContextSpecific { number, constructed } = field.tag() else { return Err(DAMAGED) };
        if number == TagNumber(1) && public.is_none() {
            public = Some(match (constructed, field.value()) {
                // ring wraps a whole bit string in the tag.
                (true, [3, 33, bits @ ..]) | (false, bits) => read_public(bits)?,
                _ => return Err(DAMAGED),
            });
        }
    }
    if version.value() != [u8::from(public.is_some())] {
        return Err(DAMAGED);
    }
    Ok(Key::Private { private: Zeroizing::new(bytes::exact(private)?), public })
}

/// Reads the contents of a bit string, which start with the count of unused bits. The key is
/// masked and reduced, as RFC 7748 says.
fn read_public(bits: &[u8]) -> Result<[u8; 32], Error> {
    let [0, key @ ..] = bits else { return Err(DAMAGED) };
    bytes::exact(key).map(x25519::reduce_vartime)
}

/// Checks for X25519, and tells whether it has the null parameter that Java 11 gives it.
fn check_algorithm(field: AnyRef<'_>) -> Result<bool, Error> {
    let algorithm: AlgorithmIdentifierRef<'_> = field.decode_as().map_err(|_| DAMAGED)?;
    if algorithm.oid != X25519 {
        let known = FOREIGN.into_iter().find(|(oid, _)| *oid == algorithm.oid);
        return Err(Error::ForeignKey(known.map_or(ForeignKey::Other, |(_, key)| key)));
    }
    match algorithm.parameters {
        Some(parameters) if !parameters.is_null() => Err(DAMAGED),
        parameters => Ok(parameters.is_some()),
    }
}
