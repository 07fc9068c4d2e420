//! Every known answer in `tests/vectors` for the curves with keys, on every back end.

#[macro_use]
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../support/mod.rs"]
mod support;

mod schemes;

use crate::support::Fixed;
use kummer_testkit::on_each_backend;
use kummer_testkit::vectors::{cases, cases_for, hex, hex_array};
use qdsa::x25519::StaticSecret;
use qdsa::{Curve, EphemeralSecret, Error, KeyPair, PublicKey, Signature, Weakness, batch, hazmat};

on_each_curve!(signatures, agreements, verdicts, ladders, authors_keys, authors_signatures);

/// The cases of a file that covers only some of the curves.
fn any_cases<C: Curve>(file: &str) -> Vec<Vec<String>> {
    let cases = cases(file).into_iter().filter(|words| words[0] == C::NAME);
    cases.map(|words| words[1..].to_vec()).collect()
}

fn signatures<C: Curve>() {
    on_each_backend(|_| {
        for case in cases_for("sign.txt", C::NAME) {
            let [seed, public, message, plain, randomness, hedged] = &case[..] else { panic!() };
            let (key, message) = (KeyPair::<C>::from_seed(&hex_array(seed)), hex(message));
            assert_eq!(key.public_key().as_bytes(), hex(public));
            assert_eq!(key.sign(&message).as_bytes(), hex(plain));
            assert_eq!(batch::sign(&key, &[&message])[0].as_bytes(), hex(plain));
            let Ok(signature) = key.sign_hedged(&mut Fixed(hex(randomness)), &message);
            assert_eq!(signature.as_bytes(), hex(hedged));

            let parsed = PublicKey::<C>::from_bytes(&hex(public)).unwrap();
            assert_eq!(parsed.verify(&message, &hex(plain)[..].try_into().unwrap()), Ok(()));
            assert_eq!(key.public_key().verify(&message, &signature), Ok(()));
        }
    });
}

fn agreements<C: Curve>() {
    on_each_backend(|_| {
        let cases = cases_for("dh.txt", C::NAME);
        let parse = |case: &Vec<String>| PublicKey::<C>::from_bytes(&hex(&case[1])).unwrap();
        let peers: Vec<_> = cases.iter().map(parse).collect();
        for (i, case) in cases.iter().enumerate() {
            let [seed, _, shared, note] = &case[..] else { panic!() };
            let key = KeyPair::<C>::from_seed(&hex_array(seed));
            assert_eq!(key.diffie_hellman(&peers[i]).as_bytes(), hex(shared), "{note}");
            assert_eq!(batch::diffie_hellman(&key, &peers)[i].as_bytes(), hex(shared), "{note}");
            let Ok(ephemeral) = EphemeralSecret::try_from_rng(&mut Fixed(hex(seed)));
            assert_eq!(ephemeral.public_key(), key.public_key());
            assert_eq!(ephemeral.diffie_hellman(&peers[i]).as_bytes(), hex(shared), "{note}");
        }
    });
}

/// Whether `error` names the cause that a case's note gives.
fn names_the_cause(note: &str, error: Error) -> bool {
    match note {
        "short" | "long" | "empty" | "short-key" => matches!(error, Error::Length { .. }),
        "undecodable-key" => error == Error::Encoding,
        "small-order-key" => error == Error::WeakKey(Weakness::SmallOrder),
        "zero-coordinate-key" => error == Error::WeakKey(Weakness::ZeroCoordinate),
        "s-plus-order" | "s-is-order" => error == Error::ScalarOutOfRange,
        "s-negated" => error == Error::OddS,
        _ => matches!(error, Error::SignatureMismatch | Error::Encoding),
    }
}

fn verdicts<C: Curve>() {
    on_each_backend(|_| {
        let mut parsed = Vec::new();
        for case in cases_for("verdicts.txt", C::NAME) {
            let [public, message, bytes, expected, note] = &case[..] else { panic!() };
            let (message, bytes) = (hex(message), hex(bytes));
            let key = match PublicKey::<C>::from_bytes(&hex(public)) {
                Ok(key) => key,
                Err(error) => {
                    assert_eq!(expected, "bad-key", "{note}");
                    assert!(names_the_cause(note, error), "{note}: {error}");
                    continue;
                }
            };
            let verify = |signature: Signature<C>| key.verify(&message, &signature);
            let strict = Signature::from_bytes(&bytes).and_then(verify);
            let verdict = match (strict, Signature::from_bytes_normalized(&bytes).and_then(verify))
            {
                (Ok(()), Ok(())) => "valid",
                (Err(Error::OddS), Ok(())) => "twin",
                (Err(_), Err(_)) => "invalid",
                other => panic!("{note}: {other:?}"),
            };
            assert_eq!(verdict, expected, "{note}");
            assert!(strict.err().is_none_or(|e| names_the_cause(note, e)), "{note}: {strict:?}");
            if let Ok(signature) = Signature::from_bytes(&bytes) {
                let mut verifier = key.verifier(&signature);
                message.chunks(3).for_each(|piece| verifier.update(piece));
                assert_eq!(verifier.finish(), strict, "{note}");
                parsed.push((key, message, signature, strict));
            }
        }
        let items: Vec<_> =
            parsed.iter().map(|(key, text, sig, _)| (key, &text[..], sig)).collect();
        assert!(batch::verify(&items).iter().eq(parsed.iter().map(|case| &case.3)));
    });
}

fn ladders<C: Curve>() {
    let cases = [cases_for("ladder.txt", C::NAME), any_cases::<C>("authors-ladder.txt")].concat();
    on_each_backend(|_| {
        for case in &cases {
            let [scalar, point, multiple] = &case[..] else { panic!() };
            let product = hazmat::multiply::<C>(&hex(scalar), &hex(point)).unwrap();
            assert_eq!(product.as_ref(), hex(multiple), "{scalar}");
        }
    });
}

fn authors_keys<C: Curve>() {
    let cases = any_cases::<C>("authors-keys.txt");
    assert!(!cases.is_empty() || !C::NAME.starts_with("kl"));
    on_each_backend(|_| {
        for case in &cases {
            let key = KeyPair::<C>::from_seed(&hex_array(&case[0]));
            assert_eq!(key.public_key().as_bytes(), hex(&case[1]));
        }
    });
}

fn authors_signatures<C: Curve>() {
    let cases = any_cases::<C>("authors-sign.txt");
    assert!(!cases.is_empty() || !["gaudry-schost", "curve25519"].contains(&C::NAME));
    on_each_backend(|_| {
        for case in &cases {
            let [seed, public, message, theirs] = &case[..] else { panic!() };
            let (key, theirs) = (KeyPair::<C>::from_seed(&hex_array(seed)), hex(theirs));
            assert_eq!(key.public_key().as_bytes(), hex(public));
            let signature = Signature::from_bytes_normalized(&theirs).unwrap();
            assert_eq!(key.sign(&hex(message)), signature);
            assert_eq!(key.public_key().verify(&hex(message), &signature), Ok(()));
            let odd = theirs[C::PUBLIC_KEY_LEN] % 2 == 1;
            assert_eq!(
                Signature::from_bytes(&theirs),
                if odd { Err(Error::OddS) } else { Ok(signature) }
            );
        }
    });
}

#[test]
fn existing_x25519_keys_sign() {
    on_each_backend(|_| {
        for case in cases("x25519-keys.txt") {
            let [private, public, message, signature] = &case[..] else { panic!() };
            let key = StaticSecret::from_bytes(&hex_array(private));
            assert_eq!(key.public_key().as_bytes(), hex(public));
            assert_eq!(key.sign(&hex(message)).as_bytes(), hex(signature));
            assert_eq!(key.public_key().verify(&hex(message), &key.sign(&hex(message))), Ok(()));
        }
    });
}
