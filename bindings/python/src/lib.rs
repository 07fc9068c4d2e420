//! The Python module `qdsa`. Its types are in `qdsa.pyi`, and docs/python.md describes it.
#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod errors;
mod key_pair;
mod public_key;
mod signature;

use pyo3::prelude::*;

/// Diffie-Hellman and qDSA signatures from one key pair, on Kummer varieties.
#[pymodule(name = "qdsa")]
mod module {
    #[pymodule_export]
    use crate::batch::verify_batch;
    #[pymodule_export]
    use crate::errors::{DecryptionError, InvalidSignature};
    #[pymodule_export]
    use crate::key_pair::KeyPair;
    #[pymodule_export]
    use crate::public_key::{PreparedKey, PublicKey};
    #[pymodule_export]
    use crate::signature::Signature;
    use pyo3::{prelude::*, types::PyTuple};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let (py, names) = (module.py(), qdsa::any::Curve::ALL.iter().map(|curve| curve.name()));
        py.get_type::<InvalidSignature>().setattr("indices", PyTuple::empty(py))?;
        module.add("CURVES", PyTuple::new(py, names)?)
    }
}
