//! The command line, and its help.

use crate::source::Source;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, ValueHint::FilePath};
use qdsa::{Backend, any::Curve};
use std::{fmt::Display, path::PathBuf, str::FromStr};

const GUIDE: &str = "\
Getting started:
  # Alice makes two files: alice, which she keeps secret, and alice.pub, which she hands out.
  qdsa keygen alice
  # She signs a file, which makes notes.txt.sig, and anyone who has alice.pub can check it.
  qdsa sign --key alice --write notes.txt
  qdsa verify --key alice.pub notes.txt
  # With Bob's public key, she gets a key that only the two of them can know.
  qdsa agree --key alice --peer bob.pub --context 'backups v1'
  # Or she encrypts a file that only he can decrypt.
  qdsa encrypt --to bob.pub --output notes.age notes.txt

Wherever a key is taken, an X25519 key from OpenSSL (PEM or DER) or from age works too.
One of the files that a command reads may be - for standard input.

Exit status, which for several files is the highest:
  0  done
  1  a signature does not verify, or is not canonical; or a file does not decrypt
  2  any other fault";

/// Sign and encrypt files, and agree on secrets, with one key pair: qDSA and Diffie-Hellman on Kummer varieties
#[derive(Parser)]
#[command(name = "qdsa", bin_name = "qdsa", version, after_help = GUIDE)]
pub struct Arguments {
    /// Cap the CPU instructions of the curve arithmetic. Hashes and ciphers pick their own. Results
    /// are the same
    #[arg(long, global = true, value_name = "NAME", display_order = 100)]
    #[arg(ignore_case = true, value_parser = one_of(Backend::ALL))]
    pub backend: Option<Backend>,

    #[command(subcommand)]
    pub command: Command,
}

/// Takes the names of `all`, and lists them in help and completions.
fn one_of<T>(all: &[T]) -> impl TypedValueParser<Value = T>
where
    T: Clone + Display + FromStr<Err: std::error::Error + Send + Sync> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().map(T::to_string))
        .try_map(|name| name.to_lowercase().parse())
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a key pair, which both signs and agrees
    #[command(after_help = "\
Keep KEY to yourself: without a password it is not encrypted. Give KEY.pub to anyone.

Example:
  qdsa keygen alice")]
    Keygen(Keygen),

    /// Sign files with your secret key
    #[command(after_help = "\
Examples:
  qdsa sign --key alice --write notes.txt
  qdsa sign --key alice --output notes.sig notes.txt
  tar -c photos | qdsa sign --key alice --prehash - > photos.sig")]
    Sign(Sign),

    /// Check files' signatures with the signer's public key
    #[command(after_help = "\
The exit status is 0 if every signature is good, 2 if one could not be checked, and otherwise 1.

Examples:
  qdsa verify --key alice.pub --signature notes.sig notes.txt
  qdsa verify --key alice.pub --key bob.pub notes.txt")]
    Verify(Verify),

    /// Print, in hex, a secret that you share with another key's owner
    #[command(after_help = "\
--context gives a key that is ready for use. --raw gives a point, which must pass through a
key-derivation function first.

Example, in which both lines print the same:
  qdsa agree --key alice --peer bob.pub --context 'backups v1'
  qdsa agree --key bob --peer alice.pub --context 'backups v1'")]
    Agree(Agree),

    /// Encrypt a file to one or more public keys, in the age format
    #[command(after_help = "\
Anyone can encrypt to a key, so the file says nothing of who made it: sign it for that.
For a key on curve25519, the age program can decrypt it too.

Examples:
  qdsa encrypt --to alice.pub --to bob.pub --output secret.age notes.txt
  tar -c photos | qdsa encrypt --to alice.pub - > photos.age")]
    Encrypt(Encrypt),

    /// Decrypt an age file with your secret key
    #[command(after_help = "\
With --output, a cut or changed file leaves nothing. Without it, the part before the damage has
been printed by the time that the exit status tells.

Example:
  qdsa decrypt --key alice --output copy.txt secret.age")]
    Decrypt(Decrypt),

    /// Print the public key of a secret key
    #[command(after_help = "\
Example:
  qdsa public alice > alice.pub")]
    Public(Public),

    /// Print the short name of a key, which is the same for both its halves
    #[command(after_help = "\
Example:
  qdsa fingerprint alice.pub")]
    Fingerprint(Fingerprint),

    /// Add, change or remove the password of a secret key
    #[command(after_help = "\
The new file is seen to open, and then takes the old one's place in one step. A file that holds
more than the key, even a comment, needs --output.

Examples, of which each asks for what it needs if given no file:
  qdsa password --new-password-file password.txt alice
  qdsa password --password-file password.txt --remove alice")]
    Password(Password),

    /// Make our line from a raw, hex or base64 key or signature
    #[command(after_help = "\
A signature whose s is odd, as other qDSA programs make half of the time, is made even.

Examples, for WireGuard's keys:
  qdsa import --kind x25519-secret --output carol privatekey
  qdsa import --kind public --curve curve25519 --output carol.pub publickey")]
    Import(Import),

    /// Write a key or signature as raw bytes, hex, base64, PEM or a key for age
    #[command(after_help = "\
Examples:
  qdsa export --format raw --output signature.bin notes.sig
  qdsa export --format hex alice.pub")]
    Export(Export),

    /// List the curves, their sizes, and the CPU back end in use
    Curves,

    /// Print a script that completes this command in a shell
    #[command(after_help = "\
Example:
  qdsa completions bash > qdsa.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },

    /// Print the manual page, in roff
    #[command(after_help = "\
Example:
  qdsa manual > qdsa.1")]
    Manual,
}

#[derive(Args)]
pub struct Unlock {
    /// Take the secret key's password from this file's first line, instead of asking
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    pub password_file: Option<Source>,
}

#[derive(Args)]
pub struct NewPassword {
    /// Protect the secret key with a password, which is asked for twice
    #[arg(long)]
    pub password: bool,
    /// Protect it with the password that is this file's one line
    #[arg(long, value_name = "FILE", value_hint = FilePath, conflicts_with = "password")]
    pub password_file: Option<Source>,
}

#[derive(Args)]
pub struct Keygen {
    /// The curve. Two parties who want to agree need the same one
    #[arg(long, ignore_case = true, default_value_t, value_parser = one_of(Curve::ALL))]
    pub curve: Curve,
    #[command(flatten)]
    pub protection: NewPassword,
    /// The new file for the secret key. The public key goes to KEY.pub. Neither may exist
    pub key: PathBuf,
}

#[derive(Args)]
pub struct Sign {
    /// Your secret key's file
    #[arg(long, short, value_hint = FilePath)]
    pub key: Source,
    #[command(flatten)]
    pub unlock: Unlock,
    /// Write the signature to this new file instead of printing it
    #[arg(long, short, value_name = "SIG")]
    pub output: Option<PathBuf>,
    /// Write each FILE's signature to FILE.sig, where `verify` looks
    #[arg(long, short, conflicts_with = "output")]
    pub write: bool,
    /// Replace a signature that is there, in one step. A key or other file is never replaced
    #[arg(long, short)]
    pub force: bool,
    /// Sign for this purpose only. `verify` must be given the same text
    #[arg(long, value_name = "TEXT")]
    pub context: Option<String>,
    /// Sign the file's SHA-256, in one fast reading. `verify` needs no flag for it
    #[arg(long)]
    pub prehash: bool,
    /// Mix in randomness, against faults in the hardware. Each signature then differs
    #[arg(long)]
    pub hedged: bool,
    /// The files to sign, or - for standard input. Several need --write
    #[arg(required = true, value_name = "FILE", value_hint = FilePath)]
    pub files: Vec<Source>,
}

#[derive(Args)]
pub struct Verify {
    /// A file of one or more trusted public keys, or a key's line in quotes. It may be repeated
    #[arg(long = "key", short, required = true, value_name = "PUB", value_hint = FilePath)]
    pub keys: Vec<Source>,
    /// The signature's file, if it is not FILE.sig
    #[arg(long, short, value_name = "SIG", value_hint = FilePath)]
    pub signature: Option<Source>,
    /// The text that the signer gave
    #[arg(long, value_name = "TEXT")]
    pub context: Option<String>,
    /// Also accept a signature whose s is odd, as other qDSA programs make half of the time
    #[arg(long)]
    pub normalize: bool,
    /// The files that were signed, or - for standard input
    #[arg(required = true, value_name = "FILE", value_hint = FilePath)]
    pub files: Vec<Source>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("result").required(true))]
pub struct Agree {
    /// Your secret key's file
    #[arg(long, short, value_hint = FilePath)]
    pub key: Source,
    #[command(flatten)]
    pub unlock: Unlock,
    /// The other party's public key: its file, or its line in quotes
    #[arg(long, short, value_name = "PUB", value_hint = FilePath)]
    pub peer: Source,
    /// Print a 32-byte key derived for this purpose (recommended)
    #[arg(long, value_name = "TEXT", group = "result")]
    pub context: Option<String>,
    /// Print the shared point itself, as `openssl pkeyutl -derive` does. It is not a key
    #[arg(long, group = "result")]
    pub raw: bool,
}

#[derive(Args)]
pub struct Encrypt {
    /// A file of one or more public keys, a key's line in quotes, or an age recipient. It may be repeated
    #[arg(long = "to", short = 't', required = true, value_name = "PUB", value_hint = FilePath)]
    pub recipients: Vec<Source>,
    /// Write to this new file instead of standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The file to encrypt, or - for standard input
    #[arg(value_hint = FilePath)]
    pub file: Source,
}

#[derive(Args)]
pub struct Decrypt {
    /// Your secret key's file, or an identity file of age's
    #[arg(long, short, value_hint = FilePath)]
    pub key: Source,
    #[command(flatten)]
    pub unlock: Unlock,
    /// Write to this new file, which only you can read, instead of standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The file to decrypt, or - for standard input
    #[arg(value_hint = FilePath)]
    pub file: Source,
}

#[derive(Args)]
pub struct Public {
    /// Print PEM, for OpenSSL (curve25519 only). KEY may then be a public key too
    #[arg(long)]
    pub pem: bool,
    #[command(flatten)]
    pub unlock: Unlock,
    /// Your secret key's file. It needs no password for this
    #[arg(value_hint = FilePath)]
    pub key: Source,
}

#[derive(Args)]
pub struct Fingerprint {
    #[command(flatten)]
    pub unlock: Unlock,
    /// Public or secret keys. They need no password for this
    #[arg(required = true, value_name = "KEY", value_hint = FilePath)]
    pub keys: Vec<Source>,
}

#[derive(Args)]
pub struct Password {
    #[command(flatten)]
    pub unlock: Unlock,
    /// Take the new password from this file of one line. For a key that has none yet,
    /// --password-file does the same
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    pub new_password_file: Option<Source>,
    /// Leave the key with no password
    #[arg(long, conflicts_with = "new_password_file")]
    pub remove: bool,
    /// Write the key to this new file, and leave KEY as it is
    #[arg(long, short, value_name = "NEW")]
    pub output: Option<PathBuf>,
    /// Your secret key's file
    #[arg(value_hint = FilePath)]
    pub key: Source,
}

/// What bare bytes stand for.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Thing {
    /// A public key
    Public,
    /// A signature
    Signature,
    /// A signature made with --prehash
    Sha256Signature,
    /// An X25519 private key, as WireGuard and OpenSSL have
    X25519Secret,
    /// The 32 secret bytes of a key from `keygen`, which are no X25519 private key
    Seed,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Raw,
    Hex,
    Base64,
    Pem,
    Age,
}

#[derive(Args)]
pub struct Import {
    /// What the bytes are
    #[arg(long)]
    pub kind: Thing,
    /// Their curve, which all but an X25519 private key need
    #[arg(long, ignore_case = true, value_parser = one_of(Curve::ALL))]
    pub curve: Option<Curve>,
    /// How they are spelt, if that should not be told from the file
    #[arg(long)]
    pub format: Option<Format>,
    #[command(flatten)]
    pub protection: NewPassword,
    /// Write to this new file instead of printing. A secret key needs it, or - to be printed
    #[arg(long, short, value_name = "NEW")]
    pub output: Option<PathBuf>,
    /// The file to read, or - for standard input
    #[arg(value_hint = FilePath)]
    pub file: Source,
}

#[derive(Args)]
pub struct Export {
    /// How to spell the bytes. PEM and age are for X25519 keys
    #[arg(long)]
    pub format: Format,
    /// What to take from the file. A secret key needs it, unless the format is PEM
    #[arg(long)]
    pub kind: Option<Thing>,
    #[command(flatten)]
    pub unlock: Unlock,
    /// Write to this new file instead of printing. A secret key needs it, or - to be printed
    #[arg(long, short, value_name = "NEW")]
    pub output: Option<PathBuf>,
    /// The key's or signature's file, or - for standard input
    #[arg(value_hint = FilePath)]
    pub file: Source,
}
