//! Single operations fit a small thread. `scripts/builds` runs this at each optimisation level.
//!
//! An overflow ends the whole program, and names the thread.

#[macro_use]
#[allow(dead_code, reason = "the other tests use the rest")]
mod support;

use kummer_testkit::on_each_backend_in_hardware;
use qdsa::{Curve, PublicKey};

on_each_curve!(single_operations_fit_musls_default_thread);

fn single_operations_fit_musls_default_thread<C: Curve>() {
    let operations = || {
        let (alice, bob) = (support::key::<C>(1), support::key::<C>(2));
        let public = PublicKey::<C>::from_bytes(alice.public_key().as_bytes()).unwrap();
        assert_eq!(public.verify(b"message", &alice.sign(b"message")), Ok(()));
        assert_eq!(bob.diffie_hellman(&public), alice.diffie_hellman(bob.public_key()));
    };
    on_each_backend_in_hardware(|backend| {
        let thread = std::thread::Builder::new().name(format!("{} on {backend}", C::NAME));
        thread.stack_size(128 * 1024).spawn(operations).unwrap().join().unwrap();
    });
}
