//! The drawing of a machine as it is written.

use nerode_automata::{StateId, Symbol, SymbolSet, Term};
use nerode_formats::{Arrow, Diagram, Node};
use nerode_notation::{Speller, display_alphabet, shorten_to_line};
use rustc_hash::FxHashMap;

use super::MachineAnalysis;

const LONGEST_LABEL: usize = 40;

impl<'a> MachineAnalysis<'a> {
    /// Its states and transitions, with nothing merged. Nodes have the numbers of its states.
    /// Between two states, the single symbols share one arrow, and each other label has its own.
    pub fn diagram(&self, name: &str) -> Diagram {
        let (written, walker) = (self.written, &self.walker);
        let is_live = walker.live_states();
        let node = |state| Node {
            label: written.state_name(state).into(),
            is_start: walker.graph.starts.binary_search(&state).is_ok(),
            is_accepting: walker.graph.is_accepting(state),
            is_dead: !is_live[state as usize],
            is_unreachable: !walker.is_reachable(state),
        };
        Diagram {
            name: name.into(),
            nodes: written.states().map(node).collect(),
            arrows: self.arrows(),
            alphabet: Some(display_alphabet(&self.definition().alphabet.symbols)),
        }
    }

    /// Whether it is deterministic and lacks transitions, which lead to a dead state that is not
    /// written.
    pub fn has_unwritten_dead_state(&self) -> bool {
        self.walker.is_deterministic()
            && !self.walker.is_complete(&self.definition().alphabet.symbols)
    }

    /// Adds that dead state to its [`diagram`](Self::diagram), as the last node.
    pub fn add_dead_state(&self, diagram: &mut Diagram) {
        let (to, speller) = (diagram.nodes.len() as StateId, self.speller());
        let label = self.written.unused_name("dead");
        diagram.nodes.push(Node { label, is_dead: true, ..Node::default() });
        let missing = self.written.states().map(|state| (state, self.missing(state)));
        let missing = missing.filter(|(_, symbols)| !symbols.is_empty());
        for (from, symbols) in missing.chain([(to, self.definition().alphabet.symbols.clone())]) {
            diagram.arrows.push(Arrow { from, to, label: speller.display(&symbols) });
        }
    }

    /// Spells sets of its symbols for a picture.
    pub fn speller(&self) -> Speller<'a> {
        Speller::new(&self.definition().alphabet.symbols)
            .with_classes(self.spec().written_classes(self.id))
    }

    fn arrows(&self) -> Vec<Arrow> {
        let (graph, is_block, speller) =
            (&self.written.graph, self.written.block.is_some(), self.speller());
        let mut places = FxHashMap::default();
        let mut pairs: Vec<(Arrow, Vec<SymbolSet>, Vec<String>)> = Vec::new();
        for (index, transition) in (0..).zip(&graph.transitions) {
            let (from, to) = (transition.from, transition.to);
            let place = *places.entry((from, to)).or_insert(pairs.len());
            if place == pairs.len() {
                pairs.push((Arrow { from, to, ..Arrow::default() }, Vec::new(), Vec::new()));
            }
            let (_, sets, texts) = &mut pairs[place];
            match &graph.labels[transition.label as usize] {
                Term::Symbol(symbol) => sets.push(symbol.clone().into()),
                Term::Any => sets.push(self.definition().alphabet.symbols.clone()),
                Term::Text(text) if text.chars().count() == 1 => {
                    sets.push(Symbol::named(text).into())
                }
                term if term.literal_word().is_some_and(|it| it.is_empty()) => {
                    texts.push("ε".into())
                }
                Term::Symbols(set) if !is_block => sets.push(SymbolSet::clone(set)),
                term if !is_block => texts.push(speller.term(term)),
                _ => texts.push(shorten_to_line(
                    &self.spec().text()[self.label_span(index)],
                    LONGEST_LABEL,
                )),
            }
        }
        let arrows = |(arrow, sets, mut texts): (Arrow, Vec<SymbolSet>, Vec<String>)| {
            texts.dedup();
            if !sets.is_empty() {
                // Once the labels are joined, `any but a, ε` would seem to exclude ε.
                let symbols = SymbolSet::union_of(&sets);
                let place = if speller.negates(&symbols) { texts.len() } else { 0 };
                texts.insert(place, speller.display(&symbols));
            }
            texts.into_iter().map(move |label| Arrow { label, ..arrow.clone() })
        };
        pairs.into_iter().flat_map(arrows).collect()
    }
}
