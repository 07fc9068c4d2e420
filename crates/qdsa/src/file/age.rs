//! X25519 keys as the `age` program spells them: in Bech32 (BIP 173).
//!
//! The crates for that index tables by each digit, which a secret must not do.

use super::characters::{find, is, is_alphanumeric, lower_case, starts_with};
use super::grammar::check_comment;
use super::item::Stored;
use super::{Header, Kind};
use crate::bytes::{self, keep, reveal, within};
use crate::x25519::{StaticSecret, reduce_vartime};
use crate::{Curve, Curve25519, Error, ForeignKey, LineFault, PublicKey, guard};
use alloc::string::String;
use kummer_field::Mask;
use zeroize::Zeroizing;

const ALPHABET: &[u8; 32] = b"qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const PUBLIC: &str = "age1";
const SECRET: &str = "age-secret-key-1";
/// The digits of five bits that hold 32 bytes, and those with the checksum's six.
const DATA: usize = 52;
const DIGITS: usize = DATA + 6;

/// The remainder that is 1 if `digits` end with their checksum. A prefix ends with the separator.
fn remainder(prefix: &str, digits: &[u8; DIGITS]) -> u32 {
    const GENERATOR: [u32; 5] = [0x3B6A_57B2, 0x2650_8E6D, 0x1EA1_19FA, 0x3D42_33DD, 0x2A14_62B3];
    let name = prefix.bytes().take(prefix.len() - 1);
    let head = name.clone().map(|byte| byte >> 5).chain([0]).chain(name.map(|byte| byte & 31));
    head.chain(digits.iter().copied()).fold(1, |sum: u32, digit| {
        let term = |bit: usize| {
            GENERATOR[bit] & Mask::from_bit(((sum >> (25 + bit)) as u8).into()).wide() as u32
        };
        (0..5).map(term).fold((sum & 0x1FF_FFFF) << 5 ^ u32::from(digit), |sum, term| sum ^ term)
    })
}

/// Moves bits, first the highest, from units of `widths[0]` to units of `widths[1]`.
fn regroup(from: &[u8], to: &mut [u8], widths: [usize; 2]) {
    for at in 0..256 {
        let bit = from[at / widths[0]] >> (widths[0] - 1 - at % widths[0]) & 1;
        to[at / widths[1]] |= bit << (widths[1] - 1 - at % widths[1]);
    }
}

fn decode(prefix: &str, text: &[u8; DIGITS]) -> Option<Zeroizing<[u8; 32]>> {
    let (mut digits, mut is_sound) = (Zeroizing::new([0; DIGITS]), Mask::TRUE);
    for (digit, &character) in digits.iter_mut().zip(text) {
        let mut is_known = Mask::FALSE;
        for (value, &letter) in (0..).zip(ALPHABET) {
            let is_this = is(lower_case(character), letter);
            (*digit, is_known) = (*digit | keep(is_this, value), is_known | is_this);
        }
        is_sound = is_sound & is_known;
    }
    let has_checksum = bytes::equal(&remainder(prefix, &digits).to_le_bytes(), &[1, 0, 0, 0]);
    let mut key = Zeroizing::new([0; 32]);
    regroup(&*digits, &mut *key, [5, 8]);
    reveal(is_sound & has_checksum & is(digits[DATA - 1] & 15, 0)).then_some(key)
}

/// In upper case for a secret, as age writes it, and in a buffer that never moved.
fn encode(prefix: &str, key: &[u8]) -> String {
    let mut digits = Zeroizing::new([0; DIGITS]);
    regroup(key, &mut *digits, [8, 5]);
    let checksum = remainder(prefix, &digits) ^ 1;
    (0..6).for_each(|i| digits[DATA + i] = (checksum >> (25 - 5 * i)) as u8 & 31);
    let letter = |&digit: &u8| {
        (0..)
            .zip(ALPHABET)
            .fold(0, |found, (value, &letter)| found | keep(is(digit, value), letter))
    };
    let case = if prefix == SECRET { 0x20 } else { 0 };
    let mut text = String::with_capacity(prefix.len() + DIGITS);
    for byte in prefix.bytes().chain(digits.iter().map(letter)) {
        text.push(char::from((byte ^ keep(within(byte, b'a', b'z'), case)) & 0x7F));
    }
    text
}

fn alphanumeric_run(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| reveal(is_alphanumeric(byte))).count()
}

/// Whether a text has `age1` and then too many letters and digits for it to be a word, or a secret in base64.
fn has_recipient(text: &[u8]) -> Mask {
    let (mut last, mut run, mut found) = ([0; 4], 0_u8, Mask::FALSE);
    for &byte in text {
        last = [last[1], last[2], last[3], lower_case(byte)];
        let is_under_way = !is(run, 0) | bytes::equal(&last, PUBLIC.as_bytes());
        run = keep(is_alphanumeric(byte) & is_under_way, run.wrapping_add(1));
        found = found | is(run, 46);
    }
    found
}

/// Whether a word starts as one of age's keys.
pub(super) fn starts_key(word: &[u8]) -> bool {
    let starts = |prefix| starts_with(word.iter().copied(), prefix);
    starts("age-secret-key-")
        || word.len() > 40 && starts("age-plugin-")
        || reveal(has_recipient(word)) && starts(PUBLIC)
}

/// Whether a line has one of age's keys anywhere.
pub(super) fn mentions_key(line: &str) -> bool {
    find(line.bytes(), &[SECRET]).is_some() || reveal(has_recipient(line.as_bytes()))
}

/// Reads a line that [starts as a key](starts_key), and has this `number`.
pub(super) fn read(number: u32, line: &str) -> Result<Stored, Error> {
    let prefix = [SECRET, PUBLIC].into_iter().find(|prefix| starts_with(line.bytes(), prefix));
    let prefix = prefix.ok_or(Error::ForeignKey(ForeignKey::Other))?;
    let rest = line.get(prefix.len()..).unwrap_or_default();
    let (digits, after) =
        rest.split_at_checked(alphanumeric_run(rest.as_bytes())).unwrap_or_default();
    // The separator is no digit, so here it ends a longer name: a hybrid key's, or a plug-in's.
    if prefix == PUBLIC && digits.len() > DIGITS && digits.contains('1') {
        return Err(Error::ForeignKey(ForeignKey::Other));
    }
    let damaged = LineFault::Age.at(number);
    let key = decode(prefix, digits.as_bytes().try_into().map_err(|_| damaged)?).ok_or(damaged)?;
    check_comment(after).map_err(|fault| fault.at(number))?;

    let kind = if prefix == SECRET { Kind::X25519SecretKey } else { Kind::PublicKey };
    let mut stored = Stored::new(Header { kind, curve: Curve25519::NAME });
    if prefix == SECRET {
        let halves = Zeroizing::new([*key, StaticSecret::expand(&key).public_key().to_bytes()]);
        bytes::copy(stored.as_mut(), halves.as_flattened());
    } else {
        bytes::copy(stored.as_mut(), &reduce_vartime(*key));
    }
    Ok(stored)
}

/// With the feature `alloc`.
impl StaticSecret {
    /// The **secret** key as the `age` program reads it: `AGE-SECRET-KEY-1…`.
    pub fn to_age_identity(&self) -> Zeroizing<String> {
        guard::hash(|| Zeroizing::new(encode(SECRET, self.as_bytes())))
    }
}

/// With the feature `alloc`.
impl PublicKey<Curve25519> {
    /// The key as the `age` program reads it: `age1…`.
    pub fn to_age_recipient(&self) -> String {
        encode(PUBLIC, self.as_bytes())
    }
}
