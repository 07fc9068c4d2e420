//! How the files of primitives call an instruction.

/// A vector at any address. The intrinsics that load one check, in a build with debug assertions,
/// that it does not overlap their own copy, and the optimiser cannot always delete that.
#[repr(C, packed)]
pub(super) struct Unaligned<T>(pub(super) T);

/// Wraps the result of intrinsics in the vector type that the calling module defines.
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the caller holds a vector or a token of this back end, and only detection
        // makes the first of those. No intrinsic passed here takes a pointer.
        Self(unsafe { $call })
    };
}

/// Declares functions of a few intrinsics each, for [`intrinsic!`] to call. LLVM simplifies such a
/// function once; written out at each use, its parts would be inlined and folded one by one.
macro_rules! sequences {
    ($feature:literal; $($function:item)*) => {$(
        #[inline]
        #[target_feature(enable = $feature)]
        $function
    )*};
}

/// Implements the lane-wise operators of a vector type.
macro_rules! operators {
    (@ [$($generics:tt)*] $vector:ty, $operator:ident $method:ident $instruction:ident) => {
        impl<$($generics)*> core::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                intrinsic!($instruction(self.0, other.0))
            }
        }
    };
    ($generics:tt $vector:ty: $($operator:ident $method:ident $instruction:ident),*) => {
        $(operators!(@ $generics $vector, $operator $method $instruction);)*
    };
}
pub(super) use {intrinsic, operators, sequences};
