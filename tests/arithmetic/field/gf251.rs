//! GF(2^251) on every back end, against polynomials held in big integers.

use kummer_field::backend::{Blocks, Engine};
use kummer_field::gf251::{Gf251, Gf251Lanes, Packed};
use kummer_field::{Field, Mask, array, dispatch};
use kummer_testkit::{Random, on_each_backend};
use num_bigint::BigUint;
use std::array::from_fn;
use std::sync::LazyLock;

type Words = [u64; 4];

fn polynomial(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}

fn remainder(mut a: BigUint) -> BigUint {
    while a.bits() > 251 {
        let quotient = &a >> 251u8;
        a = [251u8, 7, 4, 2, 0].iter().fold(a, |rest, i| rest ^ &quotient << i);
    }
    a
}

fn product(a: &[u64], b: &[u64]) -> BigUint {
    let (a, b) = (polynomial(a), polynomial(b));
    remainder((0..256).filter(|&i| b.bit(i)).fold(BigUint::ZERO, |sum, i| sum ^ &a << i))
}

/// Words at the extremes, combs that fill every column of an integer product, and random ones.
fn operand(random: &mut Random) -> Words {
    let kind = random.word() % 8;
    from_fn(|_| match kind {
        0 => u64::MAX,
        1 => (u64::MAX / 15) << (random.word() % 4),
        2 => 1 << (random.word() % 64),
        3 | 4 => random.limb(u64::MAX),
        _ => random.word(),
    })
}

/// The operands of four lanes, and the results in each.
struct Case {
    operands: [[Words; 4]; 4],
    word: u64,
    bits: u64,
    expected: [[BigUint; 9]; 4],
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut random = Random(251);
    let case = |_| {
        let operands: [[Words; 4]; 4] = from_fn(|_| from_fn(|_| operand(&mut random)));
        let (word, bits) = (random.limb(u64::MAX), random.word());
        let expected = from_fn(|lane| {
            let [a, b, c, d] = operands.each_ref().map(|lanes| &lanes[lane]);
            let either = |bit: u64| product(if bit & 1 == 1 { a } else { b }, &[1]);
            [
                remainder(polynomial(a) ^ polynomial(b)),
                remainder(polynomial(a) ^ polynomial(b)),
                product(a, b),
                product(a, a),
                product(a, &[word]),
                product(a, &[(word as i32 >> 8).unsigned_abs().into()]),
                product(a, b) ^ product(c, d),
                either(bits >> lane),
                either(bits),
            ]
        });
        Case { operands, word, bits, expected }
    };
    (0..400).map(case).collect()
});

fn agrees_with_polynomials<F: Gf251Lanes>(cpu: F::Cpu) {
    for (round, Case { operands, word, bits, expected }) in
        CASES[..400 / F::COUNT].iter().enumerate()
    {
        let [a, b, c, d] = array!(4, |i| F::load(cpu, operands[i].map(Gf251::from_words)));
        let conditions = array!(4, |lane| Mask::from_bit((bits >> lane) as _));
        let results = [
            a + b,
            a - -b,
            a * b,
            a.square(),
            a.mul_word(*word),
            a.mul_small(*word as i32 >> 8),
            F::dot([a, c], [b, d]),
            F::select_lanes(conditions, a, b),
            F::select(conditions[0], a, b),
        ];
        let (results, inverses) =
            (results.map(F::to_array), (round < 16).then(|| a.invert_lanes().to_array()));
        for lane in 0..F::COUNT {
            let (a, b) = (&operands[0][lane], &operands[1][lane]);
            for (found, expected) in results.iter().zip(&expected[lane]) {
                assert_eq!(&polynomial(&found[lane].to_words()), expected, "{a:x?} {b:x?}");
            }
            if let Some(inverses) = inverses {
                let is_unit = product(a, &[1]) != BigUint::ZERO;
                assert_eq!(product(a, &inverses[lane].to_words()), u8::from(is_unit).into());
            }
        }
    }
    assert_eq!(F::splat(cpu, Gf251::ZERO).invert_lanes().to_array()[0].to_words(), [0; 4]);
}

fn every_representation<E: Engine>(cpu: E) {
    agrees_with_polynomials::<E::Binary<9>>(cpu);
    if const { E::HAS_CARRYLESS } {
        agrees_with_polynomials::<E::Binary<12>>(cpu);
        agrees_with_polynomials::<E::Binary<16>>(cpu);
    }
    if const { E::FourBlocks::COUNT > 0 } {
        agrees_with_polynomials::<Packed<E::FourBlocks, 9>>(cpu);
        agrees_with_polynomials::<Packed<E::FourBlocks, 12>>(cpu);
        agrees_with_polynomials::<Packed<E::FourBlocks, 16>>(cpu);
    }
}

#[test]
fn arithmetic_agrees_with_polynomials() {
    on_each_backend(|_| dispatch!(Carryless, |cpu| every_representation(cpu)));
}

#[test]
fn every_multiple_of_the_modulus_is_zero() {
    for multiple in 0..32u64 {
        let tail = (0..5).fold(0, |sum, i| sum ^ ((multiple >> i & 1) * 0x95) << i);
        assert!(Gf251::from_words([tail, 0, 0, multiple << 59]).is_zero().holds_vartime());
        assert!(!Gf251::from_words([tail, 1, 0, multiple << 59]).is_zero().holds_vartime());
    }
}

#[test]
fn only_251_bits_are_canonical() {
    for bit in 0..256 {
        let mut bytes = [0; 32];
        bytes[bit / 8] = 1 << (bit % 8);
        let (element, is_canonical) = Gf251::from_bytes(&bytes);
        assert_eq!(is_canonical.holds_vartime(), bit < 251);
        assert!(!element.is_zero().holds_vartime());
        let expected = remainder(BigUint::from_bytes_le(&bytes));
        assert_eq!(BigUint::from_bytes_le(&element.to_bytes()), expected);
    }
}
