//! The papers' lines as [`Kummer`] varieties and as [`Scheme`]s.
//!
//! Nothing here that has keys is generic or inlined, so the kernels are compiled once, in this crate.

use crate::comb::{self, Combed, prime_root_vartime};
use crate::curves::{Curve25519, Kl2519, Kl2519Twist, Kl2663, Kl25519};
use crate::formulas::hadamard;
use crate::formulas::tuned::{self, SmallLine};
use crate::kernels::low_stack;
use crate::operations::{self, Bytes, Keyed, shared_methods};
use crate::{encoding, ladders};
use kummer_core::table::{Row, Table};
use kummer_core::{Claim, Kummer, PointError, Residue, Scalar, Scheme, generator_table, runs};
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519, PseudoMersenne};
use kummer_field::word::words_for;
use kummer_field::{Eager, Field, Ring, mcu};
use zeroize::Zeroizing;

macro_rules! varieties {
    ($($(#[$multiply:meta])? $name:ident over $field:ident, torsion: $torsion:literal;)*) => {$(
        impl $name {
            /// The low `length` bits of `scalar` times the generator, by the ladder for a small
            /// base, whether or not there are tables.
            #[doc(hidden)]
            #[inline]
            pub fn generator_ladder(scalar: &[u8], length: usize) -> [$field; 2] {
                ladders::multiply::<Self, $field, true>(scalar, length, &Field::ONE)
            }
        }

        impl Kummer for $name {
            type Field = $field;
            type Point = [$field; 2];

            const IDENTITY: [$field; 2] = {
                let [x, z] = Self::SMALL_IDENTITY;
                [$field::from_u32(x as u32), $field::from_u32(z as u32)]
            };
            const TORSION: u8 = $torsion;

            #[inline(never)]
            fn double(p: &[$field; 2]) -> [$field; 2] {
                tuned::double::<Self, Eager<_>>(&hadamard(*p))
            }

            #[inline(never)]
            fn differential_add(p: &[$field; 2], q: &[$field; 2], difference: &[$field; 2]) -> [$field; 2] {
                let [x, z] = tuned::sum::<Self, Eager<_>>(&hadamard(*p), &hadamard(*q));
                [x * difference[1], z * difference[0]]
            }

            $(#[$multiply])?
            fn multiply(scalar: &[u8], &[x, z]: &[$field; 2]) -> [$field; 2] {
                ladders::multiply::<Self, $field, false>(scalar, 8 * scalar.len(), &(x * z.invert()))
            }
        }
    )*};
}

varieties! {
    Curve25519 over Fp25519, torsion: 8;
    Kl2519 over Fp2519, torsion: 4;
    #[cfg_attr(not(feature = "precompiled"), inline)]
    Kl2519Twist over Fp2519, torsion: 4;
    Kl25519 over Fp25519, torsion: 12;
    Kl2663 over Fp2663, torsion: 12;
}

/// The encoding of \[secret\](x : 1), for a secret of `length` bits that kills the torsion.
fn agree<K, F: PseudoMersenne>(secret: &K::Multiplier, length: usize, x: &F) -> F::Bytes
where
    K: SmallLine + Scheme<Point = [F; 2]>,
{
    // Its low bits are zeros, and a doubling costs less than a ladder step.
    let (zeros, mut upper) = (K::TORSION.trailing_zeros(), Zeroizing::new(*secret));
    let bytes = (*upper).as_mut();
    bytes
        .iter_mut()
        .rev()
        .fold(0, |above, byte| core::mem::replace(byte, *byte >> zeros | above << (8 - zeros)));
    let multiple = ladders::multiply::<K, F, false>(bytes, length - zeros as usize, x);
    encoding::encode(&(0..zeros).fold(multiple, |point, _| K::double(&point)))
}

fn verify_vartime<K, F: PseudoMersenne>(claim: &Claim<'_, K>) -> bool
where
    K: SmallLine + Keyed<Field = F, Point = [F; 2], Peer = F>,
{
    let scalars = [claim.response.as_ref(), claim.challenge.as_ref()];
    let length = K::CHALLENGE_BITS.max(K::Scalar::BITS);
    match ladders::multiply_two_at_once::<K, F>(scalars, length, claim.key) {
        Some([p, q]) => operations::holds_vartime(claim, &p, &q),
        None => operations::verify_vartime(claim, &[]),
    }
}

/// What is the same on all four. The rest of each [`Scheme`] follows the line's table.
macro_rules! scheme {
    ($name:ident over $field:ident, $bytes:literal bytes, table: $table:literal; $($rest:tt)*) => {
        impl Combed for $name {
            const TABLE: Option<Table<'static>> = generator_table!($table);
            const IS_ISOGENOUS: bool = !Self::IS_MONTGOMERY;
            const ROOT_VARTIME: fn($field) -> Option<$field> = prime_root_vartime;
        }

        impl Keyed for $name {
            #[inline]
            fn multiply_generator_without_table(scalars: &[Bytes<Self>], results: &mut [Self::Point]) {
                let item = |i: usize| (&scalars[i][..], &<$field as Field>::ONE);
                ladders::multiply_each::<Self, $field, true>(&item, Self::Scalar::BITS, results);
            }

            fn multiply_keys_vartime(claims: &[Claim<'_, Self>], results: &mut [Self::Point]) {
                let item = |i: usize| (&claims[i].challenge[..], claims[i].key);
                ladders::multiply_each::<Self, $field, false>(&item, Self::CHALLENGE_BITS, results);
            }
        }

        impl Scheme for $name {
            type Scalar = Residue<Self, { words_for(8 * $bytes) }>;
            type Encoding = <$field as Field>::Bytes;
            type Multiplier = [u8; $bytes];
            type Peer = $field;

            const GENERATOR: [$field; 2] = {
                let [x, z] = Self::SMALL_GENERATOR;
                [$field::from_u32(x as u32), $field::from_u32(z as u32)]
            };

            shared_methods!();

            fn check_vartime(p: &[$field; 2], q: &[$field; 2], r: &[$field; 2]) -> bool {
                Self::MODEL.check_vartime([p, q, r], Ring::mul_small)
            }

            fn agree_batch(secret: &[u8; $bytes], peers: &[&$field], results: &mut [Self::Encoding]) {
                for (peers, results) in runs(peers, results) {
                    let (item, length) = (&|i: usize| (&secret[..], peers[i]), Self::MULTIPLIER_BITS);
                    encoding::encode_all(results, &mut |points| {
                        ladders::multiply_each::<Self, $field, false>(item, length, points);
                    });
                }
            }

            fn write_key_table_vartime(key: &$field, table: &mut [Row]) -> bool {
                comb::write_key_table_vartime::<Self>(key, table)
            }

            $($rest)*
        }
    };
}

scheme! {
    Curve25519 over Fp25519, 32 bytes, table: "comb/tables/curve25519.bin";

    const CHALLENGE_BITS: usize = Self::Scalar::BITS;

    fn decode_vartime(bytes: &[u8; 32]) -> Option<[Fp25519; 2]> {
        let mut p = [Fp25519::ONE; 2];
        low_stack::decode_vartime(&mut p[0], bytes).then_some(p)
    }

    fn prepare_vartime(p: &[Fp25519; 2]) -> Fp25519 {
        // A decoded point is affine already.
        if mcu::PREFERRED { p[0] } else { encoding::affine_vartime(p) }
    }

    fn parse_peer_vartime(bytes: &[u8; 32]) -> Result<Fp25519, PointError> {
        if mcu::PREFERRED {
            return low_stack::parse_peer_vartime(bytes);
        }
        kummer_core::parse_peer_vartime::<Self>(bytes)
    }

    fn multiply_generator(scalar: &Self::Scalar) -> [u8; 32] {
        if const { mcu::PREFERRED && Self::TABLE.is_none() } {
            return low_stack::multiply_generator(scalar);
        }
        operations::multiply_generator::<Self>(scalar)
    }

    fn agree(secret: &[u8; 32], peer: &Fp25519) -> [u8; 32] {
        if mcu::PREFERRED {
            return low_stack::agree(secret, peer);
        }
        agree::<Self, _>(secret, Self::MULTIPLIER_BITS, peer)
    }

    fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
        if mcu::PREFERRED {
            return low_stack::verify_vartime(claim);
        }
        verify_vartime(claim)
    }
}

macro_rules! kummer_line_schemes {
    ($($name:ident over $field:ident, $bytes:literal bytes, table: $table:literal;)*) => {$(
        scheme! {
            $name over $field, $bytes bytes, table: $table;

            // Challenges are clamped as secrets are.
            const CHALLENGE_BITS: usize = Self::MULTIPLIER_BITS;

            fn decode_vartime(bytes: &Self::Encoding) -> Option<[$field; 2]> {
                encoding::decode_vartime(bytes)
            }

            fn prepare_vartime(p: &[$field; 2]) -> $field {
                encoding::affine_vartime(p)
            }

            fn multiply_generator(scalar: &Self::Scalar) -> Self::Encoding {
                operations::multiply_generator::<Self>(scalar)
            }

            fn agree(secret: &[u8; $bytes], peer: &$field) -> Self::Encoding {
                agree::<Self, _>(secret, Self::MULTIPLIER_BITS, peer)
            }

            fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
                verify_vartime(claim)
            }
        }
    )*};
}

kummer_line_schemes! {
    Kl2519 over Fp2519, 32 bytes, table: "comb/tables/kl2519.bin";
    Kl25519 over Fp25519, 32 bytes, table: "comb/tables/kl25519.bin";
    Kl2663 over Fp2663, 33 bytes, table: "comb/tables/kl2663.bin";
}
