//! Messages that are large, piped, or changing.

use crate::sandbox::Sandbox;
use std::fs::File;

const SIGN: &str = "sign --key alice";
const VERIFY: &str = "verify --key alice.pub --signature";

/// A folder that also holds `large`, a file of zeros that takes no room.
fn with_large(length: u64) -> Sandbox {
    let sandbox = Sandbox::signed("gaudry-schost");
    File::create(sandbox.path("large")).unwrap().set_len(length).unwrap();
    sandbox
}

#[test]
fn a_pipe_and_a_file_get_the_signature_of_the_whole_message() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let key: qdsa::KeyPair<qdsa::GaudrySchost> = sandbox.read("alice").parse().unwrap();
    // Empty, in one piece, in several, and too long to be kept in memory.
    for length in [0, 1, (256 << 10) + 1, 5 << 20] {
        let message: Vec<u8> = (0..length).map(|at| (at % 251) as u8).collect();
        let signature = format!("{}\n", key.sign(&message));
        sandbox.write("message", &message);
        sandbox.write("message.sig", &signature);
        assert_eq!(sandbox.run(&format!("{SIGN} message")).succeeds(), signature);
        assert_eq!(sandbox.pipe(&format!("{SIGN} -"), &message).succeeds(), signature);
        sandbox.pipe(&format!("{VERIFY} message.sig -"), &message).succeeds();
    }
}

#[test]
fn a_named_pipe_and_a_partly_read_input_are_signed_as_they_read() {
    let sandbox = Sandbox::signed("gaudry-schost");
    for script in [
        format!("mkfifo fifo; cat message >fifo & qdsa {SIGN} fifo"),
        format!("(echo heading; cat message) >both; (read -r _; qdsa {SIGN} -) <both"),
    ] {
        assert_eq!(sandbox.shell(&script).succeeds(), sandbox.read("message.sig"));
    }
}

#[test]
fn only_a_long_pipe_needs_a_temporary_folder_and_it_leaves_nothing_there() {
    let sandbox = with_large(5 << 20);
    let with_folder = |script: String| sandbox.shell(&format!("export TMPDIR=spool; {script}"));
    with_folder(format!("cat message | qdsa {SIGN} -; qdsa {SIGN} - <large")).succeeds();
    let long_pipe = format!("cat large 2>&- | qdsa {SIGN} -");
    with_folder(long_pipe.clone()).fails(2, &["standard input", "spool", "TMPDIR"]);
    with_folder(format!("{long_pipe} --prehash")).succeeds();
    with_folder(format!("mkdir spool; {long_pipe}; rmdir spool")).succeeds();
}

#[test]
fn standard_input_stands_for_any_one_file() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let key = sandbox.read("alice");
    let signature = sandbox.pipe("sign --key - message", key.as_bytes()).succeeds();
    sandbox.pipe(&format!("{VERIFY} - message"), signature.as_bytes()).succeeds();
    for line in [
        "sign -k - -",
        "sign -k /dev/stdin -",
        "agree --raw -k - -p -",
        "verify -k alice.pub -s - -",
    ] {
        sandbox.pipe(line, key.as_bytes()).fails(2, &["standard input", "only one"]);
    }
}

#[test]
fn a_message_that_cannot_be_read_is_named() {
    let sandbox = Sandbox::signed("gaudry-schost");
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    for name in ["missing", "folder"] {
        sandbox.run(&format!("{SIGN} {name}")).fails(2, &[name]);
        sandbox.run(&format!("{VERIFY} message.sig {name}")).fails(2, &[name]);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use crate::sandbox::Outcome;

    #[test]
    fn a_file_that_changes_between_the_passes_gets_no_signature() {
        let sandbox = Sandbox::signed("gaudry-schost");
        // This file holds a new random number each time that it is read.
        let outcome = sandbox.run(&format!("{SIGN} --output new /proc/sys/kernel/random/uuid"));
        outcome.fails(2, &["uuid", "changed"]);
        assert!(!sandbox.path("new").exists());
    }

    #[test]
    fn the_copy_of_a_long_pipe_is_encrypted() {
        use std::io::Write;

        let sandbox = Sandbox::signed("gaudry-schost");
        let mut command = sandbox.command(&format!("{SIGN} -"));
        command.env("TMPDIR", sandbox.path("")).stdin(std::process::Stdio::piped());
        let mut child = command.spawn().unwrap();
        // This returns once all but a pipe's capacity has been read.
        child.stdin.as_mut().unwrap().write_all(&b"private ".repeat(6 << 17)).unwrap();
        let open = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap();
        let files = open.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
        let copy = files.map(|path| std::fs::read(path).unwrap()).max_by_key(Vec::len).unwrap();
        assert!(copy.len() > 4 << 20 && !copy.windows(7).any(|piece| piece == b"private"));
        Outcome::new("", child.wait_with_output().unwrap()).succeeds();
    }

    /// The limit is on the address space, which bounds the memory in use.
    fn fits_in_32_mebibytes(length: u64) {
        let script = format!(
            "ulimit -v 32768
             qdsa {SIGN} --output large.sig large
             cat large | qdsa {SIGN} - | cmp - large.sig
             qdsa {VERIFY} large.sig large"
        );
        with_large(length).shell(&script).succeeds();
    }

    #[test]
    fn a_file_larger_than_the_memory_is_signed_and_verified() {
        fits_in_32_mebibytes(33 << 20);
    }

    #[test]
    #[ignore = "hashes 7 GiB, so run it with --release"]
    fn a_gibibyte_is_signed_and_verified() {
        fits_in_32_mebibytes(1 << 30);
    }

    #[test]
    fn a_terminal_shows_progress_on_a_large_file_only() {
        if !kummer_testkit::has_program("script") {
            return;
        }
        let sandbox = with_large(5 << 20);
        let on_terminal = |line: String| {
            let mut script = sandbox.program("script");
            Outcome::of(script.env("TERM", "xterm").args(["-qec", &line, "/dev/null"])).succeeds()
        };
        let screen = on_terminal(format!("\"$QDSA\" {SIGN} large >large.sig"));
        assert!(screen.contains("pass 2 of 2") && screen.contains("of 5.00 MiB"), "{screen:?}");
        assert!(screen.ends_with("\x1b[2K"), "the bar is not erased: {screen:?}");
        let screen = on_terminal(format!("cat large | \"$QDSA\" {VERIFY} large.sig -"));
        assert!(screen.contains("Verifying") && screen.contains("MiB"), "{screen:?}");
        assert_eq!(on_terminal(format!("\"$QDSA\" {SIGN} message >small.sig")), "");
    }
}
