//! Long work: other threads run during it, and Ctrl-C is heard between its pieces.

use crate::arguments::{Bytes, view_of};
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySlice};

/// The bytes from which hashing counts as long work. Below this, taking the lock back from a busy
/// thread would cost far more than the work.
const LONG: usize = 2048;
/// The bytes in a piece, which take some 10 ms to hash.
pub const PIECE: usize = 4 << 20;

/// Runs `work` on so many bytes, letting other threads run if they are many.
pub fn on_bytes<T: Ungil>(py: Python<'_>, length: usize, work: impl Ungil + FnOnce() -> T) -> T {
    if length < LONG { work() } else { py.detach(work) }
}

pub fn in_pieces(py: Python<'_>, bytes: &[u8], mut take: impl Send + FnMut(&[u8])) -> PyResult<()> {
    bytes.chunks(PIECE).try_for_each(|piece| {
        on_bytes(py, piece.len(), || take(piece));
        py.check_signals()
    })
}

/// A message to verify. It is read once, so a long one needs no copy of the whole.
pub enum Source<'py> {
    Short(Bytes),
    Long(Bound<'py, PyAny>),
}

impl<'py> Source<'py> {
    pub fn of(name: &str, object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let length = match object.cast::<PyBytes>() {
            Ok(bytes) => bytes.as_bytes().len(),
            Err(_) => view_of(name, object)?.getattr("nbytes")?.extract()?,
        };
        if length <= PIECE {
            Bytes::of(name, object).map(Self::Short)
        } else {
            Ok(Self::Long(object.clone()))
        }
    }

    pub fn read(&self, py: Python<'_>, mut take: impl Send + FnMut(&[u8])) -> PyResult<()> {
        let object = match self {
            Self::Short(bytes) => return in_pieces(py, bytes, take),
            Self::Long(object) => object,
        };
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return in_pieces(py, bytes.as_bytes(), take);
        }
        // A view is cut along its first dimension, whose items need not be single bytes.
        let view = view_of("message", object)?;
        let (items, length) = (view.len()?, view.getattr("nbytes")?.extract::<usize>()?);
        let step = (PIECE / (length / items.max(1)).max(1)).max(1);
        (0..items).step_by(step).try_for_each(|start| {
            let end = items.min(start + step);
            let piece = view.get_item(PySlice::new(py, start as isize, end as isize, 1))?;
            in_pieces(py, piece.call_method0("tobytes")?.cast::<PyBytes>()?.as_bytes(), &mut take)
        })
    }
}
