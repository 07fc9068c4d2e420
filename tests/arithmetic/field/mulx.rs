//! The assembly for `mulx` against big integers, on the words that make the most carries.

use kummer_field::Backend;
use kummer_field::backend::{Engine, engines::Mulx};
use kummer_testkit::Random;
use num_bigint::BigUint;

fn integer(words: &[u64]) -> BigUint {
    words.iter().rfold(BigUint::ZERO, |sum, &word| (sum << 64) + word)
}

#[test]
fn products_modulo_25519_match_big_integers() {
    let Some(engine) = Mulx::serving(Backend::Mulx).filter(|_| Mulx::HAS_MULX) else {
        return println!("this CPU has no ADX");
    };
    let mut random = Random(1);
    let mut words = || {
        [(); 4].map(|()| match random.word() % 6 {
            0 => 0,
            1 => 1,
            2 => random.word(),
            3 => u64::MAX - 1,
            _ => u64::MAX,
        })
    };
    for _ in 0..5_000 {
        let (a, b) = (words(), words());
        for other in [Some(&b), None] {
            let (low, above) = engine.product_25519(&a, other).unwrap();
            let product = integer(&a) * integer(other.unwrap_or(&a));
            let high: BigUint = &product >> 256;
            let folded = product - (&high << 256) + high * 38_u8;
            assert_eq!(integer(&[&low[..], &[above]].concat()), folded, "{a:x?} and {other:x?}");
            assert!(above <= 38);
        }
    }
}
