//! Files that appear whole or not at all, and in the place of another only when told to.

use crate::failure::{About, Failure, Result};
use crate::names::Name;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// A file's permissions on Unix, before the umask.
#[derive(Clone, Copy)]
pub enum Access {
    Owner = 0o600,
    Everyone = 0o666,
}

/// A file in the making, which vanishes if it is dropped.
pub struct NewFile<'a> {
    path: &'a Path,
    draft: Draft,
}

impl<'a> NewFile<'a> {
    /// Begins a file, and so finds out early whether `path` is taken or its folder is unusable.
    pub fn begin(path: &'a Path, access: Access) -> Result<Self> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Failure::new(Name(path), "names a folder; add a name for the file"));
        }
        if path.symlink_metadata().is_ok() {
            return Err(failure(path, ErrorKind::AlreadyExists.into()));
        }
        Self::begin_replacement(path, access)
    }

    /// Begins a file whose name may be taken.
    pub fn begin_replacement(path: &'a Path, access: Access) -> Result<Self> {
        let draft = Draft::new(folder_of(path), access).map_err(|error| failure(path, error))?;
        Ok(Self { path, draft })
    }

    /// Puts the pieces on the disk, still without the file's name.
    pub fn write(&mut self, pieces: &[&[u8]]) -> Result<()> {
        let mut file = self.draft.file();
        let written = pieces.iter().try_for_each(|piece| file.write_all(piece));
        written.and_then(|()| file.sync_all()).about(Name(self.path))
    }

    /// Takes the place of the file that has the name, in one step: either is there at any moment.
    pub fn replace(self) -> Result<()> {
        let Self { path, draft } = self;
        #[cfg(unix)]
        if let Ok(old) = path.metadata() {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Else root would take a key from its owner. Nobody else may give a file away.
            let _ = fchown(draft.file(), Some(old.uid()), None);
        }
        draft.rename(path).map_err(|error| failure(path, error))?;
        sync_folder_of(path);
        Ok(())
    }
}

/// Gives all of `files` their names, in order, or none of them.
pub fn publish<const N: usize>(files: [NewFile; N]) -> Result<()> {
    let paths = files.each_ref().map(|file| file.path);
    for (done, NewFile { path, draft }) in files.into_iter().enumerate() {
        if let Err(error) = draft.link(path) {
            for published in &paths[..done] {
                let _ = fs::remove_file(published);
            }
            return Err(failure(path, error));
        }
        sync_folder_of(path);
    }
    Ok(())
}

/// A name should outlast a power cut, but not every system can sync a folder.
fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn failure(path: &Path, error: io::Error) -> Failure {
    let cause = match error.kind() {
        ErrorKind::AlreadyExists => "already exists, and is never overwritten".into(),
        ErrorKind::NotFound => "its folder does not exist".into(),
        _ => error.to_string(),
    };
    Failure::new(Name(path), cause)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

enum Draft {
    /// A file with no name, of which even a killed process leaves nothing.
    #[cfg(target_os = "linux")]
    Nameless(File),
    /// A hidden file, where the system has no nameless ones.
    Hidden(tempfile::NamedTempFile),
}

impl Draft {
    fn new(folder: &Path, access: Access) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = nameless::open(folder, access) {
            return Ok(Self::Nameless(file));
        }
        Self::hidden(folder, access)
    }

    fn hidden(folder: &Path, access: Access) -> io::Result<Self> {
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, access as u32);
        #[cfg(not(unix))]
        let _ = access;
        under_hidden_name(folder, |at| options.open(at)).map(Self::Hidden)
    }

    fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => file,
            Self::Hidden(file) => file.as_file(),
        }
    }

    /// Names the file, in one step that fails if the name is taken.
    fn link(self, path: &Path) -> io::Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => nameless::link(&file, path),
            Self::Hidden(file) => file.persist_noclobber(path).map(drop).map_err(io::Error::from),
        }
    }

    /// Names the file, in one step that unlinks any other of that name.
    fn rename(self, path: &Path) -> io::Result<()> {
        let hidden = match self {
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => {
                under_hidden_name(folder_of(path), |at| nameless::link(&file, at))?.into_temp_path()
            }
            Self::Hidden(file) => file.into_temp_path(),
        };
        Ok(hidden.persist(path)?)
    }
}

fn under_hidden_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<tempfile::NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".qdsa-").make_in(folder, make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use super::Access;
    use rustix::fs::{AtFlags, CWD, Mode, OFlags};
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};
    use std::{fs::File, io};

    /// Linking needs a path, and this is the only one that the file has.
    fn alias(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    pub fn open(folder: &Path, access: Access) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(access as u32)).ok()?;
        Some(File::from(file)).filter(|file| alias(file).exists())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, alias(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAFTS: [fn(&Path, Access) -> io::Result<Draft>; 2] = [Draft::new, Draft::hidden];

    #[test]
    fn a_name_that_is_taken_meanwhile_is_kept_and_undoes_the_others() {
        for draft in DRAFTS {
            let folder = tempfile::tempdir().unwrap();
            let paths = ["key", "key.pub"].map(|name| folder.path().join(name));
            let draft = || draft(folder.path(), Access::Owner).unwrap();
            let files = paths.each_ref().map(|path| NewFile { path, draft: draft() });
            fs::write(&paths[1], "another's").unwrap();
            assert!(publish(files).is_err());
            assert_eq!(fs::read_to_string(&paths[1]).unwrap(), "another's");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_file_gets_its_name_only_when_it_is_published() {
        for draft in DRAFTS {
            let folder = tempfile::tempdir().unwrap();
            let path = &folder.path().join("key");
            let mut file = NewFile { path, draft: draft(folder.path(), Access::Owner).unwrap() };
            file.write(&[b"whole", b"\n"]).unwrap();
            assert!(!path.exists());
            publish([file]).unwrap();
            assert_eq!(fs::read_to_string(path).unwrap(), "whole\n");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
            #[cfg(unix)]
            assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o77, 0);
        }
    }

    #[test]
    fn a_replacement_leaves_the_old_file_whole_for_its_readers() {
        for draft in DRAFTS {
            let folder = tempfile::tempdir().unwrap();
            let path = &folder.path().join("key");
            fs::write(path, "old").unwrap();
            let reader = File::open(path).unwrap();
            let mut file = NewFile { path, draft: draft(folder.path(), Access::Owner).unwrap() };
            file.write(&[b"new"]).unwrap();
            assert_eq!(fs::read_to_string(path).unwrap(), "old");
            file.replace().unwrap();
            assert_eq!(fs::read_to_string(path).unwrap(), "new");
            assert_eq!(io::read_to_string(reader).unwrap(), "old");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
