//! A token is `USER.EXPIRY.SIGNATURE`, with the expiry in Unix seconds and the signature in hex.

use qdsa::{KeyPair, Signature, batch};
use std::time::{SystemTime, UNIX_EPOCH};

/// Nothing that the key signs in another context, or in none, can pass as a token.
pub const CONTEXT: &[u8] = b"example.org session token v1";

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

/// A token for each user.
pub fn issue(key: &KeyPair, users: &[String], expiry: u64) -> Vec<String> {
    let claims: Vec<_> = users.iter().map(|user| format!("{user}.{expiry}")).collect();
    let messages: Vec<_> = claims.iter().map(String::as_bytes).collect();
    let signatures = batch::sign(&key.in_context(CONTEXT), &messages);
    claims
        .iter()
        .zip(signatures)
        .map(|(claims, signature)| format!("{claims}.{signature:x}"))
        .collect()
}

/// A token that is well formed and has not expired. Its signature has not been checked.
pub struct Unchecked {
    pub claims: Vec<u8>,
    pub signature: Signature,
}

pub fn parse(line: &[u8], now: u64) -> Option<Unchecked> {
    let (claims, signature) = str::from_utf8(line).ok()?.trim_end().rsplit_once('.')?;
    let (_user, expiry) = claims.rsplit_once('.')?;
    let signature = Signature::from_hex(signature).ok()?;
    (expiry.parse::<u64>().ok()? > now).then(|| Unchecked { claims: claims.into(), signature })
}
