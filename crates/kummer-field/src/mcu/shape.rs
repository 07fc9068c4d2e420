//! The one check on an element's shape. Every generic kernel in assembly takes its length here.

/// The bytes of an element of `N` words. Any length but the two that the assembly is written for
/// stops the build, for a kernel would run past its arrays.
pub const fn bytes<const N: usize>() -> usize {
    const { assert!(N == 4 || N == 8, "the kernels take four words or eight") };
    4 * N
}
