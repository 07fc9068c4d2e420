//! Memory of a size that the caller chooses. Where Rust and PyO3 would abort or panic for want of
//! it, these raise `MemoryError`.

use crate::errors::raise;
use pyo3::{prelude::*, types::PyBytes};
use qdsa::{Error, zeroize::Zeroizing};

/// An empty vector that can take `length` bytes without moving, which would leave a copy.
pub fn room(length: usize) -> PyResult<Zeroizing<Vec<u8>>> {
    let mut room = Vec::new();
    room.try_reserve_exact(length).map_err(|_| raise(Error::OutOfMemory))?;
    Ok(Zeroizing::new(room))
}

pub fn wiped_copy(bytes: &[u8]) -> PyResult<Zeroizing<Vec<u8>>> {
    let mut copy = room(bytes.len())?;
    copy.extend_from_slice(bytes);
    Ok(copy)
}

pub fn to_python<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |copy| {
        copy.copy_from_slice(bytes);
        Ok(())
    })
}
