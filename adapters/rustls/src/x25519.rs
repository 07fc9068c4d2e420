//! The group X25519.

use qdsa::{Curve25519, EphemeralSecret, x25519};
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup, PeerMisbehaved};

#[derive(Debug)]
pub struct Group;

impl SupportedKxGroup for Group {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(Exchange::new()?))
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X25519
    }
}

pub struct Exchange(EphemeralSecret<Curve25519>);

impl Exchange {
    pub fn new() -> Result<Self, Error> {
        EphemeralSecret::generate().map(Self).map_err(|_| Error::FailedToGetRandomBytes)
    }

    pub fn agree(self, share: &[u8]) -> Result<qdsa::SharedSecret<Curve25519>, Error> {
        // This refuses the keys that would give a secret of zeros, as TLS requires.
        let peer = x25519::PublicKey::from_x25519_bytes(share);
        Ok(self.0.diffie_hellman(&peer.map_err(|_| PeerMisbehaved::InvalidKeyShare)?))
    }
}

impl ActiveKeyExchange for Exchange {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        Ok(self.agree(share)?.as_bytes().into())
    }

    fn pub_key(&self) -> &[u8] {
        self.0.public_key().as_bytes()
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X25519
    }
}
