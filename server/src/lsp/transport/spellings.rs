//! Gives URIs back as the client spelled them. tower-lsp escapes and normalises those that it reads,
//! and a client may tell documents apart by their URIs as strings.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde_json::Value;
use tower_lsp::lsp_types::Url;

/// The client's spelling of each document for which ours differs, by ours. Clones share all.
#[derive(Clone, Default)]
pub struct Spellings(Arc<Mutex<FxHashMap<String, String>>>);

impl Spellings {
    /// It is kept past the closing of the document, whose diagnostics are cleared after that.
    pub fn record(&self, theirs: &str) {
        let Ok(ours) = Url::parse(theirs).map(String::from) else { return };
        if ours == theirs {
            self.0.lock().remove(&ours);
        } else {
            self.0.lock().insert(ours, theirs.to_owned());
        }
    }

    /// The body of a message to the client.
    pub fn restore(&self, body: Vec<u8>) -> Vec<u8> {
        let spellings = self.0.lock();
        match (!spellings.is_empty()).then(|| serde_json::from_slice(&body)) {
            Some(Ok(message)) => respelled(message, &spellings).to_string().into_bytes(),
            _ => body,
        }
    }
}

/// URIs are keys too, in the `changes` of an edit.
fn respelled(value: Value, spellings: &FxHashMap<String, String>) -> Value {
    let string = |text: String| spellings.get(&text).cloned().unwrap_or(text);
    match value {
        Value::String(text) => string(text).into(),
        Value::Array(items) => items.into_iter().map(|item| respelled(item, spellings)).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, it)| (string(key), respelled(it, spellings))).collect()
        }
        other => other,
    }
}
