//! Lines as they come out of mail, chats and configuration files, and keys with no line at all.

use crate::support::{key, manglings, to_hex};
use qdsa::file::{self, Bare};
use qdsa::{Error, GaudrySchost, KeyPair, Malformed, PublicKey, Signature};

/// Texts with a line in the place of `@`.
const SURROUNDINGS: [&str; 19] = [
    "\"@\"",
    "“@”",
    "`@`",
    "**@**",
    "<td>@</td>",
    "export KEY='@'",
    "qdsa-public-key = \"@\"\nface = \"add\"",
    "{\"name\":\"a\",\"key\":\"@\\n\",\"id\":\"00\"}",
    "keys:\n  - @\ndb:\n  - 1",
    "Hi Bob,\n\nmy qdsa-public-key is @.\n\nBest,\nAda",
    "@\nAda",
    "@ a key for you",
    "@ alice",
    "@ 2024-01-02",
    "[10:32] <ada> @\n[10:33] <bob> thanks",
    "@\n3 days ago",
    "> > @\n>\n> Ada",
    "-----BEGIN PGP SIGNED MESSAGE-----\n\n@\n-----BEGIN PGP SIGNATURE-----\n",
    "@\n\nOn Monday you wrote:\n> @",
];

fn respellings(line: &str) -> Vec<String> {
    let (head, tail) = line.split_at(line.len() - 20);
    vec![
        line.into(),
        line.replace(' ', "\u{a0}"),
        line.replace(' ', "\u{202f}\u{200b}").replace('-', "\u{2011}"),
        line.replace(' ', "\n> "),
        line.replace('-', "-\n"),
        format!("\u{200e}{head}\u{ad}{tail}\u{200b}"),
        format!("{head}=\r\n{tail}"),
        format!("{head}\\\n    {tail}"),
    ]
}

#[test]
fn a_line_loads_among_other_text() {
    let key = key::<GaudrySchost>(1);
    let (public, signature) = (*key.public_key(), key.sign(b""));
    for around in SURROUNDINGS {
        let texts =
            |line: &str| respellings(line).into_iter().map(|line| around.replace('@', &line));
        for text in texts(&public.to_string()) {
            for contents in manglings(&text) {
                assert_eq!(PublicKey::from_file_bytes(&contents), Ok(public), "{text}");
            }
        }
        texts(&key.to_secret_text()).for_each(|text| assert_eq!(text.parse().as_ref(), Ok(&key)));
        texts(&signature.to_string()).for_each(|text| assert_eq!(text.parse(), Ok(signature)));
    }
    let latin_1 =
        public.to_string().into_bytes().into_iter().map(|b| if b == b' ' { 0xA0 } else { b });
    assert_eq!(PublicKey::from_file_bytes(&latin_1.collect::<Vec<_>>()), Ok(public));
}

#[test]
fn too_few_or_too_many_digits_are_refused_among_any_text() {
    let line = key::<GaudrySchost>(1).public_key().to_string();
    let short = (1..=9).map(|missing| line[..line.len() - missing].to_owned());
    let long = ["0", "00", "ab", " 00", " 12 34"].map(|extra| format!("{line}{extra}"));
    let wrapped = [format!("{line}\n00"), format!("{line}\nab\nThanks")];
    let texts =
        short.chain(long).flat_map(|line| SURROUNDINGS.map(|text| text.replace('@', &line)));
    for text in texts.chain(wrapped) {
        let error = text.parse::<PublicKey>().expect_err(&text);
        let is_true = matches!(
            error,
            Error::Length { .. } | Error::Malformed(Malformed::Cut | Malformed::Hex)
        );
        assert!(is_true, "{text}: {error}");
    }
}

#[test]
fn things_of_another_kind_are_passed_over_and_rivals_are_not() {
    let (alice, bob) = (key::<GaudrySchost>(1), key::<GaudrySchost>(2));
    let (secret, public, signature) = (alice.to_secret_text(), alice.public_key(), alice.sign(b""));
    let all = format!("{signature}\n{public}\n{}\n", *secret);
    assert_eq!((all.parse(), all.parse()), (Ok(*public), Ok(signature)));
    assert_eq!(all.parse().as_ref(), Ok(&alice));

    let second = Some(Malformed::SecondItem.into());
    let with = |rival: &str| format!("{all}and also {rival}");
    for rival in [&*bob.to_secret_text(), &bob.public_key().to_string(), &public.to_string()[..60]]
    {
        assert_eq!(with(rival).parse::<KeyPair>().err(), second);
        assert_eq!(with(rival).parse::<PublicKey>().err(), second);
        assert_eq!(with(rival).parse(), Ok(signature));
    }
    assert_eq!(with(&bob.sign(b"").to_string()).parse::<Signature>().err(), second);
    assert_eq!(format!("{public} # was {}", bob.public_key()).parse(), Ok(*public));
    assert_eq!(format!("{public} # from C:\\r2").parse(), Ok(*public));
    let commented = format!("Key #2: {public}").parse::<PublicKey>();
    assert_eq!(commented, Err(Malformed::CommentedOut.into()));
}

#[test]
fn a_bare_key_is_named_and_can_be_decoded() {
    let bytes = [0xFB, 0xFF, 0x01].repeat(11)[..32].to_vec();
    let (hex, base64) = (to_hex(&bytes), format!("{}+/8=", "+/8B".repeat(10)));
    let url_safe = base64.replace('+', "-").replace('/', "_").replace('=', "");
    let pairs: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    for (bare, text) in [
        (Bare::Hex, format!("0x{hex}")),
        (Bare::Hex, pairs.join(":")),
        (Bare::Hex, hex.clone()),
        (Bare::Base64, format!("\"{base64}\"")),
        (Bare::Base64, url_safe.clone()),
    ] {
        let fault = if bare == Bare::Hex { Malformed::BareHex } else { Malformed::BareBase64 };
        for contents in manglings(&text) {
            assert_eq!(file::identify(&contents), Err(fault.into()), "{text}");
            assert_eq!(*bare.decode(&contents).unwrap(), bytes);
        }
    }
    for number in 0..2000 {
        let raw = kummer_testkit::Random(number).bytes::<64>();
        let raw = &raw[..if number % 2 == 0 { 32 } else { 64 }];
        assert_eq!(file::identify(raw), Err(Malformed::BareRaw.into()));
    }
    let jwk = format!("{{\n  \"kty\": \"OKP\", \"crv\": \"X25519\", \"x\": \"{url_safe}\"\n}}");
    assert_eq!(file::identify(jwk.as_bytes()), Err(Malformed::Jwk.into()));
    for text in ["Dear Bob, I forgot to attach the key that you asked me for", "ключ", "{}"] {
        assert_eq!(file::identify(text.as_bytes()), Err(Malformed::UnknownFormat.into()));
    }
    for (bare, text, fault) in [
        (Bare::Hex, &hex[1..], Malformed::Cut),
        (Bare::Hex, "0g", Malformed::Hex),
        (Bare::Base64, "AAAAA", Malformed::Base64),
        (Bare::Base64, "AB==", Malformed::Base64),
        (Bare::Base64, "A*AA", Malformed::Base64),
    ] {
        assert_eq!(bare.decode(text.as_bytes()), Err(fault.into()));
    }
}
