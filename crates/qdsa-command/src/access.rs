//! Who may use a file.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// A new file's permissions on Unix, before the umask.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Owner = 0o600,
    Everyone = 0o666,
}

fn new_file() -> OpenOptions {
    let mut options = File::options();
    options.write(true).create_new(true);
    options
}

#[cfg(unix)]
impl Access {
    pub fn create(self, path: &Path) -> io::Result<File> {
        std::os::unix::fs::OpenOptionsExt::mode(&mut new_file(), self as u32).open(path)
    }

    /// Gives `new` the owner, group and permissions of the file that it will replace. For `Owner`
    /// it withholds those of other users.
    pub fn inherit(self, new: &File, old: &Path) -> io::Result<()> {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

        let before = old.metadata()?;
        // Else root would take a key from its owner. Nobody else may give a file away.
        let _ = fchown(new, Some(before.uid()), None);
        if new.metadata()?.gid() != before.gid() {
            fchown(new, None, Some(before.gid()))
                .map_err(|error| io::Error::other(format!("its group cannot be kept: {error}")))?;
        }
        #[cfg(target_os = "linux")]
        inherit_access_list(new, old)?;
        let mode = before.mode() & if self == Self::Owner { 0o770 } else { 0o777 };
        // A file system with one mode for all files refuses to set any.
        if new.metadata()?.mode() & 0o777 != mode {
            new.set_permissions(PermissionsExt::from_mode(mode))?;
        }
        Ok(())
    }
}

/// With a list, the mode's bits for the group are only a mask, and alone would grant too much.
#[cfg(target_os = "linux")]
fn inherit_access_list(new: &File, old: &Path) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};

    const NAME: &str = "system.posix_acl_access";
    let mut list = vec![0; 1 << 16];
    match getxattr(old, NAME, &mut list[..]) {
        Ok(length) => fsetxattr(new, NAME, &list[..length], XattrFlags::empty())?,
        // The folder may have given the new file one.
        Err(_) => drop(fremovexattr(new, NAME)),
    }
    Ok(())
}

#[cfg(windows)]
impl Access {
    pub fn create(self, path: &Path) -> io::Result<File> {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_permissions::constants::{AccessRights, SeObjectType, SecurityInformation};
        use windows_permissions::{LocalBox, SecurityDescriptor, utilities, wrappers};

        const FILE_SHARE_DELETE: u32 = 4;
        if self == Self::Everyone {
            return new_file().open(path);
        }
        let user = utilities::current_process_sid()?;
        let only_user: LocalBox<SecurityDescriptor> = format!("D:P(A;;FA;;;{user})").parse()?;
        // Nobody can open it to read in the moment before it has its list.
        let rights =
            AccessRights::GenericWrite | AccessRights::ReadControl | AccessRights::WriteDac;
        let mut file =
            new_file().access_mode(rights.bits()).share_mode(FILE_SHARE_DELETE).open(path)?;
        let parts = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
        let (kind, list) = (SeObjectType::SE_FILE_OBJECT, only_user.dacl());
        wrappers::SetSecurityInfo(&mut file, kind, parts, None, None, list, None)
            .inspect_err(|_| drop(std::fs::remove_file(path)))?;
        Ok(file)
    }

    /// A replacement has the list of a new file.
    pub fn inherit(self, _: &File, _: &Path) -> io::Result<()> {
        Ok(())
    }
}
