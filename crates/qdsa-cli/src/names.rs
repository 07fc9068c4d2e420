//! File names in messages. People put a key where its file's name belongs, and logs keep messages.

use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

pub const WITHHELD: &str = "an argument that looks like a secret key";
pub const GIVE_A_FILE: &str = "give the name of the key's file, or - for standard input";

/// Shows a path, unless it names no file and could spell a secret.
pub struct Name<'a>(pub &'a Path);

impl Name<'_> {
    pub fn is_withheld(&self) -> bool {
        let exists = |path: &Path| path.symlink_metadata().is_ok();
        // A signature's name tells no more than its file's does.
        if exists(self.0) || exists(&self.0.with_extension("")) {
            return false;
        }
        let folder = self.0.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(""));
        could_be_secret(&self.0.strip_prefix(folder).unwrap_or(self.0).to_string_lossy())
    }
}

impl Display for Name<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_withheld() {
            formatter.write_str(WITHHELD)
        } else {
            self.0.display().fmt(formatter)
        }
    }
}

/// Whether a text might hold a key. Spellings are too many to list, so whatever is long enough
/// for one is suspect unless it reads like a path made of words.
pub fn could_be_secret(text: &str) -> bool {
    /// The fewest printable characters that spell 32 bytes.
    const SPELT: usize = 40;

    let count = |test: fn(char) -> bool| text.chars().filter(|&c| test(c)).count();
    let is_path = text.chars().all(|c| c.is_alphanumeric() || "./\\_-+~@".contains(c));
    let is_words = 8 * count(|c| c.is_ascii_uppercase()) <= text.len()
        && 4 * count(|c| c.is_lowercase() && !c.is_ascii_hexdigit() && c != 'x')
            >= count(char::is_alphanumeric);
    let is_binary = text.len() >= 16 && count(|c| c.is_control() || c == '\u{fffd}') >= 3;
    let starts_key = ["qdsa-secret-key", "qdsa-x25519-secret-key", "-----BEGIN"].contains(&text);
    has_digit_run(text)
        || is_binary
        || starts_key
        || (text.len() >= SPELT && !(is_path && is_words))
}

/// Whether a text has more letters and digits in a row than any word or version has.
pub fn has_digit_run(text: &str) -> bool {
    let mut runs = text.split(|c: char| !c.is_ascii_alphanumeric());
    runs.any(|run| run.len() >= 24 && run.contains(|c: char| c.is_ascii_digit()))
}

/// Whether `message` quotes part of an argument that a [`Name`] would withhold.
pub fn is_secret_quoted_in(argument: &OsStr, message: &str) -> bool {
    let argument = argument.to_string_lossy();
    let option =
        argument.split_once('=').filter(|(name, _)| name.starts_with('-') && name.len() < 24);
    let value = option.map_or(&*argument, |(_, value)| value);
    let is_quoted = |part: &[u8]| message.as_bytes().windows(part.len()).any(|found| found == part);
    Name(value.as_ref()).is_withheld() && value.as_bytes().windows(10).any(is_quoted)
}

/// `path` with `suffix` after it, whatever extension it has.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// `name` as one word for a shell.
pub fn shell_word(name: impl Display) -> String {
    let name = name.to_string();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "./_-+@".contains(c));
    if is_plain { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}

/// `text` with its line ends and terminal escapes made visible.
pub fn one_line(text: impl Display) -> String {
    let visible =
        |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.to_string().chars().map(visible).collect()
}
