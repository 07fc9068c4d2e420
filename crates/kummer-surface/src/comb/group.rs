//! The Jacobian's group law on single elements or on vectors, each formula compiled once.

use crate::curves::Point;
use crate::jacobian::formulas::{self, Mumford, Projective};
use crate::jacobian::{Curve, GaudrySchostRosenhain as Jacobian, Rosenhain};
use core::array::from_fn;
use kummer_field::backend::{Lanes, Token};
use kummer_field::fp127::{Fp127, Limbs, Products, Radix};
use kummer_field::{Field, FieldLanes, array, outline};

/// The token and the constants for elements of type `A`.
pub struct Group<C, A> {
    pub cpu: C,
    pub one: A,
    /// The curve's f2, f3 and f4.
    f: [A; 3],
}

pub const ELEMENTS: Group<(), Fp127> = {
    let [_, _, f2, f3, f4] = Jacobian::F;
    Group { cpu: (), one: Fp127::ONE, f: [f2.unwrap(), f3.unwrap(), f4.unwrap()] }
};

impl<C: Token, A: Products> Group<C, A> {
    #[inline(always)]
    pub fn add(&self, p: &Projective<A>, q: &Projective<A>) -> Projective<A> {
        outline!(self.cpu, formulas::add(p, q, Some(self.f[2])))
    }

    #[inline(always)]
    pub fn add_mixed(&self, sum: &mut Projective<A>, q: &Mumford<A>) {
        outline!(self.cpu, *sum = formulas::add_mixed(sum, q, Some(self.f[2])));
    }

    #[inline(always)]
    pub fn double(&self, p: &Projective<A>) -> Projective<A> {
        let [f2, f3, f4] = &self.f;
        outline!(self.cpu, formulas::double(p, [Some(*f2), Some(*f3), Some(*f4)]))
    }
}

/// The image on the surface.
#[inline(never)]
pub fn image(p: &Projective<Fp127>) -> Point {
    formulas::project(p, &Jacobian::INVARIANTS, &Jacobian::SURFACE_IDENTITY)
}

#[inline(never)]
fn splat<V: Lanes, const N: usize>(cpu: V::Cpu, x: Fp127) -> Limbs<V, N> {
    let [low, high] = x.words();
    outline!(cpu, Limbs::from_halves(V::splat(cpu, low), V::splat(cpu, high)))
}

impl<V: Lanes, const N: usize> Group<V::Cpu, Limbs<V, N>>
where
    Limbs<V, N>: Radix,
{
    pub fn in_lanes(cpu: V::Cpu) -> Self {
        let [f2, f3, f4] = ELEMENTS.f;
        Self {
            cpu,
            one: splat(cpu, Fp127::ONE),
            f: [splat(cpu, f2), splat(cpu, f3), splat(cpu, f4)],
        }
    }

    /// In each lane, its sum with the lane whose number differs in the bit `distance`.
    #[inline(never)]
    pub fn add_partners(
        &self,
        p: &Projective<Limbs<V, N>>,
        distance: usize,
    ) -> Projective<Limbs<V, N>> {
        let others = outline!(self.cpu, {
            let lanes = V::load(self.cpu, &[0, 1, 2, 3, 4, 5, 6, 7]);
            let partners = lanes ^ lanes.constant(distance as u64);
            from_parts(array!(5, |i| parts(p)[i].permute_by(partners)))
        });
        self.add(p, &others)
    }

    /// The [`image`] of each lane, for as many as there are `points`.
    pub fn write_images(&self, p: &Projective<Limbs<V, N>>, points: &mut [Point]) {
        let (mut invariants, mut identity) = ([self.one; 3], [self.one; 4]);
        let constants = Jacobian::INVARIANTS.iter().chain(&Jacobian::SURFACE_IDENTITY);
        for (lanes, &x) in invariants.iter_mut().chain(&mut identity).zip(constants) {
            *lanes = splat(self.cpu, x);
        }
        let images = outline!(self.cpu, formulas::project(p, &invariants, &identity));
        for (i, coordinate) in images.iter().enumerate() {
            points.iter_mut().zip(coordinate.to_elements()).for_each(|(point, x)| point[i] = x);
        }
    }
}

#[inline(always)]
pub fn parts<A>(
    Projective { numerators: Mumford { u1, u0, v1, v0 }, z }: &Projective<A>,
) -> [&A; 5] {
    [u1, u0, v1, v0, z]
}

#[inline(always)]
pub fn from_parts<A>([u1, u0, v1, v0, z]: [A; 5]) -> Projective<A> {
    Projective { numerators: Mumford { u1, u0, v1, v0 }, z }
}

/// The divisor in one lane.
#[inline(never)]
pub fn lane<V: Lanes, const N: usize>(
    p: &Projective<Limbs<V, N>>,
    lane: usize,
) -> Projective<Fp127> {
    from_parts(from_fn(|i| parts(p)[i].lane(lane)))
}

/// The element with these words.
#[inline(always)]
pub fn element(low: u64, high: u64) -> Fp127 {
    Fp127::from_u128(u128::from(high) << 64 | u128::from(low))
}
