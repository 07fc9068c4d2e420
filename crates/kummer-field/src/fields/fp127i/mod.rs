//! The field F_p(i), where p = 2^127 - 1 and i^2 = -1.

mod complex;
mod element;
mod limbs;

pub use complex::Complex;
pub use element::Fp127i;
#[doc(hidden)]
pub use limbs::ComplexLimbs;
