//! Checking files' signatures against trusted keys.

use super::{signature_path, without_signatures};
use crate::arguments::Verify;
use crate::failure::{self, About, Failure, Result};
use crate::key_file::{KeyFile, Role};
use crate::message::Message;
use crate::output::confirm;
use crate::source::Source;
use qdsa::Error;
use qdsa::any::{Curve, PublicKey, Signature};

struct Trusted {
    key: PublicKey,
    /// Its file, unless it was given inline.
    file: Option<String>,
}

impl Trusted {
    fn read(source: &Source) -> Result<Vec<Self>> {
        let file = KeyFile::read_or_inline(source)?;
        let name = (!file.is_inline()).then_some(&file.name);
        Ok(file.ring()?.into_iter().map(|key| Self { key, file: name.cloned() }).collect())
    }

    /// What tells it apart among `count` keys.
    fn name(&self, count: usize) -> String {
        match &self.file {
            Some(file) if count == 1 => file.clone(),
            Some(file) => format!("{} ({file})", self.key.fingerprint()),
            None => self.key.fingerprint().to_string(),
        }
    }
}

pub fn verify(arguments: &Verify) -> Result<()> {
    let Verify { keys, signature, files, .. } = arguments;
    Source::check_distinct(keys.iter().chain(signature).chain(files))?;
    let keys = keys.iter().map(Trusted::read).collect::<Result<Vec<_>>>()?;
    let keys: Vec<_> = keys.into_iter().flatten().collect();
    if files.len() > 1 && signature.is_some() {
        let cause = "is for one file; without it, each FILE is checked against FILE.sig";
        return Err(Failure::new("--signature", cause));
    }
    failure::for_each(without_signatures(files), |file| {
        let signer = find_signer(arguments, &keys, file)?.name(keys.len());
        confirm(&format!("good signature on {file} by {signer}"))
    })
}

fn find_signer<'a>(arguments: &Verify, keys: &'a [Trusted], file: &Source) -> Result<&'a Trusted> {
    let message = Message::open(file)?;
    let beside = || signature_path(file, "--signature").map(Source::Path);
    let source = arguments.signature.clone().map_or_else(beside, Ok)?;
    let signature =
        read_signature(&KeyFile::read(&source)?, arguments.normalize, keys[0].key.curve())?;
    let context = arguments.context.as_deref().map(str::as_bytes);

    // Among several keys, one on another curve is just not the signer's.
    let is_candidate =
        |trusted: &&Trusted| keys.len() == 1 || trusted.key.curve() == signature.curve();
    let candidates: Vec<_> = keys.iter().filter(is_candidate).collect();
    let verdicts: Vec<_> = if signature.is_sha256() {
        let (context, digest) = (context.unwrap_or_default(), message.digest("Verifying")?);
        candidates.iter().map(|by| by.key.verify_sha256(context, &digest, &signature)).collect()
    } else {
        let verifiers = candidates.iter().map(|by| match context {
            Some(context) => by.key.in_context(context).verifier(&signature),
            None => by.key.verifier(&signature),
        });
        let mut verifiers = verifiers.collect::<Result<Vec<_>, _>>().about(&source)?;
        message.read("Verifying", &mut |piece| {
            verifiers.iter_mut().for_each(|verifier| verifier.update(piece));
        })?;
        verifiers.into_iter().map(|verifier| verifier.finish()).collect()
    };
    for (candidate, verdict) in candidates.into_iter().zip(verdicts) {
        if verdict != Err(Error::SignatureMismatch) {
            return verdict.map(|()| candidate).about(&source);
        }
    }
    let keys = match keys {
        [only] => format!("the key {}", only.name(1)),
        _ => format!("any of the {} keys", keys.len()),
    };
    let context = if context.is_some() { ", in this context" } else { "" };
    let cause = format!("bad signature: it does not match {file} and {keys}{context}");
    Err(Failure::new(source, cause).rejection())
}

/// Tells a verdict against a signature from a file that holds none.
fn read_signature(file: &KeyFile, normalize: bool, curve: Curve) -> Result<Signature> {
    let read =
        if normalize { Signature::from_file_bytes_normalized } else { Signature::from_file_bytes };
    read(&file.contents).map_err(|error| {
        let cause = match error {
            Error::OddS => format!("{error}; if another program made it, try --normalize"),
            Error::Encoding | Error::ScalarOutOfRange => format!("bad signature: {error}"),
            _ => return file.failure(Role::Signature(curve), error),
        };
        Failure::new(&file.name, cause).rejection()
    })
}
