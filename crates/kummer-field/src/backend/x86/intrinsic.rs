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

/// Methods of `$vector` whose bodies are intrinsics. Each body is a function with the `$features`,
/// which LLVM simplifies once: written out at each use, its parts would be inlined one by one.
macro_rules! primitives {
    ($vector:ident with $features:literal:
        $($(#[$doc:meta])* $name:ident($this:ident $(, $argument:ident: $type:ty)*) => $result:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $name(self $(, $argument: $type)*) -> Self {
            #[inline]
            #[target_feature(enable = $features)]
            fn primitive($vector($this): $vector $(, $argument: $type)*) -> $vector {
                $vector($result)
            }
            // SAFETY: the vector exists, so detection has found its back end, which has the features.
            unsafe { primitive(self $(, $argument)*) }
        }
    )*};
}

/// Implements the lane-wise operators of a vector type.
macro_rules! operators {
    ($vector:ident with $features:literal: $($operator:ident $method:ident $instruction:ident),*) => {$(
        impl core::ops::$operator for $vector {
            type Output = Self;
            primitives!($vector with $features: $method(a, b: $vector) => $instruction(a, b.0););
        }
    )*};
}

/// The items of `Lanes` that make and read a vector which is one `$register` of `$count` lanes.
macro_rules! register {
    ($token:ty, $count:literal lanes in $register:ident, $splat:ident) => {
        type Cpu = $token;
        const COUNT: usize = $count;

        #[inline(always)]
        fn cpu(self) -> $token {
            // SAFETY: the vector exists, so a token did; and a token has no bytes.
            unsafe { core::mem::transmute(()) }
        }

        #[inline(always)]
        fn splat(_: $token, value: u64) -> Self {
            intrinsic!($splat(value as i64))
        }

        #[inline(always)]
        fn load(_: $token, values: &[u64]) -> Self {
            let values = &values[..$count];
            // SAFETY: the slice has as many bytes as the register, as `to_array`'s `transmute`
            // shows, and any bytes are a vector.
            Self(unsafe { (*values.as_ptr().cast::<super::intrinsic::Unaligned<$register>>()).0 })
        }

        #[inline(always)]
        fn to_array(self) -> [u64; 8] {
            // SAFETY: both types have one size, and every pattern is valid in each.
            let lanes: [u64; $count] = unsafe { core::mem::transmute(self.0) };
            crate::array!(8, |i| if i < $count { lanes[i] } else { 0 })
        }
    };
}
pub(super) use {intrinsic, operators, primitives, register};
