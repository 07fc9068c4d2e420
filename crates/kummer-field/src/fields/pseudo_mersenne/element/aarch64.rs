//! Products of four words, with AArch64's chains of carries.
//!
//! The compiler ends a chain after each product. Here all low words of a row are added in one
//! chain, and all high words in another.

use crate::array;

/// `chain!(top; a += b, ..)` adds the integer whose words are the `b` to that whose words are the
/// `a`, least first, and the carry to `top`.
macro_rules! chain {
    ($top:ident; $first:ident += $addend:expr $(, $word:ident += $other:expr)*) => {
        // SAFETY: the instructions are in every AArch64 CPU and touch only these registers and the flags.
        unsafe {
            core::arch::asm!(
                concat!("adds {", stringify!($first), "}, {", stringify!($first), "}, {}"),
                $(concat!("adcs {", stringify!($word), "}, {", stringify!($word), "}, {}"),)*
                "adc {top}, {top}, xzr",
                in(reg) $addend, $(in(reg) $other,)*
                $first = inout(reg) $first, $($word = inout(reg) $word,)* top = inout(reg) $top,
                options(pure, nomem, nostack),
            )
        }
    };
}

#[inline(always)]
fn words_of_product(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    (product as u64, (product >> 64) as u64)
}

/// `b * factor`, and the word above it.
#[inline(always)]
pub fn multiple(b: [u64; 4], factor: u64) -> ([u64; 4], u64) {
    let [(r0, h0), (mut r1, h1), (mut r2, h2), (mut r3, mut r4)] =
        array!(4, |i| words_of_product(b[i], factor));
    chain!(r4; r1 += h0, r2 += h1, r3 += h2);
    ([r0, r1, r2, r3], r4)
}

/// `a + b * factor`, and the word above it.
#[inline(always)]
pub fn add_multiple(a: [u64; 4], b: [u64; 4], factor: u64) -> ([u64; 4], u64) {
    let [(l0, h0), (l1, h1), (l2, h2), (l3, mut r4)] =
        array!(4, |i| words_of_product(b[i], factor));
    let [mut r0, mut r1, mut r2, mut r3] = a;
    chain!(r4; r0 += l0, r1 += l1, r2 += l2, r3 += l3);
    chain!(r4; r1 += h0, r2 += h1, r3 += h2);
    ([r0, r1, r2, r3], r4)
}

/// The low and high words of a square.
#[inline(always)]
pub fn square(a: [u64; 4]) -> [[u64; 4]; 2] {
    // The products of different words, whose sum has the words c1 to c6.
    let [(c1, mut c2), (l02, mut c3), (l03, mut c4)] =
        array!(3, |j| words_of_product(a[0], a[j + 1]));
    let [(l12, h12), (l13, mut c5)] = array!(2, |j| words_of_product(a[1], a[j + 2]));
    let (l23, mut c6) = words_of_product(a[2], a[3]);
    chain!(c6; c2 += l02, c3 += l03, c4 += l13, c5 += l23);
    chain!(c6; c3 += l12, c4 += h12, c5 += 0_u64);
    let [(r0, mut r1), (mut r2, mut r3), (mut r4, mut r5), (mut r6, mut r7)] =
        array!(4, |i| words_of_product(a[i], a[i]));
    chain!(r7; r1 += c1, r2 += c2, r3 += c3, r4 += c4, r5 += c5, r6 += c6);
    chain!(r7; r1 += c1, r2 += c2, r3 += c3, r4 += c4, r5 += c5, r6 += c6);
    [[r0, r1, r2, r3], [r4, r5, r6, r7]]
}
