//! To and from raw bytes, hex and base64.

use crate::sandbox::{CURVES, Sandbox};
use kummer_testkit::vectors::{cases, hex};
use std::fs;

/// Alice's keys and Bob's public key of RFC 7748, as WireGuard spells them.
const PRIVATE: &str = "dwdtCnMYpX08FsFyUbJmRd9ML4frwJkqsXf7pR25LCo=\n";
const PUBLIC: &str = "hSDwCYkwp1R0i33ctD73Wg2/Og0mOBr066SpjqqbTmo=\n";
const PEER: &str = "3p7bfXt9wbTTW2HC7OQ1Nz+DQ8hbeGdNrfx+FG+IK08=\n";
const SHARED: &str = "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742\n";

#[test]
fn everything_comes_back_from_every_format() {
    for (curve, format) in CURVES.iter().zip(["raw", "hex", "base64"].iter().cycle().skip(2)) {
        let sandbox = Sandbox::signed(curve);
        sandbox.run("sign -k alice --prehash -o hashed message").succeeds();
        for (file, kind) in [
            ("alice", "seed"),
            ("alice.pub", "public"),
            ("message.sig", "signature"),
            ("hashed", "sha256-signature"),
        ] {
            let script = format!(
                "umask 022; qdsa export --kind {kind} --format {format} -o bare.{kind} {file}
                 qdsa import --kind {kind} --curve {curve} --format {format} -o back.{kind} bare.{kind}"
            );
            sandbox.shell(&script).succeeds();
            assert_eq!(sandbox.read(&format!("back.{kind}")), sandbox.read(file));
            let modes = ["bare", "back"].map(|name| sandbox.mode(&format!("{name}.{kind}")));
            assert_eq!(modes, [if kind == "seed" { 0o600 } else { 0o644 }; 2]);
        }
        sandbox.shell("qdsa export --format raw message.sig >slot").succeeds();
        let line = sandbox.read("message.sig");
        assert_eq!(
            fs::read(sandbox.path("slot")).unwrap(),
            hex(line.trim().rsplit(' ').next().unwrap())
        );
    }
}

#[test]
fn the_line_that_a_refusal_gives_imports_wireguard_s_keys() {
    let sandbox = Sandbox::new();
    sandbox.write("my key", PRIVATE);
    sandbox.write("peer", PEER);
    for (line, cause) in
        [("public 'my key'", "base64"), ("agree --raw -k my*.qdsa -p peer", "public key")]
    {
        let refusal = sandbox.shell(&format!("qdsa {line}")).fails(2, &[cause]);
        sandbox.shell(refusal.split('`').nth(1).unwrap()).succeeds();
    }
    let qdsa = |line: &str| sandbox.shell(&format!("qdsa {line} 'my key.qdsa'")).succeeds();
    assert_eq!(qdsa("agree --raw -p peer.qdsa -k"), SHARED);
    assert_eq!(qdsa("export --format base64 --kind x25519-secret --output -"), PRIVATE);
    assert_eq!(qdsa("export --format base64 --kind public"), PUBLIC);

    sandbox.write("jwk", format!(r#"{{"kty":"OKP","crv":"X25519","d":"{}"}}"#, &PRIVATE[..43]));
    sandbox.run("public jwk").fails(2, &["JWK", "jq -r .d jwk | qdsa import"]);
}

#[test]
fn a_key_pair_on_curve25519_must_say_which_secret_it_exports() {
    let sandbox = Sandbox::signed("curve25519");
    sandbox.run("export --format base64 -o - alice").fails(2, &["x25519-secret", "seed"]);
    for encode in ["--format base64", "--format pem", "--format pem | base64"] {
        let script = format!(
            "qdsa export --kind x25519-secret -o - alice {encode} |
             qdsa import --kind x25519-secret -o - - | qdsa public -"
        );
        assert_eq!(sandbox.shell(&script).succeeds(), sandbox.read("alice.pub"));
    }
}

#[test]
fn a_bare_secret_is_exported_only_by_its_kind() {
    let sandbox = Sandbox::signed("gaudry-schost");
    sandbox.write("private", PRIVATE);
    let script = "qdsa import --kind x25519-secret -o carol private
        qdsa keygen --password-file message locked";
    sandbox.shell(script).succeeds();
    for (key, kind) in [("alice", "seed"), ("carol", "x25519-secret"), ("locked", "seed")] {
        for format in ["raw", "hex", "base64"] {
            let outcome = sandbox.run(&format!("export --format {format} -o out {key}"));
            outcome.fails(2, &["is a secret key", "--kind public", &format!("--kind {kind}")]);
        }
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn raw_signatures_with_either_s_verify_after_import() {
    let sandbox = Sandbox::new();
    let twins: Vec<_> =
        cases("verdicts.txt").into_iter().filter(|case| case[4] == "twin").collect();
    assert!(!twins.is_empty());
    for case in twins {
        for (name, digits) in ["key", "message", "signature"].iter().zip(&case[1..]) {
            sandbox.write(name, hex(digits));
        }
        let import = format!("qdsa import --curve {} --kind", case[0]);
        let script = format!(
            "{import} signature signature | qdsa verify -k \"$({import} public key)\" -s - message"
        );
        sandbox.shell(&script).succeeds();
    }
}

#[test]
fn a_secret_goes_only_where_it_is_sent_by_name() {
    let sandbox = Sandbox::signed("gaudry-schost");
    sandbox.write("private", PRIVATE);
    for line in ["export --kind seed --format hex alice", "import --kind x25519-secret private"] {
        sandbox.run(line).fails(2, &["--output", "secret key"]);
        sandbox.run(&format!("{line} -o /dev/stderr")).fails(2, &["new file"]);
        sandbox.run(&format!("{line} -o message")).fails(2, &["already exists"]);
    }
    sandbox.run("import --kind x25519-secret --password-file message -o new private").succeeds();
    assert!(sandbox.read("new").starts_with("qdsa-protected-secret-key curve25519 "));
}

#[test]
fn each_mistake_is_named() {
    let sandbox = Sandbox::signed("gaudry-schost");
    sandbox.write("peer", PEER);
    sandbox.write("zero", "00".repeat(32));
    for (line, cause) in [
        ("import --kind public peer", "--curve"),
        ("import --kind public --curve curve25519 zero", "weak"),
        ("import --kind public --curve kl2663 peer", "expected 34 bytes, found 32"),
        ("import --kind public --curve kl2519 --format hex peer", "hex digit"),
        ("import --kind public --curve kl2519 alice.pub", "wrong curve"),
        ("import --kind public --curve gaudry-schost alice", "found a secret key"),
        ("import --kind public --curve curve25519 --password peer", "secret keys"),
        ("import --kind x25519-secret --curve kl2519 -o new peer", "curve25519"),
        ("export --format pem alice.pub", "curve25519"),
        ("export --format pem message.sig", "X25519"),
        ("export --format hex --kind seed -o new alice.pub", "found a public key"),
        ("export --format hex --kind x25519-secret -o new alice", "wrong curve"),
        ("export --format hex --kind sha256-signature message.sig", "other kind"),
    ] {
        sandbox.run(line).fails(2, &[cause]);
    }
    assert!(!sandbox.path("new").exists());
}
