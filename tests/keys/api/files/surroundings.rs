//! One record among other text.

use super::on_line;
use crate::support::{key, manglings};
use qdsa::LineFault::{Control, Cut, Hex, Second, Stray, TooLong, UnknownCurve};
use qdsa::{GaudrySchost, KeyPair, Malformed, PublicKey, Signature};

/// Texts with a record in the place of `@`.
const ORDINARY: [&str; 13] = [
    "\"@\"",
    "  “@”",
    "`@`",
    "'@'\n",
    "```\n@\n```",
    "Ключ Ивана\n==========\n\n@",
    "Hi Bob,\n\nhere is the key for qdsa-cli:\n\n@\n\nBest,\nAda",
    "@\nAda",
    "@\n3 days ago",
    "@\n@",
    "# revoked: qdsa-public-key kl2519 00\n@",
    "\u{200b}\u{3000}@\u{a0}",
    "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n@",
];

#[test]
fn a_record_loads_among_ordinary_text() {
    let key = key::<GaudrySchost>(1);
    let (public, signature) = (*key.public_key(), key.sign(b""));
    let texts = |line: &str| {
        let (head, tail) = line.split_at(line.len() - 20);
        let respelt = [line.into(), line.replace(' ', "\u{a0}"), format!("{head}\n  {tail}")];
        let named = [" alice", " 2024-01-02", " # from C:\\r2", ",", "\tЗоя"];
        let among =
            respelt.into_iter().flat_map(|line| ORDINARY.map(|text| text.replace('@', &line)));
        among.chain(named.map(|name| format!("{line}{name}"))).collect::<Vec<_>>()
    };
    for text in texts(&public.to_string()) {
        for contents in manglings(&text) {
            assert_eq!(PublicKey::from_file_bytes(&contents), Ok(public), "{text}");
        }
    }
    for text in texts(&key.to_secret_text()) {
        assert_eq!(text.parse().as_ref(), Ok(&key), "{text}");
    }
    for text in texts(&signature.to_string()) {
        assert_eq!(text.parse(), Ok(signature), "{text}");
    }
    let latin_1 = [b"Zo\xeb\n", public.to_string().as_bytes(), b" Zo\xeb"].concat();
    assert_eq!(PublicKey::from_file_bytes(&latin_1), Ok(public));
}

#[test]
fn an_ambiguous_line_is_refused_by_its_number() {
    let public = *key::<GaudrySchost>(1).public_key();
    let line = public.to_string();
    let (head, tail) = line.split_at(line.len() - 3);
    for (text, fault) in [
        (format!("// {line}"), Stray),
        (format!("@revoked {line}"), Stray),
        (format!("> {line}"), Stray),
        (format!("Key #2: {line}"), Stray),
        (format!("KEY='{line}'"), Stray),
        (format!("{line} # was {line}"), Stray),
        (line.replace('-', "\u{2011}"), Stray),
        (format!("sha256 {public:x}"), Stray),
        ("-----END PUBLIC KEY-----".into(), Stray),
        (format!("\x1b[32m{line}"), Control),
        (format!("# note\x0c{line}"), Control),
        (line.replace("gaudry-schost", "p256"), UnknownCurve),
        (line.replacen(' ', "\n", 1), Cut),
        (format!("{head} {tail}"), Cut),
        (format!("{head}\nadd the rest"), Cut),
        (format!("{head}=\n{tail}"), Hex),
        (format!("{line} 2024"), TooLong),
        (format!("{head}\n{tail}0"), TooLong),
    ] {
        for (before, number) in [("", 1), ("Title\r\n\r# note\n", 4), (&format!("{line}\n"), 2)] {
            let error = format!("{before}{text}\n").parse::<PublicKey>();
            assert_eq!(error, Err(on_line(number, fault)), "{before}{text}");
        }
    }
    let said = on_line(7, Stray).to_string();
    assert!(said.starts_with("line 7: ") && said.contains("line of its own, or # before it"));
}

#[test]
fn a_comment_runs_to_the_real_end_of_its_line() {
    let public = key::<GaudrySchost>(1).public_key().to_string();
    for start in ["# ", "# revoked, from C:\\keys\\release.pub: ", "# old\\n"] {
        assert_eq!(
            format!("{start}{public}").parse::<PublicKey>(),
            Err(Malformed::CommentedOut.into())
        );
    }
}

#[test]
fn things_of_another_kind_are_passed_over_and_rivals_are_not() {
    let (alice, bob) = (key::<GaudrySchost>(1), key::<GaudrySchost>(2));
    let (secret, public, signature) = (alice.to_secret_text(), alice.public_key(), alice.sign(b""));
    let all = format!("{signature}\n{public}\n{}\n", *secret);
    assert_eq!((all.parse(), all.parse()), (Ok(*public), Ok(signature)));
    assert_eq!(all.parse().as_ref(), Ok(&alice));

    let second = Some(on_line(4, Second));
    let with = |rival: &str| format!("{all}{rival}");
    for rival in [&*bob.to_secret_text(), &bob.public_key().to_string()] {
        assert_eq!(with(rival).parse::<KeyPair>().err(), second);
        assert_eq!(with(rival).parse::<PublicKey>().err(), second);
        assert_eq!(with(rival).parse(), Ok(signature));
    }
    assert_eq!(with(&bob.sign(b"").to_string()).parse::<Signature>().err(), second);
    assert_eq!(with(&public.to_string()[..60]).parse::<Signature>(), Err(on_line(4, Cut)));
}
