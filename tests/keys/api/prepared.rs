//! A prepared key gives the plain key's verdict, in every form of verification.

use crate::support::key;
use kummer_testkit::vectors::{cases_for, hex};
use kummer_testkit::{Random, on_each_backend};
use qdsa::{Curve, Error, PreparedKey, PublicKey, Signature, any, batch};
use std::collections::HashSet;

on_each_curve!(known_verdicts, strangers_keys, every_form, honest_keys_have_a_table);

type Case<C> = (PublicKey<C>, Vec<u8>, Signature<C>);

/// Gives how many of the cases are valid.
fn assert_same_verdicts<C: Curve>(cases: &[Case<C>]) -> usize {
    let expected: Vec<_> = cases.iter().map(|(key, text, s)| key.verify(text, s)).collect();
    let keys: HashSet<PublicKey<C>> = cases.iter().map(|case| case.0).collect();
    let prepared: HashSet<PreparedKey<C>> = keys.iter().map(PublicKey::prepare).collect();
    let items: Vec<_> =
        cases.iter().map(|(key, text, s)| (prepared.get(key).unwrap(), &text[..], s)).collect();
    on_each_backend(|_| {
        for (&(key, message, signature), expected) in items.iter().zip(&expected) {
            assert_eq!(key.verify(message, signature), *expected, "{key:?} {signature:?}");
        }
        assert_eq!(batch::verify_prepared(&items), expected);
    });
    expected.iter().filter(|verdict| verdict.is_ok()).count()
}

/// These include valid signatures under keys on the twist and of mixed order.
fn known_verdicts<C: Curve>() {
    let parse = |case: Vec<String>| {
        let signature = Signature::from_bytes_normalized(&hex(&case[2])).ok()?;
        Some((PublicKey::<C>::from_bytes(&hex(&case[0])).ok()?, hex(&case[1]), signature))
    };
    let cases: Vec<_> = cases_for("verdicts.txt", C::NAME).into_iter().filter_map(parse).collect();
    assert!((1..cases.len()).contains(&assert_same_verdicts(&cases)));
}

/// Points of any order share the lanes of a batch with an honest key, across the end of a chunk.
fn strangers_keys<C: Curve>() {
    let (honest, mut random) = (key::<C>(1), Random(3));
    let mut point = || {
        let mut bytes = random.bytes::<34>();
        bytes[C::PUBLIC_KEY_LEN - 1] &= 3;
        PublicKey::<C>::from_bytes(&bytes[..C::PUBLIC_KEY_LEN]).ok()
    };
    let strangers: Vec<_> = (0..200).filter_map(|_| point()).take(5).collect();
    let case = |i: u8| {
        let public = strangers.get(usize::from(i % 11)).unwrap_or(honest.public_key());
        (*public, vec![i], honest.sign(&[i]))
    };
    assert_eq!(assert_same_verdicts(&(0..66).map(case).collect::<Vec<_>>()), 36);
}

fn every_form<C: Curve>() {
    let (key, message) = (key::<C>(1), &[7; 32]);
    let prepared = key.public_key().prepare();
    let on_any = any::PublicKey::from(*key.public_key()).prepare();
    assert_eq!(
        (prepared.public_key(), on_any.table_len()),
        (key.public_key(), prepared.table_len())
    );
    assert_eq!(
        (on_any.clone().try_into(), &on_any),
        (Ok(prepared.clone()), &prepared.clone().into())
    );
    let signatures =
        [key.sign(message), key.sign_with_context(b"c", message), key.sign_sha256(b"c", message)];
    for (made, signature) in signatures.iter().enumerate() {
        let in_pieces = |mut verifier: qdsa::StreamVerifier<C>| {
            message.chunks(5).for_each(|piece| verifier.update(piece));
            verifier.finish()
        };
        let (items, wrapped) = ([(&prepared, &message[..], signature)], (*signature).into());
        let any_items = [(&on_any, &message[..], &wrapped)];
        for (form, verdict) in [
            (0, prepared.verify(message, signature)),
            (0, in_pieces(prepared.verifier(signature))),
            (0, batch::verify_prepared(&items)[0]),
            (0, on_any.verify(message, &wrapped)),
            (0, any::batch::verify_prepared(&any_items)[0]),
            (1, prepared.verify_with_context(b"c", message, signature)),
            (1, in_pieces(prepared.in_context(b"c").verifier(signature))),
            (1, batch::verify(&[(&prepared.in_context(b"c"), message, signature)])[0]),
            (1, on_any.verify_with_context(b"c", message, &wrapped)),
            (1, batch::verify(&[(&on_any.in_context(b"c"), message, &wrapped)])[0]),
            (2, prepared.verify_sha256(b"c", message, signature)),
            (2, batch::verify(&[(&prepared.for_sha256(b"c"), message, signature)])[0]),
            (2, on_any.verify_sha256(b"c", message, &wrapped)),
        ] {
            assert_eq!(verdict, if form == made { Ok(()) } else { Err(Error::SignatureMismatch) });
        }
        let by_trait = qdsa::signature::Verifier::verify(&prepared, message, signature);
        assert_eq!(by_trait.is_ok(), made == 0);
    }
}

fn honest_keys_have_a_table<C: Curve>() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let length = shareable(key::<C>(1).public_key().prepare()).table_len();
    assert!(length <= 64 * 1024);
    assert!(length > 0);
}
