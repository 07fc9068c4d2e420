//! The `qdsa` command: make keys, sign, verify, agree and encrypt.

fn main() -> std::process::ExitCode {
    qdsa_command::main()
}
