//! The scalar assembly against big integers, on the words that make the most carries.

use kummer_field::fp127::{Fp127, P};
use kummer_field::{Mask, Ring};
use num_bigint::BigUint;

// Elements hide their words, and some are hard to reach through them.
#[path = "../../../crates/kummer-field/src/fields/pseudo_mersenne/element/aarch64.rs"]
mod four_words;

const WORDS: [u64; 7] =
    [0, 1, u64::MAX >> 1, 1 << 63, u64::MAX - 1, u64::MAX, 0x9E37_79B9_7F4A_7C15];

/// Gives the number of cases.
pub fn check() -> usize {
    two_words() + four_words()
}

fn two_words() -> usize {
    let values = WORDS.map(|high| WORDS.map(|low| (u128::from(high) << 64 | u128::from(low)) & P));
    let values = values.as_flattened();
    let assert_is = |found: Fp127, expected: BigUint| {
        assert!(found.words()[1] >> 63 == 0, "{found:?} is over p");
        assert_eq!(BigUint::from(found.to_u128()), expected % P);
    };
    for (i, &a) in values.iter().enumerate() {
        for (j, &b) in values.iter().enumerate() {
            let ([x, y], [m, n]) = ([a, b].map(Fp127::from_u128), [a, b].map(BigUint::from));
            assert_is(x + y, &m + &n);
            assert_is(x - y, &m + P - &n);
            assert_is(x * y, &m * &n);
            assert_is(x.square(), &m * &m);
            for c in [0, 1, 2499, i32::MAX as u64] {
                assert_is(x.mul_small(c as i32), &m * c);
                assert_is(x.mul_scaled(y, [c, 2 * c]), &m * &n * c);
                assert_is(x.square_scaled([c, 2 * c]), &m * &m * c);
            }
            for four in [[a, b, P, P], [a, b, 0, 0], [a, a, b, values[(i + j) % values.len()]]] {
                let half = four.map(BigUint::from).iter().sum::<BigUint>() << 126;
                let found = Fp127::half_reflection(four.map(Fp127::from_u128));
                (0..4).for_each(|k| assert_is(found[k], &half * (P - 1) + four[k]));
            }
            for (mask, expected) in [(Mask::TRUE, [x, y, -x, -y]), (Mask::FALSE, [y, -x, -y, x])] {
                let found = Fp127::select_four(mask, [x, y, -x, -y], [y, -x, -y, x]);
                assert_eq!(found.map(Fp127::words), expected.map(Fp127::words));
            }
        }
    }
    values.len().pow(2)
}

fn four_words() -> usize {
    let integer =
        |words: &[u64]| words.iter().rfold(BigUint::ZERO, |high, &word| (high << 64) + word);
    let with_top = |(words, top): ([u64; 4], u64)| integer(&words) + (BigUint::from(top) << 256);
    let count = WORDS.len().pow(4);
    let value =
        |number: usize| [0, 1, 2, 3].map(|i| WORDS[number / WORDS.len().pow(i) % WORDS.len()]);
    for number in 0..count {
        let b = value(number);
        assert_eq!(integer(four_words::square(b).as_flattened()), integer(&b).pow(2));
        for factor in WORDS {
            let product = integer(&b) * factor;
            assert_eq!(with_top(four_words::multiple(b, factor)), product);
            for a in [[u64::MAX; 4], value(31 * number)] {
                assert_eq!(
                    with_top(four_words::add_multiple(a, b, factor)),
                    integer(&a) + &product
                );
            }
        }
    }
    count
}
