//! Single operations on 128-bit IFMA, for an image in which every wider instruction is a trap.

use crate::machine::{Console, long_calls};
use crate::{block, on};
use core::fmt::Write;
use core::hint::black_box;
use qdsa::{Backend, Curve, KeyPair, PublicKey, Signature, x25519};

/// Prints each call that a C library would serve with wide vectors.
fn watch<T>(name: &str, mut operation: impl FnMut() -> T) {
    long_calls(&mut |_, _| {});
    drop(black_box(operation()));
    long_calls(&mut |caller, length| {
        let _ = writeln!(Console, "subject: long call {caller:x} of {length} bytes in {name}");
    });
    let _ = writeln!(Console, "subject: narrow");
}

fn curve<C: Curve>() {
    let (seed, message) = (&block(0), &[7; 1000]);
    let (key, peer) = (&KeyPair::<C>::from_seed(seed), KeyPair::<C>::from_seed(&block(1)));
    let (public, prepared) = (peer.public_key(), peer.public_key().prepare());
    watch("from_seed", || KeyPair::<C>::from_seed(seed));
    watch("from_bytes", || PublicKey::<C>::from_bytes(public.as_ref()).unwrap());
    watch("diffie_hellman", || key.diffie_hellman(public));
    let known = public.prepare_for_agreement();
    watch("prepared diffie_hellman", || key.diffie_hellman(&known));
    for message in [&message[..32], message] {
        let signature = peer.sign(message);
        let received = || Signature::from_bytes(signature.as_ref()).unwrap();
        watch("sign", || key.sign(message));
        watch("verify", || public.verify(message, &received()).unwrap());
        watch("prepared verify", || prepared.verify(message, &received()).unwrap());
    }
}

pub fn run(backend: Backend) {
    on(backend, || {
        watch("control", || black_box(&mut [0_u8; 32][..black_box(32)]).fill(1));
        curve::<qdsa::GaudrySchost>();
        curve::<qdsa::Curve25519>();
        watch("x25519", || x25519::x25519(block(0), block(1)));
    });
}
