//! A key's table changes no verdict, singly or in a batch, on claims with chosen scalars.

use crate::verify::Chosen;
use crate::{Curve, input::Input};
use kummer_core::{Scheme, table::Row};

pub fn run(data: &[u8]) {
    on_chosen_curve!(check, data);
}

fn check<C: Curve>(mut input: Input) {
    input.choose_backend();
    compare::<C::Arithmetic>(input);
}

fn compare<K: Scheme>(mut input: Input) {
    let chosen = Chosen::<K>::new(&mut input);
    let mut table = vec![Row::default(); K::KEY_TABLE_ROWS];
    if !K::write_key_table_vartime(chosen.claim().key, &mut table) {
        table.clear();
    }
    let pair = [chosen.without_response(), chosen];
    let plain = pair.each_ref().map(|chosen| K::verify_vartime(&chosen.claim()));
    let prepared =
        pair.each_ref().map(|chosen| kummer_core::verify_vartime(&chosen.claim(), &table));
    assert_eq!(prepared, plain);

    let (count, pattern) = (usize::from(input.byte() % 10), usize::from(input.byte()));
    let choices = (0..count).map(|index| pattern >> index & 1);
    let claims: Vec<_> = choices.clone().map(|choice| pair[choice].claim()).collect();
    let mut verdicts = vec![false; count];
    kummer_core::verify_batch_vartime(&claims, &vec![&table[..]; count], &mut verdicts);
    assert_eq!(verdicts, choices.map(|choice| plain[choice]).collect::<Vec<_>>());
}
