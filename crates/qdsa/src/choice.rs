//! What a curve as a type and a curve as a value have in common. Keys, views, streams and batches
//! are written once, on this.

use crate::Error;
use crate::curve::NonceKey;
use crate::shake::{Digest, Shake};
use crate::signing::binding::{Binding, PointBytes};
use core::{fmt::Debug, fmt::Display, hash::Hash};
use kummer_core::table::Table;
use kummer_field::ByteArray;

/// How a type knows its curve: as one of the [`Curve`](crate::Curve)s, or as an
/// [`any::Curve`](crate::any::Curve) that is chosen at run time. No other crate can implement it.
#[expect(private_bounds, reason = "they seal the trait and hide the arithmetic")]
pub trait CurveChoice:
    Operations<<Self as CurveChoice>::PublicKey, <Self as CurveChoice>::Signature>
{
    /// [`PublicKey<C>`](crate::PublicKey), or [`any::PublicKey`](crate::any::PublicKey).
    type PublicKey: AsRef<[u8]> + Copy + Debug + Display + Ord + Hash + Send + Sync + 'static;
    /// [`Signature<C>`](crate::Signature), or [`any::Signature`](crate::any::Signature).
    type Signature: AsRef<[u8]> + Copy + Debug + Display + Ord + Hash + Send + Sync + 'static;
}

/// All that needs a curve's arithmetic. The callers run what takes a `Key` inside the guard.
pub(crate) trait Operations<PublicKey, Signature>:
    Copy + Debug + Ord + Hash + Send + Sync + Unpin + 'static
{
    /// A secret key with its public key.
    type Key: Clone + Send + Sync;
    /// Room for an encoded point.
    type Point: ByteArray;

    fn curve_name(self) -> &'static str;

    /// The bytes in an encoded point.
    fn point_len(self) -> usize;

    fn curve_of(public: &PublicKey) -> Self;

    fn public_key(key: &Self::Key) -> &PublicKey;

    /// The 32 bytes that define the key.
    fn origin(key: &Self::Key) -> &[u8; 32];

    fn nonce_key(key: &Self::Key) -> &NonceKey;

    /// One to overwrite.
    #[cfg(feature = "alloc")]
    fn blank_signature() -> Signature;

    /// With no binding, the signature is plain and deterministic.
    fn sign(key: &Self::Key, binding: Option<&Binding>, message: &[&[u8]]) -> Signature;

    /// Gives `put` the index and the signature of each of 1 to `MAX_BATCH` messages.
    fn sign_chunk(
        key: &Self::Key,
        binding: Option<&Binding>,
        messages: &[&[u8]],
        put: &mut dyn FnMut(usize, Signature),
    );

    /// The commitment R, from the nonce's hash.
    fn commit(key: &Self::Key, nonce: &Digest) -> PointBytes;

    /// The signature, once `challenge` has the whole message.
    fn respond(
        key: &Self::Key,
        nonce: &Digest,
        commitment: &[u8],
        challenge: &mut Shake,
    ) -> Signature;

    fn verify_vartime(
        by: Verifier<'_, PublicKey>,
        message: &[&[u8]],
        signature: &Signature,
    ) -> Result<(), Error>;

    /// The verdict, once `challenge` has the whole message.
    fn finish_verifying_vartime(
        key: &PublicKey,
        table: Table<'_>,
        challenge: &mut Shake,
        signature: &Signature,
    ) -> Result<(), Error>;

    /// Writes in each place the verdict on the item with that index.
    fn verify_batch_vartime<'a>(
        item: &dyn Fn(usize) -> Signed<'a, PublicKey, Signature>,
        verdicts: &mut [Result<(), Error>],
    );
}

/// What verifies, whether it is a key, a prepared key or a view.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "no other crate can name it")]
pub struct Verifier<'a, PublicKey> {
    pub(crate) key: &'a PublicKey,
    /// Empty unless the key is prepared.
    pub(crate) table: Table<'a>,
    /// What the challenge hashes: the key's bytes, or in a context their stand-in.
    pub(crate) public: &'a [u8],
}

impl<'a, PublicKey: AsRef<[u8]>> Verifier<'a, PublicKey> {
    #[inline(always)]
    pub(crate) fn plain(key: &'a PublicKey, table: Table<'a>) -> Self {
        Self { key, table, public: key.as_ref() }
    }
}

/// An item of a batch: a message and its signature, with what verifies them.
pub(crate) type Signed<'a, PublicKey, Signature> =
    (Verifier<'a, PublicKey>, &'a [u8], &'a Signature);

pub(crate) fn name(curve: impl CurveChoice) -> &'static str {
    curve.curve_name()
}

#[inline(always)]
pub(crate) fn curve_of_key<C: CurveChoice>(key: &C::Key) -> C {
    C::curve_of(C::public_key(key))
}
