//! The functions of each curve. Each is a symbol of its own, so the linker keeps only those called.

use crate::arguments::{apart, array, bytes, changing, changing_exact, exact, output};
use crate::descriptor::Descriptor;
use crate::state::{Key, Tagged, Verifier, end, with_key};
use crate::status::{Status, status_of};
use qdsa::for_bindings::{OwnedKey, OwnedVerifier, guarded};
use qdsa::{Curve, PublicKey, Signature};

/// Sets up `key` from 32 secret bytes, which may lie in it. This has the crate's contract.
#[inline(always)]
pub unsafe fn set_up<C: Curve, const NUMBER: u32>(
    key: *mut Key,
    secret: *const u8,
    secret_len: usize,
    make: impl FnOnce(&[u8; 32]) -> OwnedKey<C>,
) -> Result<(), Status> {
    // SAFETY: the same contract, and the bytes are copied before the key is touched.
    guarded(|| unsafe {
        let secret = array(secret, secret_len);
        let held = Tagged::<_, NUMBER>::emptied(key)?;
        let secret = secret.as_ref().map_err(|status| *status)?;
        held.set(|| make(secret))
    })
}

macro_rules! curve {
    (
        $number:literal $name:ident $value:ident $curve:ident,
        $key_len:ident = $key_bytes:literal,
        $signature_len:ident = $signature_bytes:literal
    ) => {
        pub mod $name {
            use super::*;

            type C = qdsa::$curve;
            type HeldKey = Tagged<OwnedKey<C>, NUMBER>;
            type HeldVerifier = Tagged<OwnedVerifier<C>, NUMBER>;

            pub(crate) const NUMBER: u32 = $number;

            /// The curve as a value.
            #[unsafe(no_mangle)]
            pub static $value: &Descriptor = &Descriptor::of::<C, NUMBER>();

            pub const $key_len: usize = $key_bytes;
            pub const $signature_len: usize = $signature_bytes;
            const _: () = assert!($key_len == C::PUBLIC_KEY_LEN && $signature_len == C::SIGNATURE_LEN);

            /// Sets up `key` from a secret, uniformly random seed of 32 bytes.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_key_from_seed"))]
            #[must_use]
            pub unsafe extern "C" fn key_from_seed(
                key: *mut Key,
                seed: *const u8, seed_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    set_up::<C, NUMBER>(key, seed, seed_len, OwnedKey::from_seed)
                })
            }

            /// Writes the key's public key.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_public_key"))]
            #[must_use]
            pub unsafe extern "C" fn public_key(
                public_key: *mut u8, public_key_len: usize,
                key: *const Key,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let public_key = output(public_key, public_key_len, C::PUBLIC_KEY_LEN)?;
                    let mut copy = [0; $key_len];
                    copy.iter_mut().zip(HeldKey::get(key)?.public_key()).for_each(|(a, b)| *a = *b);
                    public_key.write(&copy);
                    Ok(())
                })
            }

            /// Signs a message. The same key and message always give the same signature.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_sign"))]
            #[must_use]
            pub unsafe extern "C" fn sign(
                signature: *mut u8, signature_len: usize,
                key: *const Key,
                message: *const u8, message_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    with_key::<C, NUMBER>(key, |key| {
                        let message = changing(message, message_len)?;
                        let made = key.sign::<[u8], _>(None, None, message)?;
                        signature.write(made.as_bytes());
                        Ok(())
                    })
                })
            }

            /// Signs with 32 fresh random bytes mixed into the nonce, against fault attacks.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_sign_hedged"))]
            #[must_use]
            pub unsafe extern "C" fn sign_hedged(
                signature: *mut u8, signature_len: usize,
                key: *const Key,
                random: *const u8, random_len: usize,
                message: *const u8, message_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    with_key::<C, NUMBER>(key, |key| {
                        let random = array(random, random_len)?;
                        let message = changing(message, message_len)?;
                        let made = key.sign::<[u8], _>(None, Some(&random), message)?;
                        signature.write(made.as_bytes());
                        Ok(())
                    })
                })
            }

            /// Signs for the one purpose that `context` names.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_sign_with_context"))]
            #[must_use]
            pub unsafe extern "C" fn sign_with_context(
                signature: *mut u8, signature_len: usize,
                key: *const Key,
                context: *const u8, context_len: usize,
                message: *const u8, message_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    with_key::<C, NUMBER>(key, |key| {
                        let context = changing(context, context_len)?;
                        let message = changing(message, message_len)?;
                        let made = key.sign::<[u8], _>(Some(context), None, message)?;
                        signature.write(made.as_bytes());
                        Ok(())
                    })
                })
            }

            /// Signs in a context, hedged with 32 fresh random bytes.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_sign_hedged_with_context"))]
            #[must_use]
            pub unsafe extern "C" fn sign_hedged_with_context(
                signature: *mut u8, signature_len: usize,
                key: *const Key,
                random: *const u8, random_len: usize,
                context: *const u8, context_len: usize,
                message: *const u8, message_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    with_key::<C, NUMBER>(key, |key| {
                        let random = array(random, random_len)?;
                        let context = changing(context, context_len)?;
                        let message = changing(message, message_len)?;
                        let made = key.sign::<[u8], _>(Some(context), Some(&random), message)?;
                        signature.write(made.as_bytes());
                        Ok(())
                    })
                })
            }

            /// Signs a SHA-256 digest of 32 bytes, in a context.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_sign_sha256"))]
            #[must_use]
            pub unsafe extern "C" fn sign_sha256(
                signature: *mut u8, signature_len: usize,
                key: *const Key,
                context: *const u8, context_len: usize,
                digest: *const u8, digest_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    with_key::<C, NUMBER>(key, |key| {
                        let context = changing(context, context_len)?;
                        let digest = changing_exact(digest, digest_len, 32)?;
                        let made = key.sign::<[u8; 32], _>(Some(context), None, digest)?;
                        signature.write(made.as_bytes());
                        Ok(())
                    })
                })
            }

            /// Signs a SHA-256 digest in a context, hedged with 32 fresh random bytes.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_sign_hedged_sha256"))]
            #[must_use]
            pub unsafe extern "C" fn sign_hedged_sha256(
                signature: *mut u8, signature_len: usize,
                key: *const Key,
                random: *const u8, random_len: usize,
                context: *const u8, context_len: usize,
                digest: *const u8, digest_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    with_key::<C, NUMBER>(key, |key| {
                        let random = array(random, random_len)?;
                        let context = changing(context, context_len)?;
                        let digest = changing_exact(digest, digest_len, 32)?;
                        let made = key.sign::<[u8; 32], _>(Some(context), Some(&random), digest)?;
                        signature.write(made.as_bytes());
                        Ok(())
                    })
                })
            }

            /// Checks a signature on a message.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_verify"))]
            #[must_use]
            pub unsafe extern "C" fn verify(
                public_key: *const u8, public_key_len: usize,
                message: *const u8, message_len: usize,
                signature: *const u8, signature_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let public_key = exact(public_key, public_key_len, C::PUBLIC_KEY_LEN)?;
                    let message = bytes(message, message_len)?;
                    let signature = exact(signature, signature_len, C::SIGNATURE_LEN)?;
                    let signature = Signature::from_bytes(signature)?;
                    Ok(PublicKey::<C>::from_bytes(public_key)?.verify(message, &signature)?)
                })
            }

            /// Checks a signature that was made in a context.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_verify_with_context"))]
            #[must_use]
            pub unsafe extern "C" fn verify_with_context(
                public_key: *const u8, public_key_len: usize,
                context: *const u8, context_len: usize,
                message: *const u8, message_len: usize,
                signature: *const u8, signature_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let public_key = exact(public_key, public_key_len, C::PUBLIC_KEY_LEN)?;
                    let context = bytes(context, context_len)?;
                    let message = bytes(message, message_len)?;
                    let signature = exact(signature, signature_len, C::SIGNATURE_LEN)?;
                    let signature = Signature::from_bytes(signature)?;
                    let public_key = PublicKey::<C>::from_bytes(public_key)?;
                    Ok(public_key.verify_with_context(context, message, &signature)?)
                })
            }

            /// Checks a signature on a SHA-256 digest of 32 bytes.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_verify_sha256"))]
            #[must_use]
            pub unsafe extern "C" fn verify_sha256(
                public_key: *const u8, public_key_len: usize,
                context: *const u8, context_len: usize,
                digest: *const u8, digest_len: usize,
                signature: *const u8, signature_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let public_key = exact(public_key, public_key_len, C::PUBLIC_KEY_LEN)?;
                    let context = bytes(context, context_len)?;
                    let digest = exact(digest, digest_len, 32)?.first_chunk().ok_or(Status::Length)?;
                    let signature = exact(signature, signature_len, C::SIGNATURE_LEN)?;
                    let signature = Signature::from_bytes(signature)?;
                    let public_key = PublicKey::<C>::from_bytes(public_key)?;
                    Ok(public_key.verify_sha256(context, digest, &signature)?)
                })
            }

            /// Begins to verify a message in pieces. The key and the signature are copied.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_verify_begin"))]
            #[must_use]
            pub unsafe extern "C" fn verify_begin(
                verifier: *mut Verifier,
                public_key: *const u8, public_key_len: usize,
                signature: *const u8, signature_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    end(verifier);
                    apart(verifier, 1, &[(public_key, public_key_len), (signature, signature_len)])?;
                    let held = HeldVerifier::emptied(verifier)?;
                    let public_key = exact(public_key, public_key_len, C::PUBLIC_KEY_LEN)?;
                    let signature = exact(signature, signature_len, C::SIGNATURE_LEN)?;
                    held.fill(|place| Ok(OwnedVerifier::begin(place, public_key, None, signature)?))
                })
            }

            /// Begins to verify in pieces a signature that was made in a context.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_verify_begin_with_context"))]
            #[must_use]
            pub unsafe extern "C" fn verify_begin_with_context(
                verifier: *mut Verifier,
                public_key: *const u8, public_key_len: usize,
                context: *const u8, context_len: usize,
                signature: *const u8, signature_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    end(verifier);
                    apart(verifier, 1, &[(public_key, public_key_len), (signature, signature_len)])?;
                    apart(verifier, 1, &[(context, context_len)])?;
                    let held = HeldVerifier::emptied(verifier)?;
                    let public_key = exact(public_key, public_key_len, C::PUBLIC_KEY_LEN)?;
                    let context = Some(bytes(context, context_len)?);
                    let signature = exact(signature, signature_len, C::SIGNATURE_LEN)?;
                    held.fill(|place| {
                        Ok(OwnedVerifier::begin(place, public_key, context, signature)?)
                    })
                })
            }

            /// Takes the next piece. If this fails, so does the rest of the verification.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_verify_update"))]
            #[must_use]
            pub unsafe extern "C" fn verify_update(
                verifier: *mut Verifier,
                piece: *const u8, piece_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    HeldVerifier::change(verifier, |held| {
                        apart(verifier, 1, &[(piece, piece_len)])?;
                        held.update(bytes(piece, piece_len)?);
                        Ok(())
                    })
                })
            }

            /// Checks the public key, and the signature on all the pieces. This ends the verifier.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_verify_finish"))]
            #[must_use]
            pub unsafe extern "C" fn verify_finish(
                verifier: *mut Verifier,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    let verdict = HeldVerifier::change(verifier, |held| Ok(held.finish()?));
                    end(verifier);
                    verdict
                })
            }

            /// Agrees with a peer, and fills `derived` with a key for `context`.
            /// Let the context name the application and hold both public keys.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_agree"))]
            #[must_use]
            pub unsafe extern "C" fn agree(
                derived: *mut u8, derived_len: usize,
                key: *const Key,
                peer: *const u8, peer_len: usize,
                context: *const u8, context_len: usize,
            ) -> Status {
                // SAFETY: the crate's contract.
                status_of(|| unsafe {
                    apart(derived, derived_len, &[(context, context_len)])?;
                    let derived = output(derived, derived_len, derived_len)?;
                    with_key::<C, NUMBER>(key, |key| {
                        let peer = PublicKey::from_bytes(exact(peer, peer_len, C::PUBLIC_KEY_LEN)?)?;
                        let context = bytes(context, context_len)?;
                        key.agree(&peer, &[], context, derived.zeroed());
                        Ok(())
                    })
                })
            }
        }
    };
}

curve!(1 gaudry_schost qdsa_gaudry_schost GaudrySchost, QDSA_GAUDRY_SCHOST_PUBLIC_KEY_LEN = 32,
    QDSA_GAUDRY_SCHOST_SIGNATURE_LEN = 64);
curve!(2 curve25519 qdsa_curve25519 Curve25519, QDSA_CURVE25519_PUBLIC_KEY_LEN = 32,
    QDSA_CURVE25519_SIGNATURE_LEN = 64);
curve!(3 kl2519 qdsa_kl2519 Kl2519, QDSA_KL2519_PUBLIC_KEY_LEN = 32,
    QDSA_KL2519_SIGNATURE_LEN = 64);
curve!(4 kl25519 qdsa_kl25519 Kl25519, QDSA_KL25519_PUBLIC_KEY_LEN = 32,
    QDSA_KL25519_SIGNATURE_LEN = 64);
curve!(5 kl2663 qdsa_kl2663 Kl2663, QDSA_KL2663_PUBLIC_KEY_LEN = 34,
    QDSA_KL2663_SIGNATURE_LEN = 67);
curve!(6 bkl251 qdsa_bkl251 Bkl251, QDSA_BKL251_PUBLIC_KEY_LEN = 32,
    QDSA_BKL251_SIGNATURE_LEN = 64);
curve!(7 qcurve1271 qdsa_qcurve1271 QCurve1271, QDSA_QCURVE1271_PUBLIC_KEY_LEN = 32,
    QDSA_QCURVE1271_SIGNATURE_LEN = 64);
