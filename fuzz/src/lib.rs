//! What each fuzz target checks. `scripts/fuzz` runs them.
//!
//! The checks are a library so that the generic code under them is compiled once for all targets.

/// An array of `$function::<C>`, for the seven curves.
macro_rules! on_curves {
    ($function:ident) => {
        [
            $function::<qdsa::GaudrySchost>,
            $function::<qdsa::Curve25519>,
            $function::<qdsa::Kl2519>,
            $function::<qdsa::Kl25519>,
            $function::<qdsa::Kl2663>,
            $function::<qdsa::Bkl251>,
            $function::<qdsa::QCurve1271>,
        ]
    };
}

/// Calls a function on the curve that the input's first byte chooses, with the rest of the input.
macro_rules! on_chosen_curve {
    ($function:ident, $data:expr) => {{
        let mut input = $crate::input::Input($data);
        input.choose(&on_curves!($function))(input)
    }};
}

pub mod age;
pub mod any;
pub mod backends;
pub mod bare;
pub mod batch;
pub mod bytes;
pub mod compression;
pub mod hpke;
pub mod pem;
pub mod prepared;
pub mod protected;
pub mod serde;
pub mod text;
pub mod verify;
pub mod x25519;

mod input;

use kummer_core::{Kummer, Scalar, Scheme, plain_ladder};
use qdsa::Backend;

/// A curve with its arithmetic, which takes scalars that no hash would ever give.
trait Curve: qdsa::Curve {
    type Arithmetic: Scheme;
}

macro_rules! arithmetic {
    ($($curve:ident in $($module:ident)::+),*) => {$(
        impl Curve for qdsa::$curve {
            type Arithmetic = $($module)::+::$curve;
        }
    )*};
}
arithmetic!(GaudrySchost in kummer_surface, Curve25519 in kummer_line, Kl2519 in kummer_line,
    Kl25519 in kummer_line, Kl2663 in kummer_line, Bkl251 in binary_kummer,
    QCurve1271 in kummer_line::qcurve);

type ScalarBytes<K> = <<K as Scheme>::Scalar as Scalar>::Bytes;

/// \[scalar\]P by the generic ladder, which shares no kernel with the back ends.
fn reference_multiple<K: Kummer>(scalar: &[u8], p: &K::Point) -> K::Point {
    plain_ladder::<K>(scalar, 8 * scalar.len(), p)
}

/// Runs `check` on each back end that the CPU has, slowest first.
fn on_each_backend(mut check: impl FnMut(Backend)) {
    for &backend in Backend::ALL {
        Backend::limit(backend);
        if Backend::active() == backend {
            check(backend);
        }
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
