//! The Python module `qdsa`. Its types are in `package/qdsa/__init__.pyi`;
//! docs/python.md describes it.
#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod errors;
mod key_pair;
mod memory;
mod peer;
mod pieces;
mod public_key;
mod signature;
mod verifying;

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
    use crate::peer::PreparedPeer;
    #[pymodule_export]
    use crate::public_key::{PreparedKey, PublicKey, read_ring};
    #[pymodule_export]
    use crate::signature::Signature;
    #[pymodule_export]
    use crate::verifying::Verifier;
    use pyo3::{prelude::*, types::PyTuple};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let (py, names) = (module.py(), qdsa::any::Curve::ALL.iter().map(|curve| curve.name()));
        py.get_type::<InvalidSignature>().setattr("indices", PyTuple::empty(py))?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("CURVES", PyTuple::new(py, names)?)
    }
}
