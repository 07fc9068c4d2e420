//! The left-to-right ladder on bitsliced registers: the paper's Tables 8 and 9.

use super::registers::Register::{self, Base, T1, T2, X1, X2, Z1, Z2};
use super::registers::Registers;
use crate::formulas::{Edwards, Line};
use kummer_field::backend::Lanes;

/// A curve's ladder step, in place.
pub trait SlicedStep {
    /// Which coordinate of the identity is 1.
    const ONE_IN_IDENTITY: Register;

    /// Doubles (X1 : Z1) and adds it to (X2 : Z2). `times_base` sets one register to another's
    /// product with the base.
    fn step<W: Lanes>(r: &mut Registers<'_, W>, times_base: TimesBase<W>);
}

pub type TimesBase<W> = fn(&mut Registers<'_, W>, Register, Register);

/// The [`TimesBase`] of a variable base.
pub fn times_base<W: Lanes>(r: &mut Registers<'_, W>, to: Register, a: Register) {
    r.mul(to, a, Base);
}

impl<const B: u64> SlicedStep for Line<B> {
    const ONE_IN_IDENTITY: Register = X1;

    fn step<W: Lanes>(r: &mut Registers<'_, W>, times_base: TimesBase<W>) {
        r.add(T1, X1, Z1);
        r.add(T2, X2, Z2);
        r.mul(T2, T1, T2);
        r.mul(X2, X1, X2);
        r.mul(Z2, Z1, Z2);
        r.add(X2, X2, Z2);
        r.add(T2, T2, X2);
        r.square(X2, X2);
        r.square(T2, T2);
        times_base(r, Z2, T2);
        r.mul(Z1, X1, Z1);
        r.square(Z1, Z1);
        r.square(T1, T1);
        r.square(T1, T1);
        r.mul_word::<B>(X1, T1);
    }
}

impl<const D: u64> SlicedStep for Edwards<D> {
    const ONE_IN_IDENTITY: Register = Z1;

    fn step<W: Lanes>(r: &mut Registers<'_, W>, times_base: TimesBase<W>) {
        r.add(T1, X1, Z1);
        r.mul(T1, X1, T1);
        r.add(T2, X2, Z2);
        r.mul(T2, X2, T2);
        r.mul(T2, T1, T2);
        r.mul(X2, Z1, Z2);
        r.square(X2, X2);
        r.mul_word::<D>(Z2, X2);
        r.add(Z2, Z2, T2);
        times_base(r, X2, Z2);
        r.add(X2, X2, T2);
        r.square(X1, T1);
        r.square(T1, Z1);
        r.square(T1, T1);
        r.mul_word::<D>(Z1, T1);
        r.add(Z1, Z1, X1);
    }
}

/// Leaves in (X1 : Z1) the multiple of each base by the low `length` bits of its scalar. X2 must
/// hold the bases, and X1, Z1 and Z2 zero.
pub fn ladder<C: SlicedStep, W: Lanes>(
    r: &mut Registers<'_, W>,
    length: usize,
    base: TimesBase<W>,
) {
    r.set_low_bit(C::ONE_IN_IDENTITY);
    r.set_low_bit(Z2);
    r.swap_points(length, length);
    for index in (0..length).rev() {
        C::step(r, base);
        r.swap_points(index, length);
    }
}
