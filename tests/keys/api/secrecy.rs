//! No `Debug` or error text holds a secret.

use crate::support::{Fixed, key, to_hex};
use qdsa::x25519::StaticSecret;
use qdsa::{
    Curve, EphemeralSecret, ExposedSecret, KeyPair, PublicKey, Signature, file, hazmat, qid,
};
use std::fmt::Debug;

on_each_curve!(debug_text_is_public, error_text_holds_no_secret);

fn debug(value: &dyn Debug) -> String {
    let plain = format!("{value:?}");
    let squeeze = |text: &str| text.replace([' ', '\n', ','], "");
    assert_eq!(squeeze(&format!("{value:#?}")), squeeze(&plain));
    plain
}

/// Each text is compared whole with one made from public values, so it has room for no secret.
fn debug_text_is_public<C: Curve>() {
    let key = key::<C>(1);
    let shown = |name: &str, public: &[u8]| {
        format!("{name} {{ public_key: PublicKey<{}>({}), .. }}", C::NAME, to_hex(public))
    };
    let public = key.public_key().as_bytes();
    let Ok(ephemeral) = EphemeralSecret::<C>::try_from_rng(&mut Fixed(key.as_seed().to_vec()));
    assert_eq!(debug(&key), shown("KeyPair", public));
    assert_eq!(debug(&ephemeral), shown("EphemeralSecret", public));
    assert_eq!(debug(&key.signer()), shown("FirstPass", public));
    assert_eq!(debug(&key.signer().second_pass()), shown("SecondPass", public));
    assert_eq!(debug(&ExposedSecret(&key)), format!("ExposedSecret({})", shown("KeyPair", public)));

    let identity = qid::SecretKey::<C>::from_seed(key.as_seed());
    let Ok((prover, _)) = identity.commit(&mut Fixed(vec![1]));
    assert_eq!(debug(&identity), shown("SecretKey", identity.public_key().as_bytes()));
    assert_eq!(debug(&prover), shown("Prover", identity.public_key().as_bytes()));

    let product = hazmat::multiply::<C>(&vec![1; C::SIGNATURE_LEN - public.len()], public).unwrap();
    for text in [debug(&key.diffie_hellman(key.public_key())), debug(&product)] {
        assert_eq!(text, format!("SharedSecret<{}>(..)", C::NAME));
    }
}

#[test]
fn debug_text_of_an_x25519_key_is_public() {
    let key = StaticSecret::from_bytes(&[0xAB; 32]);
    assert_eq!(debug(&key), format!("StaticSecret {{ public_key: {:?}, .. }}", key.public_key()));
}

/// Everything that the readers say of `text`.
fn complaints<C: Curve>(text: &str) -> String {
    let errors = [
        text.parse::<KeyPair<C>>().err(),
        text.parse::<StaticSecret>().err(),
        text.parse::<PublicKey<C>>().err(),
        text.parse::<Signature<C>>().err(),
        file::identify(text.as_bytes()).err(),
    ];
    let json = serde_json::to_string(text).unwrap();
    let of_serde = (
        serde_json::from_str::<ExposedSecret<KeyPair<C>>>(&json).err(),
        serde_json::from_str::<PublicKey<C>>(&json).err(),
    );
    let said = errors.iter().flatten().map(|error| format!("{error} {error:?} "));
    said.chain([format!("{of_serde:?}")]).collect()
}

fn error_text_holds_no_secret<C: Curve>() {
    let key = key::<C>(1);
    let (line, seed) = (key.to_secret_text(), to_hex(key.as_seed()));
    let pem = StaticSecret::from_bytes(key.as_seed()).to_pkcs8_pem();
    let base64 = &pem.lines().nth(1).unwrap()[22..];
    let texts = [
        line.to_string(),
        seed.clone(),
        line[..line.len() - 1].to_string(),
        line.replace(C::NAME, ""),
        line.replace("qdsa-secret-key", &seed),
        line.replace("secret", "public"),
        format!("{}z", *line),
        pem.to_string(),
        pem.replace("PRIVATE KEY-----\n", ""),
        pem.replace("MC4C", "M*"),
    ];
    for text in texts {
        let said = complaints::<C>(&text);
        for secret in [&seed, base64] {
            assert!((0..secret.len() - 5).all(|i| !said.contains(&secret[i..i + 6])), "{said}");
        }
    }
}
