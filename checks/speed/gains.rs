//! Prints the least time of some whole operations, in nanoseconds. `gains.py` builds it on two
//! commits, so it calls only what both have.

use qdsa::{Curve, KeyPair, batch};
use std::fs::File;
use std::hint::black_box;
use std::io::{BufReader, Seek, copy};
use std::time::{Duration, Instant};

const COUNT: usize = 256;

fn time<T>(label: &str, items: usize, mut operation: impl FnMut() -> T) {
    let (mut least, begun) = (Duration::MAX, Instant::now());
    while begun.elapsed() < Duration::from_millis(300) {
        let start = Instant::now();
        black_box(operation());
        least = least.min(start.elapsed());
    }
    println!("{label} {}", least.as_nanos() as f64 / items as f64);
}

fn curve<C: Curve>() {
    let keys = Vec::from_iter((0..COUNT).map(|i| KeyPair::<C>::from_seed(&[i as u8; 32])));
    let texts = Vec::from_iter((0..COUNT).map(|i| [i as u8; 1024]));
    let [short, long] = [32, 1024].map(|n| Vec::from_iter(texts.iter().map(|text| &text[..n])));
    let signatures = Vec::from_iter(keys.iter().zip(&short).map(|(key, text)| key.sign(text)));
    let items =
        Vec::from_iter((0..COUNT).map(|i| (keys[i].public_key(), short[i], &signatures[i])));
    let (key, name) = (&keys[0], C::NAME);
    time(&format!("{name}/sign"), 16, || {
        short[..16].iter().for_each(|text| _ = black_box(key.sign(text)))
    });
    time(&format!("{name}/batch-verify"), COUNT, || batch::verify(&items));
    time(&format!("{name}/batch-sign-1k"), COUNT, || batch::sign(key, &long));
}

fn main() {
    curve::<qdsa::GaudrySchost>();
    curve::<qdsa::Curve25519>();
    let inputs = Vec::from_iter((0..COUNT).map(|i| ([7; 32], [i as u8; 32])));
    time("x25519/batch-agree", COUNT, || batch::x25519(&inputs));

    let key: KeyPair = KeyPair::from_seed(&[7; 32]);
    let file = File::open(std::env::args().nth(1).expect("a file to sign")).expect("it opens");
    let mut file = BufReader::with_capacity(128 << 10, file);
    time("file/sign-1g", 1, || {
        let mut first = key.signer();
        file.rewind().and_then(|()| copy(&mut file, &mut first)).expect("it can be read");
        let mut second = first.second_pass();
        file.rewind().and_then(|()| copy(&mut file, &mut second)).expect("it can be read");
        second.finish().expect("it has not changed")
    });
}
