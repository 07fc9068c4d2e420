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
        if self.0.symlink_metadata().is_ok() {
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

/// Whether a text might hold a key. Spellings are too many to list, so whatever has room for one
/// is suspect, unless it ends as a file's name does or reads like words.
fn could_be_secret(text: &str) -> bool {
    /// The fewest printable characters that spell 32 bytes.
    const SPELT: usize = 40;

    let count = |text: &str, test: fn(char) -> bool| text.chars().filter(|&c| test(c)).count();
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        (1..=8).contains(&end.len()) && end.chars().all(|c| c.is_ascii_alphanumeric())
    });
    let is_binary = text.len() >= 16 && count(text, |c| c.is_control() || c == '\u{fffd}') >= 3;
    let is_numbers = count(text, |c| c.is_ascii_hexdigit()) >= 64
        && 4 * count(text, |c| c.is_lowercase() && !c.is_ascii_hexdigit() && c != 'x')
            < count(text, char::is_alphanumeric);
    let has_long_run =
        text.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| run.len() > SPELT);
    let is_jumble = |word: &str| {
        let is_path = word.chars().all(|c| c.is_alphanumeric() || "./\\_-+~@".contains(c));
        word.is_ascii()
            && word.len() >= SPELT
            && (!is_path || 8 * count(word, |c| c.is_ascii_uppercase()) > word.len())
    };
    let has_jumble = text.split(' ').any(is_jumble);
    let starts_key =
        |word| ["qdsa-secret-key", "qdsa-x25519-secret-key", "-----BEGIN"].contains(&word);
    text.split([' ', '"', '\'', '\n']).any(starts_key)
        || text.contains("AGE-SECRET-KEY-")
        || (is_binary && text.contains(char::is_control))
        || (!has_extension && (is_binary || is_numbers || has_long_run || has_jumble))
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

/// `text` with its line ends, terminal escapes and direction marks made visible.
pub fn one_line(text: impl Display) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
            || matches!(c, '\u{2066}'..='\u{2069}')
    };
    let visible = |c: char| if steers(c) { c.escape_default().collect() } else { c.to_string() };
    text.to_string().chars().map(visible).collect()
}
