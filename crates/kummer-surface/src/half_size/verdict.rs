//! For a short odd v and the even u = ±v h mod N, it tests Check(\[v s\]G, \[u\]Q, \[v\]R).
//! docs/kernels/surface.md shows that the verdict is that of Check(\[s\]G, \[h\]Q, R).

use super::euclid;
use crate::curves::{Exponent, GaudrySchost};
use crate::encoding::Quadratic;
use crate::jacobian::integer::Integer;
use crate::kernels::check::check_vartime;
use crate::ladders::Root;
use crate::{comb, ladders};
use kummer_core::{Claim, Scalar};
use kummer_field::{Field, backend::Engine};

/// Longer scalars would gain little. These are under the prime orders of the curve and its twist.
const MOST_BITS: usize = 192;

/// Whether the claim holds, or nothing if it is one of the rare few that need the full ladder.
pub fn verdict_vartime<E: Engine>(
    engine: E,
    claim: &Claim<'_, GaudrySchost>,
    commitment: Quadratic,
) -> Option<bool> {
    comb::TABLE?;
    let h = Integer::from_bytes(claim.challenge);
    let mut root = Root::of(commitment.discriminant());
    let v = euclid::short_multiplier_vartime(&h, || {
        root.advance();
        root.advance();
    });

    // Nothing below trusts Euclid's algorithm: a poor v only makes the ladders longer.
    let v_bytes: [u8; 32] = v.to_bytes();
    let [u, w] = Exponent::two_products(&v_bytes, [claim.challenge, claim.response]);
    let u_bytes = u.even().to_bytes();
    let length = v.bits().max(Integer::from_bytes(&u_bytes).bits());
    let Some(r) = commitment.decompress_vartime(root.finish()) else {
        return Some(false);
    };
    let has_parities = h.0[0].is_multiple_of(2) && !v.0[0].is_multiple_of(2);
    let has_zero = r.iter().fold(u.is_zero() | w.is_zero(), |any, x| any | x.is_zero());
    if length > MOST_BITS || !has_parities || has_zero.holds_vartime() {
        return None;
    }
    let p = comb::generator_times_vartime(engine, &w.to_bytes())?;
    let [q, r] = ladders::multiply_two_vartime(
        engine,
        [&u_bytes, &v_bytes],
        length,
        [claim.key, &r],
        &mut root,
    );
    Some(check_vartime::<GaudrySchost>(&p, &q, &r))
}
