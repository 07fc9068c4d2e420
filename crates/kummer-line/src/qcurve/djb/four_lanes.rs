//! One chain in four lanes: a step is three vector products and a square.

use super::chain::{Differences, STEPS, Turn, chosen, turn};
use crate::qcurve::curve::A24;
use kummer_field::backend::Lanes;
use kummer_field::fp127i::{ComplexLimbs, Fp127i};
use kummer_field::{Field, FieldLanes, Mask, Ring, Select};

type Vector<V> = ComplexLimbs<V, 5>;

/// The chain's state. Bound: every limb is carried.
pub struct FourLanes<V> {
    /// (X, Z) of the even point and of the mixed one.
    pub even_and_mixed: Vector<V>,
    /// (X, Z) of the odd point, then two idle lanes.
    pub odd: Vector<V>,
    /// (0, P + Q, (A + 2) / 4, P).
    pub along: Vector<V>,
    /// (0, P - Q, (A + 2) / 4, Q).
    pub across: Vector<V>,
}

impl<V: Lanes> FourLanes<V> {
    /// \[a\]P + \[b\]Q, for the chain of (a, b).
    #[inline(always)]
    pub fn multiply(
        cpu: V::Cpu,
        rows: [&[u8]; 4],
        differences: &Differences<Fp127i>,
    ) -> [Fp127i; 2] {
        let (ends, o) = (turn(rows, STEPS), Fp127i::ZERO);
        let Differences { p, q, sum, difference } = *differences;
        let mixed = Ring::select(ends.along_p, p, q);
        let [a, b, c, d, e, f] = differences.start(mixed, [o, Fp127i::ONE]);
        let mut state = Self {
            even_and_mixed: Vector::from_elements(cpu, &[a, b, c, d, o, o, o, o]),
            odd: Vector::from_elements(cpu, &[e, f, o, o, o, o, o, o]),
            along: Vector::from_elements(cpu, &[o, sum, A24, p, o, o, o, o]),
            across: Vector::from_elements(cpu, &[o, difference, A24, q, o, o, o, o]),
        };
        for index in (0..STEPS).rev() {
            state.step(turn(rows, index));
        }
        let ([a, b, c, d, ..], [e, f, ..]) =
            (state.even_and_mixed.to_elements(), state.odd.to_elements());
        chosen(&[a, b, c, d, e, f], &ends)
    }

    #[inline(always)]
    pub fn step(&mut self, turn: Turn<Mask>) {
        let cpu = self.odd.real.cpu();
        let (even_and_mixed, odd) = (self.even_and_mixed.hadamard(), self.odd.hadamard());
        let takes_odd = V::from_mask(cpu, turn.takes_odd).blend(0b1100, V::splat(cpu, 0));
        let terms = Vector::choose(takes_odd, odd, even_and_mixed);

        // The mixed sum's cross products, then (X + Z)^2 and (X - Z)^2 of the doubled point.
        let first = terms
            .permute_either(turn.doubles_mixed, [2, 3, 2, 3, 0, 0, 0, 0], [0, 1, 0, 1, 0, 0, 0, 0])
            .mul(terms.permute_either(
                turn.doubles_mixed,
                [1, 0, 2, 3, 0, 0, 0, 0],
                [3, 2, 0, 1, 0, 0, 0, 0],
            ));
        let combined = first.hadamard();

        // The odd sum's cross products, then the double's X and a24 times 4XZ.
        let second = even_and_mixed
            .blend(0b0100, first)
            .blend(0b1000, combined)
            .mul(odd.blend(0b1000, first).blend(0b0100, self.along).swap_pairs());

        // The two squares of the odd sum, and of the mixed one.
        let squares =
            second.hadamard().blend(0b1100, combined.permute([0, 1, 0, 1, 0, 0, 0, 0])).square();

        // The three Z: even in lane 0, odd in lane 1, mixed in lane 3.
        let lane_mask =
            V::from_mask(cpu, turn.along_sum).blend(0b1100, V::from_mask(cpu, turn.along_p));
        let factors = Vector::choose(lane_mask, self.along, self.across);
        let z = squares
            .blend(0b0001, (second + first).permute([3, 3, 3, 3, 0, 0, 0, 0]))
            .mul(factors.blend(0b0001, combined.permute([3, 3, 3, 3, 0, 0, 0, 0])));

        self.odd = squares.blend(0b0010, z);
        let even = second.blend(0b0001, z).permute([2, 0, 2, 0, 0, 0, 0, 0]);
        self.even_and_mixed = even.blend(0b0100, squares).blend(0b1000, z);
    }
}
