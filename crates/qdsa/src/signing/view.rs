//! Signing a whole message, by a key or by a view of one.

use super::binding::{Binding, Message};
use crate::held::Held;
use crate::keys::secret;
use crate::{CurveChoice, FirstPass, GaudrySchost, Origin, SecretKey, guard, random};
use core::{fmt, marker::PhantomData, ops::Deref};
use rand_core::TryCryptoRng;

/// A [`SecretKey`] or a [`SigningView`], or a pointer to one such as an `Arc`. No other crate can
/// implement it.
pub trait Signs<C: CurveChoice> {
    /// What it signs.
    type Message: Message + ?Sized;

    #[doc(hidden)]
    fn parts(&self) -> SigningParts<'_, C>;
}

impl<C: CurveChoice, P: Deref<Target: Signs<C>> + ?Sized> Signs<C> for P {
    type Message = <P::Target as Signs<C>>::Message;

    fn parts(&self) -> SigningParts<'_, C> {
        (**self).parts()
    }
}

/// What signs, whether it is a key or a view.
#[expect(missing_debug_implementations, reason = "no other crate can name it")]
pub struct SigningParts<'a, C: CurveChoice> {
    pub(crate) key: &'a C::Key,
    /// None for a plain signature.
    pub(crate) binding: Option<&'a Binding>,
}

impl<C: CurveChoice> SigningParts<'_, C> {
    #[inline(always)]
    pub(crate) fn sign(self, message: &[&[u8]]) -> C::Signature {
        guard::single(|| C::sign(self.key, self.binding, message))
    }

    pub(crate) fn sign_hedged<R: TryCryptoRng + ?Sized>(
        self,
        rng: &mut R,
        message: &[&[u8]],
    ) -> Result<C::Signature, R::Error> {
        random::guarded(rng, |randomness| {
            let mut binding = self.own_binding();
            binding.hedge(randomness);
            C::sign(self.key, Some(&binding), message)
        })
    }

    /// A binding to change or keep. The caller runs it inside the guard.
    #[inline]
    pub(crate) fn own_binding(&self) -> Binding {
        self.binding.map_or_else(|| Binding::plain::<C>(self.key), Binding::clone)
    }
}

/// What a view would sign, with one guard and no allocation.
pub(crate) fn sign_once<C: CurveChoice, M: Message + ?Sized>(
    key: &C::Key,
    context: &[u8],
    message: &M,
) -> C::Signature {
    guard::single(|| {
        C::sign(key, Some(&Binding::in_context::<C, M>(key, context)), &[message.as_ref()])
    })
}

/// A secret key for one purpose, from [`in_context`](SecretKey::in_context) or
/// [`for_sha256`](SecretKey::for_sha256). It has hashed its context, so keep it if you sign often.
///
/// It signs in every way that a key does: hedged, in pieces, in a [`batch`](crate::batch), and
/// through the `signature` crate's traits, which for digests are those in its `hazmat`. Where a
/// context is optional, `From` gives the view that signs as the key itself does.
///
/// ```
/// use qdsa::{KeyPair, SysRng, batch};
///
/// let key: KeyPair = KeyPair::generate()?;
/// let (signing, checking) = (key.in_context(b"pay-v1"), key.public_key().in_context(b"pay-v1"));
///
/// checking.verify(b"1 coin", &signing.sign_hedged(&mut SysRng, b"1 coin")?)?;
/// let signatures = batch::sign(&signing, &[b"2 coins", b"30 coins"]);
/// assert_eq!(batch::verify(&[(&checking, b"2 coins", &signatures[0])]), [Ok(())]);
/// assert!(key.public_key().verify(b"2 coins", &signatures[0]).is_err());
/// # Ok::<(), qdsa::Error>(())
/// ```
pub struct SigningView<'a, C: CurveChoice = GaudrySchost, M: Message + ?Sized = [u8]> {
    key: &'a C::Key,
    binding: Option<Held<Binding>>,
    message: PhantomData<M>,
}

impl<'a, C: CurveChoice, M: Message + ?Sized> SigningView<'a, C, M> {
    pub(crate) fn new(key: &'a C::Key, context: &[u8]) -> Self {
        let binding = guard::hash(|| Held::new(Binding::in_context::<C, M>(key, context)));
        Self { key, binding: Some(binding), message: PhantomData }
    }

    /// As [`SecretKey::sign`].
    #[must_use]
    pub fn sign(&self, message: &M) -> C::Signature {
        self.parts().sign(&[message.as_ref()])
    }

    /// As [`SecretKey::sign_hedged`].
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn sign_hedged<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &M,
    ) -> Result<C::Signature, R::Error> {
        self.parts().sign_hedged(rng, &[message.as_ref()])
    }
}

impl<'a, C: CurveChoice> SigningView<'a, C> {
    /// As [`SecretKey::signer`]. The signer may outlive the view.
    pub fn signer(&self) -> FirstPass<'a, C> {
        FirstPass::new(self.key, self.parts())
    }

    /// As [`SecretKey::signer_hedged`].
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn signer_hedged<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<FirstPass<'a, C>, R::Error> {
        FirstPass::hedged(self.key, self.parts(), rng)
    }
}

impl<C: CurveChoice, M: Message + ?Sized> Signs<C> for SigningView<'_, C, M> {
    type Message = M;

    #[inline]
    fn parts(&self) -> SigningParts<'_, C> {
        SigningParts { key: self.key, binding: self.binding.as_deref() }
    }
}

/// The view with no context, whose signatures are plain.
impl<'a, C: CurveChoice, O: Origin<C>> From<&'a SecretKey<C, O>> for SigningView<'a, C> {
    fn from(key: &'a SecretKey<C, O>) -> Self {
        Self { key: &key.key, binding: None, message: PhantomData }
    }
}

impl<C: CurveChoice, M: Message + ?Sized> Clone for SigningView<'_, C, M> {
    fn clone(&self) -> Self {
        Self { binding: self.binding.clone(), ..*self }
    }
}

impl<C: CurveChoice, M: Message + ?Sized> zeroize::ZeroizeOnDrop for SigningView<'_, C, M> {}

/// Shows the public key alone.
impl<C: CurveChoice, M: Message + ?Sized> fmt::Debug for SigningView<'_, C, M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "SigningView", C::public_key(self.key))
    }
}
