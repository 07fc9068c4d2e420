//! The named curves. The tests recompute or check every constant.

#[macro_use]
pub(super) mod declare;
mod gaudry_schost;
#[cfg(feature = "papers")]
mod generic;
#[cfg(feature = "papers")]
mod glv;
#[cfg(feature = "papers")]
mod rosenhain;

pub use gaudry_schost::GaudrySchostRosenhain;
#[cfg(feature = "papers")]
pub use generic::{Generic128, Generic1271, Generic1271Montgomery};
#[cfg(feature = "papers")]
pub use glv::{Bk127, Bk128, ChameleonBk, Fkt127, Fkt128};
#[cfg(feature = "papers")]
pub use rosenhain::{ChameleonRosenhain, Kummer128Rosenhain};
