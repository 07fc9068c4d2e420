//! The operations that handle secrets.

mod arithmetic;
mod files;
mod keys;

pub use files::readers_of_text;

pub struct Case {
    pub name: String,
    pub run: Box<dyn Fn()>,
}

impl Case {
    pub fn new(name: impl Into<String>, run: impl Fn() + 'static) -> Self {
        Self { name: name.into(), run: Box::new(run) }
    }
}

/// How much to run. A trace is thousands of times slower than taint.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Each curve's multiplications of the generator and of a peer.
    Kernels,
    /// Also the other operations on keys, and the batches.
    Operations,
    /// Also the protocols made of those, and the curve crates' own multiplications.
    Wide,
    /// Also every remainder that a batch can leave, and a long one.
    Everything,
}

impl Depth {
    pub fn of(method: &str, full: bool) -> Self {
        match (method, full) {
            ("trace", true) if cfg!(feature = "tables") => Self::Operations,
            ("trace", _) => Self::Kernels,
            (_, false) => Self::Wide,
            (_, true) => Self::Everything,
        }
    }

    /// The kernel depends on a batch's length: full vectors, a part of one, single calls for the
    /// last few, and bitslicing for many.
    fn batch_lengths(self) -> Vec<usize> {
        match self {
            Self::Kernels => vec![],
            Self::Operations | Self::Wide => vec![7],
            Self::Everything => (1..=9).chain([40]).collect(),
        }
    }
}

pub fn all(depth: Depth) -> Vec<Case> {
    let on_curves = [
        keys::on_curve::<qdsa::GaudrySchost>,
        keys::on_curve::<qdsa::Curve25519>,
        keys::on_curve::<qdsa::Kl2519>,
        keys::on_curve::<qdsa::Kl25519>,
        keys::on_curve::<qdsa::Kl2663>,
        keys::on_curve::<qdsa::Bkl251>,
        keys::on_curve::<qdsa::QCurve1271>,
    ];
    let mut cases: Vec<Case> = on_curves.into_iter().flat_map(|cases| cases(depth)).collect();
    if depth >= Depth::Operations {
        cases.extend(keys::of_x25519(depth));
    }
    if depth >= Depth::Wide {
        cases.extend(arithmetic::all());
    }
    if cfg!(debug_assertions) && depth < Depth::Everything {
        // In a debug build each takes up to two minutes under valgrind.
        cases.retain(|case| !case.name.contains("bitsliced"));
    }
    if !cfg!(feature = "tables") {
        // Only multiples of the generator use the tables.
        cases.retain(|case| case.name.contains("sign") || case.name.contains("generate"));
    }
    cases
}
