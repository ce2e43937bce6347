//! Anchors and word boundaries, with the meaning that the `regex-automata` crate gives them.
//!
//! Each such *look* is first an edge with an extra letter, past the alphabet. [`resolve`] then makes
//! every state remember the kind of character before it, and the kinds that may come next. In
//! `a\b.`, the look follows a word character, so it becomes an empty move that allows only others.

use std::sync::LazyLock;

use regex_syntax::hir::{Class, HirKind, Look, LookSet};

use crate::interner::Interner;
use crate::nfa::{Builder, Nfa};
use crate::{Classes, Edge, Letter, StateId, Stop, SymbolSet};

/// What a look can tell about the character on one side of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Kind {
    #[default]
    Nothing,
    LineFeed,
    CarriageReturn,
    AsciiWord,
    Word,
    Other,
}

const KINDS: [Kind; 6] =
    [Kind::Nothing, Kind::LineFeed, Kind::CarriageReturn, Kind::AsciiWord, Kind::Word, Kind::Other];
const ANY_KIND: u8 = u8::MAX;

/// The characters of each kind. The first that fits counts.
static SETS: LazyLock<[(Kind, SymbolSet); 4]> = LazyLock::new(|| {
    let word = regex_syntax::parse(r"\w").expect("a valid pattern");
    let HirKind::Class(Class::Unicode(word)) = word.kind() else { unreachable!("a class") };
    [
        (Kind::LineFeed, SymbolSet::from_ranges(['\n'..='\n'])),
        (Kind::CarriageReturn, SymbolSet::from_ranges(['\r'..='\r'])),
        (Kind::AsciiWord, SymbolSet::from_ranges(['0'..='9', 'A'..='Z', '_'..='_', 'a'..='z'])),
        (Kind::Word, word.into()),
    ]
});

fn kinds_seen_by(looks: LookSet) -> impl Iterator<Item = &'static (Kind, SymbolSet)> {
    let is_seen = [
        looks.contains_anchor_line(),
        looks.contains_anchor_crlf(),
        looks.contains_word_ascii(),
        looks.contains_word_unicode(),
    ];
    (0..is_seen.len()).filter(move |&at| is_seen[at]).map(|at| &SETS[at])
}

/// The sets that a look tells from other characters.
pub(super) fn sets_seen_by<'a>(look: u32) -> impl Iterator<Item = &'a SymbolSet> {
    kinds_seen_by(LookSet { bits: look }).map(|(_, set)| set)
}

/// The letter that stands for a look until it is resolved.
pub(super) fn letter(look: u32, letters: Letter) -> Letter {
    letters + look.trailing_zeros()
}

/// How many letters there are with those of the looks.
pub(super) fn letters_with_looks(letters: Letter) -> Letter {
    letters + LookSet::full().len() as Letter
}

fn look(letter: Letter, letters: Letter) -> Option<Look> {
    Look::from_repr(1 << letter.checked_sub(letters)?)
}

/// Adds a path from `from` to `to` for each word of `nfa` in which its looks hold.
pub(super) fn resolve(
    nfa: &Nfa,
    classes: &Classes,
    builder: &mut Builder,
    from: StateId,
    to: StateId,
) -> Result<(), Stop> {
    let letters = classes.len() as Letter;
    let looks = nfa.edges.items().iter().filter_map(|edge| look(edge.letter, letters));
    let looks = looks.fold(LookSet::empty(), LookSet::insert);
    let kind = |class: &SymbolSet| {
        let c = *class.ranges().next()?.start();
        kinds_seen_by(looks).find(|(_, set)| set.contains_char(c)).map(|(kind, _)| *kind)
    };
    let kinds: Vec<Kind> =
        classes.sets().iter().map(|set| kind(set).unwrap_or(Kind::Other)).collect();

    let Some(start) = nfa.start else { return Ok(()) };
    // A context is a state of `nfa`, the kind before it, and a bit for each kind allowed after.
    let (mut contexts, first) = (Interner::default(), builder.add_states(0)?);
    builder.add_empty_move(from, first + contexts.intern(&[(start, Kind::Nothing, ANY_KIND)]))?;
    let mut number = 0;
    while number < contexts.len() as u32 {
        let (source, (state, before, allowed)) = (builder.add_states(1)?, contexts[number][0]);
        let mut reach = |context| first + contexts.intern(&[context]);
        let allows = |kind: Kind| allowed & 1 << kind as u8 != 0;
        if nfa.accepting[state as usize] && allows(Kind::Nothing) {
            builder.add_empty_move(source, to)?;
        }
        for &next in &nfa.empty_moves[state] {
            builder.add_empty_move(source, reach((next, before, allowed)))?;
        }
        for &Edge { letter, target } in &nfa.edges[state] {
            if let Some(look) = look(letter, letters) {
                let fitting =
                    KINDS.iter().filter(|&&after| allows(after) && holds(look, before, after));
                let allowed = fitting.map(|&kind| 1 << kind as u8).sum();
                if allowed != 0 {
                    builder.add_empty_move(source, reach((target, before, allowed)))?;
                }
            } else if allows(kinds[letter as usize]) {
                let after = reach((target, kinds[letter as usize], ANY_KIND));
                builder.add_edge(source, letter, after)?;
            }
        }
        number += 1;
    }
    Ok(())
}

fn holds(look: Look, before: Kind, after: Kind) -> bool {
    use Kind::{AsciiWord, CarriageReturn, LineFeed, Nothing, Word};
    let is_unicode = LookSet::singleton(look).contains_word_unicode();
    let is_word = |kind| kind == AsciiWord || is_unicode && kind == Word;
    let splits_line_end = before == CarriageReturn && after == LineFeed;
    match look {
        Look::Start => before == Nothing,
        Look::End => after == Nothing,
        Look::StartLF => matches!(before, Nothing | LineFeed),
        Look::EndLF => matches!(after, Nothing | LineFeed),
        Look::StartCRLF => {
            matches!(before, Nothing | LineFeed | CarriageReturn) && !splits_line_end
        }
        Look::EndCRLF => matches!(after, Nothing | LineFeed | CarriageReturn) && !splits_line_end,
        Look::WordAscii | Look::WordUnicode => is_word(before) != is_word(after),
        Look::WordAsciiNegate | Look::WordUnicodeNegate => is_word(before) == is_word(after),
        Look::WordStartAscii | Look::WordStartUnicode => !is_word(before) && is_word(after),
        Look::WordEndAscii | Look::WordEndUnicode => is_word(before) && !is_word(after),
        Look::WordStartHalfAscii | Look::WordStartHalfUnicode => !is_word(before),
        Look::WordEndHalfAscii | Look::WordEndHalfUnicode => !is_word(after),
    }
}
