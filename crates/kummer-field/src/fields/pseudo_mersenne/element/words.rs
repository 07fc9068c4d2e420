//! Integers of a few machine words.

use crate::word::{Word, multiply_add, sub_with_borrow};
use crate::{array, unroll};

/// Returns what the function of this name in `aarch64` gives, if that serves `N` words.
macro_rules! prefer_aarch64 {
    ($function:ident($($words:ident),* $(; $factor:ident)?) as $found:pat => $result:expr) => {
        #[cfg(all(target_arch = "aarch64", target_pointer_width = "64", not(miri)))]
        if const { N == 4 } {
            let $found = super::aarch64::$function($(resized($words),)* $($factor)?);
            return $result;
        }
    };
}

/// The same words, where only the caller knows that the lengths are equal.
#[cfg(all(target_arch = "aarch64", target_pointer_width = "64", not(miri)))]
#[inline(always)]
fn resized<const N: usize, const M: usize>(words: [Word; N]) -> [Word; M] {
    array!(M, |i| words[i])
}

/// `word`, followed by zeros.
#[inline(always)]
pub fn one_word<const N: usize>(word: Word) -> [Word; N] {
    array!(N, |i| if i == 0 { word } else { 0 })
}

/// A link in a chain of carries. LLVM breaks a portable chain with `setb`, or with `shld`.
#[cfg(all(target_arch = "x86_64", target_pointer_width = "64", not(kummer_msan)))]
#[inline(always)]
#[allow(unused_unsafe, reason = "older compilers ask for it")]
fn add_in_chain(a: Word, b: Word, carry: Word) -> (Word, Word) {
    let mut sum = 0;
    // SAFETY: every x86-64 CPU has `adc`.
    let carry = unsafe { core::arch::x86_64::_addcarry_u64(carry as u8, a, b, &mut sum) };
    (sum, carry.into())
}
#[cfg(not(all(target_arch = "x86_64", target_pointer_width = "64", not(kummer_msan))))]
use crate::word::add_with_carry as add_in_chain;

/// The sum and its carry.
#[inline(always)]
pub fn add<const N: usize>(mut a: [Word; N], b: [Word; N]) -> ([Word; N], Word) {
    let mut carry = 0;
    unroll!(N, |i| (a[i], carry) = add_in_chain(a[i], b[i], carry));
    (a, carry)
}

/// The difference and its borrow.
#[inline(always)]
pub fn subtract<const N: usize>(mut a: [Word; N], b: [Word; N]) -> ([Word; N], Word) {
    if !cfg!(target_arch = "x86_64") {
        let mut borrow = 0;
        unroll!(N, |i| (a[i], borrow) = sub_with_borrow(a[i], b[i], borrow));
        return (a, borrow);
    }
    // On x86-64 LLVM makes one chain of borrows of this form alone. On Cortex-M0 it branches.
    let mut borrow = false;
    unroll!(N, |i| {
        let (partial, first) = a[i].overflowing_sub(b[i]);
        let (difference, second) = partial.overflowing_sub(borrow.into());
        (a[i], borrow) = (difference, first | second);
    });
    (a, borrow.into())
}

/// `b * factor`, and the word above it.
#[inline(always)]
pub fn multiple<const N: usize>(b: [Word; N], factor: Word) -> ([Word; N], Word) {
    prefer_aarch64!(multiple(b; factor) as (words, above) => (resized(words), above));
    add_multiple([0; N], b, factor)
}

/// `a + b * factor`, and the word above it.
#[inline(always)]
pub fn add_multiple<const N: usize>(
    mut a: [Word; N],
    b: [Word; N],
    factor: Word,
) -> ([Word; N], Word) {
    prefer_aarch64!(add_multiple(a, b; factor) as (words, above) => (resized(words), above));
    let mut carry = 0;
    unroll!(N, |i| (a[i], carry) = multiply_add(b[i], factor, a[i], carry));
    (a, carry)
}

/// The low and high words of a product.
#[inline(always)]
pub fn product<const N: usize>(a: [Word; N], b: [Word; N]) -> [[Word; N]; 2] {
    let (mut low, mut high) = ([0; N], [0; N]);
    unroll!(N, |i| {
        let (row, above) = if i == 0 { multiple(a, b[0]) } else { add_multiple(high, a, b[i]) };
        low[i] = row[0];
        high = array!(N, |j| if j + 1 < N { row[j + 1] } else { above });
    });
    [low, high]
}

/// The low and high words of a square.
#[inline(always)]
pub fn square<const N: usize>(a: [Word; N]) -> [[Word; N]; 2] {
    prefer_aarch64!(square(a) as [low, high] => [resized(low), resized(high)]);
    let mut halves = [[0; N]; 2];
    let words = halves.as_flattened_mut();
    unroll!(N, |i| {
        let mut carry = 0;
        unroll!(N, |j| if j > i {
            (words[i + j], carry) = multiply_add(a[i], a[j], words[i + j], carry);
        });
        words[i + N] = carry;
    });
    let mut carry = 0;
    unroll!(N, |i| unroll!(2, |half| {
        let word = &mut words[2 * i + half];
        (*word, carry) = add_in_chain(*word, *word, carry);
    }));
    unroll!(N, |i| {
        let (low, high) = multiply_add(a[i], a[i], 0, 0);
        (words[2 * i], carry) = add_in_chain(words[2 * i], low, if i == 0 { 0 } else { carry });
        (words[2 * i + 1], carry) = add_in_chain(words[2 * i + 1], high, carry);
    });
    halves
}
