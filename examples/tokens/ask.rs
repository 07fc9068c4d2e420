//! The service's client.

use std::io::{BufRead, BufReader, Result, Write};
use std::net::TcpStream;

pub fn send(stream: &mut TcpStream, tokens: &[String]) -> Result<()> {
    stream.write_all((tokens.join("\n") + "\n").as_bytes())
}

/// The answers to all `count` tokens that are outstanding.
pub fn receive(stream: &mut TcpStream, count: usize) -> Result<Vec<String>> {
    BufReader::new(stream).lines().take(count).collect()
}
