//! The sum of the entries that a scalar's digits choose.

use super::digits::{Digits, recode};
use super::table::{COLUMNS, ENTRY_ROWS, TABLE, WINDOWS, Window};
use crate::curves::{Exponent, GaudrySchost, Point};
use crate::formulas::Surface;
use crate::jacobian::formulas::{Mumford, Projective, add, add_mixed, project};
use crate::jacobian::{Curve, GaudrySchostRosenhain as Jacobian, Rosenhain};
use core::array::from_fn;
use kummer_core::table::{Entries, Source, Table, look_up};
use kummer_core::{Scalar, in_lanes};
use kummer_field::backend::{Engine, Lanes, OneLane, Operation};
use kummer_field::fp127::{Fp127, Limbs, Products, Radix};
use kummer_field::{Field, FieldLanes, Ring, array, dispatch, outline};

pub const F4: Fp127 = Jacobian::F[4].unwrap();

/// \[scalar\]G for each scalar, in constant time, for scalars that no adversary chose.
pub fn multiply_generator(scalars: &[Exponent], points: &mut [Point]) {
    attempt(Source::Secret(TABLE.unwrap_or_default()), scalars, points);
    // The identity has no projective Mumford form.
    for (scalar, point) in scalars.iter().zip(points) {
        let is_zero = scalar.is_zero();
        *point = from_fn(|i| Ring::select(is_zero, GaudrySchost::MU[i], point[i]));
    }
}

/// Each public scalar times the point of its table, unless that [`has_failed_vartime`].
pub fn multiply_vartime(tables: &[Table<'_>], scalars: &[Exponent], points: &mut [Point]) {
    attempt(Source::Public(tables), scalars, points);
}

/// Whether an addition failed on the way to `point`, which leaves all zeros.
pub fn has_failed_vartime(point: &Point) -> bool {
    point.iter().all(|x| x.is_zero().holds_vartime())
}

#[inline(never)]
fn attempt(source: Source<'_>, scalars: &[Exponent], points: &mut [Point]) {
    if const { TABLE.is_some() } {
        dispatch!(Comb { source, scalars, points });
    }
}

struct Comb<'a> {
    source: Source<'a>,
    scalars: &'a [Exponent],
    points: &'a mut [Point],
}

impl Operation for Comb<'_> {
    type Output = ();

    fn on<E: Engine>(self, cpu: E) {
        if const { E::HAS_52 } {
            self.on_vectors::<E::Lanes52, 3>(cpu);
        } else if const { E::HAS_32 } {
            self.on_vectors::<E::Lanes32, 5>(cpu);
        } else {
            for (index, (scalar, point)) in self.scalars.iter().zip(self.points).enumerate() {
                *point = on_one_element(self.source.items(index, 1), &recode(scalar));
            }
        }
    }
}

/// How digits are dealt to lanes.
#[derive(Clone, Copy)]
enum Deal<'a> {
    /// One scalar, with a slot for each lane.
    Across(&'a Digits),
    /// A scalar for each lane, all at one slot. By slot, then lane.
    OneEach(&'a [[u64; 8]; COLUMNS]),
}

impl Comb<'_> {
    fn on_vectors<V: Lanes, const N: usize>(self, cpu: V::Cpu)
    where
        Limbs<V, N>: Radix,
    {
        let Self { source, scalars, points } = self;
        let splat = |x: Fp127| Limbs::<V, N>::from_elements(cpu, &[x; 8]);
        let constants @ [_, f4] = &[Fp127::ONE, F4].map(splat);
        let sum = |source: Source<'_>, deal: Deal<'_>, slots: (usize, usize)| {
            outline!(cpu, {
                accumulate(
                    source,
                    deal,
                    slots,
                    cpu,
                    constants,
                    #[inline(always)]
                    |low, high| Limbs::from_halves(low, high),
                )
            })
        };
        let add = |p: &_, q: &_| outline!(cpu, add(p, q, Some(*f4)));

        let together = &mut |first: usize, group: &mut [Point]| {
            let mut digits = [[0; 8]; COLUMNS];
            for (lane, scalar) in scalars[first..][..group.len()].iter().enumerate() {
                digits.iter_mut().zip(recode(scalar)).for_each(|(lanes, bits)| lanes[lane] = bits);
            }
            let (source, deal) = (source.items(first, group.len()), Deal::OneEach(&digits));
            let whole = add(&sum(source, deal, (0, 2)), &sum(source, deal, (1, 2)));
            let (invariants, identity) =
                (Jacobian::INVARIANTS.map(splat), GaudrySchost::MU.map(splat));
            let image =
                outline!(cpu, project(&whole, &invariants, &identity)).map(Limbs::to_elements);
            group.iter_mut().enumerate().for_each(|(lane, p)| *p = from_fn(|i| image[i][lane]));
        };
        in_lanes(points, (V::COUNT, 3 * V::COUNT / 4 + 1), together, &mut |index, point| {
            let deal = Deal::Across(&recode(&scalars[index]));
            let (mut sums, mut distance) =
                (sum(source.items(index, 1), deal, (0, V::COUNT)), V::COUNT);
            while distance > 2 {
                distance /= 2;
                let others = outline!(cpu, {
                    let lanes = V::load(cpu, &[0, 1, 2, 3, 4, 5, 6, 7]);
                    let partners = lanes ^ lanes.constant(distance as u64);
                    from_parts(array!(5, |i| parts(&sums)[i].permute_by(partners)))
                });
                sums = add(&sums, &others);
            }
            // One addition is quicker on scalars than in one lane of a vector.
            *point = join(&[0, 1].map(|half| from_parts(parts(&sums).map(|x| x.lane(half)))));
        });
    }
}

#[inline(always)]
fn parts<A>(Projective { numerators: Mumford { u1, u0, v1, v0 }, z }: &Projective<A>) -> [&A; 5] {
    [u1, u0, v1, v0, z]
}

#[inline(always)]
fn from_parts<A>([u1, u0, v1, v0, z]: [A; 5]) -> Projective<A> {
    Projective { numerators: Mumford { u1, u0, v1, v0 }, z }
}

#[inline(never)]
fn on_one_element(source: Source<'_>, digits: &Digits) -> Point {
    let element = |low: OneLane, high: OneLane| {
        Fp127::from_u128(u128::from(high.0) << 64 | u128::from(low.0))
    };
    let mut halves = [from_parts([Fp127::ONE; 5]); 2];
    for (half, sum) in halves.iter_mut().enumerate() {
        *sum = accumulate(source, Deal::Across(digits), (half, 2), (), &[Fp127::ONE, F4], element);
    }
    join(&halves)
}

/// P + Q, on single elements.
#[inline(never)]
pub fn add_elements(p: &Projective<Fp127>, q: &Projective<Fp127>) -> Projective<Fp127> {
    add(p, q, Some(F4))
}

/// The image on the surface, on single elements.
#[inline(never)]
pub fn image(p: &Projective<Fp127>) -> Point {
    project(p, &Jacobian::INVARIANTS, &Jacobian::SURFACE_IDENTITY)
}

fn join([low, high]: &[Projective<Fp127>; 2]) -> Point {
    image(&add_elements(low, high))
}

/// In each lane, the sum of the entries for the slots from `first` on, `stride` apart. `element`
/// makes elements of their low and high words.
#[inline(always)]
fn accumulate<V: Lanes, A: Products>(
    source: Source<'_>,
    deal: Deal<'_>,
    (first, stride): (usize, usize),
    cpu: V::Cpu,
    [one, f4]: &[A; 2],
    element: impl Fn(V, V) -> A,
) -> Projective<A> {
    let mut sum = from_parts([*one; 5]);
    // A window at a time, so that its rows are still in the cache for the next slot.
    for window in &WINDOWS {
        for slot in (first..COLUMNS).step_by(stride) {
            let entry = outline!(cpu, {
                let words = signed_words(source, deal, window, slot, cpu);
                let [u1, u0, v1, v0] = array!(4, |i| element(words[2 * i], words[2 * i + 1]));
                Mumford { u1, u0, v1, v0 }
            });
            if (window.shift, slot) == (0, first) {
                sum.numerators = entry;
            } else {
                sum = add_mixed(&sum, &entry, Some(*f4));
            }
        }
    }
    sum
}

/// The words of each lane's digit times its weight.
#[inline(always)]
fn signed_words<V: Lanes>(
    source: Source<'_>,
    deal: Deal<'_>,
    window: &Window,
    slot: usize,
    cpu: V::Cpu,
) -> [V; ENTRY_ROWS] {
    let (columns, spread) = match deal {
        Deal::Across(digits) => (V::load(cpu, &digits[slot..]), V::COUNT),
        Deal::OneEach(digits) => (V::load(cpu, &digits[slot]), 1),
    };
    let (bits, zero) = (columns.shr(window.shift), columns.constant(0));
    let is_negative = bits.shr(window.width - 1).low_bits(1).equal(zero);
    let index = (bits ^ is_negative).low_bits(window.width - 1);
    let (first_row, count) = (window.first_row, window.entries());
    let entries = Entries { first_row, count, rows: ENTRY_ROWS, slot, spread };
    let words = look_up(source, entries, index, [zero; ENTRY_ROWS]);
    // Complementing all 127 bits negates.
    let signs = [is_negative, is_negative.shr(1)];
    array!(8, |i| if i < 4 { words[i] } else { words[i] ^ signs[i % 2] })
}
