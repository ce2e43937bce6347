//! An `allow` comment that can have no effect.

use super::Found;
use crate::{Code, Severity, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    let warnings = || Code::ALL.iter().filter(|code| code.severity() == Severity::Warning);
    for span in spec.tree.comments().iter().flat_map(|&comment| spec.allowed_in(comment)) {
        let name = &spec.text()[span];
        match Code::named(name).map(Code::severity) {
            Some(Severity::Warning) => {}
            Some(Severity::Error) => {
                let rest = "is an error, and only a warning can be allowed";
                found.push(spec.diagnostic_about(Code::UnknownCode, span, rest));
            }
            None => {
                let nearest = spec.suggester.nearest(name, warnings().map(|code| code.as_str()));
                let message = format!("no warning has the code {}", spec.quote(span));
                let mut warning =
                    spec.diagnostic(Code::UnknownCode, span, message).suggest(nearest.as_deref());
                warning.fixes.iter_mut().for_each(|fix| fix.changes_language = false);
                found.push(warning);
            }
        }
    }
}
