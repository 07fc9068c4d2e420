//! A ladder on the line's own formulas: on one element, or with one ladder in each lane.

use crate::formulas::hadamard;
use crate::formulas::tuned::{self, SmallLine, Transform};
use core::marker::PhantomData;
use kummer_core::{Bits, LadderState, ladder};
use kummer_field::{Arithmetic, Field, Select, array};

/// The state of a ladder on the line `L`. Bound: that of `A`'s factors.
pub struct Ladder<L, A: Arithmetic, const ON_GENERATOR: bool> {
    /// R and S.
    pub transforms: [Transform<A>; 2],
    /// The base is (x : 1), unless it is the generator.
    x: A::Factor,
    line: PhantomData<L>,
}

/// The arguments of [`Ladder::new`] for the base (`x` : 1), or for the generator.
#[inline(never)]
pub fn start<L: SmallLine, F: Field, const ON_GENERATOR: bool>(x: F) -> [F; 5] {
    let small = |point: [i32; 2]| array!(2, |i| F::ONE.mul_small(point[i]));
    let base = if ON_GENERATOR { small(L::SMALL_GENERATOR) } else { [x, F::ONE] };
    let ([a, b], [c, d]) = (hadamard(small(L::SMALL_IDENTITY)), hadamard(base));
    [a, b, c, d, x]
}

impl<L: SmallLine, A: Arithmetic, const ON_GENERATOR: bool> Ladder<L, A, ON_GENERATOR> {
    /// The state with these transforms of R and S, and this x.
    #[inline(always)]
    pub fn new([a, b, c, d, x]: [A::Factor; 5]) -> Self {
        Self { transforms: [[a, b], [c, d]], x, line: PhantomData }
    }

    /// The Hadamard transform of the base's multiple by the low `length` bits of `scalar`.
    #[inline(always)]
    pub fn climb<B: Bits + ?Sized>(mut self, scalar: &B, length: usize) -> Transform<A>
    where
        A::Factor: Select<B::Mask>,
    {
        ladder(&mut self, scalar, length);
        self.transforms[0]
    }
}

impl<L: SmallLine, A: Arithmetic<Factor: Select<M>>, M: Copy, const ON_GENERATOR: bool>
    LadderState<M> for Ladder<L, A, ON_GENERATOR>
{
    #[inline(always)]
    fn step(&mut self, swap: M) {
        // The sum is symmetric, so only the point to be doubled is chosen.
        if const { L::IS_MONTGOMERY && !ON_GENERATOR } {
            return tuned::montgomery_step::<L, A>(
                #[inline(always)]
                |r, s| Select::choose(swap, *s, *r),
                &mut self.transforms,
                &self.x,
            );
        }
        let [r, s] = &self.transforms;
        let chosen = array!(2, |i| Select::choose(swap, s[i], r[i]));
        let sum = tuned::sum::<L, A>(r, s);
        let doubled = tuned::double::<L, A>(&chosen);
        let sum = if const { ON_GENERATOR } {
            tuned::scale::<A>(sum, [L::SMALL_GENERATOR[1], L::SMALL_GENERATOR[0]])
        } else {
            [sum[0], A::mul(&A::reduce(sum[1]), &self.x)]
        };
        A::write_hadamard(&mut self.transforms[0], &doubled[0], &doubled[1]);
        A::write_hadamard(&mut self.transforms[1], &sum[0], &sum[1]);
    }

    #[inline(always)]
    fn swap(&mut self, swap: M) {
        let old = self.transforms;
        self.transforms =
            array!(2, |i| array!(2, |j| Select::choose(swap, old[1 - i][j], old[i][j])));
    }
}
