//! The step from a curve as a value to a curve as a type.

/// Calls the macro `$user` with its arguments and the curves' types.
macro_rules! with_curves {
    ($user:ident!($($arguments:tt)*)) => {
        $user! {
            [GaudrySchost Curve25519 Kl2519 Kl25519 Kl2663 Bkl251 QCurve1271] $($arguments)*
        }
    };
}

/// Evaluates `$body` with `$alias` as the type of the curve `$value`.
macro_rules! on_curve {
    ([$($curve:ident)*] $value:expr, $alias:ident => $body:expr) => {
        match $value {
            $($crate::any::Curve::$curve => {
                type $alias = $crate::$curve;
                $body
            })*
        }
    };
    ($($arguments:tt)*) => { with_curves!(on_curve!($($arguments)*)) };
}

/// Defines the enum `$name`, whose variants hold a `$type` on each curve. With `borrowing`, both
/// have a lifetime.
macro_rules! typed_enum {
    ([$($curve:ident)*] $(#[$attribute:meta])* $name:ident of $type:ident) => {
        $(#[$attribute])*
        pub(super) enum $name {
            $($curve($type<$crate::$curve>),)*
        }

        $(impl From<$type<$crate::$curve>> for $name {
            #[inline]
            fn from(typed: $type<$crate::$curve>) -> Self {
                Self::$curve(typed)
            }
        })*
    };
    ([$($curve:ident)*] $(#[$attribute:meta])* $name:ident borrowing $type:ident) => {
        $(#[$attribute])*
        pub(super) enum $name<'a> {
            $($curve($type<'a, $crate::$curve>),)*
        }

        $(impl<'a> From<$type<'a, $crate::$curve>> for $name<'a> {
            #[inline]
            fn from(typed: $type<'a, $crate::$curve>) -> Self {
                Self::$curve(typed)
            }
        })*
    };
    ($($arguments:tt)*) => { with_curves!(typed_enum!($($arguments)*)); };
}

/// Evaluates `$body` on what is in `$value`, an enum `$name` from `typed_enum`.
macro_rules! on_typed {
    ([$($curve:ident)*] $name:ident, $value:expr, $typed:pat => $body:expr) => {
        match $value {
            $($name::$curve($typed) => $body,)*
        }
    };
    ($($arguments:tt)*) => { with_curves!(on_typed!($($arguments)*)) };
}

/// What public keys and signatures have in common. `$type` wraps the enum `Typed`.
macro_rules! public_value {
    ($type:ident) => {
        impl $type {
            /// Parses bytes, which do not name their curve.
            ///
            /// # Errors
            ///
            #[doc = concat!("Those of [`crate::", stringify!($type), "::from_bytes`].")]
            #[inline]
            pub fn from_bytes(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
                on_curve!(curve, C => Ok(Self(crate::$type::<C>::from_bytes(bytes)?.into())))
            }

            /// Parses what `{:x}` prints, which does not name its curve.
            ///
            /// # Errors
            ///
            #[doc = concat!("Those of [`crate::", stringify!($type), "::from_hex`].")]
            #[inline]
            pub fn from_hex(curve: Curve, digits: &str) -> Result<Self, Error> {
                on_curve!(curve, C => Ok(Self(crate::$type::<C>::from_hex(digits)?.into())))
            }

            /// Parses the contents of a [file](crate::file), on the curve that it names.
            ///
            /// # Errors
            ///
            #[doc = concat!("Those of [`crate::", stringify!($type), "::from_file_bytes`].")]
            #[inline]
            pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
                on_curve!(Curve::of_file(contents, Kind::$type)?.0, C => {
                    Ok(Self(crate::$type::<C>::from_file_bytes(contents)?.into()))
                })
            }

            /// Its curve.
            #[inline]
            pub fn curve(&self) -> Curve {
                fn curve_of<C: crate::Curve>(_: &crate::$type<C>) -> Curve {
                    Curve::of::<C>()
                }
                on_typed!(Typed, &self.0, typed => curve_of(typed))
            }

            /// The typed form's bytes, which do not name the curve.
            #[inline]
            pub fn as_bytes(&self) -> &[u8] {
                on_typed!(Typed, &self.0, typed => typed.as_bytes())
            }

            /// The typed form.
            ///
            /// # Errors
            ///
            /// [`Error::WrongCurve`].
            pub fn as_typed<C: crate::Curve>(&self) -> Result<&crate::$type<C>, Error> {
                let typed: &dyn core::any::Any = on_typed!(Typed, &self.0, typed => typed);
                typed.downcast_ref().ok_or_else(|| self.curve().is_not::<C>())
            }

            #[inline]
            fn identity(&self) -> (Curve, &[u8]) {
                (self.curve(), self.as_bytes())
            }
        }

        impl<C: crate::Curve> From<crate::$type<C>> for $type {
            fn from(typed: crate::$type<C>) -> Self {
                on_curve!(Curve::of::<C>(), D => Self((*same::<crate::$type<D>>(&typed)).into()))
            }
        }

        impl<C: crate::Curve> TryFrom<$type> for crate::$type<C> {
            type Error = Error;

            fn try_from(value: $type) -> Result<Self, Error> {
                value.as_typed().copied()
            }
        }

        impl AsRef<[u8]> for $type {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl PartialEq for $type {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.identity() == other.identity()
            }
        }

        impl Eq for $type {}

        impl PartialOrd for $type {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        /// The order of the curves, then of the bytes.
        impl Ord for $type {
            #[inline]
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                self.identity().cmp(&other.identity())
            }
        }

        impl core::hash::Hash for $type {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.identity().hash(state);
            }
        }

        /// The bytes in hex, with no label.
        impl fmt::LowerHex for $type {
            #[inline]
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&crate::bytes::Hex(self.as_bytes()), formatter)
            }
        }

        impl fmt::Debug for $type {
            #[inline]
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{}<{}>({self:x})", stringify!($type), self.curve())
            }
        }

        /// The one-line [text form](crate::file).
        impl fmt::Display for $type {
            #[inline]
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{} {} {self:x}", Kind::$type.label(), self.curve())
            }
        }

        impl core::str::FromStr for $type {
            type Err = Error;

            #[inline]
            fn from_str(text: &str) -> Result<Self, Error> {
                Self::from_file_bytes(text.as_bytes())
            }
        }
    };
}

/// A value of a generic type, under the name that `on_curve` has found for that type.
pub(super) fn same<T: 'static>(value: &dyn core::any::Any) -> &T {
    value.downcast_ref().expect("`Curve::of` gives each type its own curve")
}

/// What the types that take a message in pieces have in common. `$type` wraps the enum `$typed`.
macro_rules! streams {
    ($($type:ident: $typed:ident),*) => {$(
        impl $type<'_> {
            /// Takes the next piece of the message.
            #[inline]
            pub fn update(&mut self, piece: &[u8]) {
                on_typed!($typed, &mut self.0, stream => stream.update(piece));
            }
        }

        /// Shows the public key alone.
        impl fmt::Debug for $type<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                on_typed!($typed, &self.0, stream => stream.fmt(formatter))
            }
        }

        /// Writing is `update`, and never fails.
        #[cfg(feature = "std")]
        impl std::io::Write for $type<'_> {
            #[inline]
            fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
                self.update(piece);
                Ok(piece.len())
            }

            #[inline]
            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }
    )*};
}
