//! Verification by two ladders of half the length, after Antipa, Brown, Gallant, Lambert, Struik
//! and Vanstone, "Accelerated Verification of ECDSA Signatures".
//!
//! For a short odd v and the even u = ±v h mod N, it tests Check(\[v s\]G, \[u\]Q, \[v\]R).
//! docs/kernels/surface.md shows that the verdict is that of Check(\[s\]G, \[h\]Q, R).

mod euclid;
#[cfg(test)]
mod tests;

use super::encoding::Quadratic;
use super::{Exponent, GaudrySchost, fixed_base, ladders};
use crate::jacobian::integer::Integer;
use kummer_core::{Claim, Scalar};
use kummer_field::{Field, Ring};

/// Longer scalars would gain little. These are under the prime orders of the curve and its twist.
const MOST_BITS: usize = 192;
/// So many squarings give a square root.
const ROOT_SQUARINGS: u32 = 125;

/// Whether the claim holds, or nothing if it is one of the rare few that need the full ladder.
pub fn verdict_vartime(claim: &Claim<'_, GaudrySchost>, commitment: Quadratic) -> Option<bool> {
    let h = Integer::from_bytes(claim.challenge);
    let (mut root, mut squarings) = (commitment.discriminant(), ROOT_SQUARINGS);
    let v = euclid::short_multiplier_vartime(&h, || {
        if squarings >= 2 {
            (root, squarings) = (root.square().square(), squarings - 2);
        }
    });

    // Nothing below trusts Euclid's algorithm: a poor v only makes the ladders longer.
    let v_bytes: [u8; 32] = v.to_bytes();
    let [u, w] = Exponent::two_products(&v_bytes, [claim.challenge, claim.response]);
    let u_bytes = u.even().to_bytes();
    let length = v.bits().max(Integer::from_bytes(&u_bytes).bits());
    let Some(r) = commitment.decompress_vartime::<GaudrySchost>(root.square_times(squarings))
    else {
        return Some(false);
    };
    let has_parities = h.0[0].is_multiple_of(2) && !v.0[0].is_multiple_of(2);
    let has_zero = r.iter().fold(u.is_zero() | w.is_zero(), |any, x| any | x.is_zero());
    if length > MOST_BITS || !has_parities || has_zero.holds_vartime() {
        return None;
    }
    let p = fixed_base::multiply_vartime(&w);
    let [q, r] = ladders::multiply_two_vartime([&u_bytes, &v_bytes], length, [claim.key, &r]);
    Some(crate::check::check_vartime::<GaudrySchost>(&p, &q, &r))
}
