//! A prepared key gives the plain verdict, whatever its order.

use binary_kummer::Bkl251;
use kummer_core::table::{Row, Table};
use kummer_core::{Claim, Kummer, MAX_BATCH, Scalar, Scheme};
use kummer_field::Field;
use kummer_field::gf251::Gf251;
use kummer_testkit::{Random, on_each_backend};

type ModOrder = <Bkl251 as Scheme>::Scalar;

fn table_of(key: &Gf251) -> Vec<Row> {
    let mut table = vec![Row::default(); Bkl251::KEY_TABLE_ROWS];
    if Bkl251::write_key_table_vartime(key, &mut table) { table } else { Vec::new() }
}

fn key_of(secret: &ModOrder) -> Gf251 {
    Bkl251::parse_peer_vartime(&Bkl251::multiply_generator(secret)).unwrap()
}

#[test]
fn only_keys_of_the_generators_order_get_a_table() {
    let mut order = (-ModOrder::reduce(&[1])).to_bytes();
    order[0] += 1;
    // How many random keys have order N, 2N, 4N, or lie on the twist.
    let (mut random, mut kinds) = (Random(1), [0; 4]);
    for _ in 0..48 {
        let key = Gf251::from_bytes(&random.bytes()).0;
        let rest = Bkl251::multiply(&order, &[key, Gf251::ONE]);
        let doubles = std::iter::successors(Some(rest), |p| Some(Bkl251::double(p)));
        let kind = doubles.take(3).take_while(|p| !p[1].is_zero().holds_vartime()).count();
        assert_eq!(table_of(&key).is_empty(), kind > 0);
        kinds[kind] += 1;
    }
    assert!(!kinds.contains(&0), "{kinds:?}");
    assert!(table_of(&Gf251::ZERO).is_empty() && table_of(&Gf251::ONE).is_empty());
    let key = key_of(&ModOrder::reduce(&[5]));
    assert!(!Bkl251::write_key_table_vartime(&key, &mut [Row::default(); 3]));
}

#[test]
fn verdicts_equal_the_plain_ones() {
    let mut random = Random(2);
    let (one, d) = (ModOrder::reduce(&[1]), ModOrder::reduce(&random.bytes::<64>()));
    // G and -2G make [s]G and [h]Q meet. The inverse of a key is that key plus the point of order 2.
    let mut keys = Vec::from_iter([d, one, -one - one].map(|d| (d, key_of(&d))));
    keys.push((d, key_of(&d).invert()));
    keys.extend((0..4).map(|_| (d, Gf251::from_bytes(&random.bytes()).0)));
    let items = Vec::from_iter((0..2 * MAX_BATCH + 3).map(|i| {
        // Runs of keys with tables, and then keys with and without them in turn.
        let which = if i < 30 { i % 3 } else { i % keys.len() };
        let (d, [r, h]) =
            (keys[which].0, [(); 2].map(|()| ModOrder::reduce(&random.bytes::<64>())));
        let h = [h, h, h, h, ModOrder::ZERO, one, -one][i % 7];
        let mut challenge = h.to_bytes();
        let mut response = (r - h * d).to_bytes();
        let mut commitment = Bkl251::multiply_generator(&r);
        match i % 11 {
            1 => commitment[3] ^= 1,
            2 => challenge[31] |= 0xFE,
            3 => response = (h * d).to_bytes(),
            4 => commitment[31] |= 8,
            // This holds under any key.
            5 => {
                let multiple = Bkl251::multiply(&challenge, &[keys[which].1, Gf251::ONE]);
                (response, commitment) = ([0; 32], Bkl251::encode(&multiple));
            }
            _ => {}
        }
        (which, response, challenge, commitment)
    }));
    let claims =
        Vec::from_iter(items.iter().map(|(which, response, challenge, commitment)| Claim::<
            Bkl251,
        > {
            response,
            challenge,
            key: &keys[*which].1,
            commitment,
        }));
    let expected = Vec::from_iter(claims.iter().map(Bkl251::verify_vartime));
    for which in 0..keys.len() {
        let has = |verdict| items.iter().zip(&expected).any(|(i, &v)| i.0 == which && v == verdict);
        assert!(has(true) && has(false), "key {which}");
    }
    let owned = Vec::from_iter(keys.iter().map(|(_, key)| table_of(key)));
    assert!(owned[..3].iter().all(|table| !table.is_empty()) && owned[3].is_empty());
    let tables: Vec<Table<'_>> = items.iter().map(|item| &owned[item.0][..]).collect();
    on_each_backend(|_| {
        let singly = claims.iter().zip(&tables).map(|(c, t)| kummer_core::verify_vartime(c, t));
        assert_eq!(Vec::from_iter(singly), expected);
        for count in [0, 1, 3, 4, 5, claims.len()] {
            let mut verdicts = Vec::from_iter(expected[..count].iter().map(|verdict| !verdict));
            kummer_core::verify_batch_vartime(&claims[..count], &tables, &mut verdicts);
            assert_eq!(verdicts, expected[..count]);
        }
    });
    // The table is what is read: under another key's, a claim that holds does not.
    assert!(expected[0] && !kummer_core::verify_vartime(&claims[0], &owned[1]));
}
