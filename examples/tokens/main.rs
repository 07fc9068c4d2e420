//! Signed tokens in a tokio service, which checks them in batches with the issuer's public key.
//!
//! It starts the service on the loopback interface, and shows it some tokens. With the argument
//! `load`, it measures what batching saves. The part to copy is `service.rs`.

mod ask;
mod load;
mod service;
mod token;

use cpu_time::ThreadTime;
use qdsa::{KeyPair, PreparedKey, PublicKey};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Serves on this thread while `client` runs on another. Gives the service's CPU time.
fn with_service(
    issuer: &Arc<PreparedKey>,
    batches: bool,
    client: impl FnOnce(SocketAddr) -> Result<()> + Send,
) -> Result<Duration> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))?;
    let (address, (done, when_done)) = (listener.local_addr()?, tokio::sync::oneshot::channel());
    runtime.spawn(service::serve(listener, Arc::clone(issuer), batches));
    std::thread::scope(|scope| {
        let start = ThreadTime::now();
        scope.spawn(move || done.send(client(address)));
        runtime.block_on(when_done)??;
        Ok(start.elapsed())
    })
}

/// A good token, a forged one, an expired one, and a line that is no token.
fn show(key: &KeyPair, issuer: &Arc<PreparedKey>, batches: bool) -> Result<()> {
    let users = ["alice", "bob", "carol", "dave", "erin"].map(String::from);
    let mut tokens = token::issue(key, &users, token::now() + 3600);
    tokens[1] = tokens[1].replace("bob", "root");
    tokens.extend(token::issue(key, &["frank".into()], token::now() - 1));
    tokens.push("let me in".into());
    with_service(issuer, batches, |address| {
        let mut stream = TcpStream::connect(address)?;
        ask::send(&mut stream, &tokens)?;
        let answers = ask::receive(&mut stream, tokens.len())?;
        for (token, answer) in tokens.iter().zip(&answers) {
            println!("{answer:>8}: {token:.40}");
        }
        let accepted = Vec::from_iter(answers.iter().map(|answer| answer == "accepted"));
        assert_eq!(accepted, [true, false, true, true, true, false, false]);
        Ok(())
    })
    .map(drop)
}

/// A real issuer loads its key with `KeyPair::from_file_bytes`. The service parses the public key
/// once, from its configuration, and prepares it.
fn keys() -> Result<(KeyPair, Arc<PreparedKey>)> {
    let key = KeyPair::generate()?;
    let issuer = key.public_key().to_string().parse::<PublicKey>()?.prepare();
    Ok((key, Arc::new(issuer)))
}

fn main() -> Result<()> {
    let (key, issuer) = keys()?;
    match std::env::args().nth(1).as_deref() {
        None => show(&key, &issuer, true),
        Some("load") => load::report(&issuer, |count| {
            let users = Vec::from_iter((0..count).map(|number| format!("user{number}")));
            token::issue(&key, &users, token::now() + 3600)
        }),
        Some(_) => Err("usage: tokens [load]".into()),
    }
}

#[test]
fn the_answers_are_the_same_with_batches_and_without() -> Result<()> {
    let (key, issuer) = keys()?;
    show(&key, &issuer, true)?;
    show(&key, &issuer, false)
}

#[test]
fn each_connection_gets_its_own_answers_however_its_lines_are_cut() -> Result<()> {
    use std::io::Write;

    let (key, issuer) = keys()?;
    let good = token::issue(&key, &["alice".into()], token::now() + 3600).remove(0);
    let line = |i: usize| good.replace("alice", ["alice", "root"][i % 2]) + "\r\n";
    with_service(&issuer, true, |address| {
        let mut streams = Vec::new();
        for i in 0..70 {
            streams.push(TcpStream::connect(address)?);
            streams[i].write_all(&line(i).as_bytes()[..i])?;
        }
        for (i, stream) in streams.iter_mut().enumerate() {
            stream.write_all(&line(i).as_bytes()[i..])?;
        }
        for (i, stream) in streams.iter_mut().enumerate() {
            assert_eq!(ask::receive(stream, 1)?, [["accepted", "refused"][i % 2]]);
        }
        streams[0].write_all(&[b'x'; 16 << 10])?;
        assert!(ask::receive(&mut streams[0], 1)?.is_empty());
        Ok(())
    })
    .map(drop)
}
