//! Ladders on any engine: one, the two of a verification, or a batch.

use crate::curves::{GaudrySchost, ORDER_BITS, Point};
use crate::kernels::batch::{Coordinates, Pair, Reciprocals32, Reciprocals52};
use crate::kernels::eight_lanes::{EightLanes, PublicPairs};
use crate::kernels::four_lanes::FourLanes;
use crate::kernels::narrow::Narrow;
use crate::kernels::two_lanes::{self, TwoLanes};
use crate::kernels::{fused, one_lane};
use kummer_core::{LadderState, LaneScalars, in_lanes, ladder};
use kummer_field::backend::{Cpu, Engine, Lanes, Lanes52};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{Mask, Ring, array, outline};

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
struct WithRoot<'a, L>(&'a mut L, Root);

impl<M, L: LadderState<M>> LadderState<M> for WithRoot<'_, L> {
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

/// Runs a ladder, and advances `root` if there is one.
#[inline(always)]
fn beside_root(
    state: &mut impl LadderState<Mask>,
    root: Option<&mut Root>,
    scalar: &[u8],
    length: usize,
) {
    let idle = Root { power: Fp127::from_u128(0), squarings_left: 0 };
    let mut state = WithRoot(state, root.as_deref().copied().unwrap_or(idle));
    ladder(&mut state, scalar, length);
    if let Some(root) = root {
        *root = state.1;
    }
}

/// \[n\]P, where n is the low `length` bits of `scalar`. It may advance `root`.
#[inline(never)]
pub fn multiply<E: Engine>(
    cpu: E,
    scalar: &[u8],
    length: usize,
    p: &Point,
    root: Option<&mut Root>,
) -> Point {
    if const { E::HAS_52 } && cpu.has_one_port() {
        in_eight_lanes::<E::Lanes52, true>(cpu, scalar, length, p)
    } else if const { E::HAS_52 } {
        in_eight_lanes::<E::Lanes52, false>(cpu, scalar, length, p)
    } else if const { E::HAS_NARROW } && cpu.narrows() {
        outline!(cpu with E::Lanes32, {
            let mut state = Narrow::<E::Narrow>::start(cpu, p);
            ladder(&mut state, scalar, length);
            state.result()
        })
    } else if const { E::HAS_32 } {
        outline!(cpu with E::Lanes32, {
            let mut state = FourLanes::<E::Lanes32>::start(cpu, p);
            beside_root(&mut state, root, scalar, length);
            state.result()
        })
    } else if const { E::HAS_PAIRS } {
        let (cpu, start) = (Cpu::<E::LoopPairs52>::from(cpu), &two_lanes::start(p));
        two_lanes::result(&outline!(cpu with E::LoopPairs52, {
            let mut state = TwoLanes::<E::LoopPairs52>::new(cpu, start);
            beside_root(&mut state, root, scalar, length);
            state.points[0]
        }))
    } else if const { E::HAS_MULX } {
        outline!(cpu, fused::multiply(scalar, length, p))
    } else if const { Fp127::HAS_FUSED_PRODUCTS && !cfg!(unoptimised) } {
        fused::multiply(scalar, length, p)
    } else {
        one_lane::multiply::<GaudrySchost>(scalar, length, p)
    }
}

fn in_eight_lanes<V: Lanes52, const SPARING: bool>(
    cpu: V::Cpu,
    scalar: &[u8],
    length: usize,
    p: &Point,
) -> Point {
    outline!(cpu with V, {
        let mut state = EightLanes::<V, SPARING>::start(cpu, p);
        ladder(&mut state, scalar, length);
        state.result()
    })
}

/// Each point times the low `length` bits of its public scalar, in little more than the time of one
/// ladder. It needs 52-bit multipliers, and advances `root`.
#[inline(never)]
pub fn multiply_two_vartime<E: Engine>(
    cpu: E,
    scalars: [&[u8; 32]; 2],
    length: usize,
    points: [&Point; 2],
    root: &mut Root,
) -> [Point; 2] {
    if cpu.has_one_port() {
        interleaved_vartime::<E::Lanes52, true>(cpu, scalars, length, points, root)
    } else {
        interleaved_vartime::<E::Lanes52, false>(cpu, scalars, length, points, root)
    }
}

fn interleaved_vartime<V: Lanes52, const SPARING: bool>(
    cpu: V::Cpu,
    scalars: [&[u8; 32]; 2],
    length: usize,
    points: [&Point; 2],
    root: &mut Root,
) -> [Point; 2] {
    // `map` would copy these states several times.
    let start = |p: &Point| outline!(cpu, EightLanes::<V, SPARING>::start(cpu, p));
    let start = &[start(points[0]), start(points[1])];
    outline!(cpu, {
        let mut pairs = PublicPairs::new_vartime(start);
        let mut state = WithRoot(&mut pairs, *root);
        ladder(&mut state, &(&scalars[0][..], &scalars[1][..]), length);
        *root = state.1;
        array!(2, |i| state.0.ladders[i].result())
    })
}

/// The scalar and the base of each item, by its index. No scalar is longer than the order.
pub type Items<'a> = &'a dyn Fn(usize) -> (&'a [u8; 32], &'a Point);

/// [`multiply`] for each of `points`, with one ladder in each lane.
#[inline(never)]
pub fn multiply_each<E: Engine>(cpu: E, items: Items<'_>, points: &mut [Point]) {
    let together = |first: usize, group: &mut [Point]| {
        let items = &|lane| items(first + lane);
        if const { E::HAS_52 } && cpu.has_one_port() {
            let reciprocals = Reciprocals52::<E::Lanes52, true>::new;
            E::Lanes52::with(|| one_in_each_lane(cpu, reciprocals, items, group));
        } else if const { E::HAS_52 } {
            let reciprocals = Reciprocals52::<E::Lanes52, false>::new;
            E::Lanes52::with(|| one_in_each_lane(cpu, reciprocals, items, group));
        } else if const { E::HAS_32 } {
            E::Lanes32::with(|| {
                one_in_each_lane(cpu, Reciprocals32::<E::Lanes32>::new, items, group)
            });
        }
    };
    let fewest = if E::HAS_52 { 3 } else { 4 };
    in_lanes(points, (E::PRODUCT_LANES, fewest), together, |index, point| {
        let (scalar, base) = items(index);
        *point = multiply(cpu, scalar, ORDER_BITS, base, None);
    });
}

fn one_in_each_lane<V: Lanes, const N: usize, T>(
    cpu: V::Cpu,
    reciprocals: fn(V::Cpu, &Coordinates) -> T,
    items: Items<'_>,
    points: &mut [Point],
) where
    Pair<Limbs<V, N>, T>: LadderState<V>,
{
    let mut scalars = LaneScalars::<V>::zero(cpu);
    for (lane, point) in points.iter_mut().enumerate() {
        let (scalar, base) = items(lane);
        scalars.set(lane, scalar);
        *point = *base;
    }
    let multiples = outline!(cpu, {
        let mut pair = Pair::start(cpu, points, reciprocals);
        ladder(&mut pair, &scalars, ORDER_BITS);
        pair.r
    });
    points.copy_from_slice(&Pair::<_, T>::results(&multiples)[..points.len()]);
}
