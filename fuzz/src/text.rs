//! The readers of the text forms, against a plain reading of the specification: a file that is one
//! line must load, and whatever loads must be spelt out in the file.

use qdsa::x25519::StaticSecret;
use qdsa::{Curve, Curve25519, Error, KeyPair, PublicKey, Signature, file, qid};
use std::fmt::Display;

pub fn run(data: &[u8]) {
    let text = characters(data).to_ascii_lowercase();
    let digits: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
    // PEM and DER have a target of their own.
    if file::identify(data).is_ok()
        && (digits.contains("begin") || data.starts_with(b"0") || !digits.contains("qdsa"))
    {
        return;
    }
    let file = File { data, words: words(data), digits };
    on_curves!(on_curve).iter().for_each(|check| check(&file));
    let read = StaticSecret::from_file_bytes(data).map(|key| key.to_secret_text().to_string());
    file.expect::<Curve25519>("qdsa-x25519-secret-key", read, |bytes| {
        let key = StaticSecret::from_bytes(bytes.first_chunk()?);
        Some(key.public_key().as_bytes() == &bytes[32..])
    });
}

fn on_curve<C: Curve>(file: &File) {
    let data = file.data;
    file.expect::<C>("qdsa-public-key", PublicKey::<C>::from_file_bytes(data), |bytes| {
        Some(PublicKey::<C>::from_bytes(bytes).is_ok())
    });
    file.expect::<C>("qdsa-qid-public-key", qid::PublicKey::<C>::from_file_bytes(data), |bytes| {
        Some(PublicKey::<C>::from_bytes(bytes).is_ok())
    });
    file.expect::<C>("qdsa-signature", Signature::<C>::from_file_bytes(data), |bytes| {
        Some(Signature::<C>::from_bytes(bytes).is_ok())
    });
    let read = KeyPair::<C>::from_file_bytes(data).map(|key| key.to_secret_text().to_string());
    file.expect::<C>("qdsa-secret-key", read, |bytes| {
        Some(KeyPair::<C>::from_seed(bytes.first_chunk()?).public_key().as_bytes() == &bytes[32..])
    });
}

struct File<'a> {
    data: &'a [u8],
    words: Vec<String>,
    /// Its letters and decimal digits alone.
    digits: String,
}

impl File<'_> {
    /// A last word such as "Ada" is not taken for digits.
    fn may_end_in_name(&self) -> bool {
        let last = self.words.last().map_or("", String::as_str);
        let name: String =
            last.chars().take(1).flat_map(char::to_uppercase).chain(last.chars().skip(1)).collect();
        last.chars().all(char::is_alphabetic) && characters(self.data).contains(&name)
    }

    /// Checks that a reader took the file if it spells sound bytes under this label and nothing
    /// else, and that the value then has the same spelling.
    fn expect<C: Curve>(
        &self,
        label: &str,
        read: Result<impl Display, Error>,
        is_sound: fn(&[u8]) -> Option<bool>,
    ) {
        let spelt = spelt_bytes(&self.words, label, C::NAME);
        let expected = spelt.filter(|bytes| is_sound(bytes) == Some(true));
        match read {
            Ok(value) => {
                let written = spelt_bytes(&words(value.to_string().as_bytes()), label, C::NAME);
                assert!(expected.is_none() || written == expected, "{value}");
                let (line, mut rest) = (value.to_string(), self.digits.chars());
                let mut needed = line.chars().filter(char::is_ascii_alphanumeric);
                assert!(needed.all(|digit| rest.any(|found| found == digit)), "{value}");
            }
            Err(error) => assert!(expected.is_none() || self.may_end_in_name(), "{error}"),
        }
    }
}

fn spelt_bytes(words: &[String], label: &str, curve: &str) -> Option<Vec<u8>> {
    let (header, digits) = words.split_at_checked(2)?;
    if header != [label, curve] {
        return None;
    }
    let digits: Vec<u32> =
        digits.concat().chars().map(|c| c.to_digit(16)).collect::<Option<_>>()?;
    digits.chunks(2).map(|pair| Some((16 * pair[0] + pair.get(1)?) as u8)).collect()
}

fn characters(data: &[u8]) -> String {
    let narrow = |units: &[u8]| units.iter().map(|&unit| char::from(unit)).collect::<String>();
    let wide = |units: &[u8], join: fn([u8; 2]) -> u16| {
        let (pairs, odd_byte) = units.as_chunks();
        String::from_utf16_lossy(&pairs.iter().map(|&pair| join(pair)).collect::<Vec<_>>())
            + &narrow(odd_byte)
    };
    match data {
        [0xEF, 0xBB, 0xBF, rest @ ..] => narrow(rest),
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [_, 0, ..] | [_, _, _, 0, ..] | [_, _, _, _, _, 0, ..] => wide(data, u16::from_le_bytes),
        [0, ..] | [_, _, 0, ..] | [_, _, _, _, 0, ..] => wide(data, u16::from_be_bytes),
        _ => narrow(data),
    }
}

/// The words outside comments, in lower case.
fn words(data: &[u8]) -> Vec<String> {
    let text = characters(data).to_ascii_lowercase();
    let lines = text.split(['\r', '\n']).filter_map(|line| line.split('#').next());
    let words = lines.flat_map(|line| line.split([' ', '\t', '\x0B', '\x0C']));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
