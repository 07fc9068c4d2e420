//! Writing the line of a secret key.

use super::Header;
use crate::bytes::{Hex, SecretHex};
use core::fmt;
#[cfg(feature = "alloc")]
use {crate::curve::MAX_STORED_LEN, zeroize::Zeroizing};

/// The text form of a secret key.
pub(crate) struct SecretLine<'a> {
    pub(crate) header: Header,
    /// The secret bytes, and the public key.
    pub(crate) halves: [&'a [u8]; 2],
}

impl fmt::Display for SecretLine<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { header: Header { kind, curve }, halves: [secret, public] } = self;
        write!(formatter, "{} {curve} {} {}", kind.label(), SecretHex(secret), Hex(public))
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
