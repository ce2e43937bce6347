//! The spellings that a spec uses for sets of symbols, so that new labels can use them too.

use nerode_analysis::{Analysis, Body, DefinitionId, Effort, Item, Spec};
use nerode_automata::SymbolSet;
use nerode_notation::Speller;
use nerode_syntax::ast::{AlphabetItemKind, ExprKind};

/// Each label is compared with each spelling, so only so many are collected.
const MOST_SPELLINGS: usize = 64;

/// The classes and names that a definition has for sets of symbols.
pub(crate) struct Spellings<'a> {
    classes: Vec<&'a str>,
    /// The definitions that it uses whose words are all one symbol long, in source order.
    pub(super) named: Vec<(&'a str, SymbolSet)>,
}

impl<'a> Spellings<'a> {
    /// `id` is written in the file of `analysis`, and has been learned.
    pub(crate) fn of(analysis: &'a Analysis, id: DefinitionId, effort: &Effort) -> Self {
        let spec = analysis.spec();
        let mut used = used_definitions(spec, id).split_off(1);
        used.sort_unstable();
        let named = used.into_iter().filter_map(|id| {
            Some((&*spec[id].name, analysis.learn(id, effort).ok()?.dfa.single_symbols()?))
        });
        Spellings { classes: written_classes(spec, id), named: named.collect() }
    }

    pub(super) fn teach_classes(&self, speller: Speller<'a>) -> Speller<'a> {
        speller.with_classes(self.classes.iter().copied())
    }

    pub(crate) fn teach(&self, speller: Speller<'a>) -> Speller<'a> {
        let name = |speller: Speller<'a>, (name, set): &(&'a str, SymbolSet)| {
            speller.with_named_set(name, set.clone())
        };
        self.named.iter().fold(self.teach_classes(speller), name)
    }
}

/// The classes, with their brackets, in a definition, in those that it uses, and in its alphabet.
pub(crate) fn written_classes(spec: &Spec, id: DefinitionId) -> Vec<&str> {
    let (spec, id) = spec.origin(id);
    let mut classes = Vec::new();
    let mut add = |class| {
        if classes.len() < MOST_SPELLINGS && !classes.contains(&class) {
            classes.push(class);
        }
    };
    for (spec, id) in used_definitions(spec, id).into_iter().map(|id| spec.origin(id)) {
        for root in spec.expressions(Item::Definition(id)) {
            spec.tree().visit(root, &mut |expr| {
                if let ExprKind::Class = expr.kind {
                    add(&spec.text()[expr.span]);
                }
            });
        }
    }
    if let Some(statement) = spec[id].alphabet.statement {
        let items = spec.tree().alphabet_items(statement).iter();
        let classes = items.filter(|item| matches!(item.kind, AlphabetItemKind::Class));
        classes.for_each(|item| add(&spec.text()[item.span]));
    }
    classes
}

/// A definition, and then the nearest of those that it uses, directly or not.
fn used_definitions(spec: &Spec, id: DefinitionId) -> Vec<DefinitionId> {
    let (mut used, mut at) = (vec![id], 0);
    while let Some(&user) = used.get(at) {
        if let Body::Written(language) = &spec[user].body {
            for &(operand, _) in &language.operands {
                if used.len() < MOST_SPELLINGS && !used.contains(&operand) {
                    used.push(operand);
                }
            }
        }
        at += 1;
    }
    used
}
