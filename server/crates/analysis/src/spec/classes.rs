//! The classes that a spec writes, so that labels can be spelled in its own way.

use nerode_syntax::ast::{AlphabetItemKind, Expr, ExprKind};

use crate::{DefinitionId, Item, Spec};

/// Each label is compared with each spelling, so only so many are collected.
const MOST_SPELLINGS: usize = 64;

impl Spec {
    /// The classes, with their brackets, in a definition, in those that it uses, and in its alphabet.
    pub(crate) fn written_classes(&self, id: DefinitionId) -> Vec<&str> {
        let (spec, id) = self.origin(id);
        let mut classes = Vec::new();
        let mut add = |class| {
            if classes.len() < MOST_SPELLINGS && !classes.contains(&class) {
                classes.push(class);
            }
        };
        for (spec, id) in spec.nearest_used(id).into_iter().map(|id| spec.origin(id)) {
            let is_class = |expr: &Expr| matches!(expr.kind, ExprKind::Class);
            let found = spec.find_expressions(Item::Definition(id), is_class);
            found.iter().for_each(|class| add(&spec.text()[class.span]));
        }
        if let Some(statement) = spec[id].alphabet.statement {
            let items = spec.tree().alphabet_items(statement).iter();
            let classes = items.filter(|item| matches!(item.kind, AlphabetItemKind::Class));
            classes.for_each(|item| add(&spec.text()[item.span]));
        }
        classes
    }

    /// A definition, and then the nearest of those that it uses, directly or not.
    pub(crate) fn nearest_used(&self, id: DefinitionId) -> Vec<DefinitionId> {
        let (mut used, mut at) = (vec![id], 0);
        while let Some(&user) = used.get(at) {
            for operand in self.uses(Item::Definition(user)) {
                if used.len() < MOST_SPELLINGS && !used.contains(&operand) {
                    used.push(operand);
                }
            }
            at += 1;
        }
        used
    }
}
