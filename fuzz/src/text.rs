//! The readers of the text forms, against a plain reading of the grammar in docs/key-files.md. They
//! must take the same files, find the same things in them, and refuse the same lines.

use qdsa::any::{self, Curve};
use qdsa::{Error, LineFault, Malformed, file};
use std::fmt::Display;

const PUBLIC: &str = "qdsa-public-key";
const KEYS: [&str; 4] =
    [PUBLIC, "qdsa-secret-key", "qdsa-x25519-secret-key", "qdsa-protected-secret-key"];
const SIGNATURES: [&str; 2] = ["qdsa-signature", "qdsa-sha256-signature"];
const QUOTES: [char; 10] = ['"', '\'', '`', '‘', '’', '“', '”', '„', '«', '»'];

#[derive(Clone, PartialEq)]
struct Record {
    label: &'static str,
    curve: Curve,
    digits: String,
}

pub fn run(data: &[u8]) {
    let ring = file::read_ring::<any::PublicKey>(data);
    let outcome = file::identify(data);
    let text = decode(data).to_ascii_lowercase();
    // PEM, DER and age have targets of their own, and a test covers files in two encodings.
    let is_elsewhere = matches!(
        outcome,
        Err(Error::Malformed(
            Malformed::BareRaw | Malformed::Line { fault: LineFault::OtherEncoding, .. }
        ))
    );
    if is_elsewhere
        || data.starts_with(b"0")
        || ["-----begin", "age1", "age-"].iter().any(|mark| text.contains(mark))
    {
        return;
    }
    let (records, has_other_text) = match read(&text) {
        Ok(read) => read,
        Err(line) => match outcome {
            Err(Error::Malformed(Malformed::Line { number, .. })) => {
                return assert_eq!(number, line);
            }
            Err(Error::Malformed(Malformed::BareHex | Malformed::BareBase64)) => return,
            _ => panic!("line {line} is bad, but the file gave {outcome:?}"),
        },
    };
    assert_eq!(outcome.is_ok(), !records.is_empty());

    let of = |labels: &[&str]| -> Vec<_> {
        records.iter().filter(|record| labels.contains(&record.label)).collect()
    };
    let (keys, signatures) = (of(&KEYS), of(&SIGNATURES));
    let is_one_key = keys.iter().all(|a| keys.iter().all(|b| a.public() == b.public()));
    // Two secrets with one public half are damaged, and which reader notices depends on the order.
    if is_one_key && keys.iter().any(|a| keys.iter().any(|b| a.label == b.label && a != b)) {
        return;
    }
    let publics: Vec<_> = keys.iter().filter(|key| key.label == PUBLIC).collect();
    let lone = publics.first().filter(|_| is_one_key).and_then(|key| key.public_line());
    expect(any::PublicKey::from_file_bytes(data), lone.clone());

    let mut several = Vec::new();
    for line in publics.iter().map(|key| key.public_line()) {
        if !several.contains(&line) || line.is_none() {
            several.push(line);
        }
    }
    let is_ring = !has_other_text && publics.len() == records.len();
    let several = several.into_iter().collect::<Option<Vec<_>>>().filter(|_| is_ring);
    let expected = if is_one_key { lone } else { several.map(|lines| lines.concat()) };
    expect(ring.map(|keys| keys.iter().map(ToString::to_string).collect::<String>()), expected);

    let secret = KEYS[1..3].iter().find_map(|&label| keys.iter().find(|key| key.label == label));
    let read = any::KeyPair::from_file_bytes(data).map(|key| key.to_secret_text().to_string());
    expect(read, secret.filter(|_| is_one_key).and_then(|key| key.secret_line()));

    let lone = signatures.first().filter(|first| signatures.iter().all(|other| other == *first));
    let is_sound = |it: &&&Record| any::Signature::from_bytes(it.curve, &it.bytes()).is_ok();
    expect(any::Signature::from_file_bytes(data), lone.filter(is_sound).map(|it| it.line()));
}

fn expect(read: Result<impl Display, Error>, line: Option<String>) {
    assert_eq!(read.as_ref().ok().map(ToString::to_string), line, "{:?}", read.as_ref().err());
}

impl Record {
    fn line(&self) -> String {
        format!("{} {} {}", self.label, self.curve, self.digits)
    }

    fn bytes(&self) -> Vec<u8> {
        let byte = |at| u8::from_str_radix(&self.digits[at..at + 2], 16).unwrap();
        (0..self.digits.len()).step_by(2).map(byte).collect()
    }

    /// How many bytes stand before the public key or signature, in it, and after it.
    fn layout(&self) -> [usize; 3] {
        let key = self.curve.public_key_len();
        match self.label {
            "qdsa-protected-secret-key" => [30, key, 52],
            label if label.ends_with("secret-key") => [32, key, 0],
            label if label.ends_with("signature") => [0, self.curve.signature_len(), 0],
            _ => [0, key, 0],
        }
    }

    fn public(&self) -> (Curve, Vec<u8>) {
        let [before, length, _] = self.layout();
        (self.curve, self.bytes()[before..][..length].to_vec())
    }

    fn public_line(&self) -> Option<String> {
        any::PublicKey::from_bytes(self.curve, &self.bytes()).is_ok().then(|| self.line())
    }

    fn secret_line(&self) -> Option<String> {
        let secret = *self.bytes().first_chunk().unwrap();
        let key = match self.label {
            "qdsa-secret-key" => any::KeyPair::from_seed(self.curve, &secret),
            _ => any::KeyPair::from_x25519_bytes(&secret),
        };
        let is_whole = (key.curve(), key.public_key().as_bytes().to_vec()) == self.public();
        let (secret, public) = self.digits.split_at(64);
        is_whole.then(|| format!("{} {} {secret} {public}", self.label, self.curve))
    }
}

fn decode(data: &[u8]) -> String {
    let wide = |units: &[u8], join: fn([u8; 2]) -> u16| {
        let (pairs, odd_byte) = units.as_chunks();
        String::from_utf16_lossy(&pairs.iter().map(|&pair| join(pair)).collect::<Vec<_>>())
            + &"\u{fffd}".repeat(odd_byte.len())
    };
    match data {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(data).into(),
    }
}

fn labels() -> impl Iterator<Item = &'static str> {
    KEYS.into_iter().chain(SIGNATURES).chain(["qdsa-qid-public-key"])
}

fn is_hex(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_hexdigit())
}

fn has_mark(text: &str) -> bool {
    let boundaries = ["-----begin", "-----end", "begin public key", "begin private key"];
    labels().chain(boundaries).any(|mark| text.contains(mark))
}

/// The records and whether there is other text, or the number of the line that is refused.
fn read(text: &str) -> Result<(Vec<Record>, bool), u32> {
    let text = text.replace("\r\n", "\n");
    let numbered = (1..).zip(text.split(['\r', '\n']));
    let is_blank = |c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}';
    let has_control = |line: &str| {
        let is_comment = line.trim_start_matches(is_blank).starts_with('#');
        line.chars().any(|c| c.is_control() && c != '\t')
            && (!is_comment || has_mark(&line.replace('\0', "")))
    };
    if let Some((number, _)) = numbered.clone().find(|(_, line)| has_control(line)) {
        return Err(number);
    }
    let mut lines = numbered
        .map(|(number, line)| (number, line.trim_matches(is_blank)))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (mut records, mut has_other_text) = (Vec::new(), false);
    while let Some((number, line)) = lines.next() {
        let spaced = line.strip_prefix(QUOTES).unwrap_or(line).replace(is_blank, " ");
        let mut words = spaced.split_whitespace();
        let first = words.next();
        let Some(label) = labels().find(|&label| Some(label) == first) else {
            let has_run = line.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= 64);
            if has_mark(line) || has_run {
                return Err(number);
            }
            has_other_text = true;
            continue;
        };
        let curve = words.next().and_then(|name| name.parse().ok()).ok_or(number)?;
        let mut record = Record { label, curve, digits: String::new() };
        let wanted = 2 * record.layout().iter().sum::<usize>();
        let mut rest = words.collect::<Vec<_>>().join(" ");
        while record.digits.len() < wanted {
            if rest.is_empty() {
                rest = lines.next().ok_or(number)?.1.replace(is_blank, " ");
                if !is_hex(&rest.strip_suffix(QUOTES).unwrap_or(&rest).replace(' ', "")) {
                    return Err(number);
                }
            } else if record.layout()[0] == 32 && record.digits.len() == 64 {
                rest = rest.trim_start().into();
            }
            let end = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
            record.digits.extend(rest.drain(..end));
            if end == 0 || !is_hex(&record.digits) || record.digits.len() > wanted {
                return Err(number);
            }
        }
        let is_too_long = rest.split_whitespace().next().is_some_and(is_hex);
        if is_too_long || has_mark(&line.replacen(label, "", 1)) {
            return Err(number);
        }
        records.push(record);
    }
    Ok((records, has_other_text))
}
