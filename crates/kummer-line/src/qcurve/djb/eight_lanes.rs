//! One chain in eight lanes: a step is three vector products.

use super::chain::{Differences, STEPS, Turn, chosen, turn};
use crate::qcurve::curve::A24;
use crate::qcurve::ladder::finish_step;
use kummer_field::backend::Lanes52;
use kummer_field::fp127i::{ComplexLimbs, Fp127i};
use kummer_field::{Field, FieldLanes, Mask, Ring, Select};

type Vector<V> = ComplexLimbs<V, 3>;

/// The chain's state. Bound: every limb is carried.
pub struct EightLanes<V> {
    /// (X, Z) of the even, mixed and odd points, then two idle lanes.
    pub points: Vector<V>,
    /// The last factors of a step along P and P + Q, with (A + 2) / 4 in lane 1.
    pub along: Vector<V>,
    /// The same along Q and P - Q.
    pub across: Vector<V>,
}

impl<V: Lanes52> EightLanes<V> {
    /// \[a\]P + \[b\]Q, for the chain of (a, b).
    #[inline(always)]
    pub fn multiply(
        cpu: V::Cpu,
        rows: [&[u8]; 4],
        differences: &Differences<Fp127i>,
    ) -> [Fp127i; 2] {
        let (ends, zero, one) = (turn(rows, STEPS), Fp127i::ZERO, Fp127i::ONE);
        let Differences { p, q, sum, difference } = *differences;
        let [a, b, c, d, e, f] = differences.start(Ring::select(ends.along_p, p, q), [zero, one]);
        let mut state = Self {
            points: Vector::from_elements(cpu, &[a, b, c, d, e, f, zero, zero]),
            along: Vector::from_elements(cpu, &[one, A24, one, p, one, sum, zero, zero]),
            across: Vector::from_elements(cpu, &[one, A24, one, q, one, difference, zero, zero]),
        };
        for index in (0..STEPS).rev() {
            state.step(turn(rows, index));
        }
        chosen(&state.points.to_elements(), &ends)
    }

    #[inline(always)]
    pub fn step(&mut self, turn: Turn<Mask>) {
        let cpu = self.points.real.cpu();
        let transformed = self.points.hadamard();

        // (X + Z)^2 and (X - Z)^2 of the doubled point, and each sum's two cross products.
        let first = transformed
            .permute_by(sources(cpu, &turn, [0, 1, 0, 1, 0, 1, 6, 7]))
            .mul(transformed.permute_by(sources(cpu, &turn, [0, 1, 3, 2, 5, 4, 6, 7])));

        let lane_mask =
            V::from_mask(cpu, turn.along_p).blend(0xF0, V::from_mask(cpu, turn.along_sum));
        let differences = Vector::choose(lane_mask, self.along, self.across);
        self.points = finish_step(first, self.along, differences);
    }
}

/// The lanes from which a step's first factors come: `order`, with the doubled point in lanes 0
/// and 1 and the other term of the mixed sum in lanes 2 and 3 brought there by `turn`.
#[inline(always)]
fn sources<V: Lanes52>(cpu: V::Cpu, turn: &Turn<Mask>, order: [u64; 8]) -> V {
    let low_half = V::splat(cpu, u64::MAX).blend(0xF0, V::splat(cpu, 0));
    let two = V::splat(cpu, 2);
    let exchanged = V::load(cpu, &order) ^ (V::from_mask(cpu, turn.doubles_mixed) & low_half & two);
    // The even point's lanes are those with bit 1 clear; the odd point is four lanes on.
    exchanged | (V::from_mask(cpu, turn.takes_odd) & low_half & ((exchanged & two) ^ two).shl(1))
}
