//! A key's or a signature's file, in memory that is wiped.

use crate::failure::{self, About, Failure, Result};
use crate::names::shell_word;
use crate::password;
use crate::source::{Source, read_small, regular_file};
use qdsa::any::{Curve, KeyPair, PublicKey};
use qdsa::file::{self, Kind, ProtectedKey};
use qdsa::{Error, LineFault, Malformed};
use zeroize::Zeroizing;

pub struct KeyFile {
    /// What messages call it.
    pub name: String,
    /// What a command line calls it, unless the key was itself the argument.
    argument: Option<String>,
    pub contents: Zeroizing<Vec<u8>>,
    is_readable_by_others: bool,
}

/// What a file was to hold, which decides the advice if it holds bare bytes.
#[derive(Clone, Copy)]
pub enum Role {
    SecretKey,
    PublicKey(Curve),
    Signature(Curve),
}

impl KeyFile {
    pub fn read(source: &Source) -> Result<Self> {
        let file = source.open()?;
        let contents = read_small(&file).about(source)?;
        let is_readable_by_others = regular_file(&file).is_some_and(|file| others_can_read(&file));
        let argument = Some(source.path().map_or("-".into(), |_| shell_word(source)));
        Ok(Self { name: source.to_string(), argument, contents, is_readable_by_others })
    }

    /// Reads a file, or takes the argument itself if it is a public key's line and names none.
    pub fn read_or_inline(source: &Source) -> Result<Self> {
        let line = source.path().filter(|path| path.symlink_metadata().is_err());
        let line = line.map(|line| line.as_os_str().as_encoded_bytes());
        match line.filter(|line| {
            line.starts_with(b"qdsa-public-key") || line.starts_with(b"age1") && line.len() > 40
        }) {
            None => Self::read(source),
            Some(line) => Ok(Self {
                name: "the key on the command line".into(),
                argument: None,
                contents: line.to_vec().into(),
                is_readable_by_others: false,
            }),
        }
    }

    pub fn is_inline(&self) -> bool {
        self.argument.is_none()
    }

    pub fn kind(&self) -> Option<Kind> {
        file::identify(&self.contents).ok().map(|header| header.kind)
    }

    /// The curve of what should be a secret key.
    pub fn curve(&self) -> Result<Curve> {
        let curve = file::identify(&self.contents).and_then(|header| header.curve.parse());
        curve.map_err(|error| self.failure(Role::SecretKey, error))
    }

    /// The error, with the way out where there is one.
    pub fn failure(&self, role: Role, error: Error) -> Failure {
        let file = self.argument.as_deref().unwrap_or("FILE");
        let (what, options): (String, String) = match role {
            Role::SecretKey => {
                ("an X25519 private key, such as WireGuard's".into(), "x25519-secret".into())
            }
            Role::PublicKey(on) => {
                (format!("a public key on {on}"), format!("public --curve {on}"))
            }
            Role::Signature(on) => {
                (format!("a signature on {on}"), format!("signature --curve {on}"))
            }
        };
        let new = if file == "-" { "imported".into() } else { format!("{file}.qdsa") };
        let import = format!("qdsa import --kind {options} --output {new}");
        let advice = match (error, role) {
            (
                Error::Malformed(Malformed::BareRaw | Malformed::BareHex | Malformed::BareBase64),
                _,
            ) => format!(
                "; if it is {what}, run `{import} {file}`, and otherwise see `qdsa import --help`"
            ),
            (Error::Malformed(Malformed::Jwk), Role::SecretKey) => {
                format!("; if its crv is X25519, run `jq -r .d {file} | {import} -`")
            }
            (Error::Malformed(Malformed::Jwk), Role::PublicKey(Curve::Curve25519)) => {
                format!("; if its crv is X25519, run `jq -r .x {file} | {import} -`")
            }
            (Error::Malformed(Malformed::Line { fault: LineFault::Cut, .. }), _)
                if self.is_inline() =>
            {
                "; put the whole line in quotes".into()
            }
            _ => String::new(),
        };
        Failure::new(&self.name, format_args!("{error}{advice}"))
    }

    /// The file's public key, which is likely to be on `curve`.
    pub fn public_key(&self, curve: Curve) -> Result<PublicKey> {
        let key = PublicKey::from_file_bytes(&self.contents);
        key.map_err(|error| self.failure(Role::PublicKey(curve), error))
    }

    /// The public keys of a ring, or the file's one.
    pub fn ring(&self) -> Result<Vec<PublicKey>> {
        let ring = file::read_ring(&self.contents);
        ring.map_err(|error| self.failure(Role::PublicKey(Curve::Curve25519), error))
    }

    /// The public key of a secret key. No password is needed, but one that is given is checked.
    pub fn public_half(&self, password_file: Option<&Source>) -> Result<PublicKey> {
        match self.protected()?.filter(|_| password_file.is_none()) {
            Some(protected) => protected.public_key().about(&self.name),
            None => Ok(*self.secret_key(password_file)?.public_key()),
        }
    }

    /// The public key of a file that holds a key of either kind.
    pub fn either_key(&self, password_file: Option<&Source>) -> Result<PublicKey> {
        match self.kind() {
            Some(Kind::SecretKey | Kind::X25519SecretKey | Kind::ProtectedKey) => {
                self.public_half(password_file)
            }
            _ => self.public_key(Curve::Curve25519),
        }
    }

    /// The secret key, with a warning if others could take it.
    pub fn secret_key(&self, password_file: Option<&Source>) -> Result<KeyPair> {
        let key = self.unlock(password_file)?;
        self.warn_if_exposed();
        Ok(key)
    }

    pub fn warn_if_exposed(&self) {
        if self.is_readable_by_others && self.kind() != Some(Kind::ProtectedKey) {
            let cause = "other users can read this secret key; `chmod 600` it, or add a password";
            failure::warn(&self.name, cause);
        }
    }

    pub fn unlock(&self, password_file: Option<&Source>) -> Result<KeyPair> {
        let Some(protected) = self.protected()? else {
            let key = KeyPair::from_file_bytes(&self.contents);
            return key.map_err(|error| self.failure(Role::SecretKey, error));
        };
        password::unlock(&protected, password_file, &self.name)
    }

    pub fn protected(&self) -> Result<Option<ProtectedKey>> {
        let is_protected = self.kind() == Some(Kind::ProtectedKey);
        is_protected
            .then(|| ProtectedKey::from_file_bytes(&self.contents))
            .transpose()
            .about(&self.name)
    }
}

/// A text's visible characters, in memory that is wiped.
pub fn without_blanks(text: &str) -> Zeroizing<String> {
    let mut visible = Zeroizing::new(String::with_capacity(text.len()));
    visible.extend(text.split_whitespace());
    visible
}

#[cfg(unix)]
fn others_can_read(file: &std::fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(file) & 0o044 != 0
}

/// Access lists are not looked into.
#[cfg(not(unix))]
fn others_can_read(_: &std::fs::Metadata) -> bool {
    false
}
