//! The standard traits of every public value that is a string of bytes.

/// For a type with `as_bytes` and `from_bytes`, as long as `$bytes`: conversions, and the
/// [`value_traits`].
macro_rules! byte_string_traits {
    ($type:ident, $bytes:ty) => {
        impl<C: $crate::Curve> $type<C> {
            /// Parses what `{:x}` prints: the bytes in hex of either case, and nothing else.
            ///
            /// # Errors
            ///
            /// [`Error::Malformed`](crate::Error::Malformed), or those of
            /// [`from_bytes`](Self::from_bytes).
            pub fn from_hex(digits: &str) -> Result<Self, $crate::Error> {
                Self::from_bytes($crate::bytes::from_hex_vartime::<$bytes>(digits)?.as_ref())
            }

            pub(crate) fn curve(&self) -> C {
                C::default()
            }
        }

        impl<C: $crate::Curve> TryFrom<&[u8]> for $type<C> {
            type Error = $crate::Error;

            fn try_from(bytes: &[u8]) -> Result<Self, $crate::Error> {
                Self::from_bytes(bytes)
            }
        }

        $crate::wire::value_traits!([C: $crate::Curve] $type $type<C>);
    };
}

/// For a type with `as_bytes` and `curve`: equality, order and hex.
macro_rules! value_traits {
    ([$($generics:tt)*] $name:ident $type:ty) => {
        impl<$($generics)*> AsRef<[u8]> for $type {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl<$($generics)*> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.curve() == other.curve() && self.as_bytes() == other.as_bytes()
            }
        }

        impl<$($generics)*> Eq for $type {}

        impl<$($generics)*> PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        /// The order of the curves, then of the bytes.
        impl<$($generics)*> Ord for $type {
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                (self.curve(), self.as_bytes()).cmp(&(other.curve(), other.as_bytes()))
            }
        }

        impl<$($generics)*> core::hash::Hash for $type {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                (self.curve(), self.as_bytes()).hash(state);
            }
        }

        /// The bytes in hex, with no label.
        impl<$($generics)*> core::fmt::LowerHex for $type {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(&$crate::bytes::Hex(self.as_bytes()), formatter)
            }
        }

        impl<$($generics)*> core::fmt::Debug for $type {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let curve = $crate::choice::name(self.curve());
                write!(formatter, "{}<{curve}>({self:x})", stringify!($name))
            }
        }
    };
}

/// For a type that also has `from_contents`: its text form, under the label that `$kind` gives.
macro_rules! text_form_traits {
    ([$($generics:tt)*] $type:ty, $kind:expr) => {
        /// The one-line [text form](crate::file).
        impl<$($generics)*> core::fmt::Display for $type {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let (label, curve) = ($kind(self).label(), $crate::choice::name(self.curve()));
                write!(formatter, "{label} {curve} {self:x}")
            }
        }

        impl<$($generics)*> core::str::FromStr for $type {
            type Err = $crate::Error;

            #[inline]
            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                Self::from_contents(text)
            }
        }
    };
}

pub(crate) use {byte_string_traits, text_form_traits, value_traits};
