//! X25519 (RFC 7748), and signing with an X25519 key that already exists.

#[cfg(feature = "pem")]
mod pkcs8_traits;

use crate::curve::Secret;
use crate::file::Kind;
use crate::keys::secret::Expansion;
use crate::shake::hash;
use crate::{Curve25519, Error, KeyPair, Origin, SecretKey, bytes, guard};
use kummer_core::{Scalar, Scheme};
use zeroize::Zeroizing;

/// An X25519 public key that has been checked.
pub type PublicKey = crate::PublicKey<Curve25519>;

impl PublicKey {
    /// Takes the public key of any X25519 software. As RFC 7748 says, the top bit is ignored and
    /// the rest is reduced, so [`as_bytes`](Self::as_bytes) may differ from `u`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], or [`Error::WeakKey`] where X25519 would give all zeros.
    #[inline]
    pub fn from_x25519_bytes(u: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(&reduce_vartime(bytes::exact(u)?))
    }
}

/// The one encoding of the public u-coordinate that RFC 7748 reads from these bytes.
#[inline]
pub(crate) fn reduce_vartime(mut u: [u8; 32]) -> [u8; 32] {
    u[31] &= 0x7F;
    // The prime is 2^255 - 19, so only 19 values are left that are not under it.
    if u[0] >= 0xED && u[1..31] == [0xFF; 30] && u[31] == 0x7F {
        return bytes::prefix(&[u[0] - 0xED]);
    }
    u
}

/// The u-coordinate 9 of the base point.
pub const BASE_POINT: [u8; 32] = {
    let mut u = [0; 32];
    u[0] = 9;
    u
};

/// The function X25519, exactly as RFC 7748 defines it.
///
/// It refuses nothing: `scalar` is clamped, the top bit of `u` is ignored, and a `u` of small
/// order gives all zeros. Unless your protocol says otherwise, prefer [`StaticSecret`], whose
/// peers are checked.
///
/// With [`BASE_POINT`] as `u` it costs what making a key does, given `tables` and a 64-bit target.
/// So its time shows whether `u` is that point, and nothing else.
///
/// ```
/// use qdsa::x25519::{BASE_POINT, x25519};
///
/// # let (alice, bob) = ([1; 32], [2; 32]);
/// let (alice_public, bob_public) = (x25519(alice, BASE_POINT), x25519(bob, BASE_POINT));
/// assert_eq!(x25519(alice, bob_public), x25519(bob, alice_public));
/// ```
#[must_use]
pub fn x25519(mut scalar: [u8; 32], u: [u8; 32]) -> [u8; 32] {
    let product = guard::single(|| product(&scalar, &u));
    zeroize::Zeroize::zeroize(&mut scalar);
    product
}

/// [`x25519`]. The caller runs it inside the guard.
#[inline(always)]
pub(crate) fn product(scalar: &[u8; 32], u: &[u8; 32]) -> [u8; 32] {
    if is_base_point(u) {
        let clamped = Zeroizing::new(kummer_line::Curve25519::clamp(*scalar));
        return kummer_line::Curve25519::multiply_generator(&Zeroizing::new(Scalar::reduce(
            &*clamped,
        )));
    }
    kummer_line::x25519(*scalar, *u)
}

/// Whether `u` is the base point, and the generator's table is to serve. Firmware that only agrees
/// should not have to link that. The caller runs it inside the guard.
#[inline(always)]
pub(crate) fn is_base_point(u: &[u8; 32]) -> bool {
    // `u` may be secret. This tells only whether it is 9, which no secret is.
    cfg!(all(feature = "tables", target_pointer_width = "64"))
        && bytes::reveal(bytes::equal(u, &BASE_POINT))
}

/// An X25519 private key, which signs under its existing public key as well as agreeing.
///
/// Its signatures are qDSA on [`Curve25519`]. They are not Ed25519 or XEdDSA signatures.
///
/// ```
/// use qdsa::x25519::{self, StaticSecret};
///
/// # let private_key = [7; 32];
/// let secret = StaticSecret::from_bytes(&private_key);
/// assert_eq!(secret.public_key().to_bytes(), x25519::x25519(private_key, x25519::BASE_POINT));
///
/// let signature = secret.sign(b"this key is mine");
/// secret.public_key().verify(b"this key is mine", &signature)?;
/// # Ok::<(), qdsa::Error>(())
/// ```
pub type StaticSecret = SecretKey<Curve25519, PrivateKeyBytes>;

/// The [`Origin`] of a [`StaticSecret`]: an X25519 private key, which is clamped and not hashed.
#[derive(Debug)]
pub enum PrivateKeyBytes {}

impl Origin<Curve25519> for PrivateKeyBytes {}

impl Expansion<Curve25519> for PrivateKeyBytes {
    const TYPE_NAME: &'static str = "StaticSecret";
    const KIND: Kind = Kind::X25519SecretKey;

    #[inline(never)] // Its hash state must be gone before the ladder needs the stack.
    fn expand(private_key: &[u8; 32]) -> Secret<Curve25519> {
        let mut secret = Secret::<Curve25519>::BLANK;
        secret.set_integer(kummer_line::Curve25519::clamp(*private_key));
        hash(&[b"qDSA X25519 nonce key", &secret.multiplier], &mut secret.nonce_key);
        secret
    }
}

impl StaticSecret {
    /// Takes any 32 bytes, clamped or not, as X25519 does.
    pub fn from_bytes(private_key: &[u8; 32]) -> Self {
        guard::single(|| Self::expand(private_key))
    }

    /// The **secret** bytes, as they were given.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.key.origin
    }
}

/// The X25519 private key of a key pair, for other software. The public key is the same, and
/// signatures differ but are as valid.
impl From<&KeyPair<Curve25519>> for StaticSecret {
    #[inline]
    fn from(pair: &KeyPair<Curve25519>) -> Self {
        Self::from_bytes(&pair.key.secret.multiplier)
    }
}
