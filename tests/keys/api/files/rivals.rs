//! Several keys in one file.

use super::on_line;
use crate::support::{key, manglings};
use kummer_testkit::Random;
use qdsa::any::{KeyPair, PublicKey};
use qdsa::file::read_ring;
use qdsa::{Curve25519, Error, GaudrySchost, LineFault};

/// What the text round the keys is made of.
const SCRAPS: [&str; 40] = [
    "\n",
    "\n",
    "\n",
    "\n",
    "\n",
    "\n",
    "\r\n",
    "\r",
    " ",
    "\t",
    "\u{a0}",
    "\u{200b}",
    "\u{feff}",
    "\u{200e}",
    "\u{2028}",
    "\x0c",
    "\0",
    "\x1b[31m",
    "\"",
    "'",
    "`",
    "+",
    "-",
    "/",
    "> ",
    "\\n",
    "\\",
    "=",
    "x",
    "ab",
    "00",
    "ключ",
    "Key #2: ",
    "\n# note\n",
    "@revoked ",
    "qdsa-",
    "-----",
    "-----BEGIN CERTIFICATE-----",
    "-----END CERTIFICATE-----",
    "qdsa-signature kl2519 ",
];

fn pick<'a, T>(random: &mut Random, all: &'a [T]) -> &'a T {
    &all[random.word() as usize % all.len()]
}

fn spellings(number: u64) -> Vec<String> {
    let key = key::<Curve25519>(number);
    let (line, pem) = (key.public_key().to_string(), key.public_key().to_public_key_pem());
    let wrapped = format!("{}\n{}", &line[..60], &line[60..]);
    let private = qdsa::x25519::StaticSecret::from(&key).to_pkcs8_pem().to_string();
    let secret = key.to_secret_text().to_string();
    vec![line.to_uppercase(), line, wrapped, pem.replace('\n', "\\n"), pem, private, secret]
}

fn encoded(text: &str, encoding: u64) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding % 3 {
        0 => text.into(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

#[test]
fn whatever_surrounds_two_keys_neither_comes_back_alone() {
    let (keys, mut random) = ([spellings(1), spellings(2)], Random(25));
    let (mut loaded_alone, mut rings) = (0, 0);
    for _ in 0..3000 {
        let [first, second] = keys.each_ref().map(|spellings| {
            let [before, after] = [(); 2].map(|()| {
                (0..random.word() % 4).map(|_| *pick(&mut random, &SCRAPS)).collect::<String>()
            });
            format!("{before}{}{after}", pick(&mut random, spellings))
        });
        // The second part is mostly in the first one's encoding.
        let encoding = random.word() % 3;
        let parts = [
            encoded(&first, encoding),
            encoded(&second, encoding + random.word() % 8 / 6 * (1 + random.word() % 2)),
        ];
        let contents = parts.concat();
        let ring = read_ring::<PublicKey>(&contents).map(|ring| ring.len());
        let is_refused = PublicKey::from_file_bytes(&contents).is_err()
            && KeyPair::from_file_bytes(&contents).is_err();
        assert!(is_refused && ring != Ok(1), "{first:?} {second:?} {contents:?}");
        loaded_alone += usize::from(PublicKey::from_file_bytes(&parts[0]).is_ok());
        rings += usize::from(ring == Ok(2));
    }
    // Else a reader that refused everything would pass.
    assert!(loaded_alone > 500 && rings > 25, "{loaded_alone} {rings}");
}

#[test]
fn a_key_appended_in_another_encoding_is_refused() {
    for (old, new) in spellings(1).into_iter().zip(spellings(2)) {
        for (first, second) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let contents = [encoded(&format!("{old}\n"), first), encoded(&new, second)].concat();
            let fault = if first == 0 { LineFault::Control } else { LineFault::OtherEncoding };
            let number = old.matches('\n').count() as u32 + 2;
            assert_eq!(PublicKey::from_file_bytes(&contents), Err(on_line(number, fault)));
        }
    }
}

#[test]
fn a_ring_has_public_keys_and_comments_alone() {
    let (old, new) = (key::<GaudrySchost>(1), key::<Curve25519>(2));
    let both: [PublicKey; 2] = [(*old.public_key()).into(), (*new.public_key()).into()];
    let ring = format!("# old\n{} alice\n\n{}{0}\n", both[0], new.public_key().to_public_key_pem());
    for contents in manglings(&ring) {
        assert_eq!(read_ring(&contents), Ok(both.to_vec()));
    }
    let lone = format!("Title\n{}\n{}", *old.to_secret_text(), both[0]);
    assert_eq!(read_ring(lone.as_bytes()), Ok(vec![*old.public_key()]));
    let wrong_curve = Error::WrongCurve { expected: "gaudry-schost", found: "curve25519" };
    assert_eq!(read_ring::<qdsa::PublicKey>(ring.as_bytes()), Err(wrong_curve));
    for (line, fault) in [
        ("Revoked:".into(), LineFault::NotInRing),
        (old.to_secret_text().to_string(), LineFault::NotInRing),
        (old.sign(b"").to_string(), LineFault::NotInRing),
        (format!("qdsa-public-key curve25519 {}", "00".repeat(32)), LineFault::InvalidKey),
        (format!("qdsa-public-key p256 {}", "00".repeat(32)), LineFault::UnknownCurve),
        (format!("-{}", both[0]), LineFault::Stray),
    ] {
        let contents = format!("{ring}{line}");
        assert_eq!(read_ring::<PublicKey>(contents.as_bytes()), Err(on_line(8, fault)), "{line}");
    }
}
