//! The files that commands write for an editor to open.

use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, io};

use tempfile::TempDir;
use tower_lsp::lsp_types::Url;

use super::server::lock;
use super::uri::file_path;

/// Each file has a temporary folder that only the user can read. The path is new every time, since
/// an editor would show its old buffer for a known one.
#[derive(Default)]
pub struct GeneratedFiles(Mutex<Vec<TempDir>>);

impl GeneratedFiles {
    pub fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("nerode-").tempdir()?;
        let path = folder.path().join(name);
        fs::write(&path, text)?;
        lock(&self.0).push(folder);
        Ok(path)
    }

    pub fn holds(&self, uri: &Url) -> bool {
        let path = file_path(uri).unwrap_or_default();
        let parent = path.parent().and_then(|parent| parent.file_name());
        lock(&self.0).iter().any(|folder| folder.path().file_name() == parent)
    }

    pub fn remove_all(&self) {
        lock(&self.0).clear();
    }
}
