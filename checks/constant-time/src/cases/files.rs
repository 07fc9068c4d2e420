//! Secret keys as text, PEM, DER and bare digits, and under a password.

use super::keys::key;
use crate::probe::{Reveals, SecretRng, assert_secret, mark_secret, noise, secret, watch};
use qdsa::file::{self, Bare};
use qdsa::x25519::StaticSecret;
use qdsa::{Curve, KeyPair, Malformed};
use std::ops::Range;

/// The base64 digits of a PKCS#8 file that hold bits of the key alone.
const PEM_DIGITS: Range<usize> = 28 + 22..28 + 64;

/// Where the secret's 64 digits stand in a line that ends with a public key of `length` bytes.
fn digits(line: &[u8], length: usize) -> Range<usize> {
    let end = line.len() - 2 * length - 1;
    end - 64..end
}

/// The line with every bit of its secret digits marked: as it is, in upper-case UTF-16, and twice
/// in a mail.
fn spellings(line: &str, length: usize) -> [Vec<u8>; 3] {
    let mut plain = line.as_bytes().to_vec();
    let secret = digits(&plain, length);
    mark_secret(&mut plain[secret]);
    // Digits and dashes have bit 6 clear, and so keep their bit 5.
    let upper = plain.iter().map(|byte| byte & !(byte >> 1 & 0x20));
    let wide = [0xFF, 0xFE].into_iter().chain(upper.flat_map(|byte| [byte, 0])).collect();
    let mail =
        ["Hi,\n> “".as_bytes(), &plain, "”\u{a0}or\\n".as_bytes(), &plain, b"\nAda"].concat();
    [plain, wide, mail]
}

pub fn read_text<C: Curve>() {
    for contents in spellings(&key::<C>().to_secret_text(), C::PUBLIC_KEY_LEN) {
        let allowed = Reveals::bytes(C::PUBLIC_KEY_LEN).and_decisions();
        let key = watch(allowed, || KeyPair::<C>::from_file_bytes(&contents));
        assert_secret(key.expect("the file is sound").as_seed());
    }
}

pub fn write_text<C: Curve>() {
    let key = key::<C>();
    let line = watch(Reveals::NOTHING, || key.to_secret_text());
    assert_secret(&line.as_bytes()[digits(line.as_bytes(), C::PUBLIC_KEY_LEN)]);
}

fn x25519_key() -> StaticSecret {
    StaticSecret::from_bytes(&secret(1))
}

/// A file with no public half has its public key derived twice.
const BARE_KEY: Reveals = Reveals::bytes(2 * 32);

fn read_x25519(contents: &[u8], allowed: Reveals) {
    let key = watch(allowed, || StaticSecret::from_file_bytes(contents));
    assert_secret(&key.expect("the file is sound").as_bytes()[1..]);
}

pub fn read_x25519_text() {
    for contents in spellings(&x25519_key().to_secret_text(), 32) {
        read_x25519(&contents, Reveals::bytes(32).and_decisions());
    }
}

pub fn read_pem() {
    // One digit holds bits of both the key and its public length, and taint cannot part them.
    let mut private = secret::<32>(1);
    private[0] = 0x55;
    let mut contents = StaticSecret::from_bytes(&private).to_pkcs8_pem().as_bytes().to_vec();
    mark_secret(&mut contents[PEM_DIGITS]);
    read_x25519(&contents, BARE_KEY.and_decisions());

    let (begin, digits, end) = (&contents[..27], &contents[28..92], &contents[93..]);
    let escaped = [b"team-beginners=\"", begin, b"\\n", digits, b"\\n", end].concat();
    read_x25519(&escaped, BARE_KEY.and_decisions());
}

pub fn read_der() {
    read_x25519(&x25519_key().to_pkcs8_der(), BARE_KEY);

    let java = b"\x30\x2e\x02\x01\x00\x30\x07\x06\x03\x2b\x65\x6e\x05\x00\x04\x20";
    read_x25519(&[&java[..], x25519_key().as_bytes(), b"\n"].concat(), BARE_KEY);

    // With attributes, its length can hold the byte that starts a comment in a text file.
    let plain = x25519_key().to_pkcs8_der();
    let attribute = [b"\x30\x81\xef\x06\x01\x2a\x31\x81\xe9\x04\x81\xe6", &[0; 0xe6][..]].concat();
    read_x25519(
        &[b"\x30\x82\x01\x23", &plain[2..], b"\xa0\x81\xf2", &attribute].concat(),
        BARE_KEY,
    );
}

pub fn write_pem() {
    let key = x25519_key();
    assert_secret(&watch(Reveals::NOTHING, || key.to_pkcs8_pem()).as_bytes()[PEM_DIGITS]);
}

pub fn read_bare() {
    let hex = b"00112233445566778899aabbccddeeff".repeat(2);
    let base64 = b"AZaz09+/-_".repeat(4);
    for (bare, fault, mut contents) in [
        (Bare::Raw, Malformed::BareRaw, noise::<32>(1).to_vec()),
        (Bare::Hex, Malformed::BareHex, hex),
        (Bare::Base64, Malformed::BareBase64, base64),
    ] {
        mark_secret(&mut contents);
        let named = watch(Reveals::NOTHING.and_decisions(), || file::identify(&contents));
        assert_eq!(named, Err(fault.into()));
        let bytes = watch(Reveals::NOTHING.and_decisions(), || bare.decode(&contents));
        assert_secret(&bytes.expect("the digits are sound"));
    }
}

/// The password is left public: Argon2id's addresses depend on it by design. Unlocking is the same
/// cipher, and then `read_text`.
pub fn protect() {
    let (key, mut salt) = (x25519_key(), SecretRng(noise(2)));
    let lock = || key.protect_with_rng(&mut salt, b"password").map(|locked| locked.to_string());
    let line = watch(Reveals::NOTHING, lock).expect("there is memory");
    // The encrypted secret's digits, which a tag and a checksum follow.
    assert_secret(&line.as_bytes()[line.len() - 2 * 52..][..64]);
}
