//! The examples, and the specs and commands that the manual shows.

use std::fs;
use std::path::PathBuf;

use nerode_testkit::{Fence, fences, repository};

use crate::sandbox::Sandbox;

/// A spec whose first line is `// NAME.nerode` is that file, for the rest of its page.
fn file_name<'a>(fence: &Fence<'a>) -> Option<&'a str> {
    let name = fence.body.lines().next()?.strip_prefix("// ")?;
    Some(name).filter(|name| name.ends_with(".nerode") && !name.contains(' '))
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository().join("README.md")]);
    pages
        .filter(|path| {
            path.is_file() && path.extension().is_some_and(|extension| extension == "md")
        })
        .collect()
}

#[test]
fn examples_pass_and_are_formatted() {
    let sandbox = Sandbox::with_examples();
    sandbox.run(&["check", "examples"]).exits(0);
    sandbox.run(&["fmt", "--check", "examples"]).exits(0);
    // Those of `Client` are there to be shown.
    let warnings = sandbox.run(&["check", "examples", "--format", "json"]).column("code");
    assert_eq!(warnings, serde_json::json!(["not-minimal", "not-minimal"]));
}

#[test]
fn specs_in_the_manual_pass_unless_they_show_an_error() {
    let (mut checked, mut wrong) = (0, String::new());
    for path in pages() {
        let (page, sandbox) = (fs::read_to_string(&path).unwrap(), Sandbox::with_examples());
        for fence in fences(&page) {
            let status = match fence.info {
                "nerode" => 0,
                "nerode,fails" => 1,
                _ => continue,
            };
            let name = file_name(&fence).unwrap_or("fence.nerode");
            sandbox.write(name, fence.body);
            let run = sandbox.run(&["check", name]);
            if run.status != Some(status) {
                wrong +=
                    &format!("{}:{}\n{}{}\n", path.display(), fence.line, run.stdout, run.stderr);
            }
            checked += 1;
        }
    }
    assert!(checked > 0 && wrong.is_empty(), "{wrong}");
}

/// In a `console` fence, a line that begins with `$ ` is run from the repository's root, and what
/// follows is its output. `UPDATE_EXPECT=1 cargo test` writes the real output into the page.
#[cfg(unix)]
#[test]
fn commands_in_the_manual_print_what_it_shows() {
    let mut commands = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let sandbox =
            if page.contains("examples/") { Sandbox::with_examples() } else { Sandbox::new(&[]) };
        let (mut real, mut copied) = (String::new(), 0);
        for fence in fences(&page) {
            if let Some(name) = file_name(&fence) {
                sandbox.write(name, fence.body);
            } else if fence.info == "console" {
                let start = fence.body.as_ptr().addr() - page.as_ptr().addr();
                real += &page[copied..start];
                copied = start + fence.body.len();
                for command in fence.body.lines().filter_map(|line| line.strip_prefix("$ ")) {
                    let output = sandbox.shell(&format!("exec 2>&1; {command}")).stdout;
                    real += &format!("$ {command}\n");
                    real.extend(output.lines().flat_map(|line| [line.trim_end(), "\n"]));
                    commands += 1;
                }
            }
        }
        expect_test::expect_file![path].assert_eq(&(real + &page[copied..]));
    }
    assert!(commands > 0);
}

#[test]
fn every_command_and_option_is_in_the_manual() {
    let (manual, sandbox) =
        (fs::read_to_string(repository().join("docs/commands.md")).unwrap(), Sandbox::new(&[]));
    let help = sandbox.run(&["--help"]).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"minimize"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(manual.contains(&format!("## `{command}`")), "no section on {command}");
        let help = sandbox.run(&[command, "-h"]).exits(0).stdout;
        assert!(command == "lsp" || help.contains("Examples:"), "{command} has no examples");
        let words = help.split(|character: char| !character.is_alphanumeric() && character != '-');
        for option in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(manual.contains(option), "{command} {option} is not in the manual");
        }
    }
}

#[test]
fn completions_know_commands_and_formats() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Sandbox::new(&[]).run(&["completions", shell]).exits(0).stdout;
        assert!(script.contains("minimize") && script.contains("sarif"), "{shell}");
    }
}

#[test]
fn each_format_and_function_is_described() {
    let has = |file: &str, text: &str| {
        let page = fs::read_to_string(repository().join(file)).unwrap();
        assert!(page.contains(text), "{file} lacks {text}");
    };
    for format in nerode_formats::FORMATS {
        has("docs/formats.md", &format!("`{}`", format.name));
    }
    for function in nerode_syntax::ast::Function::ALL {
        has("docs/language.md", &format!("@{}(", function.name()));
        has("grammars/nerode.tmLanguage.json", function.name());
    }
}
