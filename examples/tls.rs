//! A TLS 1.3 handshake on loopback, in which the client's X25519 is this library's and the
//! server's is `ring`'s.

use qdsa::{Curve25519, EphemeralSecret, x25519};
use rustls::crypto::{ActiveKeyExchange, CryptoProvider, SharedSecret, SupportedKxGroup, ring};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ClientConfig, ClientConnection, NamedGroup, PeerMisbehaved, RootCertStore};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug)]
struct X25519;

impl SupportedKxGroup for X25519 {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, rustls::Error> {
        let secret =
            EphemeralSecret::generate().map_err(|_| rustls::Error::FailedToGetRandomBytes)?;
        Ok(Box::new(Exchange(secret)))
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X25519
    }
}

struct Exchange(EphemeralSecret<Curve25519>);

impl ActiveKeyExchange for Exchange {
    fn complete(self: Box<Self>, peer: &[u8]) -> Result<SharedSecret, rustls::Error> {
        // This refuses the keys that would give a secret of zeros, as TLS requires.
        let peer = x25519::PublicKey::from_x25519_bytes(peer)
            .map_err(|_| PeerMisbehaved::InvalidKeyShare)?;
        Ok(self.0.diffie_hellman(&peer).as_bytes().into())
    }

    fn pub_key(&self) -> &[u8] {
        self.0.public_key().as_bytes()
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X25519
    }
}

/// Answers one greeting.
fn serve(listener: &TcpListener, config: ServerConfig) -> Result<(), Failure> {
    let mut tls = StreamOwned::new(ServerConnection::new(Arc::new(config))?, listener.accept()?.0);
    let mut greeting = [0; 5];
    tls.read_exact(&mut greeting)?;
    tls.write_all(&greeting.to_ascii_uppercase())?;
    tls.conn.send_close_notify();
    Ok(tls.flush()?)
}

#[allow(deprecated, reason = "`ring` has no post-quantum groups, and this shows X25519 alone")]
fn main() -> Result<(), Failure> {
    let identity = rcgen::generate_simple_self_signed(["localhost".to_string()])?;
    let key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
    let server = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()))
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.der().clone()], key.into())?;

    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone())?;
    let provider = CryptoProvider { kx_groups: vec![&X25519], ..ring::default_provider() };
    let client = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let socket = TcpStream::connect(listener.local_addr()?)?;
    let server = std::thread::spawn(move || serve(&listener, server));

    let connection = ClientConnection::new(Arc::new(client), "localhost".try_into()?)?;
    let (mut tls, mut answer) = (StreamOwned::new(connection, socket), String::new());
    tls.write_all(b"hello")?;
    tls.read_to_string(&mut answer)?;
    server.join().expect("the server does not panic")?;

    let group = tls.conn.negotiated_key_exchange_group().ok_or("no key exchange")?.name();
    println!("agreed by {group:?}; the server said {answer}");
    assert_eq!((group, answer.as_str()), (NamedGroup::X25519, "HELLO"));
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
