//! The two states of a public key as a peer: plain, or with a table for agreement.
//!
//! They are one type with a parameter. A trait for peers would have cost the callers of
//! `diffie_hellman` their deref coercions, and the inference in `diffie_hellman(&text.parse()?)`.

use kummer_core::table::Table;
#[cfg(all(feature = "alloc", feature = "tables"))]
pub use with_table::{ForAgreement, PreparedPeer};

/// What a [`PublicKey`](crate::PublicKey) holds for agreement: `()`, which is nothing, or the table
/// of a prepared peer. No other crate can implement it.
#[expect(private_bounds, reason = "they seal the trait")]
pub trait Preparation: PeerTable + Clone + Send + Sync + 'static {}

pub(crate) trait PeerTable {
    /// Empty if the peer keeps the ladder.
    fn table(&self) -> Table<'_>;
}

impl Preparation for () {}

impl PeerTable for () {
    #[inline(always)]
    fn table(&self) -> Table<'_> {
        &[]
    }
}

#[cfg(all(feature = "alloc", feature = "tables"))]
mod with_table {
    use super::{PeerTable, Preparation};
    use crate::keys::secret;
    use crate::{Curve, GaudrySchost, PublicKey};
    use alloc::{boxed::Box, vec};
    use core::fmt;
    use kummer_core::Scheme;
    use kummer_core::table::{Row, Table};

    /// A public key with a table of up to 64 KiB, with which agreement takes a third to two thirds
    /// of the time.
    ///
    /// It is for a peer that you meet again and again, such as a device's server. Pass it wherever
    /// one peer is taken. The shared secret is that of its [`PublicKey`], in constant time.
    ///
    /// ```
    /// use qdsa::{EphemeralSecret, KeyPair};
    ///
    /// let server: KeyPair = KeyPair::generate()?;
    /// let peer = server.public_key().prepare_for_agreement();
    ///
    /// let secret = EphemeralSecret::generate()?;
    /// let at_server = server.diffie_hellman(secret.public_key());
    /// assert_eq!(secret.diffie_hellman(&peer), at_server);
    /// # Ok::<(), qdsa::Error>(())
    /// ```
    pub type PreparedPeer<C = GaudrySchost> = PublicKey<C, ForAgreement>;

    /// The [`Preparation`] of a [`PreparedPeer`]: its table.
    #[derive(Clone)]
    pub struct ForAgreement(Box<[Row]>);

    impl Preparation for ForAgreement {}

    impl PeerTable for ForAgreement {
        #[inline]
        fn table(&self) -> Table<'_> {
            &self.0
        }
    }

    impl fmt::Debug for ForAgreement {
        #[inline]
        fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.debug_struct("ForAgreement").finish_non_exhaustive()
        }
    }

    /// With the features `alloc` and `tables`.
    impl<C: Curve> PublicKey<C> {
        /// Builds the table of a [`PreparedPeer`], which pays after some 5 to 30 agreements.
        #[must_use]
        pub fn prepare_for_agreement(&self) -> PreparedPeer<C> {
            let mut table = vec![Row::default(); C::Variety::PEER_TABLE_ROWS].into_boxed_slice();
            if !C::Variety::write_peer_table_vartime(&self.peer, &mut table) {
                table = Box::default();
            }
            self.with(ForAgreement(table))
        }
    }

    impl<C: Curve> PreparedPeer<C> {
        /// The key without its table.
        pub fn public_key(&self) -> PublicKey<C> {
            self.with(())
        }

        /// The bytes in its table. A key that no honest key pair has, such as one on the twist, may
        /// have none, and then agrees no faster.
        pub fn table_len(&self) -> usize {
            size_of_val(self.preparation.table())
        }
    }

    impl<C: Curve> PartialEq for PreparedPeer<C> {
        fn eq(&self, other: &Self) -> bool {
            self.public_key() == other.public_key()
        }
    }

    impl<C: Curve> Eq for PreparedPeer<C> {}

    impl<C: Curve> fmt::Debug for PreparedPeer<C> {
        fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            secret::debug(formatter, "PreparedPeer", &self.public_key())
        }
    }
}
