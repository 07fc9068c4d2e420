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

/// Defines the enum `$name`, whose variants hold a `$type` on each curve.
macro_rules! typed_enum {
    ([$($curve:ident)*] $(#[$attribute:meta])* $name:ident of $type:ident) => {
        $(#[$attribute])*
        pub(super) enum $name {
            $($curve($type<$crate::$curve>),)*
        }

        impl $name {
            #[inline]
            #[allow(dead_code, reason = "a secret key asks its public key")]
            pub(super) fn curve(&self) -> $crate::any::Curve {
                match self {
                    $(Self::$curve(_) => $crate::any::Curve::$curve,)*
                }
            }
        }

        $(impl From<$type<$crate::$curve>> for $name {
            #[inline]
            fn from(typed: $type<$crate::$curve>) -> Self {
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

/// Evaluates `$body` on the typed secret key in `$either`, whichever its origin.
macro_rules! on_key {
    ($either:expr, $typed:ident => $body:expr) => {
        match &$either {
            Either::Seeded(pair) => on_typed!(Seeded, pair, $typed => $body),
            Either::X25519($typed) => $body,
        }
    };
}

/// A value of a generic type, under the name that `on_curve` has found for that type.
pub(super) fn same<T: 'static>(value: &dyn core::any::Any) -> &T {
    value.downcast_ref().expect("`Curve::of` gives each type its own curve")
}
