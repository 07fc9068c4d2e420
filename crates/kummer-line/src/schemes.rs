//! The papers' lines as [`Kummer`] varieties and as [`Scheme`]s.
//!
//! A line is its constants in `curves`, and here its field and its table. The two macros only
//! forward to generic code: an `impl` that is not generic has its kernels compiled once, in this crate.

use crate::comb::{self, Keyed};
use crate::curves::{Curve25519, Kl2519, Kl2663, Kl25519};
use crate::formulas::hadamard;
use crate::formulas::tuned::{self, SmallLine};
use crate::kernels::low_stack;
use crate::{encoding, ladders, operations};
use kummer_core::table::{Row, Source, Table};
use kummer_core::{
    Claim, Kummer, PointError, Residue, Scalar, ScalarBytes, Scheme, generator_table,
};
use kummer_field::backend::Engine;
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519};
use kummer_field::word::words_for;
use kummer_field::{Eager, Field, Mask, PrimeField, Ring, dispatch};

macro_rules! impl_kummer {
    ($line:ty, $field:ident, torsion: $torsion:literal) => {
        impl $line {
            /// The low `length` bits of `scalar` times the generator, by the ladder for a small
            /// base, whether or not there are tables.
            #[doc(hidden)]
            #[inline]
            pub fn generator_ladder(scalar: &[u8], length: usize) -> [$field; 2] {
                dispatch!(
                    Kernels::with_light(<$line>::IS_MONTGOMERY),
                    |engine| ladders::multiply::<_, Self, $field, true>(
                        engine,
                        scalar,
                        length,
                        &Field::ONE
                    )
                )
            }
        }

        impl Kummer for $line {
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
            fn differential_add(
                p: &[$field; 2],
                q: &[$field; 2],
                &[x, z]: &[$field; 2],
            ) -> [$field; 2] {
                let sum = tuned::sum::<Self, Eager<_>>(&hadamard(*p), &hadamard(*q));
                [sum[0] * z, sum[1] * x]
            }

            fn multiply(scalar: &[u8], &[x, z]: &[$field; 2]) -> [$field; 2] {
                let (length, x) = (8 * scalar.len(), &(x * z.invert()));
                dispatch!(
                    Kernels::with_light(<$line>::IS_MONTGOMERY),
                    |engine| ladders::multiply::<_, Self, $field, false>(engine, scalar, length, x)
                )
            }
        }
    };
}

macro_rules! impl_scheme {
    ($line:ty, $field:ident, scalar_bytes: $bytes:literal, table: $table:literal,
        challenge_bits: $challenge_bits:expr $(, in_place: $in_place:ident)?) => {
        impl Keyed for $line {
            const TABLE: Option<Table<'static>> = generator_table!($table);
            const IS_ISOGENOUS: bool = !Self::IS_MONTGOMERY;
            const SQRT: fn($field) -> ($field, Mask) = PrimeField::sqrt;
        }

        #[allow(unreachable_code, reason = "a line that works in place parses its keys so everywhere")]
        impl Scheme for $line {
            type Scalar = Residue<Self, { words_for(8 * $bytes) }>;
            type Encoding = <$field as Field>::Bytes;
            type Multiplier = [u8; $bytes];
            type Peer = $field;

            const GENERATOR: [$field; 2] = {
                let [x, z] = Self::SMALL_GENERATOR;
                [$field::from_u32(x as u32), $field::from_u32(z as u32)]
            };
            const CHALLENGE_BITS: usize = $challenge_bits;
            const GENERATOR_TABLE: Option<Table<'static>> = comb::blocks(Self::TABLE);

            fn encode(p: &[$field; 2]) -> Self::Encoding {
                encoding::encode(p)
            }

            fn decode_vartime(bytes: &Self::Encoding) -> Option<[$field; 2]> {
                encoding::decode_vartime(bytes)
            }

            fn check_vartime(p: &[$field; 2], q: &[$field; 2], r: &[$field; 2]) -> bool {
                Self::MODEL.check_vartime([p, q, r], Ring::mul_small)
            }

            fn prepare_vartime(p: &[$field; 2]) -> $field {
                encoding::affine_vartime(p)
            }

            fn parse_peer_vartime(bytes: &Self::Encoding) -> Result<$field, PointError> {
                $(return $in_place::parse_peer_vartime(bytes);)?
                kummer_core::parse_peer_vartime::<Self>(bytes)
            }

            fn multiply_generator(scalar: &Self::Scalar) -> Self::Encoding {
                #[inline(always)]
                fn on<E: Engine>(_: E, scalar: &<$line as Scheme>::Scalar) -> <$field as Field>::Bytes {
                    $(if const { E::WORKS_IN_PLACE && <$line>::TABLE.is_none() } {
                        return $in_place::multiply_generator(scalar);
                    })?
                    operations::multiply_generator::<$line>(scalar)
                }
                dispatch!(Portable, |engine| on(engine, scalar))
            }

            fn agree(secret: &[u8; $bytes], peer: &$field) -> Self::Encoding {
                #[inline(always)]
                fn on<E: Engine>(engine: E, secret: &[u8; $bytes], peer: &$field) -> <$field as Field>::Bytes {
                    $(if const { E::WORKS_IN_PLACE } {
                        return $in_place::agree(secret, peer);
                    })?
                    operations::agree::<E, $line, _>(engine, secret, <$line>::MULTIPLIER_BITS, peer)
                }
                dispatch!(Kernels::with_light(<$line>::IS_MONTGOMERY), |engine| on(engine, secret, peer))
            }

            fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
                #[inline(always)]
                fn on<E: Engine>(engine: E, claim: &Claim<'_, $line>) -> bool {
                    $(if const { E::WORKS_IN_PLACE } {
                        return $in_place::verify_vartime(claim);
                    })?
                    operations::verify_vartime(engine, claim)
                }
                dispatch!(Kernels::with_light(<$line>::IS_MONTGOMERY), |engine| on(engine, claim))
            }

            fn multiply_generator_batch(scalars: &[Self::Scalar], results: &mut [Self::Encoding]) {
                operations::multiply_generator_batch::<Self>(scalars, results);
            }

            fn agree_batch(
                secret: &[u8; $bytes],
                peers: &[&$field],
                results: &mut [Self::Encoding],
            ) {
                let count = peers.len().min(results.len());
                let items = &|i: usize| (&secret[..], peers[i]);
                operations::agree_each::<Self, _>(
                    items,
                    Self::MULTIPLIER_BITS,
                    &mut results[..count],
                );
            }

            fn multiply_keys_vartime(claims: &[Claim<'_, Self>], points: &mut [[$field; 2]]) {
                let items = &|i: usize| (&claims[i].challenge[..], claims[i].key);
                ladders::multiply_each::<Self, $field, false>(items, Self::CHALLENGE_BITS, points);
            }

            #[inline] // So that a build with tables does not compile it.
            fn multiply_generator_by_ladder(
                scalars: &[ScalarBytes<Self>],
                points: &mut [[$field; 2]],
            ) {
                let items = &|i: usize| (&scalars[i][..], &<$field as Field>::ONE);
                ladders::multiply_each::<Self, $field, true>(items, Self::Scalar::BITS, points);
            }

            fn write_key_table_vartime(key: &$field, table: &mut [Row]) -> bool {
                comb::write_key_table_vartime::<Self>(key, table)
            }

            fn write_peer_table_vartime(peer: &$field, table: &mut [Row]) -> bool {
                Self::write_key_table_vartime(peer, table)
            }

            fn agree_by_table(
                _: &[u8; $bytes],
                scalar: &Self::Scalar,
                table: Table<'_>,
            ) -> Self::Encoding {
                operations::agree_by_table::<Self>(scalar, table)
            }

            fn multiply_by_comb_vartime(
                scalars: &[ScalarBytes<Self>],
                tables: &[Table<'_>],
                points: &mut [[$field; 2]],
            ) {
                comb::multiply_unreduced::<Self>(Source::Public(tables), scalars, points);
            }
        }
    };
}

impl_kummer!(Curve25519, Fp25519, torsion: 8);
impl_scheme!(Curve25519, Fp25519, scalar_bytes: 32, table: "comb/tables/curve25519.bin",
    challenge_bits: Self::Scalar::BITS, in_place: low_stack);

// On the Kummer lines, challenges are clamped as secrets are.
impl_kummer!(Kl2519, Fp2519, torsion: 4);
impl_scheme!(Kl2519, Fp2519, scalar_bytes: 32, table: "comb/tables/kl2519.bin",
    challenge_bits: Self::MULTIPLIER_BITS);

impl_kummer!(Kl25519, Fp25519, torsion: 12);
impl_scheme!(Kl25519, Fp25519, scalar_bytes: 32, table: "comb/tables/kl25519.bin",
    challenge_bits: Self::MULTIPLIER_BITS);

impl_kummer!(Kl2663, Fp2663, torsion: 12);
impl_scheme!(Kl2663, Fp2663, scalar_bytes: 33, table: "comb/tables/kl2663.bin",
    challenge_bits: Self::MULTIPLIER_BITS);

#[cfg(feature = "papers")]
impl_kummer!(crate::Kl2519Twist, Fp2519, torsion: 4);
