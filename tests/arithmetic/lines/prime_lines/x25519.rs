//! The function of RFC 7748.

use kummer_line::{x25519, x25519_batch};
use kummer_testkit::vectors::hex_array;
use kummer_testkit::{Random, on_each_backend};
use num_bigint::BigUint;

fn bytes(integer: &BigUint) -> [u8; 32] {
    let mut bytes = integer.to_bytes_le();
    bytes.resize(32, 0);
    bytes.try_into().unwrap()
}

#[test]
fn the_base_point_gives_the_rfcs_value() {
    let nine = bytes(&9u8.into());
    let expected = hex_array("422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079");
    on_each_backend(|_| assert_eq!(x25519(nine, nine), expected));
}

/// Every u that gives zero, in each of its forms.
fn small_order() -> Vec<[u8; 32]> {
    let top = BigUint::from(1u8) << 255u8;
    let p = &top - 19u8;
    let order_8 = [
        "325606250916557431795983626356110631294008115727848805560023387167927233504",
        "39382357235489614581723060781553021112529911719440698176882885853963445705823",
    ];
    let mut all = vec![0u8.into(), 1u8.into(), &p - 1u8, p.clone(), &p + 1u8];
    all.extend(order_8.map(|u| u.parse::<BigUint>().unwrap()));
    all.iter().flat_map(|u| [bytes(u), bytes(&(u + &top))]).collect()
}

#[test]
fn a_zero_result_does_not_affect_its_neighbours() {
    let (mut random, small) = (Random(5), small_order());
    let input = |i: usize| {
        (
            random.bytes(),
            if i.is_multiple_of(3) { small[i / 3 % small.len()] } else { random.bytes() },
        )
    };
    let inputs: Vec<([u8; 32], [u8; 32])> = (0..133).map(input).collect();
    let mut first = None;
    on_each_backend(|_| {
        let singles: Vec<_> = inputs.iter().map(|&(scalar, u)| x25519(scalar, u)).collect();
        for (i, result) in singles.iter().enumerate() {
            assert_eq!(*result == [0; 32], i.is_multiple_of(3));
        }
        assert_eq!(*first.get_or_insert(singles.clone()), singles);
        for (items, places) in [(0, 0), (1, 1), (64, 64), (133, 133), (70, 5), (5, 70)] {
            let (mut results, done) = (vec![[1; 32]; places], items.min(places));
            x25519_batch(&inputs[..items], &mut results);
            assert_eq!(results[..done], singles[..done]);
            assert!(results[done..].iter().all(|result| *result == [1; 32]));
        }
    });
}
