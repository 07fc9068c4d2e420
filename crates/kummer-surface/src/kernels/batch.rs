//! One ladder in each lane, for batches: eight on 52-bit multipliers, or four on 32-bit ones.

use super::eight_lanes::{POINT_BIAS, PRODUCT_BIAS};
use super::reflection::{DUAL_EPSILON, EPSILON, flip};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{Surface, reciprocal};
use core::ops::{Add, Sub};
use kummer_core::LadderState;
use kummer_field::backend::{Lanes, Lanes52};
use kummer_field::fp127::products32::{self, Factor, Limbs5, carry_along};
use kummer_field::fp127::products52::{self, Fixed, Form, Limbs3, carry_sparingly};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{FieldLanes, Select, array, outline, unroll};

/// Lanes of field elements, for each coordinate.
pub type Coordinates = [[Fp127; 8]; 4];

/// The ladder's two points, with coordinates of type `C`, and the reciprocals of their difference.
pub struct Pair<C, T> {
    pub r: [C; 4],
    pub s: [C; 4],
    pub reciprocals: T,
}

impl<V: Lanes, const N: usize, T> Pair<Limbs<V, N>, T> {
    /// (identity, P) for each of `points`. `prepare` is given the reciprocals of the differences.
    #[inline(always)]
    pub fn start(cpu: V::Cpu, points: &[Point], prepare: fn(V::Cpu, &Coordinates) -> T) -> Self {
        let [r, s, reciprocals] = by_coordinate(points);
        Self {
            r: array!(4, |i| Limbs::from_elements(cpu, &r[i])),
            s: array!(4, |i| Limbs::from_elements(cpu, &s[i])),
            reciprocals: prepare(cpu, &reciprocals),
        }
    }

    /// The first point of each lane.
    pub fn results(r: &[Limbs<V, N>; 4]) -> [Point; 8] {
        let coordinates = array!(4, |i| r[i].to_elements());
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

/// `x` times a small constant, about carried.
#[inline(always)]
fn scale<V: Lanes52, const SPARING: bool>(x: Limbs3<V>, factor: u64) -> Limbs3<V> {
    if const { SPARING } {
        return products52::mul_small(x, V::splat(x.cpu(), factor), Form::Sparing);
    }
    // Half the products of `mul_small`, in a step that is short of multipliers.
    let factor = V::splat(x.cpu(), factor).barrier();
    Limbs(array!(3, |i| x.0[i].mul64(factor))).carry()
}

#[inline(always)]
fn carry_and_square<V: Lanes52, const SPARING: bool>(x: Limbs3<V>) -> Limbs3<V> {
    if const { SPARING } {
        products52::square(carry_sparingly(x), Form::Sparing)
    } else {
        products52::square(x.carry(), Form::Plain)
    }
}

/// Bound: the limbs of both points are under 19·2^43.
pub struct Reciprocals52<V, const SPARING: bool>(pub [Fixed<V>; 4]);

impl<V: Lanes52, const SPARING: bool> LadderState<V>
    for Pair<Limbs3<V>, Reciprocals52<V, SPARING>>
{
    #[inline(always)]
    fn step(&mut self, swap: V) {
        self.swap(swap);
        let [points, products] =
            array!(2, |i| Limbs::multiple_of_p(swap.cpu(), 2 * [POINT_BIAS, PRODUCT_BIAS][i]));
        // The double and the sum take turns, so that one's additions overlap the other's products.
        let r = reflect(self.r, points);
        let scaled = array!(4, |i| scale::<V, SPARING>(r[i], DUAL_EPSILON[i]));
        let double = array!(4, |i| products52::mul(r[i], scaled[i]));
        let s = reflect(self.s, points);
        let sum = array!(4, |i| products52::mul(s[i], scaled[i]));
        let double = reflect(double, products);
        let double = array!(4, |i| carry_and_square::<V, SPARING>(double[i]));
        let sum = reflect(sum, products);
        let sum = array!(4, |i| carry_and_square::<V, SPARING>(sum[i]));
        self.r = array!(4, |i| scale::<V, SPARING>(double[i], EPSILON[i]));
        let form = if const { SPARING } { Form::Sparing } else { Form::Plain };
        self.s = array!(4, |i| self.reciprocals.0[i].mul(sum[i], form));
    }

    #[inline(always)]
    fn swap(&mut self, swap: V) {
        let (r, s) = (self.r, self.s);
        self.r = array!(4, |i| Select::choose(swap, s[i], r[i]));
        self.s = array!(4, |i| Select::choose(swap, r[i], s[i]));
    }
}

impl<V: Lanes52, const SPARING: bool> Reciprocals52<V, SPARING> {
    pub fn new(cpu: V::Cpu, reciprocals: &Coordinates) -> Self {
        let fixed = |lanes| outline!(cpu, Fixed::new(cpu, lanes));
        Self(array!(4, |i| fixed(&reciprocals[i])))
    }
}

/// Bound: both points are carried.
pub struct Reciprocals32<V>(pub [Factor<V>; 4]);

/// The fewest carries that leave a product carried. The chain is long, but others overlap it.
#[inline(always)]
fn carry<V: Lanes>(x: Limbs5<V>) -> Limbs5<V> {
    carry_along(x, [3, 4, 0, 1, 2, 3])
}

/// The points fill 40 vectors and there are 16 registers. So the step works in memory, a limb or a
/// coordinate at a time, in loops that are left rolled.
impl<V: Lanes> LadderState<V> for Pair<Limbs5<V>, Reciprocals32<V>> {
    #[inline(always)]
    fn step(&mut self, swap: V) {
        let (Self { r, s, reciprocals: Reciprocals32(reciprocals) }, cpu) = (self, swap.cpu());
        let bias = Limbs5::<V>::multiple_of_p(cpu, 2);
        unroll!(5, |limb| {
            let first = array!(4, |i| swap.select(s[i].0[limb], r[i].0[limb]));
            let second = array!(4, |i| swap.select(r[i].0[limb], s[i].0[limb]));
            let (first, second) = (reflect(first, bias.0[limb]), reflect(second, bias.0[limb]));
            unroll!(4, |i| (r[i].0[limb], s[i].0[limb]) = (first[i], second[i]));
        });
        for i in 0..4 {
            let scaled = products32::mul_small(r[i], V::splat(cpu, DUAL_EPSILON[i]));
            let scaled = Factor::new(scaled.carry());
            r[i] = scaled.mul(r[i]);
            s[i] = scaled.mul(s[i]);
        }
        // Carried after the transform and not before, the squares are small enough for one round.
        reflect_in_place(r, 1 << 34);
        reflect_in_place(s, 1 << 34);
        for i in 0..4 {
            let (sum, double) = (carry(s[i]), carry(r[i]));
            let sum = products32::square(sum).carry();
            let double = products32::square(double).carry();
            let sum = reciprocals[i].mul(sum);
            r[i] = products32::mul_small(double, V::splat(cpu, EPSILON[i])).carry();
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

impl<V: Lanes> Reciprocals32<V> {
    pub fn new(cpu: V::Cpu, reciprocals: &Coordinates) -> Self {
        let factor = |lanes| outline!(cpu, Factor::new(Limbs::from_elements(cpu, lanes)));
        Self(array!(4, |i| factor(&reciprocals[i])))
    }
}
