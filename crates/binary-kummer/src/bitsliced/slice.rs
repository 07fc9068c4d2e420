//! The transposition into and out of words whose bits belong to different items.

/// Transposes a 64 by 64 matrix of bits, by exchanging ever smaller blocks across the diagonal.
#[inline]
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
