//! Signatures in a context and on a digest, fingerprints, and hex.

use crate::support::{Broken, Fixed, key, shake};
use kummer_testkit::on_each_backend;
use kummer_testkit::vectors::{cases_for, hex, hex_array};
use qdsa::{Curve, Error, Fingerprint, KeyPair, Malformed, PublicKey, Signature, batch, qid};
use sha2::{Digest, Sha256};
use std::collections::HashSet;

on_each_curve!(known_answers, domains_are_apart, hedging, batches, hex_round_trips);

const MISMATCH: Result<(), Error> = Err(Error::SignatureMismatch);

fn known_answers<C: Curve>() {
    on_each_backend(|_| {
        for case in cases_for("context.txt", C::NAME) {
            let [seed, public, fingerprint, context, message, in_context, prehashed] = &case[..]
            else {
                panic!()
            };
            let key = KeyPair::<C>::from_seed(&hex_array(seed));
            let public = PublicKey::<C>::from_hex(public).unwrap();
            let (context, message) = (&hex(context)[..], &hex(message)[..]);
            assert_eq!(*key.public_key(), public);
            assert_eq!(public.fingerprint().to_string(), *fingerprint);

            let signature = Signature::<C>::from_hex(in_context).unwrap();
            assert_eq!(key.sign_with_context(context, message), signature);
            assert_eq!(batch::sign(&key.in_context(context), &[message]), [signature]);
            let mut first = key.in_context(context).signer();
            message.chunks(50).for_each(|piece| first.update(piece));
            let mut second = first.second_pass();
            second.update(message);
            assert_eq!(second.finish(), Ok(signature));

            assert_eq!(public.verify_with_context(context, message, &signature), Ok(()));
            assert_eq!(
                batch::verify(&[(&public.in_context(context), message, &signature)]),
                [Ok(())]
            );
            let mut verifier = public.in_context(context).verifier(&signature);
            message.chunks(3).for_each(|piece| verifier.update(piece));
            assert_eq!(verifier.finish(), Ok(()));

            let (digest, signature) = (Sha256::digest(message).0, Signature::from_hex(prehashed));
            assert_eq!(Ok(key.sign_sha256(context, &digest)), signature);
            assert_eq!(public.verify_sha256(context, &digest, &signature.unwrap()), Ok(()));
        }
    });
}

/// Each form verifies its own signature alone, and no two forms share a nonce.
fn domains_are_apart<C: Curve>() {
    let (key, message) = (key::<C>(1), &[7; 32]);
    let public = key.public_key();
    let contexts: [&[u8]; 3] = [b"", b"\0", b"pay-v1"];
    let mut signatures = vec![key.sign(message)];
    for context in contexts {
        signatures.push(key.sign_with_context(context, message));
        signatures.push(key.sign_sha256(context, message));
    }
    for (made, signature) in signatures.iter().enumerate() {
        let mut verdicts = vec![public.verify(message, signature)];
        for context in contexts {
            verdicts.push(public.verify_with_context(context, message, signature));
            verdicts.push(public.verify_sha256(context, message, signature));
        }
        for (checked, verdict) in verdicts.into_iter().enumerate() {
            assert_eq!(verdict, if made == checked { Ok(()) } else { MISMATCH });
        }
    }
    let commitments: HashSet<_> =
        signatures.iter().map(|signature| &signature.as_bytes()[..C::PUBLIC_KEY_LEN]).collect();
    assert_eq!(commitments.len(), signatures.len());

    let signature = key.sign_with_context(b"pay-v1", b"0 coins");
    assert_eq!(public.verify_with_context(b"pay-v10", b" coins", &signature), MISMATCH);
    assert_eq!(public.verify(b"pay-v10 coins", &signature), MISMATCH);
}

fn hedging<C: Curve>() {
    let (key, digest) = (key::<C>(1), &[7; 32]);
    let (public, rng) = (key.public_key(), |byte| Fixed(vec![byte]));
    let Ok(hedged) = key.in_context(b"context").sign_hedged(&mut rng(9), digest);
    let Ok(prehashed) = key.for_sha256(b"context").sign_hedged(&mut rng(9), digest);
    assert_eq!(public.verify_with_context(b"context", digest, &hedged), Ok(()));
    assert_eq!(public.verify_sha256(b"context", digest, &prehashed), Ok(()));

    // Even a generator that repeats itself never brings one nonce under two challenges.
    let others = [
        key.sign_hedged(&mut rng(9), digest).unwrap(),
        key.in_context(b"other").sign_hedged(&mut rng(9), digest).unwrap(),
        key.in_context(b"context").sign_hedged(&mut rng(8), digest).unwrap(),
        key.for_sha256(b"context").sign_hedged(&mut rng(8), digest).unwrap(),
        key.sign_with_context(b"context", digest),
        hedged,
        prehashed,
    ];
    let commitments: HashSet<_> = others.iter().map(|s| &s.as_bytes()[..32]).collect();
    assert_eq!(commitments.len(), others.len());

    let Ok(mut first) = key.in_context(b"context").signer_hedged(&mut rng(9));
    first.update(digest);
    let mut second = first.second_pass();
    second.update(digest);
    assert_eq!(second.finish(), Ok(hedged));

    assert!(key.in_context(b"").sign_hedged(&mut Broken, b"").is_err());
    assert!(key.for_sha256(b"").sign_hedged(&mut Broken, digest).is_err());
    assert!(key.in_context(b"").signer_hedged(&mut Broken).is_err());
}

/// Runs of one key and changes of key, across the end of a chunk.
fn batches<C: Curve>() {
    let keys = [key::<C>(1), key(2)];
    let texts: Vec<_> = (0..70u8).map(|i| vec![i; usize::from(i)]).collect();
    let messages: Vec<&[u8]> = texts.iter().map(Vec::as_slice).collect();
    let signatures = keys.each_ref().map(|key| batch::sign(&key.in_context(b"queue"), &messages));
    assert_eq!(signatures[0][69], keys[0].sign_with_context(b"queue", messages[69]));
    let mut places = [None; 70];
    batch::sign_into(&keys[1].in_context(b"queue"), &messages, &mut places).unwrap();
    assert!(places.iter().flatten().eq(&signatures[1]));

    let views = keys.each_ref().map(|key| key.public_key().in_context(b"queue"));
    let item = |i: usize| (&views[i / 3 % 2], messages[i], &signatures[i / 5 % 2][i]);
    let items: Vec<_> = (0..70).map(item).collect();
    let expected: Vec<_> =
        (0..70).map(|i| if i / 3 % 2 == i / 5 % 2 { Ok(()) } else { MISMATCH }).collect();
    assert_eq!(batch::verify(&items), expected);
    let mut verdicts = [Ok(()); 70];
    assert_eq!(batch::verify_into(&items, &mut verdicts), MISMATCH);
    assert_eq!(verdicts[..], expected);
    let (public, (_, message, signature)) = (keys[0].public_key(), items[0]);
    assert_eq!(batch::verify(&[(&public.in_context(b"other"), message, signature)]), [MISMATCH]);
    assert_eq!(batch::verify(&[(public, message, signature)]), [MISMATCH]);
}

fn hex_round_trips<C: Curve>() {
    let key = key::<C>(1);
    let (public, signature) = (*key.public_key(), key.sign(b""));
    let identity = *qid::SecretKey::derive_from(&key).public_key();
    let digits = format!("{public:x}");
    assert_eq!(PublicKey::from_hex(&digits.to_uppercase()), Ok(public));
    assert_eq!(Signature::from_hex(&format!("{signature:x}")), Ok(signature));
    assert_eq!(qid::PublicKey::from_hex(&format!("{identity:x}")), Ok(identity));

    let length = |found| Error::Length { expected: C::PUBLIC_KEY_LEN, found };
    for (text, error) in [
        (String::new(), length(0)),
        (digits[2..].to_string(), length(C::PUBLIC_KEY_LEN - 1)),
        (digits.repeat(9), length(9 * C::PUBLIC_KEY_LEN)),
        (format!("{digits}0"), length(C::PUBLIC_KEY_LEN + 1)),
        (digits[1..].to_string(), Malformed::Cut.into()),
        (format!("{digits}\n"), Malformed::Hex.into()),
        (format!("+{}", &digits[1..]), Malformed::Hex.into()),
        (format!("é{}", &digits[2..]), Malformed::Hex.into()),
        ("f".repeat(digits.len()), Error::Encoding),
    ] {
        assert_eq!(PublicKey::<C>::from_hex(&text), Err(error), "{text}");
    }

    let label = format!("qDSA fingerprint\0{}\0", C::NAME);
    let fingerprint = Fingerprint::from(shake::<16>(&[label.as_bytes(), public.as_bytes()]));
    assert_eq!(public.fingerprint().to_string().parse(), Ok(fingerprint));
    assert_eq!("00".parse::<Fingerprint>(), Err(Error::Length { expected: 16, found: 1 }));
}
