//! What every secret key holds.

use crate::curve::{NonceKey, Secret};
use crate::signing::context::{Binding, Context};
use crate::signing::qdsa;
use crate::{Curve, PublicKey, Signature, random, wipe};
use core::{fmt, ops::Deref};
use rand_core::TryCryptoRng;

/// A [`KeyPair`](crate::KeyPair) or an [`x25519::StaticSecret`](crate::x25519::StaticSecret), or
/// a pointer to one such as an `Arc`. No other crate can implement it.
pub trait AsSecretKey<C: Curve> {
    #[doc(hidden)]
    fn expanded(&self) -> &Expanded<C>;
}

impl<C: Curve, P: Deref<Target: AsSecretKey<C>> + ?Sized> AsSecretKey<C> for P {
    fn expanded(&self) -> &Expanded<C> {
        (**self).expanded()
    }
}

/// A secret with its public key, which is always derived: signing under a wrong one would leak d.
#[derive(Clone)]
pub struct Expanded<C: Curve> {
    pub(crate) secret: Secret<C>,
    pub(crate) public: PublicKey<C>,
}

impl<C: Curve> AsSecretKey<C> for Expanded<C> {
    fn expanded(&self) -> &Self {
        self
    }
}

impl<C: Curve> Expanded<C> {
    #[inline]
    pub(crate) fn new(secret: Secret<C>) -> Self {
        Self { public: Self::public_key(&secret), secret }
    }

    #[inline(never)] // Its points need not lie beside the caller's copies of the key.
    fn public_key(secret: &Secret<C>) -> PublicKey<C> {
        PublicKey::from_own(qdsa::public_multiple::<C>(&secret.scalar))
    }

    /// The caller wipes the stack.
    #[inline(always)]
    pub(crate) fn bind(&self, context: Option<Context>) -> Binding<C> {
        let (nonce_key, public) = (&self.secret.nonce_key, &self.public.encoding);
        match context {
            Some(context) => Binding::in_context(nonce_key, public, context),
            None => Binding::plain(nonce_key, public),
        }
    }

    pub(crate) fn sign(&self, message: &[&[u8]]) -> Signature<C> {
        wipe::after(|| self.sign_plain(&self.secret.nonce_key, message))
    }

    pub(crate) fn sign_hedged<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[&[u8]],
    ) -> Result<Signature<C>, R::Error> {
        wipe::after(|| {
            let nonce_key = random::with_seed(rng, |r| qdsa::hedge(&self.secret.nonce_key, r))?;
            Ok(self.sign_plain(&nonce_key, message))
        })
    }

    pub(crate) fn sign_in(&self, context: Context, message: &[u8]) -> Signature<C> {
        wipe::after(|| self.sign_bound(&self.bind(Some(context)), message))
    }

    pub(crate) fn sign_hedged_in<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        context: Context,
        message: &[u8],
    ) -> Result<Signature<C>, R::Error> {
        wipe::after(|| {
            let mut binding = self.bind(Some(context));
            random::with_seed(rng, |randomness| binding.hedge(randomness))?;
            Ok(self.sign_bound(&binding, message))
        })
    }

    #[inline(always)]
    fn sign_plain(&self, nonce_key: &NonceKey, message: &[&[u8]]) -> Signature<C> {
        qdsa::sign(move || (&self.secret.scalar, &self.public.encoding), nonce_key, message)
    }

    #[inline(always)]
    fn sign_bound(&self, binding: &Binding<C>, message: &[u8]) -> Signature<C> {
        qdsa::sign(|| (&self.secret.scalar, binding.public()), binding.nonce_key(), &[message])
    }
}

/// Shows the public key alone.
impl<C: Curve> fmt::Debug for Expanded<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::secret::debug(formatter, "Expanded", &self.public)
    }
}
