//! The statements of a spec that have a meaning of their own.

use std::sync::Arc;

use nerode_formats::WrittenMachine;
use nerode_syntax::Span;
use nerode_syntax::ast::Relation;

use crate::{Alphabet, DefinitionId, Errors, Language, Spec};

/// A `let`, a machine or an imported name.
#[derive(Debug)]
pub struct Definition {
    /// The name that this file uses.
    pub name: Box<str>,
    /// Where that name is written. It is empty for a lone expression or another tool's file.
    pub name_span: Span,
    /// The whole statement; [`Spec::statement`] gives its node.
    pub span: Span,
    /// Its alphabet: the one in force where it is written, in whichever file that is.
    pub alphabet: Arc<Alphabet>,
    /// Its states and transitions, if it is a machine that is written in this file.
    pub machine: Option<Box<WrittenMachine>>,
    /// What it stands for.
    pub body: Body,
}

impl Definition {
    /// One that no statement declares, so that its name is written nowhere.
    pub(crate) fn implicit(name: &str, span: Span, alphabet: &Arc<Alphabet>, body: Body) -> Self {
        let (name, alphabet) = (name.into(), Arc::clone(alphabet));
        Definition { name, name_span: Span::at(0), span, alphabet, machine: None, body }
    }

    /// Whether it stands for a definition of another file.
    pub fn is_import(&self) -> bool {
        matches!(self.body, Body::Imported(..))
    }

    /// Its language, if it is written in this file and has no errors that show without learning.
    pub fn language(&self) -> Option<&Language> {
        if let Body::Written(language) = &self.body { Some(language) } else { None }
    }
}

/// What a definition stands for.
#[derive(Debug)]
pub enum Body {
    /// An expression or machine in this file.
    Written(Language),
    /// A definition of another file.
    Imported(Arc<Spec>, DefinitionId),
    /// Nothing, because of these errors.
    Invalid(Errors),
}

/// An `assert` statement.
#[derive(Debug)]
pub struct Assertion {
    /// The whole statement; [`Spec::statement`] gives its node.
    pub span: Span,
    /// What it claims, unless it has errors.
    pub claim: Result<Claim, Errors>,
}

/// What an assertion claims.
#[derive(Debug)]
pub struct Claim {
    /// The expression before the relation.
    pub left: Language,
    /// The relation.
    pub relation: Relation,
    /// The expressions after it.
    pub right: Vec<Language>,
}

impl Claim {
    /// Whether it is `accepts` with plain words. A slip would make it fail, not hold.
    pub(crate) fn is_by_example(&self) -> bool {
        self.relation == Relation::Accepts
            && self.right.iter().all(|side| side.term.literal_word().is_some())
    }

    /// All its expressions, from left to right.
    pub fn sides(&self) -> impl Iterator<Item = &Language> {
        [&self.left].into_iter().chain(&self.right)
    }

    /// Whether its relation takes a list of expressions.
    pub(crate) fn is_list(&self) -> bool {
        matches!(self.relation, Relation::Accepts | Relation::Rejects)
    }
}
