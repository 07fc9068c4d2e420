//! Writing the line of a secret key.

use super::Kind;
use crate::bytes::Hex;
use crate::{Curve, PublicKey, wipe};
use core::fmt;
#[cfg(feature = "alloc")]
use {crate::curve::MAX_STORED_LEN, zeroize::Zeroizing};

/// The text form of a secret key.
pub(crate) struct SecretLine<'a, C: Curve> {
    pub(crate) kind: Kind,
    pub(crate) secret: &'a [u8; 32],
    pub(crate) public: &'a PublicKey<C>,
}

impl<C: Curve> fmt::Display for SecretLine<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (label, secret) = (self.kind.label(), Hex(self.secret));
        wipe::after_hash(|| write!(formatter, "{label} {} {secret} {:x}", C::NAME, self.public))
    }
}

/// A secret key's line, in a buffer that never moved, and that has room for a line ending too.
#[cfg(feature = "alloc")]
pub(crate) fn to_secret_string(line: &dyn fmt::Display) -> Zeroizing<alloc::string::String> {
    use fmt::Write;

    let mut text = Zeroizing::new(alloc::string::String::with_capacity(2 * MAX_STORED_LEN + 64));
    // Writing to a string cannot fail.
    let _ = write!(text, "{line}");
    text
}
