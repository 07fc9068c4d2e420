//! Where a result goes: standard output, a pipe or device, or a new file.

use crate::access::Access;
use crate::failure::{About, Failure, Result};
use crate::names::{Name, one_line};
use crate::new_file::{NewFile, publish};
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use zeroize::Zeroizing;

/// Prints a result. One that does not arrive is a fault.
pub fn print(text: &str) -> Result<()> {
    Output::Stdout.write_line(text.trim_end())
}

/// Tells what was done.
pub fn confirm(text: &str) -> Result<()> {
    print(&one_line(text))
}

pub fn names_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name))
}

pub enum Output<'a> {
    Stdout,
    Stream(&'a Path, File),
    New(NewFile),
}

impl<'a> Output<'a> {
    /// For something public, which goes to standard output if no path is given.
    pub fn public(path: Option<&'a Path>) -> Result<Self> {
        Self::open(path, Access::Everyone)
    }

    /// The same, with the `access` that a new file is to have.
    pub fn open(path: Option<&'a Path>, access: Access) -> Result<Self> {
        match path.filter(|path| !names_stdout(path)) {
            None => Ok(Self::Stdout),
            Some(path) if is_stream(path) => {
                Ok(Self::Stream(path, File::options().append(true).open(path).about(Name(path))?))
            }
            Some(path) => NewFile::begin(path, access).map(Self::New),
        }
    }

    /// For a secret, which goes to a new file of its owner's, or to standard output by name.
    pub fn secret(path: Option<&'a Path>) -> Result<Self> {
        let advice = "a secret key needs the name of a new file, or - for standard output";
        match path.ok_or_else(|| Failure::new("--output", advice))? {
            path if names_stdout(path) => Ok(Self::Stdout),
            path if is_stream(path) => Err(Failure::new(Name(path), advice)),
            path => NewFile::begin(path, Access::Owner).map(Self::New),
        }
    }

    pub fn write_line(self, line: &str) -> Result<()> {
        self.write(&[line.as_bytes(), b"\n"])
    }

    /// Writes the last pieces, and gives a new file its name.
    pub fn write(mut self, pieces: &[&[u8]]) -> Result<()> {
        if let Self::New(mut file) = self {
            return file.write(pieces).and_then(|()| publish([file]));
        }
        let (name, mut stream) = (self.name(), self.writer()?);
        let sent = pieces.iter().try_for_each(|piece| stream.write_all(piece));
        sent.and_then(|()| stream.flush()).about(name)
    }

    /// Takes a result that comes in pieces. [`write`](Self::write) ends it.
    pub fn writer(&mut self) -> Result<Box<dyn Write + '_>> {
        Ok(match self {
            Self::Stdout => Box::new(stdout().about("standard output")?),
            Self::Stream(_, stream) => Box::new(stream),
            Self::New(file) => Box::new(file.file()),
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdout => "standard output".into(),
            Self::Stream(path, _) => Name(path).to_string(),
            Self::New(file) => Name(file.path()).to_string(),
        }
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stream(_, stream) => stream.is_terminal(),
            Self::New(_) => false,
        }
    }
}

/// Rust's own handle calls it a success when the descriptor is not open for writing.
#[cfg(unix)]
fn stdout() -> io::Result<File> {
    std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(File::from)
}

#[cfg(not(unix))]
fn stdout() -> io::Result<io::Stdout> {
    Ok(io::stdout())
}

/// Whether `path` is no file to lose: a pipe, a terminal or the like, or an open descriptor.
#[cfg(unix)]
pub fn is_stream(path: &Path) -> bool {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt};

    let kind = path.metadata().map(|metadata| metadata.file_type());
    let folders = ["/dev/fd", "/proc/self/fd"].map(|folder| Some(Path::new(folder)));
    let is_descriptor = path == Path::new("/dev/stderr") || folders.contains(&path.parent());
    // The name's own mode tells how the descriptor was opened, and an input is a file to lose.
    let is_writable =
        path.symlink_metadata().is_ok_and(|name| name.permissions().mode() & 0o200 != 0);
    kind.is_ok_and(|kind| kind.is_fifo() || kind.is_char_device()) || (is_descriptor && is_writable)
}

#[cfg(not(unix))]
pub fn is_stream(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name == "nul" || name == "con" || name.starts_with(r"\\.\pipe\")
}

/// Hex digits, in constant time.
pub fn hex(bytes: &[u8]) -> Zeroizing<Vec<u8>> {
    let mut digits = Zeroizing::new(vec![0; base16ct::encoded_len(bytes)]);
    base16ct::lower::encode(bytes, &mut digits).expect("the buffer has the right length");
    digits
}
