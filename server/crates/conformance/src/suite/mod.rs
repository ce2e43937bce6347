//! A complete suite in the manner of the Wp-method (Fujiwara and others, 1991), from L*'s result.
//!
//! Let the target have n states, and the system under test at most n + K. A shortest word reaches
//! each state of the target. Each of these, followed by up to K symbols, is tried with suffixes
//! that tell its state from every other. If the system passes, those words reach all of its
//! states, and each acts like exactly one state of the target. One more symbol takes each
//! transition, and a few suffixes show that it arrives in the right one. So the system has the
//! target's language.

mod identify;

use nerode_automata::{Classes, Letter, StateId, Symbol};
use nerode_lstar::{Column, Run};

use identify::Identifiers;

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
    /// Every event, and every character if the alphabet has at most 32.
    /// Otherwise one character of each class.
    #[default]
    Listed,
    /// One symbol of each class.
    OnePerClass,
}

impl Symbols {
    /// The most characters that are all tried.
    const FEW_CHARS: usize = 32;

    /// The symbols to try, with their letters, in letter order.
    fn pick(self, classes: &Classes) -> Vec<(Symbol, Letter)> {
        let alphabet = classes.alphabet();
        let has_few_chars = alphabet.char_count() <= Self::FEW_CHARS;
        let mut picked = Vec::new();
        for (set, letter) in classes.sets().iter().zip(0..) {
            let symbols: Vec<Symbol> = match self {
                Symbols::OnePerClass => vec![classes.example(letter)],
                Symbols::Listed if has_few_chars => set.iter().collect(),
                Symbols::Listed => {
                    let character = set.chars().example();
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
    /// For each state but the start, the last step of its shortest word.
    ways: Vec<Option<(StateId, Letter)>>,
    /// The length of each column's suffix.
    lengths: Vec<u32>,
    size: SuiteSize,
    identifiers: Identifiers,
    extra_states: usize,
    symbols: Vec<Symbol>,
    /// The letter of each of `symbols`.
    letters: Vec<Letter>,
    /// For each letter, the first of its `symbols`, which spells it in shortest words and in suffixes.
    spelling: Vec<u32>,
}

/// What a test has before its suffix: the shortest word of some state, and then further symbols.
/// If it begins with several shortest words, the longest of them counts.
#[derive(Clone, Copy)]
struct Prefix {
    /// The state that all of it reaches.
    state: StateId,
    /// How many symbols follow the shortest word.
    beyond: usize,
}

impl Suite {
    /// The suite for the hypothesis of a run over these classes, unless it has more than `max_steps`.
    pub fn new(
        run: Run,
        classes: &Classes,
        options: SuiteOptions,
        max_steps: u64,
    ) -> Option<Suite> {
        let (symbols, letters): (Vec<_>, Vec<_>) =
            options.symbols.pick(classes).into_iter().unzip();
        let first_symbol = |letter| letters.partition_point(|&other| other < letter) as u32;
        let spelling = (0..classes.len() as Letter).map(first_symbol).collect();
        let (suffixes, mut lengths) = (&run.table.suffixes, Vec::new());
        for column in 0..suffixes.count() {
            lengths.push(suffixes.parent(column).map_or(0, |(rest, _)| lengths[rest as usize] + 1));
        }
        let suite = Suite {
            identifiers: Identifiers::new(&run, symbols.len(), &lengths, max_steps)?,
            ways: run.dfa.shortest_ways(),
            size: SuiteSize::default(),
            extra_states: options.extra_states,
            run,
            lengths,
            symbols,
            letters,
            spelling,
        };
        Some(Suite { size: suite.count(max_steps)?, ..suite })
    }

    /// The states of the target, a dead one included.
    pub fn state_count(&self) -> usize {
        self.ways.len()
    }

    /// The symbols that its words are made of.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// How much it holds.
    pub fn size(&self) -> SuiteSize {
        self.size
    }

    fn count(&self, max_steps: u64) -> Option<SuiteSize> {
        let mut size = SuiteSize::default();
        let counted = self.walk(|prefix, _, column| {
            size.words += 1;
            size.steps += 1 + prefix.len() as u64 + u64::from(self.lengths[column as usize]);
            if size.steps > max_steps { Err(()) } else { Ok(()) }
        });
        counted.is_ok().then_some(size)
    }

    /// Visits each word once, as places in [`Self::symbols`], with whether the target accepts it.
    pub fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&[u32], bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Run { dfa, table, .. }, mut word) = (&self.run, Vec::new());
        self.walk(|prefix, state, column| {
            word.clear();
            word.extend_from_slice(prefix);
            let suffix = table.suffixes.suffix(column);
            word.extend(suffix.clone().map(|letter| self.spelling[letter as usize]));
            visit(&word, dfa.is_accepting(dfa.run(state, suffix)))
        })
    }

    /// Visits each test as a prefix, its state and a suffix, depth first.
    fn walk<E>(
        &self,
        mut visit: impl FnMut(&[u32], StateId, Column) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut prefix = Vec::new();
        let mut path = vec![Prefix { state: 0, beyond: 0 }];
        let mut next_symbol = 0;
        while let Some(&node) = path.last() {
            if next_symbol == 0 {
                for &column in self.suffixes(node).iter().filter(|&&it| !self.is_repeated(node, it))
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
        Ok(())
    }

    fn child(&self, node: Prefix, symbol: u32) -> Option<Prefix> {
        let letter =
            *self.letters.get(symbol as usize).filter(|_| node.beyond <= self.extra_states)?;
        let state = self.run.dfa.step(node.state, letter);
        let is_shortest = node.beyond == 0
            && self.spelling[letter as usize] == symbol
            && self.ways[state as usize] == Some((node.state, letter));
        Some(Prefix { state, beyond: if is_shortest { 0 } else { node.beyond + 1 } })
    }

    /// The columns to try after a node, in order.
    fn suffixes(&self, node: Prefix) -> &[Column] {
        let Identifiers { full, brief } = &self.identifiers;
        &(if node.beyond <= self.extra_states { full } else { brief })[node.state as usize]
    }

    /// Whether the same word is also tested as a longer prefix and a shorter suffix.
    fn is_repeated(&self, mut node: Prefix, mut column: Column) -> bool {
        while let Some((rest, letter)) = self.run.table.suffixes.parent(column)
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
