//! [Batches](crate::batch) on any curve.

#[cfg(feature = "tables")]
use super::PreparedKey;
use super::{Curve, KeyPair, PublicKey, SharedSecret, Signature};
use crate::{Error, batch, wipe};
use alloc::{vec, vec::Vec};

/// [`KeyPair::sign`] of each message.
#[inline]
#[must_use]
pub fn sign(key: &KeyPair, messages: &[&[u8]]) -> Vec<Signature> {
    on_curve!(key.curve(), C => wrap(batch::sign::<C>(key.expanded(), messages)))
}

/// [`KeyPair::sign_with_context`] of each message.
#[inline]
#[must_use]
pub fn sign_with_context(key: &KeyPair, context: &[u8], messages: &[&[u8]]) -> Vec<Signature> {
    on_curve!(key.curve(), C => {
        wrap(batch::sign_with_context::<C>(key.expanded(), context, messages))
    })
}

fn wrap<C: crate::Curve>(signatures: Vec<crate::Signature<C>>) -> Vec<Signature> {
    signatures.into_iter().map(Signature::from).collect()
}

/// [`KeyPair::diffie_hellman`] with each peer.
///
/// # Errors
///
/// [`Error::WrongCurve`] if any peer is on another curve.
#[inline]
pub fn diffie_hellman(key: &KeyPair, peers: &[PublicKey]) -> Result<Vec<SharedSecret>, Error> {
    on_curve!(key.curve(), C => {
        let peers = peers.iter().map(|peer| peer.as_typed::<C>().copied());
        let peers = peers.collect::<Result<Vec<_>, _>>()?;
        let secrets = batch::diffie_hellman(key.expanded(), &peers);
        // Moving them out of the vector would leave them in its memory.
        let copy = |secret: &crate::SharedSecret<C>| SharedSecret(secret.clone().into());
        Ok(wipe::after(|| secrets.iter().map(copy).collect()))
    })
}

/// The verdicts on `items`, from a typed batch function that runs once for each curve.
macro_rules! on_each_curve {
    ($items:ident, $verify:expr) => {{
        let mut verdicts = vec![Err(Error::SignatureMismatch); $items.len()];
        for &curve in Curve::ALL {
            on_curve!(curve, C => {
                verify_on_curve($items, &mut verdicts, |key| key.as_typed::<C>().ok(), $verify);
            });
        }
        verdicts
    }};
}

/// [`PublicKey::verify`] of each key, message and signature. The items may be on several curves.
#[inline]
#[must_use = "each item has its own verdict"]
pub fn verify(items: &[(&PublicKey, &[u8], &Signature)]) -> Vec<Result<(), Error>> {
    on_each_curve!(items, batch::verify)
}

/// [`PublicKey::verify_with_context`] of each key, message and signature.
#[inline]
#[must_use = "each item has its own verdict"]
pub fn verify_with_context(
    context: &[u8],
    items: &[(&PublicKey, &[u8], &Signature)],
) -> Vec<Result<(), Error>> {
    on_each_curve!(items, |items| batch::verify_with_context(context, items))
}

/// [`PreparedKey::verify`] of each key, message and signature.
#[cfg(feature = "tables")]
#[inline]
#[must_use = "each item has its own verdict"]
pub fn verify_prepared(items: &[(&PreparedKey, &[u8], &Signature)]) -> Vec<Result<(), Error>> {
    on_each_curve!(items, batch::verify_prepared)
}

/// [`PreparedKey::verify_with_context`] of each key, message and signature.
#[cfg(feature = "tables")]
#[inline]
#[must_use = "each item has its own verdict"]
pub fn verify_prepared_with_context(
    context: &[u8],
    items: &[(&PreparedKey, &[u8], &Signature)],
) -> Vec<Result<(), Error>> {
    on_each_curve!(items, |items| batch::verify_prepared_with_context(context, items))
}

/// Gives their verdicts to the items whose keys `typed` finds to be on the curve `C`.
fn verify_on_curve<'a, C: crate::Curve, Key, Typed: 'a>(
    items: &[(&'a Key, &'a [u8], &'a Signature)],
    verdicts: &mut [Result<(), Error>],
    typed: impl Fn(&'a Key) -> Option<&'a Typed>,
    verify: impl FnOnce(&[(&'a Typed, &'a [u8], &'a crate::Signature<C>)]) -> Vec<Result<(), Error>>,
) {
    let (mut places, mut chosen) = (Vec::new(), Vec::new());
    for (&(key, message, signature), place) in items.iter().zip(verdicts) {
        let Some(key) = typed(key) else { continue };
        match signature.as_typed() {
            Ok(signature) => {
                places.push(place);
                chosen.push((key, message, signature));
            }
            Err(error) => *place = Err(error),
        }
    }
    for (place, verdict) in places.into_iter().zip(verify(&chosen)) {
        *place = verdict;
    }
}
