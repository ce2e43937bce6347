//! A client gets only what it has asked for.

use serde_json::{Value, json};

use crate::client::{Client, at, rich};

const SPEC: &str = "alphabet { go, unused }
// A *plain* <word>.
dfa M { start s; accept s; s -> s: go }
assert M rejects go
let A = og";

fn start(capabilities: Value) -> (Client, Value, String) {
    let mut client = Client::spawn();
    let offered = client.initialize(json!({ "capabilities": capabilities }));
    let uri = client.open("a.nerode", SPEC);
    (client, offered, uri)
}

#[test]
fn hovers_are_in_the_format_that_the_client_prefers() {
    for (formats, kind, comment) in [
        (json!(null), "plaintext", "A *plain* <word>."),
        (json!(["plaintext", "markdown"]), "plaintext", "A *plain* <word>."),
        (json!(["asciidoc", "markdown"]), "markdown", r"A \*plain\* \<word\>."),
    ] {
        let hover = json!({ "hover": { "contentFormat": formats } });
        let (mut client, _, uri) = start(json!({ "textDocument": hover }));
        let contents = &client.request("textDocument/hover", at(&uri, 2, 4))["contents"];
        let text = contents["value"].as_str().unwrap();
        assert!(contents["kind"] == kind && text.contains(comment), "{contents}");
        assert_eq!(text.contains('`'), kind == "markdown", "{text}");
    }
}

#[test]
fn newer_kinds_tags_and_options_go_only_to_a_client_that_lists_them() {
    let nested = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    for (capabilities, is_rich) in [(json!({ "textDocument": nested }), false), (rich(), true)] {
        let (mut client, offered, uri) = start(capabilities);
        assert_eq!(offered["renameProvider"].is_object(), is_rich);
        assert_eq!(offered["codeActionProvider"].is_object(), is_rich);
        let diagnostics = client.diagnostics(&uri, 0);
        assert_eq!(diagnostics.iter().any(|it| it.get("relatedInformation").is_some()), is_rich);
        let kind = |list: Value, label: &str| {
            list["items"].as_array().unwrap().iter().find(|it| it["label"] == label).unwrap()["kind"].clone()
        };
        let event = kind(client.request("textDocument/completion", at(&uri, 3, 18)), "go");
        let state = kind(client.request("textDocument/completion", at(&uri, 2, 32)), "s");
        let outline = client.request("textDocument/documentSymbol", at(&uri, 0, 0));
        let kinds = json!([event, state, outline[1]["children"][0]["kind"]]);
        assert_eq!(kinds, if is_rich { json!([23, 20, 22]) } else { json!([12, 5, 8]) });
        let unused = client.open("b.nerode", "alphabet { go, unused }\nlet A = go");
        assert_eq!(client.diagnostics(&unused, 0)[0].get("tags").is_some(), is_rich);
    }
}

#[test]
fn without_action_literals_a_fix_is_a_command() {
    let (mut client, offered, uri) = start(json!({ "workspace": { "applyEdit": true } }));
    let actions = client.request("textDocument/codeAction", at(&uri, 4, 8));
    assert!(actions.as_array().unwrap().iter().all(|it| it["command"].is_string()), "{actions}");
    let commands = offered["executeCommandProvider"]["commands"].as_array().unwrap();
    assert!(commands.contains(&actions[0]["command"]));
    client.request("workspace/executeCommand", actions[0].clone());
    let asked = client.expect("workspace/applyEdit");
    assert!(asked["params"]["edit"]["changes"][&uri][0]["newText"].is_string(), "{asked}");

    let (mut client, _, uri) = start(json!({}));
    assert_eq!(client.request("textDocument/codeAction", at(&uri, 4, 8)), json!([]));
    let views = client.request("textDocument/codeAction", at(&uri, 2, 4));
    assert_eq!(views[0]["command"], "nerode.showMinimal");
}

#[test]
fn unknown_values_and_a_root_path_are_fine() {
    let mut client = Client::spawn();
    let edits = json!({ "resourceOperations": ["link"], "failureHandling": "retry" });
    let folds = json!({ "foldingRangeKind": { "valueSet": ["chapter"] } });
    let capabilities = json!({
        "general": { "positionEncodings": ["utf-8"] },
        "workspace": { "workspaceEdit": edits },
        "textDocument": { "foldingRange": folds },
    });
    let root = client.folder.path("");
    let params = json!({ "capabilities": capabilities, "trace": "compact", "rootPath": root, "rootUri": null });
    assert_eq!(client.request("initialize", params)["capabilities"]["positionEncoding"], "utf-8");
    client.save("lib.nerode", "let Pair = . .");
    assert_eq!(client.request("workspace/symbol", json!({ "query": "" }))[0]["name"], "Pair");
}
