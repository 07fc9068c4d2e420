//! The methods that put a key under a password.

use super::ProtectedKey;
use crate::{CurveChoice, Error, Origin, SecretKey};
use rand_core::TryCryptoRng;

/// With the feature `password`.
impl<C: CurveChoice, O: Origin<C>> SecretKey<C, O> {
    /// The key under a password, with a salt from the operating system's generator.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] or [`Error::OutOfMemory`].
    #[cfg(feature = "getrandom")]
    pub fn protect(&self, password: &[u8]) -> Result<ProtectedKey, Error> {
        self.protect_with_rng(&mut crate::SysRng, password)
    }

    /// The key under a password, with a salt of 16 bytes from `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] or [`Error::OutOfMemory`].
    pub fn protect_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        password: &[u8],
    ) -> Result<ProtectedKey, Error> {
        let (header, halves) = self.stored();
        ProtectedKey::lock(header, halves, rng, password)
    }
}
