//! The learner's letters, and its words as a reader sees them.
//!
//! A letter is a class of symbols. It is written as one of them, so that every word shown is a
//! real word that can be tried on the spec.

use nerode_automata::{Budget, Classes, Dfa, Letter, StateId, Stop, Symbol, Target, Term, Word};
use nerode_notation::{Speller, plural};

use crate::{Options, Task};

/// The largest alphabet that a textbook would list.
const TEXTBOOK_ALPHABET: usize = 16;
/// A letter that comes this often in a row is written once, with a count.
const SHORTEST_RUN: usize = 8;

/// Compiles the task for L*. Supplied counterexamples should reproduce a textbook's run, so their
/// symbols, or all those of a small alphabet, become letters of their own.
pub(crate) fn target<'a>(
    task: &Task,
    Options { algorithm, counterexamples, .. }: &Options,
    budget: &'a Budget,
) -> Result<Target<'a>, Stop> {
    let compile = |term| Target::new(term, task.alphabet, task.operands, *algorithm, budget);
    if counterexamples.is_empty() {
        return compile(task.term);
    }
    let symbols = match task.alphabet.len() {
        ..=TEXTBOOK_ALPHABET => task.alphabet.iter().collect(),
        _ => counterexamples.concat(),
    };
    // `nothing (a | b | …)` adds no word, but puts each symbol in a class of its own.
    let mentions = Term::Union(symbols.into_iter().map(Term::Symbol).collect());
    compile(&Term::Union(vec![task.term.clone(), Term::Concat(vec![Term::NOTHING, mentions])]))
}

#[derive(Debug)]
pub(crate) struct Letters {
    pub(crate) classes: Classes,
    /// The symbol that stands for each letter.
    pub(crate) symbols: Vec<Symbol>,
    written_classes: Vec<String>,
    /// Whether words can be written as `abb`, with no quotes or spaces.
    are_plain: bool,
}

impl Letters {
    pub(crate) fn new(classes: Classes, written_classes: &[&str]) -> Self {
        let symbols: Vec<_> = (0..classes.len() as Letter).map(|at| classes.example(at)).collect();
        let is_plain = |symbol: &Symbol| matches!(symbol, Symbol::Char(c) if c.is_ascii_graphic() && !"\"'`\\{}".contains(*c));
        Self {
            are_plain: symbols.iter().all(is_plain),
            written_classes: written_classes.iter().map(|&class| class.into()).collect(),
            classes,
            symbols,
        }
    }

    pub(crate) fn count(&self) -> Letter {
        self.symbols.len() as Letter
    }

    pub(crate) fn written_classes(&self) -> Vec<&str> {
        self.written_classes.iter().map(String::as_str).collect()
    }

    pub(crate) fn speller(&self) -> Speller<'_> {
        Speller::new(self.classes.alphabet()).with_classes(self.written_classes())
    }

    /// The state after a letter, the dead one included. A DFA's own letters may be coarser.
    pub(crate) fn step(&self, dfa: &Dfa, state: StateId, letter: Letter) -> StateId {
        let symbol = std::slice::from_ref(&self.symbols[letter as usize]);
        dfa.run(state, symbol).unwrap_or(dfa.live_count() as StateId)
    }

    /// The state that a word reaches, the dead one included.
    pub(crate) fn reach(&self, dfa: &Dfa, word: &[Letter]) -> StateId {
        word.iter().fold(0, |state, &letter| self.step(dfa, state, letter))
    }

    /// `ε`, `011`, `a{100}b`, `open close` or `"a b"`. A very long word loses its middle.
    pub(crate) fn spell(&self, word: &[Letter]) -> String {
        let has_events = !self.classes.alphabet().events().is_empty();
        let (most, kept) = if has_events { (12, 3) } else { (48, 16) };
        let mut runs = Vec::new();
        for run in word.chunk_by(Letter::eq) {
            runs.extend(run.chunks(if run.len() < SHORTEST_RUN { 1 } else { run.len() }));
        }
        match runs.len() {
            0 => "ε".into(),
            count if count <= most => self.spell_runs(&runs),
            count => format!(
                "{} … {} ({})",
                self.spell_runs(&runs[..kept]),
                self.spell_runs(&runs[count - kept..]),
                plural(word.len(), "symbol")
            ),
        }
    }

    fn spell_runs(&self, runs: &[&[Letter]]) -> String {
        let speller = self.speller();
        let has_events = !self.classes.alphabet().events().is_empty();
        let piece = |runs: &[&[Letter]]| {
            let word: Word = runs.iter().map(|run| self.symbols[run[0] as usize].clone()).collect();
            let text = match &*word {
                _ if self.are_plain => word.iter().map(Symbol::to_string).collect(),
                [only] if has_events => speller.symbol(only),
                _ => speller.word(&word),
            };
            if runs[0].len() > 1 { format!("{text}{{{}}}", runs[0].len()) } else { text }
        };
        let pieces = runs.chunk_by(|one, next| one.len() == 1 && next.len() == 1).map(piece);
        pieces.collect::<Vec<_>>().join(if self.are_plain { "" } else { " " })
    }
}
