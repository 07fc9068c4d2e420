//! X25519 keys as the `age` program spells them. The adapter's tests compare them with age's own.

use qdsa::x25519::{PublicKey, StaticSecret};
use qdsa::{Error, ForeignKey, LineFault, Malformed, any, file};

fn at(number: u32, fault: LineFault) -> Error {
    Malformed::Line { number, fault }.into()
}

fn lines(byte: u8) -> (StaticSecret, String, String) {
    let key = StaticSecret::from_bytes(&[byte; 32]);
    let (identity, recipient) = (key.to_age_identity(), key.public_key().to_age_recipient());
    (key, identity.to_string(), recipient)
}

#[test]
fn the_example_of_ages_specification() {
    let (key, identity, recipient) = lines(0x42);
    assert_eq!(identity, format!("AGE-SECRET-KEY-1{}GFPQ4EGAEX", "GFPYYSJZ".repeat(6)));
    assert_eq!(recipient, "age1zvkyg2lqzraa2lnjvqej32nkuu0ues2s82hzrye869xeexvn73equnujwj");
    assert_eq!((identity.parse(), recipient.parse()), (Ok(key.clone()), Ok(*key.public_key())));
}

#[test]
fn files_as_age_and_people_write_them() {
    let (key, identity, recipient) = lines(1);
    for text in [
        format!("# created: 2026-01-01T00:00:00Z\r\n# public key: {recipient}\r\n{identity}\r\n"),
        format!("\u{feff}  \"{}\"  for backups", identity.to_lowercase()),
        format!("age1 keys, and age-plugin-x\n{recipient}\n{identity}\n{}", key.public_key()),
    ] {
        assert_eq!(StaticSecret::from_file_bytes(text.as_bytes()).as_ref(), Ok(&key));
        assert_eq!(any::KeyPair::from_file_bytes(text.as_bytes()), Ok(key.clone().into()));
    }
    let (other, _, second) = lines(2);
    let ring = file::read_ring(format!("{recipient}\n# Bob\n{second} bob\n").as_bytes());
    assert_eq!(ring, Ok(vec![*key.public_key(), *other.public_key()]));
    let both = format!("{recipient}\n{second}").parse::<PublicKey>();
    assert_eq!(both, Err(at(2, LineFault::Second)));
}

#[test]
fn any_change_to_a_digit_or_the_length_is_named() {
    let (_, identity, recipient) = lines(1);
    for line in [identity, recipient] {
        let mut damaged = vec![line[..line.len() - 1].to_string(), format!("{line}q")];
        for index in line.len() - 58..line.len() {
            for digit in
                ["q", "p", "b"].into_iter().filter(|d| !line[index..=index].eq_ignore_ascii_case(d))
            {
                damaged.push([&line[..index], digit, &line[index + 1..]].concat());
            }
        }
        for text in damaged {
            assert_eq!(file::identify(format!("\n{text}").as_bytes()), Err(at(2, LineFault::Age)));
        }
    }
}

#[test]
fn a_key_among_other_text_or_of_another_kind_is_refused() {
    let (key, identity, recipient) = lines(1);
    for text in [
        format!("KEY={identity}"),
        format!("Public key: {recipient}"),
        format!("{} {recipient}", key.public_key()),
    ] {
        assert_eq!(file::identify(text.as_bytes()), Err(at(1, LineFault::Stray)));
    }
    for prefix in ["age1pq1", "age1yubikey1", "AGE-SECRET-KEY-PQ-1", "AGE-PLUGIN-YUBIKEY-1"] {
        let outcome = file::identify(format!("{prefix}{}", "q".repeat(60)).as_bytes());
        assert_eq!(outcome, Err(Error::ForeignKey(ForeignKey::Other)), "{prefix}");
    }
}
