//! Writes a file all or nothing.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Gives `path` the bytes that `write` writes, or leaves it as it was. Links and permissions stay.
/// What is no regular file, such as a pipe or `/dev/stdout`, is written directly.
/// The inner error is that of `write`.
pub fn replace_file<E>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> io::Result<Result<(), E>> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        found => Some(found?),
    };
    let is_regular = old.as_ref().is_none_or(fs::Metadata::is_file);
    let Some(file) = follow_links(path).filter(|_| is_regular) else {
        return Ok(write(&mut OpenOptions::new().append(true).open(path)?));
    };
    if let Some(old) = &old {
        if old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        // Renaming asks only for the folder's permission, so ask for the file's here.
        OpenOptions::new().write(true).open(&file)?;
    }
    SIGNALS.hold(|| {
        let folder = file.parent().unwrap_or(Path::new(""));
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().prefix(".nerode-").make_in(folder, create)?;
        if let Some(old) = &old {
            copy_owner(old, draft.as_file());
            draft.as_file().set_permissions(old.permissions())?;
        }
        if let Err(error) = write(&mut Interruptible(draft.as_file())) {
            return Ok(Err(error));
        }
        if old.is_some() {
            // Otherwise a crash could leave neither the old content nor the new.
            draft.as_file().sync_data()?;
        }
        draft.persist(&file)?;
        Ok(Ok(()))
    })
}

/// The file that `path` leads to, which need not exist. `None` if it names an open stream: the
/// shell may have pointed that at a file to append to.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { break };
        path.pop();
        path.push(next);
    }
    Some(path)
}

#[cfg(unix)]
fn copy_owner(old: &fs::Metadata, new: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away, and only members may name a group.
    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn copy_owner(_: &fs::Metadata, _: &File) {}

/// Delays Ctrl-C until the draft is removed or in place.
struct Signals {
    end_at_once: Arc<AtomicBool>,
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { end_at_once: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // Without the handlers, an interruption costs only a stray draft.
        let _ = flag::register_conditional_default(signal, Arc::clone(&signals.end_at_once))
            .and_then(|_| {
                flag::register_usize(signal, Arc::clone(&signals.pending), signal as usize)
            });
    }
    // With a handler, passing the shell's limit on file size is an error like a full disk.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    signals
});

impl Signals {
    fn hold<T>(&self, work: impl FnOnce() -> T) -> T {
        self.end_at_once.store(false, SeqCst);
        let result = work();
        self.end_at_once.store(true, SeqCst);
        if let signal @ 1.. = self.pending.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
        result
    }
}

/// A file that refuses more bytes once a signal is pending.
struct Interruptible<'a>(&'a File);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match SIGNALS.pending.load(SeqCst) {
            0 => self.0.write(bytes),
            _ => Err(io::Error::other("interrupted")),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
