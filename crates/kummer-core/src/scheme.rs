//! The whole operations that a variety with keys offers to the signature layer.

use crate::table::{Row, Table};
use crate::{Kummer, Scalar, plain_ladder, same_point};
use core::fmt;
use kummer_field::{ByteArray, Field};

/// Why bytes are not a usable point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointError {
    /// They are not the one encoding of any point.
    Encoding,
    /// The point has small order, so anyone could sign for it.
    SmallOrder,
    /// The point has a zero coordinate, so no ladder can use it as a difference.
    ZeroCoordinate,
}

impl fmt::Display for PointError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Encoding => "not the encoding of a point",
            Self::SmallOrder => "a point of small order",
            Self::ZeroCoordinate => "a point with a zero coordinate",
        })
    }
}

impl core::error::Error for PointError {}

/// The little-endian bytes of a scalar.
pub type ScalarBytes<K> = <<K as Scheme>::Scalar as Scalar>::Bytes;

/// What a signature asserts: that R is \[s\]G ± \[h\]Q. All of it is public.
#[derive(Clone, Copy)]
pub struct Claim<'a, K: Scheme> {
    /// The response s, which is under the order.
    pub response: &'a <K::Scalar as Scalar>::Bytes,
    /// The challenge h, under 2^[`CHALLENGE_BITS`](Scheme::CHALLENGE_BITS). It is an integer,
    /// not a residue: Q may have any order.
    pub challenge: &'a <K::Scalar as Scalar>::Bytes,
    /// The public key Q.
    pub key: &'a K::Peer,
    /// The commitment R.
    pub commitment: &'a K::Encoding,
}

/// A variety with a generator and an encoding, and so with keys.
///
/// Each operation enters the back end by itself. Implementations are not generic, so the kernels
/// are compiled once, in the curve's crate. Batch methods take any number of items, and give each
/// the answer of the single call. If there are fewer outputs or items, the rest are left alone.
pub trait Scheme: Kummer {
    /// Integers modulo the generator's order N.
    type Scalar: Scalar;
    /// An encoded point.
    type Encoding: ByteArray;
    /// A secret key as [`agree`](Self::agree) takes it: a little-endian integer that kills the
    /// torsion, or on a curve with an endomorphism two of them.
    type Multiplier: ByteArray;
    /// A public key that is not weak, with whatever the kernels compute from it once.
    type Peer: Copy + Send + Sync + Unpin + 'static;

    /// The generator G, of prime order N.
    const GENERATOR: Self::Point;
    /// The most bits that a challenge has.
    const CHALLENGE_BITS: usize;

    /// The one encoding of a point, in constant time.
    fn encode(p: &Self::Point) -> Self::Encoding;

    /// The point whose encoding `bytes` are.
    fn decode_vartime(bytes: &Self::Encoding) -> Option<Self::Point>;

    /// Whether the field elements in `bytes` are in range: the cheap part of decoding.
    #[doc(hidden)]
    fn is_in_range_vartime(bytes: &Self::Encoding) -> bool {
        Self::decode_vartime(bytes).is_some()
    }

    /// Check: whether R is P + Q or P - Q. It is false if any of them is not a point.
    fn check_vartime(p: &Self::Point, q: &Self::Point, r: &Self::Point) -> bool;

    /// Readies a point that [`decode_vartime`](Self::decode_vartime) gave, and that is not weak.
    fn prepare_vartime(p: &Self::Point) -> Self::Peer;

    /// Decodes a public key, and refuses a weak one.
    fn parse_peer_vartime(bytes: &Self::Encoding) -> Result<Self::Peer, PointError> {
        parse_peer_vartime::<Self>(bytes)
    }

    /// The encoding of \[scalar\]G, in constant time.
    ///
    /// It is for random scalars. On the surface about one in 2^120 gives a wrong result, and a long
    /// search can find one: multiply a stranger's scalar by [`multiply`](Kummer::multiply).
    fn multiply_generator(scalar: &Self::Scalar) -> Self::Encoding;

    /// The encoding of \[secret\]Q, in constant time.
    fn agree(secret: &Self::Multiplier, peer: &Self::Peer) -> Self::Encoding;

    /// Whether the commitment decodes and the claim holds.
    fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
        crate::verify_vartime(claim, &[])
    }

    /// [`multiply_generator`](Self::multiply_generator) for each scalar.
    fn multiply_generator_batch(scalars: &[Self::Scalar], results: &mut [Self::Encoding]) {
        for (scalar, result) in scalars.iter().zip(results) {
            *result = Self::multiply_generator(scalar);
        }
    }

    /// [`agree`](Self::agree) with each peer.
    fn agree_batch(
        secret: &Self::Multiplier,
        peers: &[&Self::Peer],
        results: &mut [Self::Encoding],
    ) {
        for (peer, result) in peers.iter().zip(results) {
            *result = Self::agree(secret, peer);
        }
    }

    /// [`verify_vartime`](Self::verify_vartime) for each claim.
    fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
        crate::verify_batch_vartime(claims, &[], verdicts);
    }

    /// Gives `put` each index in turn, with [`decode_vartime`](Self::decode_vartime) of its encoding.
    #[doc(hidden)]
    fn decode_batch_vartime(
        encodings: &[Self::Encoding],
        put: &mut dyn FnMut(usize, Option<Self::Point>),
    ) {
        encodings.iter().enumerate().for_each(|(i, bytes)| put(i, Self::decode_vartime(bytes)));
    }

    /// Whether that is quicker than decoding one at a time.
    #[doc(hidden)]
    const PARSES_IN_LANES: bool = false;

    /// What [`parse_peer_vartime`](Self::parse_peer_vartime) does once it has decoded.
    #[doc(hidden)]
    fn accept_peer_vartime(p: Self::Point) -> Result<Self::Peer, PointError> {
        Self::parse_peer_vartime(&Self::encode(&p))
    }

    // The rest are the parts from which `verify.rs` makes every verification.

    /// \[h\]Q for each claim, without a table.
    fn multiply_keys_vartime(claims: &[Claim<'_, Self>], points: &mut [Self::Point]);

    /// \[scalar\]G for each scalar under the order, in constant time and without a table.
    #[doc(hidden)]
    fn multiply_generator_by_ladder(scalars: &[ScalarBytes<Self>], points: &mut [Self::Point]) {
        for (scalar, point) in scalars.iter().zip(points) {
            *point = Self::multiply(scalar.as_ref(), &Self::GENERATOR);
        }
    }

    /// Whether each claim's commitment decodes, and is its P + Q or P - Q.
    #[doc(hidden)]
    fn check_claims_vartime(
        claims: &[Claim<'_, Self>],
        p: &[Self::Point],
        q: &[Self::Point],
        verdicts: &mut [bool],
    ) {
        for (i, verdict) in verdicts.iter_mut().enumerate() {
            let r = Self::decode_vartime(claims[i].commitment);
            *verdict = r.is_some_and(|r| Self::check_vartime(&p[i], &q[i], &r));
        }
    }

    /// The generator's table for public scalars, if this build has tables.
    #[doc(hidden)]
    const GENERATOR_TABLE: Option<Table<'static>> = None;

    /// The rows in that table, and in a prepared key's: at most 1,024.
    #[doc(hidden)]
    const KEY_TABLE_ROWS: usize =
        if let Some(table) = Self::GENERATOR_TABLE { table.len() } else { 0 };

    /// Writes a key's table in [`KEY_TABLE_ROWS`](Self::KEY_TABLE_ROWS) rows, and says whether the
    /// key can have one. If not, its claims must come with an empty table, and keep the ladder.
    #[doc(hidden)]
    fn write_key_table_vartime(_key: &Self::Peer, _table: &mut [Row]) -> bool {
        false
    }

    /// The rows in the table of a peer that is prepared for agreement.
    #[doc(hidden)]
    const PEER_TABLE_ROWS: usize = Self::KEY_TABLE_ROWS;

    /// Writes a peer's table in [`PEER_TABLE_ROWS`](Self::PEER_TABLE_ROWS) rows, and says whether the
    /// peer can have one. No scalar may make an operation on it fail, for that would show the secret.
    #[doc(hidden)]
    fn write_peer_table_vartime(_peer: &Self::Peer, _table: &mut [Row]) -> bool {
        false
    }

    /// [`agree`](Self::agree) with the peer whose table this is, in constant time. `scalar` is the
    /// secret as it acts on the generator.
    #[doc(hidden)]
    fn agree_by_table(
        _secret: &Self::Multiplier,
        _scalar: &Self::Scalar,
        _table: Table<'_>,
    ) -> Self::Encoding {
        unreachable!("only a variety that writes a peer's table reads one");
    }

    /// Each scalar times the point of its table, or all zeros where an addition fails. The last
    /// table serves all the remaining scalars.
    #[doc(hidden)]
    fn multiply_by_comb_vartime(
        _scalars: &[ScalarBytes<Self>],
        _tables: &[Table<'_>],
        _points: &mut [Self::Point],
    ) {
        unreachable!("only a variety with a table runs its comb");
    }
}

/// Whether a point with no zero coordinate has the generator's order N. Only then does a scalar act
/// on it as its residue does, which a comb relies on.
pub fn has_generator_order_vartime<K: Scheme>(p: &K::Point) -> bool {
    let mut order = (-K::Scalar::reduce(&[1])).to_bytes();
    order.as_mut()[0] |= 1;
    same_point(K::multiply(order.as_ref(), p).as_ref(), K::IDENTITY.as_ref()).holds_vartime()
}

/// What [`Scheme::parse_peer_vartime`] does unless a variety has a way of its own.
pub fn parse_peer_vartime<K: Scheme>(bytes: &K::Encoding) -> Result<K::Peer, PointError> {
    let p = K::decode_vartime(bytes).ok_or(PointError::Encoding)?;
    let is_identity = |q: &K::Point| same_point(q.as_ref(), K::IDENTITY.as_ref()).holds_vartime();
    if p.as_ref().iter().any(|x| x.is_zero().holds_vartime()) {
        // Doubling needs no difference, so it can still name the cause for the 2-power orders.
        let small = is_identity(&K::double(&K::double(&K::double(&p))));
        return Err(if small { PointError::SmallOrder } else { PointError::ZeroCoordinate });
    }
    // Doublings cost less than ladder steps, and a point of order 3 is its own double's negative.
    let (doublings, odd_part) =
        (K::TORSION.trailing_zeros(), K::TORSION >> K::TORSION.trailing_zeros().min(7));
    let doubled = |q: K::Point| (0..doublings).fold(q, |q, _| K::double(&q));
    let is_small = match odd_part {
        1 => is_identity(&doubled(p)),
        3 => {
            let q = doubled(p);
            same_point(q.as_ref(), K::double(&q).as_ref()).holds_vartime()
        }
        _ => is_identity(&plain_ladder::<K>(&[K::TORSION], 8, &p)),
    };
    if is_small {
        return Err(PointError::SmallOrder);
    }
    Ok(K::prepare_vartime(&p))
}
