//! An empty folder to run the command in.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{fs, thread};
use tempfile::TempDir;

pub const QDSA: &str = env!("CARGO_BIN_EXE_qdsa-under-test");
pub const CURVES: [&str; 7] =
    ["gaudry-schost", "curve25519", "kl2519", "kl25519", "kl2663", "bkl251", "qcurve1271"];

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with `alice`, `alice.pub`, `message` and Alice's `message.sig`.
    pub fn signed(curve: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("message", "pay 10\n");
        sandbox.run(&format!("keygen --curve {curve} alice")).succeeds();
        sandbox.run("sign --key alice --output message.sig message").succeeds();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file that only its owner can read, as a secret key should be.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o600)).unwrap();
    }

    pub fn mode(&self, name: &str) -> u32 {
        self.path(name).metadata().unwrap().permissions().mode() & 0o777
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `program`, in the folder. Whatever it starts finds the command in `$QDSA`.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("QDSA", QDSA).stdin(Stdio::null());
        // With small pages, a quarter of the time of hashing a password is the kernel's.
        command.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The command with the words of `line`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(QDSA);
        command.args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }

    /// Runs the command with `input` in a pipe.
    pub fn pipe(&self, line: &str, input: &[u8]) -> Outcome {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // A refusal may come before the input is read.
            scope.spawn(move || stdin.write_all(input).ok());
            Outcome::new(line, child.wait_with_output().unwrap())
        })
    }

    /// Runs a shell script in which `qdsa` is the command.
    pub fn shell(&self, script: &str) -> Outcome {
        let script = format!("qdsa() {{ \"$QDSA\" \"$@\"; }}\n{script}");
        Outcome::of(self.program("sh").args(["-ec", &script]))
    }
}

#[derive(Debug)]
#[must_use]
pub struct Outcome {
    pub command: String,
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self::new(&format!("{command:?}"), output)
    }

    pub fn new(command: &str, output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { command: command.into(), status: output.status.code(), stdout, stderr }
    }

    /// Checks for a success with no complaint, and returns what was printed.
    #[track_caller]
    pub fn succeeds(self) -> String {
        let Self { command, status, stderr, .. } = &self;
        assert!(*status == Some(0) && stderr.is_empty(), "{command}: {status:?}: {stderr}");
        self.stdout
    }

    /// Checks for `status`, no output, and one line that holds all of `words`, which it returns.
    #[track_caller]
    pub fn fails(self, status: i32, words: &[&str]) -> String {
        let one_line = self.stderr.lines().count() == 1 && self.stderr.starts_with("qdsa: ");
        assert!(self.status == Some(status) && self.stdout.is_empty() && one_line, "{self:#?}");
        assert!(words.iter().all(|word| self.stderr.contains(word)), "no {words:?} in {self:#?}");
        self.stderr
    }
}
