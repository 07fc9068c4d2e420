//! The text forms.

mod bare;
mod protected;
mod rivals;
mod surroundings;

use crate::support::{key, manglings, to_hex};
use kummer_testkit::Random;
use qdsa::file::{self, Kind};
use qdsa::x25519::StaticSecret;
use qdsa::{
    Curve, Error, GaudrySchost, KeyPair, Kl2663, LineFault, Malformed, PublicKey, Signature, qid,
};

pub fn on_line(number: u32, fault: LineFault) -> Error {
    Malformed::Line { number, fault }.into()
}

on_each_curve!(exact_lines, mangled_files_load, cut_files_are_refused, damaged_keys_are_refused);

fn exact_lines<C: Curve>() {
    let key = key::<C>(1);
    let (name, public, signature) = (C::NAME, to_hex(key.public_key().as_bytes()), key.sign(b""));
    let secret = format!("qdsa-secret-key {name} {} {public}", to_hex(key.as_seed()));
    assert_eq!(
        (&*key.to_secret_text(), key.display_secret().to_string()),
        (&secret, secret.clone())
    );
    assert_eq!(key.public_key().to_string(), format!("qdsa-public-key {name} {public}"));
    assert_eq!(
        signature.to_string(),
        format!("qdsa-signature {name} {}", to_hex(signature.as_ref()))
    );
    assert_eq!(secret.parse(), Ok(key));
    assert_eq!(signature.to_string().parse(), Ok(signature));
}

fn loads_like_the_clean_one<T: PartialEq + std::fmt::Debug>(
    (kind, curve): (Kind, &str),
    line: &str,
    load: fn(&[u8]) -> Result<T, Error>,
    expected: &T,
) {
    let (head, digits) = line.split_at(line.find(curve).unwrap() + curve.len());
    let rows: Vec<_> = digits.as_bytes().chunks(19).map(String::from_utf8_lossy).collect();
    let wrapped = format!("{}\n{}", head, rows.join("\n"));
    for contents in [line, &line.to_uppercase(), &wrapped].into_iter().flat_map(manglings) {
        assert_eq!(load(&contents).as_ref(), Ok(expected), "{contents:?}");
        let header = file::identify(&contents).unwrap();
        assert_eq!((header.kind, header.curve), (kind, curve));
    }
}

fn mangled_files_load<C: Curve>() {
    let key = key::<C>(1);
    let (public, signature) = (key.public_key(), key.sign(b""));
    let identity = *qid::SecretKey::derive_from(&key).public_key();
    let on = |kind| (kind, C::NAME);
    loads_like_the_clean_one(
        on(Kind::SecretKey),
        &key.to_secret_text(),
        KeyPair::from_file_bytes,
        &key,
    );
    loads_like_the_clean_one(
        on(Kind::PublicKey),
        &public.to_string(),
        PublicKey::from_file_bytes,
        public,
    );
    loads_like_the_clean_one(
        on(Kind::Signature),
        &signature.to_string(),
        Signature::from_file_bytes,
        &signature,
    );
    loads_like_the_clean_one(
        on(Kind::QidPublicKey),
        &identity.to_string(),
        qid::PublicKey::from_file_bytes,
        &identity,
    );
}

#[test]
fn mangled_x25519_keys_load() {
    let (key, header) =
        (StaticSecret::from_bytes(&[0xAB; 32]), (Kind::X25519SecretKey, "curve25519"));
    loads_like_the_clean_one(header, &key.to_secret_text(), StaticSecret::from_file_bytes, &key);
}

fn cut_files_are_refused<C: Curve>() {
    let line = key::<C>(1).to_secret_text();
    for length in "qdsa-secret-key".len()..line.len() {
        let is_in_curve = (17..16 + C::NAME.len()).contains(&length);
        let fault = if is_in_curve { LineFault::UnknownCurve } else { LineFault::Cut };
        let error = line[..length].parse::<KeyPair<C>>().unwrap_err();
        assert_eq!(error, on_line(1, fault), "{length}");
    }
    for extra in ["0", "00", " 00", &"00".repeat(99)] {
        let error = format!("{}{extra}", *line).parse::<KeyPair<C>>().unwrap_err();
        assert_eq!(error, on_line(1, LineFault::TooLong));
    }
}

fn damaged_keys_are_refused<C: Curve>() {
    let line = key::<C>(1).to_secret_text();
    let first_digit = "qdsa-secret-key  ".len() + C::NAME.len();
    for index in (first_digit..line.len()).filter(|&i| &line[i..=i] != " ") {
        let mut bytes = line.as_bytes().to_vec();
        bytes[index] = if bytes[index] == b'0' { b'1' } else { b'0' };
        assert_eq!(KeyPair::<C>::from_file_bytes(&bytes), Err(Error::DamagedKey));
    }
}

#[test]
fn only_hex_digits_are_hex() {
    let line = key::<GaudrySchost>(1).to_secret_text();
    for byte in 0..=255u8 {
        let mut bytes = line.as_bytes().to_vec();
        bytes[40] = byte;
        let error = KeyPair::<GaudrySchost>::from_file_bytes(&bytes).err();
        let is_refused = matches!(error, Some(Error::Malformed(Malformed::Line { number: 1, .. })));
        assert_eq!(is_refused, !byte.is_ascii_hexdigit(), "{byte}");
    }
    // U+0130 has the digit 0 as its low byte.
    let text = format!("\u{feff}{}", line.replace('0', "\u{130}"));
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(KeyPair::<GaudrySchost>::from_file_bytes(&wide), Err(on_line(1, LineFault::Hex)));
}

#[test]
fn each_fault_is_named() {
    let (key, other) = (key::<GaudrySchost>(1), key::<Kl2663>(1));
    let public = key.public_key().to_string();
    let wrong_kind = |found| Error::WrongKind { expected: Kind::PublicKey, found };
    for (text, error) in [
        (String::new(), Malformed::Empty.into()),
        ("\u{feff} \n# nothing\n".into(), Malformed::Empty.into()),
        (format!("{:x}", key.public_key()), Malformed::BareHex.into()),
        (public.replace("gaudry-schost", ""), on_line(1, LineFault::UnknownCurve)),
        (public.replace("gaudry-schost", "gaudry"), on_line(1, LineFault::UnknownCurve)),
        (format!("{public}\n{}\n", other.public_key()), on_line(2, LineFault::Second)),
        (public.clone() + &" ".repeat(file::MAX_LEN), Malformed::TooLarge.into()),
        ("ssh-ed25519 AAAA me".into(), Error::ForeignKey(qdsa::ForeignKey::OpenSsh)),
        (key.to_secret_text().to_string(), wrong_kind(Kind::SecretKey)),
        (key.sign(b"").to_string(), wrong_kind(Kind::Signature)),
        (
            qid::SecretKey::derive_from(&key).public_key().to_string(),
            wrong_kind(Kind::QidPublicKey),
        ),
        (
            other.public_key().to_string(),
            Error::WrongCurve { expected: "gaudry-schost", found: "kl2663" },
        ),
        (format!("qdsa-public-key gaudry-schost {}", "ff".repeat(32)), Error::Encoding),
    ] {
        assert_eq!(text.parse::<PublicKey>(), Err(error));
    }
    let error = Error::WrongKind { expected: Kind::SecretKey, found: Kind::PublicKey };
    assert_eq!(public.parse::<KeyPair>(), Err(error));
}

#[test]
fn a_signature_s_label_tells_whether_it_is_on_a_digest() {
    let signature = key::<Kl2663>(1).sign(b"");
    let [plain, hashed] = [false, true].map(|is_sha256| {
        let file = signature.labelled_sha256(is_sha256);
        assert_eq!(file.to_string().parse(), Ok(file));
        file.to_string()
    });
    assert_eq!(plain, signature.to_string());
    assert_eq!(hashed, format!("qdsa-sha256-signature kl2663 {signature:x}"));
    let both = format!("{plain}\n{hashed}").parse::<Signature<Kl2663>>();
    assert_eq!(both, Err(on_line(2, LineFault::Second)));
}

#[test]
fn the_size_limit_is_exact() {
    let mut contents = key::<GaudrySchost>(1).public_key().to_string().into_bytes();
    contents.resize(64 * 1024, b'\n');
    assert!(PublicKey::<GaudrySchost>::from_file_bytes(&contents).is_ok());
    contents.push(b'\n');
    assert_eq!(file::identify(&contents), Err(Malformed::TooLarge.into()));
}

#[test]
fn an_odd_s_loads_only_when_normalized() {
    let cases = kummer_testkit::vectors::cases_for("verdicts.txt", "gaudry-schost");
    let twin = cases.iter().find(|case| case[3] == "twin").unwrap();
    let line = format!("qdsa-signature gaudry-schost {}", twin[2]);
    assert_eq!(line.parse::<Signature>(), Err(Error::OddS));
    let expected: Signature =
        Signature::from_bytes_normalized(&kummer_testkit::vectors::hex(&twin[2])).unwrap();
    assert_eq!(Signature::from_file_bytes_normalized(line.as_bytes()), Ok(expected));
}

#[test]
fn random_damage_never_panics_or_yields_another_key() {
    let (key, mut random) = (StaticSecret::from_bytes(&[0x58; 32]), Random(6));
    let files = [manglings(&key.to_secret_text()), manglings(&key.to_pkcs8_pem())];
    for (contents, has_public_half) in files.iter().zip([true, false]) {
        for _ in 0..3000 {
            let mut bytes = contents[random.word() as usize % contents.len()].clone();
            let index = random.word() as usize % bytes.len();
            match random.word() % 4 {
                0 => bytes.truncate(index),
                1 => drop(bytes.remove(index)),
                2 => bytes.insert(index, random.word() as u8),
                _ => bytes[index] = random.word() as u8,
            }
            if let Ok(loaded) = StaticSecret::from_file_bytes(&bytes) {
                assert!(loaded.public_key() == key.public_key() || !has_public_half);
            }
        }
    }
}
