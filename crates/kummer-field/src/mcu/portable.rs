//! The kernels in Rust. Unless one says otherwise, it takes and gives any `N` words.
#![cfg_attr(umaal, allow(dead_code, reason = "assembly replaces some of them"))]

use core::mem::MaybeUninit;

const TOP_BIT: u32 = 1 << 31;

/// `a * b + c + d`.
#[inline(always)]
pub fn multiply_add(a: u32, b: u32, c: u32, d: u32) -> u64 {
    u64::from(a) * u64::from(b) + u64::from(c) + u64::from(d)
}

#[inline(always)]
fn top_byte<const N: usize>(a: &[u32; N]) -> u32 {
    a[N - 1] >> 24
}

/// Moves the low word out of a running sum.
#[inline(always)]
fn shift_out(sum: &mut i64) -> u32 {
    let word = *sum as u32;
    *sum >>= 32;
    word
}

/// a + b - kp, where k is at most 3, which leaves a top byte of at most 129.
#[inline]
pub fn add<const N: usize, const C: u8>(a: &mut [u32; N], b: &[u32; N]) {
    let k = (top_byte(a) + top_byte(b)) >> 7;
    let mut sum = i64::from(k * u32::from(C));
    for (a, &b) in a.iter_mut().zip(b) {
        sum += i64::from(*a) + i64::from(b);
        *a = shift_out(&mut sum);
    }
    a[N - 1] ^= k << 31;
}

/// a - b + kp, where k is at most 3, which leaves a top byte of at least 126.
#[inline]
pub fn subtract<const N: usize, const C: u8>(a: &mut [u32; N], b: &[u32; N]) {
    let k = (255 - top_byte(a) + top_byte(b)) >> 7;
    let mut sum = -i64::from(k * u32::from(C));
    for (a, &b) in a.iter_mut().zip(b) {
        sum += i64::from(*a) - i64::from(b);
        *a = shift_out(&mut sum);
    }
    a[N - 1] ^= k << 31;
}

/// (a + b, a - b).
#[inline]
pub fn butterfly<const N: usize, const C: u8>(a: &mut [u32; N], b: &mut [u32; N]) {
    let mut difference = *a;
    subtract::<N, C>(&mut difference, b);
    add::<N, C>(a, b);
    *b = difference;
}

/// The product with a public constant of absolute value under 2^24.
///
/// For the constant 1, it replaces the top bit by `C` and does nothing else.
#[inline]
pub fn scale<const N: usize, const C: u8>(a: &mut [u32; N], constant: i32) {
    let mut above = 0;
    for word in a.iter_mut() {
        let product = multiply_add(*word, constant.unsigned_abs(), above, 0);
        (*word, above) = (product as u32, (product >> 32) as u32);
    }
    // The negative is 2p - x, which is the complement of x + 2C - 1.
    let (negative, offset) = ((constant >> 31) as u32, u32::from(C));
    let high = above << 1 | a[N - 1] >> 31;
    let mut sum = i64::from(high * offset + (negative & (2 * offset - 1)));
    a[N - 1] &= !TOP_BIT;
    for word in a {
        sum += i64::from(*word);
        *word = shift_out(&mut sum) ^ negative;
    }
}

/// Exchanges `a` and `b` if `mask` is all ones, and not if it is zero.
#[inline]
pub fn swap<const N: usize>(a: &mut [u32; N], b: &mut [u32; N], mask: u32) {
    for (a, b) in a.iter_mut().zip(b) {
        let change = mask & (*a ^ *b);
        (*a, *b) = (*a ^ change, *b ^ change);
    }
}

/// low + 2C high - kp, which leaves a top byte of at most 128 + 2C.
#[inline]
pub fn reduce<const N: usize, const C: u8>(result: &mut [u32; N], [low, high]: &[[u32; N]; 2]) {
    let offset = u32::from(C);
    let k = (top_byte(low) + 2 * offset * top_byte(high)) >> 7;
    let mut carry = k * offset;
    for ((word, &low), &high) in result.iter_mut().zip(low).zip(high) {
        let sum = multiply_add(high, 2 * offset, low, carry);
        (*word, carry) = (sum as u32, (sum >> 32) as u32);
    }
    result[N - 1] ^= k << 31;
}

/// The whole product of two 128-bit integers.
#[inline]
pub fn product(result: &mut MaybeUninit<[u32; 8]>, a: &[u32; 4], b: &[u32; 4]) {
    let mut words = [0; 8];
    crate::unroll!(4, |i| crate::unroll!(4, |j| {
        let carry = words[i + 4];
        let sum = multiply_add(a[i], b[j], words[i + j], carry);
        (words[i + j], words[i + 4]) = (sum as u32, (sum >> 32) as u32);
    }));
    result.write(words);
}

/// The whole square of a 128-bit integer.
#[inline]
pub fn square(result: &mut MaybeUninit<[u32; 8]>, a: &[u32; 4]) {
    product(result, a, a);
}

/// The distance between the halves of `a`, and 0xFF if the high one is greater, else zero.
#[inline]
pub fn distance(result: &mut MaybeUninit<[u32; 4]>, a: &[u32; 8]) -> u8 {
    let (mut words, mut sum) = ([0; 4], 0);
    crate::unroll!(4, |i| {
        sum += i64::from(a[i]) - i64::from(a[i + 4]);
        words[i] = shift_out(&mut sum);
    });
    let negative = crate::Mask::from_bit((sum as u32).into()).word() as u32;
    sum = i64::from(negative & 1);
    for word in &mut words {
        sum += i64::from(*word ^ negative);
        *word = shift_out(&mut sum);
    }
    result.write(words);
    negative as u8
}

/// Karatsuba's last step: adds 2^128 (low + high ± `middle`) to `wide`, which holds low and high.
///
/// The sign is minus if `subtract` is 0xFF, and plus if it is zero.
#[inline]
pub fn combine(wide: &mut [[u32; 8]; 2], middle: &mut [u32; 8], subtract: u8) {
    let negative = subtract as i8 as u32;
    let mut sum = i64::from(negative & 1);
    for (i, word) in middle.iter_mut().enumerate() {
        sum += i64::from(wide[0][i]) + i64::from(wide[1][i]) + i64::from(*word ^ negative);
        *word = shift_out(&mut sum);
    }
    let above = sum - i64::from(negative & 1);
    let (words, mut sum) = (wide.as_flattened_mut(), 0);
    for (word, &addend) in words[4..12].iter_mut().zip(&*middle) {
        sum += i64::from(*word) + i64::from(addend);
        *word = shift_out(&mut sum);
    }
    sum += above;
    for word in &mut words[12..] {
        sum += i64::from(*word);
        *word = shift_out(&mut sum);
    }
}
