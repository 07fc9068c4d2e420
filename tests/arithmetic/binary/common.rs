//! What the tests of this crate share.

use kummer_field::Field;
use kummer_field::gf251::Gf251;

/// The residue of any 32 bytes.
pub fn element(bytes: [u8; 32]) -> Gf251 {
    Gf251::from_bytes(&bytes).0
}

/// X / Z on portable code, and zero if Z is.
pub fn encode([x, z]: [Gf251; 2]) -> [u8; 32] {
    (x * z.invert()).to_bytes()
}
