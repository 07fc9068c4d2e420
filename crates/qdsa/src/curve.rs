//! The seven curves, and how each turns hashes into secrets and challenges.

use crate::shake::{Digest, Shake, hash};
use crate::x25519::PrivateKeyBytes;
use crate::{Origin, Seed, bytes};
use core::{fmt::Debug, hash::Hash};
use kummer_core::{Scalar, Scheme};
use kummer_field::ByteArray;
use kummer_field::guard::Wiped;
use kummer_line::qcurve::Multiscalar;
use zeroize::Zeroize;

/// One of the seven curves that have keys. No other crate can implement it.
///
/// | Curve | Variety | Key, signature bytes |
/// |---|---|---|
/// | [`GaudrySchost`] | genus-2 Kummer surface; the default | 32, 64 |
/// | [`Curve25519`] | Montgomery x-line; its keys are X25519 keys | 32, 64 |
/// | [`Kl2519`], [`Kl25519`] | Kummer lines | 32, 64 |
/// | [`Kl2663`] | Kummer line, with the largest group | 34, 67 |
/// | [`Bkl251`] | binary Kummer line | 32, 64 |
/// | [`QCurve1271`] | x-line with an endomorphism | 32, 64 |
///
/// ```
/// use qdsa::{Curve, KeyPair, Kl2663};
///
/// fn signature_length<C: Curve>(key: &KeyPair<C>) -> usize {
///     key.sign(b"message").as_bytes().len()
/// }
/// assert_eq!(signature_length(&KeyPair::<Kl2663>::generate()?), Kl2663::SIGNATURE_LEN);
/// # Ok::<(), qdsa::Error>(())
/// ```
#[expect(private_bounds, reason = "they seal the trait and hide the arithmetic")]
pub trait Curve:
    Suite + Copy + Debug + Default + Ord + Hash + Send + Sync + Unpin + 'static
{
    /// The curve's name in text forms and on the command line.
    const NAME: &'static str;
    /// The bytes in a public key, and in a shared secret.
    const PUBLIC_KEY_LEN: usize;
    /// The bytes in a signature.
    const SIGNATURE_LEN: usize;

    /// `[u8; PUBLIC_KEY_LEN]`.
    type PublicKeyBytes: AsRef<[u8]> + Copy + Debug + Ord + Hash + Send + Sync + Array;
    /// `[u8; SIGNATURE_LEN]`.
    type SignatureBytes: AsRef<[u8]>
        + Copy
        + Debug
        + Ord
        + Hash
        + Send
        + Sync
        + From<Signature<Self>>
        + Array;

    /// What a standard protocol means by 32 bytes of private key: on [`Curve25519`] an X25519 private
    /// key, and on the other curves a seed.
    type StandardOrigin: Origin<Self>;

    /// The identifier of the curve's DHKEM. Only Curve25519's is registered.
    #[cfg(feature = "hpke-no-alloc")]
    #[doc(hidden)]
    const HPKE_KEM_ID: u16;

    /// `PUBLIC_KEY_LEN` as the `kem` and `hpke` crates write sizes.
    #[cfg(any(feature = "kem", feature = "hpke-no-alloc"))]
    #[doc(hidden)]
    type PublicKeySize: hybrid_array::ArraySize;
}

// Here because it and `Curve` name each other. Only its constructors in `signing` may fill it.
/// A qDSA signature: a point R, then a scalar s.
///
/// s is even and in range, so nobody but the signer can turn one valid signature into another.
///
/// ```
/// use qdsa::{GaudrySchost, KeyPair, Signature};
///
/// let key = KeyPair::<GaudrySchost>::generate()?;
/// let bytes: [u8; 64] = key.sign(b"message").to_bytes();
///
/// let signature = Signature::from_bytes(&bytes)?;
/// key.public_key().verify(b"message", &signature)?;
/// assert!(signature.to_string().starts_with("qdsa-signature gaudry-schost "));
/// # Ok::<(), qdsa::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Signature<C: Curve = GaudrySchost> {
    pub(crate) bytes: C::SignatureBytes,
    /// Whether it prints as one on a digest. Nothing else depends on it. Were it a `bool`, a
    /// `Result` would lay its error over the bytes, and firmware would copy them piecemeal.
    pub(crate) is_sha256: u8,
}

pub(crate) trait Array: ByteArray {}

impl<const N: usize> Array for [u8; N] {}

/// What joins a curve's arithmetic to the hash function.
pub(crate) trait Suite: Sized {
    type Variety: Scheme;

    /// Fills `secret` from a seed.
    fn expand(seed: &[u8; 32], secret: &mut Secret<Self>);

    /// [`expand`](Self::expand) for each seed.
    #[cfg(feature = "alloc")]
    #[inline]
    fn expand_each(seeds: &[[u8; 32]], secrets: &mut [Secret<Self>]) {
        seeds.iter().zip(secrets).for_each(|(seed, secret)| Self::expand(seed, secret));
    }

    /// The challenge h, from H(R || Q || M).
    #[inline]
    fn challenge(digest: &Digest) -> ScalarBytes<Self> {
        even_scalar::<Self>(digest)
    }

    /// The challenge modulo N, which is all that a signer needs of it.
    #[inline(always)]
    fn put_challenge_residue(residue: &mut ScalarOf<Self>, digest: &Digest) {
        residue.set_reduced(digest).make_even();
    }
}

pub(crate) type Encoding<C> = <<C as Suite>::Variety as Scheme>::Encoding;
pub(crate) type Multiplier<C> = <<C as Suite>::Variety as Scheme>::Multiplier;
pub(crate) type Peer<C> = <<C as Suite>::Variety as Scheme>::Peer;
pub(crate) type ScalarOf<C> = <<C as Suite>::Variety as Scheme>::Scalar;
pub(crate) type ScalarBytes<C> = <ScalarOf<C> as Scalar>::Bytes;

/// The secret from which nonces are derived.
pub(crate) type NonceKey = [u8; 32];

/// The secrets that a seed expands to.
#[derive(Clone)]
pub(crate) struct Secret<C: Suite> {
    /// d as Diffie-Hellman uses it: it kills small-order components.
    pub(crate) multiplier: Multiplier<C>,
    /// d as it acts on the generator.
    pub(crate) scalar: ScalarOf<C>,
    pub(crate) nonce_key: NonceKey,
}

impl<C: Curve> Secret<C> {
    pub(crate) const BLANK: Self =
        Self { multiplier: ByteArray::ZERO, scalar: Scalar::ZERO, nonce_key: [0; 32] };

    #[inline(never)] // Its hash state must be gone before the ladder needs the stack.
    pub(crate) fn from_seed(seed: &[u8; 32]) -> Self {
        let mut secret = Self::BLANK;
        C::expand(seed, &mut secret);
        secret
    }

    /// Sets d, on a curve where it is one clamped integer.
    #[inline]
    pub(crate) fn set_integer(&mut self, d: Multiplier<C>) {
        self.multiplier = d;
        self.scalar = Scalar::reduce(self.multiplier.as_ref());
    }
}

impl<C: Suite> Drop for Secret<C> {
    fn drop(&mut self) {
        self.multiplier.zeroize();
        self.scalar.zeroize();
        self.nonce_key.zeroize();
    }
}

/// Whichever of ±`digest` mod N is even.
pub(crate) fn even_scalar<C: Suite>(digest: &Digest) -> ScalarBytes<C> {
    ScalarOf::<C>::reduce(digest).make_even().to_bytes()
}

/// Fills `output` with a hash that serves one purpose on one curve.
pub(crate) fn labelled_hash(purpose: &[u8], curve: &str, pieces: &[&[u8]], output: &mut [u8]) {
    let mut sponge = Shake::new();
    sponge.absorb_label(purpose, curve);
    sponge.absorb_all(pieces);
    sponge.squeeze(output);
}

macro_rules! curves {
    ($(
        $(#[$doc:meta])*
        $type:ident $name:literal $key:literal $size:ident $signature:literal $kem:literal $origin:ident;
    )*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $type;

            impl Curve for $type {
                const NAME: &'static str = $name;
                const PUBLIC_KEY_LEN: usize = $key;
                const SIGNATURE_LEN: usize = $signature;
                #[cfg(feature = "hpke-no-alloc")]
                const HPKE_KEM_ID: u16 = $kem;
                type StandardOrigin = $origin;
                type PublicKeyBytes = [u8; $key];
                type SignatureBytes = [u8; $signature];
                #[cfg(any(feature = "kem", feature = "hpke-no-alloc"))]
                type PublicKeySize = hybrid_array::sizes::$size;
            }

            impl From<Signature<$type>> for [u8; $signature] {
                fn from(signature: Signature<$type>) -> Self {
                    signature.to_bytes()
                }
            }

            const _: () = {
                assert!(Encoding::<$type>::LEN == $key);
                assert!($key + ScalarBytes::<$type>::LEN == $signature);
                assert!($key <= MAX_POINT_LEN && $signature <= MAX_STORED_LEN);
            };
        )*

        pub(crate) const NAMES: [&str; 7] = [$($name),*];
        /// The lengths of a public key and of a signature, in the order of [`NAMES`].
        pub(crate) const LENGTHS: [(usize, usize); 7] = [$(($key, $signature)),*];
    };
}

/// The most bytes in an encoded point.
pub(crate) const MAX_POINT_LEN: usize = 34;
/// The most bytes in any key or signature, a secret key's public half included.
pub(crate) const MAX_STORED_LEN: usize = 67;

// Type, name, bytes of a key (twice), bytes of a signature, the identifier of its KEM in HPKE, and its standard origin.
curves! {
    /// The default: Gaudry and Schost's genus-2 Kummer surface over 2^127 - 1.
    ///
    /// Keys and signatures interoperate with Renes's qDSA, which RIOT OS ships.
    GaudrySchost "gaudry-schost" 32 U32 64 0xFF01 Seed;
    /// The x-line of Curve25519.
    ///
    /// Agreement is [X25519](crate::x25519), and signatures interoperate with Renes's qDSA.
    Curve25519 "curve25519" 32 U32 64 0x0020 PrivateKeyBytes;
    /// Karati and Sarkar's Kummer line KL2519(81, 20), over 2^251 - 9.
    Kl2519 "kl2519" 32 U32 64 0xFF02 Seed;
    /// Karati and Sarkar's Kummer line KL25519(82, 77), over 2^255 - 19.
    Kl25519 "kl25519" 32 U32 64 0xFF03 Seed;
    /// Karati and Sarkar's Kummer line KL2663(260, 139), over 2^266 - 3.
    Kl2663 "kl2663" 34 U34 67 0xFF04 Seed;
    /// Karati's binary Kummer line BKL251, over GF(2^251). qDSA on it is this crate's own.
    Bkl251 "bkl251" 32 U32 64 0xFF05 Seed;
    /// Costello, Hisil and Smith's x-line with an endomorphism, over (2^127 - 1)^2. Its keys and
    /// qDSA on it are this crate's own.
    QCurve1271 "qcurve1271" 32 U32 64 0xFF06 Seed;
}

/// Puts the first half of H(pieces) in `nonce_key`, and gives the second.
fn split_hash(pieces: &[&[u8]], nonce_key: &mut [u8; 32]) -> Wiped<[u8; 32]> {
    let mut halves = Wiped::new([[0; 32]; 2]);
    hash(pieces, halves.as_flattened_mut());
    *nonce_key = halves[0];
    Wiped::new(halves[1])
}

/// [`split_hash`] of each seed, across lanes. `finish` gets the second half.
#[cfg(feature = "alloc")]
fn split_hashes<C: Suite>(
    seeds: &[[u8; 32]],
    secrets: &mut [Secret<C>],
    finish: impl Fn(&mut Secret<C>, &[u8; 32]),
) {
    crate::shake::hash_each(seeds.len(), &|i| [&seeds[i], &[], &[]], &mut |i, digest| {
        let halves = digest.as_chunks().0;
        secrets[i].nonce_key = halves[0];
        finish(&mut secrets[i], &halves[1]);
    });
}

/// A seed after its curve's name, so that one seed gives unrelated nonces on two curves.
fn named<C: Curve>(seed: &[u8; 32]) -> [&[u8]; 3] {
    [b"qDSA ", C::NAME.as_bytes(), seed]
}

impl Suite for GaudrySchost {
    type Variety = kummer_surface::GaudrySchost;

    fn expand(seed: &[u8; 32], secret: &mut Secret<Self>) {
        secret.scalar = Scalar::reduce(&*split_hash(&[seed], &mut secret.nonce_key));
        // An even multiplier kills the 2-torsion, and on a Kummer variety d and -d act alike.
        secret.multiplier = secret.scalar.even().to_bytes();
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn expand_each(seeds: &[[u8; 32]], secrets: &mut [Secret<Self>]) {
        split_hashes(seeds, secrets, |secret, half| {
            secret.scalar = Scalar::reduce(half);
            secret.multiplier = secret.scalar.even().to_bytes();
        });
    }
}

impl Suite for Curve25519 {
    type Variety = kummer_line::Curve25519;

    fn expand(seed: &[u8; 32], secret: &mut Secret<Self>) {
        let private = split_hash(&[seed], &mut secret.nonce_key);
        secret.set_integer(Self::Variety::clamp(*private));
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn expand_each(seeds: &[[u8; 32]], secrets: &mut [Secret<Self>]) {
        split_hashes(seeds, secrets, |secret, half| {
            secret.set_integer(Self::Variety::clamp(*half))
        });
    }
}

macro_rules! kummer_lines {
    ($($line:ident),*) => {$(
        impl Suite for $line {
            type Variety = kummer_line::$line;

            fn expand(seed: &[u8; 32], secret: &mut Secret<Self>) {
                let mut digest = Wiped::new([0; 64]);
                hash(&[seed], &mut *digest);
                secret.set_integer(Self::Variety::clamp(&digest));
                hash(&named::<Self>(seed), &mut secret.nonce_key);
            }

            #[inline]
            fn challenge(digest: &Digest) -> ScalarBytes<Self> {
                bytes::prefix(&Self::Variety::clamp(digest))
            }

            #[inline]
            fn put_challenge_residue(residue: &mut ScalarOf<Self>, digest: &Digest) {
                residue.set_reduced(&Self::challenge(digest));
            }
        }
    )*};
}
kummer_lines!(Kl2519, Kl25519, Kl2663);

impl Suite for Bkl251 {
    type Variety = binary_kummer::Bkl251;

    fn expand(seed: &[u8; 32], secret: &mut Secret<Self>) {
        let half = split_hash(&named::<Self>(seed), &mut secret.nonce_key);
        secret.set_integer(*binary_kummer::RightToLeftScalar::clamp(*half).as_bytes());
    }
}

impl Suite for QCurve1271 {
    type Variety = kummer_line::qcurve::QCurve1271;

    fn expand(seed: &[u8; 32], secret: &mut Secret<Self>) {
        let half = split_hash(&named::<Self>(seed), &mut secret.nonce_key);
        secret.multiplier = Multiscalar::from_random_bytes(&half).to_bytes();
        secret.scalar = Self::Variety::secret_scalar(&secret.multiplier);
    }
}
