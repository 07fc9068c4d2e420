//! `encrypt` and `decrypt`, also against the `age` program.

use crate::sandbox::{CURVES, Sandbox};
use std::fs;

/// A folder with `alice`, and `message.age` for her, whose `message` spans several of age's chunks.
fn encrypted(curve: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("message", "0123456789abcde\n".repeat(9_000));
    sandbox.run(&format!("keygen --curve {curve} alice")).succeeds();
    sandbox.run("encrypt --to alice.pub --output message.age message").succeeds();
    sandbox
}

#[test]
fn each_of_several_recipients_on_any_curves_decrypts() {
    let sandbox = encrypted("kl2663");
    CURVES.iter().for_each(|on| drop(sandbox.run(&format!("keygen --curve {on} {on}")).succeeds()));
    let script = "cat k*.pub > ring; qdsa encrypt -t ring -t bkl251.pub -t curve25519.pub \
                  -t qcurve1271.pub -t \"$(cat gaudry-schost.pub)\" - < message > all.age";
    sandbox.shell(script).succeeds();
    for key in CURVES {
        let text = sandbox.run(&format!("decrypt --key {key} all.age")).succeeds();
        assert!(text == sandbox.read("message"), "{key}");
    }
    sandbox.run("decrypt --key alice all.age").fails(1, &["all.age", "not for the key alice"]);
}

#[test]
fn a_plaintext_file_is_its_owners_and_no_file_is_overwritten() {
    let sandbox = encrypted("gaudry-schost");
    sandbox.run("decrypt --key alice --output copy message.age").succeeds();
    assert!(sandbox.read("copy") == sandbox.read("message") && sandbox.mode("copy") == 0o600);
    sandbox.run("decrypt --key alice --output message message.age").fails(2, &["already exists"]);
    sandbox.run("encrypt --to alice.pub --output message message").fails(2, &["already exists"]);
    sandbox.run("encrypt --to alice --output new message").fails(2, &["alice", "secret key"]);
    sandbox.run("decrypt --key - -").fails(2, &["only one"]);
    sandbox.run("encrypt --to alice.pub --output /dev/full message").fails(2, &["/dev/full"]);
    sandbox.run("decrypt --key alice --output /dev/full message.age").fails(2, &["/dev/full"]);
    sandbox
        .shell(": | qdsa encrypt -t alice.pub - | qdsa decrypt -k alice - | cmp - /dev/null")
        .succeeds();
}

#[test]
fn a_cut_or_changed_file_fails_and_leaves_no_output() {
    let sandbox = encrypted("gaudry-schost");
    let file = fs::read(sandbox.path("message.age")).unwrap();
    // The last chunk has what two of 64 KiB leave, and a tag.
    let last_chunk = file.len() - (144_000 - 2 * 65_536 + 16);
    let places = [0, 10, 40, 100, 300, 70_000, last_chunk, file.len() - 1];
    let mut damaged = Vec::from_iter(places.map(|length| file[..length].to_vec()));
    damaged.extend([[&file[..], b"\n"].concat(), b"just text\n".repeat(20)]);
    damaged.extend(places.map(|at| [&file[..at], &[file[at] ^ 1], &file[at + 1..]].concat()));
    for contents in damaged {
        sandbox.write("damaged", contents);
        let before = sandbox.names();
        sandbox.run("decrypt -k alice -o copy damaged").fails(1, &["damaged: does not decrypt"]);
        assert_eq!(sandbox.names(), before);
    }
}

#[test]
fn an_endless_header_is_refused() {
    let sandbox = encrypted("curve25519");
    for filler in ["yes -- '-> x\n' ", "yes | tr -d '\\n' | (printf -- '-> '; cat)"] {
        let script =
            format!("(echo age-encryption.org/v1; {filler}) 2>&- | qdsa decrypt -k alice -");
        sandbox.shell(&script).fails(1, &["header has over 1600 lines or 128 KiB"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_line_of_armour_is_refused() {
    let armour = "echo -----BEGIN AGE ENCRYPTED FILE-----; yes | tr -d '\\n'";
    let script = format!("ulimit -v 65536; ({armour}) 2>&- | qdsa decrypt -k alice -");
    encrypted("curve25519").shell(&script).fails(1, &["does not decrypt"]);
}

#[test]
fn the_most_recipients_fit_a_header_and_one_more_is_refused() {
    let sandbox = encrypted("kl2663");
    let recipients = " -t alice.pub".repeat(500);
    sandbox
        .shell(&format!(
            "qdsa encrypt {recipients} message | qdsa decrypt -k alice - | cmp - message"
        ))
        .succeeds();
    sandbox.run(&format!("encrypt {recipients} -t alice.pub message")).fails(2, &["over 500 keys"]);
}

#[test]
fn a_protected_key_decrypts() {
    let sandbox = encrypted("gaudry-schost");
    sandbox.write("password", "correct horse\n");
    sandbox.run("password --new-password-file password alice").succeeds();
    sandbox
        .shell("qdsa decrypt -k alice --password-file password message.age | cmp - message")
        .succeeds();
    sandbox.run("decrypt -k alice --password-file message message.age").fails(2, &["alice"]);
}

#[test]
fn no_ciphertext_goes_to_a_terminal() {
    let sandbox = encrypted("curve25519");
    for output in ["", "--output /dev/tty"] {
        let line =
            format!("script -qec '\"$QDSA\" encrypt -t alice.pub {output} message' /dev/null");
        let outcome = sandbox.shell(&line);
        assert!(
            outcome.status == Some(2) && outcome.stdout.contains("is a terminal"),
            "{outcome:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_file_needs_little_memory() {
    let script = "ulimit -v 65536; head -c 70000000 /dev/zero | qdsa encrypt -t alice.pub - \
                  | qdsa decrypt -k alice - | wc -c";
    assert_eq!(encrypted("gaudry-schost").shell(script).succeeds().trim(), "70000000");
}

#[test]
fn the_age_program_opens_our_files_and_we_open_its() {
    let sandbox = encrypted("curve25519");
    let script = r#"
        age-keygen -o carol 2>/dev/null; age-keygen -o dave 2>/dev/null; qdsa keygen erin >/dev/null
        qdsa encrypt -t "$(age-keygen -y carol)" -t erin.pub message | age -d -i carol | cmp - message
        age -r "$(age-keygen -y carol)" message | qdsa decrypt -k carol - | cmp - message
        age -a -r "$(age-keygen -y carol)" message | qdsa decrypt -k carol - | cmp - message

        qdsa export --format age --kind x25519-secret --output alice.age alice
        age -d -i alice.age message.age | cmp - message
        age -r "$(qdsa export --format age alice.pub)" message | qdsa decrypt -k alice - | cmp - message

        (umask 077; cat carol dave > both); age-keygen -y both > recipients
        qdsa encrypt -t recipients message | age -d -i dave | cmp - message
        age -r "$(age-keygen -y dave)" message | qdsa decrypt -k both - | cmp - message

        qdsa sign -k carol -w message; qdsa verify -k "$(age-keygen -y carol)" message
    "#;
    sandbox.shell(script).succeeds();
}
