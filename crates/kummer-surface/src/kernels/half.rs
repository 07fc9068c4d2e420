//! The step of the half ladder of Robert and Sarkis, on single elements and on each multiplier.
//!
//! A doubling is two isogenies, from the surface to its dual and back. The half ladder applies one
//! for each bit, and takes the difference of its two points from a table. In the coordinates of
//! [`reflection`](super::reflection), with ρ the reflection, a step on the chosen point X is
//!
//! ```text
//! double = ρ(X² / μ),   sum = ρ(R S / μ) μ' / Z
//! ```
//!
//! where μ is this side's identity, and μ' and Z are the other side's identity and difference. Every
//! state holds the last double, and the last sum without its factor μ' / Z, which the next step applies.

use super::eight_lanes::{PRODUCT_BIAS, first_twice, reflect_lanes};
use super::reflection::{DUAL_EPSILON, EPSILON};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{SmallSurface, mul};
use kummer_core::table::Row;
use kummer_field::backend::{Lanes, Lanes52};
use kummer_field::fp127::products32::{self, Factor, Limbs5, carry_along};
use kummer_field::fp127::products52::{Columns, Form, Limbs3, aligned};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{FieldLanes, Mask, Ring, array};

/// The constants of the surface or of its dual, each laid out as a row of the table.
pub struct Side {
    /// μ.
    pub identity: Row,
    /// 1/μ.
    pub reciprocal: Row,
}

impl Side {
    const fn new(identity: [i32; 4], [a, b, c, d]: [u64; 4]) -> Self {
        let (mut magnitudes, mut i) = ([0; 8], 0);
        while i < 4 {
            magnitudes[i] = identity[i].unsigned_abs() as u64;
            i += 1;
        }
        Self { identity: Row(magnitudes), reciprocal: Row([a, b, c, d, 0, 0, 0, 0]) }
    }
}

/// In the order in which the steps meet them.
pub static SIDES: [Side; 2] =
    [Side::new(GaudrySchost::DUAL_MU, DUAL_EPSILON), Side::new(GaudrySchost::SMALL_MU, EPSILON)];

/// What one step reads. A row has the low words of four elements, and then their high words.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub side: &'a Side,
    /// 1/Z, with 1 as its first coordinate. It takes the last sum to S / μ.
    pub factor: &'a Row,
    /// μ/Z², which takes the square of the last sum to S² / μ.
    pub square_factor: &'a Row,
}

pub fn to_row(p: Point) -> Row {
    Row(array!(8, |i| p[i % 4].words()[i / 4]))
}

#[inline(always)]
pub fn from_row(Row(words): &Row) -> Point {
    array!(4, |i| Fp127::from_u128(u128::from(words[4 + i] << 1 >> 1) << 64 | u128::from(words[i])))
}

/// The state of a half ladder.
pub trait HalfLadder {
    /// Adds the last double and the last sum. Doubles the sum where `swap` holds, else the double.
    fn step(&mut self, entry: Entry<'_>, swap: Mask);

    /// The last double, if the swaps so far cancel out.
    fn double(&self) -> Point;
}

/// The double and the sum at the start: the identity, and what the first factor makes a point of.
#[inline(always)]
fn start() -> [Point; 2] {
    [from_row(&SIDES[0].identity), [Fp127::from_u128(1); 4]]
}

#[cfg_attr(not(unoptimised), inline(always))]
pub fn reflect([a, b, c, d]: Point) -> Point {
    let (ab, cd, b_a, d_c) = (a + b, c + d, b - a, d - c);
    [cd + b_a, cd - b_a, ab + d_c, ab - d_c]
}

/// On single elements.
pub struct OneLane {
    pub double: Point,
    pub sum: Point,
}

impl OneLane {
    pub fn start() -> Self {
        let [double, sum] = start();
        Self { double, sum }
    }
}

impl HalfLadder for OneLane {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn step(&mut self, Entry { side, factor, .. }: Entry<'_>, swap: Mask) {
        let factor = from_row(factor);
        let scaled = array!(4, |i| if i == 0 { self.sum[0] } else { self.sum[i] * factor[i] });
        let sum = mul(self.double, scaled);
        // `mul_small` wants a public constant. The cast shows that half of this product is zeros.
        let small = |row: &Row, i: usize| Fp127::from_u128((row.0[i] as u16).into());
        let double = array!(4, |i| Fp127::select(swap, scaled[i], self.double[i]).square()
            * Fp127::select(swap, small(&side.identity, i), small(&side.reciprocal, i)));
        (self.sum, self.double) = (reflect(sum), reflect(double));
    }

    fn double(&self) -> Point {
        self.double
    }
}

/// On 32-bit multipliers, with a coordinate in each lane.
pub struct FourLanes<V> {
    /// Bound: a limb is under 2^width + 2^20.
    pub double: Limbs5<V>,
    /// Bound: a limb is under 2^32.
    pub sum: Limbs5<V>,
}

impl<V: Lanes> FourLanes<V> {
    #[inline(always)]
    pub fn start(cpu: V::Cpu) -> Self {
        let [double, sum] =
            array!(2, |which| Limbs::from_elements(cpu, &array!(8, |i| start()[which][i % 4])));
        Self { double, sum }
    }

    /// The step, for a `factor` whose limbs are within their widths.
    #[inline(always)]
    pub fn advance(&mut self, side: &Side, factor: Limbs5<V>, swap: Mask) {
        let (cpu, double) = (factor.cpu(), self.double);
        let swap = V::from_mask(cpu, swap);
        let scaled = products32::carry(Factor::new(factor).mul(self.sum));
        let sum = reflect_lanes(Factor::new(double).mul(scaled), Some(1 << 31));
        // Its partner in the next product is reduced, so five carries are enough.
        self.sum = carry_along(sum, [4, 3, 0, 1, 2]);
        let chosen = Limbs(array!(5, |i| swap.select(scaled.0[i], double.0[i])));
        let constants =
            swap.select(V::load(cpu, &side.identity.0), V::load(cpu, &side.reciprocal.0));
        let double = products32::mul_small(products32::square(chosen).carry(), constants);
        self.double = reflect_lanes(double, Some(1 << 17)).carry();
    }
}

impl<V: Lanes> HalfLadder for FourLanes<V> {
    #[inline(always)]
    fn step(&mut self, Entry { side, factor: Row(words), .. }: Entry<'_>, swap: Mask) {
        let cpu = self.sum.cpu();
        self.advance(
            side,
            Limbs::from_halves(V::load(cpu, words), V::load(cpu, &words[4..])),
            swap,
        );
    }

    #[inline(always)]
    fn double(&self) -> Point {
        let [a, b, c, d, ..] = self.double.to_elements();
        [a, b, c, d]
    }
}

/// On 52-bit multipliers, with both points in one vector.
///
/// The points never change places. Each is multiplied by a factor that moves to meet it, and then by
/// the chosen point.
pub struct EightLanes<V> {
    /// Bound: a limb is under 2^width + 2^20.
    pub points: Limbs3<V>,
    /// Whether the double is in the upper half.
    pub flipped: Mask,
}

/// `a * b` in limbs under 2^47, for a carried `a` and a `b` whose limbs are within their widths.
///
/// Each term is shifted so that the multiplier cuts it at the end of its limb, which saves a carry.
#[inline(always)]
fn mul_aligned<V: Lanes52>(a: Limbs3<V>, b: Limbs3<V>) -> Limbs3<V> {
    let b = array!(3, |i| b.0[i].shl(9));
    // A term that wraps has a factor 4, and the last limb is two bits shorter.
    let terms = array!(3, |i| array!(3, |column| (
        if i > column || column == 2 { a.0[i].shl(2) } else { a.0[i] },
        b[(column + 3 - i) % 3]
    )));
    aligned(terms, Form::Plus(Limbs::multiple_of_p(a.cpu(), 0)))
}

impl<V: Lanes52> EightLanes<V> {
    #[inline(always)]
    pub fn start(cpu: V::Cpu) -> Self {
        let points = Limbs::from_elements(cpu, &array!(8, |i| start()[i / 4][i % 4]));
        Self { points, flipped: Mask::FALSE }
    }

    /// The step, once `flipped` names the chosen point. The limbs of `factors` are within their widths.
    #[inline(always)]
    pub fn advance(&mut self, factors: Limbs3<V>) {
        let chosen = first_twice(self.points, self.flipped);
        let bias = Limbs::multiple_of_p(factors.cpu(), PRODUCT_BIAS);
        let products = Columns::new(bias).mul_add(mul_aligned(self.points, factors), chosen);
        self.points = reflect_lanes(products.finish(), None).carry();
    }
}

impl<V: Lanes52> HalfLadder for EightLanes<V> {
    #[inline(always)]
    fn step(&mut self, Entry { side, factor, square_factor }: Entry<'_>, swap: Mask) {
        let cpu = self.points.cpu();
        self.flipped = self.flipped ^ swap;
        let for_chosen = V::from_mask(cpu, swap)
            .select(V::load(cpu, &square_factor.0), V::load(cpu, &side.reciprocal.0));
        let low = V::from_mask(cpu, self.flipped).select(
            V::load(cpu, &[0, 1, 2, 3, 8, 9, 10, 11]),
            V::load(cpu, &[8, 9, 10, 11, 0, 1, 2, 3]),
        );
        let (for_other, high) = (V::load(cpu, &factor.0), low ^ low.constant(4));
        self.advance(Limbs::from_halves(
            for_other.look_up(for_chosen, low),
            for_other.look_up(for_chosen, high),
        ));
    }

    #[inline(always)]
    fn double(&self) -> Point {
        let [a, b, c, d, ..] = self.points.to_elements();
        [a, b, c, d]
    }
}
