//! Renames a definition, state or event. What could change a language is refused.

use std::sync::Arc;

use nerode_analysis::{
    Alphabet, Code, Language, Reference, Referent, Severity, Source, Spec, Store,
};
use nerode_automata::{Symbol, Term};
use nerode_notation::markdown::code;
use nerode_notation::{cite_source, is_bare_name, is_name_char, quote_name, spell_name};
use nerode_syntax::ast::{Expr, ExprKind, Function, Name};
use nerode_syntax::{Span, TextEdit, TokenKind, apply_edits, tokens, tokens_from};

use super::references::{EVERYWHERE, Mentions, Search};

use crate::workspace::{Overlay, UnreadableSpec, Workspace, may_import};

/// The edits of one file.
#[derive(Clone, Debug)]
pub struct FileEdits {
    /// The text that they apply to.
    pub source: Arc<Source>,
    /// In source order.
    pub edits: Vec<TextEdit>,
}

/// The name at the cursor, or a sentence that says why it cannot be renamed.
pub fn prepare_rename(spec: &Spec, offset: u32) -> Result<Span, String> {
    renamable(spec, offset).map(|reference| reference.span)
}

/// The edits that give what the cursor is on the name `typed`, which may be in quotes, or a
/// sentence that says why that would do harm.
pub fn rename(
    spec: &Arc<Spec>,
    offset: u32,
    typed: &str,
    workspace: &dyn Workspace,
) -> Result<Vec<FileEdits>, String> {
    let Reference { span, referent, .. } = renamable(spec, offset)?;
    let (old, new) = (Name { span }.text(spec.text()), read_name(typed.trim()));
    if old == new {
        return Ok(Vec::new());
    }
    check_spelling(&referent, &new)?;
    let search = Search::new(spec, &referent, workspace);
    let files = search.mentions();
    if !matches!(referent, Referent::State(..)) {
        check_unlinked_files(&search, &files, &old)?;
    }
    for mentions in &files {
        check_conflicts(mentions, &referent, &new)?;
        check_unread_mentions(&mentions.file, &referent, &old)?;
    }
    let changes: Vec<FileEdits> = files.iter().map(|mentions| edits(mentions, &new)).collect();
    let apply = |FileEdits { source, edits }: &FileEdits| {
        source.with_text(apply_edits(source.text(), edits))
    };
    let edited: Vec<Arc<Source>> = changes.iter().map(apply).collect();
    let (store, renamed) = (Store::default(), Overlay::new(workspace, &edited));
    for (Mentions { file, .. }, source) in files.iter().zip(edited) {
        let after = store.resolve(source, &renamed);
        check_errors(file, &after)?;
        if let Referent::Symbol(event) = &referent {
            check_selections(file, &after, event, &Symbol::named(&new))?;
        }
    }
    Ok(changes.into_iter().filter(|file| !file.edits.is_empty()).collect())
}

fn renamable(spec: &Spec, offset: u32) -> Result<Reference, String> {
    let reference = spec.reference_at(offset);
    match reference.ok_or("Only a definition, a state or an event can be renamed.")? {
        Reference { referent: Referent::Symbol(Symbol::Char(_)), .. } => {
            Err("A character cannot be renamed, since strings and classes hold it too.".into())
        }
        reference => Ok(reference),
    }
}

/// What the parser would read if `typed` is one name, and otherwise all of it.
fn read_name(typed: &str) -> String {
    let span = Span::from(0..typed.len());
    let is_name = tokens(typed).next().is_some_and(|it| it.kind.is_name() && it.span == span);
    if is_name { Name { span }.text(typed).into() } else { typed.into() }
}

fn check_spelling(referent: &Referent, new: &str) -> Result<(), String> {
    match referent {
        _ if new.is_empty() => Err("A name cannot be empty.".into()),
        Referent::Symbol(_) if new.chars().count() == 1 => {
            Err(format!("{} is a character; the name of an event is longer.", code(new)))
        }
        Referent::Definition(_) | Referent::AliasedImport(_) if !is_bare_name(new) => Err(format!(
            "{} cannot name a definition: use letters, digits and `_`, and no reserved word.",
            code(new)
        )),
        _ => Ok(()),
    }
}

fn check_conflicts(mentions: &Mentions, referent: &Referent, new: &str) -> Result<(), String> {
    let file = &mentions.file;
    let taken = |what| Err(format!("{} is already {what} in {}.", code(new), file_name(file)));
    if let Referent::State(id, _) = referent {
        let state = file[*id].machine.as_ref().and_then(|machine| machine.state_named(new));
        return state.map_or(Ok(()), |_| taken("a state of this machine"));
    }
    if file.is_foreign() {
        return Err(format!("This event comes from {}, which is no spec.", file_name(file)));
    }
    // Behind `as`, the name is not in the file's scope.
    let is_aliased = |found: &Reference| matches!(found.referent, Referent::AliasedImport(_));
    let symbol = Symbol::named(new);
    if !mentions.found.is_empty() && mentions.found.iter().all(is_aliased) {
        Ok(())
    } else if file.definition_named(new).is_some() {
        taken("a definition")
    } else if alphabets(file).any(|alphabet| alphabet.listed.contains(&symbol)) {
        taken("a symbol")
    } else {
        Ok(())
    }
}

/// Those of its statements, and those of the definitions that it imports.
fn alphabets(file: &Spec) -> impl Iterator<Item = &Arc<Alphabet>> {
    let written = file.tree().statements().iter().map(|it| file.alphabet_at(it.span.end));
    written.chain(file.definitions().map(|(_, definition)| &definition.alphabet))
}

/// The parser skips text after an error. A mention there would keep the old name, unseen.
fn check_unread_mentions(file: &Spec, referent: &Referent, old: &str) -> Result<(), String> {
    let scope = if let Referent::State(id, _) = referent { file[*id].span } else { EVERYWHERE };
    let broken = file.tree().statements().iter().filter(|it| it.broken && scope.covers(it.span));
    let mut names = broken.flat_map(|statement| {
        let rest = tokens_from(file.text(), statement.span.start).skip(1);
        rest.take_while(|token| token.span.end <= statement.span.end)
    });
    let unread = names.find(|token| {
        matches!(token.kind, TokenKind::Name | TokenKind::QuotedName)
            && Name { span: token.span }.text(file.text()) == old
            && file.reference_at(token.span.start).is_none()
    });
    unread.map_or(Ok(()), |token| {
        Err(format!("First mend the syntax error that hides {}.", mention(file, token.span)))
    })
}

/// A file whose text or imports cannot be read shows no link to the others, and would keep the old name.
fn check_unlinked_files(search: &Search, found: &[Mentions], old: &str) -> Result<(), String> {
    let Search { files, workspace, .. } = search;
    // The file's encoding is unknown, so only the ASCII parts of the name are looked for, and the
    // NULs of UTF-16 are skipped.
    let is_gap = |c: char| !c.is_ascii() || !is_name_char(c);
    let may_mention = |text: &str| {
        let text = text.replace('\0', "");
        match old.contains(is_gap) {
            true => old.split(is_gap).all(|part| text.contains(part)),
            false => text.split(is_gap).any(|word| word == old),
        }
    };
    let refuse = |name: &str, cause: &str| {
        Err(format!("{} may use {}, but {cause}.", code(name), code(old)))
    };
    for UnreadableSpec { path, cause, bytes } in workspace.unreadable_specs() {
        let identity = workspace.identity(path);
        let mut imports = found.iter().flat_map(|it| it.file.imports());
        let is_imported =
            imports.any(|it| it.spec.is_none() && workspace.identity(&it.path) == identity);
        let text = bytes.as_deref().map(String::from_utf8_lossy);
        if text.is_none_or(|text| (is_imported || may_import(&text)) && may_mention(&text)) {
            return refuse(&path.display().to_string(), &format!("cannot be read: {cause}"));
        }
    }
    let is_found = |file: &Arc<Spec>| found.iter().any(|it| Arc::ptr_eq(&it.file, file));
    let mut broken = files.iter().filter(|file| file.may_hide_imports() && !is_found(file));
    broken.find(|file| may_mention(file.text())).map_or(Ok(()), |file| {
        refuse(file.source().name(), "an error hides what it imports; mend that first")
    })
}

fn edits(Mentions { file, found }: &Mentions, new: &str) -> FileEdits {
    let edits = found.iter().map(|&Reference { span, ref referent, .. }| {
        // Without its quotes, a name could run into its neighbour.
        let is_tight = file.text()[..span.start as usize].ends_with(is_name_char)
            || file.text()[span.end as usize..].starts_with(is_name_char);
        let needs_quotes = is_tight && !matches!(referent, Referent::Definition(_));
        TextEdit::replace(span, if needs_quotes { quote_name(new) } else { spell_name(new).into() })
    });
    FileEdits { source: Arc::clone(file.source()), edits: edits.collect() }
}

fn check_errors(before: &Spec, after: &Spec) -> Result<(), String> {
    let count = |file: &Spec, code| file.diagnostics().iter().filter(|it| it.code == code).count();
    let mut codes = Code::ALL.iter().filter(|code| code.severity() == Severity::Error);
    let grown = codes.find(|&&code| count(after, code) > count(before, code));
    after.diagnostics().iter().find(|it| Some(&it.code) == grown).map_or(Ok(()), |error| {
        Err(format!("That would be an error in {}: {}.", file_name(after), error.message))
    })
}

/// `@events` selects by name.
fn check_selections(before: &Spec, after: &Spec, old: &Symbol, new: &Symbol) -> Result<(), String> {
    let selects = |file: &Spec, call: &Expr, event: &Symbol| match file.language_of(call) {
        Ok(Language { term: Term::Symbols(events), .. }) => events.contains(event),
        Ok(Language { term: Term::Symbol(only), .. }) => only == *event,
        _ => false,
    };
    let mut calls = selections(before).into_iter().zip(selections(after));
    let changed = calls.find(|(then, now)| selects(before, then, old) != selects(after, now, new));
    changed.map_or(Ok(()), |(call, _)| {
        Err(format!("That would change the events of {}.", mention(before, call.span)))
    })
}

fn selections(file: &Spec) -> Vec<&Expr> {
    let tree = file.tree();
    let mut calls = Vec::new();
    for root in tree.statements().iter().flat_map(|it| file.outermost_expressions(it, it.span)) {
        tree.visit(root, &mut |expr| {
            if let ExprKind::Call { function: Function::Events, .. } = expr.kind {
                calls.push(expr);
            }
        });
    }
    calls
}

fn mention(file: &Spec, span: Span) -> String {
    let line = file.source().lines().line_of(span.start) + 1;
    format!("{} on line {line} of {}", cite_source(&file.text()[span]), file_name(file))
}

fn file_name(file: &Spec) -> String {
    code(file.source().file_name())
}
