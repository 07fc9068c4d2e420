//! Many files and keys, contexts, and digests.

use crate::sandbox::{CURVES, Sandbox};
use qdsa::any::{KeyPair, PublicKey};
use sha2::{Digest, Sha256};

#[test]
fn each_file_gets_a_verdict_and_the_highest_status_wins() {
    let sandbox = Sandbox::signed("gaudry-schost");
    sandbox.shell("echo 1 >a; echo 2 >b; echo 3 >c").succeeds();
    let signed = sandbox.run("sign -k alice --write a missing b c");
    assert_eq!(signed.stdout, "signed a in a.sig\nsigned b in b.sig\nsigned c in c.sig\n");
    assert!(signed.status == Some(2) && signed.stderr.starts_with("qdsa: missing: "), "{signed:?}");
    assert_eq!(sandbox.run("verify -k alice.pub a b c").succeeds().lines().count(), 3);

    sandbox.write("b", "changed");
    for (files, status, faults) in [("a b c", 1, 1), ("b alice.pub a c", 2, 2), ("a x c b", 2, 2)] {
        let outcome = sandbox.run(&format!("verify -k alice.pub {files}"));
        assert_eq!(
            outcome.stdout,
            "good signature on a by alice.pub\ngood signature on c by alice.pub\n"
        );
        assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(status), faults));
        assert!(outcome.stderr.contains("b.sig: bad signature"));
    }
    for (line, advice) in [
        ("sign -k alice a b", "--write"),
        ("sign -k alice -o new a b", "--write"),
        ("sign -k alice --write -", "--output"),
        ("verify -k alice.pub -s a.sig a b", "FILE.sig"),
        ("verify -k alice.pub -", "--signature"),
    ] {
        sandbox.run(line).fails(2, &[advice]);
    }
}

#[test]
fn among_several_keys_the_signer_is_named_by_fingerprint() {
    let sandbox = Sandbox::signed("gaudry-schost");
    sandbox.shell("qdsa keygen bob; qdsa keygen --curve kl2663 carol").succeeds();
    let fingerprint = sandbox.read("alice.pub").parse::<PublicKey>().unwrap().fingerprint();
    assert_eq!(sandbox.run("fingerprint alice").succeeds(), format!("{fingerprint}\n"));
    let listing = sandbox.run("fingerprint bob alice.pub").succeeds();
    assert!(listing.ends_with(&format!("  bob\n{fingerprint}  alice.pub\n")));
    for flag in ["", "--prehash"] {
        sandbox.run(&format!("sign -k alice -wf {flag} message")).succeeds();
        let verify = |keys: &str| sandbox.shell(&format!("qdsa verify {keys} message"));
        let good = format!("good signature on message by {fingerprint}");
        assert_eq!(
            verify("-k carol.pub -k bob.pub -k alice.pub").succeeds(),
            format!("{good} (alice.pub)\n")
        );
        assert_eq!(verify("-k \"$(cat alice.pub)\"").succeeds(), format!("{good}\n"));
        verify("-k carol.pub -k bob.pub").fails(1, &["any of the 2 keys"]);
        verify("-k \"$(cat bob.pub)\"").fails(1, &["bad signature"]);
        verify("-k carol.pub").fails(2, &["wrong curve"]);
        verify("-k alice.pub -k missing").fails(2, &["missing: "]);
        verify("-k $(cat alice.pub)").fails(2, &["in quotes"]);
    }
    sandbox.write("qdsa-public-key", sandbox.read("alice.pub"));
    sandbox.run("verify -k qdsa-public-key message").succeeds();
}

#[test]
fn a_ring_rotates_a_key_and_a_difference_of_keys_is_no_key() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let script = "qdsa keygen --curve kl2663 bob; qdsa keygen carol; cat alice.pub bob.pub >ring
        diff -u alice.pub carol.pub >difference || :";
    sandbox.shell(script).succeeds();
    sandbox.run("verify -k difference message").fails(2, &["difference: line 4: ", "# before"]);
    let fingerprints = sandbox.run("fingerprint ring").succeeds();
    assert_eq!(fingerprints.lines().count(), 2);
    for (signer, fingerprint) in ["alice", "bob"].into_iter().zip(fingerprints.lines()) {
        let verdict = sandbox
            .shell(&format!("qdsa sign -k {signer} message | qdsa verify -k ring -s - message"));
        assert_eq!(
            verdict.succeeds(),
            format!("good signature on message by {fingerprint} (ring)\n")
        );
    }
    let stranger = sandbox.shell("qdsa sign -k carol message | qdsa verify -k ring -s - message");
    stranger.fails(1, &["any of the 2 keys"]);
    sandbox.run("agree -k alice -p ring --raw").fails(2, &["ring: line 2: more than one"]);
}

#[test]
fn contexts_and_digests_give_the_library_s_bytes() {
    for curve in CURVES {
        let sandbox = Sandbox::signed(curve);
        let (key, message) = (sandbox.read("alice").parse::<KeyPair>().unwrap(), b"pay 10\n");
        let digest = Sha256::digest(message).into();
        let hashed = |context: &[u8]| {
            format!("qdsa-sha256-signature {curve} {:x}", key.sign_sha256(context, &digest))
        };
        for (flags, expected) in [
            ("--context pay", key.sign_with_context(b"pay", message).to_string()),
            ("--context=", key.sign_with_context(b"", message).to_string()),
            ("--prehash", hashed(b"")),
            ("--prehash --context pay", hashed(b"pay")),
        ] {
            assert_eq!(
                sandbox.pipe(&format!("sign -k alice {flags} -"), message).succeeds(),
                expected + "\n"
            );
        }
        let mut derived = [0; 32];
        key.diffie_hellman(key.public_key()).unwrap().derive_key(b"pay", &mut derived);
        let printed = sandbox.shell("qdsa agree -k alice -p \"$(cat alice.pub)\" --context pay");
        assert_eq!(kummer_testkit::vectors::hex(printed.succeeds().trim()), derived);
    }
}

#[test]
fn a_signature_verifies_only_as_it_was_made() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let contexts = ["", "--context pay", "--context pa"];
    for (context, prehash) in
        contexts.iter().flat_map(|context| [(context, ""), (context, "--prehash")])
    {
        let sign = |flag| sandbox.run(&format!("sign -k alice {context} {prehash} {flag} message"));
        let lines = ["", "--hedged", "--hedged"].map(|flag| sign(flag).succeeds());
        assert!(lines[0] != lines[1] && lines[1] != lines[2]);
        for line in &lines[..2] {
            sandbox.write("message.sig", line);
            for claimed in &contexts {
                let outcome = sandbox.run(&format!("verify -k alice.pub {claimed} message"));
                assert_eq!(outcome.status, Some(i32::from(claimed != context)), "{outcome:?}");
            }
            let other_label =
                if prehash.is_empty() { "qdsa-sha256-signature" } else { "qdsa-signature" };
            sandbox
                .write("message.sig", format!("{other_label} {}", line.split_once(' ').unwrap().1));
            sandbox
                .run(&format!("verify -k alice.pub {context} message"))
                .fails(1, &["bad signature"]);
        }
    }
}
