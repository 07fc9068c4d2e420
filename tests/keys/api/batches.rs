//! A batch gives each item the single call's result.

use crate::support::{Broken, Fixed, key};
use kummer_testkit::vectors::{cases_for, hex};
use kummer_testkit::{Random, on_each_backend};
use qdsa::x25519::{BASE_POINT, x25519};
use qdsa::{Curve, EphemeralSecret, Error, GaudrySchost, PublicKey, Signature, any, batch};

on_each_curve!(agreement, signing, verification, ephemeral_secrets, wrong_output_lengths);

/// Around the lanes of a vector, and around the chunks in which a batch is run.
const LENGTHS: [usize; 10] = [0, 1, 3, 4, 7, 8, 9, 64, 65, 131];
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

fn ephemeral_secrets<C: Curve>() {
    let (rng, peer) = (|| Fixed(Random(6).bytes::<101>().to_vec()), key::<C>(0));
    let used = |secret: EphemeralSecret<C>| {
        (*secret.public_key(), secret.diffie_hellman(peer.public_key()))
    };
    let mut one_by_one = rng();
    let singles = Vec::from_iter(
        (0..66).map(|_| used(EphemeralSecret::try_from_rng(&mut one_by_one).unwrap())),
    );
    let drawn = |count| batch::ephemeral_with_rng::<C, _>(&mut rng(), count).unwrap();
    assert!(drawn(66).into_iter().map(used).eq(singles.iter().cloned()));
    on_each_backend(|_| {
        for count in [0, 3, 11] {
            let keys = Vec::from_iter(drawn(count).iter().map(|secret| *secret.public_key()));
            assert!(keys.iter().eq(singles[..count].iter().map(|(key, _)| key)));
        }
    });
}

#[test]
fn ephemeral_secrets_are_fresh_or_refused() {
    let drawn = any::batch::ephemeral(any::Curve::Kl2663, 70).unwrap();
    let keys = std::collections::HashSet::<_>::from_iter(drawn.iter().map(|s| *s.public_key()));
    assert!(keys.len() == 70 && keys.iter().all(|key| key.curve() == any::Curve::Kl2663));
    for count in [1, 9] {
        let drawn = batch::ephemeral_with_rng::<GaudrySchost, _>(&mut Broken, count);
        assert_eq!(drawn.unwrap_err(), Error::Randomness);
    }
    assert_eq!(batch::ephemeral::<GaudrySchost>(usize::MAX).unwrap_err(), Error::OutOfMemory);
}

#[test]
fn keys_parse_as_they_do_alone() {
    let mut random = Random(8);
    let mut inputs =
        Vec::from_iter((0..70).map(|i| random.bytes::<33>()[..32 + i % 9 / 8].to_vec()));
    inputs.extend([vec![], vec![0; 32], vec![0xFF; 32]]);
    inputs.extend(cases_for("verdicts.txt", GaudrySchost::NAME).iter().map(|case| hex(&case[0])));
    let inputs = Vec::from_iter(inputs.iter().map(Vec::as_slice));
    let singles = Vec::from_iter(inputs.iter().map(|bytes| <PublicKey>::from_bytes(bytes)));
    assert!(singles.iter().any(|key| matches!(key, Err(Error::WeakKey(_)))));
    let alice = key(0);
    let shared = |keys: &[Result<PublicKey, _>]| {
        Vec::from_iter(keys.iter().flatten().take(9).map(|key| alice.diffie_hellman(key)))
    };
    let expected = shared(&singles);
    on_each_backend(|_| {
        for length in [0, 3, 7, 65] {
            assert_eq!(batch::public_keys(&inputs[..length]), singles[..length]);
        }
        let parsed = batch::public_keys(&inputs);
        assert_eq!((&parsed, &shared(&parsed)), (&singles, &expected));
    });
    for &curve in any::Curve::ALL {
        let singles = inputs[..9].iter().map(|bytes| any::PublicKey::from_bytes(curve, bytes));
        assert!(singles.eq(any::batch::public_keys(curve, &inputs[..9])));
    }
}

#[test]
fn the_base_point_gives_what_its_ladder_does() {
    // The top bit is ignored, but such a point is not taken for the base point.
    let (mut random, mut disguised) = (Random(9), BASE_POINT);
    disguised[31] = 0x80;
    let mut scalars = Vec::from_iter((0..68).map(|_| random.bytes()));
    scalars.extend([[0; 32], [0xFF; 32]]);
    let expected = Vec::from_iter(scalars.iter().map(|&scalar| x25519(scalar, disguised)));
    assert!(scalars.iter().map(|&scalar| x25519(scalar, BASE_POINT)).eq(expected.iter().copied()));
    for period in [1, 2, 7, 63] {
        let point = |i: usize| if i.is_multiple_of(period) { BASE_POINT } else { disguised };
        let inputs = Vec::from_iter(scalars.iter().enumerate().map(|(i, &k)| (k, point(i))));
        assert_eq!(batch::x25519(&inputs), expected);
    }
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
