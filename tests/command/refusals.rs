//! Bad key and signature files are refused by name and cause, and no secret is echoed.

use crate::sandbox::{CURVES, Outcome, Sandbox};

/// Every place that takes a key or a signature, with the file that belongs there.
const PLACES: [(&str, &str); 6] = [
    ("alice", "public FILE"),
    ("alice", "sign --key FILE message"),
    ("alice", "agree --raw --key FILE --peer alice.pub"),
    ("alice.pub", "agree --raw --key alice --peer FILE"),
    ("alice.pub", "verify --key FILE --signature message.sig message"),
    ("message.sig", "verify --key alice.pub --signature FILE message"),
];

fn seed(sandbox: &Sandbox) -> String {
    sandbox.read("alice").split(' ').nth(2).unwrap().to_owned()
}

#[track_caller]
fn assert_no_part_of(secret: &str, text: &str) {
    assert!((0..secret.len() - 8).all(|at| !text.contains(&secret[at..at + 8])), "{text}");
}

#[track_caller]
fn refuses(sandbox: &Sandbox, line: &str, file: &str, cause: &str) {
    let outcome = sandbox.run(&line.replace("FILE", file));
    assert_no_part_of(&seed(sandbox), &outcome.fails(2, &[&format!("qdsa: {file}: "), cause]));
}

#[test]
fn a_file_with_no_key_in_it() {
    let sandbox = Sandbox::signed("gaudry-schost");
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    sandbox.write("nothing", "");
    sandbox.write("comment", "\n# alice\n");
    sandbox.write("bare-seed", seed(&sandbox));
    sandbox.write("binary", (0..=255).rev().collect::<Vec<u8>>());
    for (_, line) in PLACES {
        for (file, cause) in [
            ("missing", "No such file"),
            ("folder", "directory"),
            ("nothing", "empty"),
            ("comment", "empty"),
            ("bare-seed", "not a key"),
            ("binary", "not a key"),
            ("/dev/zero", "64 KiB"),
        ] {
            refuses(&sandbox, line, file, cause);
        }
    }
}

#[test]
fn a_cut_damaged_or_oversized_file() {
    for curve in CURVES {
        let sandbox = Sandbox::signed(curve);
        for (file, line) in PLACES {
            let clean = sandbox.read(file).trim_end().to_owned();
            let without = |digits: usize| &clean[..clean.len() - digits];
            for (contents, cause) in [
                (without(1).to_owned(), "cut"),
                (format!("{clean}00"), "length"),
                (format!("{}x", without(1)), "hex"),
                (clean.replace(curve, "p256"), "unknown curve"),
                // A seed now stands where the curve belongs, and must not be quoted as one.
                (clean.replace(&format!("{curve} "), ""), ""),
                (format!("Title\n{clean}\n{}00000000\n", without(8)), "more than one"),
                (clean.clone() + &" ".repeat((64 << 10) + 1 - clean.len()), "64 KiB"),
            ] {
                sandbox.write("bad", contents);
                refuses(&sandbox, line, "bad", cause);
            }
        }
    }
}

#[test]
fn a_secret_key_that_is_cut_anywhere_or_has_any_digit_changed() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let clean = sandbox.read("alice").trim_end().to_owned();
    for length in 0..clean.len() {
        sandbox.write("bad", &clean[..length]);
        refuses(&sandbox, "public FILE", "bad", "");
    }
    for at in
        (clean.find(&seed(&sandbox)).unwrap()..clean.len()).filter(|&at| &clean[at..=at] != " ")
    {
        let mut damaged = clean.clone();
        damaged.replace_range(at..=at, if &clean[at..=at] == "0" { "1" } else { "0" });
        sandbox.write("bad", damaged);
        refuses(&sandbox, "public FILE", "bad", "damaged");
    }
}

#[test]
fn a_file_of_the_wrong_kind() {
    let sandbox = Sandbox::signed("gaudry-schost");
    for (right, line) in PLACES {
        for (file, kind) in
            [("alice", "secret key"), ("alice.pub", "public key"), ("message.sig", "signature")]
        {
            if file != right {
                refuses(&sandbox, line, file, &format!("found a {kind}"));
            }
        }
    }
}

#[test]
fn a_file_of_the_wrong_curve() {
    for (curve, other) in CURVES.iter().zip(CURVES.iter().cycle().skip(1)) {
        let sandbox = Sandbox::signed(curve);
        sandbox
            .shell(&format!("qdsa keygen --curve {other} bob; qdsa sign -k bob -o bob.sig message"))
            .succeeds();
        let cause = format!("expected {curve}, found {other}");
        refuses(&sandbox, "agree --raw --key alice --peer FILE", "bob.pub", &cause);
        refuses(&sandbox, "verify --key alice.pub --signature FILE message", "bob.sig", &cause);
    }
}

#[test]
fn a_secret_in_the_place_of_its_file_name() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let mut secrets = vec![("alice", seed(&sandbox))];
    if kummer_testkit::has_program("openssl") {
        sandbox.shell("openssl genpkey -algorithm X25519 -out key.pem").succeeds();
        secrets.push(("key.pem", sandbox.read("key.pem").lines().nth(1).unwrap().to_owned()));
    }
    for (file, secret) in secrets {
        for key in ["--key \"$(cat FILE)\"", "--key=\"$(cat FILE)\"", "--key $(cat FILE)"] {
            let outcome =
                sandbox.shell(&format!("qdsa sign {} message", key.replace("FILE", file)));
            assert_no_part_of(&secret, &outcome.fails(2, &["looks like a secret key"]));
        }
    }
}

#[test]
fn no_message_holds_a_secret_in_any_spelling_or_place() {
    let sandbox = Sandbox::signed("curve25519");
    let export = "qdsa export --kind x25519-secret --output - alice --format";
    for spelling in [
        format!("{export} pem | base64 | tr -d '\\n'"),
        format!("{export} pem | base64"),
        format!("{export} pem | tr '\\n' ' '"),
        format!("{export} base64"),
        format!("{export} base64 | tr '+/' '-_' | tr -d ="),
        format!("{export} hex | tr a-f A-F"),
        format!("{export} hex | sed 's/../&:/g'"),
        format!("{export} hex | sed 's/../0x&,/g'"),
        format!("{export} raw | od -An -tu1"),
        format!("{export} raw | tr -d '\\0'"),
        format!("{export} base64 | sed 's|.*|{{\"d\":\"&\"}}|'"),
        "base64 <alice".into(),
        "cat alice.pub alice".into(),
    ] {
        let secret = sandbox.shell(&spelling).succeeds();
        for line in [
            "sign --key \"$S\" message",
            "sign --key=\"$S\" message",
            "sign -k\"$S\" message",
            "sign --key alice \"$S\"",
            "sign --key alice --output \"missing/$S\" message",
            "verify --key alice.pub -- \"$S\"",
            "agree --key alice --peer bob --context x \"$S\"",
            "keygen --curve \"$S\" bob",
            "import --kind seed --curve kl2519 -o new \"$S\"",
            "\"$S\"",
        ] {
            let Outcome { status, stdout, stderr, .. } =
                sandbox.shell(&format!("S=$({spelling}); qdsa {line}"));
            let words = secret.as_bytes().windows(16).map(String::from_utf8_lossy);
            let quoted = words.into_iter().find(|part| stderr.contains(&**part));
            assert!(status == Some(2) && stdout.is_empty() && quoted.is_none(), "{line}: {stderr}");
        }
    }
    for line in [
        "keygen --password=hunter2 bob",
        "keygen bob --password hunter2",
        "keygen --password-file hunter2 bob",
    ] {
        assert!(!sandbox.run(line).fails(2, &["password"]).contains("hunter2"));
    }
}

#[test]
fn a_name_of_hex_digits_gets_the_true_error() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let name = "0123456789abcdef".repeat(4);
    sandbox.write(&name, sandbox.read("alice.pub"));
    sandbox.write("message", "pay 90");
    for key in ["--key=NAME", "-kNAME", "--key alice.pub --context NAME"] {
        let outcome = sandbox.run(&format!("verify {key} message").replace("NAME", &name));
        assert!(!outcome.fails(1, &["bad signature"]).contains("secret"));
    }
    sandbox
        .run(&format!("verify -k alice.pub {name}"))
        .fails(2, &[&format!("{name}.sig: No such")]);
    let long = "dist/myproject-1.2.3-x86_64-unknown-linux-gnu.tar.gz";
    sandbox.run(&format!("verify -k alice.pub {long}")).fails(2, &[long, "No such"]);
}
