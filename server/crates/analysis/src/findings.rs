//! The diagnostics that need learning, item by item.

use std::sync::Arc;

use nerode_notation::{plural, printable};

use crate::learn::catch_errors;
use crate::{
    Analysis, Body, Code, DefinitionId, Diagnostic, Effort, Errors, Failure, Item, checks,
};

/// Reaching a limit takes seconds, so once this many items have, the rest get a quick effort only.
const MOST_AT_FULL_EFFORT: usize = 2;
/// Further items that pass a limit are counted, and not listed.
const MOST_LISTED: usize = 10;

impl Analysis {
    /// The diagnostics of one item that [`Spec::diagnostics`](crate::Spec::diagnostics) lacks. It fails only as
    /// [`Failure::Deferred`] or [`Failure::Cancelled`].
    pub fn findings(&self, item: Item, effort: &Effort) -> Result<Vec<Diagnostic>, Failure> {
        if effort.is_cancelled() {
            return Err(Failure::Cancelled);
        }
        let spec = self.spec();
        if let Item::Definition(id) = item
            && spec[id].is_import()
// A lone expression imports the definitions of its file, with no statement to mark.
&& !spec[id].name_span.is_empty()
        {
            let errors = catch_errors(self.learn(id, effort))?.err();
            return Ok(Vec::from_iter(errors.map(|errors| self.faulty_import(id, &errors))));
        }
        if spec.languages(item).is_none() {
            return Ok(Vec::new());
        }
        let outcome = match item {
            Item::Definition(_) => checks::with_learning(self, item, |_| true, effort),
            Item::Assertion(id) => self.assertion_findings(id, effort),
        };
        // The errors of what it uses are reported where they are.
        let is_own = |error: &&Diagnostic| {
            Arc::ptr_eq(&error.source, &spec.source) && spec.span_of(item).covers(error.span)
        };
        let own = |errors: Errors| errors.iter().filter(is_own).cloned().collect();
        Ok(catch_errors(outcome)?.unwrap_or_else(own))
    }

    /// The spec's diagnostics and the findings of all items, in source order. It fails as
    /// [`Self::findings`] does. Once a few items have passed a limit, costly ones are left
    /// unchecked, and one more error says so.
    pub fn diagnostics(&self, effort: &Effort) -> Result<Vec<Diagnostic>, Failure> {
        let mut all = self.spec().diagnostics().to_vec();
        let (mut too_large, mut unchecked, at_most_quick) = (0, Vec::new(), effort.at_most_quick());
        for item in self.spec().items() {
            let tries_hard = too_large < MOST_AT_FULL_EFFORT;
            match self.findings(item, if tries_hard { effort } else { &at_most_quick }) {
                Ok(found) if found.iter().all(|it| it.code != Code::Limit) => all.extend(found),
                Ok(found) if too_large < MOST_LISTED => {
                    too_large += 1;
                    all.extend(found);
                }
                Ok(_) | Err(Failure::Deferred) if !tries_hard => unchecked.push(item),
                other => all.extend(other?),
            }
        }
        all.extend(self.left_unchecked(&unchecked));
        all.sort_by_key(Diagnostic::place);
        Ok(all)
    }

    fn left_unchecked(&self, items: &[Item]) -> Option<Diagnostic> {
        let spec = self.spec();
        let first = items.iter().map(|&item| spec.span_of(item)).min_by_key(|span| span.start)?;
        let count = plural(items.len(), "costly statement");
        let message = format!("{count} went unchecked from here on, as others passed a limit");
        let error = spec.diagnostic(Code::Limit, spec.keyword_of(first), message);
        Some(error.help("mend those first"))
    }

    fn faulty_import(&self, id: DefinitionId, errors: &Errors) -> Diagnostic {
        let (spec, cause) = (self.spec(), &errors[0]);
        let span = spec[id].name_span;
        let line = cause.source.lines().line_of(cause.span.start) + 1;
        let (name, file) = (spec.quote(span), printable(cause.source.name()));
        let message = format!("{name} has an error at line {line} of `{file}`: {}", cause.message);
        let code = if cause.code == Code::Limit { Code::Limit } else { Code::ImportFailed };
        let is_direct = matches!(&spec[id].body, Body::Imported(file, _) if file.is_foreign);
        let error = Diagnostic {
            help: cause.help.clone(),
            fixes: spec.option_fixes(span, cause.remedies.iter().filter(|_| is_direct)),
            ..spec.diagnostic(code, span, message)
        };
        error.caused_by(&errors[..errors.len().min(5)])
    }
}
