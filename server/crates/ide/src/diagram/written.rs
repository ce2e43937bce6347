//! The drawing of a machine as it is written, with its dead, unreachable and equivalent states marked.

use nerode_analysis::{Effort, MachineAnalysis};
use nerode_automata::StateId;
use nerode_formats::{Arrow, Diagram, Node};
use rustc_hash::FxHashMap;

use super::{DiagramState, Drawing};

pub(super) fn draw(
    machine: &MachineAnalysis,
    name: &str,
    show_dead: bool,
    effort: &Effort,
) -> Drawing {
    let (written, walker) = (machine.written, &machine.walker);
    let Diagram { name, mut nodes, mut arrows, .. } = machine.diagram(name);
    arrows.dedup_by(|later, first| {
        let is_parallel = (first.from, first.to) == (later.from, later.to);
        first.label.extend(is_parallel.then(|| format!(", {}", later.label)));
        is_parallel
    });
    let (groups, live) = (shared_groups(machine, effort), walker.live_states());
    let mut states = Vec::new();
    for (state, node) in written.states().zip(&mut nodes) {
        let group = groups[state as usize];
        let unreachable = (!walker.is_reachable(state)).then(|| "unreachable".into());
        let classes = group.map(|group| format!("group-{group}")).into_iter().chain(unreachable);
        (node.class, node.is_dead) = (Vec::from_iter(classes).join(" "), !live[state as usize]);
        states.push(DiagramState {
            name: node.label.clone(),
            span: Some(written.state_span(state)),
            group,
        });
    }

    let gaps = written.states().map(|state| (state, machine.missing(state)));
    let mut gaps =
        Vec::from_iter(gaps.filter(|(_, it)| walker.is_deterministic() && !it.is_empty()));
    let has_dead = !gaps.is_empty();
    if has_dead && show_dead {
        let (to, name, speller) =
            (nodes.len() as StateId, written.unused_name("dead"), machine.speller());
        gaps.push((to, machine.definition().alphabet.symbols.clone()));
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
    Drawing { diagram: Diagram { name, nodes, arrows, alphabet: None }, states, has_dead }
}

/// For each state that has an equivalent, the number of its group.
fn shared_groups(machine: &MachineAnalysis, effort: &Effort) -> Vec<Option<u32>> {
    let classes =
        machine.classes(effort).unwrap_or_else(|| vec![None; machine.written.state_count()]);
    let mut numbers = FxHashMap::default();
    let number = |class: &Option<u32>| {
        let class = class.filter(|_| classes.iter().filter(|&other| other == class).count() > 1)?;
        let next = numbers.len() as u32;
        Some(*numbers.entry(class).or_insert(next))
    };
    classes.iter().map(number).collect()
}
