//! The stanza `-> qdsa CURVE`, whose body is the file key as a sealed message.

use age::DecryptError;
use age_core::format::{FILE_KEY_BYTES, FileKey, Stanza};
use qdsa::{Error, any};

const TAG: &str = "qdsa";
const INFO: &[u8] = b"qdsa age stanza v1";

pub fn wrap(receiver: &any::PublicKey, file_key: &[u8]) -> Result<Stanza, Error> {
    let body = any::hpke::seal(receiver, INFO, b"", file_key)?;
    Ok(Stanza { tag: TAG.into(), args: vec![receiver.curve().to_string()], body })
}

pub fn unwrap(own: &any::KeyPair, stanza: &Stanza) -> Result<Option<FileKey>, DecryptError> {
    let curve = own.curve();
    if stanza.tag != TAG || stanza.args.first().is_some_and(|name| name != curve.name()) {
        return Ok(None);
    }
    if stanza.args.len() != 1 || stanza.body.len() != curve.public_key_len() + FILE_KEY_BYTES + 16 {
        return Err(DecryptError::InvalidHeader);
    }
    Ok(any::hpke::open(own, INFO, b"", &stanza.body).ok().map(|bytes| crate::file_key(&bytes)))
}
