//! Signing in its several forms, the ecosystem's traits, and bad bytes.

use crate::support::{Broken, Fixed, key};
use kummer_testkit::Random;
use qdsa::signature::{self, Keypair, MultipartSigner, MultipartVerifier, SignatureEncoding};
use qdsa::signature::{RandomizedMultipartSigner, RandomizedSigner, Signer, Verifier};
use qdsa::x25519::StaticSecret;
use qdsa::{Curve, EphemeralSecret, Error, KeyPair, PublicKey, Signature, SysRng, hazmat, qid};
use std::collections::HashSet;
use std::error::Error as _;
use std::hash::{BuildHasher, RandomState};

on_each_curve!(
    pieces_equal_one_call,
    a_changed_message_is_refused,
    a_hedged_signer_never_repeats_a_nonce,
    batches_take_pointers_to_keys,
    every_flipped_bit_is_refused,
    signature_traits,
    standard_traits,
    generators,
    any_bytes_get_an_answer,
);

fn pieces_equal_one_call<C: Curve>() {
    let (key, message) = (key::<C>(1), Random(2).bytes::<700>());
    for (length, first_cut, second_cut) in [(0, 1, 1), (136, 1, 7), (700, 168, 169), (700, 700, 5)]
    {
        let message = &message[..length];
        let Ok(hedged) = key.signer_hedged(&mut Fixed(vec![9]));
        let Ok(expected_hedged) = key.sign_hedged(&mut Fixed(vec![9]), message);
        for (mut first, expected) in [(key.signer(), key.sign(message)), (hedged, expected_hedged)]
        {
            message.chunks(first_cut).for_each(|piece| first.update(piece));
            let mut second = first.second_pass();
            message.chunks(second_cut).for_each(|piece| second.update(piece));
            assert_eq!(second.finish(), Ok(expected));

            let mut verifier = key.public_key().verifier(&expected);
            std::io::copy(&mut &message[..], &mut verifier).unwrap();
            assert_eq!(verifier.clone().finish(), Ok(()));
            verifier.update(&[0]);
            assert_eq!(verifier.finish(), Err(Error::SignatureMismatch));
        }
    }
}

fn a_changed_message_is_refused<C: Curve>() {
    let key = key::<C>(1);
    let mut first = key.signer();
    for changed in [&b""[..], b"pay 1", b"pay 11", b"pay 100"] {
        first.update(b"pay 10");
        let mut second = first.second_pass();
        second.update(changed);
        assert_eq!(second.finish(), Err(Error::MessageChanged));
    }
    // After each second pass, even one that is given up, the first starts afresh.
    first.second_pass().update(b"given up");
    assert_eq!(first.second_pass().finish(), Ok(key.sign(b"")));
}

fn a_hedged_signer_never_repeats_a_nonce<C: Curve>() {
    let key = key::<C>(1);
    for context in [None, Some(b"context")] {
        let Ok(mut first) = match context {
            None => key.signer_hedged(&mut Fixed(vec![9])),
            Some(context) => key.in_context(context).signer_hedged(&mut Fixed(vec![9])),
        };
        let mut commitments = HashSet::new();
        for again in [b"pay 10", b"pay 10", b"pay 11", b"pay 10", b"pay 10"] {
            first.update(b"pay 10");
            let mut second = first.second_pass();
            second.update(again);
            let result = second.finish();
            assert_eq!(result.is_ok(), again == b"pay 10");
            let Ok(signature) = result else { continue };
            let verdict = match context {
                None => key.public_key().verify(again, &signature),
                Some(context) => key.public_key().verify_with_context(context, again, &signature),
            };
            assert_eq!(verdict, Ok(()));
            assert!(commitments.insert(signature.as_bytes()[..C::PUBLIC_KEY_LEN].to_vec()));
        }
    }
}

/// These once took a `&KeyPair`, to which any pointer coerces.
fn batches_take_pointers_to_keys<C: Curve>() {
    let key = std::sync::Arc::new(key::<C>(1));
    let (guarded, expected) = (std::sync::Mutex::new(Box::new(&*key)), [key.sign(b"")]);
    assert_eq!(qdsa::batch::sign(&key, &[b""]), expected);
    assert_eq!(qdsa::batch::sign(&guarded.lock().unwrap(), &[b""]), expected);
}

fn every_flipped_bit_is_refused<C: Curve>() {
    let key = key::<C>(1);
    let good = key.sign(b"message");
    for bit in 0..8 * C::SIGNATURE_LEN {
        let mut bytes = good.as_bytes().to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let verify = |signature| key.public_key().verify(b"message", &signature);
        assert!(Signature::from_bytes(&bytes).and_then(verify).is_err(), "bit {bit}");
    }
}

fn through_traits<K, S>(key: &K) -> (S, S)
where
    K: Signer<S>
        + MultipartSigner<S>
        + RandomizedSigner<S>
        + RandomizedMultipartSigner<S>
        + Keypair,
    K::VerifyingKey: Verifier<S> + MultipartVerifier<S>,
    S: SignatureEncoding,
{
    let (parts, public): ([&[u8]; 3], _) = ([b"mes", b"", b"sage"], key.verifying_key());
    let (plain, hedged) =
        (key.sign(b"message"), key.sign_with_rng(&mut Fixed(vec![3]), b"message"));
    assert_eq!(key.multipart_sign(&parts).to_vec(), plain.to_vec());
    assert_eq!(key.multipart_sign_with_rng(&mut Fixed(vec![3]), &parts).to_vec(), hedged.to_vec());
    assert!(key.try_sign_with_rng(&mut Broken, b"message").is_err());

    let parsed = S::try_from(plain.to_bytes().as_ref()).ok().unwrap();
    public.verify(b"message", &parsed).unwrap();
    public.multipart_verify(&parts, &hedged).unwrap();
    let error: signature::Error = public.multipart_verify(&parts[1..], &plain).unwrap_err();
    assert_eq!(error.source().unwrap().downcast_ref(), Some(&Error::SignatureMismatch));
    (plain, hedged)
}

fn signature_traits<C: Curve>() {
    let key = key::<C>(1);
    let Ok(hedged) = key.sign_hedged(&mut Fixed(vec![3]), b"message");
    assert_eq!(through_traits(&key), (key.sign(b"message"), hedged));
}

#[test]
fn x25519_keys_have_the_signature_traits() {
    let key = StaticSecret::from_bytes(&[1; 32]);
    assert_eq!(through_traits(&key).0, key.sign(b"message"));
}

fn standard_traits<C: Curve>() {
    fn shareable<T: Send + Sync + std::fmt::Debug>() {}
    shareable::<(KeyPair<C>, PublicKey<C>, Signature<C>, EphemeralSecret<C>, StaticSecret, Error)>(
    );
    shareable::<(qdsa::FirstPass<C>, qdsa::SecondPass<C>, qdsa::StreamVerifier<C>)>();
    shareable::<(qdsa::SharedSecret<C>, qid::SecretKey<C>, qid::Prover<C>, qid::Verifier<C>)>();

    let keys = [1, 2, 1, 3].map(key::<C>);
    assert!(keys[0] == keys[2] && keys[0] != keys[1] && keys[1].clone() == keys[1]);
    let (hasher, signatures) = (RandomState::new(), keys.each_ref().map(|key| key.sign(b"")));
    for (i, j) in [(0, 1), (1, 0), (0, 2), (0, 3), (1, 3)] {
        let (a, b) = (PublicKey::from(&keys[i]), PublicKey::from(&keys[j]));
        assert_eq!(a.cmp(&b), a.as_bytes().cmp(b.as_bytes()));
        assert_eq!(hasher.hash_one(a) == hasher.hash_one(b), j == 2);
        assert_eq!(hasher.hash_one(signatures[i]) == hasher.hash_one(signatures[j]), j == 2);
    }

    let public = keys[0].public_key();
    assert_eq!(PublicKey::try_from(public.to_bytes().as_ref()), Ok(*public));
    assert_ne!(keys[1].diffie_hellman(public), keys[3].diffie_hellman(public));
}

fn generators<C: Curve>() {
    let key = KeyPair::<C>::generate().unwrap();
    assert_ne!(key, KeyPair::generate().unwrap());
    assert_ne!(
        key.sign_hedged(&mut SysRng, b"").unwrap(),
        key.sign_hedged(&mut SysRng, b"").unwrap()
    );
    assert_eq!(KeyPair::<C>::try_from_rng(&mut Fixed(vec![5])).unwrap().as_seed(), &[5; 32]);

    assert!(KeyPair::<C>::try_from_rng(&mut Broken).is_err());
    assert!(EphemeralSecret::<C>::try_from_rng(&mut Broken).is_err());
    assert!(key.sign_hedged(&mut Broken, b"").is_err());
    assert!(key.signer_hedged(&mut Broken).is_err());
    assert!(key.public_key().try_encapsulate_with_rng(&mut Broken).is_err());
}

fn any_bytes_get_an_answer<C: Curve>() {
    let (key, mut random) = (key::<C>(1), Random(7));
    let (public, width) = (key.public_key().as_bytes(), C::SIGNATURE_LEN - C::PUBLIC_KEY_LEN);
    for found in 0..80 {
        let bytes = &random.bytes::<80>()[..found];
        for (expected, error) in [
            (C::PUBLIC_KEY_LEN, PublicKey::<C>::from_bytes(bytes).err()),
            (C::SIGNATURE_LEN, Signature::<C>::from_bytes(bytes).err()),
            (C::SIGNATURE_LEN, Signature::<C>::from_bytes_normalized(bytes).err()),
            (width, hazmat::multiply::<C>(bytes, public).err()),
            (C::PUBLIC_KEY_LEN, hazmat::multiply::<C>(&vec![1; width], bytes).err()),
        ] {
            assert_eq!(error == Some(Error::Length { expected, found }), expected != found);
        }
    }
    let multiply =
        |point: u8| hazmat::multiply::<C>(&vec![0xFF; width], &vec![point; public.len()]);
    assert_eq!(multiply(0xFF).unwrap_err(), Error::Encoding);
    if C::NAME != "gaudry-schost" {
        assert_eq!(multiply(0).unwrap_err(), Error::WeakKey(qdsa::Weakness::ZeroCoordinate));
    }
}
