//! The chain on Montgomery's formulas: for one element, or with one chain in each lane.

use super::chain::{Differences, STEPS, Turn, chosen, turn};
use crate::formulas::tuned::{montgomery_double, montgomery_sum};
use kummer_core::Bits;
use kummer_field::{Arithmetic, Select, array};

/// The even, mixed and odd points, on the curve with (A + 2) / 4 = `a24`. Each coordinate is a term.
pub struct Triple<'a, A: Arithmetic> {
    pub coordinates: [A::Loose; 6],
    pub differences: &'a Differences<A::Factor>,
    pub a24: &'a A::Factor,
}

impl<'a, A: Arithmetic> Triple<'a, A> {
    /// \[a\]P + \[b\]Q, for the chain of (a, b).
    #[inline(always)]
    pub fn multiply<B: Bits + ?Sized>(
        rows: [&B; 4],
        differences: &'a Differences<A::Factor>,
        [zero, one, a24]: &'a [A::Factor; 3],
    ) -> [A::Factor; 2]
    where
        A::Factor: Select<B::Mask>,
    {
        let ends = turn(rows, STEPS);
        let mixed = Select::choose(ends.along_p, differences.p, differences.q);
        let start = differences.start(mixed, [*zero, *one]);
        let mut state = Self { coordinates: array!(6, |i| A::loosen(start[i])), differences, a24 };
        for index in (0..STEPS).rev() {
            state.step(turn(rows, index));
        }
        chosen(&array!(6, |i| A::reduce(state.coordinates[i])), &ends)
    }

    #[inline(always)]
    pub fn step<M: Copy>(&mut self, turn: Turn<M>)
    where
        A::Factor: Select<M>,
    {
        let (points, Differences { p, q, sum, difference }) = (&self.coordinates, self.differences);
        let [even, mixed, odd] = &array!(3, |i| A::hadamard(&points[2 * i], &points[2 * i + 1]));
        let partner = &array!(2, |i| Select::choose(turn.takes_odd, odd[i], even[i]));
        let doubled = &array!(2, |i| Select::choose(turn.doubles_mixed, mixed[i], partner[i]));

        let [odd_x, odd_z] = montgomery_sum::<A>(even, odd);
        let odd_z = A::mul(&A::reduce(odd_z), &Select::choose(turn.along_sum, *sum, *difference));
        let [mixed_x, mixed_z] = montgomery_sum::<A>(mixed, partner);
        let mixed_z = A::mul(&A::reduce(mixed_z), &Select::choose(turn.along_p, *p, *q));
        let [even_x, even_z] = montgomery_double::<A>(
            doubled,
            #[inline(always)]
            |x| A::mul(self.a24, x),
        );
        self.coordinates = [even_x, even_z, mixed_x, mixed_z, odd_x, odd_z];
    }
}
