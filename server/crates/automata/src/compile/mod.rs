//! From a term to an NFA over its symbol classes.
//!
//! These decide what the NFA accepts:
//! - this file, which joins the NFAs of operands by empty moves, as in Thompson's construction;
//! - [`combine`] and [`product`], for the operators that need their operands as DFAs;
//! - [`parts`], which learns those DFAs;
//! - [`anchors`], for `^`, `$` and `\b`.
//!
//! [`shortcuts`] and [`turns`] only affect speed. They replace an automaton that grows large by
//! another for the same language.

mod anchors;
mod combine;
mod letters;
mod parts;
mod product;
mod shortcuts;
mod turns;

use std::collections::hash_map::Entry;
use std::rc::Rc;

use letters::Letters;
use parts::{Part, Parts};
use rustc_hash::FxHashMap;
use turns::Turn;

use crate::nfa::{Builder, Direction, END, Nfa, START};
use crate::teacher::Subsets;
use crate::{
    Budget, Classes, Dfa, Edge, Letter, Lists, Machine, PartialDfa, StateId, Stats, Stop,
    SymbolSet, Term, Transition,
};

/// The classes of a term, the sets of states of its NFA, and what was asked to learn parts of it.
pub(crate) fn compile<'a>(
    term: &Term,
    alphabet: &SymbolSet,
    operands: &[&Dfa],
    budget: &'a Budget,
) -> Result<(Classes, Subsets<'a>, Stats), Stop> {
    let letters = Letters::new(term, alphabet, operands, budget)?;
    let compiler = Compiler { letters, budget, parts: Parts::default() };
    let subsets = compiler.subsets(term, &[])?;
    Ok((compiler.letters.classes, subsets, compiler.parts.stats.into_inner()))
}

struct Compiler<'t, 'a> {
    letters: Letters<'t>,
    budget: &'a Budget,
    parts: Parts<'t>,
}

/// How the operands of a term enter its NFA.
#[derive(Clone, Copy)]
enum Operands<'t> {
    AsWritten,
    /// As minimal DFAs, as far as they can be learned in this turn.
    Learned(&'t Turn<'t>),
}

/// A term that is compiled once, to be placed many times.
enum Piece {
    OneOf(Vec<Letter>),
    Automaton(Box<Nfa>),
}

impl Piece {
    #[inline]
    fn add(&self, builder: &mut Builder, from: StateId, to: StateId) -> Result<(), Stop> {
        match self {
            Self::OneOf(letters) => {
                letters.iter().try_for_each(|&at| builder.add_edge(from, at, to))
            }
            Self::Automaton(nfa) => builder.embed(nfa, from, to),
        }
    }
}

impl<'t> Compiler<'t, '_> {
    fn nfa(&self, part: Part<'_, 't>, operands: Operands) -> Result<Nfa, Stop> {
        match part {
            Part::Whole(Term::Operand(index)) => {
                Ok(self.letters.operand(*index, self.budget)?.0.into())
            }
            Part::Whole(Term::Machine(machine)) => self.machine(machine, operands),
            Part::Whole(Term::Filter { all, none }) => self.filter(all, none),
            Part::Whole(Term::Shuffle(terms)) => self.shuffle(terms),
            Part::Whole(Term::Sync(indices)) => self.sync(indices),
            _ => {
                let mut builder = Builder::new(self.letters.count(), self.budget);
                match part {
                    Part::Whole(term) => self.add(term, operands, &mut builder, START, END),
                    Part::Union(terms) => self.add_union(terms, operands, &mut builder, START, END),
                    Part::Concat(terms) => {
                        self.add_concat(terms, operands, &mut builder, START, END)
                    }
                }?;
                Ok(builder.finish())
            }
        }
    }

    /// The automaton of an operand of what is being compiled.
    fn operand(&self, part: Part<'_, 't>, operands: Operands) -> Result<Nfa, Stop> {
        match (part, operands) {
            (Part::Whole(term), _) if is_product(term) => {
                Ok(PartialDfa::clone(&*self.learn(term, &[])?).into())
            }
            (Part::Whole(Term::Operand(_)), _) | (_, Operands::AsWritten) => {
                self.nfa(part, Operands::AsWritten)
            }
            (_, Operands::Learned(turn)) => match self.known(part) {
                Some(dfa) => Ok(PartialDfa::clone(&dfa).into()),
                None => self.learn_part(part, self.nfa(part, Operands::AsWritten)?, turn),
            },
        }
    }

    /// A minimal DFA that agrees with an operand on the words that are in all of `context`. With no
    /// context, that is the operand's own.
    fn learn(&self, term: &'t Term, context: &[&'t Term]) -> Result<Rc<PartialDfa>, Stop> {
        match (term, self.known(Part::Whole(term))) {
            (_, Some(known)) => Ok(known),
            (Term::Operand(index), _) => Ok(self.letters.operand(*index, self.budget)?.0.into()),
            _ => {
                let dfa = self.as_part(|| self.run(self.subsets(term, context)?))?;
                self.remember(Part::Whole(term), dfa)
            }
        }
    }

    /// Adds a path from `from` to `to` for each word of `term`. It adds no edge into `from` or out
    /// of `to`, so that alternatives can share both.
    fn add(
        &self,
        term: &'t Term,
        operands: Operands,
        builder: &mut Builder,
        from: StateId,
        to: StateId,
    ) -> Result<(), Stop> {
        let operand = |term| self.operand(Part::Whole(term), operands);
        match term {
            Term::Symbol(_) | Term::Symbols(_) | Term::Any => {
                self.piece(term, operands)?.add(builder, from, to)
            }
            Term::Text(_) => self.add_union(&[term], operands, builder, from, to),
            Term::Concat(parts) => self.add_concat(parts, operands, builder, from, to),
            Term::Union(parts) => {
                self.add_union(&Vec::from_iter(parts), operands, builder, from, to)
            }
            Term::Repeat { max: Some(0), .. } => builder.add_empty_move(from, to),
            Term::Repeat { term, min, max } => {
                repeat(&self.piece(term, operands)?, *min, *max, builder, from, to)
            }
            Term::Reverse(term) => {
                builder.embed_with(&operand(term)?, from, to, Direction::Backward, Some)
            }
            Term::Prefixes(term) => {
                let mut nfa = operand(term)?.trimmed();
                nfa.accepting.fill(true);
                builder.embed(&nfa, from, to)
            }
            Term::Hide { term, symbols } => {
                let hidden = self.learn(symbols, &[])?;
                let keep = |letter| (!hidden.accepts(&[letter])).then_some(letter);
                builder.embed_with(&operand(term)?, from, to, Direction::Forward, keep)
            }
            Term::Anchored(term) => {
                anchors::resolve(&operand(term)?, &self.letters.classes, builder, from, to)
            }
            Term::Look(look) => {
                builder.add_edge(from, anchors::letter(*look, self.letters.count()), to)
            }
            Term::Operand(_)
            | Term::Machine(_)
            | Term::Filter { .. }
            | Term::Shuffle(_)
            | Term::Sync(_) => builder.embed(&operand(term)?, from, to),
        }
    }

    fn add_concat(
        &self,
        parts: &'t [Term],
        operands: Operands,
        builder: &mut Builder,
        mut from: StateId,
        to: StateId,
    ) -> Result<(), Stop> {
        if matches!(operands, Operands::Learned(_)) && parts.len() > 1 {
            let (middle, (first, second)) =
                (builder.add_states(1)?, parts.split_at(parts.len() / 2));
            builder.embed(&self.operand(Part::Concat(first), operands)?, from, middle)?;
            return builder.embed(&self.operand(Part::Concat(second), operands)?, middle, to);
        }
        let Some((last, others)) = parts.split_last() else {
            return builder.add_empty_move(from, to);
        };
        for part in others {
            let next = builder.add_states(1)?;
            self.add(part, operands, builder, from, next)?;
            from = next;
        }
        self.add(last, operands, builder, from, to)
    }

    /// Alternatives that are plain text share their beginnings, which saves the teacher large sets.
    fn add_union(
        &self,
        parts: &[&'t Term],
        operands: Operands,
        builder: &mut Builder,
        from: StateId,
        to: StateId,
    ) -> Result<(), Stop> {
        if matches!(operands, Operands::Learned(_)) && parts.len() > 1 {
            return parts.chunks(parts.len().div_ceil(2)).try_for_each(|half| {
                builder.embed(&self.operand(Part::Union(half), operands)?, from, to)
            });
        }
        let mut after = FxHashMap::default();
        for part in parts {
            let Term::Text(text) = part else {
                self.add(part, operands, builder, from, to)?;
                continue;
            };
            let mut state = from;
            for c in text.chars() {
                state = match after.entry((state, c)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(vacant) => {
                        let next = builder.add_states(1)?;
                        let letter = self.letters.classes.char_letter(c);
                        letter.map_or(Ok(()), |letter| builder.add_edge(state, letter, next))?;
                        *vacant.insert(next)
                    }
                };
            }
            builder.add_empty_move(state, to)?;
        }
        Ok(())
    }

    fn machine(&self, machine: &'t Machine, operands: Operands) -> Result<Nfa, Stop> {
        let labels = machine.labels.iter().map(|label| self.piece(label, operands));
        let labels: Vec<Piece> = labels.collect::<Result<_, _>>()?;
        let letters = labels.iter().map(|label| match label {
            Piece::OneOf(letters) => Some(&letters[..]),
            Piece::Automaton(_) => None,
        });
        if let (Some(letters), &[start]) = (letters.collect::<Option<Vec<_>>>(), &*machine.starts) {
            return self.plain_machine(machine, start, &letters);
        }
        let mut builder = Builder::new(self.letters.count(), self.budget);
        let first = builder.add_states(machine.states as usize)?;
        machine.starts.iter().try_for_each(|state| builder.add_empty_move(START, first + state))?;
        machine
            .accepting
            .iter()
            .try_for_each(|state| builder.add_empty_move(first + state, END))?;
        for &Transition { from, label, to } in &machine.transitions {
            labels[label as usize].add(&mut builder, first + from, first + to)?;
        }
        Ok(builder.finish())
    }

    /// A machine whose labels are sets of letters is its own NFA. It may be large, so it skips the builder.
    fn plain_machine(
        &self,
        machine: &'t Machine,
        start: StateId,
        labels: &[&[Letter]],
    ) -> Result<Nfa, Stop> {
        let count: usize =
            machine.transitions.iter().map(|it| labels[it.label as usize].len()).sum();
        self.budget.allocate(16 * (machine.states as usize + count))?;
        let edges = machine.transitions.iter().flat_map(|&Transition { from, label, to }| {
            labels[label as usize].iter().map(move |&letter| (from, Edge { letter, target: to }))
        });
        let mut accepting = vec![false; machine.states as usize];
        machine.accepting.iter().for_each(|&state| accepting[state as usize] = true);
        let edges = Lists::group(accepting.len(), edges);
        Ok(Nfa::of_edges(self.letters.count(), Some(start), accepting, edges))
    }

    fn piece(&self, term: &'t Term, operands: Operands) -> Result<Piece, Stop> {
        Ok(match term {
            Term::Symbol(symbol) => {
                Piece::OneOf(Vec::from_iter(self.letters.classes.letter(symbol)))
            }
            Term::Symbols(set) => Piece::OneOf(self.letters.of(set).to_vec()),
            Term::Any => Piece::OneOf((0..self.letters.count()).collect()),
            _ => {
                let nfa = self.operand(Part::Whole(term), operands)?;
                one_of(&nfa).map_or_else(|| Piece::Automaton(nfa.into()), Piece::OneOf)
            }
        })
    }
}

/// Whether a term's automaton is a product of DFAs, which [`combine`] builds.
fn is_product(term: &Term) -> bool {
    matches!(term, Term::Filter { .. } | Term::Shuffle(_) | Term::Sync(_))
}

fn repeat(
    piece: &Piece,
    min: u32,
    max: Option<u32>,
    builder: &mut Builder,
    from: StateId,
    to: StateId,
) -> Result<(), Stop> {
    let copies = max.unwrap_or(min);
    let first = builder.add_states(copies as usize + 1)?;
    builder.add_empty_move(from, first)?;
    (first..first + copies).try_for_each(|state| piece.add(builder, state, state + 1))?;
    (min..=copies).try_for_each(|done| builder.add_empty_move(first + done, to))?;
    let last = first + copies;
    match (max, piece) {
        (Some(_), _) => Ok(()),
        // Going round the last copy again keeps nested `+` from doubling at each level.
        (None, Piece::Automaton(_)) if copies > 0 => builder.add_empty_move(last, last - 1),
        (None, _) => piece.add(builder, last, last),
    }
}

/// The letters of an NFA that only takes one step to acceptance.
fn one_of(nfa: &Nfa) -> Option<Vec<Letter>> {
    let start = nfa.start.filter(|&start| !nfa.accepting[start as usize])?;
    let edges = &nfa.edges[start];
    let is_one_step = !nfa.has_empty_moves()
        && edges.len() == nfa.edges.items().len()
        && edges.iter().all(|edge| nfa.accepting[edge.target as usize]);
    is_one_step.then(|| edges.iter().map(|edge| edge.letter).collect())
}
