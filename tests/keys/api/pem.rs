//! X25519 keys in PEM and DER, and both ways with OpenSSL.

use crate::files::on_line;
use crate::support::manglings;
use kummer_testkit::vectors::hex;
use qdsa::file::{self, Kind};
use qdsa::x25519::{PublicKey, StaticSecret};
use qdsa::{Curve25519, Error, ForeignKey, GaudrySchost, KeyPair, LineFault, Malformed};
use std::io::Write;
use std::process::{Command, Stdio};

const CERTIFICATE: &str = "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n";

fn secret() -> StaticSecret {
    StaticSecret::from_bytes(&kummer_testkit::Random(8).bytes())
}

/// A block in every layout, with the digits' case left alone.
fn layouts(pem: &str) -> Vec<Vec<u8>> {
    let [begin, digits, end] = pem.lines().collect::<Vec<_>>()[..] else { panic!() };
    let texts = [
        pem.to_string(),
        format!("{begin}{digits}{end}"),
        format!("{begin} {digits} {end}"),
        format!("{begin}\n{}\n{}\n{end}", &digits[..9], &digits[9..]),
        format!("Bag Attributes: my-key\n{pem}X25519 Private-Key:\n    00:01\n"),
        format!("friendlyName: team-beginners\n{pem}-- begin-again -"),
        format!("{CERTIFICATE}{pem}{CERTIFICATE}"),
        pem.replace('\n', "\\n"),
        format!("\"{}\"", pem.replace('\n', "\\r\\n")),
        pem.replace(' ', "\u{a0}"),
        pem.repeat(2),
    ];
    texts.iter().flat_map(|text| manglings(text)).collect()
}

#[test]
fn mangled_blocks_load() {
    let secret = secret();
    let public = secret.public_key();
    for contents in
        layouts(&secret.to_pkcs8_pem()).into_iter().chain([secret.to_pkcs8_der().to_vec()])
    {
        assert_eq!(StaticSecret::from_file_bytes(&contents).as_ref(), Ok(&secret));
        assert_eq!(file::identify(&contents).unwrap().kind, Kind::X25519SecretKey);
    }
    for contents in
        layouts(&public.to_public_key_pem()).into_iter().chain([public.to_public_key_der()])
    {
        assert_eq!(PublicKey::from_file_bytes(&contents), Ok(*public));
    }
}

#[test]
fn both_halves_of_a_key_load_from_one_file() {
    let secret = secret();
    let (private, public) = (secret.to_pkcs8_pem(), secret.public_key().to_public_key_pem());
    for both in [format!("{}{public}", *private), format!("{public}{}", *private)] {
        assert_eq!(file::identify(both.as_bytes()).unwrap().kind, Kind::X25519SecretKey);
        assert_eq!(both.parse().as_ref(), Ok(&secret));
        assert_eq!(both.parse().as_ref(), Ok(secret.public_key()));
    }
}

#[test]
fn der_loads_as_editors_java_and_ring_leave_it() {
    let secret = secret();
    let (private, public) = (&secret.as_bytes()[..], secret.public_key().as_bytes());
    let join = |head: &str, rest: &[&[u8]]| [hex(head), rest.concat()].concat();
    let ring = join("3053020101300506032b656e04220420", &[private, &hex("a123032100"), public]);
    let java = join("302e020100300706032b656e05000420", &[private]);
    for end in [&b""[..], b"\n", b"\r\n\r\n", b"\0"] {
        for der in [&secret.to_pkcs8_der()[..], &java, &ring] {
            assert_eq!(StaticSecret::from_file_bytes(&[der, end].concat()).as_ref(), Ok(&secret));
        }
        for head in ["302a300506032b656e032100", "302c300706032b656e0500032100"] {
            let loaded = PublicKey::from_file_bytes(&join(head, &[public, end]));
            assert_eq!(loaded.as_ref(), Ok(secret.public_key()));
        }
    }
    let ed25519 = [&ring[..11], &[0x70], &ring[12..]].concat();
    for (der, error) in [
        (ed25519, Error::ForeignKey(ForeignKey::Ed25519)),
        (hex("3080020103308006092a864886f70d010701"), Error::ForeignKey(ForeignKey::Pkcs12)),
        ([&java[..], b"x"].concat(), Malformed::Der.into()),
        ([&java[..], &ring].concat(), Malformed::SecondItem.into()),
        (join("302d300806032b656e020100032100", &[public]), Malformed::Der.into()),
    ] {
        assert_eq!(file::identify(&der), Err(error));
    }
}

#[test]
fn a_public_key_is_masked_and_reduced_as_rfc_7748_says() {
    let second_vector = "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493";
    for u in [second_vector, &format!("f6{}", "ff".repeat(31))] {
        let der = hex(&format!("302a300506032b656e032100{u}"));
        let expected = qdsa::x25519::x25519(*secret().as_bytes(), hex(u).try_into().unwrap());
        let mut peers =
            vec![PublicKey::from_public_key_der(&der), PublicKey::from_file_bytes(&der)];
        if u == second_vector {
            let digits = "MCowBQYDK2VuAyEA5SEPEnhoEdP0t5WdBTiuLDHb5xBvwDw+/EzVSccVpJM=";
            peers.push(
                format!("-----BEGIN PUBLIC KEY-----{digits}-----END PUBLIC KEY-----").parse(),
            );
        }
        for peer in peers {
            assert_eq!(secret().diffie_hellman(&peer.unwrap()).as_bytes(), expected);
        }
    }
}

#[test]
fn every_base64_digit_decodes() {
    for byte in 0..=255 {
        let secret = StaticSecret::from_bytes(&[byte; 32]);
        assert_eq!(StaticSecret::from_pkcs8_pem(&secret.to_pkcs8_pem()), Ok(secret));
    }
}

#[test]
fn each_fault_is_named() {
    let secret = secret();
    let (pem, der) = (secret.to_pkcs8_pem(), secret.to_pkcs8_der());
    let public = secret.public_key().to_public_key_pem();
    let other = StaticSecret::from_bytes(&[1; 32]);
    let other_public = other.public_key().to_public_key_pem();
    let wrong_kind = |expected, found| Error::WrongKind { expected, found };
    for (text, error) in [
        (public.clone(), wrong_kind(Kind::X25519SecretKey, Kind::PublicKey)),
        (format!("{}{}", *pem, *other.to_pkcs8_pem()), on_line(4, LineFault::Second)),
        (format!("{}{other_public}", *pem), on_line(4, LineFault::Second)),
        (format!("{}\n{}", *other.to_secret_text(), *pem), on_line(2, LineFault::Second)),
        (format!("{}{}", *pem, other.public_key()), on_line(4, LineFault::Second)),
        (format!("KEY='{}'", pem.replace('\n', "\\n")), on_line(1, LineFault::Stray)),
        (pem.replace("-----", "\u{2014}\u{2013}"), on_line(1, LineFault::Stray)),
        (pem.replace('\n', "\\\\n"), on_line(1, LineFault::Pem)),
        (CERTIFICATE.replace("MIIB", &other.to_secret_text()) + &pem, on_line(1, LineFault::Pem)),
        (pem.replace("PRIVATE", "RSA PRIVATE") + &pem, Error::ForeignKey(ForeignKey::Rsa)),
        (format!("{}{}", *pem, &pem[..60]), on_line(4, LineFault::Cut)),
        (format!("{CERTIFICATE}{}", pem.replace("MC4C", "MC*C")), on_line(4, LineFault::Pem)),
        (pem.replace("PRIVATE", "ENCRYPTED PRIVATE") + &public, Error::EncryptedKey),
        (CERTIFICATE.into(), Error::ForeignKey(ForeignKey::Certificate)),
        (pem.replace("MC4C", "MC*C"), on_line(1, LineFault::Pem)),
        (pem.replace("MC4C", "MC=C"), on_line(1, LineFault::Pem)),
        (pem.replace("MC4C", "MC8C"), Malformed::Der.into()),
        (pem.replace("END PRIVATE", "END PUBLIC"), on_line(1, LineFault::Pem)),
        (pem.replace("PRIVATE", "PUBLIC"), on_line(1, LineFault::Pem)),
    ] {
        assert_eq!(StaticSecret::from_pkcs8_pem(&text), Err(error), "{text}");
    }
    for length in "-----BEGIN PRIVATE KEY-".len()..pem.len() - "-----\n".len() {
        assert_eq!(StaticSecret::from_pkcs8_pem(&pem[..length]), Err(on_line(1, LineFault::Cut)));
    }
    for length in 3..der.len() {
        assert_eq!(StaticSecret::from_file_bytes(&der[..length]), Err(Malformed::Der.into()));
    }
    let private_found = |expected| wrong_kind(expected, Kind::X25519SecretKey);
    assert_eq!(PublicKey::from_public_key_pem(&pem), Err(private_found(Kind::PublicKey)));
    assert_eq!(PublicKey::from_public_key_der(&der), Err(private_found(Kind::PublicKey)));
    assert_eq!(pem.parse::<KeyPair<Curve25519>>(), Err(private_found(Kind::SecretKey)));
    let wrong_curve = Error::WrongCurve { expected: "gaudry-schost", found: "curve25519" };
    assert_eq!(public.parse::<qdsa::PublicKey<GaudrySchost>>(), Err(wrong_curve));
}

#[test]
fn a_public_half_in_pkcs8_is_checked() {
    let secret = secret();
    let mut der =
        [&secret.to_pkcs8_der()[..], b"\x81\x21\x00", secret.public_key().as_bytes()].concat();
    // The new length, and version 2.
    (der[1], der[4]) = (der[1] + 35, 1);
    assert_eq!(StaticSecret::from_pkcs8_der(&der), Ok(secret));
    der[20] ^= 1;
    assert_eq!(StaticSecret::from_pkcs8_der(&der), Err(Error::DamagedKey));
}

fn openssl(arguments: &str, input: &[u8]) -> Vec<u8> {
    let mut command = Command::new("openssl");
    command.args(arguments.split(' ')).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn round_trip_with_openssl() {
    if !kummer_testkit::has_program("openssl") {
        return;
    }
    let pem = openssl("genpkey -algorithm X25519", b"");
    let theirs = StaticSecret::from_file_bytes(&pem).unwrap();
    assert_eq!(theirs.to_pkcs8_pem().as_bytes(), pem);
    assert_eq!(StaticSecret::from_file_bytes(&openssl("pkey -text", &pem)).as_ref(), Ok(&theirs));
    let public = PublicKey::from_file_bytes(&openssl("pkey -pubout", &pem)).unwrap();
    assert_eq!(public.verify(b"message", &theirs.sign(b"message")), Ok(()));

    let ours = secret();
    let (pem, der) = (ours.to_pkcs8_pem(), ours.to_pkcs8_der());
    let (public_pem, public_der) =
        (ours.public_key().to_public_key_pem(), ours.public_key().to_public_key_der());
    assert_eq!(openssl("pkey -outform DER", pem.as_bytes()), *der);
    assert_eq!(openssl("pkey -inform DER -pubout", &der), public_pem.as_bytes());
    assert_eq!(openssl("pkey -pubin -outform DER", public_pem.as_bytes()), public_der);
    assert_eq!(StaticSecret::from_pkcs8_der(&der).as_ref(), Ok(&ours));
    assert_eq!(PublicKey::from_public_key_der(&public_der).as_ref(), Ok(ours.public_key()));

    let directory = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(directory.join("own.pem"), &*pem).unwrap();
    std::fs::write(directory.join("peer.pem"), public.to_public_key_pem()).unwrap();
    let shared = openssl("pkeyutl -derive -inkey own.pem -peerkey peer.pem", b"");
    assert_eq!(theirs.diffie_hellman(ours.public_key()).as_bytes(), shared);
}

#[test]
fn other_keys_from_openssl_are_named() {
    if !kummer_testkit::has_program("openssl") {
        return;
    }
    for (algorithm, named, conversions) in [
        ("ED25519", ForeignKey::Ed25519, &[][..]),
        ("ED448", ForeignKey::Ed448, &[]),
        ("X448", ForeignKey::X448, &[]),
        (
            "RSA -pkeyopt rsa_keygen_bits:1024",
            ForeignKey::Rsa,
            &["pkey -traditional", "rsa -RSAPublicKey_out"],
        ),
        ("EC -pkeyopt ec_paramgen_curve:P-256", ForeignKey::Ec, &["ec"]),
    ] {
        let pem = openssl(&format!("genpkey -algorithm {algorithm}"), b"");
        for conversion in
            ["pkey", "pkey -pubout", "pkcs8 -topk8 -nocrypt"].iter().chain(conversions)
        {
            let der = format!("{} -outform DER", conversion.replace(" -traditional", ""));
            for contents in [openssl(conversion, &pem), openssl(&der, &pem)] {
                assert_eq!(
                    file::identify(&contents),
                    Err(Error::ForeignKey(named)),
                    "{conversion}"
                );
            }
        }
    }
    let bundle =
        openssl("pkcs12 -export -nocerts -passout pass:", secret().to_pkcs8_pem().as_bytes());
    assert_eq!(file::identify(&bundle), Err(Error::ForeignKey(ForeignKey::Pkcs12)));
    // This is the way out that the message gives.
    let taken_out = openssl("pkcs12 -nocerts -nodes -passin pass:", &bundle);
    assert_eq!(StaticSecret::from_file_bytes(&taken_out), Ok(secret()));
    for form in ["PEM", "DER"] {
        let arguments = format!("pkcs8 -topk8 -passout pass:example -outform {form}");
        let contents = openssl(&arguments, secret().to_pkcs8_pem().as_bytes());
        assert_eq!(StaticSecret::from_file_bytes(&contents), Err(Error::EncryptedKey));
    }
}
