//! Reading files, and asking about them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use nerode_analysis::{LoadError, Loader, MAX_FILE_SIZE, Source};
use same_file::Handle;

/// Loads regular files from disk.
pub struct Disk;

impl Loader for Disk {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        // Opening a pipe waits for a writer, so look before opening.
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            Err(LoadError::Folder)
        } else if !metadata.is_file() {
            Err(LoadError::Special)
        } else if metadata.len() > MAX_FILE_SIZE as u64 {
            Err(LoadError::TooLarge)
        } else {
            Source::read(path, File::open(path)?, metadata.len() as usize)
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let resolved = |ancestor: &Path| {
            let mut known = fs::canonicalize(ancestor).ok()?;
            known.extend(path.strip_prefix(ancestor).ok()?);
            Some(known)
        };
        path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
    }
}

/// Changes when a file does.
#[derive(PartialEq)]
pub struct Stamp(Option<(u64, Option<SystemTime>)>);

impl Stamp {
    pub fn of(path: &Path) -> Stamp {
        Stamp(fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok())))
    }
}

/// The same for all names of a regular file, hard links included.
#[derive(PartialEq)]
pub struct FileId(Handle);

impl FileId {
    pub fn of(path: &Path) -> Option<FileId> {
        // Opening a pipe would wait for a writer.
        path.is_file().then(|| Handle::from_path(path).ok().map(FileId))?
    }

    pub fn of_standard_input() -> Option<FileId> {
        Handle::stdin().ok().map(FileId)
    }
}

/// Opens a file of any size, or a pipe.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The absolute path of what exists, past any link or `..`.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

#[cfg(test)]
mod tests {
    use nerode_analysis::{Spec, Store};

    use super::*;

    #[test]
    fn the_disk_names_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x.nerode");
        let refusal = |bytes: &[u8]| {
            fs::write(&path, bytes).unwrap();
            Disk.load(&path).unwrap_err().to_string()
        };
        assert!(refusal(b"\xFF\xFE\n\0e").contains("line 2 is not valid UTF-16LE"));
        assert!(refusal(b"\n// caf\xE9").contains("line 2 is not valid UTF-8"));
        assert!(Disk.load(folder.path()).unwrap_err().to_string().contains("folder"));
        fs::File::create(&path).unwrap().set_len(MAX_FILE_SIZE as u64 + 1).unwrap();
        assert!(Disk.load(&path).unwrap_err().to_string().contains("64 MiB"));
    }

    #[cfg(unix)]
    #[test]
    fn a_pipe_is_refused_without_waiting() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pipe.nerode");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        assert!(Disk.load(&path).unwrap_err().to_string().contains("pipe"));
    }

    #[test]
    fn a_cycle_is_seen_through_any_spelling_of_a_path() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("sub")).unwrap();
        let path = folder.path().join("a.nerode");
        fs::write(&path, "import A from \"sub/../a.nerode\"").unwrap();
        assert_eq!(
            Spec::new(Disk.load(&path).unwrap(), &Disk).diagnostics()[0].code.as_str(),
            "import-cycle"
        );
    }

    #[cfg(unix)]
    #[test]
    fn a_file_has_one_name_and_a_link_imports_from_where_it_stands() {
        use std::os::unix::fs::symlink;

        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir_all(path("deep/sub")).unwrap();
        for name in ["lib.nerode", "deep/lib.nerode"] {
            fs::write(path(name), "let X = .").unwrap();
        }
        fs::write(path("deep/sub/user.nerode"), "import X from \"../lib.nerode\"").unwrap();
        symlink("deep/sub", path("shortcut")).unwrap();
        symlink("sub/user.nerode", path("deep/link.nerode")).unwrap();
        let store = Store::default();
        let imported = |name| store.open(&path(name), &Disk).unwrap().imports()[0].path.clone();
        assert_eq!(imported("deep/sub/user.nerode"), path("deep/lib.nerode"));
        assert_eq!(imported("deep/link.nerode"), path("lib.nerode"));
        assert_eq!(imported("shortcut/user.nerode"), path("shortcut/../lib.nerode"));
    }
}
