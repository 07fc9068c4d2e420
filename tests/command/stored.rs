//! What the last release stored still opens, whatever it made of the password.

use crate::sandbox::Sandbox;

pub const PUBLIC: &str = "qdsa-public-key gaudry-schost \
    0b2fb94c947f082880e75ae969d36f9346162a57c99cc31bf113a4fbec1f858b\n";
/// On the message `abc`.
const SIGNATURES: [&str; 2] = [
    "qdsa-signature gaudry-schost 8ab4347254dbc7f6a2c65e474a58c6a5b8faf8cfc8563666511fffd58a4bc3ec\
     1e5df3c432b2a25104b39d8ae42d32193141f8bac781ae701e75a1ea0c243d02\n",
    "qdsa-sha256-signature gaudry-schost \
     95ac098fa6a77e8c9cded354094d4ff7b080b0f82a3a8e96aa0ec662c7781711\
     96e16345644b814b3fdb4577e3830c7f9a1672ea292333926586b15abadbec01\n",
];

fn with_stored_keys() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, line) in include_str!("stored.txt").lines().skip(1).filter_map(|l| l.split_once(' '))
    {
        sandbox.write(name, line);
    }
    sandbox
}

#[test]
fn a_plain_key_and_its_signatures() {
    let sandbox = Sandbox::new();
    let digits = PUBLIC.rsplit(' ').next().unwrap();
    sandbox.write("key", format!("qdsa-secret-key gaudry-schost {} {digits}", "01".repeat(32)));
    sandbox.write("key.pub", PUBLIC);
    sandbox.write("message", "abc");
    // What `password` made of a comment in UTF-16.
    sandbox.write("garbled", format!("# \x1a\x04;\x04N\x04G\x04\n{}", sandbox.read("key")));
    assert_eq!(sandbox.run("public garbled").succeeds(), PUBLIC);
    assert_eq!(sandbox.run("sign -k key message").succeeds(), SIGNATURES[0]);
    for signature in SIGNATURES {
        sandbox.pipe("verify -k key.pub -s - message", signature.as_bytes()).succeeds();
    }
}

#[test]
fn keys_under_a_password_from_a_file() {
    let sandbox = with_stored_keys();
    for (name, contents) in [
        ("empty", &b""[..]),
        ("pem", b"-----BEGIN PUBLIC KEY-----\nMCow\n-----END PUBLIC KEY-----\n"),
        ("note", b"# note\nsecret\n"),
        ("latin1", b"caf\xe9\r\n"),
        ("nfd", "cafe\u{301}\n".as_bytes()),
        ("nfd", "caf\u{e9}\n".as_bytes()),
        ("mixed", "\u{e9}e\u{301}\n".as_bytes()),
    ] {
        sandbox.write("password", contents);
        let opened = sandbox.run(&format!("public --password-file password {name}"));
        assert_eq!(opened.succeeds(), PUBLIC, "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn keys_under_a_password_that_the_prompt_garbled() {
    if !kummer_testkit::has_program("script") {
        return;
    }
    let sandbox = with_stored_keys();
    sandbox.write("message", "abc");
    for (name, typed) in [
        ("koi8", &b"\xd0\xc1\xd2\xcf\xcc\xd8"[..]),
        ("cp1251", b"\xef\xe0\xf0\xee\xeb\xfc"),
        ("latin1-typed", b"caf\xe9"),
        ("tab", b"pass\tword\x1b[D"),
    ] {
        let line = format!("qdsa sign -k {name} message");
        let (status, screen) =
            crate::terminal::on_terminal(&sandbox, &line, &[("Password for", typed)]);
        assert!(status == Some(0) && screen.contains(SIGNATURES[0].trim()), "{name}: {screen}");
        assert!(screen.contains("set it again"), "{screen}");
    }
}
