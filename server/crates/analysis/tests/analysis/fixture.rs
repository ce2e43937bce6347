//! Specs in memory, and their diagnostics as text.

use std::fmt::Write;
use std::sync::Arc;

use expect_test::Expect;
use nerode_analysis::{Analysis, Diagnostic, Effort, Settings, Source};
use nerode_automata::{Learned, Symbol, Word};
use nerode_notation::Fix;
use nerode_syntax::{Span, apply_edits};
pub use nerode_testkit::Files;

pub fn analyse(fixture: &str) -> Analysis {
    analyse_with(fixture, Settings::default())
}

pub fn analyse_with(fixture: &str, settings: Settings) -> Analysis {
    Files::new(fixture).analyse(settings)
}

pub fn diagnostics(analysis: &Analysis) -> Vec<Diagnostic> {
    analysis.diagnostics(&Effort::default()).unwrap()
}

pub fn codes(fixture: &str) -> Vec<&'static str> {
    diagnostics(&analyse(fixture)).iter().map(|found| found.code.as_str()).collect()
}

#[track_caller]
pub fn learned(analysis: &Analysis, name: &str) -> Arc<Learned> {
    analysis.learn(analysis.spec().definition_named(name).unwrap(), &Effort::default()).unwrap()
}

/// The symbols whose names stand between spaces.
pub fn word(names: &str) -> Word {
    names.split_whitespace().map(Symbol::named).collect()
}

#[track_caller]
pub fn quiet(fixture: &str) {
    assert_eq!(render(&analyse(fixture)), "", "{fixture}");
}

/// Compares the diagnostics with a snapshot, and checks what their fixes promise.
#[track_caller]
pub fn check(fixture: &str, expected: Expect) {
    let analysis = analyse(fixture);
    expected.assert_eq(&render(&analysis));
    for fix in diagnostics(&analysis).iter().flat_map(|found| &found.fixes) {
        let mut files = Files::new(fixture);
        files.texts[0].1 = apply_edits(&files.texts[0].1, &fix.edits);
        let fixed = files.analyse(Settings::default());
        let (before, after) = (analysis.spec().tree(), fixed.spec().tree());
        assert!(after.errors().len() <= before.errors().len(), "{} breaks the syntax", fix.title);
        assert_eq!(
            after.comments().len(),
            before.comments().len(),
            "{} drops a comment",
            fix.title
        );
        for (id, definition) in analysis.spec().definitions().filter(|_| !fix.changes_language) {
            let now = fixed.spec().definition_named(&definition.name);
            if let (Ok(old), Some(now)) = (analysis.learn(id, &Effort::default()), now) {
                let new = fixed.learn(now, &Effort::default()).unwrap();
                assert!(old.dfa == new.dfa, "{} changes {}", fix.title, definition.name);
            }
        }
    }
    settle(fixture);
}

/// Applies the first fix of the first diagnostic that has one, until none has.
#[track_caller]
pub fn settle(fixture: &str) -> String {
    settle_with(fixture, |_| true)
}

#[track_caller]
pub fn settle_with(fixture: &str, is_wanted: fn(&&Fix) -> bool) -> String {
    let mut files = Files::new(fixture);
    for _ in 0..30 {
        let found = diagnostics(&files.analyse(Settings::default()));
        let Some(fix) = found.iter().find_map(|found| found.fixes.iter().find(is_wanted)) else {
            return files.texts.swap_remove(0).1;
        };
        files.texts[0].1 = apply_edits(&files.texts[0].1, &fix.edits);
    }
    panic!("the fixes never settle:\n{}", files.texts[0].1);
}

pub fn render(analysis: &Analysis) -> String {
    let place = |source: &Source, span: Span| {
        let file = source
            .name()
            .strip_prefix("main.nerode")
            .map_or(format!("{}:", source.name()), Into::into);
        format!("{file}{} «{}»", source.lines().line_of(span.start) + 1, &source.text()[span])
    };
    let mut text = String::new();
    for found in diagnostics(analysis) {
        writeln!(text, "{} {}: {}", place(&found.source, found.span), found.code, found.message)
            .unwrap();
        for related in &found.related {
            writeln!(text, "  {}: {}", place(&related.source, related.span), related.message)
                .unwrap();
        }
        found.help.iter().for_each(|help| writeln!(text, "  help: {help}").unwrap());
        found.fixes.iter().for_each(|fix| writeln!(text, "  fix: {}", fix.title).unwrap());
    }
    text
}
