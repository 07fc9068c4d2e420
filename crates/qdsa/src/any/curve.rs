//! A curve as a value.

use crate::curve::{LENGTHS, NAMES};
use crate::file::{self, Kind};
use crate::{Error, Malformed};
use core::{fmt, str::FromStr};

macro_rules! curve_enum {
    ([$first:ident $($curve:ident)*]) => {
        /// One of the seven [curves](crate::Curve). It prints and parses as its name.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Curve {
            #[doc = concat!("[`crate::", stringify!($first), "`], the default.")]
            #[default]
            $first,
            $(
                #[doc = concat!("[`crate::", stringify!($curve), "`].")]
                $curve,
            )*
        }

        impl Curve {
            /// Every curve, the default first.
            pub const ALL: &[Self] = &[Self::$first, $(Self::$curve),*];
        }
    };
}
with_curves!(curve_enum!());

const _: () = assert!(Curve::ALL.len() == NAMES.len());

impl Curve {
    /// The curve of the type `C`.
    pub fn of<C: crate::Curve>() -> Self {
        const { Self::ALL[position(C::NAME)] }
    }

    /// Its name in text forms and on the command line.
    #[inline]
    pub const fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// What it is, in a few words.
    #[inline]
    pub const fn description(self) -> &'static str {
        match self {
            Self::GaudrySchost => "genus-2 Kummer surface over 2^127-1",
            Self::Curve25519 => "Montgomery x-line; agrees with X25519",
            Self::Kl2519 => "Kummer line over 2^251-9",
            Self::Kl25519 => "Kummer line over 2^255-19",
            Self::Kl2663 => "Kummer line over 2^266-3",
            Self::Bkl251 => "binary Kummer line over GF(2^251)",
            Self::QCurve1271 => "x-line with an endomorphism over (2^127-1)^2",
        }
    }

    /// The bytes in a public key, and in a shared secret.
    #[inline]
    pub const fn public_key_len(self) -> usize {
        LENGTHS[self as usize].0
    }

    /// The bytes in a signature.
    #[inline]
    pub const fn signature_len(self) -> usize {
        LENGTHS[self as usize].1
    }

    /// The curve and kind of what a file holds, where a `wanted` is looked for.
    #[inline]
    pub(super) fn of_file(
        contents: &(impl file::Contents + ?Sized),
        wanted: Kind,
    ) -> Result<(Self, Kind), Error> {
        let header = file::identify_as(contents, wanted)?;
        Ok((header.curve.parse()?, header.kind))
    }

    /// Checks that what is `found` is on this curve.
    #[inline]
    pub(crate) fn expect(self, found: Self) -> Result<(), Error> {
        let error = || Error::WrongCurve { expected: self.name(), found: found.name() };
        if found == self { Ok(()) } else { Err(error()) }
    }
}

/// Where a curve's name stands in `NAMES`. Strings have no `==` at compile time.
const fn position(name: &str) -> usize {
    let mut index = 0;
    while !NAMES[index].as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        index += 1;
    }
    index
}

impl fmt::Display for Curve {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Letter case does not matter.
impl FromStr for Curve {
    type Err = Error;

    #[inline]
    fn from_str(name: &str) -> Result<Self, Error> {
        let curve = Self::ALL.iter().find(|curve| curve.name().eq_ignore_ascii_case(name));
        curve.copied().ok_or(Malformed::UnknownCurve.into())
    }
}
