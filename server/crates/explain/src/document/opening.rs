//! The first section: how to read the rest.

use nerode_automata::Algorithm;
use nerode_notation::{list, plural, shorten, state_count};

use super::{Align, Block, Cell, Code, Grid, Prose, Section, paragraph};
use crate::Explanation;
use crate::letters::Letters;

const MOST_CLASSES: usize = 40;
/// A class of Unicode can have hundreds of ranges.
const LONGEST_CLASS: usize = 70;

pub(super) fn section(explanation: &Explanation) -> Section {
    let (name, recording) = (Code(&explanation.name), &explanation.recording);
    let algorithm = match recording.stats().algorithm {
        Algorithm::Angluin => {
            "Angluin's algorithm, which adds the prefixes of a counterexample to S"
        }
        Algorithm::Fast => {
            "the fast algorithm, which fills only the cells that can tell equal rows apart, and may \
             take several counterexamples from one equivalence query"
        }
    };
    let mut blocks = vec![
        paragraph(format!(
            "The minimal DFA of {name} has {}. L* finds it in {}, knowing the language only through \
             a teacher. It asks whether a word is in the language (a membership query), and whether \
             a hypothesis is right (an equivalence query). This run is of {algorithm}.",
            state_count(&explanation.dfa),
            plural(recording.rounds.len(), "round"),
        )),
        paragraph(
            "The answers fill an observation table. It has a row for each word of a set S, and below \
             them for those words followed by one more symbol, S·Σ. It has a column for each suffix \
             of a set E. A cell is 1 if the row's word followed by the column's suffix is in the \
             language. ε is the empty word.",
        ),
    ];
    blocks.extend((recording.stats().algorithm == Algorithm::Fast).then(|| {
        paragraph(
            "This table is sparse: · is a cell that nobody needed. Two rows are equal unless they \
             differ in a column that both have. Words that reach the same states of the definition \
             share a row, and so its queries.",
        )
    }));
    blocks.extend(alphabet(explanation));
    blocks.extend(left_out(explanation).map(paragraph));
    Section { title: "The task".into(), blocks, ..Section::default() }
}

/// What a summary lacks, in any format.
pub(crate) fn left_out(explanation: &Explanation) -> Option<String> {
    let (recording, stats) = (&explanation.recording, explanation.recording.stats());
    explanation.is_summary.then(|| {
        format!(
            "This run is large, so it is summarised by rounds. Left out are its {} and their tables, \
             which grow to {} and {}.",
            plural(recording.steps.len(), "single step"),
            plural(recording.row_count(stats.rows as u32), "row"),
            plural(stats.columns, "column"),
        )
    })
}

/// What the symbols stand for, in a line.
pub(super) fn legend(explanation: &Explanation) -> Option<Prose> {
    let entry = |(symbol, class)| format!("{} for {}", Code(symbol), Code(class));
    let entries = list(classes(&explanation.letters).map(entry));
    (!entries.is_empty()).then(|| Prose(format!("Some symbols stand for a class: {entries}.")))
}

/// Each letter that has several symbols, as it is written and in full.
fn classes(letters: &Letters) -> impl ExactSizeIterator<Item = (String, String)> {
    let speller = letters.speller();
    let classes: Vec<_> =
        (0..).zip(letters.classes.sets()).filter(|(_, set)| set.len() > 1).collect();
    classes.into_iter().map(move |(letter, set)| {
        (letters.spell(&[letter]), shorten(&speller.display(set), LONGEST_CLASS))
    })
}

fn alphabet(explanation: &Explanation) -> Vec<Block> {
    let letters = &explanation.letters;
    if letters.count() == 0 {
        return vec![paragraph("The alphabet Σ is empty.")];
    }
    let mut text = format!(
        "The alphabet Σ has {}: {}.",
        plural(letters.symbols.len(), "symbol"),
        list((0..letters.count()).map(|letter| explanation.word(&[letter])))
    );
    let classes = classes(letters);
    if classes.len() == 0 {
        return vec![paragraph(text)];
    }
    text += " Symbols that the definition never tells apart count as one, and one of them stands for all.";
    if classes.len() > MOST_CLASSES {
        text += &format!(" {} more such classes are left out here.", classes.len() - MOST_CLASSES);
    }
    let row = |(symbol, class)| vec![Cell::code(symbol), Cell::code(class)];
    let columns = [("Symbol", Align::Left), ("Stands for", Align::Left)];
    vec![paragraph(text), Block::Grid(Grid::new(&columns, classes.take(MOST_CLASSES).map(row)))]
}
