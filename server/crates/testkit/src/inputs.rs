//! Short ways to write the inputs of tests.

use nerode_automata::{
    Algorithm, Budget, Dfa, Machine, Symbol, SymbolSet, Term, Transition, Word, learn,
};

/// The symbols with these names.
pub fn set(names: &[&str]) -> SymbolSet {
    word(names).into_iter().collect()
}

/// The characters of a class such as `[a-z]`.
pub fn class(pattern: &str) -> SymbolSet {
    from_regex(pattern, &SymbolSet::all_chars()).single_symbols().unwrap()
}

/// The symbols with these names, in turn.
pub fn word(names: &[&str]) -> Word {
    names.iter().map(|name| Symbol::named(name)).collect()
}

/// A text as a word.
pub fn chars(text: &str) -> Word {
    text.chars().map(Symbol::Char).collect()
}

/// Every word up to a length: the shorter first, and then in the order of the symbols.
pub fn words<T: Clone>(symbols: &[T], length: u32) -> impl Iterator<Item = Vec<T>> {
    let base = symbols.len();
    (0..=length).flat_map(move |length| {
        let digit = move |number: usize, place| symbols[number / base.pow(place) % base].clone();
        (0..base.pow(length))
            .map(move |number| (0..length).rev().map(|at| digit(number, at)).collect())
    })
}

/// The term of a regex.
pub fn regex(pattern: &str) -> Term {
    Term::from_regex(&regex_syntax::parse(pattern).unwrap())
}

/// The term of a machine. A transition is its source, an index into `labels`, and its target.
pub fn machine(
    states: u32,
    starts: impl IntoIterator<Item = u32>,
    accepting: impl IntoIterator<Item = u32>,
    labels: impl IntoIterator<Item = Term>,
    transitions: impl IntoIterator<Item = (u32, u32, u32)>,
) -> Term {
    let transition = |(from, label, to)| Transition { from, label, to };
    let machine = Machine {
        states,
        starts: Vec::from_iter(starts),
        accepting: Vec::from_iter(accepting),
        labels: Vec::from_iter(labels),
        transitions: transitions.into_iter().map(transition).collect(),
    };
    Term::Machine(machine.into())
}

/// What the product learns from a term.
pub fn learned(term: &Term, alphabet: &SymbolSet) -> Dfa {
    learn(term, alphabet, &[], Algorithm::Fast, &Budget::default()).unwrap().dfa
}

/// What the product learns from a regex.
pub fn from_regex(pattern: &str, alphabet: &SymbolSet) -> Dfa {
    learned(&regex(pattern), alphabet)
}

/// `(open (read | write)* close)*`
pub fn session() -> Dfa {
    let one_of = |names: &[&str]| Term::symbols(set(names));
    let once =
        vec![one_of(&["open"]), one_of(&["read", "write"]).repeat(0, None), one_of(&["close"])];
    learned(&Term::Concat(once).repeat(0, None), &set(&["open", "close", "read", "write"]))
}

/// A long text: `line(0)`, `line(1)` and so on, each with a line end.
pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}
