//! The one type of secret key, and what it does whatever its curve and origin.

use crate::choice::curve_of_key;
use crate::curve::Secret;
use crate::file::{self, Kind};
use crate::held::Held;
use crate::signing::view::{self, SigningParts, Signs};
use crate::{Curve, CurveChoice, FirstPass, SigningView, bytes, guard};
use core::{fmt, marker::PhantomData, ops::Deref};
use kummer_field::Mask;
use rand_core::TryCryptoRng;

/// A secret key that both signs and agrees, with its public key.
///
/// Programs use it under three names, which differ in how a key is made: [`KeyPair`](crate::KeyPair),
/// [`x25519::StaticSecret`](crate::x25519::StaticSecret) and [`any::KeyPair`](crate::any::KeyPair).
pub struct SecretKey<C: CurveChoice, O: Origin<C>> {
    pub(crate) key: Held<C::Key>,
    origin: PhantomData<O>,
}

/// What the 32 bytes that define a [`SecretKey`] are. No other crate can implement it.
#[expect(private_bounds, reason = "they seal the trait")]
pub trait Origin<C: CurveChoice>: Expansion<C> + Send + Sync + Unpin + 'static {}

pub(crate) trait Expansion<C: CurveChoice> {
    /// The name under which programs know the key.
    const TYPE_NAME: &'static str;
    /// The label of its file.
    const KIND: Kind;

    /// The label of this key's file, where it is known only at run time.
    fn kind(_key: &C::Key) -> Kind {
        Self::KIND
    }

    #[inline(always)]
    fn expand(seed: &[u8; 32]) -> Secret<C>
    where
        C: Curve,
    {
        Secret::from_seed(seed)
    }
}

impl<C: CurveChoice, O: Origin<C>> SecretKey<C, O> {
    /// Signs `message`. The same key and message always give the same signature.
    #[must_use]
    pub fn sign(&self, message: &[u8]) -> C::Signature {
        self.parts().sign(&[message])
    }

    /// Signs `message` with 32 bytes of `rng` mixed into the nonce.
    ///
    /// Use it where an attacker might disturb the hardware: two deterministic signatures of one
    /// message, one of them faulty, give the key away. A bad generator leaves it as safe as
    /// [`sign`](Self::sign).
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn sign_hedged<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<C::Signature, R::Error> {
        self.parts().sign_hedged(rng, &[message])
    }

    /// Begins to sign a message that comes in pieces, and can be read twice.
    pub fn signer(&self) -> FirstPass<'_, C> {
        FirstPass::new(&*self.key, self.parts())
    }

    /// Begins to sign in pieces as [`sign_hedged`](Self::sign_hedged) would. If the signer is used
    /// again, each further signature gets a fresh nonce key too.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn signer_hedged<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<FirstPass<'_, C>, R::Error> {
        FirstPass::hedged(&*self.key, self.parts(), rng)
    }

    /// This key for the one purpose that `context` names, such as `b"example.org token v1"`.
    ///
    /// What the view signs verifies only [in the same context](crate::PublicKey::in_context). A
    /// context is any bytes; an empty one is still not a plain signature.
    pub fn in_context(&self, context: &[u8]) -> SigningView<'_, C> {
        SigningView::new(&*self.key, context)
    }

    /// This key for signing messages by their SHA-256 digests, in a context, which may be empty.
    ///
    /// What the view signs verifies only [as a digest](crate::PublicKey::for_sha256). The message is
    /// read once, at the speed of SHA-256. The signature rests on that hash's collision resistance,
    /// which the other forms do not need.
    pub fn for_sha256(&self, context: &[u8]) -> SigningView<'_, C, [u8; 32]> {
        SigningView::new(&*self.key, context)
    }

    /// Short for `in_context(context).sign(message)`.
    #[must_use]
    pub fn sign_with_context(&self, context: &[u8], message: &[u8]) -> C::Signature {
        view::sign_once::<C, _>(&self.key, context, message)
    }

    /// Short for `for_sha256(context).sign(digest)`.
    #[must_use]
    pub fn sign_sha256(&self, context: &[u8], digest: &[u8; 32]) -> C::Signature {
        view::sign_once::<C, _>(&self.key, context, digest)
    }

    /// The one-line [text form](crate::file) of the **secret** key, with no newline.
    #[cfg(feature = "alloc")]
    pub fn to_secret_text(&self) -> zeroize::Zeroizing<alloc::string::String> {
        file::to_secret_string(&self.display_secret())
    }

    /// Shows the text form of the **secret** key, with no allocation.
    pub fn display_secret(&self) -> impl fmt::Display {
        let (header, halves) = self.stored();
        file::SecretLine { header, halves }
    }

    #[inline(always)]
    pub(crate) fn holding(key: C::Key) -> Self {
        Self { key: Held::new(key), origin: PhantomData }
    }

    /// What every stored form has: the kind and the curve, the secret bytes and the public key.
    pub(crate) fn stored(&self) -> (file::Header, [&[u8]; 2]) {
        let (kind, curve) = (O::kind(&self.key), curve_of_key::<C>(&self.key).curve_name());
        (file::Header { kind, curve }, [C::origin(&self.key), C::public_key(&self.key).as_ref()])
    }

    fn equals(&self, other: &Self) -> Mask {
        let ((header, [origin, _]), (other_header, [other_origin, _])) =
            (self.stored(), other.stored());
        if header == other_header { secrets_equal(origin, other_origin) } else { Mask::FALSE }
    }
}

pub(crate) fn secrets_equal(a: &[u8], b: &[u8]) -> Mask {
    guard::hash(|| bytes::equal(a, b))
}

/// A [`SecretKey`], or a pointer to one such as an `Arc`. No other crate can implement it.
pub trait AsSecretKey<C: CurveChoice>: Signs<C, Message = [u8]> {}

impl<C: CurveChoice, O: Origin<C>> AsSecretKey<C> for SecretKey<C, O> {}

impl<C: CurveChoice, P: Deref<Target: AsSecretKey<C>> + ?Sized> AsSecretKey<C> for P {}

impl<C: CurveChoice, O: Origin<C>> Signs<C> for SecretKey<C, O> {
    type Message = [u8];

    #[inline(always)]
    fn parts(&self) -> SigningParts<'_, C> {
        SigningParts { key: &self.key, binding: None }
    }
}

impl<C: CurveChoice, O: Origin<C>> Clone for SecretKey<C, O> {
    fn clone(&self) -> Self {
        Self { key: self.key.clone(), origin: PhantomData }
    }
}

/// Shows the public key alone.
impl<C: CurveChoice, O: Origin<C>> fmt::Debug for SecretKey<C, O> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(formatter, O::TYPE_NAME, C::public_key(&self.key))
    }
}

impl<C: CurveChoice, O: Origin<C>> subtle::ConstantTimeEq for SecretKey<C, O> {
    fn ct_eq(&self, other: &Self) -> subtle::Choice {
        self.equals(other).into()
    }
}

/// Takes the same time whatever the secrets are.
impl<C: CurveChoice, O: Origin<C>> PartialEq for SecretKey<C, O> {
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the verdict as something to branch on.
        bytes::reveal(self.equals(other))
    }
}

impl<C: CurveChoice, O: Origin<C>> Eq for SecretKey<C, O> {}

impl<C: CurveChoice, O: Origin<C>> zeroize::ZeroizeOnDrop for SecretKey<C, O> {}

/// The `Debug` text of anything secret that has a public key.
pub(crate) fn debug(
    formatter: &mut fmt::Formatter<'_>,
    name: &str,
    public: &dyn fmt::Debug,
) -> fmt::Result {
    formatter.debug_struct(name).field("public_key", public).finish_non_exhaustive()
}
