//! What the tests share.

use kummer_testkit::Random;
use qdsa::rand_core::{Infallible, TryCryptoRng, TryRng, utils::next_word_via_fill};
use qdsa::{Curve, KeyPair};

/// Makes a test of each generic function on each curve.
macro_rules! on_each_curve {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            on_each_curve!(@ $test:
                gaudry_schost GaudrySchost, curve25519 Curve25519, kl2519 Kl2519, kl25519 Kl25519,
                kl2663 Kl2663, bkl251 Bkl251, qcurve1271 QCurve1271);
        }
    )*};
    (@ $test:ident: $($name:ident $curve:ident),*) => {$(
        #[test]
        fn $name() {
            super::$test::<qdsa::$curve>();
        }
    )*};
}

pub fn key<C: Curve>(number: u64) -> KeyPair<C> {
    KeyPair::from_seed(&Random(number).bytes())
}

/// A generator that gives these bytes, round and round.
pub struct Fixed(pub Vec<u8>);

impl TryRng for Fixed {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for byte in bytes {
            *byte = self.0[0];
            self.0.rotate_left(1);
        }
        Ok(())
    }
}

impl TryCryptoRng for Fixed {}

/// A generator that always fails.
pub struct Broken;

impl TryRng for Broken {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Self::Error> {
        Err(std::fmt::Error)
    }
}

impl TryCryptoRng for Broken {}

pub fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// SHAKE128 of the pieces, by the `sha3` crate.
pub fn shake<const N: usize>(pieces: &[&[u8]]) -> [u8; N] {
    let mut output = [0; N];
    <sha3::Shake128 as sha3::digest::ExtendableOutput>::digest_xof(pieces.concat(), &mut output);
    output
}

/// What tools do to a text file without changing its meaning, letter case and wrapping aside.
pub fn manglings(text: &str) -> Vec<Vec<u8>> {
    let text = text.trim_end();
    let texts = [
        text.to_string(),
        format!("{text}\n"),
        format!("\u{feff}{text}\r\n").replace('\n', "\r\n"),
        format!("{text}\n").replace('\n', "\r"),
        format!("\n\n# Zoë's key - 2 of 3\n  # qdsa-public-key kl2519 00\n{text}\n\n# the end"),
        format!("\t  {}  \n\n", text.replace(' ', " \t ").replace('\n', "  \n\n    ")),
    ];
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let mut all: Vec<Vec<u8>> = texts.iter().map(|text| text.clone().into_bytes()).collect();
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked = texts.iter().map(|text| format!("\u{feff}{}", text.replace('\u{feff}', "")));
        all.extend(marked.map(|text| utf16(&text, unit)));
    }
    all
}
