//! qDSA: Algorithm 1 of Renes and Smith, "qDSA: Small and Secure Digital Signatures with
//! Curve-based Diffie-Hellman Key Pairs", with an even s.
//!
//! Signing in one call, in pieces and in batches, and qID, are all made of these steps. The
//! callers wipe the stack. `public` is Q as the challenge hashes it: in a context, its stand-in.

use crate::curve::{Encoding, NonceKey, Peer, ScalarBytes, ScalarOf};
use crate::shake::{Shake, hash};
use crate::{Curve, Error, Signature};
use kummer_core::{Claim, Scalar, Scheme};
use kummer_field::{ByteArray, declassify};
use zeroize::Zeroizing;

/// The nonce key of one hedged signature.
pub(crate) fn hedge(nonce_key: &NonceKey, randomness: &[u8; 32]) -> Zeroizing<NonceKey> {
    let mut hedged = Zeroizing::new([0; 32]);
    hash(&[b"qDSA hedged nonce key", nonce_key, randomness], &mut *hedged);
    hedged
}

/// Ends a hash, and gives its 512 bits modulo N. A nonce is never clamped.
#[inline]
pub(crate) fn squeeze_scalar<C: Curve>(sponge: &mut Shake) -> ScalarOf<C> {
    sponge.finish(|digest| Scalar::reduce(digest))
}

/// r = H(nonce key || M) mod N.
#[inline]
pub(crate) fn nonce<C: Curve>(nonce_key: &NonceKey, message: &[&[u8]]) -> ScalarOf<C> {
    let mut nonce = Scalar::ZERO;
    put_nonce::<C>(&mut nonce, nonce_key, message);
    nonce
}

#[inline(never)] // Its hash state must be gone before the ladder needs the stack.
fn put_nonce<C: Curve>(nonce: &mut ScalarOf<C>, nonce_key: &NonceKey, message: &[&[u8]]) {
    let mut sponge = Shake::new();
    sponge.absorb(nonce_key);
    sponge.absorb_all(message);
    sponge.finish(|digest| _ = nonce.set_reduced(digest));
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
pub(crate) fn begin_challenge<C: Curve>(
    sponge: &mut Shake,
    commitment: &[u8],
    public: &Encoding<C>,
) {
    sponge.absorb(commitment);
    sponge.absorb(public.as_ref());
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
    public: &Encoding<C>,
    message: &[&[u8]],
) -> ScalarBytes<C> {
    let mut sponge = Shake::new();
    begin_challenge::<C>(&mut sponge, commitment, public);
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
///
/// `key` gives d and `public`. Where one key holds both it is one word, which spares a small chip
/// an argument on the stack.
#[inline(never)] // As for `put_nonce`.
pub(crate) fn complete<'a, C: Curve>(
    key: impl FnOnce() -> (&'a ScalarOf<C>, &'a Encoding<C>),
    nonce: &ScalarOf<C>,
    commitment: &Encoding<C>,
    message: &[&[u8]],
) -> Signature<C> {
    let (secret, public) = key();
    let mut challenge = Scalar::ZERO;
    {
        let mut sponge = Shake::new();
        begin_challenge::<C>(&mut sponge, commitment.as_ref(), public);
        sponge.absorb_all(message);
        sponge.finish(|digest| C::put_challenge_residue(&mut challenge, digest));
    }
    Signature::from_parts(commitment, &respond::<C>(secret, nonce, &mut challenge))
}

pub(crate) fn sign<'a, C: Curve>(
    key: impl FnOnce() -> (&'a ScalarOf<C>, &'a Encoding<C>),
    nonce_key: &NonceKey,
    message: &[&[u8]],
) -> Signature<C> {
    let mut nonce = Zeroizing::new(Scalar::ZERO);
    put_nonce::<C>(&mut nonce, nonce_key, message);
    complete::<C>(key, &nonce, &public_multiple::<C>(&nonce), message)
}

/// Check(\[s\]G, \[h\]Q, R), for a signature whose challenge is given.
#[inline(never)] // As for `public_multiple`.
pub(crate) fn check_vartime<C: Curve>(
    key: &Peer<C>,
    signature: &Signature<C>,
    challenge: &ScalarBytes<C>,
) -> Result<(), Error> {
    verdict(signature.parts().is_some_and(|(commitment, response)| {
        C::Variety::verify_vartime(&Claim { response, challenge, key, commitment })
    }))
}

/// [`check_vartime`], with the key's table or an empty one.
#[cfg(all(feature = "alloc", feature = "tables"))]
pub(crate) fn check_prepared_vartime<C: Curve>(
    key: &Peer<C>,
    table: kummer_core::table::Table<'_>,
    signature: &Signature<C>,
    challenge: &ScalarBytes<C>,
) -> Result<(), Error> {
    verdict(signature.parts().is_some_and(|(commitment, response)| {
        C::Variety::verify_prepared_vartime(&Claim { response, challenge, key, commitment }, table)
    }))
}

#[inline]
pub(crate) fn verdict(holds: bool) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::SignatureMismatch) }
}
