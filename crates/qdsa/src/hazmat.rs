//! Bare scalar multiplication, for building other protocols and for checking known answers.
//!
//! Nothing here clamps a scalar or refuses a point of small order. Multiplying a stranger's point
//! by a secret can therefore leak the secret's low bits, or give a result that anyone can guess.

use crate::curve::{Encoding, ScalarBytes};
use crate::{Curve, Error, SharedSecret, Weakness, bytes, guard};
use core::fmt::Debug;
use kummer_core::{Kummer, Scheme};
use kummer_field::{ByteArray, Field};
use zeroize::Zeroizing;

/// The encoding of \[scalar\]point, by the plain ladder, in a time that does not depend on the
/// scalar. The result is wiped when dropped.
///
/// `scalar` is any little-endian integer as wide as a signature's s: 32 bytes, or 33 on
/// [`Kl2663`](crate::Kl2663). `point` is encoded as a public key is.
///
/// ```
/// use qdsa::{Curve25519, hazmat, x25519};
///
/// let mut one = [0; 32];
/// one[0] = 1;
/// let product = hazmat::multiply::<Curve25519>(&one, &x25519::BASE_POINT)?;
/// assert_eq!(product.as_ref(), x25519::BASE_POINT);
/// # Ok::<(), qdsa::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Length`], [`Error::Encoding`], or [`Error::WeakKey`] for a point with a zero
/// coordinate, which the ladder cannot multiply.
pub fn multiply<C: Curve>(
    scalar: &[u8],
    point: &[u8],
) -> Result<impl AsRef<[u8]> + Debug + use<C>, Error> {
    let expected = ScalarBytes::<C>::LEN;
    if scalar.len() != expected {
        return Err(Error::Length { expected, found: scalar.len() });
    }
    let point = C::Variety::decode_vartime(&bytes::exact::<Encoding<C>>(point)?);
    let point = point.ok_or(Error::Encoding)?;
    if point.as_ref().iter().any(|coordinate| coordinate.is_zero().holds_vartime()) {
        return Err(Error::WeakKey(Weakness::ZeroCoordinate));
    }
    Ok(guard::single(|| {
        let product = Zeroizing::new(C::Variety::multiply(scalar, &point));
        SharedSecret::new(C::default(), Zeroizing::new(C::Variety::encode(&product)))
    }))
}
