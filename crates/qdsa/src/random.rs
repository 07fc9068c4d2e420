//! Random seeds, and the operating system's generator.

use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// Calls `consume` on 32 fresh bytes, inside the guard.
#[inline(always)]
pub(crate) fn guarded<R: TryCryptoRng + ?Sized, T>(
    rng: &mut R,
    consume: impl FnOnce(&[u8; 32]) -> T,
) -> Result<T, R::Error> {
    crate::guard::single(|| {
        let mut seed = Zeroizing::new([0; 32]);
        rng.try_fill_bytes(&mut *seed)?;
        Ok(consume(&seed))
    })
}

/// The operating system's random generator, for the methods that take one.
///
/// ```
/// use qdsa::{GaudrySchost, KeyPair, SysRng};
///
/// let key = KeyPair::<GaudrySchost>::generate()?;
/// let signature = key.sign_hedged(&mut SysRng, b"message")?;
/// key.public_key().verify(b"message", &signature)?;
/// # Ok::<(), qdsa::Error>(())
/// ```
#[cfg(feature = "getrandom")]
#[derive(Clone, Copy, Debug, Default)]
pub struct SysRng;

#[cfg(feature = "getrandom")]
impl rand_core::TryRng for SysRng {
    type Error = crate::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        getrandom::fill(bytes).map_err(|_| crate::Error::Randomness)
    }
}

#[cfg(feature = "getrandom")]
impl TryCryptoRng for SysRng {}
