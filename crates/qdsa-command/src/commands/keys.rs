//! The commands that need only keys.

use super::password::secret_line;
use crate::access::Access;
use crate::arguments::{Agree, Fingerprint, Keygen, Public};
use crate::failure::{self, About, Failure, Result};
use crate::key_file::KeyFile;
use crate::names::{Name, one_line, suffixed};
use crate::new_file::{NewFile, publish};
use crate::output::{Output, confirm, hex, names_stdout, print};
use crate::source::Source;
use qdsa::any::KeyPair;
use qdsa::file::Kind;
use qdsa::{Curve25519, Error};
use zeroize::Zeroizing;

pub fn keygen(Keygen { curve, protection, key }: &Keygen) -> Result<()> {
    if names_stdout(key) {
        return Err(Failure::new(Name(key), "a key pair is two files, so it needs a name"));
    }
    let public_name = suffixed(key, ".pub");
    let mut secret_file = NewFile::begin(key, Access::Owner)?;
    let mut public_file = NewFile::begin(&public_name, Access::Everyone)?;

    let pair = KeyPair::generate(*curve).about(Name(key))?;
    secret_file.write(&[secret_line(&pair, protection, Name(key), &[])?.as_bytes(), b"\n"])?;
    public_file.write(&[pair.public_key().to_string().as_bytes(), b"\n"])?;
    // The secret goes first, since `qdsa public` can make the other from it.
    publish([secret_file, public_file])?;
    let (key, public_name) = (Name(key), Name(&public_name));
    confirm(&format!("wrote the secret key to {key} and the public key to {public_name}"))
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
        let is_public = file.kind() == Some(Kind::PublicKey);
        let ring = if is_public { file.ring()? } else { vec![file.either_key(password_file)?] };
        let name =
            if keys.len() > 1 { format!("  {}", one_line(&file.name)) } else { String::new() };
        ring.iter().try_for_each(|key| print(&format!("{}{name}", key.fingerprint())))
    })
}

pub fn agree(Agree { key, unlock, peer, context, .. }: &Agree) -> Result<()> {
    let password_file = unlock.password_file.as_ref();
    Source::check_distinct([key, peer].into_iter().chain(password_file))?;
    let (key, peer) = (KeyFile::read(key)?, KeyFile::read_or_inline(peer)?);
    // A bad peer shows before a password is asked for.
    let curve = key.curve()?;
    let public = peer.public_key(curve)?;
    if public.curve() != curve {
        let wrong = Error::WrongCurve { expected: curve.name(), found: public.curve().name() };
        return Err(Failure::new(&peer.name, wrong));
    }
    let shared = key.secret_key(password_file)?.diffie_hellman(&public).about(&peer.name)?;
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
