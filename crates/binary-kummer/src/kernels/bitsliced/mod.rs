//! One ladder in each bit of a word.

mod karatsuba;
mod registers;
mod steps;
mod transpose;

use super::points::{Items, Point, normalize};
use crate::clamp::CLAMPED_BITS;
use crate::curves::{BED251_BASE, BKL251_BASE};
use kummer_field::backend::{Engine, Lanes};
use kummer_field::gf251::Gf251;
use kummer_field::guard::Wiped;
use kummer_field::{Field, array, dispatch};
use registers::{Register, Registers};
use steps::ladder;

/// Any number of multiplications by clamped scalars.
pub struct Batch<'a> {
    pub scalars: &'a dyn Fn(usize) -> &'a [u8; 32],
    /// `None` for the fixed base.
    pub points: Option<&'a [Gf251]>,
    pub results: &'a mut [Gf251],
}

impl Batch<'_> {
    pub fn run<const IS_EDWARDS: bool>(self) {
        dispatch!(|engine| self.run_on::<_, IS_EDWARDS>(engine));
    }

    fn run_on<E: Engine, const IS_EDWARDS: bool>(self, engine: E) {
        let (Batch { scalars, points, results }, width) = (self, 64 * E::Words::COUNT);
        let base = if IS_EDWARDS { BED251_BASE } else { BKL251_BASE };
        for (results, first) in results.chunks_mut(width).zip((0..).step_by(width)) {
            Registers::<E::Words>::with(engine, &mut |r| {
                let point = |i| points.map_or(base, |points| points[first + i]);
                load(r, results.len(), &|i| scalars(first + i), &point);
                ladder::<_, IS_EDWARDS>(r, CLAMPED_BITS, points.is_none());
                let mut points = Wiped::new([[Gf251::ZERO; 2]; 64]);
                for (lane, results) in results.chunks_mut(64).enumerate() {
                    unload(r, lane, &mut points[..]);
                    normalize(&points[..results.len()], results);
                }
            });
        }
    }
}

/// Writes the multiples of at most 64 items on BKL251 by the low `length` bits of their scalars.
pub fn multiply_points<W: Lanes>(
    cpu: W::Cpu,
    items: Items<'_>,
    length: usize,
    points: &mut [Point],
) {
    Registers::<W>::with(cpu, &mut |r| {
        load(r, points.len(), &|i| items(i).0, &|i| *items(i).1);
        ladder::<W, false>(r, length, false);
        unload(r, 0, points);
    });
}

fn load<'a, W: Lanes>(
    r: &mut Registers<'_, W>,
    count: usize,
    scalar: &dyn Fn(usize) -> &'a [u8; 32],
    point: &dyn Fn(usize) -> Gf251,
) {
    let words = |i| array!(4, |j| u64::from_le_bytes(scalar(i).as_chunks().0[j]));
    r.load(Register::Scalars, count, &words);
    r.load(Register::Base, count, &|i| point(i).to_words());
    r.add(Register::X2, Register::X2, Register::Base);
}

/// Fills `points` with the ladder's results in `lane`.
fn unload<W: Lanes>(r: &Registers<'_, W>, lane: usize, points: &mut [Point]) {
    let mut words = Wiped::new([[0; 64]; 4]);
    for (coordinate, register) in [Register::X1, Register::Z1].into_iter().enumerate() {
        r.unload(register, lane, &mut words);
        for (i, point) in points.iter_mut().enumerate() {
            point[coordinate] = Gf251::from_words(array!(4, |j| words[j][i]));
        }
    }
}
