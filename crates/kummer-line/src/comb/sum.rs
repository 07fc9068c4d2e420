//! The sum of the entries that a scalar's digits choose.
//!
//! On vectors, the digits of a scalar lie across some lanes, or each lane has a scalar.

use super::digits::Digits;
use super::edwards::{Completed, Entry};
use super::table::{ENTRIES, ENTRY_WORDS, Header, Keyed, block_rows, entry_rows};
use core::{hint::black_box, ops::Range};
use kummer_core::table::{Entries, Source, look_up};
use kummer_core::{Scalar, ScalarBytes, in_lanes, wipe_rows};
use kummer_field::backend::{Cpu, Engine, Lanes, OneLane};
use kummer_field::word::Word;
use kummer_field::{
    Arithmetic, Field, FieldLanes, Lazy, Mask, On, Ring, Select, VectorField, array, dispatch,
    in_pieces, outline,
};

/// Each scalar, which is under the order, times the point whose blocks are in `source`.
#[inline]
pub fn multiply<K: Keyed>(
    source: Source<'_>,
    scalars: &[ScalarBytes<K>],
    results: &mut [K::Point],
) {
    multiply_digits::<K>(source, &|i| Digits::new(scalars[i].as_ref()), results);
}

/// [`multiply`] for any scalars. A point with a table has order N, so their residues act as they do.
#[inline]
pub fn multiply_unreduced<K: Keyed>(
    source: Source<'_>,
    scalars: &[ScalarBytes<K>],
    results: &mut [K::Point],
) {
    if const { K::TABLE.is_some() } {
        let residue = |i: usize| K::Scalar::reduce(scalars[i].as_ref()).to_bytes();
        multiply_digits::<K>(source, &|i| Digits::new(residue(i).as_ref()), results);
    }
}

/// [`multiply`] for the digits of each scalar.
#[inline(never)]
pub fn multiply_digits<K: Keyed>(
    source: Source<'_>,
    digits: &dyn Fn(usize) -> Digits,
    results: &mut [K::Point],
) {
    let header = Header::of::<K>();
    sum_entries(Comb { header, count: K::DIGITS, source, digits, results });
    for result in results {
        let [y, z] = *result;
        *result = if const { K::IS_ISOGENOUS } {
            header.project(&y.square(), &z.square())
        } else {
            [z + y, z - y]
        };
    }
}

/// Out of line, so that the kernels are compiled once for a field.
#[inline(never)]
fn sum_entries<F: VectorField>(comb: Comb<'_, F>) {
    dispatch!(Kernels::with_light(F::HAS_LIGHT), |engine| comb.on(engine));
}

/// Y and Z of the multiple for each scalar.
struct Comb<'a, F> {
    header: Header,
    /// The digits in a scalar.
    count: usize,
    source: Source<'a>,
    digits: &'a dyn Fn(usize) -> Digits,
    results: &'a mut [[F; 2]],
}

impl<F: VectorField> Comb<'_, F> {
    fn on<E: Engine>(self, engine: E) {
        if const { E::HAS_52 } {
            E::Lanes52::with(|| self.on_vectors::<F::On52<E::Lanes52>, _>(engine));
        } else if const { E::HAS_32 } {
            E::Lanes32::with(|| self.on_vectors::<F::On32<E::Lanes32>, _>(engine));
        } else if const { E::HAS_PAIRS } {
            E::Pairs52::with(|| self.on_vectors::<F::On52<E::Pairs52>, _>(engine));
        } else {
            for (index, result) in self.results.iter_mut().enumerate() {
                let table = (self.header, self.source.items(index, 1));
                let digits = &(self.digits)(index);
                *result = outline!(engine, on_one_element(engine, table, digits, self.count));
            }
        }
    }
}

/// Where entries come from. The header has the identity's.
type Table<'a> = (Header, Source<'a>);

/// The digits of a vector's scalars. Each has `spread` neighbouring lanes, with a position in each.
#[derive(Clone, Copy)]
struct Deal<'a> {
    /// Row `i` has word `i` of each lane's digits.
    words: &'a [[u64; 8]; 5],
    spread: usize,
}

#[inline(never)]
fn write_digits(
    words: &mut [[u64; 8]; 5],
    digits: &dyn Fn(usize) -> Digits,
    items: Range<usize>,
    spread: usize,
) {
    for (item, index) in items.enumerate() {
        let digits = digits(index);
        for (row, word) in words.iter_mut().zip(&digits.0) {
            row[item * spread..][..spread].fill(*word);
        }
    }
}

impl<F: VectorField> Comb<'_, F> {
    fn on_vectors<A, V: Lanes>(self, cpu: Cpu<V>)
    where
        A: Arithmetic<Factor: FieldLanes<Element = F, Vector = V>>,
    {
        let constants =
            [A::Factor::splat(cpu, F::ONE), A::Factor::splat(cpu, self.header.twice_d())];
        let run = |first: usize, group: &mut [[F; 2]]| {
            // Row by row, since `memset` has wide vectors.
            let words = &mut in_pieces(array!(5, |_| *black_box(&[0; 8])));
            let spread = V::COUNT / group.len().next_power_of_two();
            write_digits(words, self.digits, first..first + group.len(), spread);
            let (table, deal) =
                ((self.header, self.source.items(first, group.len())), Deal { words, spread });
            let [y, z] =
                outline!(cpu, accumulate::<A, V>(cpu, table, deal, self.count, &constants));
            wipe_rows(words);
            if let [result] = group {
                *result = [y.first_element(), z.first_element()];
                return;
            }
            let (y, z) = (y.to_elements(), z.to_elements());
            for (item, result) in group.iter_mut().enumerate() {
                *result = [y[item * spread], z[item * spread]];
            }
        };
        // A scan serves one scalar or a whole vector of them, but public digits can come in any number.
        let fewest = if matches!(self.source, Source::Secret(_)) { V::COUNT } else { 2 };
        in_lanes(self.results, (V::COUNT, fewest), run, |index, result| {
            run(index, core::slice::from_mut(result));
        });
    }
}

/// In each lane, Y and Z of the multiple for that lane's scalar.
#[inline(always)]
fn accumulate<A, V: Lanes>(
    cpu: Cpu<V>,
    table: Table<'_>,
    deal: Deal<'_>,
    count: usize,
    [one, twice_d]: &[A::Factor; 2],
) -> [A::Factor; 2]
where
    A: Arithmetic<Factor: FieldLanes<Vector = V>>,
{
    let first = &outline!(cpu, entries::<A, V>(cpu, table, deal, 0));
    let mut sum = Completed::<A>::from_entry(first, *one);
    let (mut position, mut distance) = (deal.spread, 1);
    // The tree shares the loop's addition. That is less to compile, and with two ways on, LLVM
    // cannot put off the products of `extend` until after the scan and spill all their columns.
    while position < count || distance < deal.spread {
        sum.extend(
            #[inline(always)]
            |sum, mut point| {
                let entry = if position < count {
                    position += deal.spread;
                    entries::<A, V>(cpu, table, deal, position - deal.spread)
                } else {
                    // Neighbouring lanes have partial sums of one scalar, which a tree adds up.
                    let partners =
                        V::load(cpu, &[0, 1, 2, 3, 4, 5, 6, 7]) ^ V::splat(cpu, distance as u64);
                    distance *= 2;
                    point.partner_entry(
                        twice_d,
                        #[inline(always)]
                        |coordinate| coordinate.permute_by(partners),
                    )
                };
                sum.set_sum(point, &entry);
            },
        );
    }
    sum.y_and_z()
}

/// Each lane's digit times its weight.
#[inline(always)]
fn entries<A, V: Lanes>(cpu: Cpu<V>, table: Table<'_>, deal: Deal<'_>, position: usize) -> Entry<A>
where
    A: Arithmetic<Factor: FieldLanes<Vector = V>>,
{
    let offsets =
        V::load(cpu, &[0, 4, 8, 12, 16, 20, 24, 28]) & V::splat(cpu, 4 * deal.spread as u64 - 1);
    let nibbles =
        V::load(cpu, &deal.words[position / 16]).shr(position as u32 % 16 * 4).shr_each(offsets);
    let (words, is_negative) = signed_words::<<A::Factor as FieldLanes>::Element, V>(
        table,
        nibbles,
        position,
        deal.spread,
    );
    let [plus, minus] = array!(2, |k| A::Factor::from_words(
        &array!(5, |i| is_negative.select(words[1 - k][i], words[k][i]))
    ));
    let product = A::Factor::from_words(&words[2]);
    [plus, minus, Select::choose(is_negative, product.negative(), product)]
}

/// For the digit in each lane's low nibble: the words of the three elements in the entry of its
/// absolute value, and whether it is negative.
#[inline(always)]
fn signed_words<F: Field, V: Lanes>(
    (header, source): Table<'_>,
    nibbles: V,
    position: usize,
    spread: usize,
) -> ([[V; 5]; 3], V) {
    let (nibbles, eight) = (nibbles.low_bits(4), nibbles.constant(8));
    let is_negative = (nibbles & eight).equal(eight.constant(0));
    // The digit 0 gets the index of no entry, and so the identity.
    let index = is_negative.select(eight - nibbles, nibbles - eight) - eight.constant(1);
    let (first_row, rows) = (position / 8 * block_rows::<F>(), entry_rows::<F>());
    let entries = Entries { first_row, count: ENTRIES, rows, slot: position % 8, spread };
    let identity = array!(|i| index.constant(header.identity_word(i)));
    let words: [V; ENTRY_WORDS] = look_up(source, entries, index, identity);
    let element = array!(3, |k| {
        let top = words[ENTRY_WORDS - 1].shr(16 * k as u32).low_bits(16);
        array!(5, |i| if i < 4 { words[4 * k + i] } else { top })
    });
    (element, is_negative)
}

/// Y and Z of one multiple.
#[cfg_attr(not(unoptimised), inline(always))]
fn on_one_element<F: VectorField, E: Engine>(
    engine: E,
    table: Table<'_>,
    digits: &Digits,
    count: usize,
) -> [F; 2] {
    let one = On(F::ONE, engine);
    let mut sum = Completed::<Lazy<On<F, E>>> { h_and_e: [one; 2], g_and_f: [one; 2] };
    let skipped = if matches!(table.1, Source::Public(_)) { digits.zeros_vartime() } else { 0 };
    for position in 0..count {
        let entry = entry(table, digits, position);
        let entry = &array!(3, |k| On(entry[k], engine));
        if position == 0 {
            sum = Completed::from_entry(entry, one);
        } else if skipped >> position & 1 == 0 {
            sum.add_entry(entry);
        }
    }
    let [y, z] = sum.y_and_z();
    [y.0, z.0]
}

/// The digit at `position` times its weight.
#[inline]
fn entry<F: VectorField>(table: Table<'_>, digits: &Digits, position: usize) -> [F; 3] {
    let nibbles = OneLane(digits.nibbles_from(position), ());
    let (words, is_negative) = signed_words::<F, _>(table, nibbles, position, 1);
    let [mut plus, mut minus, product] = array!(3, |k| F::from_words(array!(5, |i| words[k][i].0)));
    let is_negative = Mask::from_bit(is_negative.0 as Word);
    Field::swap(is_negative, &mut plus, &mut minus);
    // Unlike `-`, this is inlined.
    let negative = F::Scalar::sub(F::Scalar::loosen(F::ZERO), F::Scalar::loosen(product));
    [plus, minus, Ring::select(is_negative, negative, product)]
}
