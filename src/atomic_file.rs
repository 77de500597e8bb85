//! Writes a file whole or not at all: into a temporary file beside it, which then takes its name.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempPath};

/// The most symbolic links that are followed. Linux gives up after as many.
const MAX_LINKS: usize = 40;

/// Who may read a file once it is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    /// Those who could read the old file, or whom the umask allows for a new one.
    AsBefore,
    OwnerOnly,
}

/// New content that is on disk, but not yet in its place. Dropping it leaves no trace.
pub struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

/// Writes a file as [`fs::write`] does, except that a failure leaves the old content.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe, a device or a descriptor such as /dev/stdout has no content to keep, and must not be replaced.
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
    if is_special || links_from(path).any(|step| step.starts_with("/dev/fd") || step.starts_with("/proc")) {
        return fs::write(path, bytes);
    }
    Staged::new(path, bytes, Readers::AsBefore)?.commit()
}

impl Staged {
    /// Writes the content to a temporary file. If `path` is a link, it stays, and the file that it leads to gets the
    /// content.
    pub fn new(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<Self> {
        // A rename would also replace a file that is write-protected, so the right to write it is tried first.
        let old = match File::options().write(true).open(path) {
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let destination = std::path::absolute(links_from(path).last().unwrap_or_default())?;
        let mut temporary = create_in(destination.parent().unwrap_or(&destination), old.as_ref(), readers)?;
        temporary.as_file_mut().write_all(bytes)?;
        // Without this, a power cut could leave an empty file where the old one was.
        if old.is_some() {
            temporary.as_file().sync_all()?;
        }
        Ok(Self { temporary: temporary.into_temp_path(), destination })
    }

    /// Moves the content into its place.
    pub fn commit(self) -> io::Result<()> {
        Ok(self.temporary.persist(self.destination)?)
    }
}

/// Returns the path, and then each that it links to in turn. The last need not exist.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
}

/// Creates a temporary file with the owner and permissions that the finished file is to have.
#[cfg(unix)]
fn create_in(folder: &Path, old: Option<&Metadata>, readers: Readers) -> io::Result<NamedTempFile> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let mode = if old.is_none() && readers == Readers::AsBefore { 0o666 } else { 0o600 };
    let file = tempfile::Builder::new().permissions(fs::Permissions::from_mode(mode)).tempfile_in(folder)?;
    if let Some(old) = old.filter(|_| readers == Readers::AsBefore) {
        // Only root may give a file away, and only a member to a group. For others, the file becomes their own.
        let _ = fchown(&file, None, Some(old.gid()));
        let _ = fchown(&file, Some(old.uid()), None);
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file)
}

/// Creates a temporary file, which has its folder's access rights.
#[cfg(not(unix))]
fn create_in(folder: &Path, _: Option<&Metadata>, _: Readers) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}
