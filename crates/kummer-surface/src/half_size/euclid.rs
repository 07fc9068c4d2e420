//! A short multiplier for a challenge, by Lehmer's form of Euclid's algorithm on 2N and h.

use crate::curves::GaudrySchost;
use crate::jacobian::integer::Integer;
use kummer_core::Modulus;
use kummer_field::array;

const TWICE_ORDER: Integer<4> = Integer::parse(GaudrySchost::DECIMAL).times(&Integer([2]));
/// The algorithm stops at the first remainder of at most this many bits.
const SHORT_BITS: usize = 125;
/// A round stops when its leading word is down to this many bits, most of which are still right.
const ROUND_END_BITS: usize = 36;
/// Five are usual. A quotient too large for a round stalls them all.
const MOST_ROUNDS: usize = 8;

/// `remainder` is `multiplier` times h modulo 2N, and is not negative.
#[derive(Clone, Copy)]
struct Multiple {
    remainder: Integer<4>,
    multiplier: Integer<4>,
}

impl Multiple {
    /// ±(`x` `self` - `y` `other`).
    #[inline(always)]
    fn difference_vartime(&self, x: u64, other: &Self, y: u64) -> Self {
        let combine = |a: &Integer<4>, b: &Integer<4>| {
            a.times(&Integer([x])).plus(&b.times(&Integer([y])).negated())
        };
        let remainder = combine(&self.remainder, &other.remainder);
        let multiplier = combine(&self.multiplier, &other.multiplier);
        if remainder.is_negative() {
            Self { remainder: remainder.negated(), multiplier: multiplier.negated() }
        } else {
            Self { remainder, multiplier }
        }
    }
}

/// A v that is odd, and for nearly every h makes both v and ±v h mod 2N about 126 bits long.
///
/// Each step waits on a division, so it calls `meanwhile`.
#[inline(always)]
pub fn short_multiplier_vartime(h: &Integer<4>, mut meanwhile: impl FnMut()) -> Integer<4> {
    let mut pair = [
        Multiple { remainder: TWICE_ORDER, multiplier: Integer::ZERO },
        Multiple { remainder: *h, multiplier: Integer::small(1) },
    ];
    for _ in 0..MOST_ROUNDS {
        let lengths: [_; 2] = array!(|i| pair[i].remainder.bits());
        if lengths[1] <= SHORT_BITS {
            break;
        }
        let shift = lengths[0].max(lengths[1]) - 64;
        let least = 1 << SHORT_BITS.saturating_sub(shift).max(ROUND_END_BITS);
        let [mut a, mut b] = array!(|i| pair[i].remainder.word_from(shift));
        // The sizes of the coefficients, whose signs alternate.
        let (mut rows, mut steps) = ([[1, 0], [0, 1]], 0);
        while b >= least {
            let quotient = a / b;
            (a, b, steps) = (b, a % b, steps + 1);
            rows = [rows[1], array!(|i| rows[0][i] + quotient * rows[1][i])];
            meanwhile();
        }
        pair = array!(|row| {
            let (plus, minus) = ((steps + row) % 2, (steps + row + 1) % 2);
            pair[plus].difference_vartime(rows[row][plus], &pair[minus], rows[row][minus])
        });
    }
    odd_multiplier_vartime(&pair)
}

/// Neighbouring multipliers are coprime. If the short one is even, this balances the other's.
fn odd_multiplier_vartime([long, short]: &[Multiple; 2]) -> Integer<4> {
    let (before, last) = (long.multiplier.magnitude(), short.multiplier.magnitude());
    if last.0[0] % 2 == 1 {
        return last;
    }
    let stride = short.remainder.plus(&last);
    let shift = long.remainder.plus(&stride).bits().saturating_sub(63);
    let gap = long.remainder.word_from(shift).saturating_sub(before.word_from(shift));
    let stride = stride.word_from(shift).max(1);
    before.plus(&last.times(&Integer([gap.saturating_add(stride / 2) / stride])))
}
