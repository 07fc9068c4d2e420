//! Signed tokens in a service: one server issues them, and others check them with its public key.
//!
//! A token is `USER.EXPIRY.SIGNATURE`, with the expiry in Unix seconds and the signature in hex.

use qdsa::{KeyPair, PublicKey, Signature, VerifyingView, batch};
use std::error::Error;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

/// Nothing that the key signs in another context, or in none, can pass as a token.
const CONTEXT: &[u8] = b"example.org session token v1";

fn issue(key: &KeyPair, user: &str, expiry: u64) -> String {
    let claims = format!("{user}.{expiry}");
    format!("{claims}.{:x}", key.sign_with_context(CONTEXT, claims.as_bytes()))
}

/// A token whose signature has not been checked.
struct Unchecked<'a> {
    user: &'a str,
    claims: &'a [u8],
    signature: Signature,
}

fn parse(token: &str, now: u64) -> Result<Unchecked<'_>, Box<dyn Error>> {
    let (claims, signature) = token.rsplit_once('.').ok_or("no signature")?;
    let (user, expiry) = claims.rsplit_once('.').ok_or("no expiry")?;
    if expiry.parse::<u64>()? <= now {
        return Err("expired".into());
    }
    Ok(Unchecked { user, claims: claims.as_bytes(), signature: Signature::from_hex(signature)? })
}

/// The user whom a token names.
fn check<'a>(issuer: &VerifyingView, token: &'a str, now: u64) -> Result<&'a str, Box<dyn Error>> {
    let token = parse(token, now)?;
    issuer.verify(token.claims, &token.signature)?;
    Ok(token.user)
}

fn main() -> Result<(), Box<dyn Error>> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs();

    // A real issuer loads its key at start-up, with `KeyPair::from_file_bytes`. Threads share it.
    let key = Arc::new(KeyPair::generate()?);
    let workers = ["alice", "bob", "carol"].map(|user| {
        let key = Arc::clone(&key);
        std::thread::spawn(move || issue(&key, user, now + 3600))
    });
    let mut tokens = workers.map(|worker| worker.join().expect("issuing does not panic"));
    println!("{}", tokens[0]);

    // The other servers parse the public key once, from their configuration, and prepare it.
    let prepared = key.public_key().to_string().parse::<PublicKey>()?.prepare();
    let issuer = prepared.in_context(CONTEXT);
    println!("accepted: {}", check(&issuer, &tokens[0], now)?);
    println!("two hours on: {}", check(&issuer, &tokens[0], now + 7200).expect_err("it expired"));

    // Under load, check many at once. Each gets its own verdict.
    tokens[1] = tokens[1].replace("bob", "root");
    let queue = tokens.iter().map(|token| parse(token, now)).collect::<Result<Vec<_>, _>>()?;
    let items: Vec<_> = queue.iter().map(|t| (&issuer, t.claims, &t.signature)).collect();
    let verdicts = batch::verify(&items);
    for (token, verdict) in queue.iter().zip(&verdicts) {
        println!("{}: {}", token.user, if verdict.is_ok() { "accepted" } else { "refused" });
    }
    assert_eq!(verdicts, [Ok(()), Err(qdsa::Error::SignatureMismatch), Ok(())]);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
