//! The surface of Gaudry and Schost, "Genus 2 point counting over prime fields".

use crate::formulas::{SmallSurface, Surface};
use kummer_core::{Modulus, Residue};
use kummer_field::fp127::{Fp127, P};
use kummer_field::word::words_for;

/// The squared Kummer surface (-11 : 22 : 19 : 3) over the field of 2^127 - 1 elements.
///
/// Its Jacobian and its twist's each have 16 times a 250-bit prime elements.
#[derive(Clone, Copy, Debug)]
pub struct GaudrySchost;

pub type Point = [Fp127; 4];
pub type Exponent = Residue<GaudrySchost, { words_for(256) }>;

/// The bits of the order N, and so of every scalar that a key or a signature holds.
pub const ORDER_BITS: usize = 250;

pub const GENERATOR: Point = [
    Fp127::from_u128(1),
    Fp127::from_u128(0x149b_ee75_c1a1_37a5_c004_edd0_22d1_4c30),
    Fp127::from_u128(0x67ae_6057_ed65_92db_fceb_7bab_6f9e_119c),
    Fp127::from_u128(0x5b63_69b4_c48d_5bd9_7955_96ac_0e36_5c9e),
];

impl Modulus for GaudrySchost {
    type Bytes = [u8; 32];
    const DECIMAL: &str =
        "1809251394333065553414675955050290598923508843635941313077767297801179626051";
}

impl Surface for GaudrySchost {
    type Field = Fp127;
    type Constant = i32;
    const MU: Point =
        [Fp127::from_u128(P - 11), Fp127::from_u128(22), Fp127::from_u128(19), Fp127::from_u128(3)];
    const EPSILON: [i32; 4] = [-114, 57, 66, 418];
    const DUAL_EPSILON: [i32; 4] = [-833, 2499, 1617, 561];
    const TORSION: u8 = 2;
}

impl SmallSurface for GaudrySchost {
    const SMALL_MU: [i32; 4] = [-11, 22, 19, 3];
}
