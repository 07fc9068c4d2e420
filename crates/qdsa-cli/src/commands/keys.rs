//! The commands that need only keys.

use crate::arguments::{Agree, Fingerprint, Keygen, NewPassword, Password, Public};
use crate::failure::{self, About, Failure, Result};
use crate::key_file::{KeyFile, count_visible};
use crate::names::{Name, one_line, suffixed};
use crate::new_file::{Access, NewFile, publish};
use crate::output::{Output, confirm, hex, names_stdout, print};
use crate::password;
use crate::source::Source;
use qdsa::any::KeyPair;
use qdsa::file::{Kind, ProtectedKey};
use qdsa::{Curve25519, Error};
use std::fmt::Display;
use std::path::Path;
use zeroize::Zeroizing;

pub fn keygen(Keygen { curve, protection, key }: &Keygen) -> Result<()> {
    if names_stdout(key) {
        return Err(Failure::new(Name(key), "a key pair is two files, so it needs a name"));
    }
    let public_name = suffixed(key, ".pub");
    let mut secret_file = NewFile::begin(key, Access::Owner)?;
    let mut public_file = NewFile::begin(&public_name, Access::Everyone)?;

    let pair = KeyPair::generate(*curve).about(Name(key))?;
    secret_file.write(&[secret_line(&pair, protection, Name(key))?.as_bytes(), b"\n"])?;
    public_file.write(&[pair.public_key().to_string().as_bytes(), b"\n"])?;
    // The secret goes first, since `qdsa public` can make the other from it.
    publish([secret_file, public_file])?;
    let (key, public_name) = (Name(key), Name(&public_name));
    confirm(&format!("wrote the secret key to {key} and the public key to {public_name}"))
}

/// The line of a key that is to be stored, under a password if one was asked for.
pub fn secret_line(
    key: &KeyPair,
    NewPassword { password, password_file }: &NewPassword,
    name: impl Display,
) -> Result<Zeroizing<String>> {
    if !password && password_file.is_none() {
        return Ok(key.to_secret_text());
    }
    protected_line(key, &password::new(password_file.as_ref(), &name, "--password-file")?)
        .about(name)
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
    let output = output.as_deref().map(|path| Output::secret(Some(path))).transpose()?;
    let key = file.unlock(old_file)?;
    let new_line = || {
        if *remove {
            return Ok(key.to_secret_text());
        }
        let new_file = new_file.or(old_file.filter(|_| !was_protected));
        let password = password::new(new_file, source, "--new-password-file")?;
        protected_line(&key, &password).about(source)
    };
    if let Some(output) = output {
        return output.write_line(&new_line()?);
    }
    if *remove && !was_protected {
        return confirm(&format!("{source} has no password"));
    }
    let comments = comments_of_lone_key(&file, &key)?;
    // A link keeps pointing at the key.
    let path =
        source.path().and_then(|path| path.canonicalize().ok()).filter(|path| path.is_file());
    let path = path.ok_or_else(|| Failure::new(source, "is no file to rewrite; give --output"))?;
    let mut replacement = NewFile::begin_replacement(&path, Access::Owner)?;
    replacement.write(&[comments.as_bytes(), new_line()?.as_bytes(), b"\n"])?;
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

/// The comments of a file that holds nothing else but `key`, so that rewriting it loses nothing.
fn comments_of_lone_key(file: &KeyFile, key: &KeyPair) -> Result<String> {
    let visible = |text: &str| count_visible(text.as_bytes());
    let mut secrets = vec![visible(&key.to_secret_text())];
    secrets.extend(file.protected()?.map(|protected| visible(&protected.to_string())));
    let mut publics = vec![0, visible(&key.public_key().to_string())];
    if let Some(x25519) = key.as_x25519() {
        if qdsa::x25519::StaticSecret::from_pkcs8_der(&file.contents).is_ok() {
            return Ok(String::new());
        }
        secrets.push(visible(&x25519.to_pkcs8_pem()));
        publics.push(visible(&x25519.public_key().to_public_key_pem()));
    }
    let (comments, rest) = file.comments_and_rest();
    let is_alone =
        secrets.iter().any(|secret| publics.iter().any(|public| secret + public == rest));
    let cause = "holds more than the key, which rewriting it would lose; give --output";
    is_alone.then_some(comments).ok_or_else(|| Failure::new(&file.name, cause))
}

#[cfg(unix)]
fn has_other_names(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1)
}

#[cfg(not(unix))]
fn has_other_names(_: &Path) -> bool {
    false
}

pub fn public(Public { pem, unlock, key }: &Public) -> Result<()> {
    let password_file = unlock.password_file.as_ref();
    Source::check_distinct([key].into_iter().chain(password_file))?;
    let file = KeyFile::read_or_inline(key)?;
    if *pem {
        let public = file.either_key(password_file)?;
        print(&public.as_typed::<Curve25519>().about(&file.name)?.to_public_key_pem())
    } else {
        print(&file.public_half(password_file)?.to_string())
    }
}

pub fn fingerprint(Fingerprint { unlock, keys }: &Fingerprint) -> Result<()> {
    let password_file = unlock.password_file.as_ref();
    Source::check_distinct(keys.iter().chain(password_file))?;
    failure::for_each(keys, |key| {
        let file = KeyFile::read_or_inline(key)?;
        let fingerprint = file.either_key(password_file)?.fingerprint();
        let name =
            if keys.len() > 1 { format!("  {}", one_line(&file.name)) } else { String::new() };
        print(&format!("{fingerprint}{name}"))
    })
}

pub fn agree(Agree { key, unlock, peer, context }: &Agree) -> Result<()> {
    let password_file = unlock.password_file.as_ref();
    Source::check_distinct([key, peer].into_iter().chain(password_file))?;
    let (key, peer) = (KeyFile::read(key)?, KeyFile::read_or_inline(peer)?);
    let key = key.secret_key(password_file)?;
    let shared = key.diffie_hellman(&peer.public_key(key.curve())?).about(&peer.name)?;
    let mut derived = Zeroizing::new([0; 32]);
    let bytes = match context {
        Some(context) => {
            shared.derive_key(context.as_bytes(), &mut *derived);
            &*derived
        }
        None => shared.as_bytes(),
    };
    Output::Stdout.write(&[&hex(bytes), b"\n"])
}
