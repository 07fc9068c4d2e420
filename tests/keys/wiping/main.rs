//! No secret stays in the dead stack, in a register or in a dropped value. `scripts/builds` runs
//! this at each optimisation level, for the depth of the wipe depends on it.
#![cfg(target_os = "linux")]

#[macro_use]
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "the other tests use the rest")]
mod support;

#[cfg(all(target_env = "gnu", target_pointer_width = "64"))]
mod heap;
mod memory;
mod secrets;

use crate::secrets::Secrets;
use crate::support::{Fixed, key, shake};
use kummer_testkit::{Random, on_each_backend_in_hardware};
use qdsa::kem::{Encapsulate, KeyInit, TryDecapsulate};
use qdsa::pkcs8::{DecodePrivateKey, EncodePrivateKey};
use qdsa::signature::{MultipartSigner, hazmat::PrehashSigner};
use qdsa::subtle::ConstantTimeEq;
use qdsa::x25519::{self, StaticSecret};
use qdsa::{Curve, CurveChoice, EphemeralSecret, ExposedSecret, KeyPair, Origin, SecretKey};
use qdsa::{any, batch, file, for_adapters, hazmat, hpke, qid};
use std::fmt::{self, Write};
use std::hint::black_box;

on_each_curve!(making_keys, signing, agreeing, on_any_curve);

const MESSAGE: &[u8; 32] = b"a message as long as a digest is";
const CONTEXT: &[u8] = b"context";

fn rng() -> Fixed {
    Fixed(vec![9])
}

/// Takes text, and keeps none of it.
struct Sink(fn());

impl Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        self.0();
        Ok(())
    }
}

#[test]
fn planted_leaks_are_found() {
    let seed = Random(1).bytes();
    let secrets = Secrets::of::<qdsa::GaudrySchost>(&seed);
    // Listing the secrets has left some in registers, where they would be found first.
    let left_by = |plant: &mut dyn FnMut()| {
        memory::left_by(&mut || {
            kummer_field::guard::clear_registers();
            plant();
        })
    };
    let on_the_stack = left_by(&mut || _ = black_box(&mut [*black_box(&seed); 2]));
    assert_eq!(secrets.found_in(&on_the_stack), Some("seed"));

    // The C library copies from one block of the heap to another through vector registers.
    if cfg!(all(target_env = "gnu", any(target_arch = "x86_64", target_arch = "aarch64"))) {
        let (source, mut target) = (seed.repeat(4), vec![0; 128]);
        let copy = &mut || black_box(&mut target[..]).copy_from_slice(black_box(&source));
        assert_eq!(secrets.found_in(&left_by(copy)), Some("seed"));
    }
}

/// The caller's own code runs inside the guard, and there a signal comes.
#[test]
fn the_frame_of_a_signal_is_wiped() {
    let (alice, peer) = (key::<qdsa::GaudrySchost>(1), *key(2).public_key());
    let (shared, mut sink) = (alice.diffie_hellman(&peer), Sink(memory::spill_registers));
    Secrets::default().assert_wiped_after(|| write!(sink, "{}", shared.expose_hex()).unwrap());
}

fn making_keys<C: Curve>() {
    let (master, label) = (Random(1).bytes(), b"label");
    let seed = shake(&[format!("qDSA derived seed\0{}\0", C::NAME).as_bytes(), &master, label]);
    let (alice, mut secrets) = (KeyPair::<C>::from_seed(&seed), Secrets::of::<C>(&seed));
    secrets.add("master", &master);
    let (text, seeds) = (alice.to_secret_text(), || Fixed(seed.to_vec()));
    let damaged =
        format!("{}{:x}", &text[..text.len() - 2 * C::PUBLIC_KEY_LEN], key::<C>(2).public_key());
    let (binary, json) =
        (postcard::to_allocvec(&ExposedSecret(&alice)).unwrap(), format!("{:?}", *text));
    let (twin, buffer, kem_seed) = (alice.clone(), &mut vec![0; 128], Box::new(seed.into()));
    on_each_backend_in_hardware(|_| {
        secrets.assert_wiped_after(|| KeyPair::<C>::from_seed(&seed));
        secrets.assert_wiped_after(|| KeyPair::<C>::derive(&master, label));
        secrets.assert_wiped_after(|| KeyPair::<C>::try_from_rng(&mut seeds()).unwrap());
        secrets.assert_wiped_after(|| EphemeralSecret::<C>::try_from_rng(&mut seeds()).unwrap());
        secrets.assert_wiped_after(|| qid::SecretKey::derive_from(&alice));
        for count in [1, 64] {
            let drawn = || batch::ephemeral_with_rng::<C, _>(&mut seeds(), count).unwrap();
            secrets.assert_wiped_after(drawn);
        }
    });
    secrets.assert_wiped_after(|| <KeyPair<C> as KeyInit>::new(&kem_seed));
    secrets.assert_wiped_after(|| qid::SecretKey::<C>::try_from_rng(&mut seeds()).unwrap());
    secrets.assert_wiped_after(|| qid::SecretKey::<C>::from_seed(&seed).clone());
    secrets.assert_wiped_after(|| KeyPair::<C>::from_file_bytes(text.as_bytes()).unwrap());
    secrets.assert_wiped_after(|| text.parse::<KeyPair<C>>());
    secrets.assert_wiped_after(|| damaged.parse::<KeyPair<C>>().unwrap_err());
    secrets
        .assert_wiped_after(|| postcard::from_bytes::<ExposedSecret<KeyPair<C>>>(&binary).unwrap());
    secrets
        .assert_wiped_after(|| serde_json::from_str::<ExposedSecret<KeyPair<C>>>(&json).unwrap());
    secrets
        .assert_wiped_after(|| postcard::to_slice(&ExposedSecret(&alice), buffer).unwrap().len());
    secrets.assert_wiped_after(|| alice.clone());
    secrets.assert_wiped_after(|| alice.to_secret_text());
    secrets.assert_wiped_after(|| write!(Sink(|| ()), "{}", alice.display_secret()).unwrap());
    secrets.assert_wiped_after(|| (alice == twin, alice.ct_eq(&twin)));
}

/// A key from the operating system is known only afterwards.
#[test]
fn a_generated_key_that_is_passed_on_leaves_no_copy() {
    #[inline(never)]
    fn generate() -> Result<Box<KeyPair>, qdsa::Error> {
        let key = KeyPair::generate()?;
        Ok(Box::new(key))
    }
    let mut key = None;
    let left = memory::left_by(&mut || key = generate().ok());
    assert_eq!(Secrets::of::<qdsa::GaudrySchost>(key.unwrap().as_seed()).found_in(&left), None);
}

fn every_form_of_signing<C: CurveChoice, O: Origin<C>>(secrets: &Secrets, key: &SecretKey<C, O>) {
    let (view, on_digests) = (key.in_context(CONTEXT), key.for_sha256(CONTEXT));
    secrets.assert_wiped_after(|| key.sign(MESSAGE));
    secrets.assert_wiped_after(|| key.multipart_sign(&[&MESSAGE[..9], &MESSAGE[9..]]));
    secrets.assert_wiped_after(|| key.sign_hedged(&mut rng(), MESSAGE).unwrap());
    secrets.assert_wiped_after(|| key.sign_with_context(CONTEXT, MESSAGE));
    secrets.assert_wiped_after(|| key.sign_sha256(CONTEXT, MESSAGE));
    secrets.assert_wiped_after(|| key.in_context(CONTEXT));
    secrets.assert_wiped_after(|| view.clone());
    secrets.assert_wiped_after(|| view.sign(MESSAGE));
    secrets.assert_wiped_after(|| on_digests.sign_hedged(&mut rng(), MESSAGE).unwrap());
    secrets.assert_wiped_after(|| on_digests.sign_prehash(MESSAGE).unwrap());
    secrets.assert_wiped_after(|| batch::sign(&on_digests, &[MESSAGE]));
    secrets.assert_wiped_after(|| batch::sign(key, &[&MESSAGE[..]; 64]));

    secrets.assert_wiped_after(|| key.signer());
    secrets.assert_wiped_after(|| view.signer_hedged(&mut rng()).unwrap());
    let Ok(mut first) = view.signer_hedged(&mut rng());
    secrets.assert_wiped_after(|| drop(first.second_pass()));
    secrets.assert_wiped_after(|| first.update(&[0; 200]));
    let mut second = first.second_pass();
    secrets.assert_wiped_after(|| second.update(&[0; 200]));
    secrets.assert_wiped_after(|| second.update(&[0; 1000]));
    for again in [&MESSAGE[..], b"another"] {
        secrets.assert_wiped_after(|| {
            let mut first = key.signer();
            first.update(MESSAGE);
            let mut second = black_box(first.second_pass());
            second.update(again);
            second.finish()
        });
    }
}

fn signing<C: Curve>() {
    let alice = key::<C>(1);
    let (secrets, identity) =
        (Secrets::of::<C>(alice.as_seed()), qid::SecretKey::derive_from(&alice));
    let Ok((_, commitment)) = identity.commit(&mut rng());
    let Ok((_, challenge)) = identity.public_key().challenge(&mut rng(), &commitment);
    on_each_backend_in_hardware(|_| {
        every_form_of_signing(&secrets, &alice);
        secrets.assert_wiped_after(|| identity.commit(&mut rng()).unwrap());
        secrets.assert_wiped_after(|| identity.commit(&mut rng()).unwrap().0.respond(&challenge));
    });
}

fn agreeing<C: Curve>() {
    let (alice, peer) = (key::<C>(1), *key::<C>(2).public_key());
    let (seed, shared) = (alice.as_seed(), alice.diffie_hellman(&peer));
    let (mut secrets, seeds) = (Secrets::of::<C>(seed), || Fixed(seed.to_vec()));
    secrets.add("shared secret", shared.as_bytes());
    let (peers, ciphertext) = (vec![peer; 64], peer.as_bytes());
    let scalar = &[*seed, [0; 32]].concat()[..C::SIGNATURE_LEN - C::PUBLIC_KEY_LEN];
    let standard = for_adapters::key::<C>(for_adapters::private_bytes(&alice));
    let encapsulated = hpke::Deserializable::from_bytes(ciphertext).unwrap();
    let bob = &mut Fixed(key::<C>(2).as_seed().to_vec());
    let sealed = hpke::seal_with_rng(bob, alice.public_key(), b"", b"", seed).unwrap();
    let prepared = peer.prepare_for_agreement();
    on_each_backend_in_hardware(|_| {
        secrets.assert_wiped_after(|| alice.diffie_hellman(&peer));
        secrets.assert_wiped_after(|| alice.diffie_hellman(&prepared));
        secrets.assert_wiped_after(|| {
            hpke::seal_with_rng(&mut seeds(), &prepared, b"", b"", seed).unwrap()
        });
        secrets.assert_wiped_after(|| {
            EphemeralSecret::<C>::try_from_rng(&mut seeds()).unwrap().diffie_hellman(&peer)
        });
        secrets.assert_wiped_after(|| hpke::open(&alice, b"", b"", &sealed).unwrap());
        secrets.assert_wiped_after(|| hpke::open(&alice, b"other", b"", &sealed).unwrap_err());
        secrets.assert_wiped_after(|| {
            hpke::seal_with_rng(&mut seeds(), &peer, b"", b"", seed).unwrap()
        });
        secrets.assert_wiped_after(|| {
            hpke::open_in_place(&alice, b"", b"", &mut sealed.clone()).map(|text| text.fill(0))
        });
        secrets.assert_wiped_after(|| {
            hpke::seal_in_place(&mut seeds(), &peer, b"", b"", &mut [0; 64], 1).is_ok()
        });
        secrets
            .assert_wiped_after(|| for_adapters::agree(for_adapters::private_bytes(&alice), &peer));
        secrets.assert_wiped_after(|| {
            <hpke::DhKem<C> as hpke::Kem>::decap(&standard, Some(&peer), &encapsulated).is_ok()
        });
        secrets.assert_wiped_after(|| {
            let sender = Some((&standard, standard.public_key()));
            <hpke::DhKem<C> as hpke::Kem>::encap_with_rng(&peer, sender, &mut seeds()).is_ok()
        });
        secrets.assert_wiped_after(|| alice.try_decapsulate_slice(ciphertext).unwrap());
        secrets.assert_wiped_after(|| peer.encapsulate_with_rng(&mut seeds()));
        secrets.assert_wiped_after(|| hazmat::multiply::<C>(scalar, peer.as_bytes()).unwrap());
        for count in [1, 64] {
            secrets.assert_wiped_after(|| batch::diffie_hellman(&alice, &peers[..count]).pop());
        }
    });
    secrets.assert_wiped_after(|| shared.derive_key(b"", &mut [0; 32]));
    secrets.assert_wiped_after(|| shared.clone() == shared);
    secrets.assert_wiped_after(|| write!(Sink(|| ()), "{}", shared.expose_hex()).unwrap());
}

fn on_any_curve<C: Curve>() {
    let (typed, curve) = (key::<C>(1), any::Curve::of::<C>());
    let (seed, text) = (typed.as_seed(), typed.to_secret_text());
    let alice = memory::on_painted_stack(|| any::KeyPair::from_seed(curve, seed));
    let peer = memory::on_painted_stack(|| any::PublicKey::from(*key::<C>(2).public_key()));
    let (mut secrets, seeds) = (Secrets::of::<C>(seed), || Fixed(seed.to_vec()));
    secrets.add("shared secret", alice.diffie_hellman(&peer).unwrap().as_bytes());
    let binary = postcard::to_allocvec(&ExposedSecret(&*alice)).unwrap();
    let sealed = any::hpke::seal(alice.public_key(), b"", b"", seed).unwrap();
    // The public key is copied out, with its padding.
    let used = |key: any::KeyPair| (*key.public_key(), key);
    secrets.assert_wiped_after(|| used(any::KeyPair::from_seed(curve, seed)));
    secrets.assert_wiped_after(|| used(any::KeyPair::derive(curve, seed, b"")));
    secrets.assert_wiped_after(|| used(any::KeyPair::from_x25519_bytes(seed)));
    secrets.assert_wiped_after(|| used(any::KeyPair::try_from_rng(curve, &mut seeds()).unwrap()));
    secrets.assert_wiped_after(|| used(any::KeyPair::from_file_bytes(text.as_bytes()).unwrap()));
    secrets
        .assert_wiped_after(|| used(postcard::from_bytes::<ExposedSecret<_>>(&binary).unwrap().0));
    secrets.assert_wiped_after(|| used(typed.clone().into()));
    secrets.assert_wiped_after(|| used(any::KeyPair::clone(&alice)));
    secrets.assert_wiped_after(|| alice.diffie_hellman(&peer).unwrap());
    let prepared = peer.prepare_for_agreement();
    secrets.assert_wiped_after(|| alice.diffie_hellman(&prepared).unwrap());
    secrets.assert_wiped_after(|| {
        any::EphemeralSecret::try_from_rng(curve, &mut seeds()).unwrap().diffie_hellman(&peer)
    });
    secrets.assert_wiped_after(|| any::batch::diffie_hellman(&alice, &[*peer]).unwrap());
    secrets.assert_wiped_after(|| {
        any::hpke::seal_with_rng(&mut seeds(), &peer, b"", b"", seed).unwrap()
    });
    secrets.assert_wiped_after(|| any::hpke::open(&alice, b"", b"", &sealed).unwrap());
    every_form_of_signing(&secrets, &alice);
}

#[test]
fn x25519_keys() {
    let inputs = vec![(Random(1).bytes(), x25519::BASE_POINT); 64];
    let on_ladders = Vec::from_iter(inputs.iter().map(|(scalar, _)| (*scalar, [7; 32])));
    let (private, mut secrets) = (&inputs[0].0, Secrets::default());
    secrets.add("private key", private);
    let key = StaticSecret::from_bytes(private);
    let (pem, der) = (key.to_pkcs8_pem(), key.to_pkcs8_der());
    on_each_backend_in_hardware(|_| {
        secrets.assert_wiped_after(|| StaticSecret::from_bytes(private));
        secrets.assert_wiped_after(|| StaticSecret::from_pkcs8_pem(&pem).unwrap());
        secrets.assert_wiped_after(|| key.to_pkcs8_pem());
        secrets.assert_wiped_after(|| key.to_age_identity());
        secrets.assert_wiped_after(|| {
            <StaticSecret as DecodePrivateKey>::from_pkcs8_der(&der).unwrap()
        });
        secrets.assert_wiped_after(|| EncodePrivateKey::to_pkcs8_der(&key).unwrap());
        secrets.assert_wiped_after(|| key.to_secret_text());
        secrets.assert_wiped_after(|| key.sign(MESSAGE));
        for inputs in [&inputs[..], &on_ladders, &on_ladders[..1]] {
            secrets.assert_wiped_after(|| batch::x25519(inputs));
        }
        // The function takes its scalar by value, so a copy may be the caller's to wipe.
        for u in [x25519::BASE_POINT, [7; 32]] {
            Secrets::default().assert_wiped_after(|| x25519::x25519(*private, u));
        }
    });
}

#[test]
fn key_files() {
    const PASSWORD: &[u8] = b"correct horse battery";
    let (key, mut secrets) = (StaticSecret::from_bytes(&Random(1).bytes()), Secrets::default());
    let digits = support::to_hex(key.as_bytes());
    secrets.add("private key", key.as_bytes());
    secrets.add("digits", digits.as_bytes());
    secrets.add("password", PASSWORD);
    let locked = key.protect(PASSWORD).unwrap();
    secrets.assert_wiped_after(|| key.protect(PASSWORD).unwrap());
    secrets.assert_wiped_after(|| locked.unlock::<StaticSecret>(PASSWORD).unwrap());
    secrets.assert_wiped_after(|| file::Bare::Hex.decode(digits.as_bytes()).unwrap());
    for secret in [key.to_pkcs8_pem(), key.to_secret_text(), key.to_age_identity()] {
        let both = format!("{}\n{}", *secret, key.public_key().to_public_key_pem());
        secrets.assert_wiped_after(|| x25519::PublicKey::from_file_bytes(both.as_bytes()).unwrap());
        secrets.assert_wiped_after(|| any::KeyPair::from_file_bytes(both.as_bytes()).unwrap());
    }
    let wide: Vec<u8> = format!("\u{feff}{}", *key.to_secret_text())
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    secrets.assert_wiped_after(|| file::to_text(&wide));
    secrets.assert_wiped_after(|| StaticSecret::from_file_bytes(&wide).unwrap());
    let (line, other) = (key.to_secret_text(), StaticSecret::from_bytes(&[1; 32]));
    secrets.assert_wiped_after(|| line.parse::<StaticSecret>().unwrap());
    let ring = format!("{}\n{}", other.public_key(), *line);
    let accented = "correct horse battery cafe\u{301}".as_bytes();
    let locked = key.protect(accented).unwrap();
    secrets.assert_wiped_after(|| key.protect(accented).unwrap());
    secrets.assert_wiped_after(|| locked.unlock::<StaticSecret>(accented).unwrap());
    let twice = format!("{}\n{}", *line, other.public_key());
    let cut = format!("{}\n{}", *line, &line[..line.len() - 1]);
    let stray = format!("{}\n> {}", *key.to_pkcs8_pem(), *line);
    for refused in [&*line, &ring, &twice, &cut, &stray].map(String::as_bytes) {
        secrets.assert_wiped_after(|| x25519::PublicKey::from_file_bytes(refused).unwrap_err());
        secrets.assert_wiped_after(|| file::read_ring::<any::PublicKey>(refused).unwrap_err());
        secrets
            .assert_wiped_after(|| KeyPair::<qdsa::Kl2519>::from_file_bytes(refused).unwrap_err());
        secrets.assert_wiped_after(|| file::identify(refused));
    }
}

/// An error has up to 39 bytes of padding, which must not bring the dead stack out.
#[test]
fn refusals() {
    let (key, mut secrets) = (StaticSecret::from_bytes(&Random(1).bytes()), Secrets::default());
    secrets.add("private key", key.as_bytes());
    secrets.add("digits", support::to_hex(key.as_bytes()).as_bytes());
    let (der, locked) = (key.to_pkcs8_der(), key.protect(b"password").unwrap());
    let mut binary = postcard::to_allocvec(&ExposedSecret(&key)).unwrap();
    *binary.last_mut().unwrap() ^= 1;
    let line = key.to_secret_text();
    let damaged = format!("{}{}", &line[..line.len() - 64], "09".repeat(32));
    secrets.assert_wiped_after(|| damaged.parse::<StaticSecret>().unwrap_err());
    secrets.assert_wiped_after(|| damaged.parse::<any::KeyPair>().unwrap_err());
    secrets.assert_wiped_after(|| StaticSecret::from_pkcs8_der(&der[..47]).unwrap_err());
    secrets.assert_wiped_after(|| x25519::PublicKey::from_public_key_der(&der).unwrap_err());
    secrets.assert_wiped_after(|| locked.unlock::<StaticSecret>(b"another").unwrap_err());
    secrets.assert_wiped_after(|| locked.unlock::<KeyPair>(b"password").unwrap_err());
    secrets.assert_wiped_after(|| {
        postcard::from_bytes::<ExposedSecret<StaticSecret>>(&binary).unwrap_err()
    });
    secrets.assert_wiped_after(|| {
        postcard::from_bytes::<ExposedSecret<any::KeyPair>>(&binary).unwrap_err()
    });
}
