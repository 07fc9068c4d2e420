//! One ladder on 52-bit multipliers: both points in one vector of eight lanes.
//!
//! The step is bound by latency, so the points never change places. The one to be doubled is
//! copied over both halves while the other factor is scaled, and the constants move to meet it.

use super::reflection::{DUAL_EPSILON, EPSILON, flip};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{Surface, reciprocal};
use kummer_core::LadderState;
use kummer_field::backend::{Lanes, Lanes52};
use kummer_field::fp127::products52::{
    Columns, Fixed, Form, Limbs3, carry_sparingly, mul_small, square,
};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{FieldLanes, Mask, Select, array, unroll};

/// The bias of a point between steps, in multiples of p.
pub const POINT_BIAS: u64 = 64;
/// The bias of a cross product.
pub const PRODUCT_BIAS: u64 = 1 << 14;

/// Bound: a limb of `points` exceeds [`POINT_BIAS`] times p's by less than 19·2^43.
#[derive(Clone, Copy)]
pub struct EightLanes<V, const SPARING: bool> {
    pub points: Limbs3<V>,
    /// Whether the first point is in the upper half.
    flipped: Mask,
    /// (ε | 1/D), and the same with its halves exchanged.
    pub factors: [Fixed<V>; 2],
}

/// The reflection of each four lanes, plus `bias` times p if there is one.
#[inline(always)]
pub fn reflect_lanes<V: Lanes, const N: usize>(x: Limbs<V, N>, bias: Option<u64>) -> Limbs<V, N> {
    let neighbour = x.permute([1, 0, 3, 2, 5, 4, 7, 6]);
    let (sum, mut difference) = (neighbour + x, neighbour - x);
    if let Some(bias) = bias {
        difference = difference + Limbs::multiple_of_p(x.cpu(), bias);
    }
    Limbs(array!(N, |i| sum.0[i].barrier().permute([2, 3, 0, 1, 6, 7, 4, 5])
        + difference.0[i].barrier()))
}

#[inline(always)]
fn side_by_side(low: Point, high: Point) -> [Fp127; 8] {
    array!(8, |i| if i < 4 { low[i % 4] } else { high[i % 4] })
}

/// The first point of `x` in both halves.
#[inline(always)]
pub fn first_twice<V: Lanes52>(x: Limbs3<V>, flipped: Mask) -> Limbs3<V> {
    let (upper, lower) = ([4, 5, 6, 7, 4, 5, 6, 7], [0, 1, 2, 3, 0, 1, 2, 3]);
    Limbs(array!(3, |i| x.0[i].permute_either(flipped, upper, lower)))
}

/// ε̂ times each point times the first. Beside another ladder, `SPARING` saves turns of Intel's one
/// port; alone, the 15 cycles of its 64-bit product.
#[inline(always)]
fn cross_multiply<V: Lanes52, const COUNT: usize, const SPARING: bool>(
    x: Limbs3<V>,
    flipped: Mask,
) -> Limbs3<V> {
    let constants: [u64; 8] = array!(8, |lane| DUAL_EPSILON[lane % 4]);
    let constants = V::load(x.cpu(), &constants);
    let scaled = match (SPARING, COUNT) {
        (false, _) => Limbs(array!(3, |i| x.0[i].mul64(constants))).carry(),
        (true, 1) => mul_small(x, constants, Form::Plus(Limbs::multiple_of_p(x.cpu(), 0))),
        (true, _) => mul_small(x, constants, Form::Sparing),
    };
    let bias = Limbs::multiple_of_p(x.cpu(), PRODUCT_BIAS);
    Columns::new(bias).mul_add(first_twice(x, flipped), scaled).finish()
}

/// A step of each ladder, given the factors that match where its points are. Their stages
/// alternate, as the CPU looks only so far ahead.
#[inline(always)]
fn steps<V: Lanes52, const COUNT: usize, const SPARING: bool>(
    ladders: &mut [EightLanes<V, SPARING>; COUNT],
    factors: impl Fn(usize, &EightLanes<V, SPARING>) -> Fixed<V>,
) {
    let x = array!(COUNT, |i| reflect_lanes(ladders[i].points, None));
    let x = array!(COUNT, |i| cross_multiply::<V, COUNT, SPARING>(x[i], ladders[i].flipped));
    let x = if const { SPARING && COUNT > 1 } {
        let x = array!(COUNT, |i| carry_sparingly(reflect_lanes(x[i], None)));
        array!(COUNT, |i| square(x[i], Form::Sparing))
    } else {
        let x = array!(COUNT, |i| reflect_lanes(x[i], None).carry());
        array!(COUNT, |i| square(x[i], Form::Plus(Limbs::multiple_of_p(x[i].cpu(), 0))))
    };
    let bias = Limbs::multiple_of_p(x[0].cpu(), POINT_BIAS);
    unroll!(COUNT, |i| ladders[i].points = factors(i, &ladders[i]).mul(x[i], Form::Plus(bias)));
}

impl<V: Lanes52, const SPARING: bool> LadderState<Mask> for EightLanes<V, SPARING> {
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        self.swap(swap);
        steps(
            core::array::from_mut(self),
            #[inline(always)]
            |_, Self { points, flipped, factors: [upright, exchanged] }| {
                let flipped = V::from_mask(points.cpu(), *flipped);
                Fixed(array!(3, |i| Limbs::choose(flipped, exchanged.0[i], upright.0[i])))
            },
        );
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        self.flipped = self.flipped ^ swap;
    }
}

/// Two ladders whose scalars are public, so that their bits may index the factors.
pub struct PublicPairs<'a, V, const SPARING: bool> {
    pub ladders: [EightLanes<V, SPARING>; 2],
    /// A copy in memory, which leaves the points free to stay in registers.
    start: &'a [EightLanes<V, SPARING>; 2],
}

impl<'a, V: Lanes52, const SPARING: bool> PublicPairs<'a, V, SPARING> {
    #[inline(always)]
    pub fn new_vartime(start: &'a [EightLanes<V, SPARING>; 2]) -> Self {
        Self { ladders: *start, start }
    }
}

impl<V: Lanes52, const SPARING: bool> LadderState<(Mask, Mask)> for PublicPairs<'_, V, SPARING> {
    #[inline(always)]
    fn step(&mut self, swap: (Mask, Mask)) {
        self.swap(swap);
        steps(
            &mut self.ladders,
            #[inline(always)]
            |i, ladder| self.start[i].factors[ladder.flipped.word() as usize & 1],
        );
    }

    #[inline(always)]
    fn swap(&mut self, swap: (Mask, Mask)) {
        self.ladders[0].swap(swap.0);
        self.ladders[1].swap(swap.1);
    }
}

impl<V: Lanes52, const SPARING: bool> EightLanes<V, SPARING> {
    /// (identity, P).
    #[inline(always)]
    pub fn start(cpu: V::Cpu, p: &Point) -> Self {
        let points = Limbs::from_elements(cpu, &side_by_side(flip(GaudrySchost::MU), flip(*p)));
        let epsilon = array!(4, |i| Fp127::from_u128(EPSILON[i].into()));
        let upright = Fixed::new(cpu, &side_by_side(epsilon, reciprocal(flip(*p))));
        let exchanged = Fixed(array!(3, |i| upright.0[i].permute([4, 5, 6, 7, 0, 1, 2, 3])));
        Self {
            points: points + Limbs::multiple_of_p(cpu, POINT_BIAS),
            flipped: Mask::FALSE,
            factors: [upright, exchanged],
        }
    }

    /// The first point.
    #[inline(always)]
    pub fn result(&self) -> Point {
        let [a, b, c, d, ..] = first_twice(self.points, self.flipped).to_elements();
        flip([a, b, c, d])
    }
}
