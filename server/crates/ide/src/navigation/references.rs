//! All mentions of a definition, state or symbol.

use std::sync::Arc;

use nerode_analysis::{Body, DefinitionId, Reference, Referent, Spec};
use nerode_automata::Symbol;
use nerode_syntax::Span;
use nerode_syntax::ast::StatementKind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::workspace::{FileKey, Workspace, linked_files};

/// Highlights are asked for at every move of the cursor, so they reach only this many bytes.
const HIGHLIGHT_REACH: u32 = 32 << 10;

/// The mentions of one thing in one file.
pub struct Mentions {
    /// The file. It may have an event in its alphabet without any mention.
    pub file: Arc<Spec>,
    /// In source order.
    pub found: Vec<Reference>,
}

/// The mentions near the cursor of what it is on.
pub fn highlights(spec: &Spec, offset: u32) -> Vec<Reference> {
    let near = Span::new(offset.saturating_sub(HIGHLIGHT_REACH), offset + HIGHLIGHT_REACH);
    let Some(wanted) = spec.reference_at(offset) else { return Vec::new() };
    collect(spec, near, |referent| *referent == wanted.referent)
}

/// The mentions in all files of what the cursor is on.
pub fn references(spec: &Arc<Spec>, offset: u32, workspace: &dyn Workspace) -> Vec<Mentions> {
    let wanted = spec.reference_at(offset);
    let Some(Reference { referent, .. }) = wanted else { return Vec::new() };
    mentions(files_to_search(spec, &referent, workspace), &referent, workspace)
}

/// The file of `spec` comes first.
pub(super) fn files_to_search(
    spec: &Arc<Spec>,
    wanted: &Referent,
    workspace: &dyn Workspace,
) -> Vec<Arc<Spec>> {
    match wanted {
        Referent::State(..) => vec![Arc::clone(spec)],
        _ => linked_files(spec, workspace),
    }
}

pub(super) fn mentions(
    files: Vec<Arc<Spec>>,
    wanted: &Referent,
    workspace: &dyn Workspace,
) -> Vec<Mentions> {
    let within = |file: Arc<Spec>, span: Span| Mentions {
        found: collect(&file, span, |referent| referent == wanted),
        file,
    };
    match wanted {
        Referent::State(id, _) => vec![within(Arc::clone(&files[0]), files[0][*id].span)],
        Referent::Symbol(symbol) => {
            let files = sharing(files, symbol, workspace);
            files.into_iter().map(|file| within(file, EVERYWHERE)).collect()
        }
        Referent::Definition(_) | Referent::AliasedImport(_) => {
            of_definition(files, wanted, workspace)
        }
    }
}

pub(super) const EVERYWHERE: Span = Span::new(0, u32::MAX);

fn collect(
    spec: &Spec,
    range: Span,
    mut is_wanted: impl FnMut(&Referent) -> bool,
) -> Vec<Reference> {
    let mut found = Vec::new();
    spec.visit_references(range, |it| found.extend(is_wanted(&it.referent).then_some(it)));
    found
}

fn of_definition(
    files: Vec<Arc<Spec>>,
    wanted: &Referent,
    workspace: &dyn Workspace,
) -> Vec<Mentions> {
    let Some((home, id)) = name_giver(&files[0], wanted) else { return Vec::new() };
    let key = FileKey::of(home.source(), workspace);
    let in_file = |file: Arc<Spec>| {
        let mut verdicts = FxHashMap::default();
        let is_wanted = |referent: &Referent| {
            name_giver(&file, referent).is_some_and(|(other, other_id)| {
                other_id == id && FileKey::of(other.source(), workspace) == key
            })
        };
        let found = collect(&file, EVERYWHERE, |referent| match *referent {
            Referent::Definition(_) | Referent::AliasedImport(_) => {
                *verdicts.entry(referent.clone()).or_insert_with(|| is_wanted(referent))
            }
            _ => false,
        });
        (!found.is_empty()).then_some(Mentions { file, found })
    };
    files.into_iter().filter_map(in_file).collect()
}

/// The definition or import that chose the name by which `referent` is mentioned.
fn name_giver<'a>(spec: &'a Spec, referent: &Referent) -> Option<(&'a Spec, DefinitionId)> {
    let imported = |spec: &'a Spec, id: DefinitionId| match &spec[id].body {
        Body::Imported(file, id) if !file.is_foreign() => Some((&**file, *id)),
        _ => None,
    };
    let mut giver = match *referent {
        Referent::Definition(id) => (spec, id),
        Referent::AliasedImport(id) => imported(spec, id)?,
        _ => return None,
    };
    while let Some(next) = imported(giver.0, giver.1).filter(|_| !is_alias(giver.0, giver.1)) {
        giver = next;
    }
    Some(giver)
}

fn is_alias(spec: &Spec, id: DefinitionId) -> bool {
    let (tree, name) = (spec.tree(), spec[id].name_span);
    let statement = tree.statement_at(name.start).map(|statement| statement.kind);
    let Some(StatementKind::Import(import)) = statement else { return false };
    let items = &tree[import.items];
    let item = items.get(items.partition_point(|item| item.local_name().span.start < name.start));
    item.is_some_and(|item| item.alias.is_some())
}

/// The first of `files`, and those joined to it by imports of definitions that have `symbol`.
fn sharing(
    mut files: Vec<Arc<Spec>>,
    symbol: &Symbol,
    workspace: &dyn Workspace,
) -> Vec<Arc<Spec>> {
    let key = |file: &Spec| FileKey::of(file.source(), workspace);
    let mut neighbours = FxHashMap::<FileKey, Vec<FileKey>>::default();
    for file in &files {
        for (_, definition) in file.definitions() {
            if let Body::Imported(other, _) = &definition.body
                && definition.alphabet.symbols.contains(symbol)
            {
                neighbours.entry(key(file)).or_default().push(key(other));
                neighbours.entry(key(other)).or_default().push(key(file));
            }
        }
    }
    let (mut reached, mut waiting) = (FxHashSet::default(), vec![key(&files[0])]);
    while let Some(file) = waiting.pop() {
        waiting.extend(neighbours.remove(&file).unwrap_or_default());
        reached.insert(file);
    }
    files.retain(|file| reached.contains(&key(file)));
    files
}
