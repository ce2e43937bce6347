//! Long learning is never in the way.

use serde_json::{Value, json};

use crate::client::{Client, at, rich};
use crate::helpers::{EXPLOSIVE, patient};

fn progress(client: &mut Client, kind: &str) -> Value {
    client.take(|message| message["params"]["value"]["kind"] == kind)["params"].take()
}

#[test]
fn the_rest_of_a_file_does_not_wait_for_a_long_run() {
    let mut client = patient(rich());
    let text =
        format!("{EXPLOSIVE}let Small = a b\nassert Big == Big\nassert Small == a\nlet Open = (");
    let uri = client.open("a.nerode", &text);
    assert_eq!(client.codes(&uri, 0), ["assertion-failed", "syntax"]);
    assert!(client.hover(&uri, 2, 5).contains("4 states"));
    assert!(client.hover(&uri, 1, 5).to_lowercase().contains("learn"));
    for request in ["inlayHint", "codeLens", "codeAction", "completion"] {
        client.request(&format!("textDocument/{request}"), at(&uri, 1, 5));
    }
}

#[test]
fn a_long_run_outlives_other_edits_and_ends_with_its_definition() {
    let mut client = patient(rich());
    let uri = client.open("a.nerode", EXPLOSIVE);
    let begin = progress(&mut client, "begin");
    assert_eq!(begin["value"]["title"], "Learning Big");
    client.edit(&uri, 1, [1, 0, 1, 0], "let Above = Typo\n");
    assert_eq!(client.codes(&uri, 1), ["unknown-name"]);
    client.inbox.retain(|message| message["params"]["value"]["kind"] != "report");
    assert_eq!(progress(&mut client, "report")["token"], begin["token"]);
    assert!(client.inbox.iter().all(|message| message["params"]["value"]["kind"] != "end"));
    client.edit(&uri, 2, [2, 17, 2, 19], "2");
    assert_eq!(progress(&mut client, "end")["token"], begin["token"]);
    assert_eq!(client.codes(&uri, 2), ["unknown-name"]);
    assert!(client.hover(&uri, 2, 5).contains("8 states"));
}

#[test]
fn a_late_result_belongs_to_the_newest_text() {
    let mut client = Client::start(rich());
    let uri = client.open("a.nerode", &format!("{}assert Big == a", EXPLOSIVE.replace("40", "13")));
    for version in 1..=5 {
        client.edit(&uri, version, [0, 0, 0, 0], "\n");
    }
    let found = std::iter::repeat_with(|| client.diagnostics(&uri, 5)).flatten().next().unwrap();
    assert_eq!(
        (&found["code"], &found["range"]["start"]["line"]),
        (&"assertion-failed".into(), &7.into())
    );
}

#[test]
fn many_slow_requests_can_all_be_cancelled() {
    let mut client = patient(json!({}));
    let uri = client.open("a.nerode", &format!("{EXPLOSIVE}let Small = a"));
    let show =
        json!({ "command": "nerode.showMinimal", "arguments": [{ "uri": uri, "name": "Big" }] });
    let ids: Vec<_> =
        (0..8).map(|_| client.ask("workspace/executeCommand", show.clone())).collect();
    assert!(client.hover(&uri, 2, 5).contains("3 states"));
    for id in ids {
        client.notify("$/cancelRequest", json!({ "id": id }));
        assert_eq!(client.response(id)["error"]["code"], -32800);
    }
}
