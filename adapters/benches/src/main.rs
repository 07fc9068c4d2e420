//! What `scripts/speed handshakes` runs: both ends of a whole handshake, in one thread, with no socket.

use qdsa::{Curve, Curve25519, GaudrySchost, KeyPair};
use rustls::client::Resumption;
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ClientConfig, ClientConnection, Connection, NamedGroup, RootCertStore};
use rustls::{ServerConfig, ServerConnection};
use snow::Builder;
use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Handshake = Box<dyn Fn() -> Outcome>;

/// TLS 1.3 with a P-256 certificate, and no resumption.
fn tls(mut provider: CryptoProvider, group: NamedGroup) -> Outcome<Handshake> {
    provider.kx_groups.retain(|each| [group, NamedGroup::X25519].contains(&each.name()));
    let identity = rcgen::generate_simple_self_signed(["localhost".into()])?;
    let (provider, mut roots) = (Arc::new(provider), RootCertStore::empty());
    roots.add(identity.cert.der().clone())?;
    let key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
    let mut server = ServerConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.der().clone()], key.into())?;
    let mut client = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    (server.send_tls13_tickets, client.resumption) = (0, Resumption::disabled());
    let (server, client) = (Arc::new(server), Arc::new(client));
    Ok(Box::new(move || {
        let from =
            &mut Connection::from(ClientConnection::new(client.clone(), "localhost".try_into()?)?);
        let to = &mut Connection::from(ServerConnection::new(server.clone())?);
        let (mut ends, mut wire) = ([from, to], Vec::new());
        while ends.iter().any(|end| end.is_handshaking()) {
            wire.clear();
            ends[0].write_tls(&mut wire)?;
            ends[1].read_tls(&mut &wire[..])?;
            ends[1].process_new_packets()?;
            ends.reverse();
        }
        assert_eq!(ends[0].negotiated_key_exchange_group().map(|group| group.name()), Some(group));
        Ok(())
    }))
}

fn noise(client: Builder<'_>, server: Builder<'_>) -> Outcome {
    let (mut ends, wire) =
        ([&mut client.build_initiator()?, &mut server.build_responder()?], &mut [0; 256]);
    while !ends[0].is_handshake_finished() {
        let length = ends[0].write_message(&[], wire)?;
        ends[1].read_message(&wire[..length], &mut [])?;
        ends.reverse();
    }
    Ok(())
}

fn our_noise<C: Curve>() -> Outcome<Handshake> {
    let keys = [KeyPair::<C>::generate()?, KeyPair::generate()?];
    let protocol = format!("Noise_XX_{}_ChaChaPoly_BLAKE2s", qdsa_noise::name::<C>());
    Ok(Box::new(move || {
        noise(qdsa_noise::builder(&protocol, &keys[0])?, qdsa_noise::builder(&protocol, &keys[1])?)
    }))
}

fn stock_noise() -> Outcome {
    let end =
        |key| Builder::new("Noise_XX_25519_ChaChaPoly_BLAKE2s".parse()?).local_private_key(key);
    noise(end(&[1; 32])?, end(&[2; 32])?)
}

/// The median of each handshake in microseconds, with `gap` of scalar work before every one.
fn medians(handshakes: &[&Handshake], gap: Duration) -> Outcome<Vec<f64>> {
    let mut times = vec![Vec::new(); handshakes.len()];
    for _ in 0..20 {
        for (handshake, times) in handshakes.iter().zip(&mut times) {
            for _ in 0..25 {
                let start = Instant::now();
                while start.elapsed() < gap {
                    (0..500).fold(3_u64, |word, _| black_box(word.wrapping_mul(word) + 2));
                }
                let start = Instant::now();
                handshake()?;
                times.push(start.elapsed());
            }
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    Ok(times.iter().map(|times| times[times.len() / 2].as_secs_f64() * 1e6).collect())
}

fn main() -> Outcome {
    let ours = || qdsa_rustls::with_key_exchange(aws_lc_rs::default_provider());
    let both =
        |group| Outcome::Ok([tls(aws_lc_rs::default_provider(), group)?, tls(ours(), group)?]);
    let rows = [
        ("TLS, X25519MLKEM768", both(NamedGroup::X25519MLKEM768)?),
        ("TLS, X25519", both(NamedGroup::X25519)?),
        ("Noise XX, `25519`", [Box::new(stock_noise), our_noise::<Curve25519>()?]),
        ("Noise XX, the surface", [Box::new(stock_noise), our_noise::<GaudrySchost>()?]),
    ];
    println!(
        "| Handshake | In a loop: stock | Ours | Ratio | After 1 ms of work: stock | Ours | Ratio |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (name, pair) in &rows {
        print!("| {name} |");
        for gap in [Duration::ZERO, Duration::from_millis(1)] {
            let times = medians(&pair.each_ref(), gap)?;
            print!(" {:.0} µs | {:.0} µs | {:.2} |", times[0], times[1], times[1] / times[0]);
        }
        println!();
    }
    Ok(())
}
