//! Lines that are no statement. Such a line may be the rest of the definition above it, or the
//! alphabet of those below, so nothing in its file can be taken to mean what its author meant.

use nerode_notation::printable;
use nerode_syntax::ast::{Statement, StatementKind};

use super::Resolver;
use crate::loader::known_formats;
use crate::{Code, Diagnostic, Errors, Spec, is_spec};

impl Resolver {
    /// The syntax errors of such lines, if there are any.
    pub(super) fn stray_lines(&self) -> Option<Errors> {
        let (spec, statements) = (&self.spec, self.spec.tree.statements());
        let syntax_errors = &spec.errors[..spec.tree.errors().len()];
        if syntax_errors.is_empty() {
            return None;
        }
        let strays = (0..statements.len()).filter(|&at| is_stray(spec, at));
        let of_strays =
            strays.map(|at| self.syntax_errors(statements[at].span.start, 0)[0].clone());
        // Such as another language's comment.
        let between = syntax_errors.iter().filter(|error| {
            error.code == Code::Syntax && spec.tree.statement_at(error.span.start).is_none()
        });
        let mut errors: Vec<Diagnostic> = of_strays.chain(between.cloned()).collect();
        errors.sort_by_key(|error| error.span);
        errors.dedup_by_key(|error| error.span);
        (!errors.is_empty()).then(|| errors.into())
    }
}

/// Whether a broken statement may well be something else, or more, than the parser took it for.
fn is_stray(spec: &Spec, at: usize) -> bool {
    let statements = spec.tree.statements();
    let indentation = |statement: &Statement| spec.indent_at(statement.span.start).len();
    let statement = &statements[at];
    let is_wrapped = || at > 0 && indentation(statement) > indentation(&statements[at - 1]);
    statement.broken
        && (!has_head(spec, statement) || is_wrapped() || statement.may_hold_another(spec.text()))
}

/// Whether it starts with its keyword, and then with a name if it defines one.
fn has_head(spec: &Spec, statement: &Statement) -> bool {
    let defines = matches!(statement.kind, StatementKind::Let(_) | StatementKind::Machine(_));
    statement.has_keyword(spec.text()) && (!defines || statement.name().is_some())
}

/// The error for a file that is not named like a spec, and has nothing of one in it.
pub(super) fn other_format(spec: &Spec) -> Option<Diagnostic> {
    let (path, first) = (spec.source.path()?, spec.stray_lines.as_ref()?.first()?);
    let statements = spec.tree.statements();
    let only_lacks_let = |it: &Statement| matches!(it.kind, StatementKind::Let(_));
    // With a NUL, the syntax error already says what the text probably is.
    let may_be_spec = is_spec(path) || spec.text().contains('\0');
    if may_be_spec
        || !statements.iter().all(|it| it.broken)
        || statements.iter().all(only_lacks_let)
    {
        return None;
    }
    let name = printable(spec.source.file_name());
    let message = format!("`{name}` is no spec; {}", known_formats());
    let error = spec.diagnostic(Code::UnreadableAutomaton, first.span, message);
    Some(error.help("a file in one of these formats is known by its extension, or by `--from`"))
}
