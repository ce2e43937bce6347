//! Edits, positions and URIs.

use serde_json::json;

use crate::client::{Client, REQUESTS, at, range};

#[test]
fn a_request_sees_every_edit_before_it_and_none_after() {
    let mut client = Client::start(json!({}));
    let uri = client.open("a.nerode", "");
    let ids: Vec<_> = (1..=300)
        .map(|version| {
            client.change(&uri, version, json!([{ "text": format!("let A{version} = .") }]));
            client.ask("textDocument/documentSymbol", at(&uri, 0, 0))
        })
        .collect();
    for (index, id) in ids.into_iter().enumerate() {
        assert_eq!(client.response(id)["result"][0]["name"], format!("A{}", index + 1));
    }
}

#[test]
fn columns_count_what_was_agreed() {
    for (offered, chosen, column) in
        [(json!(["utf-32"]), "utf-16", 14), (json!(["utf-16", "utf-8"]), "utf-8", 17)]
    {
        let mut client = Client::spawn();
        let general = json!({ "general": { "positionEncodings": offered } });
        assert_eq!(
            client.initialize(json!({ "capabilities": general }))["positionEncoding"],
            chosen
        );
        let uri = client.open("a.nerode", "//\r//\r\n//\nlet A = \"é😀\" Typo");
        assert_eq!(client.diagnostics(&uri, 0)[0]["range"], range([3, column, 3, column + 4]));
        client.edit(&uri, 1, [3, column, 3, 999], ".");
        assert_eq!(client.codes(&uri, 1), [""; 0]);
    }
}

#[test]
fn the_changes_of_one_message_apply_in_turn() {
    let mut client = Client::start(json!({}));
    let uri = client.open("a.nerode", "let A = .\nlet B = .\n");
    let changes = [
        ([1, 4, 1, 5], "D"),
        ([0, 4, 0, 5], "C"),
        ([0, 0, 0, 0], "\n"),
        ([1, 5, 1, 5], "x"),
        ([9, 9, 7, 0], "let E = ."),
    ];
    client.change(
        &uri,
        1,
        changes.map(|(at, text)| json!({ "range": range(at), "text": text })).into(),
    );
    let symbols = client.request("textDocument/documentSymbol", at(&uri, 0, 0));
    let names: Vec<_> = symbols.as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["Cx", "D", "E"]);
}

#[test]
fn any_spelling_of_a_uri_is_one_document_and_replies_keep_the_clients() {
    let mut client = Client::start(json!({}));
    let opened = "file:///c%3A/caf%c3%a9.nerode";
    client.open_uri(opened, "let A = .\nlet B = A");
    client.edit("file:///C:/caf%C3%A9.nerode", 1, [0, 8, 0, 9], "Typo");
    assert_eq!(client.codes(opened, 1), ["unknown-name"]);
    let place = client.request("textDocument/definition", at("file:///c:/café.nerode", 1, 8));
    assert_eq!(place["uri"], opened);
}

#[test]
fn a_buffer_that_is_no_file_works_and_stands_for_no_file() {
    let mut client = Client::start(json!({}));
    let lib = client.save("lib.nerode", "let A = .");
    for uri in [
        "untitled:Untitled-1",
        &lib.replace("file://", "git:"),
        &lib.replace("file://", "untitled:"),
    ] {
        client.open_uri(uri, "let Other = Typo");
        assert_eq!(client.codes(uri, 0), ["unknown-name"]);
    }
    let user = client.open("user.nerode", "import A from \"lib.nerode\"\nlet B = A");
    assert_eq!(client.codes(&user, 0), [""; 0]);
}

#[test]
fn the_deepest_nesting_fits_on_every_thread() {
    let mut client = Client::start(json!({}));
    for depth in [255, 200_000] {
        let text = format!("let A = {}.{}", "(. | . ".repeat(depth), ")?".repeat(depth));
        let uri = client.open(&format!("{depth}.nerode"), &text);
        for request in REQUESTS {
            let response =
                client.call(&format!("textDocument/{request}"), at(&uri, 0, 8 + 7 * 255));
            assert_ne!(response["error"]["code"], -32603, "{request}");
        }
    }
    assert_eq!(client.codes(&client.uri("200000.nerode"), 0), ["limit"]);
}

#[test]
fn a_uri_that_is_not_escaped_or_normalised_comes_back_as_it_was_sent() {
    let mut client = Client::start(json!({}));
    for uri in
        ["file:///x/café au lait.nerode", "file:/x/a.nerode", "file://localhost/x/./b.nerode"]
    {
        client.open_uri(uri, "let A = Typo\nlet B = A");
        assert_eq!(client.codes(uri, 0), ["unknown-name"]);
        assert_eq!(client.request("textDocument/definition", at(uri, 1, 8))["uri"], uri);
        assert!(client.request("textDocument/rename", at(uri, 1, 8))["changes"][uri].is_array());
        client.close(uri);
        assert_eq!(client.codes(uri, json!(null)), [""; 0]);
    }
}

#[test]
fn what_an_importer_reported_is_cleared_when_the_file_opens_under_another_spelling() {
    let mut client = Client::start(json!({}));
    let ours = client.save("m@1.att", "0 1 1\n1 1 0\n1\n");
    client.open("a.nerode", "import M from \"m@1.att\"");
    assert_eq!(client.codes(&ours, json!(null)), ["doubtful-reading"]);
    client.open_uri(&ours.replace('@', "%40"), "0 1 1\n1 1 0\n1\n");
    assert_eq!(client.codes(&ours, json!(null)), [""; 0]);
}
