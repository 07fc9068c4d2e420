//! What can go wrong.

use crate::file::Kind;
use core::{convert::Infallible, fmt};

/// Why input was refused, or an operation failed. No error holds any part of its input.
///
/// ```
/// use qdsa::{Error, GaudrySchost, PublicKey};
///
/// let error = PublicKey::<GaudrySchost>::from_bytes(&[7; 31]).unwrap_err();
/// assert_eq!(error, Error::Length { expected: 32, found: 31 });
/// assert_eq!(error.to_string(), "wrong length: expected 32 bytes, found 31");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(not(target_arch = "avr"), derive(Debug))]
#[non_exhaustive]
pub enum Error {
    /// There are too few bytes or too many.
    Length {
        /// How many there must be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// The bytes are not the one encoding of any point.
    Encoding,
    /// The public key is a point that no honest key pair has.
    WeakKey(Weakness),
    /// A signature's s, or a scalar of [qID](crate::qid), is not under the group order.
    ScalarOutOfRange,
    /// A signature's s, or a scalar of [qID](crate::qid), is odd. See
    /// [`Signature::from_bytes_normalized`](crate::Signature::from_bytes_normalized).
    OddS,
    /// The signature is not this key's on this message, or a [qID](crate::qid) proof failed.
    SignatureMismatch,
    /// The two passes of signing in pieces were given different messages.
    MessageChanged,
    /// The text is for another curve.
    WrongCurve {
        /// The [name](crate::Curve::NAME) of the curve that was asked for.
        expected: &'static str,
        /// The name of the curve in the text.
        found: &'static str,
    },
    /// The text holds another kind of thing, such as a public key where a secret one is needed.
    WrongKind {
        /// What was asked for.
        expected: Kind,
        /// What the text holds.
        found: Kind,
    },
    /// The text or file cannot be read.
    Malformed(Malformed),
    /// A stored secret key does not give the public key stored with it.
    DamagedKey,
    /// The file holds a key of another algorithm.
    ForeignKey(ForeignKey),
    /// The file holds a private key under a password.
    EncryptedKey,
    /// A [batch](crate::batch)'s output slice is not as long as its input.
    OutputLength {
        /// The number of inputs.
        expected: usize,
        /// The number of outputs.
        found: usize,
    },
    /// The random generator failed.
    Randomness,
    /// An encrypted message was cut or changed, or is for another key or purpose. Which of these
    /// is not told.
    Decryption,
    /// The secret key is under a password. With the feature `password`, `file::ProtectedKey`
    /// opens it.
    PasswordNeeded,
    /// The password is not the one that the key was put under.
    WrongPassword,
    /// The memory for hashing a password, for a batch of keys or for a message could not be had.
    OutOfMemory,
    /// A key was to be put under an empty password, which protects nothing.
    EmptyPassword,
}

/// What is wrong with a [weak key](Error::WeakKey).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Weakness {
    /// It has small order: anyone could sign for it, and guess a secret shared with it.
    SmallOrder,
    /// It has a zero coordinate, so the ladder cannot multiply it.
    ZeroCoordinate,
}

/// What is wrong with a [malformed](Error::Malformed) text or file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(not(target_arch = "avr"), derive(Debug))]
#[non_exhaustive]
pub enum Malformed {
    /// It holds nothing, or only blanks and comments.
    Empty,
    /// It is longer than [`file::MAX_LEN`](crate::file::MAX_LEN).
    TooLarge,
    /// It is in no format that this crate reads.
    UnknownFormat,
    /// It names no curve that this crate has.
    UnknownCurve,
    /// It ends too soon.
    Cut,
    /// Something else stands among the hex digits.
    Hex,
    /// One of its lines is damaged, or could be misread.
    Line {
        /// The line's number, from 1. For a wrapped record or a PEM block, that of its first line.
        number: u32,
        /// What is wrong with it.
        fault: LineFault,
    },
    /// It holds a second DER document after the first.
    SecondItem,
    /// Its DER structure is damaged or cut.
    Der,
    /// Its only key or signature is in a comment.
    CommentedOut,
    /// It holds raw bytes, with nothing to tell their kind or curve.
    BareRaw,
    /// It holds hex alone, with nothing to tell its kind or curve.
    BareHex,
    /// It holds base64 alone, with nothing to tell its kind or curve.
    BareBase64,
    /// Its base64 has a character that is no digit, or a digit too few or too many.
    Base64,
    /// It holds a JSON Web Key.
    Jwk,
    /// A protected key's checksum shows damage.
    Checksum,
    /// A protected key is in a later version of the format.
    Version,
    /// A protected key asks for more memory or time than the format allows, or for none.
    Costs,
}

/// What is wrong with a [line](Malformed::Line) of a key or signature file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineFault {
    /// It has a label, a PEM boundary or 64 hex digits in a row, among other text.
    Stray,
    /// It has a control character other than a tab.
    Control,
    /// It has a label or a PEM boundary in another encoding than the rest of the file.
    OtherEncoding,
    /// Its key or signature differs from an earlier one.
    Second,
    /// It is no public key and no comment, in a file of several keys.
    NotInRing,
    /// In a file of several keys, its digits are no point, or a weak one.
    InvalidKey,
    /// It names no curve that this crate has.
    UnknownCurve,
    /// A field or a PEM block ends too soon.
    Cut,
    /// It has too many hex digits.
    TooLong,
    /// Something else stands among its hex digits.
    Hex,
    /// Its PEM block is damaged, or is neither a key nor a certificate.
    Pem,
    /// It has a key of the `age` program, whose length or checksum is wrong.
    Age,
}

impl LineFault {
    pub(crate) fn at(self, number: u32) -> Error {
        Error::Malformed(Malformed::Line { number, fault: self })
    }
}

/// What a [foreign key](Error::ForeignKey) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ForeignKey {
    /// An Ed25519 key, which is not an X25519 key though the curves are related.
    Ed25519,
    /// An Ed448 key.
    Ed448,
    /// An X448 key.
    X448,
    /// An RSA key.
    Rsa,
    /// A key for ECDSA or ECDH on a curve such as P-256.
    Ec,
    /// A key in one of OpenSSH's formats.
    OpenSsh,
    /// An X.509 certificate.
    Certificate,
    /// None of these.
    Other,
    /// A PKCS#12 bundle (`.p12` or `.pfx`), whatever key is in it.
    Pkcs12,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Length { expected, found } => {
                return write!(formatter, "wrong length: expected {expected} bytes, found {found}");
            }
            Self::OutputLength { expected, found } => {
                return write!(formatter, "a batch of {expected} items has {found} outputs");
            }
            Self::WrongCurve { expected, found } => {
                return write!(formatter, "wrong curve: expected {expected}, found {found}");
            }
            Self::WrongKind { expected, found } => {
                return write!(formatter, "wrong kind: expected {expected}, found {found}");
            }
            Self::ForeignKey(ForeignKey::Pkcs12) => {
                "this is a PKCS#12 bundle: take the key out with `openssl pkcs12 -nocerts -nodes`"
            }
            Self::ForeignKey(key) => return write!(formatter, "this is {key}, not an X25519 key"),
            Self::WeakKey(weakness) => return write!(formatter, "weak public key: {weakness}"),
            Self::Malformed(fault) => return fault.fmt(formatter),
            Self::Encoding => "not the canonical encoding of a point",
            Self::ScalarOutOfRange => "not canonical: s is out of range",
            Self::OddS => "not canonical: s is odd",
            Self::SignatureMismatch => "the signature does not match the message and key",
            Self::MessageChanged => "the message changed while it was being signed",
            Self::DamagedKey => "damaged secret key: it does not match its public half",
            Self::EncryptedKey => "the key is encrypted: decrypt it first, with `openssl pkey`",
            Self::Randomness => "the random generator failed",
            Self::Decryption => "cannot decrypt: the message is cut, changed or not for this key",
            Self::PasswordNeeded => "the secret key is protected, and needs its password",
            Self::WrongPassword => "wrong password",
            Self::EmptyPassword => "the new password is empty",
            Self::OutOfMemory => "not enough memory",
        };
        formatter.write_str(text)
    }
}

impl fmt::Display for Weakness {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::SmallOrder => "it has small order",
            Self::ZeroCoordinate => "it has a zero coordinate",
        })
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Empty => "empty: no key or signature in it",
            Self::TooLarge => "too large for a key or signature: over 64 KiB",
            Self::UnknownFormat => "not a key or signature in any known format",
            Self::UnknownCurve => "unknown curve",
            Self::Cut => "cut short: its end is missing",
            Self::Hex => "damaged: a character is not a hex digit",
            Self::Line { number, fault } => return write!(formatter, "line {number}: {fault}"),
            Self::SecondItem => "more than one key in it",
            Self::Der => "damaged or cut DER",
            Self::CommentedOut => "its key or signature comes after a #, and so is a comment",
            Self::BareRaw => "not a key or signature file, but perhaps the raw bytes of one",
            Self::BareHex => "not a key or signature file, but bare hex with no label",
            Self::BareBase64 => "not a key or signature file, but bare base64 with no label",
            Self::Base64 => "damaged or cut base64",
            Self::Jwk => "not a key file, but a JSON Web Key (JWK)",
            Self::Checksum => "damaged: its checksum does not match",
            Self::Version => "damaged, or in a later version of the format",
            Self::Costs => "it asks for password-hashing costs outside the limits",
        })
    }
}

/// The cause, and the way out where there is one.
impl fmt::Display for LineFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Stray => {
                "what may be a key stands among other text; put the key on a line of its own, \
                 or # before it"
            }
            Self::Control => {
                "a control character, so not a key file, or not all in one encoding; remove it, \
                 or save the file as UTF-8"
            }
            Self::OtherEncoding => "a key in another encoding than the rest; save it all as UTF-8",
            Self::Second => {
                "more than one key or signature; keep one, and remove the other or put # before it"
            }
            Self::NotInRing => {
                "more than one key, so the file may hold only public keys and comments; remove \
                 this line, or put # before it"
            }
            Self::InvalidKey => "damaged or weak public key",
            Self::UnknownCurve => "unknown curve",
            Self::Cut => "cut short, or broken by a blank",
            Self::TooLong => {
                "wrong length: too many hex digits; put # before a name that is all hex"
            }
            Self::Hex => "damaged: a character is not a hex digit",
            Self::Pem => "damaged PEM, or a block that is neither a key nor a certificate",
            Self::Age => "a damaged age key: its length or its checksum is wrong",
        })
    }
}

impl fmt::Display for ForeignKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Ed25519 => "an Ed25519 key",
            Self::Ed448 => "an Ed448 key",
            Self::X448 => "an X448 key",
            Self::Rsa => "an RSA key",
            Self::Ec => "an EC (ECDSA or ECDH) key",
            Self::OpenSsh => "an OpenSSH key",
            Self::Certificate => "a certificate",
            Self::Pkcs12 => "a PKCS#12 bundle",
            Self::Other => "for another algorithm",
        })
    }
}

impl core::error::Error for Error {}

/// For a variant of two fields, the derived form passes more bytes than a large AVR can take.
#[cfg(target_arch = "avr")]
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(target_arch = "avr")]
impl fmt::Debug for Malformed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl From<Malformed> for Error {
    fn from(fault: Malformed) -> Self {
        Self::Malformed(fault)
    }
}

/// Lets `?` take the result of an operation whose generator cannot fail.
impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
