//! The layout of a table, which every back end shares.
//!
//! A table is *blocks*, one for each eight digits; the generator's has a header before them.
//! Word `i` of each row of a block belongs to the block's digit `i`, so that a vector
//! load reads one word for each of several digits. A block has the entries for 1 to 8 in turn,
//! each on [`entry_rows`] rows.

use kummer_core::table::{Row, Table};
use kummer_core::{Kummer, Scalar, Scheme};
use kummer_field::{ByteArray, Field, Mask, VectorField, array};

/// The entries for each digit.
pub const ENTRIES: usize = 8;
/// The most words that an entry has.
pub const ENTRY_WORDS: usize = 13;
/// The header: the identity's entry on two rows, then 2d and the projection's four elements.
pub const HEADER_ROWS: usize = 7;

/// The words of an entry: the low four of each of its three elements, and in a field of more than
/// 256 bits one more, with the top 16 bits of each.
#[inline(always)]
pub const fn entry_rows<F: Field>() -> usize {
    if F::Bytes::LEN > 32 { ENTRY_WORDS } else { ENTRY_WORDS - 1 }
}

/// A line with keys. An Edwards curve maps onto it, and has the comb.
pub trait Keyed:
    Scheme<
        Field: VectorField,
        Point = [<Self as Kummer>::Field; 2],
        Encoding = <<Self as Kummer>::Field as Field>::Bytes,
    >
{
    /// The generator's table, if this build has one.
    const TABLE: Option<Table<'static>>;
    /// The map from the Edwards curve to the line is a function of y^2, and not (1 + y) / (1 - y).
    const IS_ISOGENOUS: bool;
    /// A square root in the field, and whether there is one.
    const SQRT: fn(Self::Field) -> (Self::Field, Mask);
    /// The number of digits. The order is under 7/15 of 16 to this power.
    const DIGITS: usize = 2 * <Self::Scalar as Scalar>::Bytes::LEN;
}

/// The rows in a block.
pub const fn block_rows<F: Field>() -> usize {
    ENTRIES * entry_rows::<F>()
}

/// The generator's blocks, in its table.
pub const fn blocks(table: Option<Table<'static>>) -> Option<Table<'static>> {
    if let Some(table) = table { Some(table.split_at(HEADER_ROWS).1) } else { None }
}

/// What a curve's table says of the curve itself.
#[derive(Clone, Copy)]
pub struct Header(&'static [Row; HEADER_ROWS]);

impl Header {
    #[inline(always)]
    pub fn of<K: Keyed>() -> Self {
        Self(
            K::TABLE
                .and_then(|table| table.first_chunk())
                .expect("only a build with tables runs the comb"),
        )
    }

    /// Word `index` of the identity's entry.
    #[inline(always)]
    pub fn identity_word(self, index: usize) -> u64 {
        self.0[index / 8].0[index % 8]
    }

    fn element<F: VectorField>(self, row: usize) -> F {
        F::from_words(array!(5, |i| self.0[row].0[i]))
    }

    /// 2d.
    pub fn twice_d<F: VectorField>(self) -> F {
        self.element(2)
    }

    /// The matrix that takes (Y, Z), or their squares, to a point of the line.
    pub fn projection<F: VectorField>(self) -> [[F; 2]; 2] {
        [[self.element(3), self.element(4)], [self.element(5), self.element(6)]]
    }

    /// That matrix times (`y`, `z`). It is public, and every line's has a zero or two.
    #[inline]
    pub fn project<F: VectorField>(self, y: &F, z: &F) -> [F; 2] {
        let is_zero = |row: usize| self.0[row].0.iter().all(|&word| word == 0);
        array!(2, |i| match (3 + 2 * i, 4 + 2 * i) {
            (for_y, for_z) if is_zero(for_y) => self.element::<F>(for_z) * *z,
            (for_y, for_z) if is_zero(for_z) => self.element::<F>(for_y) * *y,
            (for_y, for_z) => self.element::<F>(for_y) * *y + self.element::<F>(for_z) * *z,
        })
    }
}
