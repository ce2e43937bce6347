//! The drawing of a machine as it is written. Its nodes have the numbers of its states.

use nerode_analysis::{Analysis, DefinitionId, Effort, Failure};
use nerode_automata::{StateId, SymbolSet, Term};
use nerode_formats::{Arrow, Diagram, Node};
use nerode_notation::{Speller, shorten_to_line};
use rustc_hash::FxHashMap;

use super::{DiagramState, Drawing};
use crate::minimal::written_classes;
use crate::states::Written;

const LONGEST_LABEL: usize = 40;

/// A machine of any size as it is written, with nothing learned or marked. Only single symbols share
/// an arrow. `None` if the definition is an expression.
pub fn written_diagram(
    analysis: &Analysis,
    id: DefinitionId,
    effort: &Effort,
) -> Result<Option<Diagram>, Failure> {
    let Some(written) = Written::new(analysis, id, effort)? else { return Ok(None) };
    let accepting = written.accepting();
    let arrows = pairs(&written, &speller(&written))
        .flat_map(|(arrow, labels)| {
            labels.into_iter().map(move |label| Arrow { label, ..arrow.clone() })
        })
        .collect();
    let nodes = written.states().map(|state| plain_node(&written, &accepting, state)).collect();
    let diagram =
        Diagram { name: analysis.spec()[id].name.to_string(), nodes, arrows, alphabet: None };
    Ok(Some(diagram.over(&written.definition().alphabet.symbols)))
}

pub(super) fn draw(
    written: &Written,
    name: &str,
    show_dead: bool,
    effort: &Effort,
) -> Result<Drawing, Failure> {
    let machine = written.machine;
    let speller = speller(written);
    let (walker, accepting) = (written.walker(effort)?, written.accepting());
    let (reachable, groups) = (walker.reachable(), shared_groups(written, effort));
    let node = |state: StateId| {
        let group = groups[state as usize].map(|group| format!("group-{group}"));
        let classes =
            group.into_iter().chain((!reachable[state as usize]).then(|| "unreachable".into()));
        Node {
            is_dead: walker.shortest_word(&[state], |other| accepting[other as usize]).is_none(),
            class: classes.collect::<Vec<_>>().join(" "),
            ..plain_node(written, &accepting, state)
        }
    };
    let state = |state: StateId| DiagramState {
        name: machine.state_name(state).into(),
        span: Some(machine.state_span(state)),
        group: groups[state as usize],
    };
    let mut nodes: Vec<Node> = written.states().map(node).collect();
    let mut states: Vec<DiagramState> = written.states().map(state).collect();
    let join = |(arrow, labels): (Arrow, Vec<String>)| Arrow { label: labels.join(", "), ..arrow };
    let mut arrows: Vec<Arrow> = pairs(written, &speller).map(join).collect();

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

fn speller<'a>(written: &Written<'a>) -> Speller<'a> {
    Speller::new(&written.definition().alphabet.symbols)
        .with_classes(written_classes(written.spec(), written.id))
}

fn plain_node(written: &Written, accepting: &[bool], state: StateId) -> Node {
    Node {
        label: written.machine.state_name(state).into(),
        is_start: written.machine.graph.starts.contains(&state),
        is_accepting: accepting[state as usize],
        ..Node::default()
    }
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

/// An arrow for each pair of states, and the labels of all transitions between them.
fn pairs(written: &Written, speller: &Speller) -> impl Iterator<Item = (Arrow, Vec<String>)> {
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
        (arrow, symbols.into_iter().chain(texts).collect())
    };
    pairs.into_iter().map(label)
}

fn one_line(written: &Written, transition: usize) -> String {
    let source = &written.spec().text()[written.machine.label_span(written.spec(), transition)];
    shorten_to_line(source, LONGEST_LABEL)
}
