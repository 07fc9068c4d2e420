//! The standard traits of every public value that is a string of bytes.

/// For a type with `as_bytes` and `from_bytes`, as long as `$bytes`: conversions, equality,
/// order and hex.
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
        }

        impl<C: $crate::Curve> AsRef<[u8]> for $type<C> {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl<C: $crate::Curve> TryFrom<&[u8]> for $type<C> {
            type Error = $crate::Error;

            fn try_from(bytes: &[u8]) -> Result<Self, $crate::Error> {
                Self::from_bytes(bytes)
            }
        }

        impl<C: $crate::Curve> PartialEq for $type<C> {
            fn eq(&self, other: &Self) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }

        impl<C: $crate::Curve> Eq for $type<C> {}

        impl<C: $crate::Curve> PartialOrd for $type<C> {
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        /// The order of the bytes.
        impl<C: $crate::Curve> Ord for $type<C> {
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                self.as_bytes().cmp(other.as_bytes())
            }
        }

        impl<C: $crate::Curve> core::hash::Hash for $type<C> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.as_bytes().hash(state);
            }
        }

        /// The bytes in hex, with no label.
        impl<C: $crate::Curve> core::fmt::LowerHex for $type<C> {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(&$crate::bytes::Hex(self.as_bytes()), formatter)
            }
        }

        impl<C: $crate::Curve> core::fmt::Debug for $type<C> {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(formatter, "{}<{}>({self:x})", stringify!($type), C::NAME)
            }
        }
    };
}

/// For a type that also has `from_file_bytes`: its text form, under the label of `$kind`.
macro_rules! text_form_traits {
    ($type:ident, $kind:ident) => {
        /// The one-line [text form](crate::file).
        impl<C: $crate::Curve> core::fmt::Display for $type<C> {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(formatter, "{} {} {self:x}", $crate::file::Kind::$kind.label(), C::NAME)
            }
        }

        impl<C: $crate::Curve> core::str::FromStr for $type<C> {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                Self::from_file_bytes(text.as_bytes())
            }
        }
    };
}

pub(crate) use {byte_string_traits, text_form_traits};
