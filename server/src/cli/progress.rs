//! A bar on the terminal for work that takes a while.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use nerode_automata::Monitor;
use nerode_notation::printable;

use crate::host::threads;

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);

/// How far a command has come.
#[derive(Default)]
pub struct Progress {
    /// Give this to whatever learns.
    pub monitor: Monitor,
    files: usize,
    files_done: AtomicUsize,
}

impl Progress {
    pub fn over_files(files: usize) -> Progress {
        Progress { files, ..Progress::default() }
    }

    pub fn finish_file(&self) {
        self.files_done.fetch_add(1, Relaxed);
    }

    /// Runs `work`, which must print nothing. The bar fills with files if there are several, and
    /// otherwise with states, towards their limit.
    pub fn show<T>(&self, title: &str, max_states: usize, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return work();
        }
        threads::watched(work, |goes_on_after| self.draw(title, max_states, goes_on_after))
    }

    fn draw(&self, title: &str, max_states: usize, goes_on_after: &dyn Fn(Duration) -> bool) {
        if !goes_on_after(DELAY) {
            return;
        }
        let style = ProgressStyle::with_template("{prefix:.bold} [{bar:24}] {elapsed} {wide_msg}");
        let bar = ProgressBar::no_length()
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_prefix(printable(title).into_owned());
        while goes_on_after(FRAME) {
            let (done, total, unit) = match self.files {
                0 | 1 => (self.monitor.states(), max_states, "states, of at most"),
                _ => (self.files_done.load(Relaxed), self.files, "files of"),
            };
            let (done, total) = (done as u64, total as u64);
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(format!("{} {unit} {}", HumanCount(done), HumanCount(total)));
        }
        bar.finish_and_clear();
    }
}
