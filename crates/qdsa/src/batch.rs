//! Many operations at once, one in each lane of the CPU's vectors.
//!
//! Each item gets exactly the result of the single call, whatever its neighbours are. A batch may
//! have any length, and its time and memory per item do not grow with it. With the feature
//! `rayon` a long batch runs on all the threads of the current pool.
//!
//! ```
//! use qdsa::{Error, GaudrySchost, KeyPair, batch};
//!
//! let key = KeyPair::<GaudrySchost>::generate()?;
//! let signatures = batch::sign(&key, &[b"one", b"two"]);
//!
//! let verdicts = batch::verify(&[
//!     (key.public_key(), b"one", &signatures[0]),
//!     (key.public_key(), b"ten", &signatures[1]),
//! ]);
//! assert_eq!(verdicts, [Ok(()), Err(Error::SignatureMismatch)]);
//! # Ok::<(), Error>(())
//! ```
//!
//! The `_into` forms allocate nothing:
//!
//! ```
//! # use qdsa::{GaudrySchost, KeyPair, batch};
//! # let key = KeyPair::<GaudrySchost>::generate()?;
//! # let peers = [*KeyPair::generate()?.public_key(); 3];
//! let mut secrets = [const { None }; 3];
//! batch::diffie_hellman_into(&key, &peers, &mut secrets)?;
//! assert_eq!(secrets[2], Some(key.diffie_hellman(&peers[2])));
//! # Ok::<(), qdsa::Error>(())
//! ```

#[cfg(all(feature = "alloc", feature = "tables"))]
use crate::PreparedKey;
use crate::curve::{Encoding, ScalarBytes, ScalarOf};
use crate::keys::expanded::Expanded;
use crate::signing::{context::Context, qdsa};
use crate::{AsSecretKey, Curve, Error, PublicKey, SharedSecret, Signature, wipe};
#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use core::borrow::Borrow;
use kummer_core::{Claim, MAX_BATCH, Scalar, Scheme};
use kummer_field::{ByteArray, declassify};
use zeroize::Zeroizing;

/// [`diffie_hellman`](crate::KeyPair::diffie_hellman) with each peer.
#[cfg(feature = "alloc")]
#[must_use]
pub fn diffie_hellman<C: Curve>(
    key: &impl AsSecretKey<C>,
    peers: &[PublicKey<C>],
) -> Vec<SharedSecret<C>> {
    let mut secrets = vec![SharedSecret(ByteArray::ZERO); peers.len()];
    agree_all(key.expanded(), peers, &mut secrets);
    secrets
}

/// [`diffie_hellman`](crate::KeyPair::diffie_hellman) with each peer, written to its place in `secrets`.
///
/// # Errors
///
/// [`Error::OutputLength`], and then every output is `None`.
pub fn diffie_hellman_into<C: Curve>(
    key: &impl AsSecretKey<C>,
    peers: &[PublicKey<C>],
    secrets: &mut [Option<SharedSecret<C>>],
) -> Result<(), Error> {
    same_length(peers, secrets).inspect_err(|_| secrets.fill(None))?;
    agree_all(key.expanded(), peers, secrets);
    Ok(())
}

/// [`sign`](crate::KeyPair::sign) of each message.
#[cfg(feature = "alloc")]
#[must_use]
pub fn sign<C: Curve>(key: &impl AsSecretKey<C>, messages: &[&[u8]]) -> Vec<Signature<C>> {
    sign_to_vec(key.expanded(), None, messages)
}

/// [`sign_with_context`](crate::KeyPair::sign_with_context) of each message.
#[cfg(feature = "alloc")]
#[must_use]
pub fn sign_with_context<C: Curve>(
    key: &impl AsSecretKey<C>,
    context: &[u8],
    messages: &[&[u8]],
) -> Vec<Signature<C>> {
    sign_to_vec(key.expanded(), Some(Context::of_message(context)), messages)
}

/// [`sign`](crate::KeyPair::sign) of each message, written to its place in `signatures`.
///
/// # Errors
///
/// [`Error::OutputLength`], and then every output is `None`.
pub fn sign_into<C: Curve>(
    key: &impl AsSecretKey<C>,
    messages: &[&[u8]],
    signatures: &mut [Option<Signature<C>>],
) -> Result<(), Error> {
    sign_to_slice(key.expanded(), None, messages, signatures)
}

/// [`sign_into`], in a context.
///
/// # Errors
///
/// Those of [`sign_into`].
pub fn sign_with_context_into<C: Curve>(
    key: &impl AsSecretKey<C>,
    context: &[u8],
    messages: &[&[u8]],
    signatures: &mut [Option<Signature<C>>],
) -> Result<(), Error> {
    sign_to_slice(key.expanded(), Some(Context::of_message(context)), messages, signatures)
}

/// [`PublicKey::verify`] of each key, message and signature.
#[cfg(feature = "alloc")]
#[must_use = "each item has its own verdict"]
pub fn verify<C: Curve>(items: &[(&PublicKey<C>, &[u8], &Signature<C>)]) -> Vec<Result<(), Error>> {
    verify_to_vec(None, items)
}

/// [`PublicKey::verify_with_context`] of each key, message and signature.
#[cfg(feature = "alloc")]
#[must_use = "each item has its own verdict"]
pub fn verify_with_context<C: Curve>(
    context: &[u8],
    items: &[(&PublicKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    verify_to_vec(Some(Context::of_message(context)), items)
}

/// [`PreparedKey::verify`] of each key, message and signature.
#[cfg(all(feature = "alloc", feature = "tables"))]
#[must_use = "each item has its own verdict"]
pub fn verify_prepared<C: Curve>(
    items: &[(&PreparedKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    verify_prepared_to_vec(None, items)
}

/// [`PreparedKey::verify_with_context`] of each key, message and signature.
#[cfg(all(feature = "alloc", feature = "tables"))]
#[must_use = "each item has its own verdict"]
pub fn verify_prepared_with_context<C: Curve>(
    context: &[u8],
    items: &[(&PreparedKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    verify_prepared_to_vec(Some(Context::of_message(context)), items)
}

/// [`PublicKey::verify`] of each key, message and signature, written to its place in `verdicts`.
///
/// # Errors
///
/// [`Error::OutputLength`], and then every verdict is that error. Otherwise
/// [`Error::SignatureMismatch`] if any item fails, so `Ok` means that all are valid.
pub fn verify_into<C: Curve>(
    items: &[(&PublicKey<C>, &[u8], &Signature<C>)],
    verdicts: &mut [Result<(), Error>],
) -> Result<(), Error> {
    verify_to_slice(None, items, verdicts)
}

/// [`verify_into`], in a context.
///
/// # Errors
///
/// Those of [`verify_into`].
pub fn verify_with_context_into<C: Curve>(
    context: &[u8],
    items: &[(&PublicKey<C>, &[u8], &Signature<C>)],
    verdicts: &mut [Result<(), Error>],
) -> Result<(), Error> {
    verify_to_slice(Some(Context::of_message(context)), items, verdicts)
}

/// [`x25519`](crate::x25519::x25519) of each scalar and u-coordinate.
///
/// Like that function it refuses nothing, and leaves the wiping of its results to the caller.
#[cfg(feature = "alloc")]
#[must_use]
#[inline]
pub fn x25519(inputs: &[([u8; 32], [u8; 32])]) -> Vec<[u8; 32]> {
    let mut products = vec![[0; 32]; inputs.len()];
    in_chunks(inputs, &mut products, x25519_chunk);
    products
}

/// [`x25519`](crate::x25519::x25519) of each scalar and u-coordinate, written to its place in
/// `products`.
///
/// # Errors
///
/// [`Error::OutputLength`], and then `products` is unchanged.
#[inline]
pub fn x25519_into(
    inputs: &[([u8; 32], [u8; 32])],
    products: &mut [[u8; 32]],
) -> Result<(), Error> {
    same_length(inputs, products)?;
    in_chunks(inputs, products, x25519_chunk);
    Ok(())
}

fn same_length<I, O>(inputs: &[I], outputs: &[O]) -> Result<(), Error> {
    let (expected, found) = (inputs.len(), outputs.len());
    if expected == found { Ok(()) } else { Err(Error::OutputLength { expected, found }) }
}

/// Gives `work` between 1 and `MAX_BATCH` inputs at a time, with their outputs.
fn in_chunks<I: Sync, O: Send>(
    inputs: &[I],
    outputs: &mut [O],
    work: impl Fn(&[I], &mut [O]) + Sync,
) {
    let work = |(inputs, outputs)| work(inputs, outputs);
    #[cfg(feature = "rayon")]
    if inputs.len() > MAX_BATCH && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;

        return inputs.par_chunks(MAX_BATCH).zip(outputs.par_chunks_mut(MAX_BATCH)).for_each(work);
    }
    inputs.chunks(MAX_BATCH).zip(outputs.chunks_mut(MAX_BATCH)).for_each(work);
}

fn agree_all<C: Curve, O: From<SharedSecret<C>> + Send>(
    key: &Expanded<C>,
    peers: &[PublicKey<C>],
    secrets: &mut [O],
) {
    in_chunks(peers, secrets, |peers, secrets| agree_chunk(key, peers, secrets));
}

fn agree_chunk<C: Curve, O: From<SharedSecret<C>>>(
    key: &Expanded<C>,
    peers: &[PublicKey<C>],
    secrets: &mut [O],
) {
    wipe::after_batch(|| {
        let count = peers.len();
        let peers: [_; MAX_BATCH] = core::array::from_fn(|i| &peers[i.min(count - 1)].peer);
        let mut points = Zeroizing::new([Encoding::<C>::ZERO; MAX_BATCH]);
        C::Variety::agree_batch(&key.secret.multiplier, &peers[..count], &mut points[..count]);
        for (secret, point) in secrets.iter_mut().zip(&*points) {
            *secret = SharedSecret(*point).into();
        }
    });
}

#[cfg(feature = "alloc")]
fn sign_to_vec<C: Curve>(
    key: &Expanded<C>,
    context: Option<Context>,
    messages: &[&[u8]],
) -> Vec<Signature<C>> {
    let mut signatures = vec![Signature::BLANK; messages.len()];
    in_chunks(messages, &mut signatures, |messages, out| sign_chunk(key, context, messages, out));
    signatures
}

fn sign_to_slice<C: Curve>(
    key: &Expanded<C>,
    context: Option<Context>,
    messages: &[&[u8]],
    signatures: &mut [Option<Signature<C>>],
) -> Result<(), Error> {
    same_length(messages, signatures).inspect_err(|_| signatures.fill(None))?;
    in_chunks(messages, signatures, |messages, out| sign_chunk(key, context, messages, out));
    Ok(())
}

fn sign_chunk<C: Curve, O: From<Signature<C>>>(
    key: &Expanded<C>,
    context: Option<Context>,
    messages: &[&[u8]],
    signatures: &mut [O],
) {
    wipe::after_batch(|| {
        let (binding, count) = (key.bind(context), messages.len());
        let mut nonces = Zeroizing::new([ScalarOf::<C>::ZERO; MAX_BATCH]);
        for (nonce, message) in nonces.iter_mut().zip(messages) {
            *nonce = qdsa::nonce::<C>(binding.nonce_key(), &[message]);
        }
        let mut commitments = [Encoding::<C>::ZERO; MAX_BATCH];
        C::Variety::multiply_generator_batch(&nonces[..count], &mut commitments[..count]);
        // Commitments are published.
        declassify(&mut commitments);
        let key = || (&key.secret.scalar, binding.public());
        for (i, (signature, message)) in signatures.iter_mut().zip(messages).enumerate() {
            *signature = qdsa::complete(key, &nonces[i], &commitments[i], &[message]).into();
        }
    });
}

#[cfg(feature = "alloc")]
fn verify_to_vec<C: Curve>(
    context: Option<Context>,
    items: &[(&PublicKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    let mut verdicts = vec![Err(Error::SignatureMismatch); items.len()];
    in_chunks(items, &mut verdicts, |items, verdicts| {
        verify_chunk_vartime(context, items, verdicts, C::Variety::verify_batch_vartime);
    });
    verdicts
}

#[cfg(all(feature = "alloc", feature = "tables"))]
fn verify_prepared_to_vec<C: Curve>(
    context: Option<Context>,
    items: &[(&PreparedKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    let mut verdicts = vec![Err(Error::SignatureMismatch); items.len()];
    in_chunks(items, &mut verdicts, |items, verdicts| {
        let tables: [_; MAX_BATCH] =
            core::array::from_fn(|i| &*items[i.min(items.len() - 1)].0.table);
        verify_chunk_vartime(context, items, verdicts, |claims, holds| {
            C::Variety::verify_prepared_batch_vartime(claims, &tables[..items.len()], holds);
        });
    });
    verdicts
}

fn verify_to_slice<C: Curve>(
    context: Option<Context>,
    items: &[(&PublicKey<C>, &[u8], &Signature<C>)],
    verdicts: &mut [Result<(), Error>],
) -> Result<(), Error> {
    same_length(items, verdicts).inspect_err(|&error| verdicts.fill(Err(error)))?;
    in_chunks(items, verdicts, |items, verdicts| {
        verify_chunk_vartime(context, items, verdicts, C::Variety::verify_batch_vartime);
    });
    verdicts.iter().copied().collect()
}

fn verify_chunk_vartime<C: Curve, Key: Borrow<PublicKey<C>>>(
    context: Option<Context>,
    items: &[(&Key, &[u8], &Signature<C>)],
    verdicts: &mut [Result<(), Error>],
    check: impl FnOnce(&[Claim<'_, C::Variety>], &mut [bool]),
) {
    let count = items.len();
    let zero = ScalarBytes::<C>::ZERO;
    let mut parts = [(Encoding::<C>::ZERO, zero, zero); MAX_BATCH];
    // A run of items under one key shares its stand-in.
    let mut last: Option<(&PublicKey<C>, Encoding<C>)> = None;
    for (part, &(key, message, signature)) in parts.iter_mut().zip(items) {
        let key: &PublicKey<C> = key.borrow();
        let public = match (context, last) {
            (None, _) => key.encoding,
            (Some(_), Some((previous, stand_in))) if previous == key => stand_in,
            (Some(context), _) => last.insert((key, context.stand_in::<C>(&key.encoding))).1,
        };
        let challenge = qdsa::challenge::<C>(signature.commitment_bytes(), &public, &[message]);
        *part = (signature.commitment(), signature.response(), challenge);
    }
    let claims: [_; MAX_BATCH] = core::array::from_fn(|i| {
        let (commitment, response, challenge) = &parts[i];
        Claim { response, challenge, key: &items[i.min(count - 1)].0.borrow().peer, commitment }
    });
    let mut holds = [false; MAX_BATCH];
    check(&claims[..count], &mut holds[..count]);
    for (verdict, holds) in verdicts.iter_mut().zip(holds) {
        *verdict = qdsa::verdict(holds);
    }
}

#[inline]
fn x25519_chunk(inputs: &[([u8; 32], [u8; 32])], products: &mut [[u8; 32]]) {
    wipe::after_batch(|| kummer_line::x25519_batch(inputs, products));
}
