//! Threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread;
use std::time::Duration;

/// Enough for the deepest nesting that the parser lets through. Unix gives a main thread as much.
const STACK_SIZE: usize = 8 << 20;

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs the program's `main` on a stack of [`STACK_SIZE`]. `None` if that fails.
pub fn with_full_stack<T: Send + 'static>(main: fn() -> T) -> Option<T> {
    if cfg!(unix) {
        return Some(main());
    }
    thread::Builder::new().stack_size(STACK_SIZE).spawn(main).ok()?.join().ok()
}

/// Runs `work` on a thread that nobody waits for.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) {
    thread::spawn(work);
}

/// Visits each index below `count` once, on this thread and `threads - 1` more.
pub fn for_each_index(count: usize, threads: usize, visit: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some(at) = Some(next.fetch_add(1, Relaxed)).filter(|&at| at < count) {
            visit(at);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its part.
            let _ = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        }
        work();
    });
}

/// Runs `work` on this thread and `watch` on another. The function that `watch` gets waits for
/// `work` up to a given time, and says whether it still goes on.
pub fn watched<T>(
    work: impl FnOnce() -> T,
    watch: impl FnOnce(&dyn Fn(Duration) -> bool) + Send,
) -> T {
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || watch(&|time| ended.recv_timeout(time) == Err(Timeout)));
        work()
    })
}
