//! The tree-sitter grammar reads what this parser reads.

use std::fs;
use std::path::Path;
use std::process::Command;

use nerode_syntax::ast::StatementKind;
use nerode_syntax::parse;
use nerode_testkit::{Folder, fences, repository, seeds};

use crate::generate::spec;

fn run(folder: &Path, program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// The repository's specs, and those in its Markdown.
fn written_specs(root: &Path) -> Vec<String> {
    let mut specs = Vec::new();
    for path in run(root, "git", &["ls-files", "*.nerode", "*.md"]).lines() {
        let Ok(text) = fs::read_to_string(root.join(path)) else { continue };
        if path.ends_with(".md") {
            let blocks = fences(&text).into_iter().filter(|it| it.info.starts_with("nerode"));
            specs.extend(blocks.map(|block| block.body.to_owned()));
        } else {
            specs.push(text);
        }
    }
    specs
}

/// The nodes that tree-sitter should find: one for each statement and each line of a machine.
fn expected_nodes(source: &str) -> Vec<&'static str> {
    let tree = parse(source);
    let nodes = tree.statements().iter().flat_map(|statement| match statement.kind {
        StatementKind::Alphabet(_) => vec!["alphabet"],
        StatementKind::Let(_) => vec!["definition"],
        StatementKind::Import(_) => vec!["import"],
        StatementKind::Assert(_) => vec!["assertion"],
        StatementKind::Machine(machine) => {
            [vec!["machine"], vec!["line"; tree.lines(machine, source).len()]].concat()
        }
        StatementKind::Error => unreachable!(),
    });
    nodes.collect()
}

fn found_nodes(printed: &str) -> Vec<&str> {
    let names = printed.split('(').filter_map(|node| node.split([' ', ')', '\n']).next());
    let nodes = names.filter_map(|name| match name {
        "start_states" | "accept_states" | "transition" => Some("line"),
        "alphabet" | "definition" | "import" | "assertion" | "machine" | "ERROR" | "MISSING" => {
            Some(name)
        }
        _ => None,
    });
    nodes.collect()
}

#[test]
#[ignore = "needs tree-sitter, and its parser generated"]
fn tree_sitter_finds_the_statements_of_every_valid_spec() {
    let root = repository();
    let mut specs = written_specs(root);
    specs.retain(|source| parse(source).errors().is_empty());
    assert!(!specs.is_empty());
    specs.extend(seeds(0..300).map(|mut rng| spec(&mut rng)));

    let folder = Folder::default();
    let file = folder.path("spec.nerode");
    for source in specs {
        fs::write(&file, &source).unwrap();
        let printed = run(
            &root.join("grammars/tree-sitter-nerode"),
            "tree-sitter",
            &["parse", file.to_str().unwrap()],
        );
        assert_eq!(found_nodes(&printed), expected_nodes(&source), "{source:?}\n{printed}");
        assert!(!printed.contains("Parse:"), "{source:?}\n{printed}");
    }
}
