//! Lines with a field and constants of the user's choice.

use crate::encoding;
use crate::formulas::{Model, kummer_line, mul_by};
use core::{marker::PhantomData, ops::Mul};
use kummer_core::Kummer;
use kummer_field::Field;

/// The constants of a [`Line`].
pub trait LineConstants: Copy + Send + Sync + 'static {
    /// The field of the coordinates, of odd characteristic.
    type Field: Field;

    /// The kind of line, and its constants.
    const MODEL: Model<Self::Field>;
    /// See [`Kummer::TORSION`].
    const TORSION: u8;
}

/// The [`Kummer`] variety with the constants `C`, in portable and constant-time code.
///
/// [`prime_field!`](kummer_field::prime_field) makes a field for it. Nothing checks that the curve is
/// fit for cryptography.
///
/// ```
/// use kummer_core::Kummer;
/// use kummer_field::{Field, pseudo_mersenne::Fp25519};
/// use kummer_line::{Line, LineConstants, Model};
///
/// #[derive(Clone, Copy)]
/// struct Mine;
///
/// impl LineConstants for Mine {
///     type Field = Fp25519;
///     const MODEL: Model<Fp25519> = Model::Montgomery { a24: Fp25519::from_u32(121_666) };
///     const TORSION: u8 = 8;
/// }
///
/// let base = [Fp25519::from_u32(9), Fp25519::ONE];
/// let [p, q, r] = [20, 3, 17].map(|n| Line::<Mine>::multiply(&[n], &base));
/// assert!(Line::<Mine>::check_vartime(&p, &q, &r));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Line<C>(PhantomData<C>);

impl<C: LineConstants> Kummer for Line<C> {
    type Field = C::Field;
    type Point = [C::Field; 2];

    const IDENTITY: Self::Point = match C::MODEL {
        Model::Montgomery { .. } => [Field::ONE, Field::ZERO],
        Model::Kummer { identity } => identity,
    };
    const TORSION: u8 = C::TORSION;

    fn double(p: &Self::Point) -> Self::Point {
        C::MODEL.double(p)
    }

    fn differential_add(p: &Self::Point, q: &Self::Point, difference: &Self::Point) -> Self::Point {
        C::MODEL.differential_add(p, q, difference)
    }
}

impl<C: LineConstants> Line<C> {
    /// Check: whether R is P + Q or P - Q. It is false if any of them is (0 : 0).
    pub fn check_vartime(p: &[C::Field; 2], q: &[C::Field; 2], r: &[C::Field; 2]) -> bool {
        C::MODEL.check_vartime([p, q, r], Mul::mul)
    }

    /// The same point as (X : Z) on the x-line of the [`Model`]'s elliptic curve.
    pub fn to_curve(p: &[C::Field; 2]) -> [C::Field; 2] {
        match C::MODEL {
            Model::Montgomery { .. } => *p,
            Model::Kummer { identity } => kummer_line::to_legendre(p, &identity.map(mul_by)),
        }
    }

    /// The inverse of [`to_curve`](Self::to_curve).
    pub fn from_curve(p: &[C::Field; 2]) -> [C::Field; 2] {
        match C::MODEL {
            Model::Montgomery { .. } => *p,
            Model::Kummer { identity } => kummer_line::from_legendre(p, &identity.map(mul_by)),
        }
    }

    /// The encoding of X / Z, which is zero where Z is.
    pub fn encode(p: &[C::Field; 2]) -> <C::Field as Field>::Bytes {
        encoding::encode(p)
    }

    /// The point (x : 1), if `bytes` are the one encoding of x. It may be of small order.
    pub fn decode_vartime(bytes: &<C::Field as Field>::Bytes) -> Option<[C::Field; 2]> {
        encoding::decode_vartime(bytes)
    }
}
