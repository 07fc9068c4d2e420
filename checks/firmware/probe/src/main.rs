//! Runs the operations that a host asks for, and measures each. `host/probe.py` is the other end.
//!
//! The input is sessions: a curve's number, requests, and a zero. A request is an operation's
//! number and three strings, each after its 16-bit length. The reply is a measurement, and a
//! string after its 8-bit length.
#![no_std]
#![no_main]
#![cfg_attr(all(target_arch = "avr", kummer_taint), feature(asm_experimental_arch))]

#[cfg(feature = "extras")]
mod extras;
#[cfg(all(feature = "extras", not(target_pointer_width = "64")))]
mod kernels;
mod platform;

use platform::{measure, read_byte, write_byte};
use qdsa::{Curve, Error, KeyPair, PublicKey, Signature};

const DERIVE: u8 = 1;
const SIGN: u8 = 2;
const PARSE: u8 = 3;
const VERIFY: u8 = 4;
const AGREE: u8 = 5;

fn run() -> ! {
    loop {
        match read_byte() {
            #[cfg(feature = "gaudry-schost")]
            1 => serve::<qdsa::GaudrySchost>(),
            #[cfg(feature = "curve25519")]
            2 => serve::<qdsa::Curve25519>(),
            #[cfg(feature = "kl2519")]
            3 => serve::<qdsa::Kl2519>(),
            #[cfg(feature = "kl25519")]
            4 => serve::<qdsa::Kl25519>(),
            #[cfg(feature = "kl2663")]
            5 => serve::<qdsa::Kl2663>(),
            #[cfg(feature = "bkl251")]
            6 => serve::<qdsa::Bkl251>(),
            #[cfg(feature = "qcurve1271")]
            7 => serve::<qdsa::QCurve1271>(),
            other => platform::exit(other == 0),
        }
    }
}

#[inline(never)]
fn serve<C: Curve>() {
    let (mut key, mut parsed) = (None, Err(Error::Encoding));
    let buffers = &mut ([0; 168], [0; 72], [0; 400]);
    while let operation @ 1.. = read_byte() {
        let (first, second) = (read(&mut buffers.0), read(&mut buffers.1));
        let message = read(&mut buffers.2);
        match (operation, &key) {
            (DERIVE, _) => {
                let derived = measure(|| KeyPair::<C>::from_seed(array(first)));
                reply(key.insert(derived).public_key().as_bytes());
            }
            (SIGN, Some(key)) => reply(measure(|| key.sign(message)).as_bytes()),
            (PARSE, _) => {
                parsed = measure(|| {
                    Ok((PublicKey::<C>::from_bytes(first)?, Signature::from_bytes(second)))
                });
                reply(&[parsed.is_ok().into()]);
            }
            (VERIFY, _) => reply(&[match &parsed {
                Ok((public, Ok(signature))) => {
                    measure(|| public.verify(message, signature).is_ok()).into()
                }
                _ => measure(|| 0),
            }]),
            (AGREE, Some(key)) => match &parsed {
                Ok((peer, _)) => reply(measure(|| key.diffie_hellman(peer)).as_bytes()),
                Err(_) => platform::exit(false),
            },
            #[cfg(feature = "extras")]
            _ => extras::serve(operation, key.as_ref(), first, second, message),
            #[cfg(not(feature = "extras"))]
            _ => platform::exit(false),
        }
    }
}

#[inline(never)]
fn read(buffer: &mut [u8]) -> &[u8] {
    let length = u16::from_le_bytes([read_byte(), read_byte()]);
    let Some(string) = buffer.get_mut(..length.into()) else { platform::exit(false) };
    string.fill_with(read_byte);
    string
}

fn array<const N: usize>(string: &[u8]) -> &[u8; N] {
    string.try_into().unwrap_or_else(|_| platform::exit(false))
}

#[inline(never)]
fn reply(string: &[u8]) {
    write_byte(string.len() as u8);
    string.iter().copied().for_each(write_byte);
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    platform::exit(false)
}
