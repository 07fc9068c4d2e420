//! Loops that are unrolled at every optimisation level.
//!
//! `for_each` and `array::from_fn` do not inherit the caller's target features, so intrinsics
//! inside them become calls; and `opt-level = "s"` leaves plain loops rolled. These macros copy
//! their body instead. With a closure in its place, LLVM would not learn the index before it had
//! inlined a whole kernel, and would take minutes over the branches.

/// `unroll!(N, |i| body)` runs `body` for `i` in `0..N`, where `N` is a constant of at most 10.
/// `unroll!(long N, |i| body)` allows 16.
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    (2, $($loop:tt)*) => { $crate::unroll!(@ [0 1] 2, $($loop)*) };
    (3, $($loop:tt)*) => { $crate::unroll!(@ [0 1 2] 3, $($loop)*) };
    (4, $($loop:tt)*) => { $crate::unroll!(@ [0 1 2 3] 4, $($loop)*) };
    (5, $($loop:tt)*) => { $crate::unroll!(@ [0 1 2 3 4] 5, $($loop)*) };
    (@ [$($value:literal)*] $count:literal, |$index:pat_param| $body:expr) => {{
        $($crate::unroll!(@ $value, $index, $body);)*
    }};
    (@ [$($value:literal)*] ($count:expr), |$index:pat_param| $body:expr) => {{
        const { assert!([$($value),*].len().checked_sub($count).is_some()) };
        $(if const { $value < $count } { $crate::unroll!(@ $value, $index, $body); })*
    }};
    (@ $value:literal, $index:pat_param, $body:expr) => {
        // A copy may hold code that its index never reaches.
        #[allow(unconditional_panic, arithmetic_overflow, unused_assignments)]
        {
            let $index: usize = $value;
            $body;
        }
    };
    (long $count:expr, $($loop:tt)*) => {
        $crate::unroll!(@ [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] ($count), $($loop)*)
    };
    ($count:expr, $($loop:tt)*) => { $crate::unroll!(@ [0 1 2 3 4 5 6 7 8 9] ($count), $($loop)*) };
}

/// `array!(N, |i| element)` is `core::array::from_fn` for kernels, unrolled as by [`unroll!`].
///
/// `array!(|i| element)` infers a length of up to 16. It takes a closure, so inner loops avoid it.
#[doc(hidden)]
#[macro_export]
macro_rules! array {
    (|$index:pat_param| $element:expr) => {
        $crate::build_array(
            #[inline(always)]
            |$index: usize| $element,
        )
    };
    (2, $($loop:tt)*) => { $crate::array!(@ [0 1] $($loop)*) };
    (3, $($loop:tt)*) => { $crate::array!(@ [0 1 2] $($loop)*) };
    (4, $($loop:tt)*) => { $crate::array!(@ [0 1 2 3] $($loop)*) };
    (5, $($loop:tt)*) => { $crate::array!(@ [0 1 2 3 4] $($loop)*) };
    (8, $($loop:tt)*) => { $crate::array!(@ [0 1 2 3 4 5 6 7] $($loop)*) };
    (@ [$($value:literal)*] |$index:pat_param| $element:expr) => {{
        #[allow(unconditional_panic, arithmetic_overflow, unused_assignments)]
        let array = [$({ let $index: usize = $value; $element }),*];
        array
    }};
    (fill $array:ident, $count:expr, |$index:ident| $element:expr) => {
        $crate::array!(fill [1 2 3 4 5 6 7 8 9] $array, $count, |$index| $element)
    };
    (fill [$($value:literal)*] $array:ident, $count:expr, |$index:ident| $element:expr) => {{
        const { assert!($count <= 1 + [$($value),*].len()) };
        $(if const { $value < $count } {
            $crate::unroll!(@ $value, $index, $array[$index] = $element);
        })*
    }};
    ($count:expr, |$index:ident| $element:expr) => {{
        let mut array: [_; $count] = $crate::repeat($crate::array!(@ [0] |$index| $element)[0]);
        $crate::array!(fill array, $count, |$index| $element);
        array
    }};
}

/// What `array!` calls when it infers the length.
#[inline(always)]
pub fn build<T: Copy, const N: usize>(mut element: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = repeat(element(0));
    array!(fill [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] array, N, |i| element(i));
    array
}

/// `[x; N]`. That expression is a loop, and at opt-level "s" it stays one, which keeps vectors out
/// of registers. Plain words and small cores are better off with the loop.
#[inline(always)]
pub fn repeat<T: Copy, const N: usize>(x: T) -> [T; N] {
    const IS_WANTED: bool = cfg!(all(optimised_for_size, target_pointer_width = "64"));
    if const { IS_WANTED && N <= 16 && size_of::<T>() > 8 } {
        // The compiler turns a list of more than four equal values back into the loop.
        let four = [x, x, x, x];
        if let Some(array) = [four, four, four, four].as_flattened().first_chunk() {
            return *array;
        }
    }
    [x; N]
}
