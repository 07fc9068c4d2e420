//! Help, options, and outputs that nobody reads.

use crate::sandbox::{CURVES, Outcome, Sandbox};
use qdsa::Backend;

const COMMANDS: [&str; 14] = [
    "keygen",
    "sign",
    "verify",
    "agree",
    "encrypt",
    "decrypt",
    "public",
    "fingerprint",
    "password",
    "import",
    "export",
    "curves",
    "completions",
    "manual",
];

#[test]
fn the_release_in_the_manual_runs() {
    let page = include_str!("../../docs/command.md");
    let release = page.split("```sh\n").find(|block| block.contains("qdsa keygen")).unwrap();
    let script = release.split("```").next().unwrap().replace("--password ", "--password-file pw ");
    let script = script.replace("qdsa sign", "qdsa sign --password-file pw");
    let sandbox = Sandbox::new();
    let printed = sandbox.shell(&format!("echo x >pw; touch app-1.0.tar.gz app-1.0.zip\n{script}"));
    assert_eq!(printed.succeeds().matches("good signature").count(), 3);
}

#[test]
fn completions_and_the_manual_page_know_every_command_and_option() {
    let sandbox = Sandbox::new();
    for line in ["manual", "completions bash", "completions zsh", "completions fish"] {
        let text = sandbox.run(line).succeeds().replace("\\-", "-");
        for word in COMMANDS.into_iter().chain(["new-password-file", "prehash", "qcurve1271"]) {
            assert!(text.contains(word), "{line}: {word}");
        }
    }
    if kummer_testkit::has_program("bash") {
        let script = "source <($QDSA completions bash); COMP_WORDS=(qdsa sign --pre) COMP_CWORD=2
            _qdsa qdsa --pre sign; echo $COMPREPLY";
        assert_eq!(
            Outcome::of(sandbox.program("bash").args(["-c", script])).succeeds(),
            "--prehash\n"
        );
    }
}

#[test]
fn the_examples_in_the_help_run() {
    for command in COMMANDS.into_iter().filter(|&command| command != "curves").chain([""]) {
        let sandbox = Sandbox::new();
        sandbox.shell("qdsa keygen bob; echo 1 >notes.txt; mkdir photos").succeeds();
        if !["", "keygen"].contains(&command) {
            sandbox.run("keygen alice").succeeds();
        }
        if ["verify", "export"].contains(&command) {
            sandbox.shell("qdsa sign -k alice -w notes.txt; cp notes.txt.sig notes.sig").succeeds();
        }
        for name in ["privatekey", "publickey", "password.txt"] {
            sandbox.write(name, "CAcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHB0c=\n");
        }
        let has_age = cfg!(feature = "age");
        if command == "decrypt" && has_age {
            sandbox.run("encrypt -t alice.pub -o secret.age notes.txt").succeeds();
        }
        let help = sandbox.run(&format!("{command} --help")).succeeds();
        let examples: Vec<&str> =
            help.lines().filter(|line| line.starts_with("  ") && line.contains("qdsa ")).collect();
        assert!(!examples.is_empty(), "{help}");
        let runs = |line: &&str| has_age || !line.contains("crypt --");
        sandbox.shell(&Vec::from_iter(examples.into_iter().filter(runs)).join("\n")).succeeds();
    }
}

#[test]
fn mistakes_in_the_command_line_get_advice() {
    let sandbox = Sandbox::new();
    for (line, advice) in [
        ("", "Getting started"),
        ("sing", "sign"),
        ("sign message", "--key"),
        ("agree -k alice -p bob.pub", "<--context <TEXT>|--raw>"),
        ("agree -k alice -p bob.pub --raw --context pay", "cannot be used with"),
        ("keygen --curve ed25519 alice", "gaudry-schost"),
        ("curves --backend abacus", "portable"),
    ] {
        let outcome = sandbox.run(line);
        assert!(outcome.status == Some(2) && outcome.stderr.contains(advice), "{outcome:#?}");
    }
    assert_eq!(sandbox.names(), [""; 0]);
}

#[test]
fn the_default_curve_is_the_surface() {
    let sandbox = Sandbox::new();
    sandbox.run("keygen alice").succeeds();
    assert!(sandbox.read("alice.pub").starts_with("qdsa-public-key gaudry-schost "));
}

#[test]
fn curves_lists_sizes_and_the_back_end() {
    let sandbox = Sandbox::new();
    let listing = sandbox.run("curves").succeeds();
    for curve in CURVES {
        let mut rows = listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let row = rows.find(|row| row.first() == Some(&curve)).unwrap();
        assert_eq!(row[1..3], if curve == "kl2663" { ["34", "67"] } else { ["32", "64"] });
    }
    for &cap in Backend::ALL {
        for line in [format!("--backend {cap} curves"), format!("curves --backend {cap}")] {
            let listing = sandbox.run(&line).succeeds();
            Backend::limit(cap);
            assert!(listing.ends_with(&format!(": {}\n", Backend::active())), "{listing}");
        }
    }
}

fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn a_result_that_cannot_be_printed_is_a_fault_and_no_panic() {
    let sandbox = Sandbox::signed("gaudry-schost");
    for line in [
        "public alice",
        "sign -k alice message",
        "agree --raw -k alice -p alice.pub",
        "curves",
        "-h",
        "manual",
        "completions zsh",
        "export --format raw message.sig",
        "fingerprint alice",
        "verify -k alice.pub message",
        "sign -k alice -wf message",
        "password --remove alice",
    ] {
        sandbox.shell(&format!("qdsa {line} 1<message")).fails(2, &["standard output"]);
        let mut command = sandbox.command(line);
        Outcome::of(command.stdout(closed_pipe())).fails(2, &["standard output"]);
        assert_eq!(Outcome::of(command.stderr(closed_pipe())).status, Some(2));
    }
}

#[test]
fn closed_outputs_lose_no_key_and_change_no_rejection() {
    let sandbox = Sandbox::signed("gaudry-schost");
    for (line, status) in [("keygen bob", 2), ("verify -k bob.pub -s message.sig message", 1)] {
        let outcome =
            Outcome::of(sandbox.command(line).stdout(closed_pipe()).stderr(closed_pipe()));
        assert_eq!(outcome.status, Some(status), "{line}");
    }
}
