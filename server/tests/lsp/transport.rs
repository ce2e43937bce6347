//! Bad messages, awkward orders, and the ways that a session ends.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::client::{Client, at, rich};
use crate::helpers::{EXPLOSIVE, patient};

const SYMBOLS: &str =
    r#"{"jsonrpc":"2.0","id":99,"method":"workspace/symbol","params":{"query":""}}"#;

fn assert_alive(client: &mut Client) {
    client.request("workspace/symbol", json!({ "query": "" }));
}

#[test]
fn a_malformed_body_costs_one_error() {
    let mut client = Client::start(json!({}));
    let nested = "[".repeat(100_000);
    let bodies: [(&[u8], i64, Value); 9] = [
        (b"{ not json", -32700, Value::Null),
        (b"", -32700, Value::Null),
        (b"\xff\xfe", -32700, Value::Null),
        (nested.as_bytes(), -32700, Value::Null),
        (b"[]", -32600, Value::Null),
        (br#"["2.0","exit"]"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","id":7}"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","id":1.5,"method":"shutdown"}"#, -32600, Value::Null),
        (br#"{"id":"x","method":"shutdown"}"#, -32600, "x".into()),
    ];
    for (body, code, id) in bodies {
        client.send_body(body);
        let response = client.take(|message| message.get("error").is_some());
        assert_eq!((&response["error"]["code"], &response["id"]), (&code.into(), &id));
        assert_alive(&mut client);
    }
}

#[test]
fn odd_headers_and_stray_text_are_passed_over() {
    let mut client = Client::start(json!({}));
    let length = SYMBOLS.len();
    for header in [
        format!("content-length:{length}\n\n"),
        format!("A: 1\r\nContent-Length: {length}\r\nContent-Type: x; charset=utf8\r\n\r\n"),
        format!("hello\r\n\r\nContent-Length: many\r\n\r\n}}Content-Length: {length}\r\n\r\n"),
    ] {
        client.write(format!("{header}{SYMBOLS}").as_bytes());
        assert_eq!(client.response(99)["result"], json!([]));
    }
}

#[test]
fn text_that_is_not_unicode_keeps_its_columns() {
    for (encoding, bad) in [("utf-16", &br"\ud83d"[..]), ("utf-8", b"\xe9")] {
        let mut client = Client::start(json!({ "general": { "positionEncodings": [encoding] } }));
        let head = br#"{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":
            {"uri":"untitled:1","languageId":"nerode","version":0,"text":"let A = '"#;
        client.send_body(&[head, bad, br#"' X"}}}"#].concat());
        client.edit("untitled:1", 1, [0, 12, 0, 13], ".");
        assert!(!client.codes("untitled:1", 1).contains(&"unknown-name".into()));
        assert!(client.hover("untitled:1", 0, 4).contains("4 states"));
    }
}

#[test]
fn requests_that_make_no_sense_get_errors() {
    let mut client = Client::spawn();
    assert_eq!(client.call("workspace/symbol", json!({ "query": "" }))["error"]["code"], -32002);
    client.initialize(json!({ "capabilities": {} }));
    for (method, params, code) in [
        ("$/unknown", json!({}), -32601),
        ("unknown", json!({}), -32601),
        ("textDocument/hover", json!({ "position": 1 }), -32602),
        ("textDocument/hover", at("/a/bare/path", 0, 0), -32602),
        ("textDocument/hover", at("file:///closed.nerode", 0, 0), -32602),
        ("workspace/executeCommand", json!({ "command": "unknown" }), -32602),
    ] {
        assert_eq!(client.call(method, params)["error"]["code"], code, "{method}");
    }
    client.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    client.send(json!({ "id": 12345, "result": null }));
    assert_alive(&mut client);
    assert!(client.log().contains("textDocument/didChange: "));
}

#[test]
fn a_client_need_not_wait_for_replies() {
    for params in [Value::Null, json!({})] {
        let mut client = Client::spawn();
        let initialize = client.ask("initialize", json!({ "capabilities": {} }));
        let uri = client.open("a.nerode", "let A = .");
        let hover = client.ask("textDocument/hover", at(&uri, 0, 4));
        let shutdown = client.ask("shutdown", params);
        client.send(json!({ "method": "exit" }));
        assert!(
            client.response(initialize)["result"]["capabilities"]["diagnosticProvider"].is_null()
        );
        assert!(client.response(hover)["result"].is_object());
        assert_eq!(client.response(shutdown).get("result"), Some(&Value::Null));
        assert_eq!(client.exit_code(), Some(0));
    }
}

#[test]
fn exit_without_shutdown_is_a_failure() {
    let mut client = Client::start(json!({}));
    client.send(json!({ "method": "exit" }));
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn the_end_of_input_ends_learning_and_unanswered_requests() {
    let mut client = patient(rich());
    client.answers = false;
    let uri = client.open("a.nerode", EXPLOSIVE);
    let show = json!({ "command": "nerode.showMinimal", "arguments": [{ "uri": uri }] });
    client.ask("workspace/executeCommand", show);
    client.expect("workspace/configuration");
    client.process.stdin = None;
    assert_eq!(client.exit_code(), Some(1));
}

#[cfg(unix)]
#[test]
fn the_server_ends_with_its_editor() {
    let (editor, mut client) = (Client::spawn(), Client::spawn());
    client.initialize(json!({ "capabilities": {}, "processId": editor.process.id() }));
    assert_alive(&mut client);
    drop(editor);
    assert_eq!(client.exit_code(), Some(1));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_server_in_good_order() {
    use rustix::process::{Pid, Signal, kill_process};
    let mut client = Client::start(json!({}));
    client.open("a.nerode", "let A = .");
    client.request("workspace/executeCommand", json!({ "command": "nerode.showMinimal" }));
    kill_process(Pid::from_child(&client.process), Signal::TERM).unwrap();
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn a_closed_output_ends_the_server_without_a_panic() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nerode"));
    command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = command.spawn().unwrap();
    server.stdout = None;
    let mut input = server.stdin.take().unwrap();
    // A write may still succeed while another test's new process has a copy of the pipe.
    while write!(input, "Content-Length: {}\r\n\r\n{SYMBOLS}", SYMBOLS.len()).is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let output = server.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}

#[test]
fn unanswered_and_late_replies_hold_up_nothing() {
    let mut client = Client::start(json!({}));
    client.answers = false;
    client.open("a.nerode", "let A = .");
    let show = json!({ "command": "nerode.showMinimal" });
    let ids: Vec<_> =
        (0..150).map(|_| client.ask("workspace/executeCommand", show.clone())).collect();
    let questions: Vec<_> = ids.iter().map(|_| client.expect("window/showDocument")).collect();
    for (id, question) in ids.into_iter().zip(questions) {
        client.notify("$/cancelRequest", json!({ "id": id }));
        client.send(json!({ "id": question["id"], "result": { "success": true } }));
    }
    assert_alive(&mut client);
    client.request("shutdown", Value::Null);
}
