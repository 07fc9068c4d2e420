//! Whole operations in the least stack, for 32-bit and 8-bit cores.
//!
//! Each stage has a frame of its own, so that its scratch space is gone before the next begins.

mod group_law;
mod small_table;

use super::check::check_in_place_vartime;
use super::in_place::{Ratios, add_multiple, ratios};
use crate::curves::{Exponent, GENERATOR, GaudrySchost, ORDER_BITS, Point};
use crate::encoding::{decode_in_place_vartime, encode_in_place};
use crate::formulas::{SmallSurface, Surface};
use kummer_core::{Claim, PointError, Scalar, ladder_in_place, ladder_vartime};
use kummer_field::fp127::Fp127;
use kummer_field::{Field, Mask, Ring, if_assembly_steps};

/// `tables` wins over the small table, and a 16-bit address space has room for neither. Where the
/// step is in assembly, the comb's many calls would cost what it saves.
const HAS_SMALL_TABLE: bool =
    cfg!(all(feature = "small-tables", not(feature = "tables"), not(target_pointer_width = "16")))
        && if_assembly_steps!({ false } else { true });

const GENERATOR_RATIOS: Ratios<Fp127> = [
    Fp127::from_u128(0x1be0_c3dc_2049_c2e7_aeb3_51a6_4e93_1a48),
    Fp127::from_u128(0x23b4_16cd_8eab_a630_6465_9818_e07e_36df),
    Fp127::from_u128(0x5db3_5c38_4447_a24d_c7ae_3d05_7215_441e),
];

/// xDBLADD: replaces (R, S) by (\[2\]R, R + S), after exchanging them where `swap` holds.
#[inline(always)]
fn step(r: &mut Point, s: &mut Point, ratios: &Ratios<Fp127>, swap: Option<Mask>) {
    if_assembly_steps!({
        kummer_field::mcu::surface_step(r, s, ratios, swap.map_or(0, Mask::word));
    } else {
        if let Some(swap) = swap {
            kummer_core::swap_points(swap, r, s);
        }
        super::in_place::step::<GaudrySchost>(r, s, ratios);
    })
}

/// The encoding of \[scalar\]G, in constant time.
#[inline]
pub fn multiply_generator(scalar: &Exponent) -> [u8; 32] {
    let (mut multiple, mut bytes) = (GaudrySchost::MU, [0; 32]);
    if HAS_SMALL_TABLE {
        small_table::multiply(&mut multiple, scalar);
    } else {
        scalar.write_bytes(&mut bytes);
        multiply(&mut multiple, &bytes, &GENERATOR, &GENERATOR_RATIOS);
    }
    encode_in_place(&mut multiple, &mut bytes);
    bytes
}

/// The encoding of \[secret\]Q, in constant time.
#[inline]
pub fn agree(secret: &[u8; 32], peer: &Point) -> [u8; 32] {
    let mut multiple = GaudrySchost::MU;
    multiply(&mut multiple, secret, peer, &ratios(peer));
    let mut bytes = [0; 32];
    encode_in_place(&mut multiple, &mut bytes);
    bytes
}

/// Takes `multiple` from the identity to \[scalar\]P.
#[inline(never)]
fn multiply(multiple: &mut Point, scalar: &[u8; 32], p: &Point, ratios: &Ratios<Fp127>) {
    let step = |r: &mut _, s: &mut _, swap| step(r, s, ratios, Some(swap));
    ladder_in_place::<GaudrySchost>([multiple, &mut { *p }], scalar, ORDER_BITS, step);
}

/// [`multiply`] for a public scalar.
#[inline(never)]
fn multiply_vartime(multiple: &mut Point, scalar: &[u8; 32], p: &Point, ratios: &Ratios<Fp127>) {
    let step = |r: &mut _, s: &mut _| step(r, s, ratios, None);
    ladder_vartime(multiple, &mut { *p }, scalar, ORDER_BITS, step);
}

/// Writes \[scalar\]G for any public scalar, even one on which the comb fails.
#[inline]
fn comb_or_ladder_vartime(multiple: &mut Point, scalar: &[u8; 32]) {
    small_table::multiply(multiple, &Exponent::reduce(scalar));
    if multiple.iter_mut().all(|x| x.is_zero_in_place().holds_vartime()) {
        *multiple = GaudrySchost::MU;
        multiply_vartime(multiple, scalar, &GENERATOR, &GENERATOR_RATIOS);
    }
}

/// Whether the commitment decodes and the claim holds.
#[inline]
pub fn verify_vartime(claim: &Claim<'_, GaudrySchost>) -> bool {
    let (mut p, mut q) = (GaudrySchost::MU, GaudrySchost::MU);
    if HAS_SMALL_TABLE {
        comb_or_ladder_vartime(&mut p, claim.response);
    } else {
        multiply_vartime(&mut p, claim.response, &GENERATOR, &GENERATOR_RATIOS);
    }
    multiply_vartime(&mut q, claim.challenge, claim.key, &ratios(claim.key));
    let mut r = [Fp127::ZERO; 4];
    decode_in_place_vartime(&mut r, claim.commitment)
        && check_in_place_vartime::<GaudrySchost>(&mut p, &mut q, &mut r)
}

/// Decodes a public key, and refuses a weak one.
#[inline]
pub fn parse_peer_vartime(bytes: &[u8; 32]) -> Result<Point, PointError> {
    let mut p = [Fp127::ZERO; 4];
    if !decode_in_place_vartime(&mut p, bytes) {
        return Err(PointError::Encoding);
    }
    let has_zero = p.iter_mut().any(|x| x.is_zero_in_place().holds_vartime());
    // One doubling kills the torsion. More of them only name the cause of a refusal.
    const { assert!(GaudrySchost::TORSION == 2) };
    match (doubles_to_identity_vartime(&p, if has_zero { 3 } else { 1 }), has_zero) {
        (true, _) => Err(PointError::SmallOrder),
        (false, true) => Err(PointError::ZeroCoordinate),
        (false, false) => Ok(p),
    }
}

#[inline(never)]
pub fn doubles_to_identity_vartime(p: &Point, doublings: u8) -> bool {
    let (mut multiple, mut unused) = (*p, *p);
    for _ in 0..doublings {
        step(&mut multiple, &mut unused, &GENERATOR_RATIOS, None);
    }
    let ([first, rest @ ..], [unit, mu @ ..]) = (&mut multiple, &GaudrySchost::SMALL_MU);
    !first.is_zero_in_place().holds_vartime()
        && rest.iter_mut().zip(mu).all(|(x, &mu)| {
            add_multiple(x.mul_small_in_place(-unit), first, mu);
            x.is_zero_in_place().holds_vartime()
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use kummer_core::Scheme;
    use kummer_testkit::Random;
    use kummer_testkit::vectors::{cases_for, hex};

    #[test]
    fn the_generators_ratios_are_right() {
        assert_eq!(ratios(&GENERATOR).map(Field::to_bytes), GENERATOR_RATIOS.map(Field::to_bytes));
    }

    /// By the paper's formulas, which also spares these tests a second build of every kernel.
    pub fn plain_multiple(scalar: &[u8; 32], p: &[Fp127; 4]) -> [u8; 32] {
        GaudrySchost::encode(&kummer_core::plain_ladder::<GaudrySchost>(scalar, 256, p))
    }

    #[test]
    fn operations_equal_the_plain_ladders() {
        let mut random = Random(9);
        for _ in 0..8 {
            let [d, r, h] = [(); 3].map(|()| Exponent::reduce(&random.bytes::<64>()));
            let (public, commitment) = (multiply_generator(&d), multiply_generator(&r));
            assert_eq!(public, plain_multiple(&d.to_bytes(), &GaudrySchost::GENERATOR));
            let (key, challenge) = (&parse_peer_vartime(&public).unwrap(), &h.to_bytes());
            let base = &GaudrySchost::decode_vartime(&public).unwrap();
            assert_eq!(agree(challenge, key), plain_multiple(challenge, base));
            for (s, holds) in [(r - h * d, true), (r + h * d, true), (r - h, false)] {
                let claim =
                    Claim { response: &s.to_bytes(), challenge, key, commitment: &commitment };
                assert_eq!(verify_vartime(&claim), holds);
            }
        }
    }

    #[test]
    fn a_scalar_that_defeats_the_small_table_gets_its_multiple() {
        let (scalar, mut multiple) = (small_table::tests::failing_scalar(), GaudrySchost::MU);
        comb_or_ladder_vartime(&mut multiple, &scalar.to_bytes());
        assert_eq!(
            GaudrySchost::encode(&multiple),
            plain_multiple(&scalar.to_bytes(), &GaudrySchost::GENERATOR)
        );
    }

    #[test]
    fn the_same_keys_are_refused_for_the_same_causes() {
        for case in cases_for("verdicts.txt", "gaudry-schost") {
            if let Ok(key) = hex(&case[0]).try_into() {
                assert_eq!(
                    parse_peer_vartime(&key).err(),
                    kummer_core::parse_peer_vartime::<GaudrySchost>(&key).err()
                );
            }
        }
    }
}
