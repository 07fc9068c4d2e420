//! The Jacobian's group law on single elements or on vectors, each formula compiled once.

use crate::curves::Point;
use crate::jacobian::formulas::{self, Mumford, Projective};
use crate::jacobian::{Curve, GaudrySchostRosenhain as Jacobian, Rosenhain};
use core::array::from_fn;
use kummer_field::backend::{Cpu, Lanes, Token};
use kummer_field::fp127::{Fp127, Limbs, Radix};
use kummer_field::{Arithmetic, Eager, Field, FieldLanes, Lazy, array, in_pieces, outline};

/// The token, and the constants as elements of the arithmetic `A`.
pub struct Group<C, A: Arithmetic> {
    pub cpu: C,
    pub one: A::Factor,
    /// The curve's f2, f3 and f4.
    f: [A::Factor; 3],
}

/// The group with a divisor in each lane of `V`.
pub type InLanes<V, const N: usize> = Group<Cpu<V>, Lazy<Limbs<V, N>>>;

pub const ELEMENTS: Group<(), Eager<Fp127>> = {
    let [_, _, f2, f3, f4] = Jacobian::F;
    Group { cpu: (), one: Fp127::ONE, f: [f2.unwrap(), f3.unwrap(), f4.unwrap()] }
};

impl<C: Token, A: Arithmetic<Factor = R, Loose = R>, R: Copy> Group<C, A> {
    #[inline(always)]
    pub fn add(&self, p: &Projective<R>, q: &Projective<R>) -> Projective<R> {
        outline!(self.cpu, formulas::add::<A, R>(p, q, Some(self.f[2])))
    }

    #[inline(always)]
    pub fn add_mixed(&self, sum: &mut Projective<R>, q: &Mumford<R>) {
        outline!(self.cpu, *sum = formulas::add_mixed::<A, R>(sum, q, Some(self.f[2])));
    }

    #[inline(always)]
    pub fn double(&self, p: &Projective<R>) -> Projective<R> {
        let [f2, f3, f4] = &self.f;
        outline!(self.cpu, formulas::double::<A, R>(p, [Some(*f2), Some(*f3), Some(*f4)]))
    }
}

/// The image on the surface.
#[inline(never)]
pub fn image(p: &Projective<Fp127>) -> Point {
    formulas::project::<Eager<_>, _>(p, &Jacobian::INVARIANTS, &Jacobian::SURFACE_IDENTITY)
}

#[inline(never)]
fn splat<V: Lanes, const N: usize>(cpu: V::Cpu, x: Fp127) -> Limbs<V, N> {
    let [low, high] = x.words();
    outline!(cpu, Limbs::from_halves(V::splat(cpu, low), V::splat(cpu, high)))
}

impl<V: Lanes, const N: usize> InLanes<V, N>
where
    Limbs<V, N>: Radix,
{
    pub fn new(cpu: V::Cpu) -> Self {
        let [f2, f3, f4] = ELEMENTS.f;
        Self {
            cpu,
            one: splat(cpu, Fp127::ONE),
            f: in_pieces([splat(cpu, f2), splat(cpu, f3), splat(cpu, f4)]),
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
        let images = outline!(
            self.cpu,
            formulas::project::<Lazy<Limbs<V, N>>, _>(p, &invariants, &identity)
        );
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
