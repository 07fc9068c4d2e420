//! A million round trips, to meet the inputs that are too rare for the other tests.

use kummer_testkit::{Random, on_each_backend};
use qdsa::{Backend, Curve, KeyPair, PublicKey, Signature};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Two fresh keys sign, verify and agree, with every public value passed as bytes.
fn round_trip<C: Curve>(number: u64) {
    let mut random = Random(number);
    let [alice, bob] = [(); 2].map(|()| KeyPair::<C>::from_seed(&random.bytes()));
    let [alice_public, bob_public] =
        [&alice, &bob].map(|key| PublicKey::from_bytes(key.public_key().as_bytes()).unwrap());
    let message = &random.bytes::<200>()[..number as usize % 200];
    let signature = Signature::from_bytes(alice.sign(message).as_bytes()).unwrap();
    let holds = alice_public.verify(message, &signature).is_ok()
        && alice.diffie_hellman(&bob_public) == bob.diffie_hellman(&alice_public);
    assert!(holds, "round trip {number}, on {} and {}", C::NAME, Backend::active());
}

fn soak(total: u64) {
    let curves = [
        round_trip::<qdsa::GaudrySchost>,
        round_trip::<qdsa::Curve25519>,
        round_trip::<qdsa::Kl2519>,
        round_trip::<qdsa::Kl25519>,
        round_trip::<qdsa::Kl2663>,
        round_trip::<qdsa::Bkl251>,
        round_trip::<qdsa::QCurve1271>,
    ];
    let run = |numbers: std::ops::Range<u64>| {
        let next = AtomicU64::new(numbers.start);
        let work = || {
            let mine = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            mine.take_while(|number| numbers.contains(number))
                .for_each(|number| curves[number as usize % curves.len()](number));
        };
        std::thread::scope(|scope| drop([(); 4].map(|()| scope.spawn(work))));
    };
    // A twentieth on each back end, and the rest on the best.
    let mut done = 0;
    on_each_backend(|_| {
        run(done..done + total / 20);
        done += total / 20;
    });
    run(done..total);
}

#[test]
fn a_few_hundred_round_trips() {
    soak(280);
}

#[test]
#[ignore = "takes minutes: cargo test --release -p qdsa -- --ignored million"]
fn a_million_round_trips() {
    soak(1_000_000);
}
