//! Moves that call no `memcpy`.

/// The same value. Moved whole, one of over 128 bytes would go through the C library, whose wide
/// vectors a light back end must not use. `scripts/avx512` names each place that needs this.
#[inline(always)]
pub fn in_pieces<T>(value: T) -> T {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(any(unoptimised, miri))))]
    if const { matches!(size_of::<T>(), 129..=320) && size_of::<T>().is_multiple_of(16) } {
        use core::mem::{ManuallyDrop, MaybeUninit};

        /// LLVM moves it by a load and a store, where it would join copies of bytes up again.
        #[derive(Clone, Copy)]
        #[repr(C, packed)]
        struct Piece(MaybeUninit<core::arch::x86_64::__m128i>);

        let (value, mut moved) = (ManuallyDrop::new(value), MaybeUninit::<T>::uninit());
        let (from, to) = ((&raw const value).cast::<Piece>(), moved.as_mut_ptr().cast::<Piece>());
        crate::unroll!(5, |i| crate::unroll!(4, |j| if 16 * (4 * i + j) < size_of::<T>() {
            // SAFETY: the piece is within both values, needs no alignment, and may hold any bytes.
            unsafe { (*to.add(4 * i + j)).0 = (*from.add(4 * i + j)).0 }
        }));
        // SAFETY: every byte was copied, and the original is neither used nor dropped.
        return unsafe { moved.assume_init() };
    }
    value
}
