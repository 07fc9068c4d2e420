//! Kernels on limbs of 43, 43 and 41 bits, for 52-bit multipliers.
//!
//! "Carried" below means what [`Limbs::carry`] leaves: under 2^width + 2^23.

use super::{Fp127, Limbs};
use crate::backend::Lanes52;
use crate::{FieldLanes, apart, array, reuse, unroll};

/// Eight elements.
pub type Limbs3<V> = Limbs<V, 3>;

/// The shift that puts the end of limb `index` at bit 52, where a multiplier cuts its product.
#[inline(always)]
const fn alignment(index: usize) -> u32 {
    if index == 2 { 11 } else { 9 }
}

/// Sums of products, one for each limb, cut at bit 52.
#[derive(Clone, Copy)]
pub struct Columns<V> {
    low: [V; 3],
    high: [V; 3],
}

impl<V: Lanes52> Columns<V> {
    /// The sum that starts at `addend`.
    #[inline(always)]
    pub fn new(addend: Limbs3<V>) -> Self {
        Self { low: addend.0, high: crate::repeat(addend.0[0].constant(0)) }
    }

    #[inline(always)]
    fn accumulate(&mut self, column: usize, a: V, b: V) {
        self.low[column] = self.low[column].madd_low(a, b);
        self.high[column] = self.high[column].madd_high(a, b);
    }

    /// Adds `a * b`. The limbs of `a` and limb 0 of `b` are under 2^52, the others under 2^50.
    #[inline(always)]
    pub fn mul_add(mut self, a: Limbs3<V>, b: Limbs3<V>) -> Self {
        apart!(a.cpu(), {
            // 2^129 = 4. The wrapped terms come last, as their factors are ready last.
            unroll!(3, |i| unroll!(3, |column| {
                let factor = if column >= i { b.0[column - i] } else { b.0[column + 3 - i].shl(2) };
                self.accumulate(column, a.0[i], factor);
            }));
            self
        })
    }

    /// The sum, not carried. Each product adds under 3·2^52 + max(a)·max(b) / 2^39 to a limb.
    #[inline(always)]
    pub fn finish(self) -> Limbs3<V> {
        Limbs(array!(3, |i| {
            let below = (i + 2) % 3;
            self.low[i] + self.high[below].shl(alignment(below))
        }))
    }
}

/// `a * b`, not carried, within the bounds of [`Columns`]. It has one accumulator a limb: fewer
/// instructions, but a longer chain.
#[inline(always)]
pub fn mul<V: Lanes52>(a: Limbs3<V>, b: Limbs3<V>) -> Limbs3<V> {
    reuse!(a.cpu(), {
        // Limb i of `a` meets entry 2 + column - i.
        let b = [b.0[1].shl(2), b.0[2].shl(2), b.0[0], b.0[1], b.0[2]];
        let mut high: [V; 3] = crate::repeat(a.0[0].constant(0));
        unroll!(3, |i| unroll!(3, |k| high[k] = high[k].madd_high(a.0[i], b[2 + k - i])));
        let mut limbs = array!(3, |i| high[(i + 2) % 3].shl(alignment((i + 2) % 3)));
        unroll!(3, |i| unroll!(3, |k| limbs[k] = limbs[k].madd_low(a.0[i], b[2 + k - i])));
        Limbs(limbs)
    })
}

/// How a product ends. All forms have the same bounds.
#[derive(Clone, Copy)]
pub enum Form<V> {
    /// In the fewest instructions.
    Plain,
    /// With no shift to the right, which spares the one port that Intel's CPUs have for 52-bit
    /// products and for shifts.
    Sparing,
    /// With this added, in more instructions but a shorter chain.
    Plus(Limbs3<V>),
}

/// The sum of products that were shifted by their column's `alignment`, with `terms[i][column]`
/// the factors of each. The multiplier's cut then falls between limbs, and does a carry's work.
#[inline(always)]
pub fn aligned<V: Lanes52, const TERMS: usize>(
    terms: [[(V, V); 3]; TERMS],
    form: Form<V>,
) -> Limbs3<V> {
    apart!(terms[0][0].0.cpu(), {
        let mut low = [terms[0][0].0.constant(0); 3];
        unroll!(TERMS, |i| unroll!(3, |column| {
            low[column] = low[column].madd_low(terms[i][column].0, terms[i][column].1);
        }));
        let low = Limbs(array!(3, |i| if matches!(form, Form::Sparing) {
            low[i].shr_bytes(alignment(i), 6)
        } else {
            low[i].shr(alignment(i))
        }));
        let mut high = if let Form::Plus(addend) = form { addend } else { low };
        unroll!(TERMS, |i| unroll!(3, |column| {
            let above = (column + 1) % 3;
            high.0[above] = high.0[above].madd_high(terms[i][column].0, terms[i][column].1);
        }));
        if matches!(form, Form::Plus(_)) { high + low } else { high }
    })
}

/// `x * x`, for limbs under 2^47, 2^46 and 2^45. A carried `x` gives limbs under 2^46.01.
#[inline(always)]
pub fn square<V: Lanes52>(Limbs([x0, x1, x2]): Limbs3<V>, form: Form<V>) -> Limbs3<V> {
    // The shifts of each pair add up to the alignment, plus 1 for a cross term and 2 for a wrap.
    let terms = [
        [(x1.shl(5), x2.shl(7)), (x0.shl(5), x1.shl(5)), (x0.shl(5), x2.shl(7))],
        [(x0.shl(4), x0.shl(5)), (x2.shl(4), x2.shl(7)), (x1.shl(5), x1.shl(6))],
    ];
    aligned(terms, form)
}

/// `x` times each lane's `factor`, for limbs under 2^52 and factors under 2^41.
///
/// A limb of the result is under 2^width + max(x)·factor / 2^41.
#[inline(always)]
pub fn mul_small<V: Lanes52>(x: Limbs3<V>, factor: V, form: Form<V>) -> Limbs3<V> {
    aligned([array!(3, |i| (x.0[i], factor.shl(alignment(i))))], form)
}

/// [`Limbs::carry`] for the [`Sparing`](Form::Sparing) form, of limbs under 2^59, 2^59 and 2^64.
#[inline(always)]
pub fn carry_sparingly<V: Lanes52>(Limbs([x0, x1, x2]): Limbs3<V>) -> Limbs3<V> {
    Limbs([
        x0.low_bits(43) + x2.shr(41),
        x1.low_bits(43) + x0.shr_bytes(43, 2),
        x2.low_bits(41) + x1.shr_bytes(43, 2),
    ])
}

/// A factor that is used many times: its products with each limb's weight, reduced and aligned.
#[derive(Clone, Copy)]
pub struct Fixed<V>(pub [Limbs3<V>; 3]);

impl<V: Lanes52> Fixed<V> {
    /// One of `factors` in each lane.
    #[inline(always)]
    pub fn new(cpu: V::Cpu, factors: &[Fp127; 8]) -> Self {
        Self::from_rows(array!(3, |i| {
            Limbs::from_elements(
                cpu,
                &factors.map(|factor| factor.times_power_of_two(43 * i as u32)),
            )
        }))
    }

    /// Given the factor times 1, 2^43 and 2^86, with each limb within its width.
    #[inline(always)]
    pub fn from_rows(rows: [Limbs3<V>; 3]) -> Self {
        Self(array!(3, |i| Limbs(array!(3, |column| rows[i].0[column]
            .shl(alignment(column))
            .barrier()))))
    }

    /// `self * x`, for limbs of `x` under 2^52.
    ///
    /// A limb of the result is under 3·2^width plus the sum of the limbs of `x`.
    #[inline(always)]
    pub fn mul(&self, x: Limbs3<V>, form: Form<V>) -> Limbs3<V> {
        aligned(array!(3, |i| array!(3, |column| (x.0[i], self.0[i].0[column]))), form)
    }
}
