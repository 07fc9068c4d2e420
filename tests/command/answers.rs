//! The right bytes and verdicts, on every curve.

use crate::sandbox::{CURVES, Sandbox};
use kummer_testkit::vectors::{cases, hex};
use qdsa::Backend;

#[test]
fn two_parties_sign_verify_and_agree() {
    for curve in CURVES {
        let sandbox = Sandbox::signed(curve);
        sandbox.run(&format!("keygen --curve {curve} bob")).succeeds();
        assert_ne!(sandbox.read("alice"), sandbox.read("bob"));
        assert!(sandbox.read("alice").starts_with(&format!("qdsa-secret-key {curve} ")));
        assert_eq!(sandbox.run("public alice").succeeds(), sandbox.read("alice.pub"));
        assert_eq!(sandbox.run("sign --key alice message").succeeds(), sandbox.read("message.sig"));
        assert_eq!(
            sandbox.run("agree --raw --key alice --peer bob.pub").succeeds(),
            sandbox.run("agree --raw --key bob --peer alice.pub").succeeds()
        );

        let verify =
            |key| sandbox.run(&format!("verify --key {key} --signature message.sig message"));
        assert!(verify("alice.pub").succeeds().contains("good"));
        verify("bob.pub").fails(1, &["message.sig", "bob.pub"]);
        sandbox.write("message", "pay 90\n");
        verify("alice.pub").fails(1, &["message.sig", "alice.pub"]);
    }
}

#[test]
fn signatures_are_the_known_ones_on_every_back_end() {
    let sandbox = Sandbox::new();
    for (case, backend) in cases("sign.txt").iter().zip(Backend::ALL.iter().cycle()) {
        let [curve, seed, public, message, signature, ..] = &case[..] else { panic!("{case:?}") };
        sandbox.write("key", format!("qdsa-secret-key {curve} {seed} {public}"));
        sandbox.write("message", hex(message));
        let printed =
            sandbox.run(&format!("sign --backend {backend} --key key message")).succeeds();
        assert_eq!(printed, format!("qdsa-signature {curve} {signature}\n"));
    }
}

#[test]
fn shared_secrets_are_the_known_ones() {
    let sandbox = Sandbox::new();
    for case in cases("dh.txt") {
        let [curve, seed, peer, shared, _] = &case[..] else { panic!("{case:?}") };
        sandbox.write("key", secret_key(curve, seed));
        sandbox.write("peer", format!("qdsa-public-key {curve} {peer}"));
        assert_eq!(
            sandbox.run("agree --raw --key key --peer peer").succeeds(),
            format!("{shared}\n")
        );
    }
}

fn secret_key(curve: &str, seed: &str) -> String {
    let key = qdsa::any::KeyPair::from_seed(curve.parse().unwrap(), &hex(seed).try_into().unwrap());
    key.to_secret_text().to_string()
}

#[test]
fn each_known_verdict_has_its_exit_status() {
    let sandbox = Sandbox::new();
    for case in cases("verdicts.txt") {
        let [curve, key, message, signature, verdict, _] = &case[..] else { panic!("{case:?}") };
        sandbox.write("key", format!("qdsa-public-key {curve} {}", key.trim_matches('-')));
        sandbox.write("sig", format!("qdsa-signature {curve} {}", signature.trim_matches('-')));
        sandbox.write("message", hex(message));
        let verify =
            |flag| sandbox.run(&format!("verify --key key --signature sig {flag} message"));
        let whole = hex(signature).len() == if curve == "kl2663" { 67 } else { 64 };
        match verdict.as_str() {
            "valid" => verify("").succeeds(),
            "twin" => {
                verify("").fails(1, &["sig: ", "--normalize"]);
                verify("--normalize").succeeds()
            }
            "invalid" => {
                let status = if whole { 1 } else { 2 };
                verify("--normalize").fails(status, &["sig: "]);
                verify("").fails(status, &["sig: "])
            }
            "bad-key" => verify("").fails(2, &["key: "]),
            other => panic!("unknown verdict {other}"),
        };
    }
}
