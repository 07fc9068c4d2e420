//! Table entries for digits. For a secret digit, a look-up reads every entry of its row.

use super::digits::{Digits, recode};
use super::table::{COLUMNS, ROWS, Row};
use crate::gaudry_schost::Exponent;
use crate::jacobian::formulas::{Mumford, Projective};
use kummer_field::backend::Lanes;
use kummer_field::fp127::{Fp127, Fp127Lanes, Limbs, Radix};
use kummer_field::word::Word;
use kummer_field::{FieldLanes, Mask, Ring, array, unroll};

/// Digits, and the arithmetic in which their entries are summed.
pub trait LookUp {
    type Ring: Ring;

    fn splat(&self, element: Fp127) -> Self::Ring;

    /// The signed entry for the digit in `row` and `slot`, and in later slots if lanes hold columns.
    fn entry(&self, row: usize, slot: usize) -> Mumford<Self::Ring>;

    /// Exchanges the columns that are `distance` lanes apart, if lanes hold columns.
    #[inline(always)]
    fn exchange(sums: &Projective<Self::Ring>, _distance: usize) -> Projective<Self::Ring> {
        *sums
    }
}

/// Whether digits may choose which addresses are read.
#[derive(Clone, Copy)]
pub enum Secrecy {
    Secret,
    Public,
}

pub struct OneScalar<'a>(pub &'a Digits, pub Secrecy);

impl LookUp for OneScalar<'_> {
    type Ring = Fp127;

    fn splat(&self, element: Fp127) -> Fp127 {
        element
    }

    fn entry(&self, row: usize, slot: usize) -> Mumford<Fp127> {
        let (row, slot) = (ROWS[row], slot % COLUMNS);
        let window = (self.0[slot] >> row.shift) as Word;
        let is_negative = !Mask::from_bit(window >> (row.width - 1));
        let index = (window ^ is_negative.word()) & ((1 << (row.width - 1)) - 1);
        let words: [u64; 8] = match self.1 {
            Secrecy::Secret => {
                (0..).zip(row.entries()).fold([0; 8], |words, (candidate, entry)| {
                    let is_wanted = Mask::is_zero(index ^ candidate).wide();
                    array!(|i| words[i] | is_wanted & entry[i][slot])
                })
            }
            Secrecy::Public => row.entries()[index as usize].map(|words| words[slot]),
        };
        let [u1, u0, v1, v0] = array!(|i| Fp127::from_u128(
            u128::from(words[2 * i + 1]) << 64 | u128::from(words[2 * i])
        ));
        Mumford {
            u1,
            u0,
            v1: Ring::select(is_negative, -v1, v1),
            v0: Ring::select(is_negative, -v0, v0),
        }
    }
}

/// The words of entry `index` of `row` in each lane; `load` gives a word of an entry in each lane.
#[inline(always)]
fn scan<V: Lanes>(row: Row, index: V, load: impl Fn(&[u64; COLUMNS]) -> V) -> [V; 8] {
    let zero = index.constant(0);
    let (mut words, mut candidate) = ([zero; 8], zero);
    for entry in row.entries() {
        let is_wanted = index.equal(candidate);
        words = array!(|i| words[i] | is_wanted & load(&entry[i]));
        candidate = candidate + zero.constant(1);
    }
    words
}

/// [`scan`] for public indices.
#[inline(always)]
fn pick_vartime<V: Lanes>(row: Row, index: V, load: impl Fn(&[u64; COLUMNS]) -> V) -> [V; 8] {
    let (mut words, indices) = ([index; 8], index.to_array());
    unroll!(8, |lane| if lane < V::COUNT {
        let entry = &row.entries()[indices[lane] as usize];
        words = array!(|i| words[i].blend(1 << lane, load(&entry[i])));
    });
    words
}

/// The signed entry for each lane's window of `columns`.
#[inline(always)]
fn signed_entry<V: Lanes, const N: usize>(
    row: Row,
    columns: V,
    secrecy: Secrecy,
    load: impl Fn(&[u64; COLUMNS]) -> V,
) -> Mumford<Fp127Lanes<V, N>> {
    let window = columns.shr(row.shift);
    let is_negative = window.shr(row.width - 1).low_bits(1).equal(columns.constant(0));
    let index = (window ^ is_negative).low_bits(row.width - 1);
    let words = match secrecy {
        Secrecy::Secret => scan(row, index, load),
        Secrecy::Public => pick_vartime(row, index, load),
    };
    // Complementing all 127 bits negates.
    let signs = [is_negative, is_negative.shr(1)];
    let [u1, u0, v1, v0] = array!(|i| {
        let [low, high] = array!(|half| if i < 2 {
            words[2 * i + half]
        } else {
            words[2 * i + half] ^ signs[half]
        });
        Fp127Lanes(Limbs::from_halves(low, high))
    });
    Mumford { u1, u0, v1, v0 }
}

/// One scalar, with a column in each lane.
pub struct ColumnLanes<'a, V: Lanes, const N: usize> {
    pub cpu: V::Cpu,
    pub digits: &'a Digits,
    pub secrecy: Secrecy,
}

impl<V: Lanes, const N: usize> LookUp for ColumnLanes<'_, V, N>
where
    Limbs<V, N>: Radix,
{
    type Ring = Fp127Lanes<V, N>;

    #[inline(always)]
    fn splat(&self, element: Fp127) -> Self::Ring {
        FieldLanes::splat(self.cpu, element)
    }

    #[inline(always)]
    fn entry(&self, row: usize, slot: usize) -> Mumford<Self::Ring> {
        let slot = slot.min(COLUMNS - V::COUNT);
        signed_entry(
            ROWS[row],
            V::load(self.cpu, &self.digits[slot..]),
            self.secrecy,
            #[inline(always)]
            |words| V::load(self.cpu, &words[slot..]),
        )
    }

    #[inline(always)]
    fn exchange(sums: &Projective<Self::Ring>, distance: usize) -> Projective<Self::Ring> {
        let order: [u8; 8] = array!(|lane| (lane ^ distance) as u8);
        let Mumford { u1, u0, v1, v0 } = sums.numerators;
        let parts = [u1, u0, v1, v0, sums.z];
        let [u1, u0, v1, v0, z] = array!(|i| Fp127Lanes(parts[i].0.permute(order)));
        Projective { numerators: Mumford { u1, u0, v1, v0 }, z }
    }
}

/// A scalar in each lane.
pub struct ScalarLanes<V: Lanes, const N: usize> {
    cpu: V::Cpu,
    /// By slot, then lane.
    digits: [[u64; 8]; COLUMNS],
}

impl<V: Lanes, const N: usize> ScalarLanes<V, N> {
    pub fn new(cpu: V::Cpu, scalars: &[Exponent]) -> Self {
        let mut digits = [[0; 8]; COLUMNS];
        for (lane, scalar) in scalars.iter().enumerate().take(V::COUNT) {
            for (lanes, column) in digits.iter_mut().zip(recode(scalar)) {
                lanes[lane] = column;
            }
        }
        Self { cpu, digits }
    }
}

impl<V: Lanes, const N: usize> LookUp for ScalarLanes<V, N>
where
    Limbs<V, N>: Radix,
{
    type Ring = Fp127Lanes<V, N>;

    #[inline(always)]
    fn splat(&self, element: Fp127) -> Self::Ring {
        FieldLanes::splat(self.cpu, element)
    }

    #[inline(always)]
    fn entry(&self, row: usize, slot: usize) -> Mumford<Self::Ring> {
        let slot = slot % COLUMNS;
        signed_entry(
            ROWS[row],
            V::load(self.cpu, &self.digits[slot]),
            Secrecy::Secret,
            #[inline(always)]
            |words| V::splat(self.cpu, words[slot]),
        )
    }
}
