//! Files that last until the server ends, for an editor to open.

use std::path::{Path, PathBuf};
use std::{fs, io};

use parking_lot::Mutex;
use tempfile::TempDir;

/// Each file has a temporary folder that only the user can read. The path is new every time, since
/// an editor would show its old buffer for a known one.
#[derive(Default)]
pub struct TemporaryFiles(Mutex<Vec<TempDir>>);

impl TemporaryFiles {
    pub fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("nerode-").tempdir()?;
        let path = folder.path().join(name);
        fs::write(&path, text)?;
        self.0.lock().push(folder);
        Ok(path)
    }

    pub fn holds(&self, path: &Path) -> bool {
        let parent = path.parent().and_then(|parent| parent.file_name());
        self.0.lock().iter().any(|folder| folder.path().file_name() == parent)
    }

    pub fn remove_all(&self) {
        self.0.lock().clear();
    }
}
