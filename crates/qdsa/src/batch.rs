//! Many operations at once, one in each lane of the CPU's vectors.
//!
//! Each item gets exactly the result of the single call, whatever its neighbours are. A batch may
//! have any length, and its time and memory per item do not grow with it. Items too few to fill
//! a vector run as single calls, so a short batch costs what a loop would. With the feature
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
//! A batch takes a key or a view of one, so it signs and verifies in a context or on digests too.
//! The `_into` forms need no allocator:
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

#[cfg(feature = "alloc")]
mod keys;

#[cfg(all(feature = "alloc", feature = "getrandom"))]
pub use keys::ephemeral;
#[cfg(feature = "alloc")]
pub use keys::{ephemeral_with_rng, public_keys};

use crate::curve::Encoding;
use crate::keys::expanded::Expanded;
use crate::signing::view::SigningParts;
use crate::x25519::is_base_point;
use crate::{AsSecretKey, Curve, CurveChoice, Error, Message, PublicKey, SharedSecret};
use crate::{Signs, Verifies, guard};
#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use kummer_core::{MAX_BATCH, MIN_BATCH, Scheme, worth_a_batch};
use kummer_field::{ByteArray, guard::Wiped};
use zeroize::Zeroizing;

/// [`diffie_hellman`](crate::SecretKey::diffie_hellman) with each peer.
#[cfg(feature = "alloc")]
#[must_use]
pub fn diffie_hellman<C: Curve>(
    key: &impl AsSecretKey<C>,
    peers: &[PublicKey<C>],
) -> Vec<SharedSecret<C>> {
    collect(peers, |secrets| _ = diffie_hellman_into(key, peers, secrets))
}

/// [`diffie_hellman`](crate::SecretKey::diffie_hellman) with each peer, written to its place in
/// `secrets`.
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
    let key = key.parts().key;
    let shared = |point: &_| SharedSecret::new(C::default(), Zeroizing::new(*point));
    in_chunks(peers, secrets, &|peers, secrets| agree_chunk(key, |i| &peers[i], secrets, shared));
    Ok(())
}

/// Signs each message with a key, or with a [view](crate::SigningView) of one.
#[cfg(feature = "alloc")]
#[must_use]
pub fn sign<C: CurveChoice, M: Message + ?Sized>(
    key: &impl Signs<C, Message = M>,
    messages: &[&M],
) -> Vec<C::Signature> {
    let mut signatures = vec![C::blank_signature(); messages.len()];
    sign_all(key.parts(), messages, &mut signatures);
    signatures
}

/// Signs each message, and writes the signature to its place in `signatures`.
///
/// # Errors
///
/// [`Error::OutputLength`], and then every output is `None`.
pub fn sign_into<C: CurveChoice, M: Message + ?Sized>(
    key: &impl Signs<C, Message = M>,
    messages: &[&M],
    signatures: &mut [Option<C::Signature>],
) -> Result<(), Error> {
    same_length(messages, signatures).inspect_err(|_| signatures.fill(None))?;
    sign_all(key.parts(), messages, signatures);
    Ok(())
}

fn sign_all<C: CurveChoice, M: Message + ?Sized, O: From<C::Signature> + Send>(
    by: SigningParts<'_, C>,
    messages: &[&M],
    signatures: &mut [O],
) {
    in_chunks(messages, signatures, &|chunk, signatures| {
        // Signatures share an inversion even where they fill no vector.
        if chunk.len() < MIN_BATCH {
            for (signature, &message) in signatures.iter_mut().zip(chunk) {
                *signature =
                    O::from(guard::single(|| C::sign(by.key, by.binding, &[message.as_ref()])));
            }
            return;
        }
        let messages: [_; MAX_BATCH] =
            core::array::from_fn(|i| chunk.get(i).map_or(&[][..], |&message| message.as_ref()));
        let put = &mut |i: usize, signature| signatures[i] = O::from(signature);
        guard::batch(|| C::sign_chunk(by.key, by.binding, &messages[..chunk.len()], put));
    });
}

/// Verifies each message and signature under what comes with them: a public key, a prepared key, or
/// a [view](crate::VerifyingView) of either.
#[cfg(feature = "alloc")]
#[must_use = "each item has its own verdict"]
pub fn verify<C: CurveChoice, M: Message + ?Sized>(
    items: &[(&(impl Verifies<C, Message = M> + Sync), &M, &C::Signature)],
) -> Vec<Result<(), Error>> {
    let mut verdicts = vec![Err(Error::SignatureMismatch); items.len()];
    _ = verify_into(items, &mut verdicts);
    verdicts
}

/// [`verify`], for prepared keys alone.
#[cfg(all(feature = "alloc", feature = "tables"))]
#[must_use = "each item has its own verdict"]
pub fn verify_prepared<C: CurveChoice>(
    items: &[(&crate::PreparedKey<C>, &[u8], &C::Signature)],
) -> Vec<Result<(), Error>> {
    verify(items)
}

/// Verifies each item, and writes the verdict to its place in `verdicts`.
///
/// # Errors
///
/// [`Error::OutputLength`], and then every verdict is that error. Otherwise that of the first item
/// that fails, so `Ok` means that all are valid.
pub fn verify_into<C: CurveChoice, M: Message + ?Sized>(
    items: &[(&(impl Verifies<C, Message = M> + Sync), &M, &C::Signature)],
    verdicts: &mut [Result<(), Error>],
) -> Result<(), Error> {
    same_length(items, verdicts).inspect_err(|&error| verdicts.fill(Err(error)))?;
    on_threads(items, verdicts, &|items, verdicts| {
        let item = |i: usize| (items[i].0.parts(), items[i].1.as_ref(), items[i].2);
        if items.len() >= MIN_BATCH {
            return C::verify_batch_vartime(&item, verdicts);
        }
        for (index, verdict) in verdicts.iter_mut().enumerate() {
            let (by, message, signature) = item(index);
            *verdict = C::verify_vartime(by, &[message], signature);
        }
    });
    verdicts.iter().copied().collect()
}

/// [`x25519`](crate::x25519::x25519) of each scalar and u-coordinate.
///
/// Like that function it refuses nothing, and leaves the wiping of its results to the caller.
#[cfg(feature = "alloc")]
#[must_use]
#[inline]
pub fn x25519(inputs: &[([u8; 32], [u8; 32])]) -> Vec<[u8; 32]> {
    let mut products = vec![[0; 32]; inputs.len()];
    in_chunks(inputs, &mut products, &x25519_chunk);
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
    in_chunks(inputs, products, &x25519_chunk);
    Ok(())
}

pub(crate) fn same_length<I, O>(inputs: &[I], outputs: &[O]) -> Result<(), Error> {
    let (expected, found) = (inputs.len(), outputs.len());
    if expected == found { Ok(()) } else { Err(Error::OutputLength { expected, found }) }
}

/// The outputs that `fill` writes, one for each input.
#[cfg(feature = "alloc")]
pub(crate) fn collect<I, O>(inputs: &[I], fill: impl FnOnce(&mut [Option<O>])) -> Vec<O> {
    let mut outputs: Vec<_> = inputs.iter().map(|_| None).collect();
    fill(&mut outputs);
    outputs.into_iter().map_while(|output| output).collect()
}

type Work<'a, I, O> = &'a (dyn Fn(&[I], &mut [O]) + Sync);

/// Gives `work` all the inputs with their outputs, or a part of them on each thread.
fn on_threads<I: Sync, O: Send>(inputs: &[I], outputs: &mut [O], work: Work<'_, I, O>) {
    #[cfg(feature = "rayon")]
    if inputs.len() > MAX_BATCH && rayon::current_num_threads() > 1 {
        let count = inputs.len().div_ceil(MAX_BATCH);
        let chunks = std::sync::Mutex::new(kummer_core::runs(inputs, outputs));
        return on_pool(count, &|| {
            let chunk = chunks.lock().unwrap_or_else(std::sync::PoisonError::into_inner).next();
            chunk.into_iter().for_each(|(inputs, outputs)| work(inputs, outputs));
        });
    }
    work(inputs, outputs);
}

/// Runs `job` `count` times. It is not generic, so rayon is compiled once, and not for each curve.
#[cfg(feature = "rayon")]
fn on_pool(count: usize, job: &(dyn Fn() + Sync)) {
    use rayon::prelude::*;

    (0..count).into_par_iter().for_each(|_| job());
}

/// Gives `work` between 1 and `MAX_BATCH` inputs at a time, with their outputs.
pub(crate) fn in_chunks<I: Sync, O: Send>(inputs: &[I], outputs: &mut [O], work: Work<'_, I, O>) {
    on_threads(inputs, outputs, &|inputs, outputs| {
        kummer_core::runs(inputs, outputs).for_each(|(inputs, outputs)| work(inputs, outputs));
    });
}

/// Fills between 1 and `MAX_BATCH` places with what `shared` makes of each shared point.
pub(crate) fn agree_chunk<'a, C: Curve, O>(
    key: &Expanded<C>,
    peer: impl Fn(usize) -> &'a PublicKey<C>,
    secrets: &mut [Option<O>],
    shared: impl Fn(&Encoding<C>) -> O,
) {
    let count = worth_a_batch(secrets.len());
    for (index, secret) in secrets.iter_mut().enumerate().skip(count) {
        guard::single(|| *secret = Some(shared(&key.secret.agree(peer(index)))));
    }
    if count == 0 {
        return;
    }
    guard::batch(|| {
        let peers: [_; MAX_BATCH] = core::array::from_fn(|i| &peer(i.min(count - 1)).peer);
        let mut points = Wiped::new([Encoding::<C>::ZERO; MAX_BATCH]);
        C::Variety::agree_batch(&key.secret.multiplier, &peers[..count], &mut points[..count]);
        for (secret, point) in secrets.iter_mut().zip(&points[..count]) {
            *secret = Some(shared(point));
        }
    });
}

#[inline]
fn x25519_chunk(inputs: &[([u8; 32], [u8; 32])], products: &mut [[u8; 32]]) {
    // The base point has a quicker way than any ladder, so the batches are the runs between.
    let ends = guard::hash(|| {
        inputs.iter().rfold(0_u64, |ends, (_, u)| ends << 1 | u64::from(is_base_point(u)))
    });
    let mut first = 0;
    while first < inputs.len() {
        let end = inputs.len().min(first + (ends >> first).trailing_zeros() as usize);
        let middle = first + worth_a_batch(end - first);
        if middle > first {
            let (inputs, products) = (&inputs[first..middle], &mut products[first..middle]);
            guard::batch(|| kummer_line::x25519_batch(inputs, products));
        }
        first = end + 1;
        for ((scalar, u), product) in inputs.iter().zip(&mut *products).take(first).skip(middle) {
            guard::single(|| *product = crate::x25519::product(scalar, u));
        }
    }
}
