//! Symbols, words and sets of symbols, as a person would write them.

mod shown;
mod term;

use std::cell::OnceCell;

use nerode_automata::{Symbol, SymbolSet};

use crate::join;
use crate::pattern::{ClassSpeller, has_few_chars, without_brackets};
use crate::quote::{is_bare_name, quote_name, spell_name, spell_string};

pub use shown::{Shown, read_display};
use term::Binding;

/// In display text, the whole alphabet.
const ANY: &str = "any";
/// In display text, what comes before the symbols that a label lacks.
const ANY_BUT: &str = "any but ";

/// Spells symbols for one place in a spec, or for a reader.
///
/// ```
/// use nerode_automata::{Symbol, SymbolSet};
/// use nerode_notation::Speller;
///
/// let unicode = SymbolSet::all_chars();
/// let speller = Speller::new(&unicode);
/// assert_eq!(speller.word(&[Symbol::Char('a'), Symbol::Char('\n')]), r#""a\n""#);
/// assert_eq!(speller.label(&unicode.difference(&Symbol::Char('\n').into())), r"[^\n]");
/// ```
pub struct Speller<'a> {
    alphabet: &'a SymbolSet,
    is_bare: Box<dyn Fn(&str) -> bool + 'a>,
    written_classes: Vec<&'a str>,
    named_sets: Vec<(&'a str, SymbolSet)>,
    classes: OnceCell<ClassSpeller>,
}

/// One entry of a list of symbols.
enum Item {
    Symbol(Symbol),
    Class(String),
}

/// The shortest way to give a set.
enum Form {
    Any,
    Only(Vec<Item>),
    AnyBut(Vec<Item>),
}

impl<'a> Speller<'a> {
    /// For text that follows [`Self::alphabet_line`], with no definition in scope.
    pub fn new(alphabet: &'a SymbolSet) -> Self {
        let lists_chars = has_few_chars(alphabet);
        Self {
            alphabet,
            is_bare: Box::new(move |name| {
                let symbol = Symbol::named(name);
                (lists_chars || matches!(symbol, Symbol::Event(_))) && alphabet.contains(&symbol)
            }),
            written_classes: Vec::new(),
            named_sets: Vec::new(),
            classes: OnceCell::new(),
        }
    }

    /// Says which names mean their symbol when bare: the alphabet lists them by name, and no
    /// definition has them. Reserved words and odd spellings are quoted regardless.
    pub fn with_bare_names(self, is_bare: impl Fn(&str) -> bool + 'a) -> Self {
        Self { is_bare: Box::new(is_bare), ..self }
    }

    /// Quotes any symbol with the name of this definition, which the bare name would mean.
    pub fn avoiding(self, definition: &'a str) -> Self {
        let is_bare = self.is_bare;
        Self { is_bare: Box::new(move |name| name != definition && is_bare(name)), ..self }
    }

    /// Prefers classes that the spec wrote, given as source with their brackets.
    pub fn with_classes(mut self, classes: impl IntoIterator<Item = &'a str>) -> Self {
        self.written_classes.extend(classes);
        self
    }

    /// In source, writes `definition` for exactly this set.
    pub fn with_named_set(mut self, definition: &'a str, set: SymbolSet) -> Self {
        self.named_sets.push((definition, set));
        self
    }

    /// A symbol as an expression: `open`, `'SYN+ACK'`, `"+"`.
    pub fn symbol(&self, symbol: &Symbol) -> String {
        let name = symbol.to_string();
        match symbol {
            _ if is_bare_name(&name) && (self.is_bare)(&name) => name,
            Symbol::Char(_) => spell_string(&name),
            Symbol::Event(_) => quote_name(&name),
        }
    }

    /// A word as an expression: `"abb"`, `open close`, `""`.
    pub fn word(&self, word: &[Symbol]) -> String {
        let is_char = |symbol: &Symbol| matches!(symbol, Symbol::Char(_));
        let string =
            |run: &[Symbol]| spell_string(&run.iter().map(Symbol::to_string).collect::<String>());
        if word.iter().all(is_char) {
            return string(word);
        }
        let runs = word.chunk_by(|a, b| is_char(a) && is_char(b));
        join(runs.map(|run| if let [only] = run { self.symbol(only) } else { string(run) }), " ")
    }

    /// [`Self::word`], with the middle of a very long word left out.
    pub fn short_word(&self, word: &[Symbol]) -> String {
        let has_events = word.iter().any(|symbol| matches!(symbol, Symbol::Event(_)));
        let (most, end) = if has_events { (40, 8) } else { (120, 30) };
        if word.len() <= most {
            return self.word(word);
        }
        let (head, tail) = (self.word(&word[..end]), self.word(&word[word.len() - end..]));
        format!("{head} … {tail} ({} symbols)", word.len())
    }

    /// A set as the labels of a transition: `a, b`, `[a-z]`, `.`, `. - close`.
    pub fn label(&self, set: &SymbolSet) -> String {
        self.alternatives(set).join(", ")
    }

    /// A set as an expression: `a | b`, `[a-z]`, `.`, `. - close`. It may need parentheses.
    pub fn expression(&self, set: &SymbolSet) -> String {
        self.alternatives(set).join(" | ")
    }

    /// A set for a picture, a table or a message: `a, b`, `SYN+ACK`, `\w`, `any`, `any but close`.
    /// It is one line with no control characters, and quotes only what could be misread.
    pub fn display(&self, set: &SymbolSet) -> String {
        let list = |items: Vec<Item>| {
            let text = |item| match item {
                Item::Symbol(symbol) => display_symbol(&symbol),
                Item::Class(class) => without_brackets(&class).to_owned(),
            };
            join(items.into_iter().map(text), ", ")
        };
        match self.form(set) {
            Form::Any => ANY.into(),
            Form::Only(items) if items.is_empty() => "∅".into(),
            Form::Only(items) => list(items),
            Form::AnyBut(items) => format!("{ANY_BUT}{}", list(items)),
        }
    }

    /// The statement that declares the alphabet, unless it is the one that needs none. A long one
    /// has several lines.
    pub fn alphabet_line(&self) -> Option<String> {
        if *self.alphabet == SymbolSet::all_chars() {
            return None;
        }
        let items = alphabet_items(self.alphabet, &self.written_classes, alphabet_item);
        let line = format!("alphabet {{ {} }}", items.join(", "));
        Some(match items.len() {
            0 => "alphabet {}".into(),
            _ if line.chars().count() <= 100 => line,
            _ => format!("alphabet {{\n  {},\n}}", items.join(",\n  ")),
        })
    }

    /// A set as expressions, of which it is the union.
    pub fn alternatives(&self, set: &SymbolSet) -> Vec<String> {
        self.alternatives_with_binding(set).0
    }

    fn alternatives_with_binding(&self, set: &SymbolSet) -> (Vec<String>, Binding) {
        if let Some((name, _)) = self.named_sets.iter().find(|(_, named)| named == set) {
            return (vec![(*name).into()], Binding::Atom);
        }
        let list = |items: Vec<Item>| {
            items.into_iter().map(|item| match item {
                Item::Symbol(symbol) => self.symbol(&symbol),
                Item::Class(class) => class,
            })
        };
        let except = |others: String| (vec![format!(". - {others}")], Binding::Difference);
        match self.form(set) {
            Form::Any => (vec![".".into()], Binding::Atom),
            Form::Only(items) if items.is_empty() => (vec!["nothing".into()], Binding::Atom),
            Form::Only(items) if items.len() == 1 => (list(items).collect(), Binding::Atom),
            Form::Only(items) => (list(items).collect(), Binding::Union),
            Form::AnyBut(items) if items.len() == 1 => except(join(list(items), "")),
            Form::AnyBut(items) => except(format!("({})", join(list(items), " | "))),
        }
    }

    /// Whether a set is given by what it lacks, as in `any but close`.
    pub fn negates(&self, set: &SymbolSet) -> bool {
        matches!(self.form(set), Form::AnyBut(_))
    }

    fn form(&self, set: &SymbolSet) -> Form {
        if set.len() > 3 && set == self.alphabet {
            return Form::Any;
        }
        let items = self.items(set);
        let has_most_events = 2 * set.events().len() >= self.alphabet.events().len();
        if has_most_events && (items.len() > 4 || set.char_count() > 0x10_0000 && items.len() > 1) {
            let others = self.items(&self.alphabet.difference(set));
            if !others.is_empty() && 2 * others.len() <= items.len() {
                return Form::AnyBut(others);
            }
        }
        Form::Only(items)
    }

    fn items(&self, set: &SymbolSet) -> Vec<Item> {
        let is_list = match set.char_count() {
            0 | 1 => true,
            count if has_few_chars(self.alphabet) => count < 4 * set.ranges().len(),
            count => count == 2 && set.ranges().flatten().all(|c| (self.is_bare)(&c.to_string())),
        };
        if is_list {
            return set.iter().map(Item::Symbol).collect();
        }
        let speller = || ClassSpeller::new(self.alphabet.chars(), &self.written_classes);
        let class = self.classes.get_or_init(speller).spell(set);
        [Item::Class(class)].into_iter().chain(set.event_symbols().map(Item::Symbol)).collect()
    }
}

/// A symbol as an item of an `alphabet` statement.
pub fn alphabet_item(symbol: &Symbol) -> String {
    match (symbol, symbol.to_string()) {
        (Symbol::Char(_), name) if !is_bare_name(&name) => spell_string(&name),
        (_, name) => spell_name(&name).into_owned(),
    }
}

/// A symbol as [`Speller::display`] shows it.
pub fn display_symbol(symbol: &Symbol) -> String {
    let name = symbol.to_string();
    let is_plain = !matches!(&*name, "" | ANY | "ε" | "λ" | "∅" | ".")
        && !name.starts_with([' ', '[', '\''])
        && !name.starts_with(ANY_BUT)
        && !name.ends_with(' ')
        && !name.contains(", ")
        && name != ","
        && quote_name(&name).len() == name.len() + 2;
    if is_plain { name } else { quote_name(&name) }
}

/// An alphabet as display text that means the same whatever the alphabet.
pub fn display_alphabet(alphabet: &SymbolSet) -> String {
    alphabet_items(alphabet, &[], display_symbol).join(", ")
}

/// Each symbol of an alphabet, with one class for its characters if there are many.
fn alphabet_items(
    alphabet: &SymbolSet,
    written: &[&str],
    spell: fn(&Symbol) -> String,
) -> Vec<String> {
    if has_few_chars(alphabet) {
        return alphabet.iter().map(|symbol| spell(&symbol)).collect();
    }
    let class = ClassSpeller::new(SymbolSet::all_chars(), written).spell(alphabet);
    [class].into_iter().chain(alphabet.event_symbols().map(|event| spell(&event))).collect()
}
