//! A batch gives each item the single call's result.

use crate::support::key;
use kummer_testkit::{Random, on_each_backend};
use qdsa::{Curve, Error, PublicKey, Signature, batch, x25519::x25519};

on_each_curve!(agreement, signing, verification, wrong_output_lengths);

/// Around the lanes of a vector, and around the chunks in which a batch is run.
const LENGTHS: [usize; 9] = [0, 1, 3, 4, 8, 9, 64, 65, 131];
const LONGEST: usize = 131;

fn messages() -> Vec<Vec<u8>> {
    (0..LONGEST).map(|i| vec![i as u8; 3 * i]).collect()
}

fn agreement<C: Curve>() {
    let alice = key::<C>(0);
    let peers: Vec<_> = (0..LONGEST as u64).map(|i| *key::<C>(i).public_key()).collect();
    let singles: Vec<_> = peers.iter().map(|peer| alice.diffie_hellman(peer)).collect();
    on_each_backend(|_| {
        for length in LENGTHS {
            assert_eq!(batch::diffie_hellman(&alice, &peers[..length]), singles[..length]);
        }
    });
    let mut secrets = vec![None; LONGEST];
    batch::diffie_hellman_into(&alice, &peers, &mut secrets).unwrap();
    assert!(secrets.into_iter().eq(singles.into_iter().map(Some)));
}

fn signing<C: Curve>() {
    let (alice, messages) = (key::<C>(0), messages());
    let messages: Vec<&[u8]> = messages.iter().map(Vec::as_slice).collect();
    let singles: Vec<_> = messages.iter().map(|message| alice.sign(message)).collect();
    on_each_backend(|_| {
        for length in LENGTHS {
            assert_eq!(batch::sign(&alice, &messages[..length]), singles[..length]);
        }
    });
    let mut signatures = vec![None; LONGEST];
    batch::sign_into(&alice, &messages, &mut signatures).unwrap();
    assert!(signatures.into_iter().eq(singles.into_iter().map(Some)));
}

#[test]
fn a_long_batch_is_the_same_on_one_thread_and_on_several() {
    let (alice, messages) = (key::<qdsa::GaudrySchost>(0), messages());
    let messages: Vec<&[u8]> = messages.iter().map(Vec::as_slice).collect();
    let singles: Vec<_> = messages.iter().map(|message| alice.sign(message)).collect();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| batch::sign(&alice, &messages)), singles);
    }
}

/// A signature that parses, with a zero or a small number in place of R, of s or of both.
fn spoiled<C: Curve>(good: Signature<C>, way: u64) -> Signature<C> {
    let mut bytes = good.as_bytes().to_vec();
    let (r, s) = bytes.split_at_mut(C::PUBLIC_KEY_LEN);
    match way % 4 {
        0 => r.fill(0),
        1 => s.fill(0),
        2 => [r, s].into_iter().for_each(|part| part.fill(0)),
        _ => r[1] ^= (way >> 8) as u8 | 1,
    }
    Signature::from_bytes(&bytes).unwrap()
}

fn verification<C: Curve>() {
    let (keys, messages, mut random) = ([0, 1, 2].map(key::<C>), messages(), Random(3));
    let signed: Vec<_> = (keys.iter().cycle().zip(&messages))
        .map(|(key, message)| {
            let (good, bad) = (key.sign(message), random.word().is_multiple_of(3));
            (key.public_key(), &message[..], if bad { spoiled(good, random.word()) } else { good })
        })
        .collect();
    let items: Vec<_> = signed.iter().map(|(key, message, sig)| (*key, *message, sig)).collect();
    let singles: Vec<_> =
        items.iter().map(|(key, message, sig)| key.verify(message, sig)).collect();
    assert!((30..60).contains(&singles.iter().filter(|verdict| verdict.is_err()).count()));
    on_each_backend(|_| {
        for length in LENGTHS {
            assert_eq!(batch::verify(&items[..length]), singles[..length]);
        }
    });

    let mut verdicts = vec![Ok(()); LONGEST];
    assert_eq!(batch::verify_into(&items, &mut verdicts), Err(Error::SignatureMismatch));
    assert_eq!(verdicts, singles);
    let good = singles.iter().position(Result::is_ok).unwrap();
    assert_eq!(batch::verify_into(&items[good..=good], &mut verdicts[..1]), Ok(()));
}

fn wrong_output_lengths<C: Curve>() {
    let alice = key::<C>(0);
    let (public, signature): (PublicKey<C>, _) = (*alice.public_key(), alice.sign(b""));
    let error = Err(Error::OutputLength { expected: 1, found: 2 });

    let mut secrets = [Some(alice.diffie_hellman(&public)), None];
    let (mut signatures, mut verdicts) = ([Some(signature); 2], [Ok(()); 2]);
    assert_eq!(batch::diffie_hellman_into(&alice, &[public], &mut secrets), error);
    assert_eq!(batch::sign_into(&alice, &[b""], &mut signatures), error);
    assert_eq!(batch::verify_into(&[(&public, b"", &signature)], &mut verdicts), error);
    assert_eq!((secrets, signatures, verdicts), ([None, None], [None; 2], [error; 2]));
}

#[test]
fn a_zero_in_batch_x25519_leaves_its_neighbours_alone() {
    let mut random = Random(4);
    let mut inputs: Vec<_> = (0..LONGEST).map(|_| (random.bytes(), random.bytes())).collect();
    for (input, u) in inputs.iter_mut().skip(2).step_by(5).zip(crate::x25519::edge_points()) {
        input.1 = u;
    }
    let singles: Vec<_> = inputs.iter().map(|&(scalar, u)| x25519(scalar, u)).collect();
    assert!(singles.contains(&[0; 32]));
    on_each_backend(|_| {
        for length in LENGTHS {
            assert_eq!(batch::x25519(&inputs[..length]), singles[..length]);
        }
    });
    let mut products = vec![[0; 32]; LONGEST];
    assert!(batch::x25519_into(&inputs[1..], &mut products).is_err());
    batch::x25519_into(&inputs, &mut products).unwrap();
    assert_eq!(products, singles);
}
