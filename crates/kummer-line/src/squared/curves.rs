//! The paper's lines: their constants, clamping and whole operations.

use super::{KummerLine, Squared};
use crate::engine::{self, Curve};
use crate::line;
use kummer_core::{Claim, Modulus, Residue, Scheme};
use kummer_field::Field;
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519};
use kummer_field::word::words_for;

macro_rules! lines {
    ($($(#[$doc:meta])* $name:ident($a2:literal, $b2:literal) over $field:ident,
        base: $base:literal, torsion: $torsion:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        engine::impl_kummer!($name, Squared<$field, $a2, $b2, $base>, $field, torsion: $torsion);

        impl KummerLine for $name {
            const A2: i32 = $a2;
            const B2: i32 = $b2;
            const BASE: i32 = $base;
        }
    )*};
}

lines! {
    /// KL2519(81, 20), over 2^251 - 9.
    Kl2519(81, 20) over Fp2519, base: 64, torsion: 4;
    /// KL2519(101, 61), whose group is that of [`Kl2519`]'s twist. It has no keys.
    Kl2519Twist(101, 61) over Fp2519, base: 4, torsion: 4;
    /// KL25519(82, 77), over 2^255 - 19.
    Kl25519(82, 77) over Fp25519, base: 31, torsion: 12;
    /// KL2663(260, 139), over 2^266 - 3.
    Kl2663(260, 139) over Fp2663, base: 2, torsion: 12;
}

/// `cofactor` (2^`top` + the bits of `digest` from `bottom` to under `end`), which must fit.
fn clamp<const N: usize>(
    digest: &[u8; 64],
    cofactor: u16,
    top: usize,
    (bottom, end): (usize, usize),
) -> [u8; N] {
    let mut clamped = [0; N];
    clamped[..=end / 8].copy_from_slice(&digest[..=end / 8]);
    clamped[0] &= u8::MAX << bottom;
    clamped[end / 8] &= (1 << (end % 8)) - 1;
    clamped[top / 8] |= 1 << (top % 8);
    let mut carry = 0;
    for byte in &mut clamped {
        carry = (carry >> 8) + cofactor * u16::from(*byte);
        *byte = carry as u8;
    }
    clamped
}

macro_rules! schemes {
    ($($name:ident over $field:ident, scalar_bytes: $bytes:literal, order: $order:literal,
        $(#[$doc:meta])* clamp: $cofactor:literal * (bit $top:literal + bits $bottom:literal..$end:literal);
    )*) => {$(
        impl $name {
            /// The paper's clamping, which makes a secret key or a challenge of a digest.
            ///
            /// With n the digest as a little-endian integer, the result is
            $(#[$doc])*
            pub fn clamp(digest: &[u8; 64]) -> [u8; $bytes] {
                clamp(digest, $cofactor, $top, ($bottom, $end))
            }
        }

        impl engine::Keyed for $name {}

        impl Modulus for $name {
            type Bytes = [u8; $bytes];
            const DECIMAL: &'static str = $order;
        }

        impl Scheme for $name {
            type Scalar = Residue<Self, { words_for(8 * $bytes) }>;
            type Encoding = <$field as Field>::Bytes;
            type Multiplier = [u8; $bytes];
            type Peer = $field;

            const GENERATOR: [$field; 2] = [$field::ONE, $field::from_u32(Self::BASE as u32)];
            const CHALLENGE_BITS: usize = $top + 1 + u16::ilog2($cofactor) as usize;

            fn encode(p: &[$field; 2]) -> Self::Encoding {
                line::encode(p)
            }

            fn decode_vartime(bytes: &Self::Encoding) -> Option<[$field; 2]> {
                line::decode_vartime(bytes)
            }

            fn check_vartime(p: &[$field; 2], q: &[$field; 2], r: &[$field; 2]) -> bool {
                line::check_vartime::<<Self as Curve>::Line>(p, q, r)
            }

            fn prepare_vartime(p: &[$field; 2]) -> $field {
                line::affine_vartime(p)
            }

            fn multiply_generator(scalar: &Self::Scalar) -> Self::Encoding {
                line::encode(&engine::multiply_generator::<Self>(scalar))
            }

            fn agree(secret: &[u8; $bytes], peer: &$field) -> Self::Encoding {
                // Secrets are clamped as challenges are.
                engine::agree::<Self>(secret, Self::CHALLENGE_BITS, peer)
            }

            fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
                engine::verify_vartime(claim)
            }

            fn multiply_generator_batch(scalars: &[Self::Scalar], results: &mut [Self::Encoding]) {
                engine::multiply_generator_batch::<Self>(scalars, results);
            }

            fn agree_batch(
                secret: &[u8; $bytes],
                peers: &[&$field],
                results: &mut [Self::Encoding],
            ) {
                engine::agree_batch::<Self>(secret, Self::CHALLENGE_BITS, peers, results);
            }

            fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
                engine::verify_batch_vartime(claims, verdicts);
            }
        }
    )*};
}

schemes! {
    Kl2519 over Fp2519, scalar_bytes: 32,
    order: "452312848583266388373324160190187140049000320168872127505022858504236695257",
    /// 2^250 + (n mod 2^250), rounded down to a multiple of 8.
    clamp: 1 * (bit 250 + bits 3..250);

    Kl25519 over Fp25519, scalar_bytes: 32,
    order: "4824670384888174809315457708695329493883939011885747436657444590489242149187",
    /// 12 (2^252 + (n mod 2^250)).
    clamp: 12 * (bit 252 + bits 0..250);

    Kl2663 over Fp2663, scalar_bytes: 33,
    order: "9880924948250982009478057387408034803478684522013484352184368596384732719002519",
    /// 12 (2^260 + (n mod 2^258)).
    clamp: 12 * (bit 260 + bits 0..258);
}
