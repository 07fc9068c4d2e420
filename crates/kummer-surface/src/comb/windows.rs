//! The layout of the table for secret scalars: the odd multiples of each digit's weight, as 1,024 affine divisors.
//!
//! An entry has eight rows: the low and high words of u1, u0, v1 and v0. Each slot of a row belongs
//! to another column, so that a vector load reads one word for each of several digits.

/// The rows of an entry.
pub const ENTRY_ROWS: usize = 8;
/// The columns of the comb, each of 32 bits.
pub const COLUMNS: usize = 8;

/// One digit of each column. Its entry `i` is 2i + 1 times its weight.
#[derive(Clone, Copy)]
pub struct Window {
    /// Where it starts in its column.
    pub shift: u32,
    /// Its width in bits.
    pub width: u32,
    /// Where its entries start.
    pub first_row: usize,
}

impl Window {
    #[inline(always)]
    pub const fn entries(self) -> usize {
        1 << (self.width - 1)
    }
}

pub const WINDOWS: [Window; 6] = {
    let mut windows = [Window { shift: 0, width: 5, first_row: 0 }; 6];
    let mut i = 1;
    while i < windows.len() {
        let Window { shift, width, first_row } = windows[i - 1];
        let first_row = first_row + ENTRY_ROWS * windows[i - 1].entries();
        windows[i] = Window { shift: shift + width, width: if i < 4 { 5 } else { 6 }, first_row };
        i += 1;
    }
    windows
};

/// The column that a slot holds. Bits are reversed, so that halving the slots joins neighbours,
/// and the even slots hold the scalar's low half.
pub const fn column_in(slot: usize) -> usize {
    (slot & 1) << 2 | slot & 2 | slot >> 2
}
