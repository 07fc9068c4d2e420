//! One ladder in each lane, for batches.

use super::ifma::{POINT_BIAS, PRODUCT_BIAS};
use super::{DUAL_EPSILON, EPSILON, GaudrySchost, Point, flip};
use crate::pair::{Pair, Stages};
use crate::surface::{Surface, reciprocal};
use kummer_field::backend::{Lanes, Lanes52};
use kummer_field::fp127::products32::{self, Factor, Limbs5};
use kummer_field::fp127::products52::{self, Fixed, Limbs3};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{FieldLanes, Select, array};

/// [`Stages`] on vectors of `N` limbs.
pub trait LaneStages<V: Lanes, const N: usize>:
    Stages<Coordinate = Limbs<V, N>, Mask = V> + Sized
{
    /// The stages for these reciprocals of the differences, by coordinate and lane.
    fn new(cpu: V::Cpu, reciprocals: &[[Fp127; 8]; 4]) -> Self;

    /// (identity, P) for each of `points`.
    #[inline(always)]
    fn start(cpu: V::Cpu, points: &[Point; 8]) -> Pair<Self> {
        let (points, identity) = (points.map(flip), flip(GaudrySchost::MU));
        Pair {
            r: array!(|i| Limbs::from_elements(cpu, &[identity[i]; 8])),
            s: array!(|i| Limbs::from_elements(cpu, &points.map(|p| p[i]))),
            stages: Self::new(cpu, &by_coordinate(points.map(reciprocal))),
        }
    }

    /// The first point of each lane.
    #[inline(always)]
    fn results(pair: &Pair<Self>) -> [Point; 8] {
        let coordinates: [[Fp127; 8]; 4] = array!(|i| pair.r[i].to_elements());
        core::array::from_fn(|lane| flip(coordinates.map(|lanes| lanes[lane])))
    }
}

fn by_coordinate(points: [Point; 8]) -> [[Fp127; 8]; 4] {
    core::array::from_fn(|i| points.map(|p| p[i]))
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
pub struct IfmaStages<V>(pub(super) [Fixed<V>; 4]);

impl<V: Lanes52> Stages for IfmaStages<V> {
    type Coordinate = Limbs3<V>;
    type Mask = V;

    #[inline(always)]
    fn select(condition: V, if_true: Limbs3<V>, if_false: Limbs3<V>) -> Limbs3<V> {
        Limbs::choose(condition, if_true, if_false)
    }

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

impl<V: Lanes52> LaneStages<V, 3> for IfmaStages<V> {
    #[inline(always)]
    fn new(cpu: V::Cpu, reciprocals: &[[Fp127; 8]; 4]) -> Self {
        Self(array!(|i| Fixed::new(cpu, &reciprocals[i])))
    }
}

/// Bound: both points are carried.
pub struct Avx2Stages<V>(pub(super) [Factor<V>; 4]);

impl<V: Lanes> Stages for Avx2Stages<V> {
    type Coordinate = Limbs5<V>;
    type Mask = V;

    #[inline(always)]
    fn select(condition: V, if_true: Limbs5<V>, if_false: Limbs5<V>) -> Limbs5<V> {
        Limbs::choose(condition, if_true, if_false)
    }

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

impl<V: Lanes> LaneStages<V, 5> for Avx2Stages<V> {
    #[inline(always)]
    fn new(cpu: V::Cpu, reciprocals: &[[Fp127; 8]; 4]) -> Self {
        Self(array!(|i| Factor::new(Limbs::from_elements(cpu, &reciprocals[i]))))
    }
}
