//! A drawing as a spec, with its states as drawn.

use nerode_automata::{Budget, Machine, SymbolSet, Term, Transition, Walker};
use nerode_notation::{Speller, join, spell_name};
use rustc_hash::FxHashMap;

use super::block::LABEL_WIDTH;
use super::fill;
use crate::read::builder::{is_one_symbol, symbols_in};
use crate::{Block, Drawing, definition_name};

impl Drawing {
    /// Whether it is a DFA, though perhaps not a complete one.
    pub fn is_deterministic(&self) -> bool {
        let Term::Machine(machine) = &self.term else { return false };
        let walker = Walker::new(machine, None, &self.alphabet, &[], &Budget::default());
        walker.is_ok_and(|walker| walker.is_deterministic())
    }

    /// A whole spec that defines this language, under the nearest name to `name` that is allowed.
    pub fn to_spec(&self, name: &str) -> String {
        let name = definition_name(name);
        let speller = Speller::new(&self.alphabet).avoiding(&name);
        let alphabet = speller.alphabet_line().map_or(String::new(), |line| line + "\n\n");
        let Some(written) = &self.machine else {
            return format!("{alphabet}let {name} = {}\n", speller.term(&self.term));
        };
        let machine = &written.graph;
        let (labels, transitions) = merge(machine, &speller);
        let block = Block {
            keyword: if self.is_deterministic() { "dfa" } else { "nfa" },
            name: name.clone(),
            states: written.states().map(|it| spell_name(written.state_name(it)).into()).collect(),
            starts: machine.starts.clone(),
            accepting: machine.accepting.clone(),
            labels,
            transitions,
        };
        format!("{alphabet}{}{block}\n", isolated_states(&block))
    }
}

/// One transition for each pair of states, and the text of their labels.
fn merge(machine: &Machine, speller: &Speller) -> (Vec<Vec<String>>, Vec<Transition>) {
    let spell = |labels: &Vec<u32>| {
        let terms = labels.iter().map(|&label| &machine.labels[label as usize]);
        let (symbols, words): (Vec<_>, Vec<_>) = terms.partition(|term| is_one_symbol(term));
        let set = SymbolSet::union_of(&symbols.into_iter().map(symbols_in).collect::<Vec<_>>());
        let set = (!set.is_empty() || words.is_empty()).then(|| speller.alternatives(&set));
        let words = words.into_iter().map(|word| speller.term(word));
        fill(set.into_iter().flatten().chain(words), LABEL_WIDTH)
    };
    let mut sorted = machine.transitions.clone();
    let is_later = |state| machine.starts.binary_search(&state).is_err();
    sorted
        .sort_unstable_by_key(|&Transition { from, label, to }| (is_later(from), from, to, label));
    sorted.dedup();
    let (mut texts, mut numbers) = (Vec::new(), FxHashMap::default());
    let merge = |pair: &[Transition]| {
        let labels: Vec<u32> = pair.iter().map(|transition| transition.label).collect();
        let label = *numbers.entry(labels).or_insert_with_key(|labels| {
            texts.push(spell(labels));
            texts.len() as u32 - 1
        });
        Transition { label, ..pair[0] }
    };
    let transitions = sorted.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)).map(merge).collect();
    (texts, transitions)
}

/// A comment for the states that a block has no line for.
fn isolated_states(block: &Block) -> String {
    let mut is_isolated = vec![true; block.states.len()];
    let ends = block.transitions.iter().flat_map(|transition| [&transition.from, &transition.to]);
    ends.chain(&block.starts)
        .chain(&block.accepting)
        .for_each(|&at| is_isolated[at as usize] = false);
    let names = block.states.iter().zip(is_isolated).filter(|(_, is_isolated)| *is_isolated);
    let names = join(names.map(|(name, _)| name.clone()), ", ");
    if names.is_empty() { names } else { format!("// Also drawn, with no transitions: {names}\n") }
}
