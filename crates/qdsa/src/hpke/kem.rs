//! DHKEM, of section 4.1, on every curve.

use crate::curve::{MAX_POINT_LEN, Secret};
use crate::for_adapters::{self, StandardKey as PrivateKey};
use crate::keys::expanded::Expanded;
use crate::keys::secret::Expansion;
use crate::signing::qdsa;
use crate::{Curve, Error, Origin, Preparation, PublicKey, SecretKey};
use crate::{bytes, guard, random};
use ::hpke::hybrid_array::{Array, typenum::U32};
use ::hpke::kdf::{HkdfSha256, Kdf};
use ::hpke::kem::SharedSecret;
use ::hpke::{Deserializable, HpkeError, Kem, Serializable};
use core::marker::PhantomData;
use kummer_core::table::Table;
use rand_core::CryptoRng;
use zeroize::Zeroizing;

/// DHKEM with HKDF-SHA256 on the curve `C`, as the `hpke` crate's [`Kem`].
///
/// On [`Curve25519`](crate::Curve25519) it is the standard DHKEM(X25519, HKDF-SHA256), and its private key is an
/// [`StaticSecret`](crate::x25519::StaticSecret). On the other curves that is a [`KeyPair`](crate::KeyPair), and the
/// identifier is not a registered one.
///
/// ```
/// use qdsa::hpke::{self, DhKem, OpModeR, OpModeS, aead::ChaCha20Poly1305, kdf::HkdfSha256};
/// use qdsa::{GaudrySchost, KeyPair};
///
/// let (alice, bob): (KeyPair, KeyPair) = (KeyPair::generate()?, KeyPair::generate()?);
/// let from_alice = OpModeS::Auth((alice.clone(), *alice.public_key()));
/// let (encapsulated, mut sender) = hpke::setup_sender::<ChaCha20Poly1305, HkdfSha256, DhKem>(
///     &from_alice, bob.public_key(), b"example.org log v1")?;
/// let mut receiver = hpke::setup_receiver::<ChaCha20Poly1305, HkdfSha256, DhKem>(
///     &OpModeR::Auth(*alice.public_key()), &bob, &encapsulated, b"example.org log v1")?;
///
/// for line in [b"first", b"again"] {
///     assert_eq!(receiver.open(&sender.seal(line, b"")?, b"")?, line);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Our part wipes the stack that it used. A context is the `hpke` crate's, which wipes its keys when
/// it is dropped, but not the copies that moves leave.
#[derive(Clone, Copy, Debug, Default)]
pub struct DhKem<C: Curve = crate::GaudrySchost>(PhantomData<C>);

/// The ephemeral public key that a sender gives the receiver.
#[derive(Clone, Copy, Debug)]
pub struct EncappedKey<C: Curve = crate::GaudrySchost>(pub(super) C::PublicKeyBytes);

fn suite<C: Curve>() -> [u8; 5] {
    let [high, low] = C::HPKE_KEM_ID.to_be_bytes();
    [b'K', b'E', b'M', high, low]
}

/// ExtractAndExpand. In the modes with no sender, the last of each list is missing.
fn shared_secret<C: Curve>(
    points: [Option<&[u8]>; 2],
    keys: [Option<&[u8]>; 3],
) -> SharedSecret<DhKem<C>> {
    fn joined<'a>(pieces: &[Option<&[u8]>], room: &'a mut [u8; 3 * MAX_POINT_LEN]) -> &'a [u8] {
        let mut length = 0;
        for piece in pieces.iter().flatten() {
            bytes::copy(room.get_mut(length..).unwrap_or_default(), piece);
            length += piece.len();
        }
        room.get(..length).unwrap_or_default()
    }
    let mut rooms = Zeroizing::new([[0; 3 * MAX_POINT_LEN]; 2]);
    let ([first, second], mut secret) = (&mut *rooms, SharedSecret::<DhKem<C>>::default());
    let (points, keys) = (joined(&points, first), joined(&keys, second));
    HkdfSha256::extract_and_expand(points, &suite::<C>(), keys, &mut secret.0)
        .expect("32 bytes are not too many");
    secret
}

/// Encap, or AuthEncap. The caller runs it inside the guard.
#[inline(always)] // So that a program links the code for tables only if it has one.
pub(super) fn encapsulate<C: Curve>(
    ephemeral: &Secret<C>,
    (receiver, table): (&PublicKey<C, impl Preparation>, Table<'_>),
    sender: Option<&Expanded<C>>,
) -> (SharedSecret<DhKem<C>>, EncappedKey<C>) {
    let encapsulated = qdsa::public_multiple::<C>(&ephemeral.scalar);
    let first = ephemeral.agree_by(receiver, table);
    let second = sender.map(|sender| sender.secret.agree_by(receiver, table));
    let points = [Some((*first).as_ref()), second.as_deref().map(AsRef::as_ref)];
    let sender = sender.map(|sender| sender.public.as_bytes());
    let keys = [Some(encapsulated.as_ref()), Some(receiver.encoding.as_ref()), sender];
    (shared_secret(points, keys), EncappedKey(bytes::prefix(encapsulated.as_ref())))
}

/// Decap, or AuthDecap. The keys depend on `encapsulated`, which is how `ephemeral` was spelt, so no
/// message is malleable. The caller runs it inside the guard.
pub(super) fn decapsulate<C: Curve>(
    receiver: &Expanded<C>,
    (ephemeral, encapsulated): (&PublicKey<C>, &[u8]),
    sender: Option<&PublicKey<C>>,
) -> SharedSecret<DhKem<C>> {
    let first = receiver.secret.agree(ephemeral);
    let second = sender.map(|sender| receiver.secret.agree(sender));
    let points = [Some((*first).as_ref()), second.as_deref().map(AsRef::as_ref)];
    let own = receiver.public.as_bytes();
    shared_secret(points, [Some(encapsulated), Some(own), sender.map(PublicKey::as_bytes)])
}

/// The 32 bytes that DeriveKeyPair makes a private key of.
fn derived<C: Curve>(material: &[u8]) -> Zeroizing<[u8; 32]> {
    Zeroizing::new(HkdfSha256::derive_x25519_sk_eph_bytes(&suite::<C>(), material))
}

impl<C: Curve> Kem for DhKem<C> {
    type PublicKey = PublicKey<C>;
    type PrivateKey = PrivateKey<C>;
    type EncappedKey = EncappedKey<C>;
    type NSecret = U32;
    const KEM_ID: u16 = C::HPKE_KEM_ID;

    fn sk_to_pk(key: &PrivateKey<C>) -> PublicKey<C> {
        *key.public_key()
    }

    fn derive_keypair(material: &[u8]) -> (PrivateKey<C>, PublicKey<C>) {
        let key = guard::single(|| PrivateKey::<C>::expand(&derived::<C>(material)));
        let public = *key.public_key();
        (key, public)
    }

    fn gen_keypair_with_rng(rng: &mut impl CryptoRng) -> (PrivateKey<C>, PublicKey<C>) {
        let Ok(pair) = random::guarded(rng, |material| Self::derive_keypair(material));
        pair
    }

    fn encap_with_rng(
        receiver: &PublicKey<C>,
        sender: Option<(&PrivateKey<C>, &PublicKey<C>)>,
        rng: &mut impl CryptoRng,
    ) -> Result<(SharedSecret<Self>, EncappedKey<C>), HpkeError> {
        if sender.is_some_and(|(key, public)| key.public_key() != public) {
            return Err(HpkeError::EncapError);
        }
        let Ok(encapsulation) = random::guarded(rng, |material| {
            let ephemeral = C::StandardOrigin::expand(&derived::<C>(material));
            encapsulate(&ephemeral, (receiver, &[]), sender.map(|(key, _)| &*key.key))
        });
        Ok(encapsulation)
    }

    fn decap(
        receiver: &PrivateKey<C>,
        sender: Option<&PublicKey<C>>,
        EncappedKey(encapsulated): &EncappedKey<C>,
    ) -> Result<SharedSecret<Self>, HpkeError> {
        let ephemeral =
            &for_adapters::peer(encapsulated.as_ref()).map_err(|_| HpkeError::DecapError)?;
        Ok(guard::single(|| decapsulate(&receiver.key, (ephemeral, encapsulated.as_ref()), sender)))
    }
}

fn refusal(error: Error) -> HpkeError {
    match error {
        Error::Length { expected, found } => HpkeError::IncorrectInputLength(expected, found),
        _ => HpkeError::ValidationError,
    }
}

impl<C: Curve> Serializable for PublicKey<C> {
    type OutputSize = C::PublicKeySize;

    fn write_exact(&self, buffer: &mut [u8]) {
        buffer.copy_from_slice(self.as_bytes());
    }
}

impl<C: Curve> Deserializable for PublicKey<C> {
    fn from_bytes(key: &[u8]) -> Result<Self, HpkeError> {
        for_adapters::peer(key).map_err(refusal)
    }
}

impl<C: Curve> Serializable for EncappedKey<C> {
    type OutputSize = C::PublicKeySize;

    fn write_exact(&self, buffer: &mut [u8]) {
        buffer.copy_from_slice(self.0.as_ref());
    }
}

impl<C: Curve> Deserializable for EncappedKey<C> {
    fn from_bytes(key: &[u8]) -> Result<Self, HpkeError> {
        bytes::exact(key).map(Self).map_err(refusal)
    }
}

/// The **secret** bytes that define the key.
impl<C: Curve<StandardOrigin = O>, O: Origin<C>> Serializable for SecretKey<C, O> {
    type OutputSize = U32;

    fn write_exact(&self, buffer: &mut [u8]) {
        guard::hash(|| buffer.copy_from_slice(&self.key.origin));
    }

    fn to_bytes(&self) -> Array<u8, U32> {
        guard::hash(|| self.key.origin.into())
    }
}

impl<C: Curve<StandardOrigin = O>, O: Origin<C>> Deserializable for SecretKey<C, O> {
    fn from_bytes(key: &[u8]) -> Result<Self, HpkeError> {
        let key = key.try_into().map_err(|_| HpkeError::IncorrectInputLength(32, key.len()))?;
        Ok(guard::single(|| Self::expand(key)))
    }
}
