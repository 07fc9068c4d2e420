//! age's own X25519 stanza. The `age` crate would take a secret key for it only as text, and would
//! decode that in variable time.

use age::{DecryptError, secrecy::ExposeSecret};
use age_core::format::{FILE_KEY_BYTES, FileKey, Stanza};
use age_core::primitives::{aead_decrypt, aead_encrypt, hkdf_into};
use base64ct::{Base64Unpadded, Encoding};
use qdsa::zeroize::Zeroizing;
use qdsa::{Curve25519, EphemeralSecret, Error, any, x25519::PublicKey};

const TAG: &str = "X25519";

fn wrapping_key(shared: &[u8], share: &[u8], receiver: &[u8]) -> Zeroizing<[u8; 32]> {
    let mut key = Zeroizing::new([0; 32]);
    hkdf_into(&[share, receiver].concat(), b"age-encryption.org/v1/X25519", shared, &mut key);
    key
}

pub fn wrap(receiver: &PublicKey, file_key: &[u8]) -> Result<Stanza, Error> {
    let ephemeral = EphemeralSecret::<Curve25519>::generate()?;
    let share = ephemeral.public_key().to_bytes();
    let key =
        wrapping_key(ephemeral.diffie_hellman(receiver).as_bytes(), &share, receiver.as_bytes());
    let args = vec![Base64Unpadded::encode_string(&share)];
    Ok(Stanza { tag: TAG.into(), args, body: aead_encrypt(&key, file_key) })
}

pub fn unwrap(own: &any::KeyPair, stanza: &Stanza) -> Result<Option<FileKey>, DecryptError> {
    if stanza.tag != TAG {
        return Ok(None);
    }
    let ([share], true) = (&stanza.args[..], stanza.body.len() == FILE_KEY_BYTES + 16) else {
        return Err(DecryptError::InvalidHeader);
    };
    let share = Base64Unpadded::decode_vec(share).map_err(|_| DecryptError::InvalidHeader)?;
    let shared = PublicKey::from_x25519_bytes(&share)
        .and_then(|peer| own.diffie_hellman(&any::PublicKey::from(peer)))
        .map_err(|_| DecryptError::InvalidHeader)?;
    let key = wrapping_key(shared.as_bytes(), &share, own.public_key().as_bytes());
    let opened = aead_decrypt(&key, FILE_KEY_BYTES, &stanza.body).ok();
    Ok(opened.map(|bytes| crate::file_key(bytes.expose_secret())))
}
