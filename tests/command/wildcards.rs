//! Whatever names a wildcard or a script puts on the command line.

use crate::sandbox::{Outcome, Sandbox};

/// A signed folder, and in `dist` the files `a` and `b`.
fn with_dist() -> Sandbox {
    let sandbox = Sandbox::signed("gaudry-schost");
    sandbox.shell("mkdir dist; echo 1 >dist/a; echo 2 >dist/b").succeeds();
    sandbox
}

#[test]
fn signatures_among_the_files_are_passed_over() {
    let sandbox = with_dist();
    let in_dist = |line: &str| sandbox.shell(&format!("cd dist; qdsa {line}"));
    for _ in 0..2 {
        let signed = in_dist("sign -k ../alice -wf *").succeeds();
        assert_eq!(signed, "signed a in a.sig\nsigned b in b.sig\n");
    }
    for files in ["*", "./a.sig b a b.sig"] {
        let verdicts = in_dist(&format!("verify -k ../alice.pub {files}")).succeeds();
        assert_eq!(verdicts.matches("good signature").count(), 2);
    }
    // A signature whose file is gone is a file with no signature.
    in_dist("verify -k ../alice.pub a.sig").fails(2, &["a.sig.sig: No such"]);
}

#[test]
fn a_file_named_like_an_option_gives_no_success() {
    for name in ["-h", "--help", "-hello", "-V", "--normalize", "-kb.key"] {
        let sandbox = with_dist();
        sandbox.shell("qdsa sign -k alice -w dist/*; cp alice.pub dist/b.key; qdsa sign -k alice -w dist/b.key").succeeds();
        sandbox.write(&format!("dist/{name}"), "unsigned");
        for line in
            ["verify -k ../alice.pub *", "verify * -k ../alice.pub", "sign -k ../alice -wf *"]
        {
            let outcome = sandbox.shell(&format!("cd dist; qdsa {line}"));
            assert!(outcome.status == Some(2) && outcome.stdout.is_empty(), "{outcome:#?}");
        }
        sandbox
            .shell("cd dist; qdsa sign -k ../alice -wf -- *; qdsa verify -k ../alice.pub -- *")
            .succeeds();
    }
    for line in ["-h", "--version", "verify --help", "help verify"] {
        assert!(Sandbox::new().run(line).succeeds().contains("qdsa"));
    }
}

#[test]
fn a_missing_file_is_named() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let commit = "9fceb02d0ae598e95dc970b74767f19372d61af8";
    for name in [
        &format!("app-{commit}.tar.gz"),
        &format!("app-{commit}"),
        &format!("{}.zip", &commit.repeat(2)[..64]),
        "Отчёт за 2026.pdf",
        "Годовой отчёт за 2026 год, окончательный",
        "My Report (FINAL) v2, with John's Comments.DOCX",
        "年次報告書二〇二六年度版最終稿",
    ] {
        for line in ["sign -k alice", "verify -k alice.pub", "public"] {
            Outcome::of(sandbox.command(line).arg(name)).fails(2, &[&format!("{name}: No such")]);
        }
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    let name = "a\nb\x1b[2J\u{202e}c";
    let escaped = "a\\nb\\u{1b}[2J\\u{202e}c";
    Outcome::of(sandbox.command("public").arg(name)).fails(2, &[escaped]);
    for (line, prefix) in [("public key", ""), ("", ""), ("sign", "--"), ("keygen key --curve", "")]
    {
        let said = Outcome::of(sandbox.command(line).arg(format!("{prefix}{name}"))).stderr;
        assert!(said.contains(escaped) && !said.contains(['\x1b', '\u{202e}']), "{said:?}");
        assert!(!said.contains("a\nb"), "{said:?}");
    }
}
