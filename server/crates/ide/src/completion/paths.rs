//! The path of an import, one folder at a time.

use nerode_analysis::{Spec, is_spec};
use nerode_formats::Reader;
use nerode_notation::spell_string;
use nerode_syntax::Span;

use super::{CompletionKind, Completions, MOST_ITEMS, plain};
use crate::Workspace;
use crate::fuzzy::best_matches;

/// `typed` goes from the opening quote to the cursor.
pub(super) fn completions(spec: &Spec, typed: Span, workspace: &dyn Workspace) -> Completions {
    let written = &spec.text()[typed];
    let Some(quote) = written.chars().next() else { return Completions::default() };
    let (head, name) = written.split_at(written.rfind('/').map_or(quote.len_utf8(), |at| at + 1));
    let Some(folder) = spec.source().import_path(head) else { return Completions::default() };
    let own = spec.source().path();
    let mut entries = workspace.entries(&folder);
    entries.retain(|entry| {
        let path = folder.join(entry);
        let is_readable = is_spec(&path) || Reader::for_path(&path).is_some();
        let is_hidden = entry.starts_with('.') && !name.starts_with('.');
        !is_hidden && (entry.ends_with('/') || is_readable && own != Some(&path))
    });
    entries.sort();
    let (chosen, is_incomplete) = best_matches(entries, String::as_str, name, MOST_ITEMS);
    let items = chosen.into_iter().map(|entry| {
        let kind = if entry.ends_with('/') { CompletionKind::Folder } else { CompletionKind::File };
        let quoted = spell_string(&entry);
        plain(quoted[1..quoted.len() - 1].into(), kind)
    });
    let span = Span::new(typed.end - name.len() as u32, typed.end);
    Completions { span, items: items.collect(), is_incomplete }
}
