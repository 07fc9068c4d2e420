//! Secret keys under a password.

use crate::support::{Broken, Fixed, key, manglings, shake, to_hex};
use qdsa::file::{self, Kind, ProtectedKey};
use qdsa::x25519::{PublicKey, StaticSecret};
use qdsa::{Curve, Curve25519, Error, GaudrySchost, KeyPair, Kl2663, Malformed};

const PASSWORD: &[u8] = b"correct horse";
/// Python's `cryptography` made these two from docs/key-files.md. This has the writer's costs.
const USUAL: &str = "qdsa-protected-secret-key curve25519 \
    01010001000000000003000000045a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a8f40c5adb68f2562\
    4ae5b214ea767a6ec94d829d3d7b5e1ad1ba6f3e2138285f6fe53f145972d4a56663420b7f46\
    d99903683c92df1d39fa99ad9fba3c6cfe8248fb9f46bc365dde9711edd91ff2cb039454536a";
/// This has the least costs.
const CHEAP: &str = "qdsa-protected-secret-key curve25519 \
    01010000000800000001000000015a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a8f40c5adb68f2562\
    4ae5b214ea767a6ec94d829d3d7b5e1ad1ba6f3e2138285f897b757b49b93e65c012c1905531\
    f83ac076aab675f3996e7b7c44e94c570d28bd909bc707b2b6961aa94cc28894de6e65b76edb";

fn secret() -> StaticSecret {
    StaticSecret::from_bytes(&std::array::from_fn(|index| index as u8))
}

/// The cheap key with other bytes in one place, and a checksum to match.
fn altered(at: usize, bytes: &[u8]) -> Result<ProtectedKey, Error> {
    let (header, digits) = CHEAP.rsplit_once(' ').unwrap();
    let mut body = kummer_testkit::vectors::hex(&digits[..digits.len() - 8]);
    body[at..at + bytes.len()].copy_from_slice(bytes);
    let checksum = shake::<4>(&[b"qDSA protected key\0curve25519\0", &body]);
    format!("{header} {}{}", to_hex(&body), to_hex(&checksum)).parse()
}

#[test]
fn the_bytes_are_those_of_another_implementation() {
    let written = secret().protect_with_rng(&mut Fixed(vec![0x5A]), PASSWORD).unwrap();
    assert_eq!(written.to_string(), USUAL);
    let any = qdsa::any::KeyPair::from(secret());
    let written = any.protect_with_rng(&mut Fixed(vec![0x5A]), PASSWORD).unwrap();
    assert_eq!((written.to_string(), written.unlock(PASSWORD)), (USUAL.into(), Ok(any)));
    for contents in manglings(CHEAP) {
        assert_eq!(file::identify(&contents).unwrap().kind, Kind::ProtectedKey);
        let protected = ProtectedKey::from_file_bytes(&contents).unwrap();
        assert_eq!(protected.header().kind, Kind::X25519SecretKey);
        assert_eq!(protected.public_key::<PublicKey>().as_ref(), Ok(secret().public_key()));
        assert_eq!(protected.unlock(PASSWORD), Ok(secret()));
    }
}

#[test]
fn keys_of_each_length_come_back() {
    fn round_trip<C: Curve>(password: &[u8]) -> String {
        let key = key::<C>(1);
        let line = key.protect(password).unwrap().to_string();
        assert!(!line.contains(&to_hex(&key.as_seed()[..4])));
        let protected: ProtectedKey = line.parse().unwrap();
        assert_eq!((protected.header().kind, protected.header().curve), (Kind::SecretKey, C::NAME));
        assert_eq!(protected.unlock(password), Ok(key));
        line
    }
    round_trip::<Kl2663>("pass\0wörd".as_bytes());
    assert_ne!(round_trip::<GaudrySchost>(b"\xff"), round_trip::<GaudrySchost>(b"\xff"));
}

#[test]
fn a_password_is_one_however_its_letters_are_composed() {
    let [composed, decomposed] = ["caf\u{e9}", "cafe\u{301}"].map(|password| {
        secret().protect_with_rng(&mut Fixed(vec![1]), password.as_bytes()).unwrap()
    });
    assert_eq!(composed.to_string(), decomposed.to_string());
    assert_eq!(composed.unlock("cafe\u{301}".as_bytes()), Ok(secret()));
    assert_eq!(composed.unlock::<StaticSecret>(b"cafe"), Err(Error::WrongPassword));
}

/// The normaliser allocates, and would abort where memory is short.
#[test]
fn a_password_of_over_64_kib_is_taken_as_it_is() {
    const SHORTER: &str = "qdsa-protected-secret-key curve25519 \
        01010000000800000001000000015a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a8f40c5adb68f2562\
        4ae5b214ea767a6ec94d829d3d7b5e1ad1ba6f3e2138285f3dc4009dcb7f881a054967496d3f\
        236776bedce4cb8104ae6cbe7cc092922a935c4de45825eb8824fe8e263571e69e578d5e54a9";
    const LONGER: &str = "qdsa-protected-secret-key curve25519 \
        01010000000800000001000000015a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a8f40c5adb68f2562\
        4ae5b214ea767a6ec94d829d3d7b5e1ad1ba6f3e2138285f0f65bc01b6412b33bfc01eec936b\
        dedc927cbe5a9257c7bc46c3a56a96c9a13c7e59d621b6046d626766942acad6b0271061f02d";
    let unlock = |line: &str, letters: usize, end: &str| {
        line.parse::<ProtectedKey>()?.unlock(("a".repeat(letters) + end).as_bytes())
    };
    assert_eq!(unlock(SHORTER, (64 << 10) - 3, "e\u{301}"), Ok(secret()));
    assert_eq!(unlock(LONGER, (64 << 10) - 2, "e\u{301}"), Err(Error::WrongPassword));
    assert_eq!(unlock(LONGER, (64 << 10) - 2, "\u{e9}"), Ok(secret()));
}

#[test]
fn each_fault_is_named() {
    let protected: ProtectedKey = CHEAP.parse().unwrap();
    for password in [&b""[..], b"correct horse\n", b"Correct horse"] {
        assert_eq!(protected.unlock::<StaticSecret>(password), Err(Error::WrongPassword));
    }
    let wrong_kind = Error::WrongKind { expected: Kind::SecretKey, found: Kind::X25519SecretKey };
    assert_eq!(protected.unlock::<KeyPair<Curve25519>>(PASSWORD), Err(wrong_kind));
    assert_eq!(CHEAP.parse::<StaticSecret>(), Err(Error::PasswordNeeded));
    assert_eq!(CHEAP.parse::<KeyPair>(), Err(Error::PasswordNeeded));
    let with_public = format!("{}\n{CHEAP}", secret().public_key());
    assert_eq!(with_public.parse::<StaticSecret>(), Err(Error::PasswordNeeded));
    assert!(with_public.parse::<ProtectedKey>().is_ok());
    assert_eq!(altered(0, &[2]).err(), Some(Malformed::Version.into()));
    assert_eq!(altered(1, &[2]).err(), Some(Malformed::Version.into()));
    assert_eq!(secret().protect_with_rng(&mut Broken, PASSWORD).err(), Some(Error::Randomness));
    assert_eq!(secret().protect(b"").err(), Some(Error::EmptyPassword));
    assert!(!format!("{protected:?}").contains("5a5a"));
}

#[test]
fn damage_is_not_taken_for_a_wrong_password() {
    for at in CHEAP.rfind(' ').unwrap() + 1..CHEAP.len() {
        let mut bytes = CHEAP.as_bytes().to_vec();
        bytes[at] = if bytes[at] == b'0' { b'1' } else { b'0' };
        assert!(matches!(ProtectedKey::from_file_bytes(&bytes), Err(Error::Malformed(_))), "{at}");
        assert!(CHEAP[..at].parse::<ProtectedKey>().is_err());
    }
    let other_curve = CHEAP.replace("curve25519", "kl25519").parse::<ProtectedKey>();
    assert_eq!(other_curve.err(), Some(Malformed::Checksum.into()));
}

#[test]
fn a_change_that_mends_the_checksum_gives_no_key() {
    // The kind, the memory, the salt, the public key, the secret and the tag.
    for (at, byte) in [(1, 0), (5, 9), (14, 0), (30, 0), (62, 0), (109, 0)] {
        let unlocked = altered(at, &[byte]).unwrap().unlock::<StaticSecret>(PASSWORD);
        assert_eq!(unlocked, Err(Error::WrongPassword), "{at}");
    }
}

#[test]
fn costs_are_judged_before_any_work() {
    let with = |costs: [u32; 3]| altered(2, costs.map(u32::to_be_bytes).as_flattened()).err();
    for costs in [[1 << 20, 4, 16], [1 << 18, 16, 1], [8, 1, 1]] {
        assert_eq!(with(costs), None, "{costs:?}");
    }
    let too_high =
        [[u32::MAX; 3], [(1 << 20) + 1, 1, 1], [1 << 20, 5, 1], [64, 17, 1], [999, 1, 17]];
    for costs in too_high.into_iter().chain([[0, 1, 1], [8, 0, 1], [8, 1, 0], [8, 1, 2]]) {
        assert_eq!(with(costs), Some(Malformed::Costs.into()), "{costs:?}");
    }
}
