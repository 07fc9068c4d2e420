//! Files that appear whole or not at all, and in the place of another only when told to.

use crate::access::Access;
use crate::failure::{About, Failure, Result};
use crate::names::Name;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::PersistError;

/// A file in the making, which vanishes if it is dropped.
pub struct NewFile {
    path: PathBuf,
    draft: Draft,
}

impl NewFile {
    /// Begins a file, and so finds out early whether `path` is taken or its folder is unusable.
    pub fn begin(path: &Path, access: Access) -> Result<Self> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Failure::new(Name(path), "names a folder; add a name for the file"));
        }
        if path.symlink_metadata().is_ok() {
            return Err(failure(path, ErrorKind::AlreadyExists.into()));
        }
        Self::draft(path, access)
    }

    /// Begins a file that will take the place of `path`. It starts with `access`, and gets as much
    /// of the old file's as is `kept`.
    pub fn begin_replacement(path: &Path, access: Access, kept: Access) -> Result<Self> {
        let new = Self::draft(path, access)?;
        kept.inherit(new.draft.file(), path).about(Name(path))?;
        Ok(new)
    }

    fn draft(path: &Path, access: Access) -> Result<Self> {
        let draft = Draft::new(folder_of(path), access).map_err(|error| failure(path, error))?;
        Ok(Self { path: path.into(), draft })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self) -> &File {
        self.draft.file()
    }

    /// Puts the pieces on the disk, still without the file's name.
    pub fn write(&mut self, pieces: &[&[u8]]) -> Result<()> {
        let mut file = self.draft.file();
        let written = pieces.iter().try_for_each(|piece| file.write_all(piece));
        written.and_then(|()| or_plain_sync(file.sync_all(), file)).about(Name(&self.path))
    }

    /// Takes the place of the file that has the name, in one step: either is there at any moment.
    pub fn replace(self) -> Result<()> {
        let Self { path, draft } = self;
        draft.rename(&path).map_err(|error| failure(&path, error))?;
        sync_folder_of(&path);
        Ok(())
    }
}

/// Gives all of `files` their names, in order, or none of them.
pub fn publish<const N: usize>(files: [NewFile; N]) -> Result<()> {
    let paths = files.each_ref().map(|file| file.path.clone());
    for (done, NewFile { path, draft }) in files.into_iter().enumerate() {
        if let Err(error) = draft.link(&path) {
            for published in &paths[..done] {
                let _ = fs::remove_file(published);
            }
            return Err(failure(&path, error));
        }
        sync_folder_of(&path);
    }
    Ok(())
}

/// On macOS `sync_all` asks the drive itself to flush, which a network share cannot.
#[cfg(unix)]
fn or_plain_sync(full_sync: io::Result<()>, file: &File) -> io::Result<()> {
    use rustix::io::Errno;

    let unsupported = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    match full_sync.as_ref().err().and_then(Errno::from_io_error) {
        Some(cause) if unsupported.contains(&cause) => Ok(rustix::fs::fsync(file)?),
        _ => full_sync,
    }
}

#[cfg(not(unix))]
fn or_plain_sync(full_sync: io::Result<()>, _: &File) -> io::Result<()> {
    full_sync
}

/// Where a rename cannot be exclusive, as on macOS's network shares, an empty file claims the name.
fn or_claim_name(exclusive: Result<File, PersistError>, path: &Path) -> io::Result<()> {
    let Err(PersistError { file, .. }) = exclusive else { return Ok(()) };
    Access::Owner.create(path)?;
    file.persist(path).map(drop).map_err(|failure| {
        let _ = fs::remove_file(path);
        failure.error
    })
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
        under_hidden_name(folder, |at| access.create(at)).map(Self::Hidden)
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
            Self::Hidden(file) => or_claim_name(file.persist_noclobber(path), path),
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
            let files = paths.each_ref().map(|path| NewFile { path: path.into(), draft: draft() });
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
            let mut file =
                NewFile { path: path.into(), draft: draft(folder.path(), Access::Owner).unwrap() };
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
    fn without_an_exclusive_rename_a_free_name_is_taken_and_a_taken_one_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("key");
        let publish = |text: &str| {
            let mut file = tempfile::NamedTempFile::new_in(&folder).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            or_claim_name(Err(PersistError { error: ErrorKind::Unsupported.into(), file }), path)
        };
        publish("first").unwrap();
        assert_eq!(publish("second").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(path).unwrap(), "first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn only_a_sync_that_is_unsupported_is_tried_again() {
        use rustix::io::Errno;

        let file = tempfile::tempfile().unwrap();
        assert!(or_plain_sync(Err(Errno::NOTSUP.into()), &file).is_ok());
        assert!(or_plain_sync(Err(Errno::IO.into()), &file).is_err());
    }

    #[test]
    fn a_replacement_leaves_the_old_file_whole_for_its_readers() {
        for draft in DRAFTS {
            let folder = tempfile::tempdir().unwrap();
            let path = &folder.path().join("key");
            fs::write(path, "old").unwrap();
            let reader = File::open(path).unwrap();
            let mut file =
                NewFile { path: path.into(), draft: draft(folder.path(), Access::Owner).unwrap() };
            file.write(&[b"new"]).unwrap();
            assert_eq!(fs::read_to_string(path).unwrap(), "old");
            file.replace().unwrap();
            assert_eq!(fs::read_to_string(path).unwrap(), "new");
            assert_eq!(io::read_to_string(reader).unwrap(), "old");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
