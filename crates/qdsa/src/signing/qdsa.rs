//! qDSA: Algorithm 1 of Renes and Smith, "qDSA: Small and Secure Digital Signatures with
//! Curve-based Diffie-Hellman Key Pairs", with an even s.
//!
//! Signing in one call, in pieces and in batches, and qID, are all made of these steps. The
//! callers run the secret ones inside the guard. `public` is Q as the challenge hashes it: in a
//! context, its stand-in.

use super::binding::Binding;
use crate::curve::{Encoding, NonceKey, Peer, ScalarBytes, ScalarOf};
use crate::keys::expanded::Expanded;
use crate::shake::{Digest, Shake};
use crate::{Curve, Error, Signature};
use kummer_core::{Claim, Scalar, Scheme, table::Table};
use kummer_field::{ByteArray, declassify};
use zeroize::Zeroizing;

/// r = H(nonce key || M) mod N. A nonce is never clamped.
#[inline(never)] // Its hash state must be gone before the ladder needs the stack.
pub(crate) fn put_nonce<C: Curve>(
    nonce: &mut ScalarOf<C>,
    nonce_key: &NonceKey,
    message: &[&[u8]],
) {
    let mut sponge = Shake::new();
    sponge.absorb(nonce_key);
    sponge.absorb_all(message);
    sponge.finish(|digest| _ = nonce.set_reduced(digest));
}

#[inline(always)]
pub(crate) fn nonce_key<'a, C: Curve>(
    key: &'a Expanded<C>,
    binding: Option<&'a Binding>,
) -> &'a NonceKey {
    binding.map_or(&key.secret.nonce_key, Binding::nonce_key)
}

/// The encoding of \[scalar\]G: a public key or a commitment.
#[inline(never)] // The ladder's points must be gone before a hash needs the stack.
pub(crate) fn public_multiple<C: Curve>(scalar: &ScalarOf<C>) -> Encoding<C> {
    let mut point = C::Variety::multiply_generator(scalar);
    // Public keys and commitments are published.
    declassify(&mut point);
    point
}

/// Readies a fresh sponge for the message of h = H(R || Q || M).
#[inline]
pub(crate) fn begin_challenge(sponge: &mut Shake, commitment: &[u8], public: &[u8]) {
    sponge.absorb(commitment);
    sponge.absorb(public);
}

/// The challenge, once the sponge has the whole message.
#[inline]
pub(crate) fn end_challenge<C: Curve>(sponge: &mut Shake) -> ScalarBytes<C> {
    sponge.finish(C::challenge)
}

/// h, from H(R || Q || M).
#[inline(never)] // As for `put_nonce`.
pub(crate) fn challenge<C: Curve>(
    commitment: &[u8],
    public: &[u8],
    message: &[&[u8]],
) -> ScalarBytes<C> {
    let mut sponge = Shake::new();
    begin_challenge(&mut sponge, commitment, public);
    sponge.absorb_all(message);
    end_challenge::<C>(&mut sponge)
}

/// s: whichever of ±(r - h d) mod N is even.
pub(crate) fn response<C: Curve>(
    secret: &ScalarOf<C>,
    nonce: &ScalarOf<C>,
    challenge: &ScalarBytes<C>,
) -> ScalarBytes<C> {
    respond::<C>(secret, nonce, &mut Scalar::reduce(challenge.as_ref()))
}

/// [`response`] to the challenge mod N, which is left as the response.
#[inline(always)]
fn respond<C: Curve>(
    secret: &ScalarOf<C>,
    nonce: &ScalarOf<C>,
    challenge: &mut ScalarOf<C>,
) -> ScalarBytes<C> {
    let mut response = ByteArray::ZERO;
    challenge.multiply_subtract(secret, nonce).make_even().write_bytes(&mut response);
    // The response is published, and the nonce hides the secret in it.
    declassify(&mut response);
    response
}

/// The signature whose nonce and commitment are given.
#[inline(never)] // As for `put_nonce`.
pub(crate) fn complete<C: Curve>(
    key: &Expanded<C>,
    binding: Option<&Binding>,
    nonce: &ScalarOf<C>,
    commitment: &Encoding<C>,
    message: &[&[u8]],
) -> Signature<C> {
    let mut challenge = Scalar::ZERO;
    {
        let public = binding.map_or(key.public.as_bytes(), Binding::public);
        let mut sponge = Shake::new();
        begin_challenge(&mut sponge, commitment.as_ref(), public);
        sponge.absorb_all(message);
        sponge.finish(|digest| C::put_challenge_residue(&mut challenge, digest));
    }
    assemble(key, binding, nonce, commitment, &mut challenge)
}

/// [`complete`], given H(R || Q || M).
pub(crate) fn complete_from<C: Curve>(
    key: &Expanded<C>,
    binding: Option<&Binding>,
    nonce: &ScalarOf<C>,
    commitment: &Encoding<C>,
    digest: &Digest,
) -> Signature<C> {
    let mut challenge = Scalar::ZERO;
    C::put_challenge_residue(&mut challenge, digest);
    assemble(key, binding, nonce, commitment, &mut challenge)
}

#[inline(always)]
fn assemble<C: Curve>(
    key: &Expanded<C>,
    binding: Option<&Binding>,
    nonce: &ScalarOf<C>,
    commitment: &Encoding<C>,
    challenge: &mut ScalarOf<C>,
) -> Signature<C> {
    let response = respond::<C>(&key.secret.scalar, nonce, challenge);
    let mut signature = Signature::from_parts(commitment, &response);
    signature.is_sha256 = binding.is_some_and(Binding::is_sha256).into();
    signature
}

pub(crate) fn sign<C: Curve>(
    key: &Expanded<C>,
    binding: Option<&Binding>,
    message: &[&[u8]],
) -> Signature<C> {
    let mut nonce = Zeroizing::new(Scalar::ZERO);
    put_nonce::<C>(&mut nonce, nonce_key(key, binding), message);
    complete(key, binding, &nonce, &public_multiple::<C>(&nonce), message)
}

/// Check(\[s\]G, \[h\]Q, R), for a signature whose challenge is given. The key's table may be empty.
#[inline(always)] // So that a program links the code for tables only if it has one.
pub(crate) fn check_vartime<C: Curve>(
    key: &Peer<C>,
    table: Table<'_>,
    signature: &Signature<C>,
    challenge: &ScalarBytes<C>,
) -> Result<(), Error> {
    if has_table(table) {
        return check_by(key, signature, challenge, |claim| {
            kummer_core::verify_vartime::<C::Variety>(claim, table)
        });
    }
    check_by(key, signature, challenge, C::Variety::verify_vartime)
}

#[inline(always)]
pub(crate) fn has_table(table: Table<'_>) -> bool {
    cfg!(all(feature = "alloc", feature = "tables")) && !table.is_empty()
}

#[inline(never)] // As for `public_multiple`.
fn check_by<C: Curve>(
    key: &Peer<C>,
    signature: &Signature<C>,
    challenge: &ScalarBytes<C>,
    holds: impl FnOnce(&Claim<'_, C::Variety>) -> bool,
) -> Result<(), Error> {
    verdict(signature.parts().is_some_and(|(commitment, response)| {
        holds(&Claim { response, challenge, key, commitment })
    }))
}

#[inline]
pub(crate) fn verdict(holds: bool) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::SignatureMismatch) }
}
