//! The functions of each curve. Each is a symbol of its own, so the linker keeps only those called.

use crate::arguments::{Randomness, array, bytes, exact, output};
use crate::state::{Key, Tagged, Verifier};
use crate::status::{Status, guarded};
use qdsa::for_bindings::{OwnedVerifier, wiping_stack};
use qdsa::{Curve, KeyPair, PublicKey, Signature};

macro_rules! curve {
    (
        $number:literal $name:ident $curve:ident,
        $key_len:ident = $key_bytes:literal,
        $signature_len:ident = $signature_bytes:literal
    ) => {
        pub mod $name {
            use super::*;

            type C = qdsa::$curve;
            type HeldKey = Tagged<KeyPair<C>, { 0x714B_6500 + $number }>;
            type HeldVerifier = Tagged<OwnedVerifier<C>, { 0x7156_6500 + $number }>;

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
                guarded(|| unsafe {
                    let held = HeldKey::emptied(key)?;
                    let seed = array(seed, seed_len)?;
                    held.fill(|place| {
                        wiping_stack(|| _ = place.write(KeyPair::from_seed(seed)));
                        Ok(())
                    })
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
                guarded(|| unsafe {
                    let public_key = output(public_key, public_key_len, C::PUBLIC_KEY_LEN)?;
                    public_key.write(HeldKey::get(key)?.public_key().as_bytes());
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
                guarded(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    let key = HeldKey::get(key)?;
                    let message = bytes(message, message_len)?;
                    signature.write(key.sign(message).as_bytes());
                    Ok(())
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
                guarded(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    let key = HeldKey::get(key)?;
                    let rng = &mut Randomness(array(random, random_len)?);
                    let message = bytes(message, message_len)?;
                    let Ok(made) = key.sign_hedged(rng, message);
                    signature.write(made.as_bytes());
                    Ok(())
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
                guarded(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    let key = HeldKey::get(key)?;
                    let context = bytes(context, context_len)?;
                    let message = bytes(message, message_len)?;
                    signature.write(key.sign_with_context(context, message).as_bytes());
                    Ok(())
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
                guarded(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    let key = HeldKey::get(key)?;
                    let rng = &mut Randomness(array(random, random_len)?);
                    let context = bytes(context, context_len)?;
                    let message = bytes(message, message_len)?;
                    let Ok(made) = key.sign_hedged_with_context(rng, context, message);
                    signature.write(made.as_bytes());
                    Ok(())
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
                guarded(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    let key = HeldKey::get(key)?;
                    let context = bytes(context, context_len)?;
                    let digest = array(digest, digest_len)?;
                    signature.write(key.sign_sha256(context, digest).as_bytes());
                    Ok(())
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
                guarded(|| unsafe {
                    let signature = output(signature, signature_len, C::SIGNATURE_LEN)?;
                    let key = HeldKey::get(key)?;
                    let rng = &mut Randomness(array(random, random_len)?);
                    let context = bytes(context, context_len)?;
                    let digest = array(digest, digest_len)?;
                    let Ok(made) = key.sign_hedged_sha256(rng, context, digest);
                    signature.write(made.as_bytes());
                    Ok(())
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
                guarded(|| unsafe {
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
                guarded(|| unsafe {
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
                guarded(|| unsafe {
                    let public_key = exact(public_key, public_key_len, C::PUBLIC_KEY_LEN)?;
                    let context = bytes(context, context_len)?;
                    let digest = array(digest, digest_len)?;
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
                guarded(|| unsafe {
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
                guarded(|| unsafe {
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
                guarded(|| unsafe {
                    let piece = bytes(piece, piece_len);
                    HeldVerifier::get_mut(verifier, piece.is_err())?.update(piece?);
                    Ok(())
                })
            }

            /// Checks the public key, and the signature on all the pieces. This ends the verifier.
            #[unsafe(export_name = concat!("qdsa_", stringify!($name), "_verify_finish"))]
            #[must_use]
            pub unsafe extern "C" fn verify_finish(
                verifier: *mut Verifier,
            ) -> Status {
                // SAFETY: the crate's contract.
                guarded(|| unsafe {
                    Ok(HeldVerifier::get_mut(verifier, true)?.finish()?)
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
                guarded(|| unsafe {
                    let derived = output(derived, derived_len, derived_len)?;
                    let key = HeldKey::get(key)?;
                    let peer = exact(peer, peer_len, C::PUBLIC_KEY_LEN)?;
                    let context = bytes(context, context_len)?;
                    let peer = PublicKey::from_bytes(peer)?;
                    wiping_stack(|| key.diffie_hellman(&peer).derive_key(context, derived.zeroed()));
                    Ok(())
                })
            }
        }
    };
}

curve!(1 gaudry_schost GaudrySchost, QDSA_GAUDRY_SCHOST_PUBLIC_KEY_LEN = 32,
    QDSA_GAUDRY_SCHOST_SIGNATURE_LEN = 64);
curve!(2 curve25519 Curve25519, QDSA_CURVE25519_PUBLIC_KEY_LEN = 32,
    QDSA_CURVE25519_SIGNATURE_LEN = 64);
curve!(3 kl2519 Kl2519, QDSA_KL2519_PUBLIC_KEY_LEN = 32,
    QDSA_KL2519_SIGNATURE_LEN = 64);
curve!(4 kl25519 Kl25519, QDSA_KL25519_PUBLIC_KEY_LEN = 32,
    QDSA_KL25519_SIGNATURE_LEN = 64);
curve!(5 kl2663 Kl2663, QDSA_KL2663_PUBLIC_KEY_LEN = 34,
    QDSA_KL2663_SIGNATURE_LEN = 67);
curve!(6 bkl251 Bkl251, QDSA_BKL251_PUBLIC_KEY_LEN = 32,
    QDSA_BKL251_SIGNATURE_LEN = 64);
curve!(7 qcurve1271 QCurve1271, QDSA_QCURVE1271_PUBLIC_KEY_LEN = 32,
    QDSA_QCURVE1271_SIGNATURE_LEN = 64);
