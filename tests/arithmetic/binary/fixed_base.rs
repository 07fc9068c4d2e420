//! Multiples of the generator against the ladder, and the table against the code that makes it.

#[allow(dead_code, reason = "other tests use the rest")]
use binary_kummer::Bkl251;
use kummer_core::{Scalar, Scheme, plain_ladder};
use kummer_testkit::{Random, on_each_backend};
use num_bigint::BigUint;

type ModOrder = <Bkl251 as Scheme>::Scalar;

#[test]
fn the_table_is_what_its_builder_writes() {
    let mut rows = vec![kummer_core::table::Row::default(); Bkl251::KEY_TABLE_ROWS];
    on_each_backend(|_| {
        let generator = Bkl251::prepare_vartime(&Bkl251::GENERATOR);
        assert!(Bkl251::write_key_table_vartime(&generator, &mut rows));
        kummer_testkit::assert_table_file("../../crates/binary-kummer/src/comb/table.bin", &rows);
    });
}

/// Scalars whose terms or partial sums are the identity, in each lane and at each end.
///
/// No scalar under N makes two other partial sums equal or opposite. The toy curve tries those.
fn exceptional() -> impl Iterator<Item = BigUint> {
    let power = |row: u32| BigUint::from(32u8).pow(row);
    let alone = [0, 1, 2, 3, 4, 47, 48, 49].map(power);
    let lanes = (0..4).map(move |lane| (lane..49).step_by(4).map(power).sum());
    alone.into_iter().chain(lanes).flat_map(|n: BigUint| [&n * 16u8, &n * 15u8, &n - 1u8, n])
}

#[test]
fn multiples_of_the_generator_equal_the_ladder() {
    let order = BigUint::from_bytes_le(&(-ModOrder::reduce(&[1])).to_bytes()) + 1u8;
    let mut integers = vec![0u8.into(), 1u8.into(), 2u8.into(), &order - 1u8, &order - 2u8];
    integers.extend(exceptional());
    // The same five bits in every row reach every entry of the table, with either sign.
    let ones = (BigUint::from(32u8).pow(50) - 1u8) / 31u8;
    integers.extend((1..32u8).map(|digit| &ones * digit % (BigUint::from(1u8) << 249)));
    let mut random = Random(7);
    integers.extend((0..40).map(|_| BigUint::from_bytes_le(&random.bytes::<32>())));

    let scalars: Vec<_> = integers.iter().map(|n| ModOrder::reduce(&n.to_bytes_le())).collect();
    let ladder = |n: &ModOrder| plain_ladder::<Bkl251>(&n.to_bytes(), 256, &Bkl251::GENERATOR);
    let expected: Vec<_> = scalars.iter().map(ladder).map(super::common::encode).collect();
    on_each_backend(|_| {
        assert_eq!(scalars.iter().map(Bkl251::multiply_generator).collect::<Vec<_>>(), expected);
        for count in [0, 1, 2, 3, 4, 5, scalars.len()] {
            let mut results = vec![[0xFF; 32]; count];
            Bkl251::multiply_generator_batch(&scalars[..count], &mut results);
            assert_eq!(results, expected[..count]);
        }
    });
}
