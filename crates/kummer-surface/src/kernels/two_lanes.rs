//! One ladder on 52-bit multipliers of two lanes: a point is two vectors for each limb.

use super::eight_lanes::{POINT_BIAS, PRODUCT_BIAS};
use super::reflection::{DUAL_EPSILON, EPSILON, flip};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{Surface, reciprocal};
use kummer_core::LadderState;
use kummer_field::backend::Lanes52;
use kummer_field::fp127::Limbs;
use kummer_field::fp127::products52::{Fixed, Form::Plain, Limbs3, mul, mul_small, square};
use kummer_field::{FieldLanes, Mask, Select, array, unroll};

/// The first two coordinates, and the last two.
pub type Halves<V> = [Limbs3<V>; 2];

/// Bound: the limbs of both points are under 19·2^43.
pub struct TwoLanes<V> {
    pub points: [Halves<V>; 2],
    /// 1/D.
    pub reciprocal: [Fixed<V>; 2],
}

/// The reflection, plus `bias` times p, which must exceed every input.
#[inline(always)]
fn reflect<V: Lanes52>([first, second]: Halves<V>, bias: u64) -> Halves<V> {
    let crossed = (first + second + Limbs::multiple_of_p(first.cpu(), bias))
        .permute([1, 0, 0, 0, 0, 0, 0, 0]);
    let difference = second - first;
    let [crossed, difference] =
        array!(2, |k| Limbs(array!(3, |i| [crossed, difference][k].0[i].barrier())));
    [crossed + difference, crossed - difference]
}

#[inline(always)]
fn scale<V: Lanes52>(p: Halves<V>, constants: &[u64; 4]) -> Halves<V> {
    array!(2, |i| mul_small(p[i], V::load(p[i].cpu(), &constants[2 * i..]), Plain))
}

impl<V: Lanes52> LadderState<Mask> for TwoLanes<V> {
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        self.swap(swap);
        let [r, s] = array!(2, |k| reflect(self.points[k], 2 * POINT_BIAS));
        let scaled = scale(r, &DUAL_EPSILON);
        // The sum has the longer way to go.
        let sum = array!(2, |i| mul(s[i], scaled[i]));
        let double = array!(2, |i| mul(r[i], scaled[i]));
        let sum = reflect(sum, 2 * PRODUCT_BIAS);
        let sum = array!(2, |i| square(sum[i].carry(), Plain));
        let double = reflect(double, 2 * PRODUCT_BIAS);
        let double = array!(2, |i| square(double[i].carry(), Plain));
        let sum = array!(2, |i| self.reciprocal[i].mul(sum[i], Plain));
        self.points = [scale(double, &EPSILON), sum];
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        let ([r, s], swap) = (self.points, V::from_mask(self.points[0][0].cpu(), swap));
        unroll!(2, |i| {
            self.points[0][i] = Select::choose(swap, s[i], r[i]);
            self.points[1][i] = Select::choose(swap, r[i], s[i]);
        });
    }
}

/// The low words and the high words of the coordinates of R, of S, and of 1/D times 1, 2^43 and 2^86.
pub type Start = [[[u64; 4]; 2]; 5];

/// The words for a ladder from (identity, P). They are made apart from it, in scalar code.
#[inline(never)]
pub fn start(p: &Point) -> Start {
    let factors = reciprocal(flip(*p));
    array!(5, |k| {
        let point = match k {
            0 => flip(GaudrySchost::MU),
            1 => flip(*p),
            _ => array!(4, |i| factors[i].times_power_of_two(43 * (k as u32 - 2))),
        };
        array!(2, |half| array!(4, |i| point[i].words()[half]))
    })
}

impl<V: Lanes52> TwoLanes<V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu, start: &Start) -> Self {
        let [r, s, rows @ ..] = array!(5, |k| array!(2, |half| {
            let [low, high] = array!(2, |i| V::load(cpu, &start[k][i][2 * half..]).barrier());
            Limbs::from_halves(low, high)
        }));
        Self {
            points: [r, s],
            reciprocal: array!(2, |half| Fixed::from_rows(array!(3, |i| rows[i][half]))),
        }
    }
}

/// The point that the halves hold.
#[inline(always)]
pub fn result<V: Lanes52>(halves: &Halves<V>) -> Point {
    flip(array!(4, |i| halves[i / 2].lane(i % 2)))
}
