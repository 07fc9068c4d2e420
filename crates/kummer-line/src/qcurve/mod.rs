//! The x-line of Costello, Hisil and Smith, "Faster Compact Diffie-Hellman: Endomorphisms on the
//! x-line".
//!
//! The curve y^2 = x^3 + Ax^2 + x over F_p(i), p = 2^127 - 1, has 4N points and its twist has
//! 8N'. Both have an endomorphism ψ, with one formula for x, so a [`Multiscalar`] of two 128-bit
//! halves does the work of a 252-bit scalar.
//!
//! ```
//! use kummer_core::{Kummer, Scalar, Scheme};
//! use kummer_line::qcurve::{Basis, Multiscalar, QCurve1271};
//!
//! let m = <QCurve1271 as Scheme>::Scalar::reduce(&[0x5A; 64]);
//! let by_ladder = QCurve1271::multiply(&m.to_bytes(), &QCurve1271::GENERATOR);
//! let by_chain = Basis::new(&QCurve1271::GENERATOR).djb(&Multiscalar::decompose(&m));
//! assert_eq!(QCurve1271::encode(&by_ladder), QCurve1271::encode(&by_chain));
//! ```

mod basis;
mod chains;
pub(crate) mod curve;
pub(crate) mod djb;
#[cfg(feature = "papers")]
mod euclidean;
pub(crate) mod ladder;
mod multiscalar;
mod psi;
mod scheme;
#[cfg(test)]
mod tests;

pub use basis::Basis;
pub use curve::QCurve1271;
pub use multiscalar::Multiscalar;
pub use psi::Images;
#[doc(hidden)]
pub use scheme::Peer;
