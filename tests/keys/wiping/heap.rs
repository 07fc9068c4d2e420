//! A secret value is only a pointer, and what it points to is wiped when it is dropped.

use crate::memory::{self, blocks_behind, on_painted_stack, place_of};
use crate::support::{Fixed, key};
use crate::{CONTEXT, MESSAGE, Secrets};
use qdsa::x25519::StaticSecret;
use qdsa::{Curve, EphemeralSecret, any, hazmat, qid};

on_each_curve!(dropped_values);

#[track_caller]
fn assert_wiped_on_drop<T>(secrets: &Secrets, make: impl FnOnce() -> T) {
    // From here on the test allocates nothing that a secret is copied to.
    let mut before = vec![[0; 1024]; 64];
    let value = on_painted_stack(make);
    let places = [vec![place_of(&*value)], blocks_behind(place_of(&*value))].concat();
    for (i, &(address, length)) in places.iter().enumerate() {
        assert!(memory::read_into(address, &mut before[i][..length]));
    }
    assert_eq!(secrets.found_in(&before[0]), None, "a move would copy it");
    drop(value);
    let mut wiped = 0;
    for (&(address, length), before) in places.iter().zip(&before) {
        let mut after = [0; 1024];
        // Freeing a block changes it. One that is as it was is a lender's, or behind a stale pointer.
        if memory::read_into(address, &mut after[..length]) && after != *before {
            assert_eq!(secrets.found_in(&after), None);
            wiped += usize::from(secrets.found_in(before).is_some());
        }
    }
    assert!(wiped > 0);
}

fn dropped_values<C: Curve>() {
    let (alice, peer) = (key::<C>(1), *key::<C>(2).public_key());
    let (seed, identity) = (alice.as_seed(), qid::SecretKey::derive_from(&alice));
    let mut secrets = Secrets::of::<C>(seed);
    secrets.add("shared secret", alice.diffie_hellman(&peer).as_bytes());
    let scalar = &[*seed, [0; 32]].concat()[..C::SIGNATURE_LEN - C::PUBLIC_KEY_LEN];
    let multiply = || hazmat::multiply::<C>(scalar, peer.as_bytes()).unwrap();
    secrets.add("product", multiply().as_ref());
    let (secrets, seeds) = (&secrets, || Fixed(seed.to_vec()));

    assert_wiped_on_drop(secrets, || alice.clone());
    assert_wiped_on_drop(secrets, || alice.diffie_hellman(&peer));
    assert_wiped_on_drop(secrets, || alice.in_context(CONTEXT));
    assert_wiped_on_drop(secrets, || alice.for_sha256(CONTEXT).clone());
    assert_wiped_on_drop(secrets, || EphemeralSecret::<C>::try_from_rng(&mut seeds()));
    assert_wiped_on_drop(secrets, || StaticSecret::from_bytes(seed));
    assert_wiped_on_drop(secrets, multiply);
    assert_wiped_on_drop(secrets, || {
        let mut signer = alice.signer();
        signer.update(MESSAGE);
        // Forgetting the second pass leaves the nonce for the first to wipe.
        std::mem::forget(signer.second_pass());
        signer
    });
    assert_wiped_on_drop(secrets, || identity.clone());
    assert_wiped_on_drop(secrets, || identity.commit(&mut Fixed(vec![9])));

    let on_any_curve = || any::KeyPair::from_seed(any::Curve::of::<C>(), seed);
    assert_wiped_on_drop(secrets, on_any_curve);
    assert_wiped_on_drop(secrets, || on_any_curve().diffie_hellman(&peer.into()).unwrap());
}
