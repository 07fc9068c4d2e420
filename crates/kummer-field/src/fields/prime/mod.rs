//! The integers modulo any odd prime of your choice: see [`prime_field!`](crate::prime_field).

mod constants;
mod element;

pub use element::Fp;
#[doc(hidden)]
pub use {
    crate::word::words_for,
    constants::{Montgomery, Prime, bits_of, length},
};

/// Defines the field [`Fp`] of a prime written in decimal, and a type that stands for the prime.
///
/// ```
/// use kummer_field::{Field, PrimeField, prime_field};
///
/// prime_field! {
///     /// The integers modulo 2^130 - 5.
///     pub type Fq, modulo Q = "1361129467683753853853498429727072845819";
/// }
///
/// const MINUS_THREE: Fq = Fq::from_decimal_vartime("-3").unwrap();
///
/// let mut x = Fq::from(5) + MINUS_THREE;
/// x *= x;
/// assert_eq!(x * x.invert(), Fq::ONE);
/// assert_eq!(format!("{x:?}"), "4");
/// assert!(x.sqrt().1.holds_vartime());
/// assert_eq!(x.to_bytes().len(), 17);
/// ```
///
/// A modulus that is even or 1, or that fails Euler's test to a few small bases, stops the build of
/// a program that computes with it. That catches a mistyped digit, and is no proof of primality.
///
/// ```compile_fail,E0080
/// kummer_field::prime_field!(type Fq, modulo Q = "1729";);
/// let _ = Fq::from(2) * Fq::from(3);
/// ```
#[macro_export]
macro_rules! prime_field {
    ($(#[$attribute:meta])* $visibility:vis type $field:ident, modulo $prime:ident = $decimal:expr $(;)?) => {
        #[doc = concat!("The modulus of [`", stringify!($field), "`].")]
        #[derive(Clone, Copy, Debug)]
        $visibility enum $prime {}

        impl $crate::prime::Prime for $prime {
            const DECIMAL: &'static str = $decimal;
        }

        $(#[$attribute])*
        $visibility type $field = $crate::prime::Fp<
            $prime,
            { $crate::prime::words_for($crate::prime::bits_of::<{ $decimal.len() }>($decimal)) },
            { $crate::prime::bits_of::<{ $decimal.len() }>($decimal).div_ceil(8) },
        >;
    };
}
