//! The `shake` crate, which is where the `sha3` crate keeps SHAKE since its version 0.12.

use kummer_field::guard::Wiped;
use shake::digest::ExtendableOutputReset;
use shake::{Shake128, Update, XofReader};
use zeroize::ZeroizeOnDrop;

#[derive(Clone)]
pub(crate) struct Shake(Shake128);

/// The state holds secrets, so a build in which the crate would not wipe it must fail.
const _: () = {
    const fn is_wiped<T: ZeroizeOnDrop>() {}
    is_wiped::<Shake128>();
};

impl Shake {
    #[inline]
    pub(crate) fn new() -> Self {
        Self(Shake128::default())
    }

    #[inline(never)]
    pub(crate) fn absorb(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// Ends the input and fills `output`.
    #[inline(never)]
    pub(crate) fn squeeze(&mut self, output: &mut [u8]) {
        self.0.finalize_xof_reset().read(output);
    }

    /// Ends the input and lends the digest to `reader`.
    #[inline]
    pub(crate) fn finish<T>(&mut self, reader: impl FnOnce(&[u8; 64]) -> T) -> T {
        // `Zeroizing` would wipe it a byte at a time.
        let mut digest = Wiped::new([0; 64]);
        self.put_digest(&mut digest);
        reader(&digest)
    }

    /// [`squeeze`](Self::squeeze), where the known length saves a call to copy the bytes.
    #[inline(never)]
    fn put_digest(&mut self, digest: &mut [u8; 64]) {
        self.0.finalize_xof_reset().read(digest);
    }
}
