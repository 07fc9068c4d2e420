//! The curve's constants.

use kummer_core::{Modulus, Residue};
use kummer_field::fp127i::Fp127i;
use kummer_field::word::words_for;

/// The x-line of the curve and its twist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QCurve1271;

pub type Point = [Fp127i; 2];
pub type QScalar = Residue<QCurve1271, { words_for(256) }>;

/// (A + 2) / 4.
pub const A24: Fp127i = Fp127i::new(138885026181490892570019884685243450651, 603977727);

impl QCurve1271 {
    /// The coefficient A.
    pub const A: Fp127i = Fp127i::new(45116554344555875085017627593321485421, 2415910908);
}

impl Modulus for QCurve1271 {
    type Bytes = [u8; 32];
    const DECIMAL: &'static str =
        "7237005577332262213973186563042994240663531759242868456656956079296274323251";
}
