//! Multiples of Curve25519's generator from 3 KiB of table, in place.
//!
//! The comb runs on Ed25519's curve -x² + y² = 1 + d x² y², where u = (1 + y) / (1 - y), with the
//! complete formulas of Hisil, Wong, Carter and Dawson, "Twisted Edwards Curves Revisited".
//! `KUMMER_WRITE_TABLES=1 cargo test -p kummer-line small_table` writes the table afresh.

use crate::curves::Curve25519;
use kummer_core::small_comb::Combs;
use kummer_core::{Scalar, Scheme};
use kummer_field::pseudo_mersenne::Fp25519;
use kummer_field::{Field, Mask, Ring};

const COMBS: usize = 2;
/// An entry is (y + x) / 2, (y - x) / 2 and d x y.
type Table = Combs<COMBS, 12>;
static TABLE: Table = Table::from_bytes(include_bytes!("small_table.bin"));

/// (X, Y, Z, T) for the point (X/Z, Y/Z), with T = XY/Z.
type Extended = [Fp25519; 4];

/// Takes (e, h, g, f) to the point (e/g, h/f).
#[inline(never)]
fn complete([e, h, g, f]: &mut Extended) {
    let mut t = *e;
    t.mul_in_place(h);
    e.mul_in_place(f);
    h.mul_in_place(g);
    g.mul_in_place(f);
    *f = t;
}

#[inline(never)]
fn double(point: &mut Extended) {
    let [x, y, z, t] = point;
    *t = *z;
    t.square_in_place().mul_small_in_place(2);
    *z = *x;
    x.add_in_place(y).square_in_place();
    Ring::butterfly(y.square_in_place(), z.square_in_place());
    x.sub_in_place(y);
    t.sub_in_place(z);
    complete(point);
}

/// Adds an entry, or subtracts it. It is left with another value.
#[inline(never)]
fn add(point: &mut Extended, [plus, minus, product]: &mut [Fp25519; 3], is_negative: Mask) {
    let [x, y, z, t] = point;
    Field::swap(is_negative, plus, minus);
    Ring::butterfly(y, x);
    Ring::butterfly(y.mul_in_place(plus), x.mul_in_place(minus));
    Ring::butterfly(z, t.mul_in_place(product));
    Field::swap(is_negative, z, t);
    complete(point);
}

#[inline(never)]
fn look_up(entry: &mut [Fp25519; 3], scalar: &[u8; 32], comb: usize, column: usize) -> Mask {
    let mut words = [[0; 2]; 12];
    let is_negative = TABLE.look_up(&mut words, scalar, comb, column);
    for (element, words) in entry.iter_mut().zip(words.as_flattened().as_chunks::<8>().0) {
        let bytes: [[u8; 4]; 8] = kummer_field::array!(8, |i| words[i].to_le_bytes());
        *element = Fp25519::from_low_bits(&bytes.as_flattened().as_chunks().0[0]);
    }
    is_negative
}

/// Writes \[scalar\]G as a point of the line, in constant time.
#[inline(never)]
pub fn multiply([u, w]: &mut [Fp25519; 2], scalar: &<Curve25519 as Scheme>::Scalar) {
    // A multiple and its negative have one image, and one of the two scalars is odd, or zero.
    let odd = (-scalar.even()).to_bytes();
    let mut sum = [Fp25519::ZERO, Fp25519::ONE, Fp25519::ONE, Fp25519::ZERO];
    let mut entry = [Fp25519::ZERO; 3];
    for column in (0..Table::COLUMNS).rev() {
        for comb in 0..COMBS {
            let is_negative = look_up(&mut entry, &odd, comb, column);
            add(&mut sum, &mut entry, is_negative);
        }
        if column > 0 {
            double(&mut sum);
        }
    }
    (*u, *w) = (sum[2], sum[1]);
    Ring::butterfly(u, w);
    Field::swap(scalar.is_zero(), w, &mut { Fp25519::ZERO });
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use kummer_field::PrimeField;
    use kummer_testkit::Random;
    use std::vec::Vec;

    /// The table, by the affine addition law.
    fn build() -> Vec<u8> {
        let one = Fp25519::ONE;
        let d = one.mul_small(-121_665) * one.mul_small(121_666).invert();
        let add = |[x, y]: [Fp25519; 2], [u, v]: [Fp25519; 2]| {
            let cross = d * x * y * u * v;
            [(x * v + y * u) * (one + cross).invert(), (y * v + x * u) * (one - cross).invert()]
        };
        let y = one.mul_small(4) * one.mul_small(5).invert();
        let (x, _) = ((y.square() - one) * (d * y.square() + one).invert()).sqrt();
        let generator = [Ring::select(x.is_odd(), -x, x), y];
        let powers: Vec<_> = core::iter::successors(Some(generator), |&p| Some(add(p, p)))
            .take(Table::TERMS)
            .collect();

        let half = one.double().invert();
        let entries = Table::terms().flat_map(|terms| {
            let [x, y] = terms.iter().fold([Fp25519::ZERO, one], |sum, term| {
                let [x, y] = powers[term.exponent];
                add(sum, [if term.is_negative { -x } else { x }, y])
            });
            [(y + x) * half, (y - x) * half, d * x * y]
        });
        entries.flat_map(Field::to_bytes).collect()
    }

    #[test]
    fn the_table_is_what_its_curve_gives() {
        kummer_testkit::assert_table_bytes("src/kernels/low_stack/small_table.bin", &build());
        assert!(size_of_val(&TABLE) <= 4096);
    }

    #[test]
    fn multiples_equal_the_ladders() {
        let mut random = Random(4);
        let small = (0..4).map(|n| Scalar::reduce(&[n]));
        for scalar in small.chain((0..40).map(|_| Scalar::reduce(&random.bytes::<64>()))) {
            let mut multiple = Curve25519::GENERATOR;
            multiply(&mut multiple, &scalar);
            let expected =
                super::super::tests::plain_multiple(&scalar.to_bytes(), &Curve25519::GENERATOR);
            assert_eq!(Curve25519::encode(&multiple), expected);
            assert!(!multiple[0].is_zero().holds_vartime());
        }
    }
}
