//! The outline of a file, and the search for definitions in a workspace.

use std::sync::Arc;

use nerode_analysis::{Definition, Spec};
use nerode_notation::{shorten_to_line, spell_name};
use nerode_syntax::ast::{MachineKind, Statement, StatementKind};
use nerode_syntax::{Span, parse};

use crate::fuzzy::best_matches;
use crate::{Place, Workspace};

/// A larger machine is generated, and nobody browses its states.
const MOST_STATES: usize = 500;
const MOST_MATCHES: usize = 500;
const LONGEST_TITLE: usize = 60;

/// What an entry of an outline is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// An `alphabet` statement.
    Alphabet,
    /// An imported name.
    Import,
    /// A `let`.
    Expression,
    /// A `dfa` or `nfa`.
    Machine(MachineKind),
    /// A state of a machine.
    State,
    /// An `assert`.
    Assertion,
}

/// A line of an outline.
#[derive(Clone, Debug)]
pub struct Entry {
    /// One line that is not empty.
    pub name: String,
    /// What it is.
    pub kind: EntryKind,
    /// All of its text.
    pub span: Span,
    /// The part of `span` to put the cursor on.
    pub focus: Span,
    /// The states of a machine.
    pub children: Vec<Entry>,
}

/// The statements of a file in source order, broken ones too.
pub fn outline(spec: &Spec) -> Vec<Entry> {
    let (text, tree) = (spec.text(), spec.tree());
    let mut entries = Vec::new();
    for statement @ &Statement { span, .. } in tree.statements() {
        let titled = |kind| {
            leaf(shorten_to_line(&text[span], LONGEST_TITLE), kind, span, Span::at(span.start))
        };
        match statement.kind {
            StatementKind::Alphabet(_) => entries.push(titled(EntryKind::Alphabet)),
            StatementKind::Assert(_) => entries.push(titled(EntryKind::Assertion)),
            StatementKind::Import(import) => {
                entries.extend(tree[import.items].iter().map(|item| {
                    let name = item.local_name().span;
                    leaf(text[name].into(), EntryKind::Import, item.name.span.to(name), name)
                }))
            }
            _ => entries.extend(defined(statement).map(|(name, kind)| {
                let definition = spec.definitions_above(span.end).last();
                let children = definition.map(states).unwrap_or_default();
                Entry { children, ..leaf(text[name].into(), kind, span, name) }
            })),
        }
    }
    entries
}

/// The definitions in all specs whose names hold the letters of `query`, the best first.
pub fn find_definitions(workspace: &dyn Workspace, query: &str) -> Vec<(Place, EntryKind)> {
    let all = workspace.specs().into_iter().flat_map(|source| {
        let names: Vec<_> = parse(source.text()).statements().iter().filter_map(defined).collect();
        let place = move |(span, kind)| (Place { source: Arc::clone(&source), span }, kind);
        names.into_iter().map(place)
    });
    best_matches(all, |(place, _)| &place.source.text()[place.span], query, MOST_MATCHES).0
}

fn defined(statement: &Statement) -> Option<(Span, EntryKind)> {
    let kind = match statement.kind {
        StatementKind::Machine(machine) => EntryKind::Machine(machine.kind),
        _ => EntryKind::Expression,
    };
    Some((statement.name()?.span, kind))
}

fn states(definition: &Definition) -> Vec<Entry> {
    let machine = definition.machine.iter().filter(|it| it.state_count() <= MOST_STATES);
    let entries = machine.flat_map(|machine| {
        machine.states().map(|state| {
            let (name, span) = (spell_name(machine.state_name(state)), machine.state_span(state));
            leaf(name.into(), EntryKind::State, span, span)
        })
    });
    entries.collect()
}

fn leaf(name: String, kind: EntryKind, span: Span, focus: Span) -> Entry {
    Entry { name, kind, span, focus, children: Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{Files, Fixture};

    #[test]
    fn a_half_typed_file_has_an_outline() {
        let fixture = Fixture::new(
            "import A as B from \"x\"\nalphabet {\n a,\n b }\nlet C = (\nnfa D { start s; s -> 't u'\n}\nlet\nassert C ==",
        );
        let show = |entry: &Entry| {
            let states: Vec<_> = entry.children.iter().map(|state| &state.name).collect();
            format!("{:?} {} {states:?}", entry.kind, entry.name)
        };
        assert_eq!(
            outline(fixture.spec()).iter().map(show).collect::<Vec<_>>(),
            [
                "Import B []",
                "Alphabet alphabet { a, b } []",
                "Expression C []",
                r#"Machine(Nfa) D ["s", "'t u'"]"#,
                "Assertion assert C == []"
            ]
        );
    }

    #[test]
    fn the_search_puts_names_that_start_with_the_query_first() {
        let files = [("a.nerode", "let Prefix = .\nlet Other = ."), ("b.nerode", "dfa File {")];
        let found = find_definitions(&Files::of(files.to_vec()), "fi");
        let names: Vec<_> = found.iter().map(|(at, _)| &at.source.text()[at.span]).collect();
        assert_eq!(names, ["File", "Prefix"]);
    }
}
