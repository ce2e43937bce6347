//! The page of diagnostics agrees with the table of codes.

use std::fs;

use nerode_analysis::{Code, Settings, Severity};
use nerode_testkit::{fences, repository};

use crate::fixture::{Files, diagnostics};

#[test]
fn each_code_has_a_section_whose_example_gives_it() {
    let page = fs::read_to_string(repository().join("docs/diagnostics.md")).unwrap();
    let mut documented = Vec::new();
    for (title, severity) in [("Errors", Severity::Error), ("Warnings", Severity::Warning)] {
        let part = page.split("\n## ").find(|part| part.starts_with(title)).unwrap();
        for section in part.split("\n### ").skip(1) {
            let code = Code::named(section.lines().next().unwrap()).expect(section);
            assert_eq!(code.severity(), severity, "{code}");
            // The first fence is the file to check. A name after a fence's language is its path.
            let files = fences(section).into_iter().map(|fence| {
                (fence.info.split_once(' ').map_or("main.nerode", |(_, path)| path), fence.body)
            });
            let found = diagnostics(&Files::of(files).analyse(Settings::default()));
            assert_eq!(Vec::from_iter(found.iter().map(|found| found.code)), [code]);
            documented.push(code);
        }
    }
    assert_eq!(documented, Code::ALL);
}
