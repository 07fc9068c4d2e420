//! One ladder in each lane, for batches.

use super::eight_lanes::{POINT_BIAS, PRODUCT_BIAS};
use super::one_lane::{Pair, Stages};
use super::reflection::{DUAL_EPSILON, EPSILON, flip};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{Surface, reciprocal};
use core::ops::{Add, Sub};
use kummer_core::LadderState;
use kummer_field::backend::{Lanes, Lanes52};
use kummer_field::fp127::products32::{self, Factor, Limbs5, carry_along};
use kummer_field::fp127::products52::{self, Fixed, Limbs3};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{FieldLanes, Select, array, outline, unroll};

/// Lanes of field elements, for each coordinate.
pub type Coordinates = [[Fp127; 8]; 4];

impl<V: Lanes, const N: usize, T> Pair<Limbs<V, N>, T> {
    /// (identity, P) for each of `points`. `stages` is given the reciprocals of the differences.
    #[inline(always)]
    pub fn start(cpu: V::Cpu, points: &[Point], stages: fn(V::Cpu, &Coordinates) -> T) -> Self {
        let [r, s, reciprocals] = by_coordinate(points);
        Self {
            r: array!(4, |i| Limbs::from_elements(cpu, &r[i])),
            s: array!(4, |i| Limbs::from_elements(cpu, &s[i])),
            stages: stages(cpu, &reciprocals),
        }
    }

    /// The first point of each lane.
    pub fn results(r: &[Limbs<V, N>; 4]) -> [Point; 8] {
        let coordinates = r.map(Limbs::to_elements);
        core::array::from_fn(|lane| flip(array!(4, |i| coordinates[i][lane])))
    }
}

/// The identity, each point, and its reciprocal.
#[inline(never)]
fn by_coordinate(points: &[Point]) -> [Coordinates; 3] {
    let mut all = [[[Fp127::from_u128(0); 8]; 4]; 3];
    for (lane, p) in points.iter().copied().map(flip).enumerate() {
        for (coordinates, point) in all.iter_mut().zip([flip(GaudrySchost::MU), p, reciprocal(p)]) {
            coordinates.iter_mut().zip(point).for_each(|(lanes, x)| lanes[lane] = x);
        }
    }
    all
}

/// The reflection of a point or of one limb of it, given a `bias` that exceeds every input.
#[inline(always)]
fn reflect<T: Copy + Add<Output = T> + Sub<Output = T>>([a, b, c, d]: [T; 4], bias: T) -> [T; 4] {
    let (ab, cd, b_a, d_c) = (a + b + bias, c + d + bias, b - a, d - c);
    [cd + b_a, cd - b_a, ab + d_c, ab - d_c]
}

/// The reflection, plus `bias` times p, which must exceed every input.
#[inline(always)]
fn reflect_in_place<V: Lanes>(p: &mut [Limbs5<V>; 4], bias: u64) {
    let bias = Limbs5::<V>::multiple_of_p(p[0].cpu(), bias);
    unroll!(5, |limb| {
        let reflected = reflect(array!(4, |i| p[i].0[limb]), bias.0[limb]);
        unroll!(4, |i| p[i].0[limb] = reflected[i]);
    });
}

/// Half the products of [`products52::scale`], in a step that is short of multipliers.
#[inline(always)]
fn scale_and_carry<V: Lanes52>(x: Limbs3<V>, factor: u64) -> Limbs3<V> {
    let factor = V::splat(x.cpu(), factor).barrier();
    Limbs(array!(3, |i| x.0[i].mul64(factor))).carry()
}

/// Bound: the limbs of both points are under 19·2^43.
pub struct Stages52<V>(pub(super) [Fixed<V>; 4]);

impl<V: Lanes52> Stages for Stages52<V> {
    type Coordinate = Limbs3<V>;
    type Mask = V;

    #[inline(always)]
    fn hadamard(p: [Limbs3<V>; 4]) -> [Limbs3<V>; 4] {
        reflect(p, Limbs::multiple_of_p(p[0].cpu(), 2 * POINT_BIAS))
    }

    #[inline(always)]
    fn hadamard_of_products(p: [Limbs3<V>; 4]) -> [Limbs3<V>; 4] {
        reflect(p, Limbs::multiple_of_p(p[0].cpu(), 2 * PRODUCT_BIAS))
    }

    #[inline(always)]
    fn dual_scale(index: usize, x: Limbs3<V>) -> Limbs3<V> {
        scale_and_carry(x, DUAL_EPSILON[index])
    }

    #[inline(always)]
    fn multiply(x: Limbs3<V>, scaled: Limbs3<V>) -> Limbs3<V> {
        products52::multiply(x, scaled)
    }

    #[inline(always)]
    fn square(x: Limbs3<V>) -> Limbs3<V> {
        products52::square(x.carry())
    }

    #[inline(always)]
    fn scale(index: usize, x: Limbs3<V>) -> Limbs3<V> {
        scale_and_carry(x, EPSILON[index])
    }

    #[inline(always)]
    fn divide(&self, index: usize, x: Limbs3<V>) -> Limbs3<V> {
        self.0[index].multiply(x)
    }
}

impl<V: Lanes52> Stages52<V> {
    pub fn new(cpu: V::Cpu, reciprocals: &Coordinates) -> Self {
        Self(reciprocals.each_ref().map(|lanes| outline!(cpu, Fixed::new(cpu, lanes))))
    }
}

/// The reciprocals of the differences. Bound: both points are carried.
pub struct Stages32<V>(pub(super) [Factor<V>; 4]);

/// The fewest carries that leave a product carried. The chain is long, but others overlap it.
#[inline(always)]
fn carry<V: Lanes>(x: Limbs5<V>) -> Limbs5<V> {
    carry_along(x, [3, 4, 0, 1, 2, 3])
}

/// The points fill 40 vectors and there are 16 registers. So the step works in memory, a limb or a
/// coordinate at a time, in loops that are left rolled.
impl<V: Lanes> LadderState<V> for Pair<Limbs5<V>, Stages32<V>> {
    #[inline(always)]
    fn step(&mut self, swap: V) {
        let (Self { r, s, stages: Stages32(reciprocals) }, cpu) = (self, swap.cpu());
        let bias = Limbs5::<V>::multiple_of_p(cpu, 2);
        unroll!(5, |limb| {
            let first = array!(4, |i| swap.select(s[i].0[limb], r[i].0[limb]));
            let second = array!(4, |i| swap.select(r[i].0[limb], s[i].0[limb]));
            let (first, second) = (reflect(first, bias.0[limb]), reflect(second, bias.0[limb]));
            unroll!(4, |i| (r[i].0[limb], s[i].0[limb]) = (first[i], second[i]));
        });
        for i in 0..4 {
            let scaled = products32::scale(r[i], V::splat(cpu, DUAL_EPSILON[i]));
            let scaled = Factor::new(scaled.carry());
            r[i] = scaled.multiply(r[i]);
            s[i] = scaled.multiply(s[i]);
        }
        // Carried after the transform and not before, the squares are small enough for one round.
        reflect_in_place(r, 1 << 34);
        reflect_in_place(s, 1 << 34);
        for i in 0..4 {
            let (sum, double) = (carry(s[i]), carry(r[i]));
            let sum = products32::square(sum).carry();
            let double = products32::square(double).carry();
            let sum = reciprocals[i].multiply(sum);
            r[i] = products32::scale(double, V::splat(cpu, EPSILON[i])).carry();
            s[i] = carry(sum);
        }
    }

    #[inline(always)]
    fn swap(&mut self, swap: V) {
        for (r, s) in self.r.iter_mut().zip(&mut self.s) {
            (*r, *s) = (Select::choose(swap, *s, *r), Select::choose(swap, *r, *s));
        }
    }
}

impl<V: Lanes> Stages32<V> {
    pub fn new(cpu: V::Cpu, reciprocals: &Coordinates) -> Self {
        Self(
            reciprocals
                .each_ref()
                .map(|lanes| outline!(cpu, Factor::new(Limbs::from_elements(cpu, lanes)))),
        )
    }
}
