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

mod accumulator;
mod cantor;
mod chameleon;
mod curve;
mod curves;
mod decomposition;
mod divisor;
#[doc(hidden)]
pub mod formulas;
mod glv;
pub(crate) mod integer;
mod polynomial;
mod rosenhain;
mod window;

pub use curve::Curve;
pub use curves::*;
pub use divisor::{Divisor, DivisorError};
pub use formulas::Mumford;
pub use glv::{Glv, TableMethod};
pub use rosenhain::Rosenhain;
#[doc(hidden)]
pub use {
    decomposition::{Decomposition, SubScalar},
    glv::Automorphism,
};
