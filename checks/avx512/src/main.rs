//! Runs each operation in portable code, on AVX-512 and on 128-bit IFMA, and compares the bytes.

#![no_std]
#![no_main]

extern crate alloc;

mod machine;
mod narrow;

use alloc::{vec, vec::Vec};
use binary_kummer::{Bed251, BinaryCurve, Bkl251, Clamped, Doublings, bitsliced};
use core::fmt::{Debug, Write};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
use machine::Console;
use qdsa::rand_core::{Infallible, TryCryptoRng, TryRng, utils::next_word_via_fill};
use qdsa::{Backend, Curve, KeyPair, PublicKey, Signature, batch, x25519};

/// The items in a full batch: one vector.
const BATCH: usize = 8;
/// Batches that leave lanes idle.
const ODD_BATCHES: [usize; 3] = [2, 5, 7];

fn on<T>(backend: Backend, operation: impl FnOnce() -> T) -> T {
    Backend::limit(backend);
    assert_eq!(Backend::active(), backend);
    // The emulated CPU is Intel's, where a lone call would run on 128 bits.
    kummer_field::backend::pace::expect(usize::MAX);
    operation()
}

/// Runs `operation` each way. Its `bytes` are compared, since secrets have no `==`.
#[track_caller]
fn compare<T, B: PartialEq + Debug>(operation: impl Fn() -> T, bytes: impl Fn(T) -> B) -> B {
    let expected = bytes(on(Backend::Portable, &operation));
    assert_eq!(bytes(on(Backend::Avx512, &operation)), expected);
    assert_eq!(bytes(on(Backend::Ifma, &operation)), expected);
    let _ = writeln!(Console, "subject: equal");
    expected
}

/// 32 bytes that look random.
fn block(index: usize) -> [u8; 32] {
    let mut state = index as u64;
    core::array::from_fn(|_| {
        state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
        (state >> 56) as u8
    })
}

/// A generator of bytes that look random.
struct Counter(usize);

impl TryRng for Counter {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for chunk in bytes.chunks_mut(32) {
            self.0 += 1;
            chunk.copy_from_slice(&block(self.0)[..chunk.len()]);
        }
        Ok(())
    }
}

impl TryCryptoRng for Counter {}

fn curve<C: Curve>() {
    let seeds: [_; BATCH] = core::array::from_fn(block);
    // Tables take long to prepare in an emulator, so two parties take turns.
    let keys = [&seeds[0], &seeds[1]].map(KeyPair::<C>::from_seed);
    let (key, peers) = (&keys[0], Vec::from_iter((0..BATCH).map(|i| *keys[i % 2].public_key())));
    let messages = seeds.each_ref().map(|seed| &seed[..]);
    let signatures: Vec<_> = (0..BATCH).map(|i| keys[i % 2].sign(messages[i])).collect();
    // Every third claim is false.
    let claims: Vec<_> =
        (0..BATCH).map(|i| (&peers[i], messages[i - i % 3 / 2], &signatures[i])).collect();
    let secrets = |secrets: Vec<qdsa::SharedSecret<C>>| {
        Vec::from_iter(secrets.iter().map(|secret| secret.as_bytes().to_vec()))
    };
    let are_right = |verdicts: Vec<Result<(), qdsa::Error>>| {
        assert!(verdicts.iter().enumerate().all(|(i, verdict)| verdict.is_ok() == (i % 3 < 2)));
    };

    compare(|| KeyPair::<C>::from_seed(&seeds[1]), |key| *key.public_key());
    compare(|| PublicKey::<C>::from_bytes(peers[1].as_ref()), Result::unwrap);
    compare(|| key.diffie_hellman(&peers[1]), |secret| secrets(vec![secret]));
    compare(|| key.sign(messages[1]), |signature| signature);
    let received = |i: usize| Signature::from_bytes(signatures[i].as_ref()).unwrap();
    compare(|| peers[0].verify(messages[0], &received(0)), Result::unwrap);
    compare(|| batch::diffie_hellman(key, &peers), secrets);
    let signed = compare(|| batch::sign(key, &messages), |signed| signed);
    compare(|| batch::verify(&claims), are_right);
    for count in ODD_BATCHES {
        compare(|| batch::diffie_hellman(key, &peers[..count]), secrets);
        assert_eq!(compare(|| batch::sign(key, &messages[..count]), |s| s), signed[..count]);
        compare(|| batch::verify(&claims[..count]), are_right);
    }

    let encodings = Vec::from_iter(peers.iter().map(PublicKey::as_bytes));
    compare(|| batch::public_keys::<C>(&encodings), |keys| keys);
    let drawn = || batch::ephemeral_with_rng::<C, _>(&mut Counter(0), BATCH).unwrap();
    compare(drawn, |drawn| Vec::from_iter(drawn.iter().map(|secret| *secret.public_key())));

    let peer = peers[1].prepare_for_agreement();
    let shared = compare(|| key.diffie_hellman(&peer), |secret| secrets(vec![secret]));
    assert_eq!(shared, [key.diffie_hellman(&peers[1]).as_bytes()]);

    let prepared = [&peers[0], &peers[1]].map(PublicKey::prepare);
    compare(|| prepared[0].verify(messages[0], &received(0)), Result::unwrap);
    let claims: Vec<_> = prepared.iter().cycle().zip(&claims).map(|(k, c)| (k, c.1, c.2)).collect();
    compare(|| batch::verify_prepared(&claims), are_right);
    for count in ODD_BATCHES {
        compare(|| batch::verify_prepared(&claims[..count]), are_right);
    }
}

fn rfc_7748() {
    let inputs: [_; BATCH] = core::array::from_fn(|i| (block(i), block(BATCH + i)));
    compare(|| x25519::x25519(inputs[0].0, inputs[0].1), |u| u);
    compare(|| x25519::x25519(inputs[0].0, x25519::BASE_POINT), |u| u);
    compare(|| batch::x25519(&inputs), |us| us);
}

/// The ladders of "Binary Kummer Line" that no key uses.
fn binary_ladders<K: BinaryCurve>() {
    let (scalar, doublings) = (Clamped::<true>::clamp(block(0)), Doublings::<K>::new(K::BASE));
    let words = kummer_field::Field::to_bytes;
    let expected = compare(|| K::left_to_right(&scalar, K::BASE), words);
    assert_eq!(compare(|| K::left_to_right_fixed(&scalar), words), expected);
    assert_eq!(compare(|| K::right_to_left(&scalar, K::BASE), words), expected);
    assert_eq!(compare(|| doublings.multiply(&scalar), words), expected);
    let scalars: [_; 65] = core::array::from_fn(|i| Clamped::<true>::clamp(block(i)));
    let batch = || {
        let mut results = [K::BASE; 65];
        bitsliced::multiply_fixed::<K, true>(&scalars, &mut results).unwrap();
        results
    };
    assert_eq!(compare(batch, |results| results.map(words))[0], expected);
}

/// What to do, which `check.py` writes into the image.
#[unsafe(no_mangle)]
static TASK: AtomicU8 = AtomicU8::new(b'c');

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    match core::hint::black_box(&TASK).load(Relaxed) {
        b'n' => narrow::run(Backend::Ifma),
        b'w' => narrow::run(Backend::Avx512),
        _ => compare_all(),
    }
    let _ = writeln!(Console, "subject: done");
    machine::stop()
}

fn compare_all() {
    curve::<qdsa::GaudrySchost>();
    curve::<qdsa::Curve25519>();
    curve::<qdsa::Kl2519>();
    curve::<qdsa::Kl25519>();
    curve::<qdsa::Kl2663>();
    curve::<qdsa::Bkl251>();
    curve::<qdsa::QCurve1271>();
    rfc_7748();
    binary_ladders::<Bkl251>();
    binary_ladders::<Bed251>();
}
