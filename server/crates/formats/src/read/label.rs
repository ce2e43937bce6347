//! The readings of a label that all formats share.

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_notation::pattern::parse_class;
use nerode_notation::{Span, cite};

use super::{Labels, Problem, WithRemedies};

/// What a label stands for: any one of these terms.
pub(super) fn read(text: &str, reading: Labels, span: Span) -> Result<Vec<Term>, Problem> {
    let name = |name: &str| match is_empty_word(name) {
        true => Term::EMPTY_WORD,
        false => Term::Symbol(Symbol::named(name)),
    };
    Ok(match reading {
        Labels::Sequence => vec![sequence(text)],
        Labels::Event => vec![name(trim(text))],
        Labels::List => {
            let item = |item| class(item).map_or_else(|| name(item), Term::symbols);
            list(text, span)?.into_iter().map(item).collect()
        }
    })
}

/// The characters of a text in turn.
pub(super) fn sequence(text: &str) -> Term {
    match Symbol::named(text) {
        _ if text.is_empty() => Term::EMPTY_WORD,
        Symbol::Event(_) => Term::Text(text.into()),
        only => Term::Symbol(only),
    }
}

/// Whether a name can only be meant as the empty word: by its letter, or in markup for one.
pub(super) fn is_empty_word(name: &str) -> bool {
    let in_latex = name.strip_prefix('$').and_then(|name| name.strip_suffix('$')).unwrap_or(name);
    matches!(name, "" | "ε" | "ϵ" | "ɛ" | "𝜀" | "𝜖" | "λ" | "𝜆" | "<eps>" | "<epsilon>")
        || matches!(in_latex, r"\epsilon" | r"\varepsilon" | r"\lambda")
}

/// Whether a name is some people's word for the empty word, and other people's symbol.
pub(super) fn suggests_empty_word(name: &str) -> bool {
    let word = name.trim_matches(['$', '\\', '<', '>', '@']);
    let names = ["eps", "epsilon", "varepsilon", "lambda", "Λ"];
    is_empty_word(name) || names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// The characters of a class with a range in it, such as `[0-9]`.
pub(super) fn class(text: &str) -> Option<SymbolSet> {
    let body = text.strip_prefix('[')?.strip_suffix(']')?;
    body.trim_matches('-').contains('-').then(|| parse_class(text))?
}

/// The characters that a label in brackets looks like: `[0-9]`, `[a-zA-Z]`, `[abc]` or `[0,1]`.
pub(super) fn apparent_set(text: &str) -> Option<SymbolSet> {
    let body = text.strip_prefix('[')?.strip_suffix(']')?;
    match body.chars().collect::<Vec<_>>()[..] {
        [first, '-', last] => (first <= last).then(|| SymbolSet::from_ranges([first..=last])),
        _ if body.contains(['[', ']']) || body.len() < 2 => None,
        _ if body.starts_with('^') || body.trim_matches('-').contains('-') => class(text),
        _ => Some(body.chars().filter(|c| !", ".contains(*c)).map(Symbol::Char).collect()),
    }
}

/// Without the blanks around it, unless it is nothing else.
pub(super) fn trim(text: &str) -> &str {
    if text.trim().is_empty() { text } else { text.trim() }
}

/// The names between commas and line ends. A comma in brackets is part of its name, and a comma
/// where a name should begin is that name.
pub(super) fn list(text: &str, span: Span) -> Result<Vec<&str>, Problem> {
    if text.trim().is_empty() {
        return Ok(vec![text]);
    }
    padded_names(text).or_else(|| names_with_a_space(text)).ok_or_else(|| {
        Problem::new(span, format!("the list {} has a comma with no name beside it", cite(text)))
            .with_help("write `ε` for the empty word")
            .with_labels("if this is one name,", Labels::Event)
    })
}

fn padded_names(text: &str) -> Option<Vec<&str>> {
    let mut names = Vec::new();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    while let Some(line) = lines.next() {
        // In `(,)` the brackets are symbols themselves.
        let has_groups = !line.split(',').any(|piece| matches!(piece.trim(), "(" | "[" | "{"))
            && line.matches(['(', '[', '{']).count() == line.matches([')', ']', '}']).count();
        let mut rest = line;
        loop {
            let end = if rest.starts_with(',') { 1 } else { name_end(rest, has_groups) };
            names.push(rest[..end].trim_end());
            match rest[end..].trim_start().strip_prefix(',').map(str::trim_start) {
                None if rest[end..].is_empty() => break,
                Some("") if lines.peek().is_some() => break,
                Some(more) if !more.is_empty() => rest = more,
                _ => return None,
            }
        }
    }
    Some(names)
}

/// A list with no padding, as automata-lib writes it, in which a space is a name: ` ,a`.
fn names_with_a_space(text: &str) -> Option<Vec<&str>> {
    let (before, after) = text.split_once(" ,")?;
    let mut names = match before {
        "" => Vec::new(),
        _ => padded_names(before.strip_suffix(',')?)?,
    };
    names.push(" ");
    names.extend(padded_names(after)?);
    (!after.is_empty() && !before.contains(' ') && !after.contains(' ')).then_some(names)
}

fn name_end(text: &str, has_groups: bool) -> usize {
    let mut depth = 0_usize;
    let is_end = |c| {
        match c {
            '(' | '[' | '{' if has_groups => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    };
    text.find(is_end).unwrap_or(text.len())
}
