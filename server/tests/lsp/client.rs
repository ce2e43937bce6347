//! An editor for tests and benchmarks. Its folder is a temporary one.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};

use nerode_testkit::Folder;
use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

/// Only a hang takes this long.
pub const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Client {
    pub process: Child,
    pub folder: Folder,
    /// The notifications and requests that the server has sent, and responses that nobody awaited.
    pub inbox: Vec<Value>,
    /// The answer to `workspace/configuration`.
    pub settings: Value,
    /// Whether the server's requests are answered.
    pub answers: bool,
    messages: Receiver<Value>,
    last_id: i64,
}

/// What a full-featured editor can do.
pub fn rich() -> Value {
    let refresh = json!({ "refreshSupport": true });
    let kinds = json!({ "valueSet": Vec::from_iter(1..=25) });
    json!({
        "window": { "workDoneProgress": true },
        "workspace": {
            "configuration": true, "codeLens": refresh, "inlayHint": refresh,
            "didChangeWatchedFiles": { "dynamicRegistration": true },
            "workspaceEdit": { "documentChanges": true },
        },
        "textDocument": {
            "codeAction": {
                "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [""] } },
                "dataSupport": true, "resolveSupport": { "properties": ["edit"] },
                "isPreferredSupport": true,
            },
            "completion": { "completionItem": { "snippetSupport": true }, "completionItemKind": kinds },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "publishDiagnostics": { "relatedInformation": true, "tagSupport": { "valueSet": [1] } },
            "rename": { "prepareSupport": true },
        },
    })
}

/// Every request about a document, each of which takes the params of [`at`].
pub const REQUESTS: [&str; 17] = [
    "hover",
    "completion",
    "codeAction",
    "inlayHint",
    "codeLens",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "documentSymbol",
    "documentLink",
    "foldingRange",
    "selectionRange",
    "formatting",
    "semanticTokens/full",
    "semanticTokens/range",
];

/// Params that suit any request about a place.
pub fn at(uri: &str, line: u32, character: u32) -> Value {
    let position = json!({ "line": line, "character": character });
    json!({
        "textDocument": { "uri": uri }, "position": position, "positions": [position],
        "range": { "start": position, "end": position }, "newName": "renamed",
        "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
        "options": { "tabSize": 2, "insertSpaces": true },
    })
}

pub fn range([line, character, end_line, end_character]: [u32; 4]) -> Value {
    json!({
        "start": { "line": line, "character": character },
        "end": { "line": end_line, "character": end_character },
    })
}

impl Client {
    /// A server that has not heard `initialize`.
    pub fn spawn() -> Client {
        let folder = Folder::default();
        // Another build can take its place, to compare the two.
        let binary = std::env::var_os("NERODE_BINARY");
        let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_nerode").into()));
        let temporary = folder.path(".temporary");
        fs::create_dir(&temporary).unwrap();
        let log = fs::File::create(folder.path("log")).unwrap();
        command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log);
        let mut process = command.env("TMPDIR", temporary).spawn().unwrap();
        let (sender, messages) = channel();
        let output = process.stdout.take().unwrap();
        thread::spawn(move || read_messages(output, sender));
        let (inbox, settings) = (Vec::new(), Value::Null);
        Client { process, folder, inbox, settings, answers: true, messages, last_id: 0 }
    }

    pub fn start(capabilities: Value) -> Client {
        let mut client = Client::spawn();
        client.initialize(json!({ "capabilities": capabilities }));
        client
    }

    /// Gives the server's capabilities.
    pub fn initialize(&mut self, mut params: Value) -> Value {
        params["rootUri"] = self.uri("").into();
        let result = self.request("initialize", params);
        self.notify("initialized", json!({}));
        result["capabilities"].clone()
    }

    pub fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.folder.path(name)).unwrap().into()
    }

    pub fn log(&self) -> String {
        self.folder.read("log")
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.process.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send_body(&mut self, body: &[u8]) {
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_body(message.to_string().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// Sends a request without waiting, and gives its id.
    pub fn ask(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
        self.last_id
    }

    pub fn response(&mut self, id: i64) -> Value {
        self.take(|message| message["id"] == id && message.get("method").is_none())
    }

    /// The whole response, which may be an error.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        self.response(id)
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.call(method, params);
        assert!(response.get("result").is_some(), "{method}: {response}\n{}", self.log());
        response["result"].take()
    }

    /// Removes the first such message from the inbox, once there is one.
    #[track_caller]
    pub fn take(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + TIMEOUT;
        let mut seen = 0;
        loop {
            if let Some(index) = self.inbox[seen..].iter().position(&is_wanted) {
                return self.inbox.remove(seen + index);
            }
            seen = self.inbox.len();
            let received = self.receive(deadline.saturating_duration_since(Instant::now()));
            assert!(received, "no such message among {:#?}\n{}", self.inbox, self.log());
        }
    }

    /// Waits for one more message, and says whether it came.
    pub fn receive(&mut self, patience: Duration) -> bool {
        let Ok(message) = self.messages.recv_timeout(patience) else { return false };
        if let Some(method) = message["method"].as_str()
            && let Some(id) = message.get("id").filter(|_| self.answers)
        {
            let result = match method {
                "workspace/configuration" => json!([self.settings]),
                "window/showDocument" => json!({ "success": true }),
                _ => Value::Null,
            };
            self.send(json!({ "id": id, "result": result }));
        }
        self.inbox.push(message);
        true
    }

    /// Opens a file of the folder as version 0, and gives its URI.
    pub fn open(&mut self, name: &str, text: &str) -> String {
        let uri = self.uri(name);
        self.open_uri(&uri, text);
        uri
    }

    pub fn open_uri(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "nerode", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, version: i32, changes: Value) {
        let document = json!({ "uri": uri, "version": version });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
    }

    pub fn edit(&mut self, uri: &str, version: i32, place: [u32; 4], text: &str) {
        self.change(uri, version, json!([{ "range": range(place), "text": text }]));
    }

    /// The next diagnostics for this version, or for a file that is not open.
    #[track_caller]
    pub fn diagnostics(&mut self, uri: &str, version: impl Into<Value>) -> Vec<Value> {
        let version = version.into();
        let mut message = self.take(|message| {
            message["method"] == "textDocument/publishDiagnostics"
                && message["params"]["uri"] == uri
                && message["params"]["version"] == version
        });
        serde_json::from_value(message["params"]["diagnostics"].take()).unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn read_messages(output: ChildStdout, sender: Sender<Value>) -> Option<()> {
    let mut output = BufReader::new(output);
    loop {
        let mut header = String::new();
        output.read_line(&mut header).ok().filter(|&read| read > 0)?;
        output.read_line(&mut header).ok()?;
        let length = header.strip_prefix("Content-Length: ").expect("only messages go to stdout");
        let mut body = vec![0; length.trim().parse().ok()?];
        output.read_exact(&mut body).ok()?;
        sender.send(serde_json::from_slice(&body).unwrap()).ok()?;
    }
}
