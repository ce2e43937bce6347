//! Code actions and commands.

use std::fs;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::client::{Client, at, range, rich};
use crate::helpers::plain_editor;

const REDUNDANT: &str =
    "alphabet { a }\ndfa M {\n  start s\n  accept s, t\n  s -> t: a\n  t -> s: a\n}\n";

fn actions(client: &mut Client, uri: &str, [line, column]: [u32; 2], only: &str) -> Vec<Value> {
    let mut params = at(uri, line, column);
    params["context"]["only"] = json!([only]);
    serde_json::from_value(client.request("textDocument/codeAction", params)).unwrap()
}

#[test]
fn a_quick_fix_carries_its_edit_and_its_diagnostic() {
    let mut client = Client::start(plain_editor());
    let uri = client.open("a.nerode", "alphabet { open }\nlet A = opne");
    let fix = actions(&mut client, &uri, [1, 9], "quickfix").remove(0);
    assert_eq!(
        fix["edit"]["changes"][&uri],
        json!([{ "range": range([1, 8, 1, 12]), "newText": "open" }])
    );
    assert_eq!(fix["diagnostics"][0], client.diagnostics(&uri, 0)[0]);
    assert_eq!(actions(&mut client, &uri, [1, 9], "quick").len(), 0);
}

#[test]
fn a_warning_in_an_imported_file_is_fixed_at_the_import() {
    let mut client = Client::start(plain_editor());
    client.save("m.att", "0 1 1\n1 1 0\n1\n");
    let uri = client.open("a.nerode", "import M from \"m.att\"");
    let fix = actions(&mut client, &uri, [0, 16], "quickfix").remove(0);
    assert_eq!(
        fix["edit"]["changes"][&uri],
        json!([{ "range": range([0, 21, 0, 21]), "newText": " with labels event" }])
    );
    assert_eq!(fix["diagnostics"][0], client.diagnostics(&uri, 0)[0]);
}

#[test]
fn minimizing_leaves_nothing_to_minimize() {
    let mut client = Client::start(plain_editor());
    let uri = client.open("a.nerode", REDUNDANT);
    assert_eq!(client.codes(&uri, 0), ["not-minimal"]);
    let action = actions(&mut client, &uri, [1, 4], "refactor.rewrite.minimize").remove(0);
    let edits = action["edit"]["changes"][&uri].as_array().unwrap().iter().rev();
    client.change(
        &uri,
        1,
        edits.map(|it| json!({ "range": it["range"], "text": it["newText"] })).collect(),
    );
    assert_eq!(client.codes(&uri, 1), [""; 0]);
    assert!(client.hover(&uri, 1, 4).contains("1 state"));
}

#[test]
fn an_edit_is_made_when_it_is_chosen_and_only_for_the_text_that_it_was_offered_for() {
    let mut client = Client::start(rich());
    let uri = client.open("a.nerode", REDUNDANT);
    let action = actions(&mut client, &uri, [1, 4], "refactor.rewrite.minimize").remove(0);
    assert_eq!(action.get("edit"), None);
    let resolved = client.request("codeAction/resolve", action.clone());
    assert_eq!(
        resolved["edit"]["documentChanges"][0]["textDocument"],
        json!({ "uri": uri, "version": 0 })
    );
    client.edit(&uri, 1, [0, 0, 0, 0], "\n");
    assert_eq!(client.call("codeAction/resolve", action)["error"]["code"], -32801);
}

#[test]
fn the_minimal_form_opens_as_a_private_file_that_is_gone_at_the_end() {
    let mut client = Client::start(plain_editor());
    let uri = client.open("a.nerode", &format!("{REDUNDANT}let Last = a"));
    let named = actions(&mut client, &uri, [1, 4], "refactor.show.minimal")[0]["command"].take();
    assert_eq!(named["arguments"], json!([{ "uri": uri, "name": "M" }]));
    let paths = [(named, "dfa M {"), (json!({ "command": "nerode.showMinimal" }), "dfa Last {")]
        .map(|(command, head)| {
            client.request("workspace/executeCommand", command);
            let shown =
                client.expect("window/showDocument")["params"]["uri"].as_str().unwrap().to_owned();
            let path = Url::parse(&shown).unwrap().to_file_path().unwrap();
            let text = fs::read_to_string(&path).unwrap();
            assert!(
                text.contains(head) && path.parent() != Some(&client.folder.path("")),
                "{text}"
            );
            client.open_uri(&shown, &text);
            path.parent().unwrap().to_owned()
        });
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&paths[0]).unwrap()) & 0o077, 0);
    client.process.stdin = None;
    client.exit_code();
    assert!(!paths.iter().any(|path| path.exists()));
}

#[test]
fn the_diagram_is_offered_only_to_a_client_that_draws_it() {
    for commands in [vec![], vec!["nerode.showDiagram", "nerode.showMinimal"]] {
        let mut client = Client::spawn();
        let options = json!({ "clientCommands": commands });
        let offered =
            client.initialize(json!({ "capabilities": {}, "initializationOptions": options }));
        let is_plugin = !commands.is_empty();
        assert_ne!(
            offered["executeCommandProvider"].to_string().contains("showMinimal"),
            is_plugin
        );
        let uri = client.open("a.nerode", REDUNDANT);
        for request in ["textDocument/codeAction", "textDocument/codeLens"] {
            let answer = client.request(request, at(&uri, 1, 4)).to_string();
            assert_eq!(answer.contains("nerode.showDiagram"), is_plugin);
        }
    }
}
