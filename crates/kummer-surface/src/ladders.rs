//! Ladders on the active back end: one, the two of a verification, or a batch.

use crate::curves::{ORDER_BITS, Point};
use crate::kernels::batch::{Coordinates, Stages32, Stages52};
use crate::kernels::eight_lanes::{EightLanes, PublicPairs};
use crate::kernels::four_lanes::FourLanes;
use crate::kernels::narrow::Narrow;
use crate::kernels::one_lane::Pair;
use kummer_core::{LadderState, LaneScalars, in_lanes, ladder};
use kummer_field::backend::{Engine, Lanes, Operation};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{Ring, array, dispatch, outline};

/// A square root on its way. It is a chain of squarings, each waiting on the last, so it costs
/// next to nothing among other work.
#[derive(Clone, Copy)]
pub struct Root {
    power: Fp127,
    squarings_left: u32,
}

impl Root {
    /// The squarings that give the power (p + 1) / 4.
    pub const SQUARINGS: u32 = 125;

    pub fn of(square: Fp127) -> Self {
        Self { power: square, squarings_left: Self::SQUARINGS }
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        if self.squarings_left > 0 {
            *self = Self { power: self.power.square(), squarings_left: self.squarings_left - 1 };
        }
    }

    /// A square root, if there is one.
    pub fn finish(&mut self) -> Fp127 {
        self.power = self.power.square_times(core::mem::take(&mut self.squarings_left));
        self.power
    }
}

/// A vector ladder, and a root that the idle scalar multiplier advances at each step.
struct WithRoot<L>(L, Root);

impl<M, L: LadderState<M>> LadderState<M> for WithRoot<L> {
    #[inline(always)]
    fn step(&mut self, swap: M) {
        self.1.advance();
        self.0.step(swap);
    }

    #[inline(always)]
    fn swap(&mut self, swap: M) {
        self.0.swap(swap);
    }
}

/// \[n\]P, where n is the low `length` bits of `scalar`.
pub fn multiply(scalar: &[u8], length: usize, p: &Point) -> Point {
    multiply_beside(scalar, length, p, None)
}

/// [`multiply`], which may advance `root`.
#[inline(never)]
pub fn multiply_beside(scalar: &[u8], length: usize, p: &Point, root: Option<&mut Root>) -> Point {
    dispatch!(Multiply { scalar, length, p, root })
}

struct Multiply<'a> {
    scalar: &'a [u8],
    length: usize,
    p: &'a Point,
    root: Option<&'a mut Root>,
}

impl Operation for Multiply<'_> {
    type Output = Point;

    fn on<E: Engine>(self, cpu: E) -> Point {
        let Self { scalar, length, p, root } = self;
        if const { E::HAS_52 } {
            outline!(cpu, {
                let mut state = EightLanes::<E::Lanes52>::start(cpu, p);
                ladder(&mut state, scalar, length);
                state.result()
            })
        } else if const { E::HAS_NARROW } && cpu.narrows() {
            outline!(cpu, {
                let mut state = Narrow::<E::Narrow>::start(cpu, p);
                ladder(&mut state, scalar, length);
                state.result()
            })
        } else if const { E::HAS_32 } {
            outline!(cpu, {
                let idle = Root { power: p[0], squarings_left: 0 };
                let start = root.as_deref().copied().unwrap_or(idle);
                let mut state = WithRoot(FourLanes::<E::Lanes32>::start(cpu, p), start);
                ladder(&mut state, scalar, length);
                root.into_iter().for_each(|root| *root = state.1);
                state.0.result()
            })
        } else {
            #[cfg(all(
                target_arch = "aarch64",
                target_pointer_width = "64",
                not(any(miri, unoptimised))
            ))]
            return crate::kernels::aarch64::multiply(scalar, length, p);
            #[allow(unreachable_code, reason = "AArch64 has a ladder of its own")]
            crate::kernels::one_lane::multiply::<crate::curves::GaudrySchost>(scalar, length, p)
        }
    }
}

/// Whether [`multiply_two_vartime`] takes little more than the time of one ladder.
pub fn runs_two_at_once() -> bool {
    struct Ask;
    impl Operation for Ask {
        type Output = bool;

        fn on<E: Engine>(self, _: E) -> bool {
            E::HAS_52
        }
    }
    dispatch!(Ask)
}

/// Each point times the low `length` bits of its public scalar. It may advance `root`.
#[inline(never)]
pub fn multiply_two_vartime(
    scalars: [&[u8; 32]; 2],
    length: usize,
    points: [&Point; 2],
    root: &mut Root,
) -> [Point; 2] {
    dispatch!(MultiplyTwo { scalars, length, points, root })
}

struct MultiplyTwo<'a> {
    scalars: [&'a [u8; 32]; 2],
    length: usize,
    points: [&'a Point; 2],
    root: &'a mut Root,
}

impl Operation for MultiplyTwo<'_> {
    type Output = [Point; 2];

    fn on<E: Engine>(self, cpu: E) -> [Point; 2] {
        let Self { scalars, length, points, root } = self;
        if const { E::HAS_52 } {
            // `map` would copy these states several times.
            let start = |p: &Point| outline!(cpu, EightLanes::<E::Lanes52>::start(cpu, p));
            let start = &[start(points[0]), start(points[1])];
            outline!(cpu, {
                let mut state = WithRoot(PublicPairs::new_vartime(start), *root);
                ladder(&mut state, &(&scalars[0][..], &scalars[1][..]), length);
                *root = state.1;
                array!(2, |i| state.0.ladders[i].result())
            })
        } else {
            [0, 1].map(|i| multiply_beside(scalars[i], length, points[i], Some(root)))
        }
    }
}

/// Multiplies each point by the scalar for its index, which is no longer than the order.
#[inline(never)]
pub fn multiply_each<'a>(scalars: &dyn Fn(usize) -> &'a [u8], points: &mut [Point]) {
    dispatch!(MultiplyEach { scalars, points });
}

struct MultiplyEach<'a, 'b> {
    scalars: &'b dyn Fn(usize) -> &'a [u8],
    points: &'b mut [Point],
}

impl Operation for MultiplyEach<'_, '_> {
    type Output = ();

    fn on<E: Engine>(self, cpu: E) {
        let Self { scalars, points } = self;
        let together = &mut |first: usize, group: &mut [Point]| {
            let scalars = &mut (first..first + group.len()).map(scalars);
            if const { E::HAS_52 } {
                one_in_each_lane(cpu, Stages52::<E::Lanes52>::new, scalars, group);
            } else if const { E::HAS_32 } {
                one_in_each_lane(cpu, Stages32::<E::Lanes32>::new, scalars, group);
            }
        };
        let fewest = if E::HAS_52 { 3 } else { 4 };
        in_lanes(points, (E::PRODUCT_LANES, fewest), together, &mut |index, point| {
            *point = multiply(scalars(index), ORDER_BITS, point);
        });
    }
}

fn one_in_each_lane<V: Lanes, const N: usize, T>(
    cpu: V::Cpu,
    stages: fn(V::Cpu, &Coordinates) -> T,
    scalars: &mut dyn Iterator<Item = &[u8]>,
    points: &mut [Point],
) where
    Pair<Limbs<V, N>, T>: LadderState<V>,
{
    let scalars = LaneScalars::<V>::new(cpu, scalars);
    let multiples = outline!(cpu, {
        let mut pair = Pair::start(cpu, points, stages);
        ladder(&mut pair, &scalars, ORDER_BITS);
        pair.r
    });
    points.copy_from_slice(&Pair::<_, T>::results(&multiples)[..points.len()]);
}
