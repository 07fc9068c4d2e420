//! One ladder in each lane, for batches.

use super::eight_lanes::{POINT_BIAS, PRODUCT_BIAS};
use super::one_lane::{Pair, Stages};
use super::reflection::{DUAL_EPSILON, EPSILON, flip};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{Surface, reciprocal};
use kummer_field::backend::{Lanes, Lanes52};
use kummer_field::fp127::products32::{self, Factor, Limbs5};
use kummer_field::fp127::products52::{self, Fixed, Limbs3};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{FieldLanes, array, outline};

/// Lanes of field elements, for each coordinate.
pub type Coordinates = [[Fp127; 8]; 4];

impl<V: Lanes, const N: usize, T: Stages<Coordinate = Limbs<V, N>>> Pair<T> {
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
        core::array::from_fn(|lane| flip(coordinates.map(|lanes| lanes[lane])))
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

/// The reflection, plus `bias` times p, which must exceed every input.
#[inline(always)]
fn reflect<V: Lanes, const N: usize>(
    [a, b, c, d]: [Limbs<V, N>; 4],
    bias: u64,
) -> [Limbs<V, N>; 4] {
    let bias = Limbs::multiple_of_p(a.cpu(), bias);
    let (ab, cd, b_a, d_c) = (a + b + bias, c + d + bias, b - a, d - c);
    [cd + b_a, cd - b_a, ab + d_c, ab - d_c]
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
        reflect(p, 2 * POINT_BIAS)
    }

    #[inline(always)]
    fn hadamard_of_products(p: [Limbs3<V>; 4]) -> [Limbs3<V>; 4] {
        reflect(p, 2 * PRODUCT_BIAS)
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

/// Bound: both points are carried.
pub struct Stages32<V>(pub(super) [Factor<V>; 4]);

impl<V: Lanes> Stages for Stages32<V> {
    type Coordinate = Limbs5<V>;
    type Mask = V;

    #[inline(always)]
    fn hadamard(p: [Limbs5<V>; 4]) -> [Limbs5<V>; 4] {
        reflect(p, 2)
    }

    #[inline(always)]
    fn dual_scale(index: usize, x: Limbs5<V>) -> Limbs5<V> {
        products32::scale(x, V::splat(x.cpu(), DUAL_EPSILON[index])).carry()
    }

    #[inline(always)]
    fn multiply(x: Limbs5<V>, scaled: Limbs5<V>) -> Limbs5<V> {
        products32::carry(products32::multiply(x, scaled))
    }

    #[inline(always)]
    fn square(x: Limbs5<V>) -> Limbs5<V> {
        products32::carry(products32::square(x))
    }

    #[inline(always)]
    fn scale(index: usize, x: Limbs5<V>) -> Limbs5<V> {
        products32::scale(x, V::splat(x.cpu(), EPSILON[index])).carry()
    }

    #[inline(always)]
    fn divide(&self, index: usize, x: Limbs5<V>) -> Limbs5<V> {
        products32::carry(self.0[index].multiply(x))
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
