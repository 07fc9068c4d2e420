//! Public keys with a table of their multiples.

use crate::{Curve, GaudrySchost, PublicKey};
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
pub struct PreparedKey<C: Curve = GaudrySchost> {
    public: PublicKey<C>,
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

impl<C: Curve> PreparedKey<C> {
    /// The key without its table.
    pub fn public_key(&self) -> &PublicKey<C> {
        &self.public
    }

    /// The bytes in its table. A key that no honest key pair has, such as one on the twist, may
    /// have none, and then verifies no faster.
    pub fn table_len(&self) -> usize {
        size_of_val(&*self.table)
    }
}

/// So a set of prepared keys can be searched by public key.
impl<C: Curve> Borrow<PublicKey<C>> for PreparedKey<C> {
    fn borrow(&self) -> &PublicKey<C> {
        &self.public
    }
}

impl<C: Curve> PartialEq for PreparedKey<C> {
    fn eq(&self, other: &Self) -> bool {
        self.public == other.public
    }
}

impl<C: Curve> Eq for PreparedKey<C> {}

impl<C: Curve> Hash for PreparedKey<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.public.hash(state);
    }
}

impl<C: Curve> fmt::Debug for PreparedKey<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("PreparedKey")
            .field("public_key", &self.public)
            .finish_non_exhaustive()
    }
}
