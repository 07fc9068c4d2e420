//! `sensor_host KEY DEVICE_PUB COMMAND...`: the host of the firmware in `examples/firmware/sensor`,
//! which COMMAND runs with its serial line as standard input and output.

use qdsa::{Curve, Curve25519, GaudrySchost, KeyPair, PublicKey, Signature, file};
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::{env, error::Error, fs};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Each message follows a byte with its length.
struct Link(Child);

impl Link {
    fn send(&mut self, message: &[u8]) -> Outcome {
        let input = self.0.stdin.as_mut().ok_or("the device has no input")?;
        Ok(input.write_all(&[&[message.len().try_into()?], message].concat())?)
    }

    /// None if the device has stopped.
    fn receive(&mut self) -> Outcome<Option<Vec<u8>>> {
        let (output, mut length) = (self.0.stdout.as_mut().ok_or("the device has no output")?, [0]);
        if output.read(&mut length)? == 0 {
            return Ok(None);
        }
        let mut message = vec![0; length[0].into()];
        output.read_exact(&mut message)?;
        Ok(Some(message))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}

fn serve<C: Curve>(key: &[u8], device: &[u8], link: &mut Link) -> Outcome {
    let (key, device) =
        (KeyPair::<C>::from_file_bytes(key)?, PublicKey::<C>::from_file_bytes(device)?);
    let protocol = format!("Noise_XK_{}_ChaChaPoly_SHA256", qdsa_noise::name::<C>());
    let builder = qdsa_noise::builder(&protocol, &key)?.prologue(b"example.org sensor v1")?;
    let (mut handshake, buffer) = (builder.build_responder()?, &mut [0; 255]);
    while !handshake.is_handshake_finished() {
        if handshake.is_my_turn() {
            let length = handshake.write_message(&[], buffer)?;
            link.send(&buffer[..length])?;
        } else {
            handshake.read_message(&link.receive()?.ok_or("the device hung up")?, buffer)?;
        }
    }
    if handshake.get_remote_static() != Some(device.as_bytes()) {
        return Err("the device is not the one that was enrolled".into());
    }

    let mut session = handshake.into_transport_mode()?;
    let length = session.write_message(b"read", buffer)?;
    link.send(&buffer[..length])?;
    let mut receive = || -> Outcome<Option<Vec<u8>>> {
        let Some(message) = link.receive()? else { return Ok(None) };
        let length = session.read_message(&message, buffer)?;
        Ok(Some(buffer[..length].to_vec()))
    };
    let reading = receive()?.ok_or("the device sent no reading")?;
    let signature = receive()?.map(|bytes| Signature::from_bytes(&bytes)).transpose()?;
    if let Some(signature) = &signature {
        device.verify_with_context(b"example.org reading v1", &reading, signature)?;
    }
    let state = if signature.is_some() { "signed" } else { "with no signature," };
    Ok(writeln!(io::stdout(), "{}, {state} by {}", reading.escape_ascii(), device.fingerprint())?)
}

fn main() -> Outcome {
    let arguments = Vec::from_iter(env::args_os().skip(1));
    let [key, device, program, rest @ ..] = &arguments[..] else {
        return Err("usage: sensor_host KEY DEVICE_PUB COMMAND...".into());
    };
    let (key, device) = (qdsa::zeroize::Zeroizing::new(fs::read(key)?), fs::read(device)?);
    let mut command = Command::new(program);
    let link = &mut Link(command.args(rest).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
    if file::identify(&key)?.curve == Curve25519::NAME {
        serve::<Curve25519>(&key, &device, link)
    } else {
        serve::<GaudrySchost>(&key, &device, link)
    }
}
