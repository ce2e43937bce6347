//! The Wp-method (Fujiwara and others, 1991), on the table that L* ends with.
//!
//! Let the target have n states, and the system under test at most n + K. The words of S reach
//! every state of the target. Each of them, followed by up to K symbols, is tried with every
//! suffix in W, which tells all n states apart. If the system passes, those words reach all of its
//! states, and each acts like exactly one state of the target. One more symbol takes each
//! transition, and a few suffixes show that it arrives in the right one. So the system has the
//! target's language.

mod identify;

use std::ops::ControlFlow;

use nerode_automata::{Algorithm, Budget, Classes, Letter, StateId, Stop, Symbol, Target};
use nerode_lstar::{Column, Run};

use identify::{Cells, Identifiers};

/// What a suite must find.
#[derive(Clone, Copy, Debug, Default)]
pub struct SuiteOptions {
    /// How many more states than the target a wrong system may have, and still be caught.
    pub extra_states: usize,
    /// The symbols on which it may be wrong.
    pub symbols: Symbols,
}

/// Which symbols of a class a suite tries. It assumes that the system treats the others alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symbols {
    /// Every event, and every character if the alphabet has at most [`Symbols::FEW_CHARS`].
    /// Otherwise one character of each class.
    #[default]
    Listed,
    /// One symbol of each class.
    OnePerClass,
}

impl Symbols {
    /// The most characters that are all tried.
    pub const FEW_CHARS: usize = 32;

    /// The symbols to try, with their letters, in letter order.
    fn pick(self, classes: &Classes) -> Vec<(Symbol, Letter)> {
        let alphabet = classes.alphabet();
        let has_few_chars = alphabet.len() - alphabet.events().len() <= Self::FEW_CHARS;
        let mut picked = Vec::new();
        for (set, letter) in classes.sets().iter().zip(0..) {
            let symbols: Vec<Symbol> = match self {
                Symbols::OnePerClass => vec![classes.example(letter)],
                Symbols::Listed if has_few_chars => set.iter().collect(),
                Symbols::Listed => {
                    let character = nerode_automata::SymbolSet::from_ranges(set.ranges()).example();
                    character.into_iter().chain(set.event_symbols()).collect()
                }
            };
            picked.extend(symbols.into_iter().map(|symbol| (symbol, letter)));
        }
        picked
    }
}

/// How much a suite holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SuiteSize {
    /// Its words.
    pub words: u64,
    /// Their symbols, with one more for the reset before each.
    pub steps: u64,
}

/// A complete conformance suite. Its words are made as they are asked for.
#[derive(Debug)]
pub struct Suite {
    run: Run,
    cells: Cells,
    identifiers: Identifiers,
    extra_states: usize,
    symbols: Vec<Symbol>,
    /// The letter of each of `symbols`.
    letters: Vec<Letter>,
    /// For each letter, the first of its `symbols`, which spells it in the words of S and E.
    spelling: Vec<u32>,
}

/// A word of S, and some symbols after it of which the first leaves S.
#[derive(Clone, Copy)]
struct Node {
    state: StateId,
    /// How many symbols follow the word of S.
    beyond: usize,
}

impl Suite {
    /// Learns the target, and picks the suffixes for each state.
    pub fn new(target: &Target, options: SuiteOptions, budget: &Budget) -> Result<Suite, Stop> {
        // This algorithm keeps the rows of S distinct, so S has exactly one word for each state.
        let algorithm = Algorithm::Fast;
        let run = nerode_lstar::learn(
            &mut target.teacher(algorithm, budget)?,
            algorithm,
            budget,
            &mut (),
        )?;
        let cells = Cells::new(&run.hypothesis(), budget)?;
        let identifiers = Identifiers::new(&cells, budget)?;
        let (symbols, letters): (Vec<_>, Vec<_>) =
            options.symbols.pick(target.classes()).into_iter().unzip();
        let first_symbol = |letter| letters.partition_point(|&other| other < letter) as u32;
        let spelling = (0..target.classes().len() as Letter).map(first_symbol).collect();
        Ok(Suite {
            run,
            cells,
            identifiers,
            extra_states: options.extra_states,
            symbols,
            letters,
            spelling,
        })
    }

    /// The states of the target, a dead one included.
    pub fn state_count(&self) -> usize {
        self.run.hypothesis().state_count()
    }

    /// The symbols that its words are made of.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// Its size, or `None` as soon as that passes `max_steps`.
    pub fn size(&self, max_steps: u64) -> Option<SuiteSize> {
        let mut size = SuiteSize::default();
        let counted = self.walk(|prefix, _, column| {
            size.words += 1;
            size.steps += 1 + prefix.len() as u64 + u64::from(self.cells.length(column));
            if size.steps > max_steps { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        counted.is_continue().then_some(size)
    }

    /// Visits each word once, as places in [`Self::symbols`], with whether the target accepts it.
    pub fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&[u32], bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let (table, mut word) = (self.run.hypothesis().table(), Vec::new());
        let walked = self.walk(|prefix, state, column| {
            word.clear();
            word.extend_from_slice(prefix);
            word.extend(table.suffix(column).map(|letter| self.spelling[letter as usize]));
            visit(&word, self.cells.accepts(state, column))
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        walked.break_value().map_or(Ok(()), Err)
    }

    /// Visits each test as a prefix, its state and a suffix, depth first.
    fn walk<B>(
        &self,
        mut visit: impl FnMut(&[u32], StateId, Column) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut prefix = Vec::new();
        let mut path = vec![Node { state: 0, beyond: 0 }];
        let mut next_symbol = 0;
        while let Some(&node) = path.last() {
            if next_symbol == 0 {
                for &column in
                    self.suffixes(node).iter().filter(|&&column| !self.recurs(node, column))
                {
                    visit(&prefix, node.state, column)?;
                }
            }
            match self.child(node, next_symbol) {
                Some(child) => {
                    path.push(child);
                    prefix.push(std::mem::take(&mut next_symbol));
                }
                None => {
                    path.pop();
                    next_symbol = prefix.pop().map_or(0, |symbol| symbol + 1);
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn child(&self, node: Node, symbol: u32) -> Option<Node> {
        let letter =
            *self.letters.get(symbol as usize).filter(|_| node.beyond <= self.extra_states)?;
        let hypothesis = self.run.hypothesis();
        let state = hypothesis.step(node.state, letter);
        let last_step = hypothesis.table().split_word(hypothesis.word_number(state));
        let is_in_s = node.beyond == 0
            && self.spelling[letter as usize] == symbol
            && last_step == Some((hypothesis.word_number(node.state), letter));
        Some(Node { state, beyond: if is_in_s { 0 } else { node.beyond + 1 } })
    }

    /// The columns to try after a node, in order.
    fn suffixes(&self, node: Node) -> &[Column] {
        if node.beyond <= self.extra_states {
            self.identifiers.all()
        } else {
            self.identifiers.of(node.state)
        }
    }

    /// Whether the same word comes up again, split at a later node.
    fn recurs(&self, mut node: Node, mut column: Column) -> bool {
        while let Some((letter, rest)) = self.run.hypothesis().table().split_suffix(column)
            && let Some(child) = self.child(node, self.spelling[letter as usize])
        {
            (node, column) = (child, rest);
            if self.suffixes(node).binary_search(&column).is_ok() {
                return true;
            }
        }
        false
    }
}
