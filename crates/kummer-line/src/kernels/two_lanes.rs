//! One ladder on a Montgomery line in two lanes: a point's Hadamard transform to a vector.

use crate::formulas::hadamard;
use crate::formulas::tuned::SmallLine;
use kummer_core::{LadderState, ladder};
use kummer_field::backend::{Cpu, Lanes};
use kummer_field::pseudo_mersenne::{Carried, Layout};
use kummer_field::{Field, FieldLanes, Mask, Select, VectorField, array, outline, to_words};

/// Bound: all are carried.
pub struct Ladder<K: Layout> {
    /// R and S.
    pub transforms: [Carried<K>; 2],
    /// (1, x), for the base (x : 1).
    pub base: Carried<K>,
    /// (0, a24).
    pub constants: K::Vector,
}

impl<K: Layout> LadderState<Mask> for Ladder<K> {
    /// With A = (X + Z)^2, B = (X - Z)^2 and E = A - B for the point that is doubled, the double is
    /// (AB : E (B + a24 E)). The sum is (u^2 : x v^2), and needs no swap.
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        let [r, s] = self.transforms;
        let chosen = Select::choose(K::Vector::from_mask(r.cpu(), swap), s, r);
        let (cross, squares) = (r.mul(s.swap_pairs()), chosen.square().carry());
        let u_and_v = cross.hadamard().carry();
        let (a, b) = (squares.permute([0; 8]), squares.permute([1; 8]));
        let a_and_e = a.add(b.negated().only(0b10)).carry();
        let sum = u_and_v.square().carry();
        let cofactors = b.add(a_and_e.mul_small(self.constants)).carry();
        let (double, sum) = (a_and_e.mul(cofactors), sum.mul(self.base));
        self.transforms = [double.hadamard().carry(), sum.hadamard().carry()];
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        let ([r, s], swap) = (self.transforms, K::Vector::from_mask(self.base.cpu(), swap));
        self.transforms = [Select::choose(swap, s, r), Select::choose(swap, r, s)];
    }
}

/// The low `length` bits of `scalar` times (`x` : 1).
#[inline(always)]
pub fn multiply<L: SmallLine, K: Layout>(
    cpu: Cpu<K::Vector>,
    scalar: &[u8],
    length: usize,
    x: K::Field,
) -> [K::Field; 2] {
    let one = K::Field::ONE;
    let pairs = [[one; 2], hadamard([x, one]), [one, x]];
    let start = &array!(3, |k| {
        let words = array!(2, |lane| to_words(pairs[k][lane]));
        array!(5, |i| [words[0][i], words[1][i]])
    });
    let words = outline!(cpu, {
        let [r, s, base] =
            array!(3, |k| Carried::<K>::from_words(&array!(5, |i| K::Vector::load(
                cpu,
                &start[k][i]
            )
            .barrier())));
        let constants = K::Vector::load(cpu, &[0, L::A24 as u64]);
        let mut state = Ladder { transforms: [r, s], base, constants };
        ladder(&mut state, scalar, length);
        state.transforms[0].to_words()
    });
    hadamard(array!(2, |lane| K::Field::from_words(array!(5, |i| words[i].to_array()[lane]))))
}
