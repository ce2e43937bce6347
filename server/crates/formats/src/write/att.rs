//! AT&T text, in the four columns that OpenFst, foma and HFST all read.

use std::io::Write;

use nerode_automata::{Dfa, Letter, StateId, Symbol, SymbolSet};
use nerode_notation::display_symbol;

use super::{Export, Format, Out, WriteError, Writer, refuse, write_number};
use crate::read::att::labels::{IDENTITY, SPACE, TAB, implied_empty_word, is_reserved};

pub(super) const FORMAT: Format = Format {
    name: "att",
    extension: "att",
    description: "AT&T text: OpenFst, foma, HFST",
    writer: Writer::Numbered(writer),
};

const MOST_SYMBOLS: usize = 200_000;
const MOST_ARCS: usize = 50_000_000;
/// The largest class that is listed though it leads only to the dead state.
const MOST_LISTED_CHARS: usize = 256;

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    let dfa = export.dfa;
    let mut uses = vec![0; dfa.classes().len()];
    let live = 0..dfa.live_count() as StateId;
    live.clone()
        .flat_map(|state| dfa.edges(state))
        .for_each(|edge| uses[edge.letter as usize] += 1);
    let labels = labels(dfa, &uses)?;
    let arcs: usize = labels.iter().zip(&uses).map(|(labels, uses)| labels.len() * uses).sum();
    if arcs > MOST_ARCS {
        return refuse(format!(
            "AT&T text needs one arc for each symbol, {arcs} here (the limit is {MOST_ARCS})"
        ));
    }
    let ending = |label: &String| format!("\t{label}\t{label}\n");
    let endings: Vec<Vec<_>> = labels.iter().map(|all| all.iter().map(ending).collect()).collect();

    // Readers take `0` or `ε` for the empty word unless the file has `@0@`, so add a harmless loop.
    if implied_empty_word(labels.iter().flatten().map(String::as_str)).is_some() {
        out.write_all(b"0\t0\t@0@\t@0@\n")?;
    }
    let dead = dfa.live_count() as StateId;
    let (mut source_digits, mut target_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
    for state in 0..export.shown_states() as StateId {
        let source = source_digits.format(state);
        let mut arc = |letter: Letter, target: StateId| {
            let target = target_digits.format(target);
            endings[letter as usize].iter().try_for_each(|ending| {
                [source, "\t", target, ending]
                    .iter()
                    .try_for_each(|it| out.write_all(it.as_bytes()))
            })
        };
        dfa.edges(state).iter().try_for_each(|edge| arc(edge.letter, edge.target))?;
        // A file's alphabet is the symbols that it names, so even those that lead nowhere appear.
        if export.show_dead || state == 0 {
            let is_wanted = |&letter: &Letter| {
                dfa.step(state, letter).is_none()
                    && (export.show_dead || uses[letter as usize] == 0)
            };
            (0..uses.len() as Letter).filter(is_wanted).try_for_each(|letter| arc(letter, dead))?;
        }
    }
    for state in live.filter(|&state| dfa.is_accepting(state)) {
        write_number(out, state)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// The labels that stand for each letter.
fn labels(dfa: &Dfa, uses: &[usize]) -> Result<Vec<Vec<String>>, WriteError> {
    let sets = dfa.classes().sets();
    let is_unicode = dfa.alphabet().char_count() == SymbolSet::all_chars().len();
    let largest = (0..sets.len()).max_by_key(|&letter| sets[letter].char_count());
    let identity = largest.filter(|&letter| is_unicode && uses[letter] > 0);
    let is_named =
        |letter: usize| identity != Some(letter) && (uses[letter] > 0 || identity.is_some());
    let named: usize = (0..sets.len()).filter(|&at| is_named(at)).map(|at| sets[at].len()).sum();
    if named > MOST_SYMBOLS {
        return refuse(format!(
            "AT&T text has no classes, and this DFA needs {named} symbols by name \
             (the limit is {MOST_SYMBOLS}); declare a smaller alphabet"
        ));
    }
    let is_otherwise_complete = uses.iter().all(|&uses| uses == 0 || uses == dfa.live_count());
    let of_letter = |(letter, set): (usize, &SymbolSet)| {
        if identity == Some(letter) {
            set.event_symbols().map(label).chain([Ok(IDENTITY.into())]).collect()
        } else if is_named(letter) {
            set.iter().map(label).collect()
        } else if set.char_count() <= MOST_LISTED_CHARS {
            Ok(set.iter().flat_map(label).collect())
        } else {
            // A huge class that leads nowhere is left out, but for one symbol if the file would
            // otherwise describe a complete DFA, with no dead state.
            let example =
                set.example().filter(|_| is_otherwise_complete && set.events().is_empty());
            Ok(set.event_symbols().chain(example).flat_map(label).collect())
        }
    };
    sets.iter().enumerate().map(of_letter).collect()
}

fn label(symbol: Symbol) -> Result<String, WriteError> {
    let name = symbol.to_string();
    if name.is_empty() || name.contains(['\n', '\r', '\0']) || is_reserved(&name) {
        let symbol = display_symbol(&symbol);
        return refuse(format!(
            "AT&T text has no way to write the symbol {symbol}; declare an alphabet without it, \
             or use another format"
        ));
    }
    Ok(name.replace(' ', SPACE).replace('\t', TAB))
}
