//! Between our lines and the bare bytes that other programs use.

use super::password::secret_line;
use crate::arguments::{Export, Format, Import, Thing};
use crate::failure::{About, Failure, Result};
use crate::key_file::{KeyFile, Role};
use crate::names::Name;
use crate::output::{Output, hex};
use crate::source::Source;
use base64ct::{Base64, Encoding};
use qdsa::any::{Curve, KeyPair, PublicKey, Signature};
use qdsa::file::{self, Bare, Kind};
use qdsa::x25519::{self, StaticSecret};
use qdsa::{Curve25519, Error, Malformed};
use std::path::Path;
use zeroize::Zeroizing;

type Bytes = Zeroizing<Vec<u8>>;

pub fn import(arguments: &Import) -> Result<()> {
    let Import { kind, curve, format, protection, output, file } = arguments;
    Source::check_distinct([file].into_iter().chain(&protection.password_file))?;
    let curve = match (kind, *curve) {
        (Thing::X25519Secret, None | Some(Curve::Curve25519)) => Curve::Curve25519,
        (Thing::X25519Secret, _) => return Err(Failure::new("--curve", "X25519 is on curve25519")),
        (_, curve) => curve.ok_or("is needed, since bare bytes name no curve").about("--curve")?,
    };
    if !kind.is_secret() && (protection.password || protection.password_file.is_some()) {
        return Err(Failure::new("--password", "is for secret keys"));
    }
    let destination = kind.output(output.as_deref())?;
    let input = KeyFile::read(file)?;
    let bytes = decode(&input.contents, *format).about(file)?;
    let line = if kind.is_secret() {
        let key = secret_key(*kind, curve, &bytes).about(file)?;
        let name = Name(output.as_deref().unwrap_or(Path::new("-")));
        secret_line(&key, protection, name, &input.contents)?
    } else {
        public_line(*kind, curve, &bytes).about(file)?.into()
    };
    destination.write_line(&line)
}

/// The bytes that a file spells. They may be a whole key file, such as PEM.
fn decode(contents: &[u8], format: Option<Format>) -> Result<Bytes, Error> {
    let bare = match format {
        Some(Format::Hex) => Bare::Hex,
        Some(Format::Base64) => Bare::Base64,
        Some(Format::Raw | Format::Pem | Format::Age) => Bare::Raw,
        None => match file::identify(contents) {
            Ok(_) | Err(Error::Malformed(Malformed::BareRaw)) => Bare::Raw,
            Err(Error::Malformed(Malformed::BareHex)) => Bare::Hex,
            Err(Error::Malformed(Malformed::BareBase64)) => Bare::Base64,
            Err(error) => return Err(error),
        },
    };
    bare.decode(contents)
}

/// Whether bytes of another length than a bare thing's are a file, of this or a foreign kind.
fn is_file(bytes: &[u8], bare_length: usize) -> bool {
    bytes.len() != bare_length && !matches!(file::identify(bytes), Err(Error::Malformed(_)))
}

fn on_curve<T>(expected: Curve, found: Curve, thing: T) -> Result<T, Error> {
    let wrong = Error::WrongCurve { expected: expected.name(), found: found.name() };
    if expected == found { Ok(thing) } else { Err(wrong) }
}

fn secret_key(kind: Thing, curve: Curve, bytes: &[u8]) -> Result<KeyPair, Error> {
    if is_file(bytes, 32) {
        return KeyPair::from_file_bytes(bytes).and_then(|key| on_curve(curve, key.curve(), key));
    }
    let bytes = bytes.try_into().map_err(|_| Error::Length { expected: 32, found: bytes.len() })?;
    Ok(match kind {
        Thing::Seed => KeyPair::from_seed(curve, bytes),
        _ => KeyPair::from_x25519_bytes(bytes),
    })
}

fn public_line(kind: Thing, curve: Curve, bytes: &[u8]) -> Result<String, Error> {
    if kind == Thing::Public {
        let key = if is_file(bytes, curve.public_key_len()) {
            PublicKey::from_file_bytes(bytes)?
        } else if curve == Curve::Curve25519 {
            x25519::PublicKey::from_x25519_bytes(bytes)?.into()
        } else {
            PublicKey::from_bytes(curve, bytes)?
        };
        return on_curve(curve, key.curve(), key.to_string());
    }
    let line = if is_file(bytes, curve.signature_len()) {
        Signature::from_file_bytes_normalized(bytes)?
    } else {
        let signature = Signature::from_bytes_normalized(curve, bytes)?;
        signature.labelled_sha256(kind == Thing::Sha256Signature)
    };
    on_curve(curve, line.curve(), line.to_string())
}

pub fn export(Export { format, kind, unlock, output, file }: &Export) -> Result<()> {
    let password_file = unlock.password_file.as_ref();
    Source::check_distinct([file].into_iter().chain(password_file))?;
    let input = KeyFile::read_or_inline(file)?;
    let kind = kind.map_or_else(|| thing_in(&input, *format), Ok)?;
    let destination = kind.output(output.as_deref())?;
    if *format == Format::Raw && destination.is_terminal() {
        return Err(Failure::new(destination.name(), "is a terminal; give --output for raw bytes"));
    }
    let is_for_x25519 = matches!(format, Format::Pem | Format::Age);
    if is_for_x25519 && !matches!(kind, Thing::Public | Thing::X25519Secret) {
        let option = if *format == Format::Pem { "--format pem" } else { "--format age" };
        return Err(Failure::new(option, "is for X25519 keys"));
    }
    let bytes: Bytes = match kind {
        Thing::Public => {
            let key = input.either_key(password_file)?;
            let x25519 = || key.as_typed::<Curve25519>().about(&input.name);
            match format {
                Format::Pem => x25519()?.to_public_key_pem().into_bytes(),
                Format::Age => x25519()?.to_age_recipient().into_bytes(),
                _ => key.as_bytes().to_vec(),
            }
        }
        Thing::X25519Secret => {
            let key = input.secret_key(password_file)?;
            let seeded = || key.as_typed::<Curve25519>().map(StaticSecret::from);
            let key = key.as_x25519().cloned().map_or_else(seeded, Ok).about(&input.name)?;
            match format {
                Format::Pem => key.to_pkcs8_pem().as_bytes().to_vec(),
                Format::Age => key.to_age_identity().as_bytes().to_vec(),
                _ => key.as_bytes().to_vec(),
            }
        }
        Thing::Seed => {
            let key = input.secret_key(password_file)?;
            key.as_seed().ok_or("an X25519 key has no seed").about(&input.name)?.to_vec()
        }
        Thing::Signature | Thing::Sha256Signature => {
            let line = Signature::from_file_bytes(&input.contents).about(&input.name)?;
            if line.is_sha256() != (kind == Thing::Sha256Signature) {
                return Err(Failure::new(&input.name, "is a signature of the other kind"));
            }
            line.as_bytes().to_vec()
        }
    }
    .into();
    match format {
        Format::Raw | Format::Pem => destination.write(&[&bytes]),
        Format::Age => destination.write(&[&bytes, b"\n"]),
        Format::Hex => destination.write(&[&hex(&bytes), b"\n"]),
        Format::Base64 => destination.write(&[&base64(&bytes), b"\n"]),
    }
}

/// What to export of a file, where nobody said.
fn thing_in(file: &KeyFile, format: Format) -> Result<Thing> {
    let header = match file.protected()? {
        Some(protected) => protected.header(),
        None => file::identify(&file.contents)
            .map_err(|error| file.failure(Role::PublicKey(Curve::Curve25519), error))?,
    };
    Ok(match header.kind {
        Kind::SecretKey | Kind::X25519SecretKey if format == Format::Pem => Thing::X25519Secret,
        // Bare, a secret looks like a public key, and a seed like an X25519 private key.
        Kind::SecretKey | Kind::X25519SecretKey => {
            let secret = match header.kind {
                Kind::X25519SecretKey => "--kind x25519-secret",
                _ if header.curve != Curve::Curve25519.name() => "--kind seed",
                _ => "--kind x25519-secret (WireGuard and the like) or --kind seed (this command)",
            };
            let cause = format!(
                "is a secret key; give --kind public for its public key, or for the secret {secret}"
            );
            return Err(Failure::new(&file.name, cause));
        }
        Kind::Signature => Thing::Signature,
        Kind::Sha256Signature => Thing::Sha256Signature,
        _ => Thing::Public,
    })
}

impl Thing {
    fn is_secret(self) -> bool {
        matches!(self, Self::Seed | Self::X25519Secret)
    }

    fn output(self, path: Option<&Path>) -> Result<Output<'_>> {
        if self.is_secret() { Output::secret(path) } else { Output::public(path) }
    }
}

fn base64(bytes: &[u8]) -> Bytes {
    let mut digits = Zeroizing::new(vec![0; Base64::encoded_len(bytes)]);
    Base64::encode(bytes, &mut digits).expect("the buffer has the right length");
    digits
}
