//! Curve25519's whole operations in the least stack, for 32-bit and 8-bit cores.
//!
//! These are the [`formulas`](crate::formulas::montgomery) again, ordered so that each result
//! overwrites an operand. Each stage has a frame of its own, which is gone before the next begins.

mod small_table;

use crate::curves::Curve25519;
use crate::encoding::read_vartime;
use crate::formulas::tuned::SmallLine;
use kummer_core::{Claim, Kummer, PointError, Scalar, Scheme, ladder_in_place, ladder_vartime};
use kummer_field::pseudo_mersenne::Fp25519;
use kummer_field::{Field, Mask, Ring, if_assembly_steps};

type Point = [Fp25519; 2];

/// `tables` wins over the small table, and a 16-bit address space has room for neither.
const HAS_SMALL_TABLE: bool =
    cfg!(all(feature = "small-tables", not(feature = "tables"), not(target_pointer_width = "16")));

const ORDER_BITS: usize = <Curve25519 as Scheme>::Scalar::BITS;
const A24: i32 = 121_666;
const BASE: i32 = Curve25519::SMALL_GENERATOR[0];

/// The x of the ladder's difference; none for the generator, whose x is small.
type Base<'a> = Option<&'a Fp25519>;

/// xDBLADD: replaces (R, S) by (\[2\]R, R + S), after exchanging them where `swap` holds.
#[inline(always)]
fn step(r: &mut Point, s: &mut Point, base: Base<'_>, swap: Option<Mask>) {
    if_assembly_steps!({
        kummer_field::mcu::montgomery_step(r, s, base, swap.map_or(0, Mask::word));
    } else {
        if let Some(swap) = swap {
            kummer_core::swap_points(swap, r, s);
        }
        step_by_products(r, s, base);
    })
}

#[inline(never)]
#[allow(dead_code, reason = "some targets have the step in assembly")]
fn step_by_products([x, z]: &mut Point, [sum_x, sum_z]: &mut Point, base: Base<'_>) {
    Ring::butterfly(x, z);
    Ring::butterfly(sum_x, sum_z);
    Ring::butterfly(sum_x.mul_in_place(z), sum_z.mul_in_place(x));
    sum_x.square_in_place();
    sum_z.square_in_place();
    match base {
        Some(base) => sum_z.mul_in_place(base),
        None => sum_z.mul_small_in_place(BASE),
    };
    finish_doubling(x, z);
}

/// Takes the Hadamard transform of P to \[2\]P.
#[inline(never)]
fn finish_doubling(x: &mut Fp25519, z: &mut Fp25519) {
    let mut four_xz = *x.square_in_place();
    four_xz.sub_in_place(z.square_in_place());
    x.mul_in_place(z);
    add_multiple(z, &four_xz, A24);
    z.mul_in_place(&four_xz);
}

#[inline(never)]
fn add_multiple(sum: &mut Fp25519, x: &Fp25519, constant: i32) {
    sum.add_in_place({ *x }.mul_small_in_place(constant));
}

/// Makes (R, S) the identity and the base.
#[inline(never)]
fn start(r: &mut Point, s: &mut Point, base: Base<'_>) {
    *r = Curve25519::IDENTITY;
    *s = Curve25519::GENERATOR;
    if let Some(x) = base {
        s[0] = *x;
    }
}

/// Replaces the scalar in `bytes` by the encoding of that multiple, in constant time. The scalar
/// has `length` bits.
#[inline(never)]
fn multiply(bytes: &mut [u8; 32], length: usize, base: Base<'_>) {
    let mut r = [Fp25519::ZERO; 2];
    climb(&mut r, bytes, length, base);
    encode(&mut r, bytes);
}

#[inline(always)]
fn encode([x, z]: &mut Point, bytes: &mut [u8; 32]) {
    x.mul_in_place(z.invert_in_place()).write_bytes(bytes);
}

#[inline(never)]
fn climb(r: &mut Point, scalar: &[u8; 32], length: usize, base: Base<'_>) {
    let s = &mut [Fp25519::ZERO; 2];
    start(r, s, base);
    ladder_in_place::<Curve25519>([r, s], scalar, length, |r, s, swap| {
        step(r, s, base, Some(swap))
    });
}

/// The encoding of \[scalar\]G, in constant time.
#[inline]
pub fn multiply_generator(scalar: &<Curve25519 as Scheme>::Scalar) -> [u8; 32] {
    let mut bytes = [0; 32];
    if HAS_SMALL_TABLE {
        let mut r = [Fp25519::ZERO; 2];
        small_table::multiply(&mut r, scalar);
        encode(&mut r, &mut bytes);
    } else {
        scalar.write_bytes(&mut bytes);
        multiply(&mut bytes, ORDER_BITS, None);
    }
    bytes
}

/// The encoding of \[secret\]Q, in constant time.
#[inline]
pub fn agree(secret: &[u8; 32], peer: &Fp25519) -> [u8; 32] {
    let mut bytes = *secret;
    multiply(&mut bytes, Curve25519::MULTIPLIER_BITS, Some(peer));
    bytes
}

#[inline(never)]
fn multiply_vartime(r: &mut Point, scalar: &[u8; 32], base: Base<'_>) {
    let s = &mut [Fp25519::ZERO; 2];
    start(r, s, base);
    ladder_vartime(r, s, scalar, ORDER_BITS, |r, s| step(r, s, base, None));
}

/// Whether the commitment decodes and the claim holds.
#[inline]
pub fn verify_vartime(claim: &Claim<'_, Curve25519>) -> bool {
    let [p, q] = &mut [[Fp25519::ZERO; 2]; 2];
    if HAS_SMALL_TABLE {
        small_table::multiply(p, &Scalar::reduce(claim.response));
    } else {
        multiply_vartime(p, claim.response, None);
    }
    multiply_vartime(q, claim.challenge, Some(claim.key));
    check_vartime(p, q, claim.commitment)
}

/// Whether a coordinate is not zero. (0 : 0) would satisfy Check's equation.
#[inline(never)]
fn is_point_vartime([x, z]: &mut Point) -> bool {
    !(z.is_zero_in_place().holds_vartime() && x.is_zero_in_place().holds_vartime())
}

/// Check, for R = (r : 1).
#[inline(never)]
fn check_vartime(p: &mut Point, q: &mut Point, r: &[u8; 32]) -> bool {
    if !(is_point_vartime(p) && is_point_vartime(q)) {
        return false;
    }
    let ([xx, zz], [all, qz]) = (p, q);
    let [xz, zx] = &mut [*xx, *zz];
    xz.mul_in_place(qz);
    zx.mul_in_place(all);
    xx.mul_in_place(all);
    zz.mul_in_place(qz);
    *all = *xx;
    all.mul_in_place(zz);
    Ring::butterfly(xx, zz);
    Ring::butterfly(xz, zx);
    let mixed = xx.mul_in_place(xz).add_in_place(all.mul_small_in_place(8 * A24 - 4));

    // ((xz - zx)² r - 2 mixed) r + (xx - zz)²
    read_vartime(qz, r) && {
        zx.square_in_place().mul_in_place(qz).sub_in_place(mixed).sub_in_place(mixed);
        zx.mul_in_place(qz).add_in_place(zz.square_in_place()).is_zero_in_place().holds_vartime()
    }
}

/// Decodes a public key, and refuses a weak one. On this line, x = 0 has order 2.
#[inline]
pub fn parse_peer_vartime(bytes: &[u8; 32]) -> Result<Fp25519, PointError> {
    let mut x = Fp25519::ZERO;
    if !read_vartime(&mut x, bytes) {
        return Err(PointError::Encoding);
    }
    let [multiple_x, multiple_z] = &mut [x, Fp25519::ONE];
    for _ in 0..Curve25519::TORSION.ilog2() {
        Ring::butterfly(multiple_x, multiple_z);
        finish_doubling(multiple_x, multiple_z);
    }
    if multiple_z.is_zero_in_place().holds_vartime() { Err(PointError::SmallOrder) } else { Ok(x) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kummer_testkit::Random;
    use kummer_testkit::vectors::{cases_for, hex};

    /// By the paper's formulas, which also spares these tests a second build of every kernel.
    pub fn plain_multiple(scalar: &[u8; 32], p: &[Fp25519; 2]) -> [u8; 32] {
        Curve25519::encode(&kummer_core::plain_ladder::<Curve25519>(scalar, 256, p))
    }

    #[test]
    fn operations_equal_the_plain_ladders() {
        let mut random = Random(9);
        for _ in 0..8 {
            let [d, r, h]: [<Curve25519 as Scheme>::Scalar; 3] =
                [(); 3].map(|()| Scalar::reduce(&random.bytes::<64>()));
            let [public, commitment] = [&d, &r].map(multiply_generator);
            assert_eq!(public, plain_multiple(&d.to_bytes(), &Curve25519::GENERATOR));
            let (key, secret) =
                (&parse_peer_vartime(&public).unwrap(), Curve25519::clamp(random.bytes()));
            let base = &Curve25519::decode_vartime(&public).unwrap();
            assert_eq!(agree(&secret, key), plain_multiple(&secret, base));
            for (s, holds) in [(r - h * d, true), (r + h * d, true), (r - h, false)] {
                let (response, challenge) = (&s.to_bytes(), &h.to_bytes());
                let claim = Claim { response, challenge, key, commitment: &commitment };
                assert_eq!(verify_vartime(&claim), holds);
            }
        }
    }

    #[test]
    fn check_refuses_what_is_not_a_point() {
        let (generator, zeros) = (Curve25519::GENERATOR, [Fp25519::ZERO; 2]);
        let check = |mut p, mut q| check_vartime(&mut p, &mut q, &generator[0].to_bytes());
        assert!(check(generator, Curve25519::IDENTITY));
        assert!(!check(generator, zeros) && !check(zeros, generator) && !check(zeros, zeros));
    }

    #[test]
    fn the_same_keys_are_refused_for_the_same_causes() {
        for case in cases_for("verdicts.txt", "curve25519") {
            if let Ok(key) = hex(&case[0]).try_into() {
                assert_eq!(
                    parse_peer_vartime(&key).err(),
                    kummer_core::parse_peer_vartime::<Curve25519>(&key).err()
                );
            }
        }
    }
}
