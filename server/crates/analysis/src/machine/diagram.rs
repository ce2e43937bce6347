//! The drawing of a machine as it is written.

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_formats::{Arrow, Diagram, Node};
use nerode_notation::{Speller, shorten_to_line};
use rustc_hash::FxHashMap;

use super::MachineAnalysis;

const LONGEST_LABEL: usize = 40;

impl<'a> MachineAnalysis<'a> {
    /// Its states and transitions, with nothing merged or marked. Nodes have the numbers of its
    /// states. Between two states, the single symbols share one arrow, and each other label has its own.
    pub fn diagram(&self, name: &str) -> Diagram {
        let (written, graph) = (self.written, &self.written.graph);
        let node = |state| Node {
            label: written.state_name(state).into(),
            is_start: graph.starts.binary_search(&state).is_ok(),
            is_accepting: graph.is_accepting(state),
            ..Node::default()
        };
        let nodes = written.states().map(node).collect();
        Diagram { name: name.into(), nodes, arrows: self.arrows(), alphabet: None }
            .over(&self.definition().alphabet.symbols)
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
            let symbols = (!sets.is_empty()).then(|| speller.display(&SymbolSet::union_of(&sets)));
            symbols.into_iter().chain(texts).map(move |label| Arrow { label, ..arrow.clone() })
        };
        pairs.into_iter().flat_map(arrows).collect()
    }
}
