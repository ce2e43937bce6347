//! An `allow` comment that can have no effect.

use super::Found;
use crate::{Code, Severity, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    let is_warning = |code: &&Code| code.severity() == Severity::Warning;
    for span in spec.tree.comments().iter().flat_map(|&comment| spec.allowed_in(comment)) {
        let (name, shown) = (&spec.text()[span], spec.quote(span));
        let warning = |message: String| spec.diagnostic(Code::UnknownCode, span, message);
        match Code::named(name) {
            Some(code) if is_warning(&&code) => {}
            Some(_) => found
                .push(warning(format!("{shown} is an error, and only a warning can be allowed"))),
            None => {
                let nearest = spec
                    .suggester
                    .nearest(name, Code::ALL.iter().filter(is_warning).map(|code| code.as_str()));
                let mut warning =
                    warning(format!("no warning has the code {shown}")).suggest(nearest.as_deref());
                warning.fixes.iter_mut().for_each(|fix| fix.changes_language = false);
                found.push(warning);
            }
        }
    }
}
