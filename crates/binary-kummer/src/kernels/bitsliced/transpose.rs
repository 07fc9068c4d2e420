//! The transposition into and out of words whose bits belong to different items.

use core::ops::Range;

/// Sets bit `i` of each row `j` to bit `j` of the word of the `i`-th of `items`, if there is one.
#[inline(never)]
pub fn gather(rows: &mut [u64; 64], items: Range<usize>, word: &dyn Fn(usize) -> u64) {
    *rows = [0; 64];
    rows.iter_mut().zip(items).for_each(|(row, item)| *row = word(item));
    transpose(rows);
}

/// Transposes a 64 by 64 matrix of bits, by exchanging ever smaller blocks across the diagonal.
#[inline(never)]
pub fn transpose(rows: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << size;
        for block in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> size ^ *lower) & mask;
                *upper ^= difference << size;
                *lower ^= difference;
            }
        }
    }
}
