//! Signing files.

use super::signature_path;
use crate::arguments::Sign;
use crate::failure::{self, About, Failure, Result};
use crate::key_file::KeyFile;
use crate::message::Message;
use crate::names::Name;
use crate::new_file::{Access, NewFile};
use crate::output::{Output, confirm, is_stream, names_stdout};
use crate::source::Source;
use qdsa::SysRng;
use qdsa::any::{FirstPass, KeyPair, Signature};
use qdsa::file::{self, Kind};
use std::path::Path;

pub fn sign(arguments: &Sign) -> Result<()> {
    let Sign { key, unlock, output, write, files, .. } = arguments;
    let password_file = unlock.password_file.as_ref();
    Source::check_distinct(files.iter().chain([key]).chain(password_file))?;
    let key = KeyFile::read(key)?;
    if files.len() > 1 && !write {
        return Err(Failure::new("several files", "give --write, which makes FILE.sig for each"));
    }
    let key = key.secret_key(password_file)?;
    failure::for_each(files, |file| {
        let message = Message::open(file)?;
        let beside = write.then(|| signature_path(file, "--output")).transpose()?;
        let path = beside.as_deref().or(output.as_deref());
        let line = || signature(arguments, &key, message, file).map(|line| line.to_string());
        match path.filter(|path| {
            arguments.force && path.is_file() && !names_stdout(path) && !is_stream(path)
        }) {
            Some(old) => replace(old, file, line)?,
            None => Output::public(path)?.write_line(&line()?)?,
        }
        beside.map_or(Ok(()), |path| confirm(&format!("signed {file} in {}", Name(&path))))
    })
}

fn signature(
    Sign { context, prehash, hedged, .. }: &Sign,
    key: &KeyPair,
    message: Message,
    file: &Source,
) -> Result<Signature> {
    let context = context.as_deref().map(str::as_bytes);
    let signature = if *prehash {
        let (context, digest) = (context.unwrap_or_default(), message.digest("Signing")?);
        if *hedged {
            key.for_sha256(context).sign_hedged(&mut SysRng, &digest).about(file)?
        } else {
            key.sign_sha256(context, &digest)
        }
    } else {
        let first = match (context, hedged) {
            (None, false) => Ok(key.signer()),
            (None, true) => key.signer_hedged(&mut SysRng),
            (Some(context), false) => Ok(key.in_context(context).signer()),
            (Some(context), true) => key.in_context(context).signer_hedged(&mut SysRng),
        };
        in_two_passes(first.about(file)?, message, file)?
    };
    Ok(signature)
}

fn in_two_passes(mut first: FirstPass, message: Message, file: &Source) -> Result<Signature> {
    let replay = message.read_first("Signing, pass 1 of 2", &mut |piece| first.update(piece))?;
    let mut second = first.second_pass();
    replay.read("Signing, pass 2 of 2", &mut |piece| second.update(piece))?;
    second.finish().about(file)
}

/// Puts a signature of `file` in the place of the one at `path`.
fn replace(path: &Path, file: &Source, line: impl FnOnce() -> Result<String>) -> Result<()> {
    // A link keeps pointing at the signature.
    let target = path.canonicalize().about(Name(path))?;
    if file.path().and_then(|file| file.canonicalize().ok()).as_ref() == Some(&target) {
        return Err(Failure::new(Name(path), "is the file to sign, and is never overwritten"));
    }
    check_is_signature(path)?;
    let mut replacement = NewFile::begin_replacement(&target, Access::Everyone)?;
    replacement.write(&[line()?.as_bytes(), b"\n"])?;
    // Signing may have taken minutes.
    check_is_signature(path)?;
    replacement.replace()
}

/// Refuses a file that may hold anything but a signature, whole or damaged.
fn check_is_signature(path: &Path) -> Result<()> {
    /// The visible characters of the longest signature's line, which leaves no room for a key.
    const LONGEST_LINE: usize = 170;

    let old = KeyFile::read(&Source::Path(path.into()))?;
    let is_signature = match file::identify(&old.contents).map(|header| header.kind) {
        Ok(Kind::Signature | Kind::Sha256Signature) => old.comments_and_rest().1 <= LONGEST_LINE,
        _ if path.extension() == Some("sig".as_ref()) => old.contents.len() < 32,
        _ => old.contents.is_empty(),
    };
    let cause = "already exists, and --force replaces only a signature, never a key or other file";
    if is_signature { Ok(()) } else { Err(Failure::new(Name(path), cause)) }
}
