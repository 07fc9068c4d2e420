//! Encryption to a public key.

use crate::support::{Broken, Fixed, key};
use kummer_testkit::vectors::{cases_for, hex};
use qdsa::x25519::StaticSecret;
use qdsa::{Curve, Error, hpke};

on_each_curve!(round_trips, every_fault_gives_one_error);

fn round_trips<C: Curve>() {
    let receiver = key::<C>(1);
    for length in [0, 1, 64, 1000] {
        let plaintext = vec![7; length];
        let seal = || hpke::seal(receiver.public_key(), b"info", b"aad", &plaintext).unwrap();
        let sealed = seal();
        assert_eq!(sealed.len(), C::PUBLIC_KEY_LEN + length + 16);
        assert_ne!(sealed, seal());
        assert_eq!(*hpke::open(&receiver, b"info", b"aad", &sealed).unwrap(), plaintext);
    }
    let failed = hpke::seal_with_rng(&mut Broken, receiver.public_key(), b"", b"", b"");
    assert_eq!(failed, Err(Error::Randomness));
}

fn every_fault_gives_one_error<C: Curve>() {
    let (receiver, rng) = (key::<C>(1), &mut Fixed(vec![2]));
    let sealed = hpke::seal_with_rng(rng, receiver.public_key(), b"info", b"aad", b"text").unwrap();
    let mut damaged: Vec<_> = (0..sealed.len()).map(|length| sealed[..length].to_vec()).collect();
    damaged.push([&sealed[..], &[0]].concat());
    for (index, bit) in (0..sealed.len()).flat_map(|index| [(index, 1), (index, 0x80)]) {
        damaged.push(sealed.clone());
        damaged.last_mut().unwrap()[index] ^= bit;
    }
    // These include weak keys and bytes that are no point.
    for case in cases_for("verdicts.txt", C::NAME) {
        damaged.push([&hex(&case[0]), &sealed[C::PUBLIC_KEY_LEN..]].concat());
    }
    let misaddressed = [
        hpke::open(&key::<C>(2), b"info", b"aad", &sealed),
        hpke::open(&receiver, b"infoa", b"ad", &sealed),
        hpke::open(&receiver, b"", b"aad", &sealed),
        hpke::open(&receiver, b"info", b"", &sealed),
    ];
    let results = damaged.iter().map(|sealed| hpke::open(&receiver, b"info", b"aad", sealed));
    for result in results.chain(misaddressed) {
        assert_eq!(result.err(), Some(Error::Decryption));
    }
}

#[test]
fn an_exported_x25519_key_opens_what_was_sealed_to_its_key_pair() {
    let pair = key::<qdsa::Curve25519>(1);
    let sealed = hpke::seal(pair.public_key(), b"", b"", b"text").unwrap();
    assert_eq!(*hpke::open(&StaticSecret::from(&pair), b"", b"", &sealed).unwrap(), b"text");
}
