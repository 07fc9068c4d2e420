//! Keeps arguments off the stack of an AVR with over 128 KiB of flash.
//!
//! A call there pushes three bytes and LLVM allows for two, so it reads such arguments from one
//! byte too low. No function may take over 18 bytes, counting two for a large result. An array or a
//! struct of more than two fields costs only its pointer. `scripts/firmware` checks.

/// Whether this is such a chip, or an AVR of which the compiler tells nothing.
#[allow(unexpected_cfgs, reason = "older compilers know no feature of AVR")]
pub const IS_TARGET: bool =
    cfg!(all(target_arch = "avr", any(target_feature = "eijmpcall", not(target_feature = "mul"))));

/// Stops the optimiser from passing what `argument` points to in its place, which it may do in a
/// function that reads only one or two numbers from there. Whatever reads a `u128` through a
/// reference needs it, and so protects every function into which it is inlined.
#[inline(always)]
pub fn by_reference<T>(argument: &T) -> &T {
    if IS_TARGET { core::hint::black_box(argument) } else { argument }
}

/// For a field whose element is one number, so that any formula may be given several by value.
#[allow(clippy::assertions_on_constants, reason = "only the constants that call it may fail")]
pub(crate) const fn refuse_field() {
    assert!(
        !IS_TARGET,
        "on an AVR with over 128 KiB of flash the compiler gets this field's arithmetic wrong: \
         use `prime_field!` with a prime over 2^64, a curve of `qdsa`, or a chip with less flash"
    );
}

/// `impl_debug!(Name<T: Bound> { fields })` prints what `derive(Debug)` would. For two fields or
/// more, that calls a function of `core` with too many arguments.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_debug {
    ($name:ident $(<$parameter:ident: $bound:path>)? { $($field:ident),* }) => {
        impl $(<$parameter: $bound>)? core::fmt::Debug for $name $(<$parameter>)? {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let Self { $($field),* } = self;
                let mut fields = formatter.debug_struct(stringify!($name));
                fields $(.field(stringify!($field), $field))*.finish()
            }
        }
    };
}
