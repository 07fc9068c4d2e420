//! Prints the back end; then each operation's least nanoseconds on it and on the portable one.

use qdsa::{Backend, Curve, KeyPair, batch};
use std::hint::black_box;
use std::time::{Duration, Instant};

fn time<T>(label: String, chosen: Backend, operation: impl Fn() -> T) {
    let (start, mut least, mut rounds) = (Instant::now(), [Duration::MAX; 2], 0);
    while rounds < 8 || start.elapsed() < Duration::from_millis(400) {
        for (least, backend) in least.iter_mut().zip([chosen, Backend::Portable]) {
            Backend::limit(backend);
            let call = Instant::now();
            black_box(operation());
            *least = call.elapsed().min(*least);
        }
        rounds += 1;
    }
    println!("{label} {} {}", least[0].as_nanos(), least[1].as_nanos());
}

fn curve<C: Curve>(chosen: Backend) {
    let [key, other] = [7, 9].map(|byte| KeyPair::<C>::from_seed(&[byte; 32]));
    let (peer, signature) = (other.public_key(), other.sign(b"message"));
    let label = |operation: &str| format!("{}/{operation}", C::NAME);
    time(label("agree"), chosen, || key.diffie_hellman(black_box(peer)));
    time(label("sign"), chosen, || key.sign(black_box(b"message")));
    time(label("verify"), chosen, || peer.verify(black_box(b"message"), &signature));
    time(label("batch-agree"), chosen, || batch::diffie_hellman(&key, &[*peer; 8]));
}

fn main() {
    let chosen = Backend::active();
    println!("{chosen}");
    curve::<qdsa::GaudrySchost>(chosen);
    curve::<qdsa::Curve25519>(chosen);
    curve::<qdsa::Kl2519>(chosen);
    curve::<qdsa::Kl25519>(chosen);
    curve::<qdsa::Kl2663>(chosen);
    curve::<qdsa::Bkl251>(chosen);
    curve::<qdsa::QCurve1271>(chosen);
}
