//! The traits of the `pkcs8` and `spki` crates. The keys' own methods have the same names, give
//! more exact errors, and win where both are in scope.

use super::{PublicKey, StaticSecret};
use crate::{Error, guard};
use core::convert::identity;
use pkcs8::der::{AnyRef, Document, SecretDocument};
use pkcs8::spki::{
    self, AlgorithmIdentifierRef, AssociatedAlgorithmIdentifier, EncodePublicKey,
    SubjectPublicKeyInfoRef,
};
use pkcs8::{EncodePrivateKey, KeyError, ObjectIdentifier, PrivateKeyInfoRef};

/// id-X25519 of RFC 8410.
const X25519: AlgorithmIdentifierRef<'static> =
    AlgorithmIdentifierRef { oid: ObjectIdentifier::new_unwrap("1.3.101.110"), parameters: None };

impl AssociatedAlgorithmIdentifier for StaticSecret {
    type Params = AnyRef<'static>;
    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = X25519;
}

impl AssociatedAlgorithmIdentifier for PublicKey {
    type Params = AnyRef<'static>;
    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = X25519;
}

/// This gives `pkcs8::DecodePrivateKey`.
impl TryFrom<PrivateKeyInfoRef<'_>> for StaticSecret {
    type Error = pkcs8::Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
        info.algorithm.assert_algorithm_oid(X25519.oid)?;
        if info.algorithm.parameters.is_some() {
            return Err(pkcs8::Error::ParametersMalformed);
        }
        let read = || {
            let document = SecretDocument::encode_msg(&info)?;
            Self::from_pkcs8_der(document.as_bytes()).map_err(|error| {
                pkcs8::Error::KeyMalformed(match error {
                    Error::Length { expected, found } if found < expected => KeyError::TooShort,
                    Error::Length { .. } => KeyError::TooLong,
                    _ => KeyError::Invalid,
                })
            })
        };
        guard::fallible_with(read, identity)
    }
}

impl EncodePrivateKey for StaticSecret {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        let write = || Ok(SecretDocument::try_from(Self::to_pkcs8_der(self).as_slice())?);
        guard::fallible_with(write, identity)
    }
}

/// This gives `spki::DecodePublicKey`. The key is read as by
/// [`from_x25519_bytes`](PublicKey::from_x25519_bytes).
impl TryFrom<SubjectPublicKeyInfoRef<'_>> for PublicKey {
    type Error = spki::Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        info.algorithm.assert_algorithm_oid(X25519.oid)?;
        let u = info.subject_public_key.as_bytes().filter(|_| info.algorithm.parameters.is_none());
        u.and_then(|u| Self::from_x25519_bytes(u).ok()).ok_or(spki::Error::KeyMalformed)
    }
}

impl EncodePublicKey for PublicKey {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        Ok(Self::to_public_key_der(self).try_into()?)
    }
}
