//! Encryption to a public key.

use crate::support::{Broken, Fixed, key};
use kummer_testkit::vectors::{cases_for, hex};
use qdsa::x25519::StaticSecret;
use qdsa::{Curve, Error, hpke};

on_each_curve!(round_trips, in_place_gives_the_same_bytes, every_fault_gives_one_error);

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

fn in_place_gives_the_same_bytes<C: Curve>() {
    let (receiver, rng) = (key::<C>(1), || Fixed(vec![2]));
    let public = receiver.public_key();
    for length in [0, 1, 100] {
        let plaintext = Vec::from_iter(0..length as u8);
        let expected = hpke::seal_with_rng(&mut rng(), public, b"i", b"a", &plaintext).unwrap();
        let original = [&plaintext[..], &vec![9; hpke::overhead::<C>() + 1]].concat();
        let (buffer, needed) = (&mut original.clone()[..], expected.len());

        let short = hpke::seal_in_place(&mut rng(), public, b"i", b"a", buffer, length + 2);
        assert_eq!(short, Err(Error::Length { expected: needed + 2, found: needed + 1 }));
        assert!(hpke::seal_in_place(&mut rng(), public, b"i", b"a", buffer, usize::MAX).is_err());
        let broken = hpke::seal_in_place(&mut Broken, public, b"i", b"a", buffer, length);
        assert_eq!(broken, Err(Error::Randomness));
        assert_eq!(buffer, original);

        let sealed = hpke::seal_in_place(&mut rng(), public, b"i", b"a", buffer, length).unwrap();
        assert_eq!(hpke::open_in_place(&receiver, b"i", b"", sealed), Err(Error::Decryption));
        assert_eq!(sealed, expected);
        assert_eq!(hpke::open_in_place(&receiver, b"i", b"a", sealed).unwrap(), plaintext);
    }
}

/// It runs itself again, under a limit that leaves no room for a second copy of the message.
#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn a_message_too_large_for_memory_is_an_error() {
    if std::env::var_os("UNDER_A_LIMIT").is_none() {
        let script = "ulimit -v 3145728; UNDER_A_LIMIT=1 exec \"$0\" too_large_for_memory";
        let mut again = std::process::Command::new("sh");
        let output =
            again.args(["-c", script]).arg(std::env::current_exe().unwrap()).output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    let (receiver, message) = (key::<qdsa::GaudrySchost>(1), vec![0; 2 << 30]);
    assert_eq!(hpke::seal(receiver.public_key(), b"", b"", &message), Err(Error::OutOfMemory));
    assert_eq!(hpke::open(&receiver, b"", b"", &message), Err(Error::OutOfMemory));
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
