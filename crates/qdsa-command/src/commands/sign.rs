//! Signing files.

use super::{signature_path, without_signatures};
use crate::access::Access;
use crate::arguments::Sign;
use crate::failure::{self, About, Failure, Result};
use crate::key_file::{KeyFile, without_blanks};
use crate::message::Message;
use crate::names::Name;
use crate::new_file::NewFile;
use crate::output::{Output, confirm, is_stream, names_stdout};
use crate::source::Source;
use qdsa::SysRng;
use qdsa::any::{Curve, FirstPass, KeyPair, Signature};
use qdsa::file;
use std::path::{Path, PathBuf};

pub fn sign(arguments: &Sign) -> Result<()> {
    let Sign { key, unlock, write, force, files, .. } = arguments;
    let password_file = unlock.password_file.as_ref();
    Source::check_distinct(files.iter().chain([key]).chain(password_file))?;
    let key = KeyFile::read(key)?;
    if files.len() > 1 && !write {
        return Err(Failure::new("several files", "give --write, which makes FILE.sig for each"));
    }
    let mut ready = Vec::new();
    let rehearsed = failure::for_each(without_signatures(files), |file| {
        rehearse(arguments, file).map(|path| ready.push((file, path)))
    });
    if ready.is_empty() {
        return rehearsed;
    }
    let key = key.secret_key(password_file)?;
    let signed = failure::for_each(ready, |(file, path)| {
        let message = Message::open(file)?;
        let line = || signature(arguments, &key, message, file).map(|line| line.to_string());
        match path.as_deref().filter(|path| *force && is_plain(path) && path.is_file()) {
            Some(old) => replace(old, file, line)?,
            None => Output::public(path.as_deref())?.write_line(&line()?)?,
        }
        let beside = path.filter(|_| *write);
        beside.map_or(Ok(()), |path| confirm(&format!("signed {file} in {}", Name(&path))))
    });
    rehearsed.and(signed)
}

/// Finds what would stop a file's signing before a password is asked for, and where it goes.
fn rehearse(Sign { output, write, force, .. }: &Sign, file: &Source) -> Result<Option<PathBuf>> {
    if file.path().is_none_or(is_plain) {
        Message::open(file)?;
    }
    let path = if *write { Some(signature_path(file, "--output")?) } else { output.clone() };
    match path.as_deref().filter(|path| is_plain(path)) {
        Some(old) if *force && old.is_file() => drop(begin_replacement(old, file)?),
        Some(new) => drop(NewFile::begin(new, Access::Everyone)?),
        None => {}
    }
    Ok(path)
}

/// Whether a path is no stream, which may be opened only once.
fn is_plain(path: &Path) -> bool {
    !names_stdout(path) && !is_stream(path)
}

fn signature(
    Sign { context, prehash, hedged, .. }: &Sign,
    key: &KeyPair,
    message: Message,
    file: &Source,
) -> Result<Signature> {
    let context = context.as_deref().map(str::as_bytes);
    if *prehash {
        let (key, digest) =
            (key.for_sha256(context.unwrap_or_default()), message.digest("Signing")?);
        let signed =
            if *hedged { key.sign_hedged(&mut SysRng, &digest) } else { Ok(key.sign(&digest)) };
        return signed.about(file);
    }
    let key = context.map_or_else(|| key.into(), |context| key.in_context(context));
    let first = if *hedged { key.signer_hedged(&mut SysRng) } else { Ok(key.signer()) };
    in_two_passes(first.about(file)?, message, file)
}

fn in_two_passes(mut first: FirstPass, message: Message, file: &Source) -> Result<Signature> {
    let replay = message.read_first("Signing, pass 1 of 2", &mut |piece| first.update(piece))?;
    let mut second = first.second_pass();
    replay.read("Signing, pass 2 of 2", &mut |piece| second.update(piece))?;
    second.finish().about(file)
}

/// Puts a signature of `file` in the place of the one at `path`.
fn replace(path: &Path, file: &Source, line: impl FnOnce() -> Result<String>) -> Result<()> {
    let mut replacement = begin_replacement(path, file)?;
    replacement.write(&[line()?.as_bytes(), b"\n"])?;
    // Signing may have taken minutes.
    check_is_signature(path)?;
    replacement.replace()
}

fn begin_replacement(path: &Path, file: &Source) -> Result<NewFile> {
    // A link keeps pointing at the signature.
    let target = path.canonicalize().about(Name(path))?;
    if file.path().and_then(|file| file.canonicalize().ok()).as_ref() == Some(&target) {
        return Err(Failure::new(Name(path), "is the file to sign, and is never overwritten"));
    }
    check_is_signature(path)?;
    NewFile::begin_replacement(&target, Access::Everyone, Access::Everyone)
}

/// Refuses a file that may hold anything but a signature, whole or cut.
fn check_is_signature(path: &Path) -> Result<()> {
    /// Fewer bytes than this spell no key.
    const KEY_LEN: usize = 32;

    let old = KeyFile::read(&Source::Path(path.into()))?.contents;
    let text = file::to_text(&old);
    let is_signature = match text.lines().find_map(signature_length) {
        Some(length) => {
            let whole = Signature::from_file_bytes_normalized(&old);
            let length = whole.map_or(length, |whole| without_blanks(&whole.to_string()).len());
            without_blanks(&text).len() < length + KEY_LEN
        }
        // The name of a link says nothing of the file that it leads to.
        None if path.is_symlink() => false,
        None if path.extension() == Some("sig".as_ref()) => old.len() < KEY_LEN,
        None => old.is_empty(),
    };
    let cause = "already exists, and --force replaces only a signature, never a key or other file";
    if is_signature { Ok(()) } else { Err(Failure::new(Name(path), cause)) }
}

/// How many visible characters at the start of a line belong to a signature, if any do.
fn signature_length(line: &str) -> Option<usize> {
    let mut words = line.split_whitespace();
    let labels = ["qdsa-signature", "qdsa-sha256-signature"];
    let label =
        words.next().filter(|word| labels.iter().any(|it| word.eq_ignore_ascii_case(it)))?;
    let Some(Ok(curve)) = words.next().map(str::parse::<Curve>) else { return Some(label.len()) };
    let digits = words.next().map_or(0, str::len).min(2 * curve.signature_len());
    Some(label.len() + curve.name().len() + digits)
}
