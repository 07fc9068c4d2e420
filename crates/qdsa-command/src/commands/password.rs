//! Adding, changing and removing a key's password.

use crate::access::Access;
use crate::arguments::{NewPassword, Password};
use crate::failure::{self, About, Failure, Result};
use crate::key_file::{KeyFile, without_blanks};
use crate::new_file::NewFile;
use crate::output::{Output, confirm};
use crate::password;
use crate::source::Source;
use qdsa::Error;
use qdsa::any::{KeyPair, PublicKey};
use qdsa::file::{self, Kind, ProtectedKey};
use qdsa::x25519::StaticSecret;
use std::fmt::Display;
use std::path::Path;
use zeroize::Zeroizing;

/// The line of a key that is to be stored, under a password if one was asked for. `key_file` is
/// what the key was read from.
pub fn secret_line(
    key: &KeyPair,
    NewPassword { password, password_file }: &NewPassword,
    name: impl Display,
    key_file: &[u8],
) -> Result<Zeroizing<String>> {
    if !password && password_file.is_none() {
        return Ok(key.to_secret_text());
    }
    let password = password::new(password_file.as_ref(), &name, "--password-file", key_file)?;
    protected_line(key, &password).about(name)
}

/// A line that has been seen to open again: a fault in 64 MiB of memory would lose the key.
fn protected_line(key: &KeyPair, password: &[u8]) -> Result<Zeroizing<String>, Error> {
    let line = key.protect(password)?.to_string();
    let is_whole = line.parse::<ProtectedKey>()?.unlock::<KeyPair>(password)? == *key;
    if is_whole { Ok(line.into()) } else { Err(Error::DamagedKey) }
}

pub fn password(arguments: &Password) -> Result<()> {
    let Password { unlock, new_password_file, remove, output, key: source } = arguments;
    let (old_file, new_file) = (unlock.password_file.as_ref(), new_password_file.as_ref());
    Source::check_distinct([source].into_iter().chain(old_file).chain(new_file))?;
    let file = KeyFile::read(source)?;
    let was_protected = file.kind() == Some(Kind::ProtectedKey);
    let new_line = || {
        if *remove {
            return Ok(file.unlock(old_file)?.to_secret_text());
        }
        let new_password =
            |from| password::new(from, source, "--new-password-file", &file.contents);
        // A bad file shows before anything is typed.
        let new_file = new_file.or(old_file.filter(|_| !was_protected));
        let given = new_file.map(|from| new_password(Some(from))).transpose()?;
        let key = file.unlock(old_file)?;
        protected_line(&key, &given.map_or_else(|| new_password(None), Ok)?).about(source)
    };
    if let Some(output) = output {
        return Output::secret(Some(output))?.write_line(&new_line()?);
    }
    let is_alone = holds_key_alone(&file)?;
    if *remove && !was_protected {
        return confirm(&format!("{source} has no password"));
    }
    if !is_alone {
        let cause = "holds more than the key, which rewriting it would lose or leave in the \
                     clear; give --output, or move the other text out first";
        return Err(Failure::new(source, cause));
    }
    // A link keeps pointing at the key.
    let path =
        source.path().and_then(|path| path.canonicalize().ok()).filter(|path| path.is_file());
    let path = path.ok_or_else(|| Failure::new(source, "is no file to rewrite; give --output"))?;
    // Other users may read a key only while it has a password.
    let kept = if *remove { Access::Owner } else { Access::Everyone };
    let mut replacement = NewFile::begin_replacement(&path, Access::Owner, kept)?;
    replacement.write(&[new_line()?.as_bytes(), b"\n"])?;
    // Someone may have put another key there while the prompt waited.
    if KeyFile::read(&Source::Path(path.clone()))?.contents != file.contents {
        return Err(Failure::new(source, "changed meanwhile, and is left as it is"));
    }
    let has_other_names = has_other_names(&path);
    replacement.replace()?;
    if has_other_names {
        failure::warn(source, "its other hard links still hold the key as it was");
    }
    confirm(&match (remove, was_protected) {
        (true, _) => format!("removed the password of {source}"),
        (false, true) => format!("changed the password of {source}"),
        (false, false) => format!("added a password to {source}"),
    })
}

/// Whether a file has nothing but its secret key, and perhaps the public one. Even a comment may
/// spell a secret, so it can be neither kept nor dropped.
fn holds_key_alone(file: &KeyFile) -> Result<bool> {
    let (mut secrets, public) = match file.protected()? {
        Some(key) => {
            (vec![key.to_string().into()], key.public_key::<PublicKey>().about(&file.name)?)
        }
        None => file.unlock(None).map(|key| (vec![key.to_secret_text()], *key.public_key()))?,
    };
    if StaticSecret::from_pkcs8_der(&file.contents).is_ok() {
        return Ok(true);
    }
    secrets.extend(StaticSecret::from_file_bytes(&file.contents).map(|key| key.to_pkcs8_pem()));
    let mut publics = vec![String::new(), public.to_string()];
    publics.extend(public.as_typed::<qdsa::Curve25519>().map(|key| key.to_public_key_pem()));
    let found = without_blanks(&file::to_text(&file.contents));
    let is_all = |first: &str, second: &str| {
        let parts = found.split_at_checked(without_blanks(first).len());
        parts.is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(&without_blanks(first))
                && rest.eq_ignore_ascii_case(&without_blanks(second))
        })
    };
    Ok(secrets.iter().any(|secret| {
        publics.iter().any(|public| is_all(secret, public) || is_all(public, secret))
    }))
}

#[cfg(unix)]
fn has_other_names(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1)
}

#[cfg(not(unix))]
fn has_other_names(_: &Path) -> bool {
    false
}
