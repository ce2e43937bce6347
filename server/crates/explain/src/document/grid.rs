//! Tables of any kind.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Grid {
    pub(crate) aligns: Vec<Align>,
    /// How many columns at the left say what a row is about.
    pub(crate) keys: usize,
    pub(crate) head: Vec<Cell>,
    /// Rows as long as the head, with a rule between one group and the next.
    pub(crate) groups: Vec<Vec<Vec<Cell>>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Cell {
    pub(crate) text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) face: Option<Face>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Face {
    /// The user's text.
    Code,
    /// A remark on a row or a column. It says in words what a [`Mark`] says in colour.
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    /// The step added it.
    New,
    /// It caused the step.
    Cause,
}

impl Grid {
    /// A table of one group, with each column's title and alignment.
    pub(super) fn new(columns: &[(&str, Align)], rows: impl Iterator<Item = Vec<Cell>>) -> Self {
        Self {
            aligns: columns.iter().map(|&(_, align)| align).collect(),
            keys: 1,
            head: columns.iter().map(|&(title, _)| Cell::plain(title)).collect(),
            groups: vec![rows.collect()],
        }
    }

    /// Shows that rows are left out after this many of the first group.
    pub(super) fn mark_missing_rows(&mut self, shown: usize) {
        let mut row = vec![Cell::default(); self.head.len()];
        row[self.keys - 1] = Cell::note("…");
        self.groups[0].insert(shown, row);
    }

    /// Shows that columns are left out after this many beyond the keys.
    pub(super) fn mark_missing_columns(&mut self, shown: usize) {
        let at = self.keys + shown;
        self.aligns.insert(at, Align::Center);
        self.head.insert(at, Cell::note("…"));
        self.groups.iter_mut().flatten().for_each(|row| row.insert(at, Cell::default()));
    }

    /// The width of each column.
    pub(crate) fn widths(&self, width: impl Fn(&Cell) -> usize) -> Vec<usize> {
        let rows = || self.groups.iter().flatten().chain([&self.head]);
        let widest = |at: usize| rows().map(|row| width(&row[at])).max().unwrap_or(0);
        (0..self.head.len()).map(widest).collect()
    }

    /// Tables for a page that is `most` wide. Each has the keys, and at least one more column.
    pub(crate) fn split(&self, width: impl Fn(&Cell) -> usize, most: usize) -> Vec<Self> {
        let widths = self.widths(width);
        // Very wide keys would otherwise make a table of each column.
        let room = most.saturating_sub(widths[..self.keys].iter().sum()).max(most / 3);
        let (mut starts, mut used) = (vec![self.keys], 0);
        for (at, width) in widths.iter().enumerate().skip(self.keys) {
            if used > 0 && used + width > room {
                starts.push(at);
                used = 0;
            }
            used += width;
        }
        starts.push(widths.len());
        let part = |ends: &[usize]| {
            let cut = |row: &Vec<Cell>| [&row[..self.keys], &row[ends[0]..ends[1]]].concat();
            let rows = |group: &Vec<Vec<Cell>>| {
                let has_text = |row: &Vec<Cell>| row.iter().any(|cell| !cell.text.is_empty());
                group.iter().map(cut).filter(has_text).collect()
            };
            Self {
                aligns: [&self.aligns[..self.keys], &self.aligns[ends[0]..ends[1]]].concat(),
                keys: self.keys,
                head: cut(&self.head),
                groups: self.groups.iter().map(rows).collect(),
            }
        };
        starts.windows(2).map(part).collect()
    }
}

impl Align {
    /// How much of the room to spare goes before a text, and how much after it.
    pub(crate) fn padding(self, room: usize) -> (usize, usize) {
        match self {
            Self::Left => (0, room),
            Self::Center => (room / 2, room.div_ceil(2)),
            Self::Right => (room, 0),
        }
    }
}

impl Cell {
    pub(super) fn plain(text: impl ToString) -> Self {
        Self { text: text.to_string(), face: None, mark: None }
    }

    pub(super) fn code(text: impl ToString) -> Self {
        Self { face: Some(Face::Code), ..Self::plain(text) }
    }

    pub(super) fn note(text: impl ToString) -> Self {
        Self { face: Some(Face::Note), ..Self::plain(text) }
    }

    pub(super) fn marked(self, mark: Option<Mark>) -> Self {
        Self { mark, ..self }
    }

    /// The text for a format that cannot count on colour: an answer that caused the step is in brackets.
    pub(crate) fn bracketed_text(&self) -> String {
        match (self.mark, self.face) {
            (Some(Mark::Cause), None) => format!("[{}]", self.text),
            _ => self.text.clone(),
        }
    }
}
