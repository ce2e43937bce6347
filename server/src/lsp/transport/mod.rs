//! Standard input and output, with what tower-lsp needs around it to survive any message.

mod body;
mod guard;
mod process;
mod reader;

use std::future::pending;
use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use guard::Guard;

/// A cancellation needs a slot like any request, so slow requests must never take them all.
const CONCURRENT_REQUESTS: usize = 4096;
/// How long the requests in flight get after the input has ended.
const GRACE: Duration = Duration::from_secs(1);
const PIPE_SIZE: usize = 1 << 20;

/// Returns after `exit`, when either stream closes, when the editor is gone, or at a signal.
pub async fn serve(service: LspService<impl LanguageServer>, socket: ClientSocket) {
    let (to_server, input) = duplex(PIPE_SIZE);
    let (output, from_server) = duplex(PIPE_SIZE);
    let (announce_editor, editor) = oneshot::channel();
    let server = tower_lsp::Server::new(input, output, socket)
        .concurrency_level(CONCURRENT_REQUESTS)
        .serve(Guard::new(service, announce_editor));
    let serving = async {
        server.await;
        // Its last answers are still on their way out.
        pending().await
    };
    tokio::select! {
        () = serving => {}
        () = forward_input(to_server) => {}
        _ = forward_output(from_server) => {}
        () = process::has_ended(editor) => {}
        Ok(()) = process::told_to_end() => {}
    }
}

async fn forward_input(mut to_server: DuplexStream) {
    let (sender, mut bodies) = mpsc::unbounded_channel();
    // A read cannot be interrupted, so it gets a thread that nobody waits for.
    thread::spawn(move || {
        reader::Reader::new(io::stdin().lock()).try_for_each(|body| sender.send(body))
    });
    while let Some(body) = bodies.recv().await {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        for part in [header, body] {
            let _ = to_server.write_all(part.as_bytes()).await;
        }
    }
    drop(to_server);
    tokio::time::sleep(GRACE).await;
}

/// Ends when all is written, or nobody reads. tokio's own stdout would keep several threads of the
/// pool alive, and each thread that analyses holds on to memory of its own.
fn forward_output(mut from_server: DuplexStream) -> oneshot::Receiver<io::Result<()>> {
    let (sender, ended) = oneshot::channel();
    let runtime = Handle::current();
    let mut copy = move || {
        let (mut stdout, mut chunk) = (io::stdout().lock(), [0; 1 << 16]);
        while let length @ 1.. = runtime.block_on(from_server.read(&mut chunk))? {
            stdout.write_all(&chunk[..length])?;
            stdout.flush()?;
        }
        Ok(())
    };
    thread::spawn(move || sender.send(copy()));
    ended
}

/// Writes to standard error, which editors keep as the server's log.
pub fn log(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "nerode: {message}");
}
