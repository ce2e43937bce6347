//! The page of diagnostics agrees with the table of codes.

use std::fs;

use nerode_analysis::{Code, Severity};

use crate::fixture::{Files, diagnostics};

#[test]
fn each_code_has_a_section_whose_example_gives_it() {
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/diagnostics.md"))
            .unwrap();
    let mut documented = Vec::new();
    for (title, severity) in [("Errors", Severity::Error), ("Warnings", Severity::Warning)] {
        let part = page.split("\n## ").find(|part| part.starts_with(title)).unwrap();
        for section in part.split("\n### ").skip(1) {
            let code = Code::named(section.lines().next().unwrap()).expect(section);
            assert_eq!(code.severity(), severity, "{code}");
            // The first fence is the file to check. A name after a fence's language is its path.
            let fences = section
                .split("```")
                .skip(1)
                .step_by(2)
                .map(|fence| fence.split_once('\n').unwrap());
            let files = fences.map(|(info, text)| {
                (info.split_once(' ').map_or("main.nerode", |(_, path)| path).into(), text.into())
            });
            let found =
                diagnostics(&Files { texts: files.collect(), ..Files::default() }.analyse());
            assert_eq!(Vec::from_iter(found.iter().map(|found| found.code)), [code]);
            documented.push(code);
        }
    }
    assert_eq!(documented, Code::ALL);
}
