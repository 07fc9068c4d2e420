//! No secret stays in a dropped value or in the dead stack. Run it with `--release` too, where
//! the wipe is shallower. Memory is read through `/proc/self/mem`, which needs no `unsafe`.
#![cfg(target_os = "linux")]

#[macro_use]
#[allow(dead_code, reason = "the other tests use the rest")]
mod support;

use crate::support::{Fixed, key, shake};
use kummer_core::{Scalar, Scheme};
use kummer_testkit::{Random, on_each_backend_in_hardware};
use qdsa::kem::{Encapsulate, TryDecapsulate};
use qdsa::pkcs8::{DecodePrivateKey, EncodePrivateKey};
use qdsa::x25519::{self, StaticSecret};
use qdsa::{Curve, EphemeralSecret, KeyPair, any, batch, file, hazmat, hpke, qid};
use std::{collections::HashMap, fs::File, hint::black_box, os::unix::fs::FileExt};

on_each_curve!(dead_stack, dead_stack_on_any_curve, dropped_values);

const MESSAGE: &[u8; 32] = b"a message as long as a digest is";
const CONTEXT: &[u8] = b"context";
const PAINT: u8 = 0xA5;
const PAINTED: usize = 1 << 20;

fn read_memory(address: usize, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    File::open("/proc/self/mem").unwrap().read_exact_at(&mut bytes, address as u64).unwrap();
    bytes
}

#[inline(never)]
fn paint() -> usize {
    black_box(&mut [PAINT; PAINTED]).as_ptr().addr()
}

/// The stack that `operation` left, deepest first. It runs below a gap, out of the reader's way.
fn stack_after(operation: &mut dyn FnMut()) -> Vec<u8> {
    #[inline(never)]
    fn below_a_gap(operation: &mut dyn FnMut()) -> usize {
        let mut gap = [PAINT; 16 * 1024];
        black_box(&mut gap);
        let bottom = paint();
        operation();
        black_box(&mut gap);
        bottom
    }
    read_memory(below_a_gap(black_box(operation)), PAINTED)
}

/// What `make` gives, with nothing in its padding that the tests themselves left on the stack.
/// They leave the same seeds there, and a thread may get the stack of one that has ended.
fn on_painted_stack<T>(make: &dyn Fn() -> T) -> Box<T> {
    #[inline(never)]
    fn boxed<T>(make: &dyn Fn() -> T) -> Box<T> {
        Box::new(make())
    }
    paint();
    boxed(black_box(make))
}

/// Every eight bytes in a row of some secrets, with the secret's name.
#[derive(Default)]
struct Secrets(HashMap<Vec<u8>, &'static str>);

impl Secrets {
    fn add(&mut self, name: &'static str, secret: &[u8]) {
        self.0.extend(secret.windows(8).map(|window| (window.to_vec(), name)));
    }

    /// Adds a hash's output, and its residue modulo N with either sign.
    fn add_scalar<C: Curve>(&mut self, name: &'static str, digest: &[u8]) {
        fn residues<K: Scheme>(digest: &[u8]) -> [Vec<u8>; 2] {
            let residue = K::Scalar::reduce(digest);
            [residue, -residue].map(|scalar| scalar.to_bytes().as_ref().to_vec())
        }
        let residues = match C::NAME {
            "gaudry-schost" => residues::<kummer_surface::GaudrySchost>,
            "curve25519" => residues::<kummer_line::Curve25519>,
            "kl2519" => residues::<kummer_line::Kl2519>,
            "kl25519" => residues::<kummer_line::Kl25519>,
            "kl2663" => residues::<kummer_line::Kl2663>,
            "bkl251" => residues::<binary_kummer::Bkl251>,
            _ => residues::<kummer_line::qcurve::QCurve1271>,
        };
        self.add(name, digest);
        residues(digest).iter().for_each(|residue| self.add(name, residue));
    }

    fn of<C: Curve>(seed: &[u8; 32]) -> Self {
        let mut secrets = Self::default();
        let (bare, named) =
            (shake::<64>(&[seed]), shake::<64>(&[b"qDSA ", C::NAME.as_bytes(), seed]));
        let (nonce_key, d) = match C::NAME {
            "gaudry-schost" | "curve25519" => (&bare[..32], bare[32..].to_vec()),
            "kl2519" => (&named[..32], kummer_line::Kl2519::clamp(&bare).to_vec()),
            "kl25519" => (&named[..32], kummer_line::Kl25519::clamp(&bare).to_vec()),
            "kl2663" => (&named[..32], kummer_line::Kl2663::clamp(&bare).to_vec()),
            _ => (&named[..32], named[32..].to_vec()),
        };
        secrets.add("seed", seed);
        secrets.add_scalar::<C>("scalar", &d);
        let labelled = |purpose: &str, context: &[u8]| {
            shake::<32>(&[format!("qDSA {purpose}\0{}\0", C::NAME).as_bytes(), nonce_key, context])
        };
        secrets.add("qID seed", &labelled("qID seed", b""));
        let in_context = labelled("context nonce key", CONTEXT);
        for nonce_key in [nonce_key, &in_context, &labelled("SHA-256 nonce key", CONTEXT)] {
            let hedged = shake::<32>(&[b"qDSA hedged nonce key", nonce_key, &[9; 32]]);
            for nonce_key in [nonce_key, &hedged, &shake::<32>(&[b"qDSA next nonce key", &hedged])]
            {
                secrets.add("nonce key", nonce_key);
                secrets.add_scalar::<C>("nonce", &shake::<64>(&[nonce_key, MESSAGE]));
            }
        }
        secrets
    }

    fn found_in(&self, memory: &[u8]) -> Option<&'static str> {
        let used =
            memory.windows(8).filter(|window| window[0] != window[7] || window[0] != window[3]);
        used.filter_map(|window| self.0.get(window)).next().copied()
    }

    /// Checks that the operation leaves none of these secrets; and that the wipe reached below
    /// its deepest frame, so that it leaves none in any other form.
    #[track_caller]
    fn assert_wiped_after<T>(&self, mut operation: impl FnMut() -> T) {
        let stack = stack_after(&mut || {
            let result = operation();
            black_box(&result);
        });
        let deepest = stack.chunks(8).position(|word| word != [PAINT; 8]).unwrap() * 8;
        let used = &stack[deepest..];
        assert_eq!(self.found_in(used), None, "{} bytes were used", used.len());
        // The wipe itself calls `memset`, as does a later wipe that began a little higher.
        let is_deep_enough = used[256..1024].chunks(8).filter(|&word| word != [0; 8]).count() <= 8;
        assert!(is_deep_enough, "the wipe is too shallow: {} bytes were used", used.len());
    }
}

#[test]
fn a_planted_leak_is_found() {
    let seed = Random(1).bytes();
    let stack = stack_after(&mut || {
        black_box(&mut [*black_box(&seed); 2]);
    });
    assert_eq!(Secrets::of::<qdsa::GaudrySchost>(&seed).found_in(&stack), Some("seed"));
}

fn dead_stack<C: Curve>() {
    let (alice, peer) = (key::<C>(1), *key::<C>(2).public_key());
    let (seed, text) = (alice.as_seed(), alice.to_secret_text());
    let mut secrets = Secrets::of::<C>(seed);
    secrets.add("shared secret", alice.diffie_hellman(&peer).as_bytes());
    let (peers, shared) = (vec![peer; 64], alice.diffie_hellman(&peer));
    let (ciphertext, identity) = (alice.public_key().encapsulate().0, qid::SecretKey::from(&alice));
    let scalar = &[*seed, [0; 32]].concat()[..C::SIGNATURE_LEN - C::PUBLIC_KEY_LEN];
    let (rng, ephemeral) = (|| Fixed(vec![9]), || Fixed(key::<C>(2).as_seed().to_vec()));
    let sealed = hpke::seal_with_rng(&mut ephemeral(), alice.public_key(), b"", b"", seed).unwrap();
    on_each_backend_in_hardware(|_| {
        secrets.assert_wiped_after(|| alice.sign_with_context(CONTEXT, MESSAGE));
        secrets.assert_wiped_after(|| alice.sign_hedged_with_context(&mut rng(), CONTEXT, MESSAGE));
        secrets.assert_wiped_after(|| alice.sign_sha256(CONTEXT, MESSAGE));
        secrets.assert_wiped_after(|| alice.sign_hedged_sha256(&mut rng(), CONTEXT, MESSAGE));
        secrets.assert_wiped_after(|| alice.signer_with_context(CONTEXT));
        secrets.assert_wiped_after(|| alice.signer_hedged_with_context(&mut rng(), CONTEXT));
        secrets.assert_wiped_after(|| batch::sign_with_context(&alice, CONTEXT, &[MESSAGE]));
        secrets.assert_wiped_after(|| qid::SecretKey::derive_from(&alice));
        secrets.assert_wiped_after(|| hpke::open(&alice, b"", b"", &sealed).unwrap());
        secrets.assert_wiped_after(|| {
            hpke::seal_with_rng(&mut Fixed(seed.to_vec()), &peer, b"", b"", seed)
        });
        let Ok(mut hedged) = alice.signer_hedged(&mut rng());
        secrets.assert_wiped_after(|| drop(hedged.second_pass()));
        secrets.assert_wiped_after(|| KeyPair::<C>::from_seed(seed));
        secrets.assert_wiped_after(|| KeyPair::<C>::try_from_rng(&mut Fixed(seed.to_vec())));
        secrets.assert_wiped_after(|| KeyPair::<C>::from_file_bytes(text.as_bytes()));
        secrets
            .assert_wiped_after(|| EphemeralSecret::<C>::try_from_rng(&mut Fixed(seed.to_vec())));
        secrets.assert_wiped_after(|| alice.clone());
        secrets.assert_wiped_after(|| alice.sign(MESSAGE));
        secrets.assert_wiped_after(|| alice.sign_hedged(&mut Fixed(vec![9]), MESSAGE));
        secrets.assert_wiped_after(|| alice.diffie_hellman(&peer));
        secrets.assert_wiped_after(|| shared.derive_key(b"", &mut [0; 32]));
        secrets.assert_wiped_after(|| alice.try_decapsulate(&ciphertext));
        secrets.assert_wiped_after(|| peer.encapsulate_with_rng(&mut Fixed(seed.to_vec())));
        secrets.assert_wiped_after(|| identity.commit(&mut Fixed(vec![9])));
        secrets.assert_wiped_after(|| hazmat::multiply::<C>(scalar, peer.as_bytes()));
        for count in [1, 64] {
            secrets.assert_wiped_after(|| batch::sign(&alice, &[&MESSAGE[..]; 64][..count]));
            secrets.assert_wiped_after(|| batch::diffie_hellman(&alice, &peers[..count]));
        }
        let mut first = alice.signer();
        secrets.assert_wiped_after(|| alice.signer());
        secrets.assert_wiped_after(|| first.update(&[0; 200]));
        let mut second = first.second_pass();
        secrets.assert_wiped_after(|| second.update(&[0; 200]));
        secrets.assert_wiped_after(|| {
            let mut first = alice.signer();
            first.update(MESSAGE);
            let mut second = first.second_pass();
            second.update(MESSAGE);
            second.finish()
        });
    });
}

fn dead_stack_on_any_curve<C: Curve>() {
    let (typed, curve) = (key::<C>(1), any::Curve::of::<C>());
    let (seed, text) = (typed.as_seed(), typed.to_secret_text());
    let alice = on_painted_stack(&|| any::KeyPair::from_seed(curve, seed));
    let peer = *on_painted_stack(&|| (*key::<C>(2).public_key()).into());
    let mut secrets = Secrets::of::<C>(seed);
    secrets.add("shared secret", alice.diffie_hellman(&peer).unwrap().as_bytes());
    secrets.assert_wiped_after(|| any::KeyPair::from_seed(curve, seed));
    secrets.assert_wiped_after(|| any::KeyPair::from_x25519_bytes(seed));
    secrets.assert_wiped_after(|| any::KeyPair::try_from_rng(curve, &mut Fixed(seed.to_vec())));
    secrets.assert_wiped_after(|| any::KeyPair::from_file_bytes(text.as_bytes()));
    secrets.assert_wiped_after(|| any::KeyPair::clone(&alice));
    secrets.assert_wiped_after(|| alice.sign(MESSAGE));
    secrets.assert_wiped_after(|| alice.signer());
    secrets.assert_wiped_after(|| alice.signer_hedged_with_context(&mut Fixed(vec![9]), CONTEXT));
    secrets.assert_wiped_after(|| alice.diffie_hellman(&peer));
    secrets.assert_wiped_after(|| any::batch::diffie_hellman(&alice, &[peer]));
    assert_wiped_on_drop(&secrets, alice.diffie_hellman(&peer));

    // The typed key is on the heap. Its holder must have picked up no secret in its padding.
    let holder = read_memory(std::ptr::from_ref(black_box(&*alice)).addr(), size_of_val(&*alice));
    assert_eq!(secrets.found_in(&holder), None);
    let (address, length) =
        (std::ptr::from_ref(alice.as_typed::<C>().unwrap()), size_of_val(&typed));
    assert!(secrets.found_in(&read_memory(address.addr(), length)).is_some());
    drop(alice);
    assert_eq!(secrets.found_in(&read_memory(address.addr(), length)), None);
}

#[test]
fn dead_stack_of_x25519() {
    let inputs = vec![(Random(1).bytes(), x25519::BASE_POINT); 64];
    let (private, mut secrets) = (&inputs[0].0, Secrets::default());
    secrets.add("private key", private);
    let key = StaticSecret::from_bytes(private);
    let (pem, der) = (key.to_pkcs8_pem(), key.to_pkcs8_der());
    on_each_backend_in_hardware(|_| {
        secrets.assert_wiped_after(|| StaticSecret::from_bytes(private));
        secrets.assert_wiped_after(|| StaticSecret::from_pkcs8_pem(&pem));
        secrets.assert_wiped_after(|| key.to_pkcs8_pem());
        secrets.assert_wiped_after(|| <StaticSecret as DecodePrivateKey>::from_pkcs8_der(&der));
        secrets.assert_wiped_after(|| EncodePrivateKey::to_pkcs8_der(&key));
        secrets.assert_wiped_after(|| key.to_secret_text());
        secrets.assert_wiped_after(|| key.sign(MESSAGE));
        secrets.assert_wiped_after(|| batch::x25519(&inputs));
        // The function takes its scalar by value, so a copy may be the caller's to wipe.
        Secrets::default().assert_wiped_after(|| x25519::x25519(*private, x25519::BASE_POINT));
    });
}

#[test]
fn dead_stack_of_key_files() {
    const PASSWORD: &[u8] = b"correct horse battery";
    let (key, mut secrets) = (StaticSecret::from_bytes(&Random(1).bytes()), Secrets::default());
    let digits = support::to_hex(key.as_bytes());
    secrets.add("private key", key.as_bytes());
    secrets.add("digits", digits.as_bytes());
    secrets.add("password", PASSWORD);
    let locked = key.protect(PASSWORD).unwrap();
    secrets.assert_wiped_after(|| key.protect(PASSWORD));
    secrets.assert_wiped_after(|| locked.unlock::<StaticSecret>(PASSWORD));
    secrets.assert_wiped_after(|| file::Bare::Hex.decode(digits.as_bytes()));
    for secret in [key.to_pkcs8_pem(), key.to_secret_text()] {
        let both = format!("{}\n{}", *secret, key.public_key().to_public_key_pem());
        secrets.assert_wiped_after(|| x25519::PublicKey::from_file_bytes(both.as_bytes()));
        secrets.assert_wiped_after(|| any::KeyPair::from_file_bytes(both.as_bytes()));
    }
}

/// Checks that `value` holds one of the secrets, and none once it is dropped in place.
#[track_caller]
fn assert_wiped_on_drop<T>(secrets: &Secrets, value: T) {
    let mut place = vec![value];
    let address = black_box(place.as_ptr()).addr();
    assert!(secrets.found_in(&read_memory(address, size_of::<T>())).is_some());
    place.clear();
    assert_eq!(secrets.found_in(&read_memory(address, size_of::<T>())), None);
}

fn dropped_values<C: Curve>() {
    let alice = key::<C>(1);
    let (seed, shared) = (alice.as_seed(), alice.diffie_hellman(key(2).public_key()));
    let (mut secrets, identity) = (Secrets::of::<C>(seed), qid::SecretKey::from(&alice));
    let label = |purpose| format!("qDSA qID {purpose}\0{}\0", C::NAME).into_bytes();
    secrets.add("shared secret", shared.as_bytes());
    secrets.add_scalar::<C>("qID key", &shake::<64>(&[&label("key"), seed]));
    secrets.add_scalar::<C>("qID nonce", &shake::<64>(&[&label("nonce"), seed, &[9; 32]]));
    let mut signer = alice.signer();
    signer.update(MESSAGE);
    // Forgetting the second pass leaves the nonce for the first to wipe.
    std::mem::forget(signer.second_pass());
    assert_wiped_on_drop(&secrets, alice.clone());
    assert_wiped_on_drop(&secrets, shared);
    assert_wiped_on_drop(&secrets, EphemeralSecret::<C>::try_from_rng(&mut Fixed(seed.to_vec())));
    assert_wiped_on_drop(&secrets, StaticSecret::from_bytes(seed));
    assert_wiped_on_drop(&secrets, signer);
    assert_wiped_on_drop(&secrets, identity.commit(&mut Fixed(vec![9])));
    assert_wiped_on_drop(&secrets, identity);
}
