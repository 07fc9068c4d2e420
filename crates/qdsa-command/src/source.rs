//! A file to read, or standard input.

use crate::failure::{About, Failure, Result};
use crate::names::{GIVE_A_FILE, Name};
use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, io};
use zeroize::Zeroizing;

/// An argument that names something to read.
#[derive(Clone, PartialEq)]
pub enum Source {
    Stdin,
    Path(PathBuf),
}

impl Source {
    pub fn open(&self) -> Result<File> {
        match self.try_open() {
            Err(error) if self.path().is_some_and(|path| Name(path).is_withheld()) => {
                Err(Failure::new(self, format_args!("{error}; {GIVE_A_FILE}")))
            }
            opened => opened.about(self),
        }
    }

    pub fn try_open(&self) -> io::Result<File> {
        self.path().map_or_else(stdin, File::open)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdin => None,
            Self::Path(path) => Some(path),
        }
    }

    /// Refuses two readers of standard input, since the second would find it empty.
    pub fn check_distinct<'a>(sources: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        if sources.into_iter().filter(|source| **source == Self::Stdin).count() > 1 {
            return Err(Failure::new(Self::Stdin, "can stand for only one of the files"));
        }
        Ok(())
    }
}

/// Reads a small file into memory that is wiped, and no more of a long one than shows that it is.
pub fn read_small(file: &File) -> io::Result<Zeroizing<Vec<u8>>> {
    const LIMIT: usize = qdsa::file::MAX_LEN + 1;
    // With room to spare the vector never moves, which would leave a copy behind.
    let mut contents = Zeroizing::new(Vec::with_capacity(2 * LIMIT));
    file.take(LIMIT as u64).read_to_end(&mut contents)?;
    Ok(contents)
}

/// The file's metadata, unless it is a pipe, a device or a folder.
pub fn regular_file(file: &File) -> Option<Metadata> {
    // There `is_file` is true of all but folders and links, and a seek on a pipe may succeed.
    #[cfg(windows)]
    winapi_util::file::typ(file).ok().filter(winapi_util::file::Type::is_disk)?;
    file.metadata().ok().filter(Metadata::is_file)
}

/// Standard input as a file, which can seek if it is one, and has no buffer to keep a secret in.
fn stdin() -> io::Result<File> {
    #[cfg(not(windows))]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

impl From<OsString> for Source {
    fn from(argument: OsString) -> Self {
        match argument.to_str() {
            Some("-" | "/dev/stdin" | "/dev/fd/0") => Self::Stdin,
            _ => Self::Path(argument.into()),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => formatter.write_str("standard input"),
            Self::Path(path) => Name(path).fmt(formatter),
        }
    }
}
