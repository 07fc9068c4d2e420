//! `arbitrary`, for users' own fuzz targets. Few random strings parse as a key or a signature, so
//! each value here is one that parses, whatever the bytes.

use crate::curve::{Encoding, ScalarOf, even_scalar};
use crate::signing::{qdsa, signature::check_commitment};
use crate::{
    Curve, Fingerprint, KeyPair, Origin, PublicKey, SecretKey, Signature, any, bytes, guard,
};
use arbitrary::{Arbitrary, Result, Unstructured};
use kummer_core::Scalar;

fn point_bytes<C: Curve>(input: &mut Unstructured<'_>) -> Result<Encoding<C>> {
    let mut point: Encoding<C> = bytes::prefix(&[]);
    input.fill_buffer(point.as_mut())?;
    Ok(point)
}

/// The key is **no secret**: the fuzzer's bytes define it.
impl<C: Curve, O: Origin<C>> Arbitrary<'_> for SecretKey<C, O> {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let origin = input.arbitrary()?;
        Ok(guard::single(|| Self::expand(&origin)))
    }
}

/// Where the bytes parse they are the key, so keys on the twist and of mixed order come too.
impl<C: Curve> Arbitrary<'_> for PublicKey<C> {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let point = point_bytes::<C>(input)?;
        let honest = |_| *KeyPair::from_seed(&bytes::prefix(point.as_ref())).public_key();
        Ok(Self::from_bytes(point.as_ref()).unwrap_or_else(honest))
    }
}

/// It will not verify. For one that does, sign with an arbitrary key.
impl<C: Curve> Arbitrary<'_> for Signature<C> {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let mut commitment = point_bytes::<C>(input)?;
        if check_commitment::<C>(&commitment).is_err() {
            commitment = qdsa::public_multiple::<C>(&ScalarOf::<C>::reduce(commitment.as_ref()));
        }
        let response = even_scalar::<C>(&input.arbitrary()?);
        Ok(Self::from_parts(&commitment, &response).labelled_sha256(input.arbitrary()?))
    }
}

#[cfg(feature = "tables")]
impl<C: Curve> Arbitrary<'_> for crate::PreparedKey<C> {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        Ok(PublicKey::arbitrary(input)?.prepare())
    }
}

impl Arbitrary<'_> for Fingerprint {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        <[u8; 16]>::arbitrary(input).map(Self::from)
    }
}

impl Arbitrary<'_> for any::Curve {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        input.choose(Self::ALL).copied()
    }
}

/// The key is **no secret**: the fuzzer's bytes define it.
impl Arbitrary<'_> for any::KeyPair {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (curve, origin) = input.arbitrary()?;
        let is_x25519 = curve == any::Curve::Curve25519 && input.arbitrary()?;
        Ok(if is_x25519 {
            Self::from_x25519_bytes(&origin)
        } else {
            Self::from_seed(curve, &origin)
        })
    }
}

impl Arbitrary<'_> for any::PublicKey {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        on_curve!(input.arbitrary()?, C => PublicKey::<C>::arbitrary(input).map(Self::from))
    }
}

impl Arbitrary<'_> for any::Signature {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        on_curve!(input.arbitrary()?, C => Signature::<C>::arbitrary(input).map(Self::from))
    }
}

#[cfg(feature = "tables")]
impl Arbitrary<'_> for any::PreparedKey {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        Ok(any::PublicKey::arbitrary(input)?.prepare())
    }
}
