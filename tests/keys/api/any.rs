//! Keys whose curve is chosen at run time do what the typed ones do.

use crate::support::{Fixed, key};
use qdsa::file::Kind;
use qdsa::x25519::StaticSecret;
use qdsa::{Curve25519, Error, ExposedSecret, Malformed, any};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;

on_each_curve!(parsing, signing, agreement);

const MESSAGE: &[u8] = b"message";

fn keys() -> Vec<any::KeyPair> {
    let seeded = any::Curve::ALL.iter().map(|&curve| any::KeyPair::from_seed(curve, &[1; 32]));
    seeded.chain([any::KeyPair::from_x25519_bytes(&[1; 32])]).collect()
}

fn parsing<C: qdsa::Curve>() {
    let (typed, curve) = (key::<C>(1), any::Curve::of::<C>());
    assert_eq!(C::NAME.to_uppercase().parse(), Ok(curve));
    assert_eq!(curve.to_string(), C::NAME);
    assert_eq!(curve.public_key_len(), C::PUBLIC_KEY_LEN);
    assert_eq!(curve.signature_len(), C::SIGNATURE_LEN);

    let key: any::KeyPair = typed.to_secret_text().parse().unwrap();
    assert_eq!(key, any::KeyPair::from(typed.clone()));
    assert_eq!(key, any::KeyPair::from_seed(curve, typed.as_seed()).clone());
    assert_ne!(key, any::KeyPair::generate(curve).unwrap());
    assert_eq!((key.as_typed(), key.as_seed()), (Ok(&typed), Some(typed.as_seed())));
    assert_eq!(key.display_secret().to_string(), *typed.to_secret_text());
    assert_eq!(key.to_secret_text(), typed.to_secret_text());
    assert_eq!(format!("{key:?}"), format!("{typed:?}"));

    let (public, signature) = (*typed.public_key(), typed.sign(MESSAGE));
    let parsed: any::PublicKey = public.to_string().parse().unwrap();
    assert_eq!((parsed.curve(), parsed.to_string()), (curve, public.to_string()));
    assert_eq!((&parsed, parsed.fingerprint()), (key.public_key(), public.fingerprint()));
    assert_eq!(any::PublicKey::from_bytes(curve, public.as_bytes()), Ok(public.into()));
    assert_eq!(any::PublicKey::from_hex(curve, &format!("{parsed:x}")), Ok(parsed));
    assert_eq!(parsed.try_into(), Ok(public));

    let (line, wrapped) = (signature.to_string(), any::Signature::from(signature));
    assert_eq!((line.parse(), wrapped.to_string()), (Ok(wrapped), line.clone()));
    assert_eq!(any::Signature::from_file_bytes_normalized(line.as_bytes()), Ok(wrapped));
    assert_eq!(any::Signature::from_bytes_normalized(curve, signature.as_bytes()), Ok(wrapped));
    let wrong_kind = |expected| Some(Error::WrongKind { expected, found: Kind::Signature });
    assert_eq!(line.parse::<any::PublicKey>().err(), wrong_kind(Kind::PublicKey));
    assert_eq!(line.parse::<any::KeyPair>().err(), wrong_kind(Kind::SecretKey));
}

fn signing<C: qdsa::Curve>() {
    let (typed, digest, rng) = (key::<C>(1), &[5; 32], || Fixed(vec![9]));
    let key = any::KeyPair::from(typed.clone());
    let in_pieces = |mut first: any::FirstPass| {
        first.update(MESSAGE);
        let mut second = first.second_pass();
        std::io::copy(&mut &*MESSAGE, &mut second).unwrap();
        second.finish().unwrap()
    };
    let plain = typed.sign(MESSAGE).into();
    let in_context = typed.sign_with_context(b"c", MESSAGE).into();
    let prehashed = typed.sign_sha256(b"c", digest).into();
    let hedged = typed.sign_hedged(&mut rng(), MESSAGE).unwrap().into();
    let both = typed.in_context(b"c").sign_hedged(&mut rng(), MESSAGE).unwrap().into();
    for (found, expected) in [
        (key.sign(MESSAGE), plain),
        (in_pieces(key.signer()), plain),
        (any::batch::sign(&key, &[MESSAGE])[0], plain),
        (key.sign_with_context(b"c", MESSAGE), in_context),
        (in_pieces(key.in_context(b"c").signer()), in_context),
        (any::batch::sign(&key.in_context(b"c"), &[MESSAGE])[0], in_context),
        (key.sign_hedged(&mut rng(), MESSAGE).unwrap(), hedged),
        (in_pieces(key.signer_hedged(&mut rng()).unwrap()), hedged),
        (key.in_context(b"c").sign_hedged(&mut rng(), MESSAGE).unwrap(), both),
        (in_pieces(key.in_context(b"c").signer_hedged(&mut rng()).unwrap()), both),
        (key.sign_sha256(b"c", digest), prehashed),
        (
            key.for_sha256(b"c").sign_hedged(&mut rng(), digest).unwrap(),
            typed.for_sha256(b"c").sign_hedged(&mut rng(), digest).unwrap().into(),
        ),
    ] {
        assert_eq!(found, expected);
    }

    let public = key.public_key();
    let finish = |verifier: Result<any::StreamVerifier, Error>| {
        let mut verifier = verifier?;
        verifier.update(MESSAGE);
        verifier.finish()
    };
    for signature in [plain, in_context, prehashed] {
        let verdict = |own| if signature == own { Ok(()) } else { Err(Error::SignatureMismatch) };
        assert_eq!(public.verify(MESSAGE, &signature), verdict(plain));
        assert_eq!(finish(public.verifier(&signature)), verdict(plain));
        assert_eq!(public.verify_with_context(b"c", MESSAGE, &signature), verdict(in_context));
        assert_eq!(finish(public.in_context(b"c").verifier(&signature)), verdict(in_context));
        assert_eq!(public.verify_sha256(b"c", digest, &signature), verdict(prehashed));
        let verdicts = any::batch::verify(&[(&public.in_context(b"c"), MESSAGE, &signature)]);
        assert_eq!(verdicts, [verdict(in_context)]);
    }
}

fn agreement<C: qdsa::Curve>() {
    let expected = key::<C>(1).diffie_hellman(key(2).public_key());
    let [alice, bob] = [1, 2].map(|number| any::KeyPair::from(key::<C>(number)));
    let shared = alice.diffie_hellman(bob.public_key()).unwrap();
    assert_eq!(shared.expose_hex().to_string(), expected.expose_hex().to_string());
    assert_eq!(format!("{shared:?}"), format!("{expected:?}"));
    let mut keys = [[0; 16]; 2];
    shared.derive_key(b"c", &mut keys[0]);
    expected.derive_key(b"c", &mut keys[1]);
    assert_eq!(keys[0], keys[1]);
    let batch =
        any::batch::diffie_hellman(&bob, &[*alice.public_key(), *bob.public_key()]).unwrap();
    assert!(batch[0] == shared && batch[1] != shared);

    let mut places = [const { None }; 2];
    any::batch::diffie_hellman_into(&bob, &[*alice.public_key(); 2], &mut places).unwrap();
    assert_eq!(places[1], Some(shared));
    assert!(
        any::batch::diffie_hellman_into(&bob, &[], &mut places).is_err() && places[1].is_none()
    );

    let once = any::EphemeralSecret::generate(bob.curve()).unwrap();
    assert_eq!(bob.diffie_hellman(once.public_key()), once.diffie_hellman(bob.public_key()));

    let sealed = any::hpke::seal(bob.public_key(), b"info", b"aad", MESSAGE).unwrap();
    assert_eq!(*qdsa::hpke::open(&key::<C>(2), b"info", b"aad", &sealed).unwrap(), MESSAGE);
    assert_eq!(*any::hpke::open(&bob, b"info", b"aad", &sealed).unwrap(), MESSAGE);
}

#[test]
fn mixing_curves_is_an_error_that_names_both() {
    let keys = keys();
    let signatures: Vec<_> = keys.iter().map(|key| key.sign(MESSAGE)).collect();
    let (mut items, mut verdicts) = (Vec::new(), Vec::new());
    for (other, signature) in keys.iter().zip(&signatures) {
        for key in &keys {
            let (public, peer) = (key.public_key(), *other.public_key());
            items.push((public, MESSAGE, signature));
            verdicts.push(public.verify(MESSAGE, signature));
            if key.curve() == other.curve() {
                assert_eq!(public.verify(MESSAGE, signature).is_ok(), key == other);
                continue;
            }
            let (expected, found) = (key.curve().name(), other.curve().name());
            for error in [
                public.verify(MESSAGE, signature).err(),
                public.verify_with_context(b"", MESSAGE, signature).err(),
                public.verify_sha256(b"", &[0; 32], signature).err(),
                public.verifier(signature).err(),
                key.diffie_hellman(&peer).err(),
                any::batch::diffie_hellman(key, &[*public, peer]).err(),
            ] {
                assert_eq!(error, Some(Error::WrongCurve { expected, found }));
            }
        }
    }
    assert_eq!(any::batch::verify(&items), verdicts);
    assert_eq!("p256".parse::<any::Curve>(), Err(Malformed::UnknownCurve.into()));
}

#[test]
fn equal_bytes_on_two_curves_are_two_keys() {
    let parse = |&curve| any::PublicKey::from_bytes(curve, &qdsa::x25519::BASE_POINT).ok();
    let keys: Vec<_> = any::Curve::ALL.iter().filter_map(parse).collect();
    assert!(keys.len() > 2);
    assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len());
    assert_eq!(keys.iter().collect::<BTreeSet<_>>().len(), keys.len());
    assert_eq!(keys.iter().map(|key| key.fingerprint()).collect::<HashSet<_>>().len(), keys.len());
}

#[test]
fn x25519_keys_are_keys() {
    let typed = StaticSecret::from_bytes(&[1; 32]);
    let key = any::KeyPair::from(typed.clone());
    for file in [typed.to_secret_text().as_bytes(), &typed.to_pkcs8_der()] {
        assert_eq!(any::KeyPair::from_file_bytes(file).as_ref(), Ok(&key));
    }
    assert_eq!(typed.public_key().to_public_key_pem().parse().as_ref(), Ok(key.public_key()));
    assert_eq!((key.as_x25519(), key.as_seed()), (Some(&typed), None));
    assert!(matches!(key.as_typed::<Curve25519>(), Err(Error::WrongKind { .. })));
    assert_eq!(any::batch::sign(&key, &[MESSAGE]), [typed.sign(MESSAGE).into()]);
    assert_ne!(key, any::KeyPair::from_seed(any::Curve::Curve25519, &[1; 32]));
}

/// Gives the binary form.
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    value: T,
    text: &str,
) -> Vec<u8> {
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, format!("\"{text}\""));
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value);
    let binary = postcard::to_allocvec(&value).unwrap();
    assert_eq!(postcard::from_bytes::<T>(&binary).unwrap(), value);
    for length in 0..binary.len() - 1 {
        let cut = postcard::to_allocvec(&binary[1..][..length]).unwrap();
        assert!(postcard::from_bytes::<T>(&cut).is_err());
    }
    binary
}

#[test]
fn serde_names_the_curve() {
    for key in keys() {
        let (curve, public, signature) = (key.curve(), *key.public_key(), key.sign(MESSAGE));
        round_trip(curve, curve.name());
        round_trip(signature, &signature.to_string());
        round_trip(ExposedSecret(key.clone()), &key.to_secret_text());
        let binary = round_trip(public, &public.to_string());
        assert_eq!(binary[1..], [curve.name().as_bytes(), &[0], public.as_bytes()].concat());

        let typed = postcard::from_bytes::<qdsa::PublicKey>(&binary).ok();
        assert_eq!(typed.as_ref(), public.as_typed().ok());
        let bare = postcard::to_allocvec(public.as_bytes()).unwrap();
        assert!(postcard::from_bytes::<any::PublicKey>(&bare).is_err());
    }
}
