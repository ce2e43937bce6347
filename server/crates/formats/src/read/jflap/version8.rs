//! The files of JFLAP 8, in which each part of a formal definition is a `<structure>`.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::machine::{Automaton, Kind, Reference, State, Transition};
use super::symbols::Symbols;
use super::xml::{child, child_content, children, content, required, tag};
use super::{expression, other_type};
use crate::read::{Drawing, Problem, ReadOptions};

/// The output for a state's id and an input, which is empty in a Moore machine.
type Outputs = FxHashMap<(String, String), String>;

pub(super) fn read(root: Node, options: &ReadOptions) -> Result<Drawing, Problem> {
    // The definition comes wrapped in its layout.
    let mut definition = root;
    while matches!(type_of(definition), "editor_panel" | "transition_graph" | "block_tm_graph") {
        definition = required(definition, "structure", "structure")?;
    }
    let symbols = Symbols::new(members(definition, "input_alph").map(content));
    let kind = match type_of(definition) {
        "fsa" => Kind::Acceptor,
        "mealy_machine" => Kind::Mealy,
        "moore_machine" => Kind::Moore,
        "regex" => {
            let written = members(definition, "exp").next();
            let span = written.map_or(tag(definition), |written| written.range().into());
            let text = written.map(content).unwrap_or_default();
            return expression::read(&text, Some(&symbols), span, options);
        }
        name => return Err(other_type(name, tag(definition))),
    };
    let outputs = members(definition, "output_set").map(output).collect::<Result<Outputs, _>>()?;
    let transitions = members(definition, "transition_set").map(|node| transition(node, &outputs));
    let automaton = Automaton {
        kind,
        span: tag(definition),
        symbols: Some(symbols),
        states: states(definition, &outputs)?,
        transitions: transitions.collect::<Result<_, _>>()?,
    };
    automaton.read(options)
}

fn states(definition: Node, outputs: &Outputs) -> Result<Vec<State>, Problem> {
    let state = |node| {
        let id = id(node)?.id;
        Ok(State {
            name: child_content(node, "name"),
            is_initial: false,
            is_final: false,
            output: outputs.get(&(id.clone(), String::new())).cloned().unwrap_or_default(),
            span: tag(node),
            id,
        })
    };
    let mut states = members(definition, "state_set").map(state).collect::<Result<Vec<_>, _>>()?;
    let numbers = State::numbers(&states)?;
    let marked = |part| -> Result<Vec<_>, Problem> {
        // With no start state, the element is there but empty.
        let nodes = members(definition, part).filter(|node| node.first_element_child().is_some());
        nodes.map(|node| id(node)?.resolve(&numbers)).collect()
    };
    let (initial, accepting) = (marked("start_state")?, marked("final_states")?);
    initial.into_iter().for_each(|state| states[state as usize].is_initial = true);
    accepting.into_iter().for_each(|state| states[state as usize].is_final = true);
    Ok(states)
}

fn transition(node: Node, outputs: &Outputs) -> Result<Transition, Problem> {
    let (from, label) = (id(required(node, "transition", "from")?)?, child_content(node, "input"));
    Ok(Transition {
        to: id(required(node, "transition", "to")?)?,
        output: outputs.get(&(from.id.clone(), label.clone())).cloned().unwrap_or_default(),
        span: child(node, "input").map_or(tag(node), |input| input.range().into()),
        from,
        label,
    })
}

fn output(node: Node) -> Result<((String, String), String), Problem> {
    let state = id(required(node, "output", "state")?)?;
    Ok(((state.id, child_content(node, "input")), child_content(node, "output")))
}

fn id(state: Node) -> Result<Reference, Problem> {
    required(state, "state", "id").map(Reference::new)
}

fn type_of<'a>(structure: Node<'a, '_>) -> &'a str {
    structure.attribute("type").unwrap_or_default()
}

/// The elements in the definition's part of this type.
fn members<'a>(definition: Node<'a, 'a>, part: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    let parts = children(definition, "structure").filter(move |&node| type_of(node) == part);
    parts.flat_map(|part| part.children()).filter(Node::is_element)
}
