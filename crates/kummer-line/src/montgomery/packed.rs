//! A ladder step in three layers of four products.
//!
//! With A = (X + Z)^2, B = (X - Z)^2 and E = A - B for the point that is doubled, the double is
//! (B^2 + BE : a24 E^2 + BE). That takes two squares beside those of the sum, and one product
//! beside the sum's product with the base's x.

use super::XLine;
use crate::engine::{Base, Packed, initial_state, rearrange, swap_points};
use kummer_core::LadderState;
use kummer_field::Field;
use kummer_field::pseudo_mersenne::{Carried, Layout};
use kummer_field::simd::Lanes;

// Lanes of each ladder.
const FIRST: u8 = 0x11;
const THIRD: u8 = 0x44;
const FOURTH: u8 = 0x88;

/// The state of a ladder.
pub struct Ladder<K: Layout> {
    /// The Hadamard transforms of R and S.
    transforms: Carried<K>,
    /// (1, a24, z, 0) for the base (x : z).
    constants: K::Vector,
    /// x, in the third lane.
    base: Carried<K>,
}

impl<K: Layout> LadderState<K::Vector> for Ladder<K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, swap: K::Vector) {
        // (B, A, ..), with the other point's coordinates crosswise.
        let products =
            rearrange(self.transforms, swap, [3, 2, 0, 1], [1, 0, 2, 3]).times_first_pair();
        // (B, E, u, v), where the sum is (z u^2 : x v^2).
        let swapped = products.swap_pairs_and_clear(FIRST);
        let mixed = products.plus(swapped.blend(0xAA, swapped.negated())).carry();
        let squares = mixed.squared().carry();
        // (BE, BE, 0, x v^2).
        let last = mixed.blend(FOURTH, squares).times_by_pairs(mixed.blend(THIRD, self.base));
        let points = squares.times_small_wide(self.constants).plus(last);
        self.transforms = points.hadamard().carry();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn swap(&mut self, swap: K::Vector) {
        self.transforms = swap_points(self.transforms, swap);
    }
}

impl<F: Field, const A24: i32, const BASE: i32> Packed for XLine<F, A24, BASE> {
    type Ladder<K: Layout<Field = F>> = Ladder<K>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start<K: Layout<Field = F>>(
        cpu: <K::Vector as Lanes>::Cpu,
        bases @ [first, second]: &[Base<F>; 2],
    ) -> Ladder<K> {
        let constants = [1, A24, first.z, 0, 1, A24, second.z, 0].map(|small| small as u64);
        let base = Carried::from_small_and_large(cpu, &[0; 8], &[first.x, second.x]);
        Ladder {
            transforms: initial_state::<Self, K>(cpu, bases).transformed(),
            constants: K::Vector::load(cpu, &constants),
            // Else LLVM keeps its limbs as scalars, and broadcasts them at every step.
            base: base.swap_pairs().opaque(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn coordinates<K: Layout<Field = F>>(state: &Ladder<K>) -> Carried<K> {
        state.transforms.transformed()
    }
}

#[cfg(test)]
mod tests {
    use super::{Base, Ladder, Packed};
    use crate::Curve25519;
    use crate::engine::Curve;
    use crate::engine::tests::{generator, prove_packed, prove_unpacked_and_two_layers};
    use kummer_core::LadderState;
    use kummer_field::Field;
    use kummer_field::pseudo_mersenne::{Carried, Fp25519, Layout, PseudoMersenne};
    use kummer_testkit::proof::{CARRIED, Limbed, ProofLanes, any_elements};

    type Line = <Curve25519 as Curve>::Line;

    fn packed<K: Layout<Field = Fp25519, Vector = ProofLanes<N>>, const N: usize>() {
        let lanes: [Fp25519; 8] = any_elements();
        let constants = Line::start::<K>((), &[Base::generator::<Line>(); 2]).constants;
        assert!(generator::<Line>()[1].equals(Fp25519::ONE).holds_vartime());
        prove_packed::<Line, K, N>([2, 6].map(|i| [lanes[i], Fp25519::ONE]), |transforms, swap| {
            let mut state = Ladder { transforms, constants, base: Carried::any(&lanes, CARRIED) };
            state.step(swap);
            state.transforms
        });
    }

    #[test]
    fn proof_of_every_step() {
        packed::<<Fp25519 as PseudoMersenne>::Avx2<ProofLanes<4>>, 4>();
        packed::<<Fp25519 as PseudoMersenne>::Ifma<ProofLanes<8>>, 8>();
        prove_unpacked_and_two_layers::<Fp25519, Line>();
    }
}
