//! Passwords that are typed.

use crate::sandbox::{Outcome, Sandbox};
use std::io::{Read, Write};
use std::process::Stdio;

/// Runs a line on a terminal of its own, types an answer at each prompt, and gives the screen.
pub fn on_terminal(
    sandbox: &Sandbox,
    line: &str,
    answers: &[(&str, &[u8])],
) -> (Option<i32>, String) {
    let (mut script, line) = (sandbox.program("script"), line.replace("qdsa ", "\"$QDSA\" "));
    script.env("SHELL", "/bin/sh").args(["-qec", &line, "/dev/null"]).stdin(Stdio::piped());
    let mut child = script.spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), Vec::new());
    for (prompt, answer) in answers {
        while !screen.ends_with(prompt.as_bytes()) {
            let mut byte = [0];
            child.stdout.as_mut().unwrap().read_exact(&mut byte).expect(prompt);
            screen.extend(byte);
        }
        keyboard.write_all(&[answer, &b"\n"[..]].concat()).unwrap();
    }
    let Outcome { status, stdout, .. } = Outcome::new(&line, child.wait_with_output().unwrap());
    (status, String::from_utf8_lossy(&screen).into_owned() + &stdout)
}

fn sandbox() -> Option<Sandbox> {
    kummer_testkit::has_program("script").then(|| Sandbox::signed("gaudry-schost"))
}

fn keygen(sandbox: &Sandbox, options: &str, first: &[u8], again: &[u8]) -> (Option<i32>, String) {
    let answers = [("New password for", first), ("again: ", again)];
    on_terminal(sandbox, &format!("qdsa keygen {options}"), &answers)
}

#[test]
fn a_new_password_is_asked_for_twice_and_an_old_one_once() {
    let Some(sandbox) = sandbox() else { return };
    let password = "pass wörd ".as_bytes();
    sandbox.write("one", password);
    let (status, screen) = keygen(&sandbox, "--password bob", password, b"typo");
    assert!(status == Some(2) && screen.contains("differ") && !sandbox.path("bob").exists());
    assert_eq!(keygen(&sandbox, "--password bob", password, password).0, Some(0));
    let line = "cat message | qdsa sign -k bob - >typed.sig";
    assert_eq!(on_terminal(&sandbox, line, &[("Password for bob: ", password)]).0, Some(0));
    let from_file = sandbox.run("sign -k bob --password-file one message").succeeds();
    assert_eq!(from_file, sandbox.read("typed.sig"));

    let (status, screen) = on_terminal(&sandbox, "qdsa export --format raw typed.sig", &[]);
    assert!(status == Some(2) && screen.contains("is a terminal"), "{screen}");
}

#[test]
fn the_prompt_keeps_the_bytes() {
    let Some(sandbox) = sandbox() else { return };
    for (name, typed, other) in [
        ("koi8", &b"\xd0\xc1\xd2\xcf\xcc\xd8"[..], &b"\xd3\xc5\xcb\xd2\xc5\xd4"[..]),
        ("cp1251", b"\xef\xe0\xf0\xee\xeb\xfc", b"\xf1\xe5\xea\xf0\xe5\xf2"),
        ("tab", b"pass\tword", b"password"),
    ] {
        assert_eq!(keygen(&sandbox, &format!("--password {name}"), typed, typed).0, Some(0));
        let sign = format!("qdsa sign -k {name} message");
        let (status, screen) = on_terminal(&sandbox, &sign, &[("Password for", other)]);
        assert!(status == Some(2) && screen.contains("wrong password"), "{screen}");
        sandbox.pipe(&format!("public --password-file - {name}"), typed).succeeds();
    }
    let answers = [("New password for", &b"pass\x1b[Dword"[..])];
    let (status, screen) = on_terminal(&sandbox, "qdsa keygen --password arrow", &answers);
    assert!(status == Some(2) && screen.contains("control character"), "{screen}");
}

#[test]
fn a_terminal_given_as_the_file_shows_nothing_and_gets_its_echo_back() {
    let Some(sandbox) = sandbox() else { return };
    let (status, screen) = keygen(&sandbox, "--password-file - bob", b"hunter2", b"hunter2");
    assert!(status == Some(0) && !screen.contains("hunter2"), "{screen}");
    let line = "qdsa public --password-file - bob; echo status $?; stty -a";
    // A script's background jobs ignore the signal, and the command then fails in the usual way.
    let is_ignored = sandbox.shell("kill -INT $$").status.is_some();
    let interrupted = if is_ignored { "status 2" } else { "status 130" };
    for (typed, status) in [(&b"hunter2"[..], "status 0"), (b"hunter\x03", interrupted)] {
        let (_, screen) = on_terminal(&sandbox, line, &[("Password for bob: ", typed)]);
        assert!(screen.contains(status) && !screen.contains("hunter"), "{screen}");
        assert!(screen.contains(" echo ") && !screen.contains("-isig"), "{screen}");
    }
}
