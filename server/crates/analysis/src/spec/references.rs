//! What each name in a spec refers to, worked out from the tree on demand.

use nerode_automata::{StateId, Symbol};
use nerode_syntax::Span;
use nerode_syntax::ast::{
    AlphabetItemKind, Expr, ExprKind, LineKind, Name, Statement, StatementKind,
};

use crate::{Body, DefinitionId, Item, Spec};

/// A bare or quoted name that was resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The name, with its quotes if it has any.
    pub span: Span,
    /// What it names.
    pub referent: Referent,
    /// Whether this is the name of a definition or import, an item of an alphabet, or the first
    /// mention of a state.
    pub is_declaration: bool,
}

/// What a name can stand for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Referent {
    /// A definition of this spec; [`Spec::origin`] follows an imported one.
    Definition(DefinitionId),
    /// The `B` of `import B as C`: the name in the other file of this spec's definition `C`.
    AliasedImport(DefinitionId),
    /// A state of a machine.
    State(DefinitionId, StateId),
    /// A symbol.
    Symbol(Symbol),
}

impl Spec {
    /// The reference that a cursor is in, or at either end of.
    pub fn reference_at(&self, offset: u32) -> Option<Reference> {
        let mut found = None;
        self.visit_references(Span::at(offset), |reference| found = Some(reference));
        found
    }

    /// Calls `visit` for each reference that touches `range`, in source order. It costs only as much
    /// as the lines in that range.
    pub fn visit_references(&self, range: Span, mut visit: impl FnMut(Reference)) {
        let mut walk = Walk { spec: self, range, visit: &mut visit };
        touching(self.tree.statements(), range, |statement| statement.span)
            .iter()
            .for_each(|statement| walk.statement(statement));
    }
}

/// The nodes, of some in source order, that touch `range`.
pub(super) fn touching<T>(nodes: &[T], range: Span, span: impl Fn(&T) -> Span) -> &[T] {
    let rest = &nodes[nodes.partition_point(|node| span(node).end < range.start)..];
    &rest[..rest.partition_point(|node| span(node).start <= range.end)]
}

struct Walk<'a> {
    spec: &'a Spec,
    range: Span,
    visit: &'a mut dyn FnMut(Reference),
}

impl Walk<'_> {
    fn touches(&self, span: Span) -> bool {
        span.start <= self.range.end && self.range.start <= span.end
    }

    fn report(&mut self, name: Name, referent: Referent, is_declaration: bool) {
        if self.touches(name.span) {
            (self.visit)(Reference { span: name.span, referent, is_declaration });
        }
    }

    /// The definition that `name` declares.
    fn declared(&self, name: Name) -> Option<DefinitionId> {
        match self.spec.item_at(name.span.start)? {
            Item::Definition(id) if self.spec[id].name_span == name.span => Some(id),
            _ => None,
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let (spec, tree) = (self.spec, self.spec.tree());
        let defined = statement.name().and_then(|name| self.declared(name));
        if let Some((name, id)) = statement.name().zip(defined) {
            self.report(name, Referent::Definition(id), true);
        }
        match statement.kind {
            StatementKind::Alphabet(items) => {
                for item in touching(&tree[items], self.range, |item| item.span) {
                    match item.kind {
                        AlphabetItemKind::Symbol(name) => {
                            let symbol = Symbol::named(&name.text(spec.text()));
                            self.report(name, Referent::Symbol(symbol), true);
                        }
                        AlphabetItemKind::Spread(name) => {
                            let scope = spec.scope_at(name.span.start);
                            if let Some(id) = scope.definition(&name.text(spec.text())) {
                                self.report(name, Referent::Definition(id), false);
                            }
                        }
                        AlphabetItemKind::String | AlphabetItemKind::Class => {}
                    }
                }
            }

            StatementKind::Machine(machine) => {
                for line in touching(spec.lines(machine), self.range, |line| line.span) {
                    self.line(defined, line.kind);
                }
            }
            StatementKind::Import(import) => {
                for item in &tree[import.items] {
                    let Some(id) = self.declared(item.local_name()) else { continue };
                    if item.alias.is_some() && matches!(spec[id].body, Body::Imported(..)) {
                        self.report(item.name, Referent::AliasedImport(id), false);
                    }
                    self.report(item.local_name(), Referent::Definition(id), true);
                }
            }
            _ => {
                spec.outermost_expressions(statement, self.range).for_each(|it| self.expression(it))
            }
        }
    }

    fn line(&mut self, machine: Option<DefinitionId>, line: LineKind) {
        let tree = self.spec.tree();
        match line {
            LineKind::Start(states) | LineKind::Accept(states) | LineKind::Incomplete(states) => {
                self.states(machine, &tree[states]);
            }
            LineKind::Transition(transition) => {
                self.states(machine, &tree[transition.sources]);
                self.states(machine, &[transition.target]);
                tree[transition.labels].iter().for_each(|label| self.expression(label));
            }
        }
    }

    fn states(&mut self, machine: Option<DefinitionId>, names: &[Name]) {
        let spec = self.spec;
        let Some(id) = machine else { return };
        let Some(machine) = &spec[id].machine else { return };
        for &name in touching(names, self.range, |name| name.span) {
            if let Some(state) = machine.state_named(&name.text(spec.text())) {
                let is_first = machine.state_span(state) == name.span;
                self.report(name, Referent::State(id, state), is_first);
            }
        }
    }

    fn expression(&mut self, expr: &Expr) {
        if !self.touches(expr.span) {
            return;
        }
        let spec = self.spec;
        let Some(name) = expr.name() else {
            return spec.tree().children(expr).for_each(|child| self.expression(child));
        };
        let (scope, text) = (spec.scope_at(name.span.start), name.text(spec.text()));
        let referent = match expr.kind {
            ExprKind::Name => (scope.definition(&text).map(Referent::Definition))
                .or_else(|| scope.listed_symbol(&text).map(Referent::Symbol)),
            _ => Some(Referent::Symbol(Symbol::named(&text))),
        };
        if let Some(referent) = referent {
            self.report(name, referent, false);
        }
    }
}
