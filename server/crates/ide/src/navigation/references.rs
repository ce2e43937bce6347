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

pub(super) const EVERYWHERE: Span = Span::new(0, u32::MAX);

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
    Search::new(spec, &referent, workspace).mentions()
}

/// A search for the mentions of one thing.
pub(super) struct Search<'a> {
    wanted: &'a Referent,
    pub(super) workspace: &'a dyn Workspace,
    /// The files that may have one. That of the cursor comes first.
    pub(super) files: Vec<Arc<Spec>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        spec: &Arc<Spec>,
        wanted: &'a Referent,
        workspace: &'a dyn Workspace,
    ) -> Self {
        let is_local = matches!(wanted, Referent::State(..));
        let files = if is_local { vec![Arc::clone(spec)] } else { linked_files(spec, workspace) };
        Search { wanted, workspace, files }
    }

    pub(super) fn mentions(&self) -> Vec<Mentions> {
        let within = |file: &Arc<Spec>, span: Span| Mentions {
            found: collect(file, span, |referent| referent == self.wanted),
            file: Arc::clone(file),
        };
        match self.wanted {
            Referent::State(id, _) => vec![within(&self.files[0], self.files[0][*id].span)],
            Referent::Symbol(it) => self.sharing(it).map(|file| within(file, EVERYWHERE)).collect(),
            Referent::Definition(_) | Referent::AliasedImport(_) => self.of_definition(),
        }
    }

    fn of_definition(&self) -> Vec<Mentions> {
        let Some((home, id)) = name_giver(&self.files[0], self.wanted) else { return Vec::new() };
        let home = self.key(home);
        let in_file = |file: &Arc<Spec>| {
            let is_wanted = |referent: &Referent| {
                name_giver(file, referent).is_some_and(|it| it.1 == id && self.key(it.0) == home)
            };
            let mut known = FxHashMap::default();
            let found = collect(file, EVERYWHERE, |referent| {
                matches!(referent, Referent::Definition(_) | Referent::AliasedImport(_))
                    && *known.entry(referent.clone()).or_insert_with(|| is_wanted(referent))
            });
            (!found.is_empty()).then(|| Mentions { file: Arc::clone(file), found })
        };
        self.files.iter().filter_map(in_file).collect()
    }

    /// The first file, and those joined to it by imports of definitions that have `symbol`.
    fn sharing(&self, symbol: &Symbol) -> impl Iterator<Item = &Arc<Spec>> {
        let mut neighbours = FxHashMap::<FileKey, Vec<FileKey>>::default();
        for file in &self.files {
            for (_, definition) in file.definitions() {
                if let Body::Imported(other, _) = &definition.body
                    && definition.alphabet.symbols.contains(symbol)
                {
                    neighbours.entry(self.key(file)).or_default().push(self.key(other));
                    neighbours.entry(self.key(other)).or_default().push(self.key(file));
                }
            }
        }
        let (mut reached, mut waiting) = (FxHashSet::default(), vec![self.key(&self.files[0])]);
        while let Some(file) = waiting.pop() {
            waiting.extend(neighbours.remove(&file).unwrap_or_default());
            reached.insert(file);
        }
        self.files.iter().filter(move |file| reached.contains(&self.key(file)))
    }

    fn key(&self, file: &Spec) -> FileKey {
        FileKey::of(file.source(), self.workspace)
    }
}

fn collect(spec: &Spec, range: Span, mut keeps: impl FnMut(&Referent) -> bool) -> Vec<Reference> {
    let mut found = Vec::new();
    spec.visit_references(range, |it| found.extend(keeps(&it.referent).then_some(it)));
    found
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
