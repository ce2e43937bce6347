//! What is published, when, and for which file.

use serde_json::{Value, json};

use crate::client::{Client, at, rich};

const USER: &str = "import A from \"lib.nerode\"\nassert A accepts \"a\"";
const CLEAN: [&str; 0] = [];

#[test]
fn an_ordinary_file_is_published_once_for_each_edit_and_cleared_on_close() {
    let mut client = Client::start(rich());
    let uri = client.open("a.nerode", "let A = \"a\"\nassert A accepts \"b\"\nlet B = ");
    assert_eq!(client.codes(&uri, 0), ["assertion-failed", "syntax"]);
    client.edit(&uri, 1, [2, 8, 2, 8], "A");
    assert_eq!(client.codes(&uri, 1), ["assertion-failed"]);
    client.close(&uri);
    assert_eq!(client.codes(&uri, Value::Null), CLEAN);
    assert!(client.inbox.iter().all(|it| it["method"] != "textDocument/publishDiagnostics"));
}

#[test]
fn a_flood_of_diagnostics_is_cut_short_but_keeps_its_errors() {
    let mut client = Client::start(json!({}));
    let warnings: String = (0..1100).map(|n| format!("let A{n} = \"a\" & \"b\"\n")).collect();
    let uri = client.open("a.nerode", &format!("{warnings}let Open = ("));
    let is_final = |list: &Vec<Value>| list[0]["message"].as_str().unwrap().starts_with("102 more");
    let shown = std::iter::repeat_with(|| client.diagnostics(&uri, 0)).find(is_final).unwrap();
    assert_eq!((shown.len(), &shown[1]["code"]), (1000, &"syntax".into()));
}

#[test]
fn an_open_import_goes_before_the_disk_through_any_number_of_files() {
    let mut client = Client::start(rich());
    client.save("base.nerode", "let A = \"a\"");
    client.save("lib.nerode", "import A from \"./base.nerode\"");
    let user = client.open("user.nerode", USER);
    assert_eq!(client.codes(&user, 0), CLEAN);
    let base = client.open("base.nerode", "let A = \"b\"");
    assert_eq!(client.codes(&user, 0), ["assertion-failed"]);
    client.expect("workspace/inlayHint/refresh");
    client.edit(&base, 1, [0, 4, 0, 5], "B");
    assert_eq!(client.codes(&user, 0), ["import-failed"]);
    client.close(&base);
    assert_eq!(client.codes(&user, 0), CLEAN);
}

#[test]
fn a_change_on_disk_is_noticed_whether_or_not_the_client_reports_it() {
    let mut client = Client::start(rich());
    let watch = client.expect("client/registerCapability")["params"]["registrations"][0].take();
    assert_eq!(
        watch["registerOptions"]["watchers"][0]["globPattern"],
        "**/*.{dot,gv,jff,jflap,att,nerode}"
    );
    let user = client.open("user.nerode", USER);
    assert_eq!(client.codes(&user, 0), ["import-failed"]);
    let lib = client.save("lib.nerode", "let A = \"b\"");
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": lib, "type": 1 }] }),
    );
    assert_eq!(client.codes(&user, 0), ["assertion-failed"]);
    client.save("lib.nerode", "let A = \"a\"+");
    client.notify("textDocument/didSave", json!({ "textDocument": { "uri": user } }));
    assert_eq!(client.codes(&user, 0), CLEAN);
    std::fs::remove_file(client.folder.path("lib.nerode")).unwrap();
    assert_eq!(client.codes(&user, 0), ["import-failed"]);
}

#[test]
fn a_doubtful_label_warns_in_its_own_file_and_at_the_import() {
    let mut client = Client::start(crate::helpers::plain_editor());
    let jflap = "<structure><type>fa</type><automaton>\n<state id='0' name='q'><initial/><final/></state>\n\
        <transition><from>0</from><to>0</to><read>a,b</read></transition></automaton></structure>";
    let model = client.save("m.jff", jflap);
    let user = client.open("user.nerode", "import M from \"m.jff\"\nlet A = M");
    let at_import = client.diagnostics(&user, 0).remove(0);
    assert_eq!(at_import["range"]["start"], json!({ "line": 0, "character": 14 }));
    assert_eq!(at_import["relatedInformation"][0]["location"]["uri"], model);
    let in_file = client.diagnostics(&model, Value::Null).remove(0);
    assert_eq!(
        (&in_file["code"], &in_file["range"]["start"]["line"]),
        (&"doubtful-reading".into(), &2.into())
    );
    client.close(&user);
    assert_eq!(client.codes(&model, Value::Null), CLEAN);
}

#[test]
fn limits_apply_without_a_restart_however_they_come() {
    let mut client = Client::spawn();
    let options = json!({ "limits": { "states": 5 } });
    client.initialize(json!({ "capabilities": rich(), "initializationOptions": options }));
    let uri = client.open("a.nerode", "let A = .{10}");
    assert_eq!(client.codes(&uri, 0), ["limit"]);
    client.configure(json!({ "nerode": { "limits": { "states": 100, "memoryMiB": "nonsense" } } }));
    assert_eq!(client.codes(&uri, 0), CLEAN);
    client.settings = json!({ "limits": { "states": 6 } });
    client.configure(Value::Null);
    assert_eq!(client.codes(&uri, 0), ["limit"]);
}

#[test]
fn hints_and_lenses_can_be_turned_off() {
    let mut client = Client::start(rich());
    let uri =
        client.open("a.nerode", "dfa A { start s; accept s, t; s, t -> t: . }\nassert A == .*");
    let mut whole = at(&uri, 0, 0);
    whole["range"]["end"]["line"] = 9.into();
    let counts = |client: &mut Client| {
        ["textDocument/inlayHint", "textDocument/codeLens"]
            .map(|method| client.request(method, whole.clone()).as_array().unwrap().len())
    };
    assert_eq!(counts(&mut client), [2, 3]);
    let lenses = json!({ "stateCounts": false, "explain": false });
    client.configure(json!({ "inlayHints": { "assertions": false }, "codeLens": lenses }));
    assert_eq!(client.expect("workspace/codeLens/refresh").get("params"), None);
    assert_eq!(counts(&mut client), [1, 1]);
}
