//! JFLAP's XML: finite automata, Mealy and Moore machines, and regular expressions.

use nerode_automata::{StateId, SymbolSet, Term};
use nerode_syntax::{Span, cite};
use roxmltree::{Document, Node};
use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::{Builder, exchange};
use super::{Drawing, Labels, Problem, ReadOptions, Reader, jflap_expression, label};

pub(super) const READER: Reader = Reader { name: "JFLAP", extensions: &["jff"], parse };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Acceptor,
    Mealy,
    Moore,
}

fn parse(text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
    let document = Document::parse(text).map_err(|error| malformed(text, &error))?;
    let root = document.root_element();
    let Some(type_node) = child(root, "type").filter(|_| root.has_tag_name("structure")) else {
        return Err(Problem::new(
            tag(root),
            "this is not a JFLAP file: it has no `<structure>` with a `<type>`",
        ));
    };
    let other = |name: &str| {
        Err(Problem::new(
            type_node.range(),
            format!("this JFLAP file holds {name}, not a finite automaton"),
        ))
    };
    let kind = match content(type_node).trim() {
        "fa" => Kind::Acceptor,
        "mealy" => Kind::Mealy,
        "moore" => Kind::Moore,
        "re" => {
            let expression = child(root, "expression").unwrap_or(type_node);
            let text = child_content(root, "expression");
            return jflap_expression::read(&text, expression.range().into(), options);
        }
        "pda" => return other("a pushdown automaton (`pda`)"),
        "turing" | "turingbb" => return other("a Turing machine (`turing`)"),
        "grammar" => return other("a grammar"),
        name => return other(&cite(name)),
    };
    machine(child(root, "automaton").unwrap_or(root), kind, options)
}

fn machine(automaton: Node, kind: Kind, options: &ReadOptions) -> Result<Drawing, Problem> {
    let mut builder = Builder::default();
    let (mut states, mut outputs) = (FxHashMap::default(), Vec::new());
    for node in children(automaton, "state") {
        let id = node.attribute("id").map(str::trim);
        let id = id.ok_or_else(|| Problem::new(tag(node), "this state has no `id`"))?;
        let name = node.attribute("name").filter(|name| !name.trim().is_empty());
        let state =
            builder.add_state(name.map_or_else(|| format!("q{id}"), String::from), tag(node));
        if states.insert(id, state).is_some() {
            return Err(Problem::new(tag(node), format!("two states have the id {}", cite(id))));
        }
        builder.starts.extend(child(node, "initial").and(Some(state)));
        builder.accepting.extend(child(node, "final").and(Some(state)));
        outputs.push(child_content(node, "output"));
    }
    match &options.start {
        _ if states.is_empty() => {
            return Err(Problem::new(tag(automaton), "the automaton has no states"));
        }
        Some(start) => builder.start_at(start)?,
        None if builder.starts.len() == 1 => {}
        None => {
            let (count, choices) = match builder.starts.len() {
                0 => ("no", builder.state_list(0..)),
                _ => ("more than one", builder.state_list(builder.starts.iter().copied())),
            };
            return Err(Problem::new(
                tag(automaton),
                format!("the automaton has {count} initial state"),
            )
            .with_help(format!("mark one in JFLAP, or pass `--start` and {choices}")));
        }
    }

    let reads: Vec<String> =
        children(automaton, "transition").map(|node| child_content(node, "read")).collect();
    let letters: FxHashSet<&str> = reads.iter().map(String::as_str).collect();
    let mut seen = FxHashSet::default();
    for (node, read) in children(automaton, "transition").zip(&reads) {
        let (from, to) = (end(node, "from", &states)?, end(node, "to", &states)?);
        let span = child(node, "read").map_or(tag(node), |read| read.range().into());
        let terms = match (kind, options.labels) {
            (Kind::Acceptor, None | Some(Labels::Sequence)) => vec![as_jflap_reads(read, span)?],
            (Kind::Acceptor, Some(reading)) => label::read(read, reading, span)?,
            _ if read.is_empty() => return Err(Problem::new(span, "this transition has no input")),
            (_, reading) => {
                let written = child_content(node, "transout");
                let output = if kind == Kind::Mealy { &written } else { &outputs[to as usize] };
                let is_list = reading == Some(Labels::List);
                let inputs = if is_list { label::list(read, span)? } else { vec![read.as_str()] };
                inputs.iter().map(|input| exchange(input, output)).collect()
            }
        };
        let warning = match (kind, options.labels) {
            _ if !seen.insert(read) => None,
            (_, None) => doubt(read, kind, &letters, span),
            (Kind::Acceptor, Some(Labels::List)) => doubt_in_list(read, &letters, span),
            _ => None,
        };
        warning.into_iter().for_each(|warning| builder.warn(warning));
        for term in terms {
            let label = builder.label(term);
            builder.connect(from, label, to, span)?;
        }
    }
    match kind {
        Kind::Acceptor => {}
        Kind::Mealy => builder.accept_all(),
        Kind::Moore => builder.announce_outputs(&outputs)?,
    }
    Ok(builder.finish())
}

fn end(
    transition: Node,
    name: &str,
    states: &FxHashMap<&str, StateId>,
) -> Result<StateId, Problem> {
    let Some(node) = child(transition, name) else {
        return Err(Problem::new(tag(transition), format!("this transition has no `<{name}>`")));
    };
    let id = content(node);
    let missing = || Problem::new(node.range(), format!("no state has the id {}", cite(&id)));
    states.get(id.trim()).copied().ok_or_else(missing)
}

/// The range at a label's first `[`, which is all that JFLAP sees of such a label.
fn first_range(read: &str) -> Option<(char, char)> {
    let mut chars = read.split_once('[')?.1.chars();
    let (first, dash, last) = (chars.next()?, chars.next()?, chars.next()?);
    (dash == '-').then_some((first, last))
}

fn as_jflap_reads(read: &str, span: Span) -> Result<Term, Problem> {
    match first_range(read) {
        Some((first, last)) if first <= last => {
            Ok(Term::symbols(SymbolSet::from_ranges([first..=last])))
        }
        Some(_) => Err(Problem::new(span, format!("the range in {} runs backwards", cite(read)))),
        None => Ok(label::sequence(read)),
    }
}

/// A label that JFLAP reads otherwise than its author may have meant. `labels` are all in the file.
fn doubt(read: &str, kind: Kind, labels: &FxHashSet<&str>, span: Span) -> Option<Problem> {
    let (cited, length) = (cite(read), read.chars().count());
    let is_known = |c: char| "abcdxyz0123456789".contains(c) || labels.contains(&*c.to_string());
    let in_turn = format!("{cited} is read as {length} characters in turn, as JFLAP does");
    let (message, help) = match first_range(read) {
        _ if kind != Kind::Acceptor && (length < 2 || !read.contains(',')) => return None,
        _ if kind != Kind::Acceptor => (
            format!("{cited} is read as one input"),
            "if it is a list of inputs, pass `--labels list`",
        ),
        Some(_) if length == 5 && read.starts_with('[') && read.ends_with(']') => return None,
        Some((first, last)) => (
            format!(
                "{cited} is read as `[{first}-{last}]`, since JFLAP looks only at the first range"
            ),
            "draw one transition for each range, or pass `--labels list` to read the whole class",
        ),
        None if length == 1 && label::is_empty_word(read) => (
            format!("{cited} is read as a character, as JFLAP does"),
            "for the empty word, leave the label empty in JFLAP, or pass `--labels list`",
        ),
        None if read == " " => (
            "this label is read as a space, as JFLAP does".into(),
            "for the empty word, leave the label empty in JFLAP",
        ),
        None if length < 2 => return None,
        None if read.contains(',') => (
            in_turn,
            "for a choice of symbols, draw one transition for each, or pass `--labels list`",
        ),
        None if read.trim() != read => {
            (in_turn, "to drop the blanks around it, pass `--labels event`")
        }
        None if read.contains(['|', '+', '*', '/', '-', ' '])
            && read.contains(char::is_alphanumeric) =>
        {
            (in_turn, "JFLAP has no operators in labels; if it is one name, pass `--labels event`")
        }
        None if read.chars().all(is_known) || !read.contains(char::is_alphabetic) => return None,
        None => (in_turn, "if it is the name of one event, pass `--labels event`"),
    };
    Some(Problem::new(span, message).with_help(help))
}

/// A name in a list that is spelled with the file's own characters, as `ab` or `a+b` are. One
/// `--labels list` covers a whole folder, in which not every author meant lists.
fn doubt_in_list(read: &str, labels: &FxHashSet<&str>, span: Span) -> Option<Problem> {
    let is_known = |c: char| "|+*/- ".contains(c) || labels.contains(&*c.to_string());
    let is_doubtful = |name: &&str| name.chars().count() > 1 && name.chars().all(is_known);
    let name = label::list(read, span).ok()?.into_iter().find(is_doubtful)?;
    let help = "for a choice, write commas; for characters in turn, leave out `--labels list`";
    Some(Problem::new(span, format!("{} is read as one event", cite(name))).with_help(help))
}

fn children<'a, 'text>(node: Node<'a, 'text>, name: &str) -> impl Iterator<Item = Node<'a, 'text>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn child<'a, 'text>(node: Node<'a, 'text>, name: &str) -> Option<Node<'a, 'text>> {
    children(node, name).next()
}

fn content(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

fn child_content(node: Node, name: &str) -> String {
    child(node, name).map(content).unwrap_or_default()
}

/// An element's opening tag.
fn tag(node: Node) -> Span {
    let range = node.range();
    (range.start..node.first_child().map_or(range.end, |child| child.range().start)).into()
}

fn malformed(text: &str, error: &roxmltree::Error) -> Problem {
    use roxmltree::Error::{DtdDetected, UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, DtdDetected) {
        let span = Span::at(text.find("<!DOCTYPE").unwrap_or(0) as u32);
        return Problem::new(
            span,
            "a JFLAP file has no `<!DOCTYPE>`, and its entities are not expanded",
        );
    }
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        return Problem::new(Span::at(text.trim_end().len() as u32), "the XML ends too early");
    }
    let place = error.pos();
    let line: usize = text.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
    let column: usize = text[line..].chars().take(place.col as usize - 1).map(char::len_utf8).sum();
    let reason = error.to_string().replace(&format!(" at {place}"), "");
    Problem::new(Span::at((line + column) as u32), format!("this is not well-formed XML: {reason}"))
}
