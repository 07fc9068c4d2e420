//! The paper's vectorised ladder step.

use super::Squared;
use crate::engine::{Base, Packed, Scalars, each_four, initial_state, swap_points};
use crate::line::Line;
use kummer_core::{LadderState, ladder};
use kummer_field::Field;
use kummer_field::pseudo_mersenne::{Carried, Layout, Wide};
use kummer_field::simd::Lanes;

/// The last layer of a step: the factors (b^2, a^2, z, x) for the base (x : z).
pub trait LastLayer<K: Layout> {
    /// The products.
    fn apply(&self, lanes: Carried<K>) -> Wide<K>;
}

/// The factors of any base.
pub struct AnyBase<K: Layout>(K::Factors);

/// The factors of a base whose coordinates are both small.
pub struct SmallBase<K: Layout>(K::Vector);

impl<K: Layout> LastLayer<K> for AnyBase<K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(&self, lanes: Carried<K>) -> Wide<K> {
        lanes.times_factors(&self.0)
    }
}

impl<K: Layout> LastLayer<K> for SmallBase<K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(&self, lanes: Carried<K>) -> Wide<K> {
        lanes.scale(self.0).widen()
    }
}

/// The state of a ladder.
pub struct Ladder<K: Layout, B> {
    /// The Hadamard transforms of R and S.
    transforms: Carried<K>,
    dual: K::Vector,
    base: B,
}

impl<K: Layout, B: LastLayer<K>> Ladder<K, B> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(points: Carried<K>, [b, a]: [i32; 2], base: B) -> Self {
        let dual = each_four(points.cpu(), [b, a, b, a]);
        Self { transforms: points.transformed(), dual, base }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn coordinates(&self) -> Carried<K> {
        self.transforms.transformed()
    }
}

impl<K: Layout, B: LastLayer<K>> LadderState<K::Vector> for Ladder<K, B> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, swap: K::Vector) {
        let products = swap_points(self.transforms, swap).times_first_pair().carry();
        let mixed = products.scale(self.dual).hadamard().carry();
        self.transforms = self.base.apply(mixed.squared().carry()).hadamard().carry();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn swap(&mut self, swap: K::Vector) {
        self.transforms = swap_points(self.transforms, swap);
    }
}

impl<F: Field, const A2: i32, const B2: i32, const BASE: i32> Packed for Squared<F, A2, B2, BASE> {
    type Ladder<K: Layout<Field = F>> = Ladder<K, AnyBase<K>>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start<K: Layout<Field = F>>(
        cpu: <K::Vector as Lanes>::Cpu,
        bases @ [first, second]: &[Base<F>; 2],
    ) -> Self::Ladder<K> {
        let small = [B2, A2, first.z, 0, B2, A2, second.z, 0];
        let factors = K::factors(cpu, &small, &[first.x, second.x]);
        Ladder::new(initial_state::<Self, K>(cpu, bases), Self::DUAL, AnyBase(factors))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn coordinates<K: Layout<Field = F>>(state: &Self::Ladder<K>) -> Carried<K> {
        state.coordinates()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn climb_from_generator<K: Layout<Field = F>>(
        cpu: <K::Vector as Lanes>::Cpu,
        scalars: &Scalars<'_, K::Vector>,
        length: usize,
    ) -> Carried<K> {
        let [x, z] = Self::GENERATOR;
        let points = initial_state::<Self, K>(cpu, &[Base::generator::<Self>(); 2]);
        let mut state = Ladder::new(points, Self::DUAL, SmallBase(each_four(cpu, [B2, A2, z, x])));
        ladder(&mut state, scalars, length);
        state.coordinates()
    }
}

#[cfg(test)]
mod tests {
    use super::{Base, Ladder, Packed, SmallBase, Squared, each_four};
    use crate::engine::tests::{generator, prove_packed, prove_unpacked_and_two_layers};
    use kummer_core::LadderState;
    use kummer_field::Field;
    use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519, Layout, PseudoMersenne};
    use kummer_testkit::proof::{ProofLanes, any_elements};

    fn packed<K, const N: usize, const A2: i32, const B2: i32, const BASE: i32>()
    where
        K: Layout<Vector = ProofLanes<N>>,
    {
        let xs: [K::Field; 2] = any_elements();
        let start = || Squared::<K::Field, A2, B2, BASE>::start::<K>((), &xs.map(Base::affine));
        let bases = xs.map(|x| [x, Field::ONE]);
        prove_packed::<Squared<K::Field, A2, B2, BASE>, K, N>(bases, |transforms, swap| {
            let mut state = Ladder { transforms, ..start() };
            for limb in state.base.0.as_mut() {
                *limb = limb.generalise((1 << K::width(0)) - 1, 0);
            }
            state.step(swap);
            state.transforms
        });

        let bases = [generator::<Squared<K::Field, A2, B2, BASE>>(); 2];
        prove_packed::<Squared<K::Field, A2, B2, BASE>, K, N>(bases, |transforms, swap| {
            let base = SmallBase(each_four((), [B2, A2, BASE, 1]));
            let mut state = Ladder::<K, _> { transforms, dual: start().dual, base };
            state.step(swap);
            state.transforms
        });
    }

    fn all<F: PseudoMersenne, const A2: i32, const B2: i32, const BASE: i32>() {
        packed::<F::Avx2<ProofLanes<4>>, 4, A2, B2, BASE>();
        packed::<F::Ifma<ProofLanes<8>>, 8, A2, B2, BASE>();
        prove_unpacked_and_two_layers::<F, Squared<F, A2, B2, BASE>>();
    }

    #[test]
    fn proof_of_every_step() {
        all::<Fp2519, 81, 20, 64>();
        all::<Fp2519, 101, 61, 4>();
        all::<Fp25519, 82, 77, 31>();
        all::<Fp2663, 260, 139, 2>();
    }
}
