//! Several public keys in one file.

use super::Kind;
use super::item::{self, Contents, Stored};
use crate::{Error, LineFault, Malformed, guard};
use alloc::{vec, vec::Vec};
use core::str::FromStr;

/// The different public keys of a ring, in order, as [`PublicKey`](crate::PublicKey) or
/// [`any::PublicKey`](crate::any::PublicKey). With the feature `alloc`.
///
/// A ring has nothing but public keys, `#` comments and empty lines. Any file that
/// `PublicKey::from_file_bytes` takes is a ring of one.
///
/// ```
/// use qdsa::{KeyPair, PublicKey, file};
///
/// let (old, new): (KeyPair, KeyPair) = (KeyPair::generate()?, KeyPair::generate()?);
/// let contents = format!("# until March\n{}\n{}\n", old.public_key(), new.public_key());
/// let ring: Vec<PublicKey> = file::read_ring(contents.as_bytes())?;
///
/// let signature = new.sign(b"release");
/// assert!(ring.iter().any(|key| key.verify(b"release", &signature).is_ok()));
/// # Ok::<(), qdsa::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`PublicKey::from_file_bytes`](crate::PublicKey::from_file_bytes). One bad line
/// refuses the whole ring.
pub fn read_ring<P: FromStr<Err = Error>>(contents: &[u8]) -> Result<Vec<P>, Error> {
    match item::load(contents, Kind::PublicKey, None) {
        Err(Error::Malformed(Malformed::Line { fault: LineFault::Second, .. })) => {}
        lone => return Ok(vec![lone?.public_key()?]),
    }
    let (mut seen, mut ring) = (Vec::<Stored>::new(), Vec::new());
    let mut add = |number, entry: item::Entry| {
        let stored = entry.into_stored().filter(|stored| stored.header.kind == Kind::PublicKey);
        let stored = stored.ok_or(LineFault::NotInRing.at(number))?;
        if !seen.iter().any(|earlier| earlier.goes_with(&stored)) {
            ring.push(stored.public_key().map_err(|error| match error {
                Error::WrongCurve { .. } => error,
                _ => LineFault::InvalidKey.at(number),
            })?);
            seen.push(stored);
        }
        Ok(())
    };
    guard::fallible(|| contents.scan(&mut add))?;
    Ok(ring)
}
