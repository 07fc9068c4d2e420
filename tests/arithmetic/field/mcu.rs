//! The fields for small cores against big integers. `scripts/firmware` checks their assembly.

use kummer_field::mcu::{Compact, Compact127};
use kummer_field::{ByteArray, Field, Mask, PrimeField, Ring};
use kummer_testkit::Random;
use num_bigint::BigUint;

fn check<const N: usize, const C: u8>()
where
    Compact<N, C>: PrimeField,
{
    let p = (BigUint::from(1u8) << (32 * N - 1)) - C;
    let value = |x: Compact<N, C>| BigUint::from_slice(&x.0) % &p;
    let mut random = Random(N as u64);
    let mut element = || {
        let fill = [None, None, Some(0), Some(u32::MAX)][random.word() as usize % 4];
        let mut words = [0; N].map(|_| fill.unwrap_or(random.limb(u32::MAX.into()) as u32));
        words[0] ^= random.word() as u32 % 2 * (random.word() as u32 % 64);
        words[N - 1] ^= [0, 0, 0x80, 0x81, 1, 0xFF][random.word() as usize % 6] << 24;
        Compact::<N, C>(words)
    };
    for round in 0..20_000 {
        let (a, b) = (element(), element());
        let (x, y) = (value(a), value(b));
        assert_eq!(value(a + b), (&x + &y) % &p);
        assert_eq!(value(a - b), (&x + &p - &y) % &p);
        assert_eq!(value(a * b), &x * &y % &p);
        assert_eq!(value(a.square()), &x * &x % &p);
        let (mut sum, mut difference) = (a, b);
        Ring::butterfly(&mut sum, &mut difference);
        assert_eq!((value(sum), value(difference)), (value(a + b), value(a - b)));
        for constant in [0, 1, 255, 65_535, 121_666, (1 << 24) - 1] {
            let product = &x * constant as u32 % &p;
            assert_eq!(value(a.mul_small(-constant)), (&p - &product) % &p);
            assert_eq!(value(a.mul_small(constant)), product);
        }
        assert_eq!(Ring::select(Mask::TRUE, a, b).0, a.0);
        assert_eq!(Ring::select(Mask::FALSE, a, b).0, b.0);

        assert_eq!(BigUint::from_bytes_le(a.to_bytes().as_ref()), x);
        assert_eq!(a.is_zero().holds_vartime(), x == BigUint::ZERO);
        assert_eq!(a.is_odd().holds_vartime(), x.bit(0));
        let bytes = ByteArray::from_slice(a.0.map(u32::to_le_bytes).as_flattened()).unwrap();
        let (parsed, is_canonical) = Compact::<N, C>::from_bytes(&bytes);
        assert_eq!(is_canonical.holds_vartime(), BigUint::from_slice(&a.0) < p);
        assert_eq!(value(parsed), x);

        if round < 100 {
            assert_eq!(value(a.invert()), x.modpow(&(&p - 2u8), &p));
            let (root, is_square) = a.sqrt();
            assert_eq!(is_square.holds_vartime(), x.modpow(&(&p >> 1), &p) != &p - 1u8);
            assert_eq!(is_square.holds_vartime(), value(root.square()) == x);
        }
    }
}

#[test]
fn modulo_2_127_minus_1() {
    check::<4, 1>();
}

#[test]
fn modulo_2_255_minus_19() {
    check::<8, 19>();
}

#[test]
fn integer_forms_of_2_127_minus_1() {
    let p = u128::MAX >> 1;
    for value in [0, 1, p - 1, p, p + 1, 2 * p - 1, 2 * p, u128::MAX, 0x1234_5678 << 77] {
        let element = Compact127::from_u128(value);
        assert_eq!(element.to_u128(), value % p);
        assert_eq!(element.words(), [(value % p) as u64, ((value % p) >> 64) as u64]);
        assert_eq!(element.times_power_of_two(20).to_u128(), element.mul_small(1 << 20).to_u128());
    }
}
