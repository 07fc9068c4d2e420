//! The group X25519MLKEM768. In both shares and in the secret, ML-KEM's part comes first.

use crate::x25519;
use libcrux_ml_kem::mlkem768::{self, MlKem768Ciphertext, MlKem768KeyPair, MlKem768PublicKey};
use qdsa::{SysRng, rand_core::TryRng, zeroize::Zeroizing};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};

const BAD_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);

fn random<const N: usize>() -> Result<Zeroizing<[u8; N]>, Error> {
    let mut bytes = Zeroizing::new([0; N]);
    SysRng.try_fill_bytes(&mut *bytes).map_err(|_| Error::FailedToGetRandomBytes)?;
    Ok(bytes)
}

/// A share's two parts.
fn split<'a, T: TryFrom<&'a [u8]>>(share: &'a [u8]) -> Result<(T, &'a [u8; 32]), Error> {
    let (first, second) = share.split_last_chunk().ok_or(BAD_SHARE)?;
    Ok((T::try_from(first).map_err(|_| BAD_SHARE)?, second))
}

#[derive(Debug)]
pub struct Group;

impl SupportedKxGroup for Group {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let (lattice, curve) = (mlkem768::generate_key_pair(*random()?), x25519::Exchange::new()?);
        let share = [&lattice.pk()[..], curve.pub_key()].concat();
        Ok(Box::new(Client { lattice, curve, share }))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (key, point) = split::<MlKem768PublicKey>(share)?;
        if !mlkem768::validate_public_key(&key) {
            return Err(BAD_SHARE);
        }
        let curve = x25519::Exchange::new()?;
        let (ciphertext, first) = mlkem768::encapsulate(&key, *random()?);
        let (first, pub_key) =
            (Zeroizing::new(first), [ciphertext.as_ref(), curve.pub_key()].concat());
        let secret = [&first[..], curve.agree(point)?.as_bytes()].concat().into();
        Ok(CompletedKeyExchange { group: self.name(), pub_key, secret })
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X25519MLKEM768
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }
}

struct Client {
    lattice: MlKem768KeyPair,
    curve: x25519::Exchange,
    share: Vec<u8>,
}

impl ActiveKeyExchange for Client {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        let (ciphertext, point) = split::<MlKem768Ciphertext>(share)?;
        let first = Zeroizing::new(mlkem768::decapsulate(self.lattice.private_key(), &ciphertext));
        Ok([&first[..], self.curve.agree(point)?.as_bytes()].concat().into())
    }

    /// The same X25519 key is offered alone too, so a server without the hybrid needs no second hello.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((NamedGroup::X25519, self.curve.pub_key()))
    }

    fn complete_hybrid_component(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        Ok(self.curve.agree(share)?.as_bytes().into())
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X25519MLKEM768
    }
}
