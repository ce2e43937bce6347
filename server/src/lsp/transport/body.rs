//! Makes sure that the body of a message is one that tower-lsp can read.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, ErrorCode, Id, Request, Response};

/// The method of the request that stands in for a bad body. Its params are the error to answer.
pub const REFUSAL: &str = "nerode/refusal";

pub enum Body {
    Message(String),
    Exit,
}

/// Text that is not Unicode is mended and not refused: after a lost edit, all later ones would land
/// in the wrong place.
pub fn check(bytes: Vec<u8>) -> Body {
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| substituted(error.as_bytes()));
    let mut request = serde_json::from_str::<Request>(&text);
    if request.is_err() {
        replace_lone_surrogates(&mut text);
        request = serde_json::from_str(&text);
    }
    // serde reads a struct from an array too, but tower-lsp takes no batches.
    let is_object = text.trim_start().starts_with('{');
    match request.as_ref().map(Request::method) {
        Ok("exit") if is_object => Body::Exit,
        Ok(method) if is_object && !method.is_empty() => Body::Message(text),
        _ => Body::Message(response_or_refusal(text)),
    }
}

fn response_or_refusal(text: String) -> String {
    match serde_json::from_str::<Value>(&text) {
        Err(error) => refusal(Id::Null, ErrorCode::ParseError, error.to_string()),
        Ok(value) if value.is_object() && Response::deserialize(&value).is_ok() => text,
        Ok(value) => {
            // The id of a bad response is ours, and may be that of another request of the client.
            let id = value.get("method").and_then(|_| Id::deserialize(&value["id"]).ok());
            let reason = "not a JSON-RPC 2.0 request or response".to_owned();
            refusal(id.unwrap_or_default(), ErrorCode::InvalidRequest, reason)
        }
    }
}

pub fn refusal(id: Id, code: ErrorCode, reason: String) -> String {
    let error = Error { code, message: reason.into(), data: None };
    json!({ "jsonrpc": "2.0", "id": id, "method": REFUSAL, "params": error }).to_string()
}

/// Each bad byte becomes U+001A, which is one column wide in any encoding.
fn substituted(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| "\\u001a"));
    }
    text
}

fn replace_lone_surrogates(json: &mut String) {
    let unit_at = |json: &str, at: usize| {
        u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
    };
    let mut at = 0;
    while at < json.len() {
        if json.as_bytes()[at] != b'\\' {
            at += 1;
            continue;
        }
        match (unit_at(json, at), unit_at(json, at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at += 6,
            (Some(0xD800..0xE000), _) => json.replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
        at += 2;
    }
}
