//! The first section: how to read the rest.

use nerode_automata::{Algorithm, Letter};
use nerode_formats::{plural, state_count};

use super::prose::list;
use super::{Align, Block, Cell, Code, Grid, Section, paragraph};
use crate::Explanation;

const MOST_CLASSES: usize = 40;

pub(super) fn section(explanation: &Explanation) -> Section {
    let (name, trace) = (Code(&explanation.name), &explanation.trace);
    let algorithm = match trace.stats().algorithm {
        Algorithm::Angluin => {
            "Angluin's algorithm, which adds the prefixes of a counterexample to S"
        }
        Algorithm::Fast => {
            "the fast algorithm, which adds suffixes of counterexamples to E, and may take several \
             counterexamples from one equivalence query"
        }
    };
    let mut blocks = vec![
        paragraph(format!(
            "The minimal DFA of {name} has {}. L* finds it in {}, knowing the language only through \
             a teacher. It asks whether a word is in the language (a membership query), and whether \
             a hypothesis is right (an equivalence query). This run is of {algorithm}.",
            state_count(&explanation.dfa),
            plural(trace.rounds.len(), "round"),
        )),
        paragraph(
            "The answers fill an observation table. It has a row for each word of a set S, and below \
             them for those words followed by one more symbol, S·Σ. It has a column for each suffix \
             of a set E. A cell is 1 if the row's word followed by the column's suffix is in the \
             language. ε is the empty word.",
        ),
    ];
    blocks.extend(alphabet(explanation));
    blocks.extend(left_out(explanation).map(paragraph));
    Section { title: "The task".into(), blocks, ..Section::default() }
}

/// What a summary lacks, in any format.
pub(crate) fn left_out(explanation: &Explanation) -> Option<String> {
    let (trace, stats) = (&explanation.trace, explanation.trace.stats());
    explanation.is_summary.then(|| {
        format!(
            "This run is large, so it is summarised by rounds. Left out are its {} and their tables, \
             which grow to {} and {}.",
            plural(trace.steps.len(), "single step"),
            plural(trace.row_count(stats.rows as u32), "row"),
            plural(stats.columns, "column"),
        )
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
    let set = |letter: Letter| &letters.classes.sets()[letter as usize];
    let classes: Vec<Letter> = (0..letters.count()).filter(|&at| set(at).len() > 1).collect();
    if classes.is_empty() {
        return vec![paragraph(text)];
    }
    text += " Symbols that the definition never tells apart count as one, and one of them stands for all.";
    if classes.len() > MOST_CLASSES {
        text += &format!(" {} more such classes are left out here.", classes.len() - MOST_CLASSES);
    }
    let speller = letters.speller();
    let row = |&letter: &Letter| {
        vec![Cell::code(letters.spell(&[letter])), Cell::code(speller.display(set(letter)))]
    };
    let columns = [("Symbol", Align::Left), ("Stands for", Align::Left)];
    vec![
        paragraph(text),
        Block::Grid(Grid::new(&columns, classes.iter().take(MOST_CLASSES).map(row))),
    ]
}
