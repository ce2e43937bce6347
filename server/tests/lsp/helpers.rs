//! What tests ask of a [`Client`] again and again.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::{Client, TIMEOUT, at};

/// Its minimal DFA has 2^41 states.
pub const EXPLOSIVE: &str = "alphabet { a, b }\nlet Big = .* a .{40}\n";

impl Client {
    /// The codes of the next diagnostics for this version.
    #[track_caller]
    pub fn codes(&mut self, uri: &str, version: impl Into<Value>) -> Vec<String> {
        let diagnostics = self.diagnostics(uri, version);
        diagnostics.iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
    }

    pub fn hover(&mut self, uri: &str, line: u32, character: u32) -> String {
        let hover = self.request("textDocument/hover", at(uri, line, character));
        hover["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    /// The next request or notification with this method.
    #[track_caller]
    pub fn expect(&mut self, method: &str) -> Value {
        self.take(|message| message["method"] == method)
    }

    pub fn save(&self, name: &str, text: &str) -> String {
        self.folder.write(name, text);
        self.uri(name)
    }

    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    pub fn configure(&mut self, settings: Value) {
        self.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
    }

    /// Waits for the process to end.
    pub fn exit_code(&mut self) -> Option<i32> {
        let started = Instant::now();
        loop {
            if let Some(status) = self.process.try_wait().unwrap() {
                return status.code();
            }
            assert!(started.elapsed() < TIMEOUT, "the server is still running");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// A server whose limits no test reaches, so that a run on [`EXPLOSIVE`] ends only if it is stopped.
pub fn patient(capabilities: Value) -> Client {
    let mut client = Client::spawn();
    let options = json!({ "limits": { "states": 1e9, "memoryMiB": 4096 } });
    client.initialize(json!({ "capabilities": capabilities, "initializationOptions": options }));
    client
}

/// An editor with no plugin, which takes code actions whole and shows related places.
pub fn plain_editor() -> Value {
    let literals = json!({ "codeActionKind": { "valueSet": [""] } });
    json!({ "textDocument": {
        "codeAction": { "codeActionLiteralSupport": literals, "isPreferredSupport": true },
        "publishDiagnostics": { "relatedInformation": true },
    } })
}
