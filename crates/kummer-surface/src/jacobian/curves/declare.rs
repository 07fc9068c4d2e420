//! How a named curve is written down.

/// Declares a curve. Its numbers become elements through `$element`; `f` lists the non-zero
/// coefficients by degree, and `generator` is u0, u1, v0, v1.
macro_rules! curve {
    (
        $(#[$doc:meta])*
        $name:ident: $field:ty = $element:path,
        f: {$($degree:literal: $coefficient:expr),* $(,)?},
        size: $cofactor:literal * $order:expr,
        generator: [$u0:expr, $u1:expr, $v0:expr, $v1:expr $(,)?] $(,)?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl crate::jacobian::curve::Curve for $name {
            type Field = $field;

            const F: [Option<$field>; 5] = {
                let mut f = [None; 5];
                $(f[$degree] = Some($element($coefficient));)*
                f
            };
            const ORDER: &'static [u8] = {
                const BYTES: [u8; 40] = crate::jacobian::integer::Integer::<5>::parse($order).to_bytes();
                super::declare::without_top_zeros(&BYTES)
            };
            const COFACTOR: u8 = $cofactor;
            const GENERATOR: crate::jacobian::formulas::Mumford<$field> =
                crate::jacobian::formulas::Mumford {
                    u0: $element($u0),
                    u1: $element($u1),
                    v0: $element($v0),
                    v1: $element($v1),
                };
        }
    };
}

pub const fn without_top_zeros(mut bytes: &[u8]) -> &[u8] {
    while let [rest @ .., 0] = bytes {
        bytes = rest;
    }
    bytes
}
