//! The minimal form as a spec of its own.

use nerode_automata::{Symbol, Term};
use nerode_formats::{Export, definition_name};
use nerode_notation::{Speller, is_bare_name, state_count};
use nerode_syntax::ast::AlphabetItemKind;
use nerode_syntax::{TokenKind, tokens};
use rustc_hash::FxHashSet;

use super::{MinimalForm, Spellings};
use crate::spec::layout::Tail;
use crate::{Analysis, DefinitionId, Effort, Failure, Item, Spec};

/// A spec that needs no other, whose last definition is the minimal form of `id`. A dead state that
/// was not written is spelled out only if `show_dead`.
pub fn minimal_spec(
    analysis: &Analysis,
    id: DefinitionId,
    show_dead: bool,
    effort: &Effort,
) -> Result<String, Failure> {
    let name = definition_name(&analysis.spec()[id].name);
    let form = MinimalForm::new(analysis, id, effort)?;
    let (spec, dfa) = (&**form.analysis.spec(), &form.learned.dfa);
    let mut spellings = Spellings::of(form.analysis, form.id, effort);
    spellings.named.retain(|(other, _)| *other != name);

    let copied_alphabet = copied_alphabet(spec, form.id);
    let speller = || {
        let speller = match copied_alphabet {
            Some(_) => spec.speller_at(spec[form.id].span.start),
            None => Speller::new(dfa.alphabet()),
        };
        spellings.named.iter().fold(speller.avoiding(&name), |it, (name, _)| it.avoiding(name))
    };
    let (plain, naming) = (spellings.apply_classes(speller()), spellings.apply(speller()));
    let keeps_labels = (copied_alphabet.is_some() || keeps_bare_names(spec, form.id))
        && uses_only(spec, form.id, &spellings);
    let edited = match keeps_labels && !(show_dead && dfa.dead().is_some()) {
        true => form.edited(&name, &naming)?,
        false => None,
    };
    let block = match edited {
        Some(block) => block,
        None => form.fresh(Export { show_dead, ..Export::new(&name, dfa) }, &naming)?,
    };

    let alphabet = copied_alphabet.map(String::from).or_else(|| plain.alphabet_line());
    let mut head = alphabet.map_or(String::new(), |alphabet| alphabet + "\n\n");
    if !spellings.named.is_empty() {
        let names = tokens(&block).filter(|token| token.kind == TokenKind::Name);
        let names: FxHashSet<&str> = names.map(|token| &block[token.span]).collect();
        let used = spellings.named.iter().filter(|(name, _)| names.contains(name));
        let lets: String =
            used.map(|(name, set)| format!("let {name} = {}\n", plain.expression(set))).collect();
        head.extend([&*lets, if lets.is_empty() { "" } else { "\n" }]);
    }
    Ok(assemble(spec, form.id, head, &format!("// {}\n", state_count(dfa)), block))
}

/// A definition as it is written, laid out like its [`minimal_spec`], to compare with that.
pub fn written_spec(analysis: &Analysis, id: DefinitionId) -> String {
    let (spec, id) = analysis.spec().origin(id);
    let Some(statement) = spec.statement(Item::Definition(id)) else { return spec.text().into() };
    let alphabet = (copied_alphabet(spec, id).map(String::from))
        .or_else(|| Speller::new(&spec[id].alphabet.symbols).alphabet_line());
    let head = alphabet.map_or(String::new(), |alphabet| alphabet + "\n\n");
    assemble(spec, id, head, "", spec.text()[statement.span].into())
}

/// `body` between the comments above and beside the definition, with LF line ends.
fn assemble(spec: &Spec, id: DefinitionId, mut head: String, note: &str, body: String) -> String {
    let (text, old) = (spec.text(), spec.statement(Item::Definition(id)));
    let above = old.map_or(&[][..], |old| spec.tree().comments_above(text, old.span.start));
    // The note is there already if the definition came from here.
    let above = above.iter().map(|&comment| &text[comment]).filter(|&it| it != note.trim_end());
    above.for_each(|comment| head.extend([comment, "\n"]));
    // The body may have many megabytes, so it is extended in place.
    let mut out = body;
    out.insert_str(0, &(head + note));
    if let Some(beside) = old.and_then(|old| Tail::after(text, old.span.end).comment) {
        out.extend([" ", &text[beside]]);
    }
    out.push('\n');
    if out.contains('\r') { out.replace("\r\n", "\n").replace('\r', "\n") } else { out }
}

/// The `alphabet` statement in force, if it needs no definition.
fn copied_alphabet(spec: &Spec, id: DefinitionId) -> Option<&str> {
    let statement = spec[id].alphabet.statement?;
    let mut items = spec.tree().alphabet_items(statement).iter();
    (!items.any(|item| matches!(item.kind, AlphabetItemKind::Spread(_))))
        .then(|| &spec.text()[statement])
}

/// Whether a generated `alphabet` line lists by name all that the one in force does.
fn keeps_bare_names(spec: &Spec, id: DefinitionId) -> bool {
    let alphabet = &spec[id].alphabet;
    let speller = Speller::new(&alphabet.symbols);
    let is_kept = |symbol: Symbol| {
        let name = symbol.to_string();
        !is_bare_name(&name) || speller.symbol(&symbol) == name
    };
    alphabet.listed.iter().all(is_kept)
}

/// Whether a definition means the same when each one that it uses is written anew as a set.
fn uses_only(spec: &Spec, id: DefinitionId, spellings: &Spellings) -> bool {
    let Some(language) = spec[id].language() else { return false };
    let is_named =
        |id: DefinitionId| spellings.named.iter().any(|(name, _)| **name == *spec[id].name);
    language.uses().all(is_named) && !language.term.has_part(&|it| matches!(it, Term::Sync(_)))
}
