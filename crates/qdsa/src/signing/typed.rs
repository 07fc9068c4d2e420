//! The operations on a curve that is a type. Those of `any` end here too.

use super::binding::{Binding, PointBytes};
use super::qdsa;
use crate::choice::{Operations, Signed, Verifier};
use crate::curve::{Encoding, NonceKey, ScalarBytes, ScalarOf};
use crate::keys::expanded::Expanded;
use crate::shake::{Digest, Shake, hash_each};
use crate::{Curve, CurveChoice, Error, PublicKey, Signature, bytes};
use kummer_core::{Claim, MAX_BATCH, Scalar, Scheme, table::Table};
use kummer_core::{worth_a_batch, worth_a_batch_of_combs};
use kummer_field::{ByteArray, declassify, guard::Wiped};
use zeroize::Zeroizing;

type Item<'a, C> = Signed<'a, PublicKey<C>, Signature<C>>;

impl<C: Curve> CurveChoice for C {
    type PublicKey = PublicKey<C>;
    type Signature = Signature<C>;
}

impl<C: Curve> Operations<PublicKey<C>, Signature<C>> for C {
    type Key = Expanded<C>;
    type Point = Encoding<C>;

    #[inline(always)]
    fn curve_name(self) -> &'static str {
        C::NAME
    }

    #[inline(always)]
    fn point_len(self) -> usize {
        C::PUBLIC_KEY_LEN
    }

    #[inline(always)]
    fn curve_of(_: &PublicKey<C>) -> C {
        C::default()
    }

    #[inline(always)]
    fn public_key(key: &Expanded<C>) -> &PublicKey<C> {
        &key.public
    }

    #[inline(always)]
    fn origin(key: &Expanded<C>) -> &[u8; 32] {
        &key.origin
    }

    #[inline(always)]
    fn nonce_key(key: &Expanded<C>) -> &NonceKey {
        &key.secret.nonce_key
    }

    #[cfg(feature = "alloc")]
    fn blank_signature() -> Signature<C> {
        Signature::BLANK
    }

    #[inline(always)]
    fn sign(key: &Expanded<C>, binding: Option<&Binding>, message: &[&[u8]]) -> Signature<C> {
        qdsa::sign(key, binding, message)
    }

    fn sign_chunk(
        key: &Expanded<C>,
        binding: Option<&Binding>,
        messages: &[&[u8]],
        put: &mut dyn FnMut(usize, Signature<C>),
    ) {
        let count = messages.len();
        let mut nonces = Wiped::new([ScalarOf::<C>::ZERO; MAX_BATCH]);
        let nonce_key = qdsa::nonce_key(key, binding);
        hash_each(count, &|i| [nonce_key, messages[i], &[]], &mut |i, digest| {
            nonces[i].set_reduced(digest);
        });
        let mut commitments = [Encoding::<C>::ZERO; MAX_BATCH];
        C::Variety::multiply_generator_batch(&nonces[..count], &mut commitments[..count]);
        // Commitments are published.
        declassify(&mut commitments);
        let public = binding.map_or(key.public.as_bytes(), Binding::public);
        hash_each(count, &|i| [commitments[i].as_ref(), public, messages[i]], &mut |i, digest| {
            put(i, qdsa::complete_from(key, binding, &nonces[i], &commitments[i], digest));
        });
    }

    fn commit(_: &Expanded<C>, nonce: &Digest) -> PointBytes {
        let nonce = Zeroizing::new(ScalarOf::<C>::reduce(nonce));
        PointBytes::new(qdsa::public_multiple::<C>(&nonce).as_ref())
    }

    fn respond(
        key: &Expanded<C>,
        nonce: &Digest,
        commitment: &[u8],
        challenge: &mut Shake,
    ) -> Signature<C> {
        let nonce = Zeroizing::new(ScalarOf::<C>::reduce(nonce));
        let challenge = qdsa::end_challenge::<C>(challenge);
        let response = qdsa::response::<C>(&key.secret.scalar, &nonce, &challenge);
        Signature::from_parts(&bytes::prefix(commitment), &response)
    }

    #[inline(always)] // So that a program links the code for tables only if it has one.
    fn verify_vartime(
        by: Verifier<'_, PublicKey<C>>,
        message: &[&[u8]],
        signature: &Signature<C>,
    ) -> Result<(), Error> {
        let challenge = qdsa::challenge::<C>(signature.commitment_bytes(), by.public, message);
        qdsa::check_vartime(&by.key.peer, by.table, signature, &challenge)
    }

    #[inline(always)]
    fn finish_verifying_vartime(
        key: &PublicKey<C>,
        table: Table<'_>,
        challenge: &mut Shake,
        signature: &Signature<C>,
    ) -> Result<(), Error> {
        qdsa::check_vartime(&key.peer, table, signature, &qdsa::end_challenge::<C>(challenge))
    }

    fn verify_batch_vartime<'a>(
        item: &dyn Fn(usize) -> Item<'a, C>,
        verdicts: &mut [Result<(), Error>],
    ) {
        verify_some_vartime(&|index| Some(item(index)), verdicts);
    }
}

/// Writes the verdicts on the items that `item` gives, and leaves the other places alone.
pub(crate) fn verify_some_vartime<'a, C: Curve>(
    item: &dyn Fn(usize) -> Option<Item<'a, C>>,
    verdicts: &mut [Result<(), Error>],
) {
    // Keys with tables and keys without them take different kernels, so they share no chunk.
    for is_prepared in [false, true] {
        let mut chosen = (0..verdicts.len())
            .filter_map(|index| Some((index, item(index)?)))
            .filter(|(_, (by, ..))| qdsa::has_table(by.table) == is_prepared);
        while let Some(first) = chosen.next() {
            let (mut chunk, mut count) = ([first; MAX_BATCH], 1);
            for (place, next) in chunk[1..].iter_mut().zip(&mut chosen) {
                (*place, count) = (next, count + 1);
            }
            let together =
                if is_prepared { worth_a_batch_of_combs(count) } else { worth_a_batch(count) };
            if together > 0 {
                verify_chunk_vartime(&chunk, together, verdicts);
            }
            for &(index, (by, message, signature)) in &chunk[together..count] {
                verdicts[index] = C::verify_vartime(by, &[message], signature);
            }
        }
    }
}

/// Verifies the first `count` items, each of which comes with the index of its verdict.
fn verify_chunk_vartime<C: Curve>(
    chunk: &[(usize, Item<'_, C>); MAX_BATCH],
    count: usize,
    verdicts: &mut [Result<(), Error>],
) {
    let zero = ScalarBytes::<C>::ZERO;
    let mut parts = [(Encoding::<C>::ZERO, zero, zero); MAX_BATCH];
    let input = |i: usize| {
        let (by, message, signature) = chunk[i].1;
        [signature.commitment_bytes(), by.public, message]
    };
    hash_each(count, &input, &mut |i, digest| {
        let (_, _, signature) = chunk[i].1;
        parts[i] = (signature.commitment(), signature.response(), C::challenge(digest));
    });
    let verifier = |i: usize| chunk[i].1.0;
    let claims: [_; MAX_BATCH] = core::array::from_fn(|i| {
        let (commitment, response, challenge) = &parts[i];
        Claim { response, challenge, key: &verifier(i).key.peer, commitment }
    });
    let (claims, holds) = (&claims[..count], &mut [false; MAX_BATCH][..count]);
    let tables: [_; MAX_BATCH] = core::array::from_fn(|i| verifier(i).table);
    kummer_core::verify_batch_vartime::<C::Variety>(claims, &tables, holds);
    for (&(index, _), &holds) in chunk.iter().zip(&*holds) {
        verdicts[index] = qdsa::verdict(holds);
    }
}
