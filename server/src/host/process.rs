//! What ends the language server without a message: the end of its editor, or a signal.

use std::future::pending;
use std::time::Duration;

use tokio::sync::oneshot;

const INTERVAL: Duration = Duration::from_secs(1);

/// Returns when the process that `initialize` named is gone. Another may still hold our input open.
pub async fn has_ended(process_id: oneshot::Receiver<i32>) {
    match process_id.await {
        // One that is not there from the start is outside our container, or on another machine.
        Ok(id) if is_running(id) => {
            while is_running(id) {
                tokio::time::sleep(INTERVAL).await;
            }
        }
        _ => pending().await,
    }
}

#[cfg(unix)]
fn is_running(id: i32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let process = Pid::from_raw(id.max(0));
    process.is_some_and(|process| test_kill_process(process) != Err(rustix::io::Errno::SRCH))
}

/// Elsewhere only the end of the input tells.
#[cfg(not(unix))]
fn is_running(_: i32) -> bool {
    false
}

/// Catches the signals that would end the process before it has removed its temporary files.
pub fn told_to_end() -> oneshot::Receiver<()> {
    let (_sender, receiver) = oneshot::channel();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        // Not on the new thread, which may start only after the first request is answered.
        let signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]);
        std::thread::spawn(|| signals.ok()?.forever().next().map(|_| _sender.send(())));
    }
    receiver
}
