//! The left-to-right ladder on bitsliced registers: the paper's Tables 8 and 9.

use super::registers::Register::{Base, T1, T2, X1, X2, Z1, Z2};
use super::registers::Registers;
use crate::curves::{B, D, SMALL_BASE};
use kummer_field::backend::Lanes;

/// Doubles (X1 : Z1) and adds it to (X2 : Z2), on BKL251.
fn line_step<W: Lanes>(r: &mut Registers<'_, W>, is_fixed: bool) {
    r.add(T1, X1, Z1);
    r.add(T2, X2, Z2);
    r.mul(T2, T1, T2);
    r.mul(X2, X1, X2);
    r.mul(Z2, Z1, Z2);
    r.add(X2, X2, Z2);
    r.add(T2, T2, X2);
    r.square(X2, X2);
    r.square(T2, T2);
    if is_fixed {
        r.mul_word::<SMALL_BASE>(Z2, T2)
    } else {
        r.mul(Z2, T2, Base)
    }
    r.mul(Z1, X1, Z1);
    r.square(Z1, Z1);
    r.square(T1, T1);
    r.square(T1, T1);
    r.mul_word::<B>(X1, T1);
}

/// The same on BEd251, whose fixed base is no cheaper than another.
fn edwards_step<W: Lanes>(r: &mut Registers<'_, W>) {
    r.add(T1, X1, Z1);
    r.mul(T1, X1, T1);
    r.add(T2, X2, Z2);
    r.mul(T2, X2, T2);
    r.mul(T2, T1, T2);
    r.mul(X2, Z1, Z2);
    r.square(X2, X2);
    r.mul_word::<D>(Z2, X2);
    r.add(Z2, Z2, T2);
    r.mul(X2, Z2, Base);
    r.add(X2, X2, T2);
    r.square(X1, T1);
    r.square(T1, Z1);
    r.square(T1, T1);
    r.mul_word::<D>(Z1, T1);
    r.add(Z1, Z1, X1);
}

/// Leaves in (X1 : Z1) the multiple of each base by the low `length` bits of its scalar. X2 must
/// hold the bases, and X1, Z1 and Z2 zero. `is_fixed` says that every base is the curve's own.
pub fn ladder<W: Lanes, const IS_EDWARDS: bool>(
    r: &mut Registers<'_, W>,
    length: usize,
    is_fixed: bool,
) {
    r.set_low_bit(if IS_EDWARDS { Z1 } else { X1 });
    r.set_low_bit(Z2);
    r.swap_points(length, length);
    for index in (0..length).rev() {
        if IS_EDWARDS {
            edwards_step(r)
        } else {
            line_step(r, is_fixed)
        }
        r.swap_points(index, length);
    }
}
