//! How a named curve is written down.

/// Declares a curve. Its numbers become elements through `$element`; `f` lists the non-zero
/// coefficients by degree, and `generator` is u0, u1, v0, v1. Each `glv` has a dimension, the order of
/// φ, its `Automorphism`, and the α of its `Decomposition`.
macro_rules! curve {
    (
        $(#[$doc:meta])*
        $name:ident: $field:ty = $element:path,
        f: {$($degree:literal: $coefficient:expr),* $(,)?},
        size: $cofactor:literal * $order:expr,
        generator: [$u0:expr, $u1:expr, $v0:expr, $v1:expr $(,)?],
        $(glv $dimension:literal: {
            order: $phi_order:literal, x: $x:expr, x_squared: $x_squared:expr, y: $y:expr,
            y_over_x: $y_over_x:expr, alpha: $alpha:expr,
        },)*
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
                crate::jacobian::curves::declare::without_top_zeros(&BYTES)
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

        $(impl crate::jacobian::Glv<$dimension> for $name {
            const PHI: crate::jacobian::Automorphism<$field> = crate::jacobian::Automorphism {
                x: $element($x),
                x_squared: $element($x_squared),
                y: if let Some(y) = $y { Some($element(y)) } else { None },
                y_over_x: $element($y_over_x),
            };
            const DECOMPOSITION: crate::jacobian::Decomposition<$dimension> =
                crate::jacobian::Decomposition::new($phi_order, $alpha);
        })*
    };
}

pub const fn without_top_zeros(mut bytes: &[u8]) -> &[u8] {
    while let [rest @ .., 0] = bytes {
        bytes = rest;
    }
    bytes
}
