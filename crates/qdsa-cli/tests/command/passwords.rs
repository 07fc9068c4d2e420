//! Secret keys under a password.

use crate::sandbox::{Outcome, Sandbox};
use std::io::{Read, Write};
use std::process::Stdio;

/// A folder as [`Sandbox::signed`] makes it, with passwords in `one` and `two`.
fn with_passwords() -> Sandbox {
    let sandbox = Sandbox::signed("curve25519");
    sandbox.write("one", "pass wörd \n");
    sandbox.write("two", "other");
    sandbox
}

#[test]
fn a_protected_key_needs_its_password_for_secrets_only() {
    let sandbox = with_passwords();
    sandbox.run("keygen --password-file one bob").succeeds();
    assert!(sandbox.read("bob").starts_with("qdsa-protected-secret-key gaudry-schost "));
    assert_eq!(sandbox.mode("bob"), 0o600);
    assert_eq!(sandbox.run("public bob").succeeds(), sandbox.read("bob.pub"));
    sandbox.run("sign -k bob message").fails(2, &["bob: needs a password", "--password-file"]);
    let agree = "agree -k bob -p bob.pub --password-file -";
    sandbox.pipe(agree, "pass wörd  \n".as_bytes()).fails(2, &["bob: wrong password", "blank"]);

    let utf16: Vec<u8> =
        "\u{feff}pass wörd \r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for password in ["pass wörd ".as_bytes(), "\u{feff}pass wörd \r\nnote\n".as_bytes(), &utf16] {
        sandbox.pipe("sign -k bob --password-file - -wf message", password).succeeds();
    }
    sandbox.run("verify -k bob.pub message").succeeds();
    sandbox.run("sign -k - --password-file - message").fails(2, &["only one"]);
    sandbox.pipe("keygen --password-file - carol", b"\nsecond line").fails(2, &["empty"]);
    sandbox.run("keygen --password carol").fails(2, &["no terminal"]);
    assert!(!sandbox.path("carol").exists());
}

#[test]
fn absurd_costs_are_refused_before_a_password_is_asked_for() {
    let sandbox = with_passwords();
    sandbox.run("password --password-file one alice").succeeds();
    sandbox.write("greedy", sandbox.read("alice").replace(" 010000010000", " 0100ffffffff"));
    sandbox.run("sign -k greedy message").fails(2, &["greedy: ", "costs"]);
}

#[test]
fn a_password_is_added_changed_and_removed() {
    let sandbox = with_passwords();
    let plain = format!("# Zoë's key\n{}", sandbox.read("alice"));
    sandbox.write("alice", &plain);
    sandbox.shell("ln -s alice link").succeeds();
    let names = sandbox.names();
    assert!(sandbox.run("password --new-password-file one link").succeeds().contains("added"));
    let protected = sandbox.read("alice");
    assert!(protected.starts_with("# Zoë's key\nqdsa-protected-secret-key "));

    for (options, cause) in [
        ("--password-file two --remove", "wrong password"),
        ("--password-file one", "--new-password-file"),
        ("--password-file one --new-password-file /dev/null", "empty"),
    ] {
        sandbox.run(&format!("password {options} alice")).fails(2, &[cause]);
        assert_eq!(sandbox.read("alice"), protected);
    }
    sandbox.run("password --password-file one --new-password-file two alice").succeeds();
    sandbox.run("password --password-file two --remove alice").succeeds();
    assert_eq!(
        (sandbox.read("alice"), sandbox.mode("alice"), sandbox.names()),
        (plain, 0o600, names)
    );
}

#[test]
fn a_file_with_more_than_a_key_is_not_rewritten() {
    let sandbox = with_passwords();
    let pem = sandbox.run("export --kind x25519-secret --format pem -o - alice").succeeds();
    let certificate = "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n";
    for contents in [format!("{pem}{certificate}"), format!("{pem}# was {}", sandbox.read("alice"))]
    {
        sandbox.write("bundle", &contents);
        sandbox.run("password --new-password-file one bundle").fails(2, &["--output"]);
        assert_eq!(sandbox.read("bundle"), contents);
    }
    sandbox.run("password --new-password-file one --output new bundle").succeeds();
    assert_eq!(sandbox.run("export --format pem --password-file one -o - new").succeeds(), pem);

    sandbox.write("key.pem", &pem);
    let outcome = sandbox.shell("ln key.pem twin; qdsa password --new-password-file one key.pem");
    assert!(outcome.status == Some(0) && outcome.stderr.contains("hard links"), "{outcome:?}");
    assert_eq!(sandbox.run("public key.pem").succeeds(), sandbox.read("alice.pub"));
}

#[test]
fn a_plain_key_that_others_can_read_gets_a_warning() {
    let sandbox = with_passwords();
    for mode in ["640", "604"] {
        let outcome = sandbox.shell(&format!("chmod {mode} alice; qdsa sign -k alice message"));
        assert_eq!((outcome.status, outcome.stdout), (Some(0), sandbox.read("message.sig")));
        assert!(outcome.stderr.starts_with("qdsa: warning: alice: other users can read"));
    }
    let script = "qdsa password --password-file one alice; chmod 644 alice
        qdsa sign -k alice --password-file one message";
    sandbox.shell(script).succeeds();
}

/// Runs a line on a terminal of its own, types an answer at each prompt, and gives the screen.
fn on_terminal(sandbox: &Sandbox, line: &str, answers: &[(&str, &str)]) -> (Option<i32>, String) {
    let mut script = sandbox.program("script");
    let mut child = script.args(["-qec", line, "/dev/null"]).stdin(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), Vec::new());
    for (prompt, answer) in answers {
        while !screen.ends_with(prompt.as_bytes()) {
            let mut byte = [0];
            child.stdout.as_mut().unwrap().read_exact(&mut byte).expect(prompt);
            screen.extend(byte);
        }
        writeln!(keyboard, "{answer}").unwrap();
    }
    let Outcome { status, stdout, .. } = Outcome::new(line, child.wait_with_output().unwrap());
    (status, stdout)
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_asked_twice_for_a_new_password_and_once_for_an_old_one() {
    if !kummer_testkit::has_program("script") {
        return;
    }
    let sandbox = with_passwords();
    let keygen = |again| {
        let answers = [("New password for bob: ", "pass wörd "), ("again: ", again)];
        on_terminal(&sandbox, "\"$QDSA\" keygen --password bob", &answers)
    };
    let (status, screen) = keygen("typo");
    assert!(status == Some(2) && screen.contains("differ") && !sandbox.path("bob").exists());
    assert_eq!(keygen("pass wörd ").0, Some(0));
    let line = "cat message | \"$QDSA\" sign -k bob - >typed.sig";
    assert_eq!(on_terminal(&sandbox, line, &[("Password for bob: ", "pass wörd ")]).0, Some(0));
    let from_file = sandbox.run("sign -k bob --password-file one message").succeeds();
    assert_eq!(from_file, sandbox.read("typed.sig"));

    let (status, screen) = on_terminal(&sandbox, "\"$QDSA\" export --format raw typed.sig", &[]);
    assert!(status == Some(2) && screen.contains("is a terminal"), "{screen}");
}
