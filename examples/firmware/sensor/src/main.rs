//! A sensor with one key pair and no allocator. It holds a Noise XK session with a host whose key it
//! knows, and answers the host's request with a reading, which it signs so that others can check it.
#![no_std]
#![no_main]

mod board;

use board::{Generator, Link};
use clatter::crypto::{cipher::ChaChaPoly, hash::Sha256};
use clatter::handshakepattern::noise_xk;
use clatter::transportstate::TransportState;
use clatter::{Handshaker, NqHandshakeCore};
use identity::{Dh, Identity};
use qdsa::zeroize::Zeroizing;

#[cfg(not(feature = "clatter-x25519"))]
mod identity {
    pub type Dh = qdsa_noise::Dh<qdsa::GaudrySchost>;
    pub type Identity = qdsa::KeyPair<qdsa::GaudrySchost>;

    pub fn load(seed: &[u8; 32]) -> Identity {
        Identity::from_seed(seed)
    }

    pub fn for_noise(identity: &Identity) -> super::NoiseKey {
        Dh::key_pair(identity)
    }
}

#[cfg(feature = "clatter-x25519")]
mod identity {
    use clatter::{bytearray::SensitiveByteArray, traits::Dh as _};

    pub type Dh = clatter::crypto::dh::X25519;
    pub type Identity = super::NoiseKey;

    pub fn load(private: &[u8; 32]) -> Identity {
        let secret = SensitiveByteArray::new(*private);
        Identity { public: Dh::pubkey(&secret), secret }
    }

    pub fn for_noise(identity: &Identity) -> Identity {
        identity.clone()
    }
}

type NoiseKey = clatter::KeyPair<[u8; 32], <Dh as clatter::traits::Dh>::PrivateKey>;
type Session = TransportState<ChaChaPoly, Sha256>;

/// Out of line, so that the handshake's state is off the stack afterwards.
#[inline(never)]
fn connect(link: &Link, identity: &Identity, host: [u8; 32]) -> Option<Session> {
    let own = Some(identity::for_noise(identity));
    let mut handshake = NqHandshakeCore::<Dh, ChaChaPoly, Sha256, Generator>::new(
        noise_xk(),
        b"example.org sensor v1",
        true,
        own,
        None,
        Some(host),
        None,
    )
    .ok()?;
    let wire = &mut [0; 64];
    while !handshake.is_finished() {
        if handshake.is_write_turn() {
            let length = handshake.write_message(&[], wire).ok()?;
            link.send(&wire[..length])?;
        } else {
            handshake.read_message(link.receive(wire)?, &mut []).ok()?;
        }
    }
    handshake.finalize().ok()
}

fn send(link: &Link, session: &mut Session, message: &[u8]) -> Option<()> {
    let wire = &mut [0; 80];
    let length = session.send(message, wire).ok()?;
    link.send(&wire[..length])
}

fn run() -> Option<()> {
    let (mut secret, mut host, page) = (Zeroizing::new([0; 32]), [0; 32], board::key_page()?);
    page.read(&mut *secret).and_then(|()| page.read(&mut host))?;
    let (identity, link) = (&identity::load(&secret), &Link::open()?);
    let session = &mut connect(link, identity, host)?;

    let (wire, request) = (&mut [0; 32], &mut [0; 16]);
    let length = session.receive(link.receive(wire)?, request).ok()?;
    (&request[..length] == b"read").then_some(())?;
    let reading = board::reading();
    send(link, session, reading)?;
    #[cfg(all(feature = "signed", not(feature = "clatter-x25519")))]
    send(link, session, identity.sign_with_context(b"example.org reading v1", reading).as_bytes())?;
    Some(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::stop(run().is_some())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    board::stop(false)
}
