//! Public keys with a table of their multiples.

use crate::choice::Verifier;
use crate::signing::verify::{Verifies, VerifyingView};
use crate::{Curve, CurveChoice, Error, GaudrySchost, PublicKey, Signature, StreamVerifier};
use alloc::{boxed::Box, vec};
use core::hash::{Hash, Hasher};
use core::{borrow::Borrow, fmt};
use kummer_core::{Scheme, table::Row};

/// A public key with a table of up to 64 KiB, under which verification needs no ladder.
///
/// It is for the few keys that check most signatures, such as an issuer's or a vendor's. Its
/// verdict is always that of its [`PublicKey`].
///
/// ```
/// let issuer: qdsa::KeyPair = qdsa::KeyPair::generate()?;
/// let prepared = issuer.public_key().prepare();
/// prepared.verify(b"token", &issuer.sign(b"token"))?;
/// # Ok::<(), qdsa::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedKey<C: CurveChoice = GaudrySchost> {
    pub(crate) public: C::PublicKey,
    /// Empty if the key keeps the ladder.
    pub(crate) table: Box<[Row]>,
}

/// With the features `alloc` and `tables`.
impl<C: Curve> PublicKey<C> {
    /// Builds the key's table, which pays once the key has verified some dozens of signatures.
    #[must_use]
    pub fn prepare(&self) -> PreparedKey<C> {
        let mut table = vec![Row::default(); C::Variety::KEY_TABLE_ROWS].into_boxed_slice();
        if !C::Variety::write_key_table_vartime(&self.peer, &mut table) {
            table = Box::default();
        }
        PreparedKey { public: *self, table }
    }
}

impl<C: CurveChoice> PreparedKey<C> {
    /// The key without its table.
    pub fn public_key(&self) -> &C::PublicKey {
        &self.public
    }

    /// The bytes in its table. A key that no honest key pair has, such as one on the twist, may
    /// have none, and then verifies no faster.
    pub fn table_len(&self) -> usize {
        size_of_val(&*self.table)
    }

    /// As [`PublicKey::verify`].
    ///
    /// # Errors
    ///
    /// Those of the key without its table.
    pub fn verify(&self, message: &[u8], signature: &C::Signature) -> Result<(), Error> {
        C::verify_vartime(self.parts(), &[message], signature)
    }

    /// As [`PublicKey::in_context`].
    pub fn in_context(&self, context: &[u8]) -> VerifyingView<'_, C> {
        VerifyingView::new(&self.public, &self.table, context)
    }

    /// As [`PublicKey::for_sha256`].
    pub fn for_sha256(&self, context: &[u8]) -> VerifyingView<'_, C, [u8; 32]> {
        VerifyingView::new(&self.public, &self.table, context)
    }

    /// Short for `in_context(context).verify(message, signature)`.
    ///
    /// # Errors
    ///
    /// Those of the key without its table.
    pub fn verify_with_context(
        &self,
        context: &[u8],
        message: &[u8],
        signature: &C::Signature,
    ) -> Result<(), Error> {
        self.in_context(context).verify(message, signature)
    }

    /// Short for `for_sha256(context).verify(digest, signature)`.
    ///
    /// # Errors
    ///
    /// Those of the key without its table.
    pub fn verify_sha256(
        &self,
        context: &[u8],
        digest: &[u8; 32],
        signature: &C::Signature,
    ) -> Result<(), Error> {
        self.for_sha256(context).verify(digest, signature)
    }
}

impl<C: Curve> PreparedKey<C> {
    /// As [`PublicKey::verifier`].
    pub fn verifier(&self, signature: &Signature<C>) -> StreamVerifier<'_, C> {
        StreamVerifier::new(&self.public, &self.table, self.public.as_bytes(), signature)
    }
}

impl<C: CurveChoice> Verifies<C> for PreparedKey<C> {
    type Message = [u8];

    fn parts(&self) -> Verifier<'_, C::PublicKey> {
        Verifier::plain(&self.public, &self.table)
    }
}

/// So a set of prepared keys can be searched by public key.
impl<C: Curve> Borrow<PublicKey<C>> for PreparedKey<C> {
    fn borrow(&self) -> &PublicKey<C> {
        &self.public
    }
}

impl<C: CurveChoice> PartialEq for PreparedKey<C> {
    fn eq(&self, other: &Self) -> bool {
        self.public == other.public
    }
}

impl<C: CurveChoice> Eq for PreparedKey<C> {}

impl<C: CurveChoice> Hash for PreparedKey<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.public.hash(state);
    }
}

impl<C: CurveChoice> fmt::Debug for PreparedKey<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::secret::debug(formatter, "PreparedKey", &self.public)
    }
}
