//! A Noise XX handshake through `snow`, with this library's Diffie-Hellman.

use qdsa::KeyPair;
use qdsa_noise::snow::{self, HandshakeState};
use std::error::Error;

/// With a key on Curve25519, put `25519` here: that is standard Noise.
const PROTOCOL: &str = "Noise_XX_gaudryschost_ChaChaPoly_BLAKE2s";

fn send(from: &mut HandshakeState, to: &mut HandshakeState) -> Result<(), snow::Error> {
    let mut wire = [0; 256];
    let length = from.write_message(&[], &mut wire)?;
    to.read_message(&wire[..length], &mut []).map(drop)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (client_key, server_key): (KeyPair, KeyPair) = (KeyPair::generate()?, KeyPair::generate()?);
    let mut client = qdsa_noise::builder(PROTOCOL, &client_key)?.build_initiator()?;
    let mut server = qdsa_noise::builder(PROTOCOL, &server_key)?.build_responder()?;

    send(&mut client, &mut server)?; // -> e
    send(&mut server, &mut client)?; // <- e, ee, s, es
    send(&mut client, &mut server)?; // -> s, se

    // XX tells each side the other's key. Whether to trust that key is for the application.
    assert_eq!(client.get_remote_static(), Some(server_key.public_key().as_bytes()));
    assert_eq!(server.get_remote_static(), Some(client_key.public_key().as_bytes()));
    println!("the server is {}", server_key.public_key());

    let (mut client, mut server) = (client.into_transport_mode()?, server.into_transport_mode()?);
    let (mut wire, mut received) = ([0; 256], [0; 256]);
    let length = client.write_message(b"hello", &mut wire)?;
    let length = server.read_message(&wire[..length], &mut received)?;
    assert_eq!(&received[..length], b"hello");
    println!("the server decrypted {:?}", str::from_utf8(&received[..length])?);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
