//! A prepared peer gives the plain key's bytes, and costs a caller with a plain key nothing.

use crate::support::{Fixed, key};
use kummer_testkit::vectors::{cases_for, hex};
use kummer_testkit::{Random, on_each_backend};
use qdsa::{Curve, EphemeralSecret, Error, GaudrySchost, KeyPair, PreparedPeer, PublicKey};
use qdsa::{any, hpke, x25519};
use std::sync::Arc;

on_each_curve!(every_key_that_parses);

/// Random points and those of the known verdicts are on the twist and of mixed order too.
fn every_key_that_parses<C: Curve>() {
    let mut random = Random(5);
    let mut point = || {
        let mut bytes = random.bytes::<34>();
        bytes[C::PUBLIC_KEY_LEN - 1] &= 3;
        PublicKey::<C>::from_bytes(&bytes[..C::PUBLIC_KEY_LEN]).ok()
    };
    let mut keys: Vec<_> = (0..200).filter_map(|_| point()).take(8).collect();
    let known = cases_for("verdicts.txt", C::NAME);
    for key in known.iter().filter_map(|case| PublicKey::from_bytes(&hex(&case[0])).ok()) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    let honest = *key::<C>(0).public_key();
    assert!((1..=64 * 1024).contains(&honest.prepare_for_agreement().table_len()));
    let cases =
        Vec::from_iter(keys.into_iter().chain([honest]).zip(1..).map(|(public, number)| {
            let secret = key::<C>(number);
            (secret.diffie_hellman(&public), public.prepare_for_agreement(), secret)
        }));
    if C::NAME == GaudrySchost::NAME {
        assert!(cases.iter().filter(|(_, peer, _)| peer.table_len() > 0).count() > 8);
    }
    on_each_backend(|_| {
        for (expected, peer, secret) in &cases {
            assert_eq!(secret.diffie_hellman(peer), *expected, "{peer:?}");
        }
    });
}

#[test]
fn wherever_a_peer_is_taken() {
    fn shareable<T: Send + Sync>(value: T) -> Arc<T> {
        Arc::new(value)
    }
    let (receiver, rng) = (key::<GaudrySchost>(1), || Fixed(vec![3]));
    let (public, ephemeral) =
        (receiver.public_key(), || EphemeralSecret::try_from_rng(&mut rng()).unwrap());
    let peer = shareable(public.prepare_for_agreement());
    assert_eq!(peer.public_key(), *public);
    assert_eq!(format!("{peer:?}"), format!("PreparedPeer {{ public_key: {public:?}, .. }}"));
    assert_eq!(ephemeral().diffie_hellman(&peer), ephemeral().diffie_hellman(public));
    assert_eq!(
        peer.try_encapsulate_with_rng(&mut rng()),
        public.try_encapsulate_with_rng(&mut rng())
    );
    let sealed = hpke::seal_with_rng(&mut rng(), public, b"i", b"a", b"text");
    assert_eq!(hpke::seal_with_rng(&mut rng(), &peer, b"i", b"a", b"text"), sealed);

    let on_any = any::PreparedPeer::from(PreparedPeer::clone(&peer));
    assert_eq!(any::hpke::seal_with_rng(&mut rng(), &on_any, b"i", b"a", b"text"), sealed);
    assert_eq!(on_any.table_len(), peer.table_len());
    assert_eq!(PreparedPeer::try_from(on_any.clone()).as_ref(), Ok(&*peer));
    assert!(PreparedPeer::<qdsa::Kl2519>::try_from(on_any).is_err());
}

#[test]
fn on_any_curve() {
    let mut keys =
        Vec::from_iter(any::Curve::ALL.iter().map(|&c| any::KeyPair::from_seed(c, &[1; 32])));
    keys.push(any::KeyPair::from_x25519_bytes(&[2; 32]));
    for (key, stranger) in keys.iter().zip(keys.iter().cycle().skip(1)) {
        let public = *any::KeyPair::from_seed(key.curve(), &[3; 32]).public_key();
        let peer = public.prepare_for_agreement();
        assert!(peer.table_len() > 0 && peer.public_key() == public);
        assert_eq!(key.diffie_hellman(&peer).unwrap(), key.diffie_hellman(&public).unwrap());
        assert!(matches!(stranger.diffie_hellman(&peer), Err(Error::WrongCurve { .. })));
    }
}

/// Each of these leaves the peer's type to inference or to a coercion.
#[test]
fn a_plain_peer_needs_no_annotation() -> Result<(), Box<dyn std::error::Error>> {
    let key: KeyPair = key(1);
    let (public, text) = (*key.public_key(), key.public_key().to_string());
    let by_pointer: fn(&KeyPair, &PublicKey) -> _ = KeyPair::diffie_hellman;
    let expected = by_pointer(&key, &public);
    for shared in [
        key.diffie_hellman(&text.parse()?),
        key.diffie_hellman(&PublicKey::from_bytes(public.as_bytes())?),
        key.diffie_hellman(&public.as_bytes().try_into()?),
        key.diffie_hellman(&(&key).into()),
        key.diffie_hellman(&any::PublicKey::from(public).try_into()?),
        key.diffie_hellman(&serde_json::from_str(&format!("{text:?}"))?),
        key.diffie_hellman(&Arc::new(Box::new(&public))),
        key.diffie_hellman(&std::sync::Mutex::new(public).lock().unwrap()),
    ] {
        assert_eq!(shared, expected);
    }
    hpke::seal::<GaudrySchost>(&text.parse()?, b"", b"", b"")?;
    any::hpke::seal(&text.parse()?, b"", b"", b"")?;
    let on_any = any::KeyPair::from(key);
    on_any.diffie_hellman(&text.parse()?)?;
    on_any.diffie_hellman(&public.into())?;
    let base = x25519::PublicKey::from_x25519_bytes(&x25519::BASE_POINT)?;
    _ = x25519::StaticSecret::from_bytes(&[1; 32]).diffie_hellman(&base);
    Ok(())
}
