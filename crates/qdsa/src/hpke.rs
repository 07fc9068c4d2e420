//! Encryption to a public key: HPKE (RFC 9180) in base mode, one message at a time, with
//! HKDF-SHA256 and ChaCha20-Poly1305.
//!
//! ```
//! use qdsa::{GaudrySchost, KeyPair, hpke};
//!
//! let receiver = KeyPair::<GaudrySchost>::generate()?;
//! let sealed = hpke::seal(receiver.public_key(), b"example.org backup v1", b"", b"a secret")?;
//! let opened = hpke::open(&receiver, b"example.org backup v1", b"", &sealed)?;
//! assert_eq!(&opened[..], b"a secret");
//! # Ok::<(), qdsa::Error>(())
//! ```
//!
//! `info` names the purpose, and `aad` is data that travels beside the message. Neither is
//! encrypted or sent, and the receiver must give the same. A sealed message is an ephemeral public
//! key, the ciphertext, and a tag of 16 bytes.
//!
//! Anyone can seal, so a message that opens says nothing of its sender: sign it for that. Whoever
//! learns the secret key opens every message ever sealed to it.
//!
//! On [`Curve25519`] the KEM is the standard DHKEM(X25519, HKDF-SHA256). On the other curves it is
//! the same construction, under identifiers that are not registered.

// The `hpke` crate cannot serve: a KEM of one's own has to use its hidden items, and it does not
// compile without another curve library.

use crate::curve::{Encoding, Secret};
use crate::keys::expanded::Expanded;
use crate::signing::qdsa;
use crate::{AsSecretKey, Curve, Curve25519, Error, Preparation, PublicKey};
use crate::{bytes, guard, random, x25519};
use alloc::vec::Vec;
use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};
use hkdf::{Hkdf, HkdfExtract};
use kummer_core::table::Table;
use kummer_field::declassify;
use rand_core::TryCryptoRng;
use sha2::Sha256;
use zeroize::Zeroizing;

const TAG_LEN: usize = 16;

/// Encrypts `plaintext` so that only the owner of `receiver` can [`open`] it. The receiver is a
/// public key or a prepared peer.
///
/// # Errors
///
/// Those of [`seal_with_rng`].
#[cfg(feature = "getrandom")]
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
/// [`Error::Randomness`], or [`Error::Length`] for more than the cipher's 256 GiB.
pub fn seal_with_rng<C: Curve, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    receiver: &PublicKey<C, impl Preparation>,
    info: &[u8],
    aad: &[u8],
    plaintext: &[u8],
) -> Result<Vec<u8>, Error> {
    let table = receiver.preparation.table();
    seal_by(rng, plaintext, |seed| seal_with_seed(seed, receiver, table, info, aad, plaintext))
}

pub(crate) fn seal_by<R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    plaintext: &[u8],
    seal: impl FnOnce(&[u8; 32]) -> Option<Vec<u8>>,
) -> Result<Vec<u8>, Error> {
    let sealed = random::guarded(rng, seal).map_err(|_| Error::Randomness)?;
    let limit = (u32::MAX as usize - 1).saturating_mul(64);
    sealed.ok_or(Error::Length { expected: limit, found: plaintext.len() })
}

/// The caller runs it inside the guard. It fails only if the cipher finds the message too long.
pub(crate) fn seal_with_seed<C: Curve>(
    seed: &[u8; 32],
    receiver: &PublicKey<C, impl Preparation>,
    table: Table<'_>,
    info: &[u8],
    aad: &[u8],
    plaintext: &[u8],
) -> Option<Vec<u8>> {
    let ephemeral = Secret::<C>::from_seed(seed);
    let encapsulated = qdsa::public_multiple::<C>(&ephemeral.scalar);
    let shared = ephemeral.agree_by(receiver, table);
    let (key, nonce) = key_schedule::<C>(&*shared, encapsulated.as_ref(), &receiver.encoding, info);

    // It holds the plaintext at first, so it must neither move nor be dropped unwiped.
    let length = C::PUBLIC_KEY_LEN + plaintext.len() + TAG_LEN;
    let mut sealed = Zeroizing::new(Vec::with_capacity(length));
    sealed.extend_from_slice(encapsulated.as_ref());
    sealed.extend_from_slice(plaintext);
    let body = &mut sealed[C::PUBLIC_KEY_LEN..];
    let tag = ChaCha20Poly1305::new((&*key).into())
        .encrypt_inout_detached((&*nonce).into(), aad, body.into())
        .ok()?;
    sealed.extend_from_slice(&tag);
    Some(core::mem::take(&mut *sealed))
}

/// The plaintext of a sealed message. It is wiped when dropped.
///
/// # Errors
///
/// [`Error::Decryption`], whether the message is cut, changed, for another key, or sealed with
/// another `info` or `aad`.
pub fn open<C: Curve>(
    receiver: &impl AsSecretKey<C>,
    info: &[u8],
    aad: &[u8],
    sealed: &[u8],
) -> Result<Zeroizing<Vec<u8>>, Error> {
    open_by::<C>(receiver.parts().key, info, aad, sealed)
}

pub(crate) fn open_by<C: Curve>(
    receiver: &Expanded<C>,
    info: &[u8],
    aad: &[u8],
    sealed: &[u8],
) -> Result<Zeroizing<Vec<u8>>, Error> {
    let (encapsulated, rest) =
        sealed.split_at_checked(C::PUBLIC_KEY_LEN).ok_or(Error::Decryption)?;
    let (ciphertext, tag) = rest.split_last_chunk::<TAG_LEN>().ok_or(Error::Decryption)?;
    let sender = parse_encapsulated::<C>(encapsulated).map_err(|_| Error::Decryption)?;
    let plaintext = guard::single(|| {
        let shared = receiver.secret.agree(&sender);
        let (mut key, mut nonce) =
            key_schedule::<C>(&*shared, encapsulated, &receiver.public.encoding, info);
        // These stay secret. But the cipher branches on whether the tag matches, and the taint
        // check cannot be told there that this is public. It follows them through sealing.
        declassify(&mut *key);
        declassify(&mut *nonce);
        let mut plaintext = Zeroizing::new(ciphertext.to_vec());
        ChaCha20Poly1305::new((&*key).into())
            .decrypt_inout_detached((&*nonce).into(), aad, (&mut plaintext[..]).into(), tag.into())
            .ok()?;
        Some(plaintext)
    });
    plaintext.ok_or(Error::Decryption)
}

/// X25519 takes every spelling of a point. The keys depend on the spelling, so none is malleable.
fn parse_encapsulated<C: Curve>(encapsulated: &[u8]) -> Result<PublicKey<C>, Error> {
    if C::NAME == Curve25519::NAME {
        return PublicKey::from_bytes(&x25519::reduce_vartime(bytes::exact(encapsulated)?));
    }
    PublicKey::from_bytes(encapsulated)
}

/// The cipher's key and nonce: ExtractAndExpand of section 4.1, then KeySchedule of section 5.1.
fn key_schedule<C: Curve>(
    shared: &Encoding<C>,
    encapsulated: &[u8],
    receiver: &Encoding<C>,
    info: &[u8],
) -> (Zeroizing<[u8; 32]>, Zeroizing<[u8; 12]>) {
    let [high, low] = C::HPKE_KEM_ID.to_be_bytes();
    let kem = Labelled(&[b'K', b'E', b'M', high, low]);
    let prk = kem.extract(b"", b"eae_prk", shared.as_ref()).1;
    let kem_secret = kem.expand::<32>(&prk, b"shared_secret", [encapsulated, receiver.as_ref()]);

    // HKDF-SHA256 is KDF 1, and ChaCha20-Poly1305 is AEAD 3.
    let suite = Labelled(&[b'H', b'P', b'K', b'E', high, low, 0, 1, 0, 3]);
    let hashes =
        [suite.extract(b"", b"psk_id_hash", b"").0, suite.extract(b"", b"info_hash", info).0];
    let base_mode = [0];
    let context = [&base_mode, hashes.as_flattened()];
    let secret = suite.extract(&*kem_secret, b"secret", b"").1;
    (suite.expand(&secret, b"key", context), suite.expand(&secret, b"base_nonce", context))
}

/// LabeledExtract and LabeledExpand of section 4, under a suite's identifier.
struct Labelled<'a>(&'a [u8]);

impl Labelled<'_> {
    /// The extracted key as bytes, and as ready to expand.
    fn extract(&self, salt: &[u8], label: &[u8], input: &[u8]) -> ([u8; 32], Hkdf<Sha256>) {
        let mut extract = HkdfExtract::<Sha256>::new(Some(salt));
        for piece in [b"HPKE-v1", self.0, label, input] {
            extract.input_ikm(piece);
        }
        let (bytes, prk) = extract.finalize();
        (bytes.into(), prk)
    }

    fn expand<const N: usize>(
        &self,
        prk: &Hkdf<Sha256>,
        label: &[u8],
        [first, second]: [&[u8]; 2],
    ) -> Zeroizing<[u8; N]> {
        const { assert!(N <= 32) };
        let mut output = Zeroizing::new([0; N]);
        let pieces = [&(N as u16).to_be_bytes(), &b"HPKE-v1"[..], self.0, label, first, second];
        prk.expand_multi_info(&pieces, &mut *output).expect("HKDF gives up to 255 blocks");
        output
    }
}
