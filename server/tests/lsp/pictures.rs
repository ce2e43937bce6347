//! The panel, the editor's export and the command line draw one picture.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::client::Client;

const SPEC: &str = r#"let Fives = /[0-9]*[05]/
let Longest = "a"{199}
let TooLong = "a"{200}
nfa N { start p; accept q; p -> q: "a", "", "bc"; p -> trap: "x"; lost -> q: "y" }
"#;

/// A server with [`SPEC`] open, and the file's URI.
fn start() -> (Client, String) {
    let mut client = Client::start(json!({}));
    client.folder.write("s.nerode", SPEC);
    let uri = client.open("s.nerode", SPEC);
    (client, uri)
}

/// The DOT that a command sends to Graphviz, which is replaced by a program that copies its input.
fn command_line(client: &Client, command: &str, name: &str) -> Value {
    client.folder.write("dot", "#!/bin/sh\ncat\n");
    fs::set_permissions(client.folder.path("dot"), fs::Permissions::from_mode(0o755)).unwrap();
    let nerode = env!("CARGO_BIN_EXE_nerode");
    let script = format!("PATH=\"$PWD:$PATH\" '{nerode}' {command} s.nerode::{name} -f svg");
    client.folder.output_of(&script).into()
}

fn panel(client: &mut Client, uri: &str, name: &str, view: &str) -> Value {
    client.request("nerode/diagram", json!({ "uri": uri, "name": name, "view": view }))
}

fn export(client: &mut Client, uri: &str, name: &str, format: &str) -> Value {
    let params = json!({ "uri": uri, "name": name, "format": format, "clientLayout": true });
    client.call("nerode/export", params)
}

#[test]
fn the_minimal_dfa_is_the_same_everywhere() {
    let (mut client, uri) = start();
    for name in ["Fives", "Longest", "N"] {
        let dot = command_line(&client, "minimize", name);
        assert_eq!(panel(&mut client, &uri, name, "minimal")["picture"]["dot"], dot);
        let exported = export(&mut client, &uri, name, "svg");
        assert_eq!(exported["result"], json!({ "name": name, "dot": dot }));
    }
    assert!(export(&mut client, &uri, "Fives", "dot")["result"]["text"].is_string());
}

#[test]
fn the_machine_as_written_is_the_same_everywhere() {
    let (mut client, uri) = start();
    let dot = command_line(&client, "convert", "N");
    assert_eq!(panel(&mut client, &uri, "N", "written")["picture"]["dot"], dot);
    let dot = dot.as_str().unwrap();
    assert_eq!(dot.matches("s0 -> s1").count(), 1, "{dot}");
    assert!(dot.contains(r#"label="a, ε, \"bc\"""#), "{dot}");
}

#[test]
fn the_size_limit_is_the_same_everywhere() {
    let (mut client, uri) = start();
    let reason = "201 states are too many to draw (the limit is 200)";
    assert_eq!(panel(&mut client, &uri, "TooLong", "minimal")["tooLarge"], format!("{reason}."));
    let refusal = export(&mut client, &uri, "TooLong", "svg");
    assert!(refusal["error"]["message"].as_str().unwrap().starts_with(reason), "{refusal}");
}
