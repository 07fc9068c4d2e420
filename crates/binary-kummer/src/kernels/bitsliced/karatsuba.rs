//! Products of bitsliced polynomials: Bernstein's refined Karatsuba ("Batch binary Edwards").
//!
//! With L, H and M the products of the low halves, the high halves and the halves' sums, a product
//! is (1 + t^n)(L + t^n H) + t^n M. L's high half plus H's low half serves twice in it.
//!
//! Up to 16 terms the code is straight, on values, so that the compiler can keep them in
//! registers. Above that it loops over memory.

use kummer_field::backend::Lanes;
use kummer_field::{array, outline, reuse, unroll};

#[cfg_attr(not(unoptimised), inline(always))]
fn product_4<W: Lanes>(cpu: W::Cpu, a: &[W; 4], b: &[W; 4]) -> [W; 8] {
    [
        a[0] & b[0],
        a[0] & b[1] ^ a[1] & b[0],
        a[0] & b[2] ^ a[1] & b[1] ^ a[2] & b[0],
        a[0] & b[3] ^ a[1] & b[2] ^ a[2] & b[1] ^ a[3] & b[0],
        a[1] & b[3] ^ a[2] & b[2] ^ a[3] & b[1],
        a[2] & b[3] ^ a[3] & b[2],
        a[3] & b[3],
        W::splat(cpu, 0),
    ]
}

/// Gives `emit` each term of the product as soon as it is known, from the product of `HALF` terms.
#[cfg_attr(not(unoptimised), inline(always))]
fn straight<W: Lanes, const HALF: usize, const TERMS: usize>(
    [a, b]: [&[W; TERMS]; 2],
    half: impl Fn(&[W; HALF], &[W; HALF]) -> [W; TERMS],
    mut emit: impl FnMut(usize, W),
) {
    let (a, b) = (a.as_chunks::<HALF>().0, b.as_chunks::<HALF>().0);
    let low = half(&a[0], &b[0]);
    unroll!(HALF, |i| emit(i, low[i]));
    let high = half(&a[1], &b[1]);
    unroll!(HALF, |i| emit(TERMS + HALF + i, high[HALF + i]));
    let shared: [W; HALF] = array!(HALF, |i| low[HALF + i] ^ high[i]);
    let below: [W; HALF] = array!(HALF, |i| shared[i] ^ low[i]);
    let above: [W; HALF] = array!(HALF, |i| shared[i] ^ high[HALF + i]);
    let middle = half(&array!(HALF, |i| a[0][i] ^ a[1][i]), &array!(HALF, |i| b[0][i] ^ b[1][i]));
    unroll!(HALF, |i| emit(HALF + i, below[i] ^ middle[i]));
    unroll!(HALF, |i| emit(TERMS + i, above[i] ^ middle[HALF + i]));
}

#[cfg_attr(not(unoptimised), inline(always))]
fn product_8<W: Lanes>(cpu: W::Cpu, a: &[W; 8], b: &[W; 8]) -> [W; 16] {
    let mut product = [W::splat(cpu, 0); 16];
    straight(
        [a, b],
        #[inline(always)]
        |a, b| reuse!(cpu, product_4(cpu, a, b)),
        #[inline(always)]
        |i, term| product[i] = term,
    );
    product
}

#[cfg_attr(not(unoptimised), inline(always))]
fn product_16<W: Lanes>(cpu: W::Cpu, a: &[W; 16], b: &[W; 16], product: &mut [W; 32], _: &mut [W]) {
    straight(
        [a, b],
        #[inline(always)]
        |a, b| reuse!(cpu, product_8(cpu, a, b)),
        #[inline(always)]
        |i, term| product[i] = term,
    );
}

/// A slice's first `N` words, and the rest.
#[inline(always)]
pub fn take<W, const N: usize>(words: &mut [W]) -> (&mut [W; N], &mut [W]) {
    words.split_first_chunk_mut().expect("room for every part")
}

/// Defines the product of `$terms` terms from that of half as many.
macro_rules! level {
    ($(#[$attribute:meta])* $visibility:vis $name:ident, $terms:literal, $half:ident) => {
        $(#[$attribute])*
        $visibility fn $name<W: Lanes>(
            cpu: W::Cpu,
            a: &[W; $terms],
            b: &[W; $terms],
            product: &mut [W; 2 * $terms],
            scratch: &mut [W],
        ) {
            const HALF: usize = $terms / 2;
            outline!(cpu, {
                let (a, b) = (a.as_chunks::<HALF>().0, b.as_chunks::<HALF>().0);
                let (sum_a, scratch) = take::<W, HALF>(scratch);
                let (sum_b, scratch) = take::<W, HALF>(scratch);
                let (middle, scratch) = take::<W, $terms>(scratch);
                let (low, high) = take::<W, $terms>(product);
                let (high, _) = take::<W, $terms>(high);
                for i in 0..HALF {
                    (sum_a[i], sum_b[i]) = (a[0][i] ^ a[1][i], b[0][i] ^ b[1][i]);
                }
                $half(cpu, sum_a, sum_b, middle, scratch);
                $half(cpu, &a[0], &b[0], low, scratch);
                $half(cpu, &a[1], &b[1], high, scratch);
                for i in 0..HALF {
                    let shared = low[HALF + i] ^ high[i];
                    low[HALF + i] = shared ^ low[i] ^ middle[i];
                    high[i] = shared ^ high[HALF + i] ^ middle[HALF + i];
                }
            })
        }
    };
}

level!(product_32, 32, product_16);
level!(product_64, 64, product_32);
level!(product_128, 128, product_64);
level!(
    /// The product of two polynomials of 256 terms. `scratch` must have [`SCRATCH`] words.
    pub product_256, 256, product_128
);

/// Each level takes twice as many words as it has terms.
pub const SCRATCH: usize = 2 * (256 + 128 + 64 + 32);
