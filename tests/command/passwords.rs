//! Secret keys under a password.

use crate::sandbox::{Outcome, Sandbox};
use crate::stored::PUBLIC;
use std::io::Write;
use std::process::Stdio;

/// One key at the least costs, for tests that only unlock. This is under the password in `one`.
const CHEAP: &str = "qdsa-protected-secret-key gaudry-schost \
    01000000000800000001000000015a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a0b2fb94c947f0828\
    80e75ae969d36f9346162a57c99cc31bf113a4fbec1f858b9945a0680b26f1dbe77f72b5618c\
    69fd4a046e57760c4cd7b101ee4ce34fcaae702b59aa944f35de72f61a9cc6ea492538b1bb98";
/// In UTF-16, the first character of its password holds the byte of a line feed.
const CHEAP_WITH_4E0A: &str = "qdsa-protected-secret-key gaudry-schost \
    01000000000800000001000000015a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a0b2fb94c947f0828\
    80e75ae969d36f9346162a57c99cc31bf113a4fbec1f858b05feb2c5298163f0452dc0a4e8b0\
    e87dbba79f63eec9fa102bd673dec368d1e4e95f6d44c64a621ce738e2c94babb805bf88c322";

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
    sandbox.run("sign -k bob --password-file one -wf message").succeeds();
    sandbox.run("verify -k bob.pub message").succeeds();

    sandbox.write("bob", CHEAP);
    let agree = "agree --raw -k bob -p bob.pub --password-file -";
    sandbox.pipe(agree, "pass wörd  \n".as_bytes()).fails(2, &["bob: wrong password", "blank"]);
    let utf16: Vec<u8> =
        "\u{feff}pass wörd \r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for password in ["pass wörd ".as_bytes(), "\u{feff}pass wörd \r\nnote\n".as_bytes(), &utf16] {
        assert_eq!(sandbox.pipe("public --password-file - bob", password).succeeds(), PUBLIC);
    }
    sandbox.run("sign -k - --password-file - message").fails(2, &["only one"]);
    sandbox.pipe("keygen --password-file - carol", b"\nsecond line").fails(2, &["empty"]);
    sandbox.run("keygen --password carol").fails(2, &["no terminal"]);
    assert!(!sandbox.path("carol").exists());
}

#[test]
fn absurd_costs_are_refused_before_a_password_is_asked_for() {
    let sandbox = with_passwords();
    sandbox.write("greedy", CHEAP.replace(" 010000000008", " 0100ffffffff"));
    sandbox.run("sign -k greedy message").fails(2, &["greedy: ", "costs"]);
}

#[test]
fn a_password_is_added_changed_and_removed() {
    let sandbox = with_passwords();
    let plain = sandbox.read("alice");
    sandbox.shell("ln -s alice link").succeeds();
    let names = sandbox.names();
    assert!(sandbox.run("password --new-password-file one link").succeeds().contains("added"));
    assert!(sandbox.read("alice").starts_with("qdsa-protected-secret-key "));
    sandbox.run("password --password-file one --new-password-file two alice").succeeds();
    sandbox.run("password --password-file two --remove alice").succeeds();
    assert_eq!(
        (sandbox.read("alice"), sandbox.mode("alice"), sandbox.names()),
        (plain, 0o600, names)
    );

    sandbox.write("alice", CHEAP);
    for (options, cause) in [
        ("--password-file two --remove", "wrong password"),
        ("--password-file one", "--new-password-file"),
        ("--password-file one --new-password-file /dev/null", "empty"),
    ] {
        sandbox.run(&format!("password {options} alice")).fails(2, &[cause]);
        assert_eq!(sandbox.read("alice"), CHEAP);
    }
}

#[test]
fn a_file_with_more_than_a_key_is_not_rewritten() {
    let sandbox = with_passwords();
    let pem = sandbox.run("export --kind x25519-secret --format pem -o - alice").succeeds();
    let certificate = "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n";
    let line = sandbox.read("alice");
    let base64 = sandbox.run("export --kind seed --format base64 -o - alice").succeeds();
    for contents in [
        format!("# PrivateKey = {base64}{line}").into_bytes(),
        format!("# a b c\n{line}").into_bytes(),
        format!("Ключ Ивана\n{line}").into_bytes(),
        format!("{} ключ", line.trim()).into_bytes(),
        [b"# Zo\xeb\n", line.as_bytes()].concat(),
        format!("{line}{}", "#".repeat((64 << 10) - line.len())).into_bytes(),
        format!("{pem}# was {line}").into_bytes(),
        format!("{pem}{certificate}").into_bytes(),
    ] {
        sandbox.write("bundle", &contents);
        sandbox.run("password --new-password-file one bundle").fails(2, &["--output"]);
        assert_eq!(std::fs::read(sandbox.path("bundle")).unwrap(), contents);
    }
    sandbox.run("password --new-password-file one --output new bundle").succeeds();
    assert_eq!(sandbox.run("export --format pem --password-file one -o - new").succeeds(), pem);

    sandbox
        .write("pair", format!("\u{feff}{}\r\n{line}", sandbox.read("alice.pub").to_uppercase()));
    sandbox.run("password --new-password-file one pair").succeeds();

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
    sandbox.write("alice", CHEAP);
    sandbox.shell("chmod 644 alice; qdsa sign -k alice --password-file one message").succeeds();
}

#[test]
fn a_new_password_s_file_holds_a_password_and_nothing_else() {
    let sandbox = with_passwords();
    let plain = sandbox.read("alice");
    let pem = sandbox.run("export --format pem -o - alice").succeeds();
    for (contents, is_refused_in_a_pipe) in [
        (pem.as_str(), true),
        (&pem.replace('\n', "\\n"), true),
        ("# note\nsecret\n", true),
        ("Password:\nsecret\n", false),
        ("note\rsecret", true),
        ("s\0e\0", true),
        ("caf\u{fffd}", true),
        (&sandbox.read("alice.pub"), true),
    ] {
        sandbox.write("bad", contents);
        sandbox.run("password --new-password-file bad alice").fails(2, &["bad: "]);
        sandbox.run("keygen --password-file bad bob").fails(2, &["bad: "]);
        if is_refused_in_a_pipe {
            sandbox
                .pipe("keygen --password-file - bob", contents.as_bytes())
                .fails(2, &["input: "]);
        }
    }
    assert!(sandbox.read("alice") == plain && !sandbox.path("bob").exists());
    sandbox.write("good", "#1 secret\n\n");
    sandbox.run("keygen --password-file good bob").succeeds();
}

#[test]
fn a_key_is_never_its_own_password() {
    let sandbox = with_passwords();
    let script = "ln -s alice link; ln alice twin; cp alice copy
        qdsa export --kind x25519-secret --format base64 -o bare alice";
    sandbox.shell(script).succeeds();
    let (plain, names) = (sandbox.read("alice"), sandbox.names());
    for line in [
        "qdsa password --password-file alice alice",
        "qdsa password --new-password-file ./link alice",
        "qdsa password --password-file twin alice",
        "qdsa password --password-file copy alice",
        "qdsa password --password-file - alice <alice",
        "cat alice | qdsa password --password-file - alice",
        "qdsa import --kind x25519-secret --password-file bare -o new bare",
    ] {
        sandbox.shell(line).fails(2, &["holds a key"]);
    }
    assert_eq!((sandbox.read("alice"), sandbox.names()), (plain, names));
}

#[test]
fn a_pipe_that_stays_open_gives_one_line() {
    let sandbox = with_passwords();
    sandbox.write("alice", CHEAP_WITH_4E0A);
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        "\u{feff}\u{4e0a}word\r\n".encode_utf16().flat_map(order).collect()
    };
    for line in ["\u{4e0a}word\n".into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let line: Vec<u8> = line;
        let mut command = sandbox.command("public --password-file - alice");
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(&line).unwrap();
        let (done, waiting) = std::sync::mpsc::channel();
        std::thread::spawn(move || done.send(child.wait_with_output().unwrap()));
        let output = waiting.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        assert_eq!(Outcome::new("", output).succeeds(), PUBLIC);
    }
}

#[test]
fn what_cannot_succeed_fails_before_a_password_is_asked_for() {
    let sandbox = with_passwords();
    sandbox.write("alice", CHEAP);
    sandbox.shell("qdsa keygen --curve kl2519 bob; mkdir folder").succeeds();
    sandbox.write("titled", format!("Title\n{}", sandbox.read("alice")));
    for (line, cause) in [
        ("sign -k alice missing", "missing: No such"),
        ("sign -k alice folder", "folder: is a directory"),
        ("sign -k alice -w message", "message.sig: already exists"),
        ("sign -k alice -f -o bob message", "never a key"),
        ("sign -k alice -o missing/new message", "folder does not exist"),
        ("agree -k alice -p message --raw", "message: not a key"),
        ("agree -k alice -p bob.pub --raw", "wrong curve"),
        ("export --kind seed --format pem -o new alice", "X25519"),
        ("password --new-password-file missing alice", "No such"),
        ("password titled", "--output"),
    ] {
        sandbox.run(line).fails(2, &[cause]);
    }
}
