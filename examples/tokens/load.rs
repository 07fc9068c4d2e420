//! What batching saves: the service's CPU time for a token, at several loads.

use crate::{Result, ask, with_service};
use qdsa::PreparedKey;
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

/// Connections, and the tokens that each sends before it reads their answers.
const LOADS: [(usize, usize); 8] =
    [(1, 1), (2, 1), (4, 1), (8, 1), (16, 1), (32, 1), (128, 1), (8, 32)];
const TOKENS: usize = 4096;
/// Other load only adds time, so a figure is the least of these.
const RUNS: usize = 7;

/// Keeps every connection busy until all the tokens are answered.
fn drive(
    address: SocketAddr,
    tokens: &[String],
    (connections, depth): (usize, usize),
) -> Result<()> {
    let mut streams = Vec::new();
    for _ in 0..connections {
        streams.push(TcpStream::connect(address)?);
    }
    let requests = Vec::from_iter(tokens.chunks(depth));
    for turn in 0..requests.len() + connections {
        let stream = &mut streams[turn % connections];
        if turn >= connections {
            assert!(ask::receive(stream, depth)?.iter().all(|answer| answer == "accepted"));
        }
        if let Some(request) = requests.get(turn) {
            ask::send(stream, request)?;
        }
    }
    Ok(())
}

pub fn report(issuer: &Arc<PreparedKey>, issue: impl Fn(usize) -> Vec<String>) -> Result<()> {
    let tokens = issue(TOKENS);
    println!(
        "The service's CPU time for a token, on one thread with {}.\n",
        qdsa::Backend::active()
    );
    println!("| Connections | Tokens at once on each | No batching | Batching | Ratio |");
    println!("|---|---|---|---|---|");
    for load @ (connections, depth) in LOADS {
        let mut least = [Duration::MAX; 2];
        for batches in [false, true].repeat(RUNS) {
            let time = with_service(issuer, batches, |address| drive(address, &tokens, load))?;
            least[usize::from(batches)] = least[usize::from(batches)].min(time);
        }
        let [alone, batched] = least.map(|time| time.as_secs_f64() * 1e6 / TOKENS as f64);
        let ratio = batched / alone;
        println!("| {connections} | {depth} | {alone:.1} µs | {batched:.1} µs | {ratio:.2} |");
    }
    Ok(())
}
