//! Long chains of definitions that each add a little to the last, as in `let D2 = D1 a`.
//!
//! Their DFAs together grow with the square of their number. So far down a chain, a definition is
//! learned from one some way above, with the text between written out, and those between are
//! learned only if they are asked for.

use std::sync::Arc;

use nerode_automata::Term;

use crate::{Definition, DefinitionId, Language, Spec};

/// In a chain no longer than this, each definition is learned from the one above.
const SHORT_CHAIN: u32 = 256;
/// Further down, every so many definitions are learned for the sake of those below.
const STRIDE: u32 = 64;
/// The deepest term of a link. With the stride, it bounds the depth of what is written out.
const LINK_DEPTH: u32 = 4;

/// For each definition, how many links lead up to it, and whether another follows.
#[derive(Debug, Default)]
pub(super) struct Chains(Vec<(u32, bool)>);

impl Chains {
    pub(super) fn of(spec: &Spec) -> Chains {
        if spec.definitions.len() <= SHORT_CHAIN as usize {
            return Chains::default();
        }
        let mut links: Vec<(u32, bool)> = Vec::with_capacity(spec.definitions.len());
        for definition in &spec.definitions {
            let length = extended_by(spec, definition).map_or(0, |above| {
                links[above.0 as usize].1 = true;
                links[above.0 as usize].0 + 1
            });
            links.push((length, false));
        }
        Chains(links)
    }

    /// Whether those below do without this definition's DFA.
    pub(super) fn is_passed_over(&self, id: DefinitionId) -> bool {
        self.0.get(id.0 as usize).is_some_and(|&(length, has_next)| {
            has_next && length > SHORT_CHAIN && !length.is_multiple_of(STRIDE)
        })
    }

    /// The language of a link with the links above it written out, if any are passed over.
    pub(super) fn written_out(&self, spec: &Spec, id: DefinitionId) -> Option<Language> {
        let (length, _) = *self.0.get(id.0 as usize)?;
        let mut link = spec[id].language().filter(|_| length > SHORT_CHAIN)?;
        let mut whole = link.clone();
        let mut hole = &mut whole.term;
        while self.is_passed_over(link.operands[0].0) {
            link = spec[link.operands[0].0].language()?;
            hole = operand_in(hole)?;
            *hole = link.term.clone();
        }
        whole.operands[0].0 = link.operands[0].0;
        Some(whole)
    }
}

/// The one definition that `definition` uses, if it does so once, within sequences and unions only.
fn extended_by(spec: &Spec, definition: &Definition) -> Option<DefinitionId> {
    fn uses(term: &Term, depth: u32) -> Option<usize> {
        let depth = depth.checked_sub(1)?;
        let inside = || term.children().map(|child| uses(child, depth)).sum();
        match term {
            Term::Operand(_) => Some(1),
            Term::Concat(_) | Term::Union(_) => inside(),
            Term::Sync(_) | Term::Machine(_) | Term::Hide { .. } => None,
            _ => inside().filter(|&count| count == 0),
        }
    }
    let language = definition.language()?;
    let [(above, _)] = language.operands[..] else { return None };
    let is_link = Arc::ptr_eq(&spec[above].alphabet, &language.alphabet)
        && uses(&language.term, LINK_DEPTH) == Some(1);
    is_link.then_some(above)
}

fn operand_in(term: &mut Term) -> Option<&mut Term> {
    match term {
        Term::Operand(_) => Some(term),
        Term::Concat(parts) | Term::Union(parts) => parts.iter_mut().find_map(operand_in),
        _ => None,
    }
}
