//! A TLS 1.3 handshake on loopback, with this library's key exchange at both ends.

use rustls::crypto::CryptoProvider;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ClientConfig, ClientConnection, NamedGroup, RootCertStore};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[allow(deprecated, reason = "`ring` has no post-quantum group until it gets ours")]
fn provider() -> Arc<CryptoProvider> {
    qdsa_rustls::with_key_exchange(rustls::crypto::ring::default_provider()).into()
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

fn main() -> Result<(), Failure> {
    let identity = rcgen::generate_simple_self_signed(["localhost".to_string()])?;
    let key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
    let server = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.der().clone()], key.into())?;

    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone())?;
    let client = ClientConfig::builder_with_provider(provider())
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
    assert_eq!((group, answer.as_str()), (NamedGroup::X25519MLKEM768, "HELLO"));
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
