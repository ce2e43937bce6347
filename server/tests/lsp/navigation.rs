//! The protocol's side of navigation. The `ide` crate tests what is found.

use serde_json::{Value, json};

use crate::client::{Client, at, range, rich};

const USER: &str = "import Pair from \"lib.nerode\"\nlet  Twice = Pair\n  Pair";

#[test]
fn navigation_crosses_files_that_are_not_open() {
    let mut client = Client::start(rich());
    let lib = client.save("lib.nerode", "let Pair = . .");
    let closed = client.save("closed.nerode", "import Pair from \"lib.nerode\"");
    let user = client.open("user.nerode", USER);
    let mut ask =
        |request: &str| client.request(&format!("textDocument/{request}"), at(&user, 1, 14));
    assert_eq!(ask("definition"), json!({ "uri": lib, "range": range([0, 4, 0, 8]) }));
    assert_eq!(ask("documentLink"), json!([{ "target": lib, "range": range([0, 17, 0, 29]) }]));
    assert_eq!(ask("references").as_array().unwrap().len(), 4);
    assert_eq!(ask("prepareRename"), range([1, 13, 1, 17]));
    let renamed = ask("rename");
    let files: Vec<_> = renamed["documentChanges"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["textDocument"])
        .collect();
    let version = |uri: &str, version: Value| json!({ "uri": uri, "version": version });
    assert_eq!(
        files,
        [&version(&user, 0.into()), &version(&lib, Value::Null), &version(&closed, Value::Null)]
    );
    let found = client.request("workspace/symbol", json!({ "query": "pr" }));
    assert_eq!((&found[0]["name"], &found[0]["location"]["uri"]), (&"Pair".into(), &lib.into()));
}

#[test]
fn a_refused_rename_says_why() {
    let mut client = Client::start(json!({}));
    let uri = client.open("a.nerode", "let A = .\nlet renamed = .");
    let error = client.call("textDocument/rename", at(&uri, 0, 4))["error"].take();
    assert_eq!(error["message"], "`renamed` is already a definition in `a.nerode`.");
}

#[test]
fn a_rename_is_refused_if_a_file_that_cannot_be_followed_may_use_the_name() {
    let mut client = Client::start(json!({}));
    let lib = client.open("lib.nerode", "let Pair = . .");
    let wide: Vec<u8> = USER.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (&b"// caf\xE9\nimport Pair from \"lib.nerode\""[..], Some("line 1 is not valid UTF-8")),
        (b"import Pair from 'lib.nerode'", Some("hides what it imports")),
        (&wide, Some("hides what it imports")),
        (b"// caf\xE9\nimport Pairs from \"other.nerode\"", None),
        (b"// caf\xE9\nlet Pair = .", None),
    ] {
        client.folder.write("closed.nerode", bytes);
        let answer = client.call("textDocument/rename", at(&lib, 0, 4));
        let said = answer["error"]["message"].as_str();
        assert_eq!(said.is_some(), cause.is_some(), "{answer}");
        let names =
            |(said, cause): (&str, &str)| said.contains("closed.nerode") && said.contains(cause);
        assert!(said.zip(cause).is_none_or(names), "{answer}");
    }
}

#[test]
fn snippets_go_only_to_a_client_that_has_them() {
    for (capabilities, inserted) in [(json!({}), "@reverse"), (rich(), "@reverse(${1:A})")] {
        let mut client = Client::start(capabilities);
        let uri = client.open("a.nerode", "let A = @rev");
        let list = client.request("textDocument/completion", at(&uri, 0, 12));
        assert_eq!(
            list["items"][0]["textEdit"],
            json!({ "range": range([0, 8, 0, 12]), "newText": inserted })
        );
    }
}

#[test]
fn import_paths_come_from_the_folder() {
    let mut client = Client::start(json!({}));
    client.save("lib.nerode", "");
    let uri = client.open("a.nerode", "import A from \"\"");
    let list = client.request("textDocument/completion", at(&uri, 0, 15));
    assert_eq!(
        list["items"].as_array().unwrap().iter().map(|it| &it["label"]).collect::<Vec<_>>(),
        ["lib.nerode"]
    );
}

#[test]
fn structure_comes_in_the_clients_positions() {
    let mut client = Client::start(rich());
    let uri =
        client.open("a.nerode", "alphabet { '😀' }\ndfa M {\n  start s\n  s ->  s: '😀'\n}\n");
    let mut ask =
        |request: &str| client.request(&format!("textDocument/{request}"), at(&uri, 3, 2));
    let tokens = [
        [0, 11, 4, 2, 1],
        [1, 4, 1, 0, 1],
        [1, 8, 1, 1, 1],
        [1, 2, 1, 1, 0],
        [0, 6, 1, 1, 0],
        [0, 3, 4, 2, 0],
    ];
    assert_eq!(ask("semanticTokens/full")["data"], json!(tokens.concat()));
    assert_eq!(ask("foldingRange"), json!([{ "startLine": 1, "endLine": 3 }]));
    assert_eq!(ask("formatting"), json!([{ "range": range([3, 6, 3, 8]), "newText": " " }]));
    assert_eq!(ask("selectionRange")[0]["parent"]["range"], range([3, 2, 3, 15]));
    assert_eq!(ask("documentSymbol")[1]["children"][0]["name"], "s");
    assert_eq!(ask("documentHighlight").as_array().unwrap().len(), 3);
}

#[test]
fn references_are_current_though_no_change_on_disk_was_reported() {
    let mut client = Client::start(json!({}));
    let lib = client.save("lib.nerode", "let Pair = . .");
    let user = client.open("user.nerode", USER);
    let elsewhere = |client: &mut Client| {
        let found = client.request("textDocument/references", at(&user, 1, 14));
        let others = found.as_array().unwrap().iter().filter(|it| it["uri"] != *user);
        json!(Vec::from_iter(others.map(|it| [&it["uri"], &it["range"]["start"]["line"]])))
    };
    assert_eq!(elsewhere(&mut client), json!([[lib, 0]]));
    client.save("lib.nerode", "let One = .\nlet Pair = . .");
    let other = client.save("other.nerode", "import Pair from \"lib.nerode\"");
    assert_eq!(elsewhere(&mut client), json!([[lib, 1], [other, 0]]));
    client.open("other.nerode", "\n\nimport Pair from \"lib.nerode\"");
    assert_eq!(elsewhere(&mut client), json!([[lib, 1], [other, 2]]));
}

#[test]
fn the_columns_of_a_closed_file_do_not_count_its_byte_order_mark() {
    let text = "\u{feff}import Pair from \"lib.nerode\"";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (unit, bytes) in [("utf-8", text.as_bytes()), ("utf-16", text.as_bytes()), ("utf-8", &wide)]
    {
        let mut client = Client::start(json!({ "general": { "positionEncodings": [unit] } }));
        client.folder.write("closed.nerode", bytes);
        let lib = client.open("lib.nerode", "let Pair = . .");
        let renamed = client.request("textDocument/rename", at(&lib, 0, 4));
        assert_eq!(
            renamed["changes"][client.uri("closed.nerode")][0]["range"],
            range([0, 7, 0, 11])
        );
    }
}
