//! The last two sections: the cost, and the certificate of minimality.

use nerode_automata::{Algorithm, StateId};
use nerode_lstar::{Branch, Column, Node};
use nerode_notation::{plural, printable};

use super::hypothesis::state_names;
use super::{Align, Aside, Block, Cell, Code, Grid, Section, paragraph};
use crate::Explanation;
use crate::cost::{Cost, costs};

/// A certificate of more states than this is cut to its first rows.
const MOST_STATES: usize = 100;
const FIRST_ROWS: usize = 20;

pub(super) fn cost(explanation: &Explanation) -> Section {
    let stats = explanation.recording.stats();
    let bounds = match stats.algorithm {
        Algorithm::Angluin => "Each cell of the last table was one membership query.",
        Algorithm::Fast => {
            "A cell that could be read off another row took no membership query. Of the proof's \
             bounds, the fast algorithm keeps the one on equivalence queries."
        }
    };
    let parts = explanation.recording.parts;
    let parts = match parts.runs {
        0 => String::new(),
        runs => format!(
            " Before this run, {} learned parts of the definition; they asked {} for membership and \
             {} for equivalence.",
            plural(runs, "other run"),
            plural(parts.membership_queries as usize, "time"),
            plural(parts.equivalence_queries, "time"),
        ),
    };
    let text = format!(
        "Here n = {} is the number of states, σ = {} the number of symbols, and m = {} the length of \
         the longest counterexample. A repair is a step that makes the table closed or \
         consistent. {bounds}{parts}",
        explanation.dfa.state_count(),
        stats.letters,
        stats.longest_counterexample,
    );
    let row = |Cost { title, count, bound, .. }| {
        let (formula, bound) =
            bound.map(|(formula, it)| (formula, it.to_string())).unwrap_or_default();
        [title, &count.to_string(), &bound, formula].map(Cell::plain).to_vec()
    };
    let columns = [
        ("", Align::Left),
        ("This run", Align::Right),
        ("At most", Align::Right),
        ("Bound", Align::Left),
    ];
    let grid = Grid::new(&columns, costs(&explanation.recording).into_iter().map(row));
    let blocks = vec![Block::Grid(grid), paragraph(text)];
    Section { title: "The cost".into(), blocks, ..Section::default() }
}

pub(super) fn certificate(explanation: &Explanation) -> Section {
    let (name, names) = (Code(&explanation.name), state_names(&explanation.dfa));
    let shown = if names.len() <= MOST_STATES { names.len() } else { FIRST_ROWS };
    let mut blocks = vec![
        paragraph(match names.len() {
            1 => "Every DFA has a start state, so none is smaller than this one.".into(),
            count => format!(
                "Below is a word that reaches each state, and for each two of them a suffix after \
                 which {name} accepts one and rejects the other. No DFA for {name} can take two such \
                 words to one state, so none has fewer than {count} states. To check this, you only \
                 need to ask which words are in the language."
            ),
        }),
        Block::Grid(access_words(explanation, &names[..shown])),
    ];
    match &explanation.certificate.pairs {
        _ if names.len() == 1 => {}
        Some(pairs) => blocks.extend([
            paragraph("The suffix for each pair of states:"),
            Block::Grid(pair_grid(explanation, &names, pairs)),
        ]),
        None => blocks.extend([
            paragraph(format!(
                "The {} pairs share the {} splits of a tree. Split 1 divides all states by its \
                 suffix, and later splits divide the parts. The suffix for a pair is that of the \
                 split where the two part.",
                names.len() * (names.len() - 1) / 2,
                names.len() - 1,
            )),
            Block::Grid(split_grid(explanation, &names, shown)),
        ]),
    }
    if shown < names.len() {
        blocks.push(paragraph(format!(
            "Left out are {} and {}. The JSON format has the whole certificate.",
            plural(names.len() - shown, "more state"),
            plural(names.len() - 1 - shown, "more split"),
        )));
    }
    let last = Aside::new(explanation, explanation.recording.rounds.len() - 1);
    let aside = last.map(|aside| aside.again(format!("The minimal DFA of {name}")));
    Section { title: "Certificate of minimality".into(), blocks, aside, ..Section::default() }
}

fn access_words(explanation: &Explanation, names: &[String]) -> Grid {
    let written = &explanation.state_names;
    let mut columns =
        vec![("State", Align::Left), ("Reached by", Align::Left), ("Accepts", Align::Left)];
    let has_other_names = !names.starts_with(written);
    columns.extend(has_other_names.then_some(("In the minimal form", Align::Left)));
    let row = |(state, name): (StateId, &String)| {
        let word = explanation.letters.spell(&explanation.certificate.access_word(state));
        let verdict = if explanation.dfa.is_accepting(state) { "yes" } else { "no" };
        let written = written.get(state as usize).map(|name| Cell::code(printable(name)));
        let mut cells = vec![Cell::plain(name), Cell::code(word), Cell::plain(verdict)];
        cells.extend(has_other_names.then(|| written.unwrap_or_default()));
        cells
    };
    Grid::new(&columns, (0..).zip(names).map(row))
}

fn suffix(explanation: &Explanation, column: Column) -> Cell {
    Cell::code(explanation.letters.spell(&explanation.recording.suffix(column)))
}

/// A triangle, with a row for each state but the first and a column for each but the last.
fn pair_grid(explanation: &Explanation, names: &[String], pairs: &[Vec<Column>]) -> Grid {
    let titles = [""].into_iter().chain(names.iter().map(String::as_str)).take(names.len());
    let row = |(name, columns): (&String, &Vec<Column>)| {
        let mut cells = vec![Cell::plain(name)];
        cells.extend(columns.iter().map(|&column| suffix(explanation, column)));
        cells.resize(names.len(), Cell::default());
        cells
    };
    let columns: Vec<_> = titles.map(|title| (title, Align::Left)).collect();
    Grid::new(&columns, names.iter().zip(pairs).skip(1).map(row))
}

fn split_grid(explanation: &Explanation, names: &[String], shown: usize) -> Grid {
    let row = |(number, split): (usize, &Branch)| {
        let [rejecting, accepting] = split.sides.map(|part| match part {
            Node::State(state) => Cell::plain(&names[state as usize]),
            Node::Branch(split) => Cell::plain(format!("split {}", split + 1)),
        });
        vec![Cell::plain(number), suffix(explanation, split.column), accepting, rejecting]
    };
    let columns = [
        ("Split", Align::Right),
        ("Suffix", Align::Left),
        ("Accepted from", Align::Left),
        ("Rejected from", Align::Left),
    ];
    Grid::new(&columns, (1..).zip(&explanation.certificate.splits).take(shown).map(row))
}
