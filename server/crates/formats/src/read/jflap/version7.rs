//! The files of JFLAP 4 to 7.

use roxmltree::Node;

use super::machine::{Automaton, Kind, Reference, State, Transition};
use super::xml::{child, child_content, children, content, required, tag};
use super::{expression, other_type};
use crate::read::{Drawing, Problem, ReadOptions};

pub(super) fn read(root: Node, kind: Node, options: &ReadOptions) -> Result<Drawing, Problem> {
    let kind = match content(kind).trim() {
        "fa" => Kind::Acceptor,
        "mealy" => Kind::Mealy,
        "moore" => Kind::Moore,
        "re" => {
            let span = child(root, "expression").unwrap_or(kind).range().into();
            return expression::read(&child_content(root, "expression"), None, span, options);
        }
        name => return Err(other_type(name, kind.range().into())),
    };
    let parent = child(root, "automaton").unwrap_or(root);
    let automaton = Automaton {
        kind,
        span: tag(parent),
        symbols: None,
        states: children(parent, "state").map(state).collect::<Result<_, _>>()?,
        transitions: children(parent, "transition").map(transition).collect::<Result<_, _>>()?,
    };
    automaton.read(options)
}

fn state(node: Node) -> Result<State, Problem> {
    let id =
        node.attribute("id").ok_or_else(|| Problem::new(tag(node), "this state has no `id`"))?;
    Ok(State {
        id: id.trim().into(),
        name: node.attribute("name").unwrap_or_default().into(),
        is_initial: child(node, "initial").is_some(),
        is_final: child(node, "final").is_some(),
        output: child_content(node, "output"),
        span: tag(node),
    })
}

fn transition(node: Node) -> Result<Transition, Problem> {
    Ok(Transition {
        from: Reference::new(required(node, "transition", "from")?),
        to: Reference::new(required(node, "transition", "to")?),
        label: child_content(node, "read"),
        output: child_content(node, "transout"),
        span: child(node, "read").map_or(tag(node), |read| read.range().into()),
    })
}
