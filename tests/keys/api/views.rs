//! Every form of signing and verifying takes a view, on a typed key and on one of `any` alike.

use crate::support::{Broken, Fixed, key};
use qdsa::signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
use qdsa::signature::{Keypair, MultipartSigner, MultipartVerifier, RandomizedSigner};
use qdsa::signature::{Signer, Verifier};
use qdsa::{CurveChoice, Error, GaudrySchost, Kl2663, Origin, SecretKey, Signature};
use qdsa::{SigningView, VerifyingView, any, batch};
use std::sync::Arc;

const MISMATCH: Result<(), Error> = Err(Error::SignatureMismatch);
const MESSAGE: &[u8; 32] = b"a message as long as a digest is";

fn rng() -> Fixed {
    Fixed(vec![9])
}

/// Gives the deterministic signature and the hedged one.
fn by_traits<S: PartialEq + std::fmt::Debug>(
    signer: &(impl Signer<S> + MultipartSigner<S> + RandomizedSigner<S>),
    verifier: &(impl Verifier<S> + MultipartVerifier<S>),
) -> [S; 2] {
    let signatures = [signer.sign(MESSAGE), signer.sign_with_rng(&mut rng(), MESSAGE)];
    assert_eq!(signer.multipart_sign(&[&MESSAGE[..3], &MESSAGE[3..]]), signatures[0]);
    assert!(signer.try_sign_with_rng(&mut Broken, MESSAGE).is_err());
    for signature in &signatures {
        assert!(verifier.multipart_verify(&[&MESSAGE[..9], &MESSAGE[9..]], signature).is_ok());
        assert!(verifier.verify(MESSAGE, signature).is_ok());
        assert!(verifier.verify(b"another", signature).is_err());
    }
    signatures
}

fn every_form<C: CurveChoice, O: Origin<C>>(
    key: &SecretKey<C, O>,
    [plain, in_context]: [VerifyingView<C>; 2],
    on_digests: VerifyingView<C, [u8; 32]>,
) {
    let hedged = key.sign_hedged(&mut rng(), MESSAGE).unwrap();
    assert_eq!(by_traits(key, &plain), [key.sign(MESSAGE), hedged]);
    assert_eq!(by_traits(&SigningView::from(key), &plain), [key.sign(MESSAGE), hedged]);

    let view = key.in_context(b"c");
    let signatures =
        [key.sign_with_context(b"c", MESSAGE), view.sign_hedged(&mut rng(), MESSAGE).unwrap()];
    assert_eq!(by_traits(&view, &in_context), signatures);
    assert_eq!(batch::sign(&Arc::new(view.clone()), &[MESSAGE, b"short"])[0], signatures[0]);
    let items = [(&in_context, &MESSAGE[..], &signatures[1]), (&plain, MESSAGE, &signatures[1])];
    assert_eq!(batch::verify(&items), [Ok(()), MISMATCH]);

    let (view, signature) = (key.for_sha256(b"c"), key.sign_sha256(b"c", MESSAGE));
    assert_eq!((view.sign(MESSAGE), view.sign_prehash(MESSAGE).unwrap()), (signature, signature));
    let hedged = view.sign_prehash_with_rng(&mut rng(), MESSAGE).unwrap();
    assert_eq!(view.sign_hedged(&mut rng(), MESSAGE), Ok(hedged));
    assert!(on_digests.verify_prehash(MESSAGE, &hedged).is_ok());
    assert!(view.sign_prehash(&MESSAGE[1..]).is_err());
    assert!(on_digests.verify_prehash(&MESSAGE[1..], &hedged).is_err());
    let batch = batch::sign(&view, &[&[0; 32], MESSAGE]);
    assert_eq!(batch[1], signature);
    let items = [&batch[0], &batch[1], &signatures[0]].map(|made| (&on_digests, MESSAGE, made));
    assert_eq!(batch::verify(&items), [MISMATCH, Ok(()), MISMATCH]);

    for made in [signature, hedged, batch[0]] {
        assert!(made.to_string().starts_with("qdsa-sha256-signature "));
    }
    assert!(signatures.iter().all(|made| made.to_string().starts_with("qdsa-signature ")));
}

#[test]
fn typed_keys() {
    let key = key::<Kl2663>(1);
    let (public, prepared) = (key.verifying_key(), key.public_key().prepare());
    every_form(&key, [(&public).into(), public.in_context(b"c")], public.for_sha256(b"c"));
    every_form(&key, [(&prepared).into(), prepared.in_context(b"c")], prepared.for_sha256(b"c"));
    assert_eq!(by_traits(&key, &public), by_traits(&key, &prepared));
}

#[test]
fn keys_on_any_curve() {
    let seeded = any::Curve::ALL.iter().map(|&curve| any::KeyPair::from_seed(curve, &[1; 32]));
    for key in seeded.chain([any::KeyPair::from_x25519_bytes(&[1; 32])]) {
        let (public, prepared) = (key.verifying_key(), key.public_key().prepare());
        every_form(&key, [(&public).into(), prepared.in_context(b"c")], public.for_sha256(b"c"));
        assert_eq!(by_traits(&key, &public), by_traits(&key, &prepared));
    }
}

#[test]
fn one_batch_takes_keys_with_tables_and_without_on_several_curves() {
    let keys = [any::Curve::GaudrySchost, any::Curve::Kl2663]
        .map(|curve| any::KeyPair::from_seed(curve, &[1; 32]));
    let prepared = keys.each_ref().map(|key| key.public_key().prepare());
    let view = |i: usize| match i % 3 {
        0 => prepared[i % 2].in_context(b"c"),
        _ => keys[i % 2].public_key().in_context(b"c"),
    };
    let views: Vec<_> = (0..210).map(view).collect();
    let signatures = keys.each_ref().map(|key| key.sign_with_context(b"c", MESSAGE));
    let message = |i: usize| &MESSAGE[usize::from(i.is_multiple_of(5))..];
    let signature = |i: usize| &signatures[(i + usize::from(i.is_multiple_of(7))) % 2];
    let items: Vec<_> = (0..210).map(|i| (&views[i], message(i), signature(i))).collect();
    let singly: Vec<_> =
        items.iter().map(|(view, message, made)| view.verify(message, made)).collect();
    assert_eq!(singly.iter().filter(|verdict| verdict.is_ok()).count(), 144);
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| batch::verify(&items)), singly);
    }
}

#[test]
fn a_digest_s_signature_keeps_its_label_and_verifies_under_either() {
    let key = key::<GaudrySchost>(1);
    let signature = key.sign_sha256(b"c", MESSAGE);
    for (label, is_sha256) in [("qdsa-sha256-signature", true), ("qdsa-signature", false)] {
        let line = format!("{label} gaudry-schost {signature:x}");
        let (typed, on_any): (Signature, any::Signature) =
            (line.parse().unwrap(), line.parse().unwrap());
        assert_eq!(
            (typed, typed.is_sha256(), on_any.is_sha256()),
            (signature, is_sha256, is_sha256)
        );
        assert_eq!([typed.to_string(), on_any.to_string()], [&*line; 2]);
        assert_eq!(
            serde_json::from_value::<Signature>(line.into()).unwrap().is_sha256(),
            is_sha256
        );
        assert_eq!(key.public_key().verify_sha256(b"c", MESSAGE, &typed), Ok(()));
        assert_eq!(key.public_key().verify(MESSAGE, &typed), MISMATCH);
    }
}

/// Another thread writes to the message behind Rust's back, as to a mapped file.
#[cfg(target_os = "linux")]
#[test]
fn a_piece_that_changes_while_it_is_read_never_repeats_a_nonce() {
    use std::os::unix::fs::FileExt;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    let (key, message, is_done) = (key::<GaudrySchost>(1), vec![0; 400], AtomicBool::new(false));
    let memory = std::fs::File::options().write(true).open("/proc/self/mem").unwrap();
    let address = message[200..].as_ptr().expose_provenance() as u64;
    let possible = [0, 1].map(|byte| key.sign(&[&[0; 200][..], &[byte], &[0; 199]].concat()));
    let sign = || {
        let mut first = key.signer();
        first.update(std::hint::black_box(&message));
        let mut second = first.second_pass();
        second.update(std::hint::black_box(&message));
        second.finish()
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        scope.spawn(|| {
            for byte in [1, 0].into_iter().cycle().take_while(|_| !is_done.load(Relaxed)) {
                memory.write_all_at(&[byte], address).unwrap();
            }
        });
        // On one core the writer runs seldom, so this goes on until it has been noticed.
        let mut results = Vec::new();
        while results.len() < 300
            || !results.contains(&Err(Error::MessageChanged)) && results.len() < 30_000
        {
            results.push(sign());
        }
        is_done.store(true, Relaxed);
        results
    });
    assert!(results.contains(&Err(Error::MessageChanged)));
    assert!(results.iter().flatten().all(|signature| possible.contains(signature)));
}
