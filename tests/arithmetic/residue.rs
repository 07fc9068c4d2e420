//! Scalars against big integers, for a modulus of each size in use and a tiny one.

use kummer_core::{Modulus, Residue, Scalar};
use kummer_field::ByteArray;
use kummer_field::word::words_for;
use kummer_testkit::Random;
use num_bigint::BigUint;

macro_rules! moduli {
    ($($name:ident: $bytes:literal $decimal:literal,)*) => {$(
        #[test]
        fn $name() {
            #[derive(Clone, Copy)]
            struct Order;
            impl Modulus for Order {
                type Bytes = [u8; $bytes];
                const DECIMAL: &str = $decimal;
            }
            matches_big_integers::<Residue<Order, { words_for(8 * $bytes) }>>($decimal.parse().unwrap());
        }
    )*};
}

moduli! {
    tiny: 1 "13",
    of_250_bits: 32 "1809251394333065553414675955050290598923508843635941313077767297801179626051",
    of_255_bits: 32 "57896044618658097711785492504343953926634992332820282019728792003956564819949",
    of_263_bits: 33 "9880924948250982009478057387408034803478684522013484352184368596384732719002519",
}

fn matches_big_integers<S: Scalar>(n: BigUint) {
    let value = |scalar: S| BigUint::from_bytes_le(scalar.to_bytes().as_ref());
    assert_eq!(S::BITS as u64, n.bits());

    let mut random = Random(1);
    let mut inputs =
        vec![vec![], vec![1], vec![0xFF; 64], vec![0xFF; S::Bytes::LEN], vec![0xFF; 100]];
    inputs.extend([&n - 1_u8, n.clone(), &n + 1_u8, &n / 2_u8].map(|edge| edge.to_bytes_le()));
    inputs.extend((0..=64).step_by(4).map(|length| random.bytes::<64>()[..length].to_vec()));
    for bytes in &inputs {
        let (x, integer) = (S::reduce(bytes), BigUint::from_bytes_le(bytes));
        let a = &integer % &n;
        assert_eq!(value(x), a);
        assert_eq!(value(-x), (&n - &a) % &n);
        assert_eq!(value(x.even()), if a.bit(0) { &n - &a } else { a.clone() });
        assert_eq!(x.is_zero().holds_vartime(), a == BigUint::ZERO);
        if bytes.len() <= S::Bytes::LEN {
            let mut padded = S::Bytes::ZERO;
            padded.as_mut()[..bytes.len()].copy_from_slice(bytes);
            let (parsed, is_canonical) = S::from_bytes(&padded);
            assert_eq!((value(parsed), is_canonical.holds_vartime()), (a.clone(), integer < n));
        }
        for y in inputs.iter().map(|bytes| S::reduce(bytes)) {
            let b = value(y);
            assert_eq!(
                [x + y, x - y, x * y].map(value),
                [&a + &b, &a + &n - &b, &a * &b].map(|sum| sum % &n)
            );
        }
    }
}
