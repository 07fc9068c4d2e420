//! The Kummer surfaces that have no keys, and what ties a surface to its curve.
//!
//! They follow Bos, Costello, Hisil and Lauter, "Fast cryptography in genus 2". Their ladders
//! are constant-time.
//!
//! ```
//! use kummer_core::Kummer;
//! use kummer_surface::jacobian::{Divisor, Kummer128Rosenhain};
//! use kummer_surface::surfaces::Kummer128;
//!
//! let (divisor, scalar) = (Divisor::<Kummer128Rosenhain>::GENERATOR, [0x5a; 32]);
//! let on_surface = Kummer128::multiply(&scalar, &divisor.project_vartime());
//! let on_jacobian = divisor.multiply_vartime(&scalar).project_vartime();
//! assert_eq!(Kummer128::encode(&on_surface)?, Kummer128::encode(&on_jacobian)?);
//! # Ok::<(), kummer_core::PointError>(())
//! ```

mod constants;
mod named;

pub use constants::{ConstantsError, rosenhain_invariants_vartime, surface_identity_vartime};
#[doc(hidden)]
pub use named::GaudrySchostMontgomery;
pub use named::{CHAMELEON_TWIST_ORDER, Chameleon, Kummer128};
