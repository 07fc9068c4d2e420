//! Jacobians of genus-2 curves, after Bos, Costello, Hisil and Lauter, "Fast cryptography in
//! genus 2".
//!
//! A [`Divisor`] is an element of the Jacobian of a [`Curve`]. Its arithmetic is variable-time,
//! so it is for public data only.
//!
//! ```
//! use kummer_surface::jacobian::{Divisor, Fkt127, TableMethod};
//!
//! let (generator, scalar) = (Divisor::<Fkt127>::GENERATOR, [0x5a; 32]);
//! let multiple = generator.multiply_glv_vartime::<4>(&scalar, TableMethod::Windows);
//! assert_eq!(multiple, generator.multiply_vartime(&scalar));
//! ```

#[cfg(feature = "papers")]
mod accumulator;
#[cfg(feature = "papers")]
mod cantor;
#[cfg(feature = "papers")]
mod chameleon;
mod curve;
#[macro_use]
mod curves;
#[cfg(feature = "papers")]
mod decomposition;
#[cfg(feature = "papers")]
mod divisor;
#[doc(hidden)]
pub mod formulas;
#[cfg(feature = "papers")]
mod glv;
pub(crate) mod integer;
#[cfg(feature = "papers")]
mod polynomial;
#[cfg(feature = "papers")]
mod rosenhain;
#[cfg(test)]
pub(crate) mod toy;
#[cfg(feature = "papers")]
mod window;

pub use curve::{Curve, Rosenhain};
pub use curves::*;
#[cfg(feature = "papers")]
pub use divisor::{Divisor, DivisorError};
pub use formulas::Mumford;
#[cfg(feature = "papers")]
pub use glv::{Glv, TableMethod};
#[cfg(feature = "papers")]
#[doc(hidden)]
pub use {
    decomposition::{Decomposition, SubScalar},
    glv::Automorphism,
};
