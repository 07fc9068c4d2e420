//! One message in base mode, all inside the guard.

use super::kem::{DhKem, decapsulate, encapsulate};
use crate::curve::Secret;
use crate::keys::expanded::Expanded;
use crate::{AsSecretKey, Curve, Error, Preparation, PublicKey, bytes, guard, random};
use ::hpke::aead::{AeadCtx, AeadCtxR, AeadCtxS, AeadTag, ChaCha20Poly1305};
use ::hpke::kdf::{HkdfSha256, Kdf};
use ::hpke::kem::SharedSecret;
use ::hpke::{Deserializable, OpModeS, Serializable};
use kummer_core::table::Table;
use kummer_field::declassify;
use rand_core::TryCryptoRng;
#[cfg(feature = "alloc")]
use {alloc::vec::Vec, zeroize::Zeroizing};

const TAG_LEN: usize = 16;
/// The longest plaintext that the cipher takes: 256 GiB.
const LIMIT: usize = (u32::MAX as usize - 1).saturating_mul(64);

/// How much longer a sealed message is than its plaintext: 48 bytes, or 50 on `Kl2663`.
#[must_use]
pub const fn overhead<C: Curve>() -> usize {
    C::PUBLIC_KEY_LEN + TAG_LEN
}

/// Encrypts `plaintext` so that only the owner of `receiver` can [`open`] it. The receiver is a
/// public key or a prepared peer.
///
/// # Errors
///
/// Those of [`seal_with_rng`].
#[cfg(all(feature = "alloc", feature = "getrandom"))]
pub fn seal<C: Curve>(
    receiver: &PublicKey<C, impl Preparation>,
    info: &[u8],
    aad: &[u8],
    plaintext: &[u8],
) -> Result<Vec<u8>, Error> {
    seal_with_rng(&mut crate::SysRng, receiver, info, aad, plaintext)
}

/// Encrypts `plaintext` with 32 bytes of `rng`, which must never repeat itself.
///
/// # Errors
///
/// [`Error::Randomness`], [`Error::OutOfMemory`], or [`Error::Length`] for more than the cipher's 256 GiB.
#[cfg(feature = "alloc")]
pub fn seal_with_rng<C: Curve, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    receiver: &PublicKey<C, impl Preparation>,
    info: &[u8],
    aad: &[u8],
    plaintext: &[u8],
) -> Result<Vec<u8>, Error> {
    let table = receiver.preparation.table();
    seal_by(rng, C::PUBLIC_KEY_LEN, plaintext, |seed, sealed| {
        seal_with_seed(seed, receiver, table, info, aad, sealed);
    })
}

/// Encrypts the first `length` bytes of `buffer`, which must have [`overhead`] bytes more, and gives
/// the sealed message. It starts where the plaintext did.
///
/// ```
/// use qdsa::{GaudrySchost, KeyPair, SysRng, hpke};
///
/// let receiver: KeyPair = KeyPair::generate()?;
/// let mut buffer = [0; 4 + hpke::overhead::<GaudrySchost>()];
/// buffer[..4].copy_from_slice(b"21.5");
/// let sealed = hpke::seal_in_place(&mut SysRng, receiver.public_key(), b"v1", b"", &mut buffer, 4)?;
/// assert_eq!(hpke::open_in_place(&receiver, b"v1", b"", sealed)?, b"21.5");
/// # Ok::<(), qdsa::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Randomness`], or [`Error::Length`] if the buffer is too short. It is then unchanged.
pub fn seal_in_place<'a, C: Curve, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    receiver: &PublicKey<C, impl Preparation>,
    info: &[u8],
    aad: &[u8],
    buffer: &'a mut [u8],
    length: usize,
) -> Result<&'a mut [u8], Error> {
    let (expected, found) = (sealed_length(C::PUBLIC_KEY_LEN, length)?, buffer.len());
    let sealed = buffer.get_mut(..expected).ok_or(Error::Length { expected, found })?;
    let seal = |seed: &[u8; 32]| {
        sealed.copy_within(..length, C::PUBLIC_KEY_LEN);
        seal_with_seed(seed, receiver, receiver.preparation.table(), info, aad, sealed);
    };
    random::guarded(rng, seal).map_err(|_| Error::Randomness)?;
    Ok(sealed)
}

fn sealed_length(key: usize, plaintext: usize) -> Result<usize, Error> {
    let length = plaintext.checked_add(key + TAG_LEN).filter(|_| plaintext <= LIMIT);
    length.ok_or(Error::Length { expected: LIMIT, found: plaintext })
}

/// An empty vector that can take `length` bytes without moving, which would leave a copy.
#[cfg(feature = "alloc")]
fn room(length: usize) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut room = Vec::new();
    room.try_reserve_exact(length).map_err(|_| Error::OutOfMemory)?;
    Ok(Zeroizing::new(room))
}

/// Gives `seal` a seed, and the plaintext with room for a key of `key` bytes before it and a tag after.
#[cfg(feature = "alloc")]
pub(crate) fn seal_by<R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    key: usize,
    plaintext: &[u8],
    seal: impl FnOnce(&[u8; 32], &mut [u8]),
) -> Result<Vec<u8>, Error> {
    let length = sealed_length(key, plaintext.len())?;
    let mut sealed = room(length)?;
    let fill = |seed: &[u8; 32]| {
        sealed.resize(key, 0);
        sealed.extend_from_slice(plaintext);
        sealed.resize(length, 0);
        seal(seed, &mut sealed);
    };
    random::guarded(rng, fill).map_err(|_| Error::Randomness)?;
    Ok(core::mem::take(&mut *sealed))
}

fn context<C: Curve>(
    secret: SharedSecret<DhKem<C>>,
    info: &[u8],
) -> AeadCtx<ChaCha20Poly1305, HkdfSha256, DhKem<C>> {
    HkdfSha256::combine_secrets(&OpModeS::Base, secret, info)
}

/// `sealed` has a [`sealed_length`], with the plaintext in its place. The caller runs it inside the guard.
#[inline(always)] // So that a program links the code for tables only if it has one.
pub(crate) fn seal_with_seed<C: Curve>(
    seed: &[u8; 32],
    receiver: &PublicKey<C, impl Preparation>,
    table: Table<'_>,
    info: &[u8],
    aad: &[u8],
    sealed: &mut [u8],
) {
    let (secret, encapsulated) = encapsulate(&Secret::from_seed(seed), (receiver, table), None);
    let (key, rest) = sealed.split_at_mut(C::PUBLIC_KEY_LEN);
    let (body, tag) = rest.split_at_mut(rest.len() - TAG_LEN);
    bytes::copy(key, encapsulated.0.as_ref());
    let sealed = AeadCtxS::from(context(secret, info)).seal_inout_detached(body.into(), aad);
    sealed.expect("the length is within the cipher's limit").write_exact(tag);
}

/// The plaintext of a sealed message. It is wiped when dropped.
///
/// # Errors
///
/// [`Error::Decryption`], whether the message is cut, changed, for another key, or sealed with
/// another `info` or `aad`; or [`Error::OutOfMemory`].
#[cfg(feature = "alloc")]
pub fn open<C: Curve>(
    receiver: &impl AsSecretKey<C>,
    info: &[u8],
    aad: &[u8],
    sealed: &[u8],
) -> Result<Zeroizing<Vec<u8>>, Error> {
    open_by::<C>(receiver.parts().key, info, aad, sealed)
}

#[cfg(feature = "alloc")]
pub(crate) fn open_by<C: Curve>(
    receiver: &Expanded<C>,
    info: &[u8],
    aad: &[u8],
    sealed: &[u8],
) -> Result<Zeroizing<Vec<u8>>, Error> {
    let (key, rest) = sealed.split_at_checked(C::PUBLIC_KEY_LEN).ok_or(Error::Decryption)?;
    let (ciphertext, tag) = rest.split_last_chunk::<TAG_LEN>().ok_or(Error::Decryption)?;
    let mut body = room(ciphertext.len())?;
    body.extend_from_slice(ciphertext);
    decrypt(receiver, [key, info, aad, tag], &mut body).map(|()| body)
}

/// Decrypts a sealed message where it lies, and gives the plaintext, which is the caller's to wipe.
///
/// # Errors
///
/// [`Error::Decryption`], whether the message is cut, changed, for another key, or sealed with
/// another `info` or `aad`. It is then unchanged.
pub fn open_in_place<'a, C: Curve>(
    receiver: &impl AsSecretKey<C>,
    info: &[u8],
    aad: &[u8],
    sealed: &'a mut [u8],
) -> Result<&'a mut [u8], Error> {
    let (key, rest) = sealed.split_at_mut_checked(C::PUBLIC_KEY_LEN).ok_or(Error::Decryption)?;
    let (body, tag) = rest.split_last_chunk_mut::<TAG_LEN>().ok_or(Error::Decryption)?;
    decrypt(receiver.parts().key, [key, info, aad, tag], body).map(|()| body)
}

fn decrypt<C: Curve>(
    receiver: &Expanded<C>,
    [encapsulated, info, aad, tag]: [&[u8]; 4],
    body: &mut [u8],
) -> Result<(), Error> {
    let ephemeral = &crate::for_adapters::peer::<C>(encapsulated).map_err(|_| Error::Decryption)?;
    let tag = &AeadTag::from_bytes(tag).map_err(|_| Error::Decryption)?;
    let is_intact = guard::single(|| {
        let mut secret = decapsulate(receiver, (ephemeral, encapsulated), None);
        // This stays secret. But the cipher branches on whether the tag matches, and the taint
        // check cannot be told there that this is public. It follows the secret through sealing.
        declassify(&mut secret.0.0);
        AeadCtxR::from(context(secret, info)).open_inout_detached(body.into(), aad, tag).is_ok()
    });
    if is_intact { Ok(()) } else { Err(Error::Decryption) }
}
