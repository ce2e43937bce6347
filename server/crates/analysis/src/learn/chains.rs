//! Long chains of definitions that each add a little to the last, as in `let D2 = D1 a`.
//!
//! Their DFAs together grow with the square of their number. So far down a chain, a definition is
//! learned from one some way above, with the text between written out, and those between are
//! learned only if they are asked for.

use std::iter::successors;
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use nerode_automata::Term;

use crate::{Definition, DefinitionId, Language, Spec};

/// In a chain no longer than this, each definition is learned from the one above.
const SHORT_CHAIN: u32 = 256;
/// How many links may nest in what is written out.
const NESTED_LINKS: u32 = 64;
/// The deepest term of a link. With [`NESTED_LINKS`], it bounds the depth of what is written out.
const LINK_DEPTH: u32 = 4;

/// The place of each definition in its chain.
#[derive(Debug, Default)]
pub(super) struct Chains(Vec<Link>);

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    /// How many links lead up to it.
    length: u32,
    /// How many links are written out for it, and how deep they nest.
    run: u32,
    depth: u32,
    is_passed_over: bool,
}

impl Chains {
    pub(super) fn of(spec: &Spec) -> Chains {
        if spec.definitions.len() <= SHORT_CHAIN as usize {
            return Chains::default();
        }
        let mut users = vec![0; spec.definitions.len()];
        let languages = spec.items().filter_map(|item| spec.languages(item)).flatten();
        languages.flat_map(|it| &it.operands).for_each(|(id, _)| users[id.0 as usize] += 1);

        let mut links: Vec<Link> = Vec::with_capacity(spec.definitions.len());
        let kind = |definition: &Definition| word_list(&definition.language()?.term);
        for definition in &spec.definitions {
            let link = extended_by(spec, definition).map(|id| {
                let above = &mut links[id.0 as usize];
                // Runs grow with the chain, so that the DFAs that are learned add up to a few of the last.
                above.is_passed_over = users[id.0 as usize] == 1
                    && above.length > SHORT_CHAIN
                    && above.run < above.length / 2
                    && above.depth < NESTED_LINKS;
                let next = Link { length: above.length + 1, ..Link::default() };
                if !above.is_passed_over {
                    return next;
                }
                let joins = kind(definition).is_some_and(|own| Some(own) == kind(&spec[id]));
                Link { run: above.run + 1, depth: above.depth + u32::from(!joins), ..next }
            });
            links.push(link.unwrap_or_default());
        }
        Chains(links)
    }

    /// Whether those below do without this definition's DFA.
    pub(super) fn is_passed_over(&self, id: DefinitionId) -> bool {
        self.0.get(id.0 as usize).is_some_and(|link| link.is_passed_over)
    }

    /// The language of a link with the links above it written out, if any are passed over.
    pub(super) fn written_out(&self, spec: &Spec, id: DefinitionId) -> Option<Language> {
        let run = self.0.get(id.0 as usize).filter(|link| link.run > 0)?.run as usize;
        let links = successors(spec[id].language(), |link| spec[link.operands[0].0].language());
        let mut links: Vec<&Language> = links.take(run + 1).collect();
        let (mut whole, first) = (links[0].clone(), links.pop()?);
        let mut kind = word_list(&first.term);
        whole.term = links.iter().rev().fold(first.term.clone(), |inner, link| {
            let inner_kind = std::mem::replace(&mut kind, word_list(&link.term));
            let joins = kind.is_some() && kind == inner_kind;
            if joins { join(&link.term, inner) } else { nest(&link.term, inner) }
        });
        whole.operands[0].0 = first.operands[0].0;
        Some(whole)
    }
}

/// The one definition that `definition` uses, if it does so once, within sequences and unions only,
/// or to take words away.
fn extended_by(spec: &Spec, definition: &Definition) -> Option<DefinitionId> {
    fn uses(term: &Term, depth: u32) -> Option<usize> {
        let depth = depth.checked_sub(1)?;
        let inside = || term.children().map(|child| uses(child, depth)).sum();
        match term {
            Term::Operand(_) => Some(1),
            Term::Concat(_) | Term::Union(_) => inside(),
            Term::Filter { .. } if word_list(term).is_some() => inside(),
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

/// The operator of a term that only appends, adds or takes away plain words. Any number of links
/// with the same one make one flat term that is no harder to learn than its result.
fn word_list(term: &Term) -> Option<Discriminant<Term>> {
    let is_list = match term {
        Term::Filter { all, .. } => matches!(all[..], [Term::Operand(_)]),
        _ => matches!(term, Term::Concat(_) | Term::Union(_)),
    };
    let is_plain = |part| matches!(part, &Term::Operand(_) | Term::Symbol(_) | Term::Text(_));
    (is_list && term.children().all(is_plain)).then(|| discriminant(term))
}

/// `inner` with the words of `link`, which has the same operator.
fn join(link: &Term, mut inner: Term) -> Term {
    let mut words = link.children().cloned();
    let before: Vec<Term> = words.by_ref().take_while(|it| *it != Term::Operand(0)).collect();
    if let Term::Concat(parts) | Term::Union(parts) | Term::Filter { none: parts, .. } = &mut inner
    {
        parts.splice(..0, before);
        parts.extend(words);
    }
    inner
}

/// `link` with `inner` in place of its operand.
fn nest(link: &Term, inner: Term) -> Term {
    let mut term = link.clone();
    *operand_in(&mut term).expect("a link has an operand") = inner;
    term
}

fn operand_in(term: &mut Term) -> Option<&mut Term> {
    match term {
        Term::Operand(_) => Some(term),
        Term::Concat(parts) | Term::Union(parts) | Term::Filter { all: parts, .. } => {
            parts.iter_mut().find_map(operand_in)
        }
        _ => None,
    }
}
