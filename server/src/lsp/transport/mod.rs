//! Standard input and output, with what tower-lsp needs around it to survive any message.

mod body;
mod guard;
mod reader;
mod spellings;

use std::future::pending;
use std::io::{self, Write};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use crate::host::{process, tasks, threads};
use guard::Guard;
use spellings::Spellings;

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
    let spellings = Spellings::default();
    let server = tower_lsp::Server::new(input, output, socket)
        .concurrency_level(CONCURRENT_REQUESTS)
        .serve(Guard::new(service, announce_editor, spellings.clone()));
    let serving = async {
        server.await;
        // Its last answers are still on their way out.
        pending().await
    };
    tokio::select! {
        () = serving => {}
        () = forward_input(to_server) => {}
        _ = forward_output(from_server, spellings) => {}
        () = process::has_ended(editor) => {}
        Ok(()) = process::told_to_end() => {}
    }
}

async fn forward_input(mut to_server: DuplexStream) {
    let (sender, mut bodies) = mpsc::unbounded_channel();
    // A read cannot be interrupted, so it gets a thread that nobody waits for.
    threads::spawn(move || {
        reader::Reader::new(io::stdin().lock()).try_for_each(|body| sender.send(body))
    });
    while let Some(body) = bodies.recv().await {
        for part in [header(body.len()), body] {
            let _ = to_server.write_all(part.as_bytes()).await;
        }
    }
    drop(to_server);
    tasks::sleep(GRACE).await;
}

/// Ends when all is written, or nobody reads. tokio's own stdout would keep several threads of the
/// pool alive, and each thread that analyses holds on to memory of its own.
fn forward_output(
    from_server: DuplexStream,
    spellings: Spellings,
) -> oneshot::Receiver<io::Result<()>> {
    let (sender, ended) = oneshot::channel();
    let runtime = Handle::current();
    let copy = move || {
        let (mut stdout, mut from_server) = (io::stdout().lock(), BufReader::new(from_server));
        while let Some(body) = runtime.block_on(next_body(&mut from_server)) {
            let body = spellings.restore(body);
            stdout.write_all(&[header(body.len()).as_bytes(), &body].concat())?;
            stdout.flush()?;
        }
        Ok(())
    };
    threads::spawn(move || sender.send(copy()));
    ended
}

/// Reads a message as tower-lsp writes it.
async fn next_body(stream: &mut BufReader<DuplexStream>) -> Option<Vec<u8>> {
    let mut header = String::new();
    for _ in 0..2 {
        stream.read_line(&mut header).await.ok()?;
    }
    let mut body = vec![0; header.split_once(':')?.1.trim().parse().ok()?];
    stream.read_exact(&mut body).await.ok().map(|_| body)
}

fn header(length: usize) -> String {
    format!("Content-Length: {length}\r\n\r\n")
}

/// Writes to standard error, which editors keep as the server's log.
pub fn log(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "nerode: {message}");
}
