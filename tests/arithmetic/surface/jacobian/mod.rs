//! The Jacobians, their GLV methods and their surfaces.

/// Runs a generic function on the given curves, or on all that have known answers.
macro_rules! on_curves {
    ($check:ident $arguments:tt: $($curve:ty),+) => {
        $($check::<$curve> $arguments;)+
    };
    ($check:ident $arguments:tt) => {
        on_curves!($check $arguments: Generic1271, Generic1271Montgomery, Generic128);
        on_curves!($check $arguments: Bk127, Bk128, Fkt127, Fkt128);
        on_curves!($check $arguments: GaudrySchostRosenhain, Kummer128Rosenhain, ChameleonRosenhain);
    };
}

mod common;
mod counts;
mod known_answers;
mod properties;
mod surfaces;
