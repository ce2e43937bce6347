//! The drawing of a machine as it is written. Its nodes have the numbers of its states.

use nerode_analysis::{Effort, Failure};
use nerode_automata::{StateId, SymbolSet, Term};
use nerode_formats::{Arrow, Diagram, Node, Speller, shorten};
use rustc_hash::FxHashMap;

use super::{DiagramState, Drawing};
use crate::minimal::written_classes;
use crate::states::Written;

const LONGEST_LABEL: usize = 40;

pub(super) fn draw(
    written: &Written,
    name: &str,
    show_dead: bool,
    effort: &Effort,
) -> Result<Drawing, Failure> {
    let machine = written.machine;
    let speller = Speller::new(&written.definition().alphabet.symbols)
        .with_classes(written_classes(written.spec(), written.id));
    let (walker, accepting) = (written.walker(effort)?, written.accepting());
    let (reachable, groups) = (walker.reachable(), shared_groups(written, effort));
    let node = |state: StateId| {
        let group = groups[state as usize].map(|group| format!("group-{group}"));
        let classes =
            group.into_iter().chain((!reachable[state as usize]).then(|| "unreachable".into()));
        Node {
            label: machine.state_name(state).into(),
            is_start: machine.graph.starts.contains(&state),
            is_accepting: accepting[state as usize],
            is_dead: walker.shortest_word(&[state], |other| accepting[other as usize]).is_none(),
            class: classes.collect::<Vec<_>>().join(" "),
        }
    };
    let state = |state: StateId| DiagramState {
        name: machine.state_name(state).into(),
        span: Some(machine.state_span(state)),
        group: groups[state as usize],
    };
    let mut nodes: Vec<Node> = written.states().map(node).collect();
    let mut states: Vec<DiagramState> = written.states().map(state).collect();
    let mut arrows = arrows(written, &speller);

    let gaps = written
        .moves
        .iter()
        .flat_map(|moves| written.states().map(|it| (it, written.missing(moves, it))));
    let mut gaps: Vec<(StateId, SymbolSet)> =
        gaps.filter(|(_, missing)| !missing.is_empty()).collect();
    let has_dead = !gaps.is_empty();
    if has_dead && show_dead {
        let (to, name) = (written.states().end, written.unused_name("dead"));
        gaps.push((to, written.definition().alphabet.symbols.clone()));
        let arrow = |(from, missing)| Arrow {
            from,
            to,
            label: speller.display(&missing),
            ..Arrow::default()
        };
        arrows.extend(gaps.into_iter().map(arrow));
        nodes.push(Node { label: name.clone(), is_dead: true, ..Node::default() });
        states.push(DiagramState { name, span: None, group: None });
    }
    Ok(Drawing {
        diagram: Diagram { name: name.into(), nodes, arrows, alphabet: None },
        states,
        has_dead,
    })
}

/// For each state that has an equivalent, the number of its group.
fn shared_groups(written: &Written, effort: &Effort) -> Vec<Option<u32>> {
    let classes = written.classes(effort).unwrap_or_else(|| vec![None; written.states().len()]);
    let mut numbers = FxHashMap::default();
    let number = |class: &Option<u32>| {
        let class = class.filter(|_| classes.iter().filter(|&other| other == class).count() > 1)?;
        let next = numbers.len() as u32;
        Some(*numbers.entry(class).or_insert(next))
    };
    classes.iter().map(number).collect()
}

/// One for each pair of states, with the labels of all transitions between them.
fn arrows(written: &Written, speller: &Speller) -> Vec<Arrow> {
    let (graph, is_spec) = (&written.machine.graph, written.syntax().is_some());
    let mut places = FxHashMap::default();
    let mut pairs: Vec<(Arrow, Vec<SymbolSet>, Vec<String>)> = Vec::new();
    for (at, transition) in graph.transitions.iter().enumerate() {
        let (from, to) = (transition.from, transition.to);
        let place = *places.entry((from, to)).or_insert(pairs.len());
        if place == pairs.len() {
            pairs.push((Arrow { from, to, ..Arrow::default() }, Vec::new(), Vec::new()));
        }
        let (_, sets, texts) = &mut pairs[place];
        match &graph.labels[transition.label as usize] {
            Term::Symbol(symbol) => sets.push(symbol.clone().into()),
            Term::Any => sets.push(written.definition().alphabet.symbols.clone()),
            Term::Text(text) if text.chars().count() == 1 => {
                sets.push(nerode_automata::Symbol::named(text).into())
            }
            Term::Text(text) if text.is_empty() => texts.push("ε".into()),
            Term::Concat(parts) if parts.is_empty() => texts.push("ε".into()),
            Term::Symbols(set) if !is_spec => sets.push(SymbolSet::clone(set)),
            term if !is_spec => texts.push(speller.term(term)),
            _ => texts.push(one_line(written, at)),
        }
    }
    let label = |(arrow, sets, mut texts): (Arrow, Vec<SymbolSet>, Vec<String>)| {
        texts.dedup();
        let symbols = (!sets.is_empty()).then(|| speller.display(&SymbolSet::union_of(&sets)));
        Arrow { label: symbols.into_iter().chain(texts).collect::<Vec<_>>().join(", "), ..arrow }
    };
    pairs.into_iter().map(label).collect()
}

fn one_line(written: &Written, transition: usize) -> String {
    let source = &written.spec().text()[written.machine.label_span(transition)];
    shorten(&source.lines().map(str::trim).collect::<Vec<_>>().join(" "), LONGEST_LABEL)
}
