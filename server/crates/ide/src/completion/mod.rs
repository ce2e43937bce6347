//! Completion by context. It learns nothing.

mod context;
mod keywords;
mod paths;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use nerode_analysis::{DefinitionId, Item, Spec, WrittenMachine};
use nerode_automata::Symbol;
use nerode_formats::Reader;
use nerode_notation::{quote_name, spell_name};
use nerode_syntax::ast::Function;
use nerode_syntax::{Span, Token, TokenKind, tokens_from};
use rustc_hash::FxHashSet;

use crate::Workspace;
use crate::fuzzy::best_matches;
use context::{Context, Slot};

/// The longest list. Typing on narrows it.
const MOST_ITEMS: usize = 100;

/// What can be typed at a cursor.
#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// The text that an item replaces. It is on one line, and touches the cursor.
    pub span: Span,
    /// The likeliest first.
    pub items: Vec<Completion>,
    /// Whether some were left out, so that the next letter needs a new list.
    pub is_incomplete: bool,
}

/// One way to go on.
#[derive(Clone, Debug)]
pub struct Completion {
    /// What is shown and inserted.
    pub text: String,
    /// What it is.
    pub kind: CompletionKind,
    /// What to insert instead if the editor has snippets, with `$1` and `${2:default}`.
    pub snippet: Option<&'static str>,
    /// A few words about it.
    pub detail: Option<&'static str>,
    /// The comment above a definition, as plain text.
    pub documentation: Option<String>,
}

/// The kinds of [`Completion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A keyword or a reserved word.
    Keyword,
    /// An `@` function.
    Function,
    /// The name of a language.
    Definition,
    /// A state of the machine at the cursor.
    State,
    /// A symbol of the alphabet.
    Symbol,
    /// A file to import.
    File,
    /// A folder on the way to one.
    Folder,
}

/// What fits at `offset` and holds the letters that are typed there.
pub fn completions(spec: &Spec, offset: u32, workspace: &dyn Workspace) -> Completions {
    let Some(context) = context::context(spec, offset) else { return Completions::default() };
    if context.slot == Slot::Path {
        return paths::completions(spec, Span::new(context.word.start, offset), workspace);
    }
    let typed = &spec.text()[Span::new(context.word.start, offset)];
    let (letters, is_quoted) = typed.strip_prefix('\'').map_or((typed, false), |rest| (rest, true));
    let is_import = matches!(context.slot, Slot::ImportedName | Slot::With | Slot::ImportedState);
    let file = is_import.then(|| imported_file(spec, &context, workspace)).flatten();
    let candidates = candidates(spec, &context, file.as_deref());
    let can_be_quoted = |it: &Candidate| matches!(it, Candidate::State(_) | Candidate::Symbol(_));
    let candidates = candidates.filter(|it| !is_quoted || can_be_quoted(it));
    let (chosen, is_incomplete) = best_matches(candidates, Candidate::name, letters, MOST_ITEMS);
    let items = chosen.into_iter().map(|candidate| candidate.completion(spec, is_quoted)).collect();
    // The editor may have added the closing quote.
    let written = &spec.text()[context.word];
    let end = if is_quoted && written.ends_with('\'') { context.word.end } else { offset };
    Completions { span: Span::new(context.word.start, end), items, is_incomplete }
}

/// Cheap to make, since a machine may have a million states.
enum Candidate<'a> {
    Fixed(keywords::Fixed),
    Definition(&'a Spec, DefinitionId),
    State(&'a str),
    Symbol(Cow<'a, str>),
}

impl Candidate<'_> {
    fn name(&self) -> &str {
        match self {
            Candidate::Fixed(fixed) => fixed.text,
            Candidate::Definition(spec, id) => &spec[*id].name,
            Candidate::State(name) => name,
            Candidate::Symbol(name) => name,
        }
    }

    fn completion(self, spec: &Spec, is_quoted: bool) -> Completion {
        let spelled = |name, quote| if quote { quote_name(name) } else { spell_name(name).into() };
        match &self {
            Candidate::Fixed(fixed) => fixed.completion(),
            Candidate::Definition(file, id) => Completion {
                documentation: file.documentation(*id),
                ..plain(self.name().into(), CompletionKind::Definition)
            },
            Candidate::State(name) => plain(spelled(name, is_quoted), CompletionKind::State),
            Candidate::Symbol(name) => {
                let is_ambiguous = spec.definition_named(name).is_some();
                plain(spelled(name, is_quoted || is_ambiguous), CompletionKind::Symbol)
            }
        }
    }
}

fn plain(text: String, kind: CompletionKind) -> Completion {
    Completion { text, kind, snippet: None, detail: None, documentation: None }
}

type Candidates<'a> = Box<dyn Iterator<Item = Candidate<'a>> + 'a>;

/// `file` is the one that the import at the cursor names.
fn candidates<'a>(spec: &'a Spec, context: &Context, file: Option<&'a Spec>) -> Candidates<'a> {
    let start = context.statement.map_or(0, |statement| statement.span.start);
    let machine = match spec.item_at(start) {
        Some(Item::Definition(id)) => spec[id].machine.as_deref(),
        _ => None,
    };
    let foreign = file.filter(|file| file.is_foreign());
    let fixed = |list: &'static [keywords::Fixed]| list.iter().copied().map(Candidate::Fixed);
    let functions = || Function::ALL.map(|it| Candidate::Fixed(keywords::function(it)));
    let names = || symbols(spec, start).chain(above(spec, start));
    let expression = || names().chain(fixed(keywords::NOTHING)).chain(functions());
    match context.slot {
        Slot::Keyword(words) => Box::new(fixed(words)),
        Slot::Line => Box::new(states(machine, Some(context.word)).chain(fixed(keywords::LINES))),
        Slot::State => Box::new(states(machine, Some(context.word))),
        Slot::Label if machine.is_some_and(WrittenMachine::is_dfa_block) => {
            Box::new(expression().chain(fixed(keywords::ELSE)))
        }
        Slot::Label | Slot::Expression => Box::new(expression()),
        Slot::ExpressionOrRelation => Box::new(fixed(keywords::RELATIONS).chain(expression())),
        Slot::Definition => Box::new(above(spec, start)),
        Slot::AlphabetItem => Box::new(symbols(spec, start)),
        Slot::ImportOption => {
            let others = tokens(spec, context).skip_while(|token| token.kind != TokenKind::String);
            let others = others.filter(|token| token.span != context.word);
            let given: Vec<&str> = others.map(|token| &spec.text()[token.span]).collect();
            Box::new(fixed(keywords::IMPORT_OPTIONS).filter(move |it| !given.contains(&it.name())))
        }
        Slot::ImportedName if let Some(file) = file => importable(spec, context, file),
        Slot::ImportedState => {
            let only = foreign.and_then(|file| file[DefinitionId(0)].machine.as_deref());
            Box::new(states(only, None))
        }
        Slot::With if foreign.is_some() => Box::new(fixed(keywords::WITH)),
        Slot::ImportedName | Slot::Path | Slot::With => Box::new(std::iter::empty()),
    }
}

/// The nearest first.
fn above(spec: &Spec, offset: u32) -> impl Iterator<Item = Candidate<'_>> {
    let count = spec.definitions_above(offset).len() as u32;
    (0..count).rev().map(|index| Candidate::Definition(spec, DefinitionId(index)))
}

fn symbols(spec: &Spec, offset: u32) -> impl Iterator<Item = Candidate<'_>> {
    let listed = &spec.alphabet_at(offset).listed;
    let events = listed.events().iter().map(|event| Cow::Borrowed(&**event));
    let characters = listed.iter().take_while(|symbol| matches!(symbol, Symbol::Char(_)));
    events.chain(characters.map(|character| character.to_string().into())).map(Candidate::Symbol)
}

/// All but one that exists only because it is being typed, as `word`.
fn states(
    machine: Option<&WrittenMachine>,
    word: Option<Span>,
) -> impl Iterator<Item = Candidate<'_>> {
    machine.into_iter().flat_map(move |machine| {
        let known = machine.states().filter(move |&state| Some(machine.state_span(state)) != word);
        known.map(|state| Candidate::State(machine.state_name(state)))
    })
}

/// The tokens of the cursor's statement. The parser gives up on an import that lacks a name.
fn tokens<'a>(spec: &'a Spec, context: &Context) -> impl Iterator<Item = Token> + use<'a> {
    let span = context.statement.map(|statement| statement.span).unwrap_or_default();
    tokens_from(spec.text(), span.start).take_while(move |token| token.span.end <= span.end)
}

fn imported_file(spec: &Spec, context: &Context, workspace: &dyn Workspace) -> Option<Arc<Spec>> {
    let path = tokens(spec, context).find(|token| token.kind == TokenKind::String)?;
    let path = spec.source().import_path(&spec.text()[path.span])?;
    let file = workspace.store().open(&path, workspace).ok()?;
    // A file that marks no start is refused. Any start will do to list its states.
    let refusal = file.diagnostics().iter().find(|found| found.is_error());
    let remedy = Reader::for_path(&path).zip(refusal.and_then(|error| error.remedies.first()));
    let reread = |(reader, options)| Spec::foreign(Arc::clone(file.source()), reader, options);
    remedy.map(reread).or(Some(file))
}

/// The definitions of `file` that the import at the cursor does not have yet.
fn importable<'a>(spec: &'a Spec, context: &Context, file: &'a Spec) -> Candidates<'a> {
    let others = tokens(spec, context).filter(|token| token.span != context.word);
    let taken: FxHashSet<&str> = others.map(|token| &spec.text()[token.span]).collect();
    let free = file.definitions().filter(move |(_, it)| !taken.contains(&*it.name));
    Box::new(free.map(|(id, _)| Candidate::Definition(file, id)))
}
