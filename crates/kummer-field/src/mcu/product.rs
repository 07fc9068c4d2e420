//! Products in place: the kernel's 128-bit one, and one level of Karatsuba's method above it.
//!
//! Scratch space is left uninitialised, because clearing it would add a tenth to the time.

#[cfg(target_arch = "avr")]
use super::kernel::half_products;
use super::{kernel, shape};
use core::mem::MaybeUninit;

type Wide<const N: usize> = MaybeUninit<[[u32; N]; 2]>;

macro_rules! products {
    ($($multiply:ident, $square:ident: $n:literal, $c:literal;)*) => {$(
        #[inline(never)]
        pub fn $multiply(a: &mut [u32; $n], b: &[u32; $n]) {
            multiply::<$n, $c>(a, Some(b));
        }

        #[inline(never)]
        pub fn $square(a: &mut [u32; $n]) {
            multiply::<$n, $c>(a, None);
        }
    )*};
}
products! {
    multiply_127, square_127: 4, 1;
    multiply_25519, square_25519: 8, 19;
}

/// Replaces `a` by its product with `b`, or by its square if there is no `b`.
#[inline(always)]
fn multiply<const N: usize, const C: u8>(a: &mut [u32; N], b: Option<&[u32; N]>) {
    const { shape::bytes::<N>() };
    let mut wide = Wide::<N>::uninit();
    // SAFETY: each cast is between two names for the same words, given the value of `N`. Both
    // arms write all of `wide`.
    unsafe {
        if N == 4 {
            let (wide, a) = (&mut *wide.as_mut_ptr().cast(), &*a.as_ptr().cast());
            product(wide, a, b.map(|b| &*b.as_ptr().cast()));
        } else {
            let (wide, a) = (&mut *wide.as_mut_ptr().cast(), &*a.as_ptr().cast());
            karatsuba(wide, a, b.map(|b| &*b.as_ptr().cast()));
        }
        kernel::reduce::<N, C>(a, wide.assume_init_ref());
    }
}

#[inline(always)]
fn product(result: &mut MaybeUninit<[u32; 8]>, a: &[u32; 4], b: Option<&[u32; 4]>) {
    match b {
        Some(b) => kernel::product(result, a, b),
        None => kernel::square(result, a),
    }
}

#[inline(always)]
fn karatsuba(wide: &mut Wide<8>, a: &[u32; 8], b: Option<&[u32; 8]>) {
    let mut middle = MaybeUninit::uninit();
    // SAFETY: these are the same bytes, and may be uninitialised in either shape.
    let [a_distance, b_distance, ..] =
        unsafe { &mut *wide.as_mut_ptr().cast::<[MaybeUninit<[u32; 4]>; 4]>() };
    let a_sign = kernel::distance(a_distance, a);
    let b_sign = b.map_or(a_sign, |b| kernel::distance(b_distance, b));
    // SAFETY: `distance` has written each one that is read.
    unsafe {
        product(&mut middle, a_distance.assume_init_ref(), b.map(|_| b_distance.assume_init_ref()));
    }

    half_products(wide, a, b);
    // SAFETY: the three products have written all of both.
    let (wide, middle) = unsafe { (wide.assume_init_mut(), middle.assume_init_mut()) };
    kernel::combine(wide, middle, !(a_sign ^ b_sign));
}

/// The products of the low halves and of the high halves, or their squares if there is no `b`.
#[cfg(not(target_arch = "avr"))]
#[inline(always)]
fn half_products(result: &mut MaybeUninit<[[u32; 8]; 2]>, a: &[u32; 8], b: Option<&[u32; 8]>) {
    // SAFETY: these are the same bytes, and may be uninitialised in either shape.
    let [low, high] = unsafe { &mut *result.as_mut_ptr().cast::<[MaybeUninit<[u32; 8]>; 2]>() };
    product(low, &a.as_chunks().0[0], b.map(|b| &b.as_chunks().0[0]));
    product(high, &a.as_chunks().0[1], b.map(|b| &b.as_chunks().0[1]));
}
