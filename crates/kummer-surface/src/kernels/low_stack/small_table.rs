//! Multiples of the surface's generator from 3 KiB of table, by a comb on the Jacobian.
//!
//! The formulas fail when two divisors share a point or their sum has degree under 2, and then
//! give all zeros. That is so for about one scalar in 2^120, which a secret hash output never is.
//! Whoever chooses the scalar can find one, so verification falls back to the ladder.
//! `KUMMER_WRITE_TABLES=1 cargo test -p kummer-surface small_table` writes the table afresh.

use super::group_law::{add_mixed, double, project};
use crate::curves::GaudrySchost;
use crate::formulas::Surface;
use crate::jacobian::formulas::{Mumford, Projective};
use kummer_core::small_comb::Combs;
use kummer_core::{Scalar, Scheme};
use kummer_field::fp127::Fp127;
use kummer_field::{Field, Ring};

const COMBS: usize = 3;
/// An entry is u0, u1, v0 and v1.
type Table = Combs<COMBS, 8>;
static TABLE: Table = Table::from_bytes(include_bytes!("small_table.bin"));

#[inline(never)]
fn look_up(scalar: &[u8; 32], comb: usize, column: usize) -> Mumford<Fp127> {
    let mut words = [[0; 2]; 8];
    let is_negative = TABLE.look_up(&mut words, scalar, comb, column);
    let [u0, u1, mut v0, mut v1] = kummer_field::array!(4, |i| {
        let word = |j: usize| u128::from(words.as_flattened()[4 * i + j]) << (32 * j);
        Fp127::from_u128(word(0) | word(1) | word(2) | word(3))
    });
    for v in [&mut v1, &mut v0] {
        let mut negative = *v;
        Field::swap(is_negative, v, negative.mul_small_in_place(-1));
    }
    Mumford { u1, u0, v1, v0 }
}

/// Writes \[scalar\]G, or all zeros if a formula failed, in constant time.
#[inline(never)]
pub fn multiply(multiple: &mut [Fp127; 4], scalar: &<GaudrySchost as Scheme>::Scalar) {
    // A multiple and its negative have one image, and one of the two scalars is odd, or zero.
    let odd = (-scalar.even()).to_bytes();
    let top = Table::COLUMNS - 1;
    let mut sum = Projective { numerators: look_up(&odd, 0, top), z: Fp127::ONE };
    for column in (0..=top).rev() {
        for comb in usize::from(column == top)..COMBS {
            add_mixed(&mut sum, &mut look_up(&odd, comb, column));
        }
        if column > 0 {
            double(&mut sum);
        }
    }
    project(multiple, &mut sum);
    let is_zero = scalar.is_zero();
    for (x, identity) in multiple.iter_mut().zip(&GaudrySchost::MU) {
        Field::swap(is_zero, x, &mut { *identity });
    }
}

#[cfg(test)]
pub(super) mod tests {
    extern crate std;

    use super::*;
    use crate::jacobian::{Divisor, GaudrySchostRosenhain as Jacobian};
    use kummer_testkit::Random;
    use std::vec::Vec;

    type Exponent = <GaudrySchost as Scheme>::Scalar;

    fn build() -> Vec<u8> {
        let doubles = |p: &Divisor<Jacobian>| Some(p.double_vartime());
        let powers: Vec<_> =
            core::iter::successors(Some(Divisor::GENERATOR), doubles).take(Table::TERMS).collect();
        let entries = Table::terms().flat_map(|terms| {
            let entry = terms.iter().fold(Divisor::IDENTITY, |sum, term| {
                let power = powers[term.exponent];
                sum.add_vartime(&if term.is_negative { -power } else { power })
            });
            entry.coefficients()
        });
        entries.flat_map(Field::to_bytes).collect()
    }

    /// A scalar whose last addition is of a divisor to itself: twice an entry of the last comb.
    pub fn failing_scalar() -> Exponent {
        let two = Exponent::reduce(&[2]);
        let power = |exponent| (0..exponent).fold(two, |x: Exponent, _| x + x);
        let mut doubled_entries = Table::terms().map(|terms| {
            terms.iter().fold(Exponent::ZERO, |sum, term| match term.is_negative {
                true => sum - power(term.exponent),
                false => sum + power(term.exponent),
            })
        });
        doubled_entries
            .find(|scalar| {
                let mut multiple = GaudrySchost::MU;
                multiply(&mut multiple, scalar);
                multiple.iter().all(|x| x.is_zero().holds_vartime())
            })
            .unwrap()
    }

    #[test]
    fn the_table_is_what_its_curve_gives() {
        kummer_testkit::assert_table_bytes("src/kernels/low_stack/small_table.bin", &build());
        assert!(size_of_val(&TABLE) <= 4096);
    }

    #[test]
    fn multiples_equal_the_ladders() {
        let mut random = Random(4);
        let small = (0..4).map(|n| Exponent::reduce(&[n]));
        for scalar in small.chain((0..40).map(|_| Exponent::reduce(&random.bytes::<64>()))) {
            let mut multiple = GaudrySchost::MU;
            multiply(&mut multiple, &scalar);
            let generator = &<GaudrySchost as Scheme>::GENERATOR;
            let expected = super::super::tests::plain_multiple(&scalar.to_bytes(), generator);
            assert_eq!(GaudrySchost::encode(&multiple), expected);
        }
    }
}
