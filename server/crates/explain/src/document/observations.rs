//! The observation table as a grid, with what is new marked.

use nerode_automata::{Dfa, Letter};
use unicode_width::UnicodeWidthStr;

use super::hypothesis::state_names;
use super::{Align, Block, Cell, Code, Face, Grid, Mark, paragraph};
use crate::Explanation;
use crate::recording::{Row, Snapshot};

/// A word's note, and the columns in which its answers caused the step.
pub(super) type Remark = (String, std::ops::Range<usize>);

/// When the suffixes are wider than this together, the long ones are headed `e1`, `e2`, … instead.
const WIDEST_HEAD: usize = 32;
const WIDEST_NAME: usize = 4;

/// The table, and the key to its columns if it needs one.
pub(super) fn blocks(mut grid: Grid) -> Vec<Block> {
    let width = |cell: &Cell| if cell.face == Some(Face::Code) { cell.text.width() } else { 0 };
    let mut key = Vec::new();
    if grid.head.iter().map(width).sum::<usize>() > WIDEST_HEAD {
        for (number, cell) in
            (1..).zip(grid.head.iter_mut().filter(|cell| width(cell) > WIDEST_NAME))
        {
            key.push(format!("e{number} is {}", Code(&cell.text)));
            *cell = Cell::plain(format!("e{number}")).marked(cell.mark);
        }
    }
    let key = (!key.is_empty()).then(|| paragraph(format!("Column {}.", key.join(", "))));
    [Block::Grid(grid)].into_iter().chain(key).collect()
}

/// The table, with a note on each row that is new or that `remark` knows.
pub(super) fn grid(
    explanation: &Explanation,
    snapshot: &Snapshot,
    remark: impl Fn(&[Letter]) -> Option<Remark>,
) -> Grid {
    let new = |is_new: bool| is_new.then_some(Mark::New);
    let code = |word: &[Letter]| Cell::code(explanation.letters.spell(word));
    let cells = |part: &str, row: &Row| -> Vec<Cell> {
        let (note, causes) = remark(&row.word).unwrap_or_default();
        let mark = if causes.is_empty() { new(row.is_new) } else { Some(Mark::Cause) };
        let answer = |(at, cell): (usize, &Option<(bool, bool)>)| {
            let Some((answer, is_new)) = *cell else { return Cell::note("·") };
            let cause = causes.contains(&at).then_some(Mark::Cause);
            Cell::plain(u8::from(answer)).marked(cause.or(new(is_new)))
        };
        let note = match (row.is_new && causes.is_empty(), &*note) {
            (true, "") => "new".into(),
            (true, _) => format!("new, {note}"),
            (false, _) => note,
        };
        let answers = row.cells.iter().enumerate().map(answer);
        let keys = [Cell::plain(part), code(&row.word).marked(mark)];
        keys.into_iter().chain(answers).chain([Cell::note(note).marked(mark)]).collect()
    };
    let group = |part: &str, rows: &[Row]| -> Vec<Vec<Cell>> {
        let parts = [part].into_iter().chain(std::iter::repeat(""));
        parts.zip(rows).map(|(part, row)| cells(part, row)).collect()
    };
    let across = |corner: &str, cell: &dyn Fn(&[Letter], bool) -> Cell| -> Vec<Cell> {
        let cells = snapshot
            .suffixes
            .iter()
            .map(|(suffix, is_new)| cell(suffix, *is_new).marked(new(*is_new)));
        let keys = [Cell::default(), Cell::plain(corner)];
        keys.into_iter().chain(cells).chain([Cell::default()]).collect()
    };

    let mut groups = vec![group("S", &snapshot.words)];
    if !snapshot.extensions.is_empty() {
        groups.push(group("S·Σ", &snapshot.extensions));
    }
    if snapshot.suffixes.iter().any(|(_, is_new)| *is_new) {
        let last = groups.len() - 1;
        groups[last].push(across("", &|_, is_new| Cell::note(if is_new { "new" } else { "" })));
    }
    let answers = vec![Align::Center; snapshot.suffixes.len()];
    Grid {
        aligns: [&[Align::Left; 2], answers.as_slice(), &[Align::Left]].concat(),
        keys: 2,
        head: across("E", &|suffix, _| code(suffix)),
        groups,
    }
}

/// The table of a hypothesis, with the state of each row if the hypothesis is at hand.
pub(super) fn grid_with_states(
    explanation: &Explanation,
    snapshot: &Snapshot,
    dfa: Option<&Dfa>,
) -> Grid {
    let names = dfa.map(state_names).unwrap_or_default();
    grid(explanation, snapshot, |word| {
        Some((names[explanation.letters.reach(dfa?, word) as usize].clone(), 0..0))
    })
}
