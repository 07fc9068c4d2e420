//! Protected keys. The input is read as a file, and again as a line's bytes with a sound checksum.

use qdsa::file::{self, Kind, ProtectedKey};
use qdsa::x25519::StaticSecret;
use sha3::{Shake128, digest::ExtendableOutput};

const SEED: &str = include_str!("../seeds/protected/cheap");
const PASSWORD: &[u8] = b"correct horse";

pub fn run(data: &[u8]) {
    if let Ok(key) = ProtectedKey::from_file_bytes(data) {
        assert!(file::identify(data).is_ok_and(|header| header.kind != Kind::PublicKey));
        let line = key.to_string();
        assert_eq!(line.parse::<ProtectedKey>().unwrap().to_string(), line);
    }

    let (header, digits) = SEED.trim_end().rsplit_once(' ').unwrap();
    let honest = file::Bare::Hex.decode(&digits.as_bytes()[..digits.len() - 8]).unwrap();
    let mut body = honest.to_vec();
    for [place, flips] in data.as_chunks().0.iter().take(4) {
        body[usize::from(*place) % honest.len()] ^= flips;
    }
    let mut checksum = [0; 4];
    Shake128::digest_xof([b"qDSA protected key\0curve25519\0", &body[..]].concat(), &mut checksum);
    let line = format!("{header} {}{}", crate::hex(&body), crate::hex(&checksum));
    let Ok(key) = line.parse::<ProtectedKey>() else { return assert_ne!(body, *honest) };
    let [memory, passes] = [2, 6].map(|at| u32::from_be_bytes(*body[at..].first_chunk().unwrap()));
    assert!(memory <= 1 << 20 && u64::from(memory) * u64::from(passes) <= 4 << 20);
    if memory <= 256 {
        assert_eq!(key.unlock::<StaticSecret>(PASSWORD).is_ok(), body == *honest);
    }
}
