//! Operations between two marks, for the host to find in QEMU's log.

use qdsa::{Curve, KeyPair, batch};
use std::hint::black_box;

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_begins() {
    black_box(1);
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_ends() {
    black_box(2);
}

fn marked<T>(operation: impl FnOnce() -> T) {
    trace_begins();
    black_box(black_box(operation)());
    trace_ends();
}

pub fn run<C: Curve>(seed: &[u8; 32], operations: &[&str]) {
    let (key, peer) = (KeyPair::<C>::from_seed(seed), KeyPair::<C>::from_seed(&[7; 32]));
    let (public, message) = (*peer.public_key(), &b"message"[..]);
    for &operation in operations {
        match operation {
            "derive" => marked(|| KeyPair::<C>::from_seed(seed)),
            "agree" => marked(|| key.diffie_hellman(&public)),
            "sign" => marked(|| key.sign(message)),
            "agree-4" => marked(|| batch::diffie_hellman(&key, &[public; 4])),
            "sign-4" => marked(|| batch::sign(&key, &[message; 4])),
            "verify" => {
                let signature = peer.sign(message);
                marked(|| public.verify(message, &signature));
            }
            // What the comparison of paths must catch.
            "leak" => marked(|| (seed[0] & 1 == 1).then(|| black_box(black_box(1) + 1))),
            _ => panic!("unknown operation"),
        }
    }
}
