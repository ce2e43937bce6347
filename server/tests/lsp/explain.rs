//! What a client with no plugin gets from the actions that explain.

use serde_json::Value;
use tower_lsp::lsp_types::Url;

use crate::client::{Client, at};
use crate::helpers::plain_editor;

const SPEC: &str =
    "alphabet { a }\ndfa M { start p; accept r; p -> q: a; q -> r: a }\nlet Last = a\n";

/// Runs the action with this title, and gives the name and text of the file that it opens.
fn run_action(column: u32, title: &str) -> Option<(String, String)> {
    let mut client = Client::start(plain_editor());
    let uri = client.open("a.nerode", SPEC);
    let actions = client.request("textDocument/codeAction", at(&uri, 1, column));
    let is_wanted = |action: &&Value| action["title"] == title;
    let action = actions.as_array().unwrap().iter().find(is_wanted)?;
    client.request("workspace/executeCommand", action["command"].clone());
    let shown = client.expect("window/showDocument");
    let path =
        Url::parse(shown["params"]["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
    Some((path.file_name()?.to_str()?.to_owned(), std::fs::read_to_string(&path).unwrap()))
}

#[test]
fn the_run_opens_as_markdown() {
    let (name, text) = run_action(4, "Explain with L*").unwrap();
    assert_eq!(name, "M.explain.md");
    assert!(
        text.starts_with("# How L* learns `M`") && text.contains("none has fewer than 4 states")
    );
}

#[test]
fn a_state_is_told_from_each_other_state() {
    const WHY: &str = "Why is this state different from…";
    let (_, text) = run_action(14, WHY).unwrap();
    assert_eq!(text.lines().count(), 2);
    assert!(text.contains("`\"a\"`: it is accepted from `q`, but not from `p`"), "{text}");
    assert_eq!(run_action(4, WHY), None);
}
