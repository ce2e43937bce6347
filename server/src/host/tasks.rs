//! The language server's event loop, its timers, and its pool of threads.

pub use tokio::task::{JoinHandle, spawn};
pub use tokio::time::{Instant, sleep, sleep_until, timeout};

/// Room for passes that recurse on expressions nested to the limit, in an unoptimized build too.
const STACK_SIZE: usize = 64 << 20;

/// Runs `main` and the tasks that it spawns on this thread. It does not wait for the pool.
pub fn run<T>(main: impl Future<Output = T>) -> T {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_time().thread_stack_size(STACK_SIZE).build();
    let runtime = runtime.expect("a runtime without I/O needs nothing from the system");
    let result = runtime.block_on(main);
    runtime.shutdown_background();
    result
}

/// Runs `work` on a thread of the pool.
pub fn spawn_blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> JoinHandle<T> {
    tokio::task::spawn_blocking(work)
}
