//! One ladder on 32-bit multipliers: one coordinate in each lane.
//!
//! Carried limbs need only half a lane, so the two points share a vector for the transforms.

use super::reflection::{DUAL_EPSILON, EPSILON, flip};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{Surface, reciprocal};
use kummer_core::LadderState;
use kummer_field::backend::Lanes32;
use kummer_field::fp127::Limbs;
use kummer_field::fp127::products32::{Factor, Limbs5, carry, mul_small, square};
use kummer_field::{FieldLanes, Mask, array};

/// Bound: both halves of `points` are carried.
pub struct FourLanes<V> {
    /// The first point in the low halves, the second in the high ones.
    pub points: Limbs5<V>,
    /// 1/D.
    pub reciprocal: Factor<V>,
}

#[inline(always)]
pub fn pack<V: Lanes32>(low: Limbs5<V>, high: Limbs5<V>) -> Limbs5<V> {
    Limbs(array!(5, |i| low.0[i].pack(high.0[i])))
}

#[inline(always)]
fn high<V: Lanes32>(packed: Limbs5<V>) -> Limbs5<V> {
    Limbs(array!(5, |i| packed.0[i].shr(32)))
}

#[inline(always)]
fn low<V: Lanes32>(packed: Limbs5<V>) -> Limbs5<V> {
    Limbs(array!(5, |i| packed.0[i].low_bits(32)))
}

/// Of both points at once. The halves of the result are under 5.01 times 2^width.
#[inline(always)]
fn hadamard<V: Lanes32>(x: Limbs5<V>) -> Limbs5<V> {
    let bias = Limbs::multiple_of_p(x.cpu(), 2);
    let bias = pack(bias, bias);
    Limbs(array!(5, |i| {
        let neighbour = x.0[i].permute32([2, 3, 0, 1, 6, 7, 4, 5]);
        let far_sum = neighbour.add32(x.0[i]).barrier().permute32([4, 5, 6, 7, 0, 1, 2, 3]);
        far_sum.add32(neighbour.sub32(x.0[i]).add32(bias.0[i]).barrier())
    }))
}

#[inline(always)]
fn load<V: Lanes32>(cpu: V::Cpu, p: Point) -> Limbs5<V> {
    Limbs::from_elements(cpu, &array!(8, |lane| p[lane % 4]))
}

impl<V: Lanes32> LadderState<Mask> for FourLanes<V> {
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        let cpu = self.points.cpu();
        self.swap(swap);
        let both = hadamard(self.points);
        let scaled = Factor::new(mul_small(both, V::load(cpu, &DUAL_EPSILON)).carry());
        let sum = carry(scaled.mul(high(both)));
        let double = carry(scaled.mul(both));
        let both = hadamard(pack(double, sum));
        let sum = carry(square(high(both)));
        let double = carry(square(low(both)));
        let sum = carry(self.reciprocal.mul(sum));
        let double = mul_small(double, V::load(cpu, &EPSILON)).carry();
        self.points = pack(double, sum);
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        let (exchanged, same) = ([1, 0, 3, 2, 5, 4, 7, 6], [0, 1, 2, 3, 4, 5, 6, 7]);
        self.points =
            Limbs(array!(5, |i| self.points.0[i].permute32_either(swap, exchanged, same)));
    }
}

impl<V: Lanes32> FourLanes<V> {
    /// (identity, P).
    #[inline(always)]
    pub fn start(cpu: V::Cpu, p: &Point) -> Self {
        Self {
            points: pack(load(cpu, flip(GaudrySchost::MU)), load(cpu, flip(*p))),
            reciprocal: Factor::new(load(cpu, reciprocal(flip(*p)))),
        }
    }

    /// The first point.
    #[inline(always)]
    pub fn result(&self) -> Point {
        let [a, b, c, d, ..] = low(self.points).to_elements();
        flip([a, b, c, d])
    }
}
