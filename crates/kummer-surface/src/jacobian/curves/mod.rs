//! The named curves. The tests recompute or check every constant.

#[macro_use]
mod declare;
mod generic;
mod glv;
mod rosenhain;

pub use generic::{Generic128, Generic1271, Generic1271Montgomery};
pub use glv::{Bk127, Bk128, ChameleonBk, Fkt127, Fkt128};
pub use rosenhain::{ChameleonRosenhain, GaudrySchostRosenhain, Kummer128Rosenhain};
