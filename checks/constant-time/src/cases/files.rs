//! Secret keys as text, PEM, DER and bare digits, and under a password.

use super::{Case, keys::key};
use crate::probe::{Reveals, SecretRng, assert_secret, noise, secret, watch};
use qdsa::file::{self, Bare};
use qdsa::x25519::StaticSecret;
use qdsa::{Curve, KeyPair, Malformed};
use std::ops::Range;

/// The base64 digits of a PKCS#8 file that hold bits of the key alone.
const PEM_DIGITS: Range<usize> = 28 + 22..28 + 64;

/// The cases that only a trace can judge. The lexer compares each digit with its separators, and
/// the decoders branch on whether all were valid. Taint would report that, though every key goes
/// the same way.
pub fn readers_of_text() -> [Case; 5] {
    [
        Case::new("gaudry-schost read text", read_text::<qdsa::GaudrySchost>),
        Case::new("x25519 read text", read_x25519_text),
        Case::new("x25519 read pem", read_pem),
        Case::new("x25519 read and write age", read_and_write_age),
        Case::new("x25519 read bare", read_bare),
    ]
}

/// Where the secret's 64 digits stand in a line that ends with a public key of `length` bytes.
fn digits(line: &[u8], length: usize) -> Range<usize> {
    let end = line.len() - 2 * length - 1;
    end - 64..end
}

/// The line as it is; in upper-case UTF-16; and twice in a mail in Latin-1, wrapped in its secret.
fn spellings(line: &str) -> [Vec<u8>; 3] {
    let upper = line.to_ascii_uppercase().into_bytes().into_iter();
    let wide = [0xFF, 0xFE].into_iter().chain(upper.flat_map(|byte| [byte, 0])).collect();
    let (head, tail) = line.split_at(60);
    let mail = format!("\n“{line}”\u{a0}or\r\n# {line}\n{head}\n  {tail}\nAda");
    [line.into(), wide, [b"Zo\xeb", mail.as_bytes()].concat()]
}

fn read_text<C: Curve>() {
    let key = key::<C>();
    for contents in spellings(&key.to_secret_text()) {
        let allowed = Reveals::bytes(C::PUBLIC_KEY_LEN).and_decisions();
        let read = watch(allowed, || KeyPair::<C>::from_file_bytes(&contents));
        assert_eq!(read.expect("the file is sound").as_seed(), key.as_seed());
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

fn read_x25519_text() {
    read_x25519(x25519_key().to_secret_text().as_bytes(), Reveals::bytes(32).and_decisions());
}

fn read_pem() {
    let pem = x25519_key().to_pkcs8_pem();
    for text in [pem.to_string(), format!("\"{}\"", pem.replace('\n', "\\n"))] {
        read_x25519(text.as_bytes(), BARE_KEY.and_decisions());
    }
}

fn read_and_write_age() {
    let key = x25519_key();
    let line = watch(Reveals::NOTHING, || key.to_age_identity());
    read_x25519(format!("# created today\n{}\n", *line).as_bytes(), BARE_KEY.and_decisions());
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

fn read_bare() {
    let key = x25519_key();
    let (line, pem) = (key.to_secret_text(), key.to_pkcs8_pem());
    let hex = &line[digits(line.as_bytes(), 32)];
    let base64 = &pem[PEM_DIGITS][2..];
    for (bare, fault, contents) in [
        (Bare::Raw, Malformed::BareRaw, &key.as_bytes()[..]),
        (Bare::Hex, Malformed::BareHex, hex.as_bytes()),
        (Bare::Base64, Malformed::BareBase64, base64.as_bytes()),
        (
            Bare::Base64,
            Malformed::BareBase64,
            base64.replace('+', "-").replace('/', "_").as_bytes(),
        ),
    ] {
        let named = watch(Reveals::NOTHING.and_decisions(), || file::identify(contents));
        assert_eq!(named, Err(fault.into()));
        let bytes = watch(Reveals::NOTHING.and_decisions(), || bare.decode(contents));
        assert!(bytes.expect("the digits are sound").ends_with(&key.as_bytes()[2..]));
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
