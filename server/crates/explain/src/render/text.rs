//! Text for a terminal. Colour only repeats what the notes and brackets say.

use unicode_width::UnicodeWidthStr;

use super::Format;
use crate::Explanation;
use crate::document::{Block, Cell, Face, Grid, Mark, Prose};

pub(super) const FORMAT: Format = Format {
    name: "text",
    extension: "txt",
    description: "text for a terminal",
    render: |explanation, _| Page::render(explanation, |_, text| text.into()),
};

const PROSE_WIDTH: usize = 80;
const GRID_WIDTH: usize = 100;

// The parameters of ANSI's "select graphic rendition".
const BOLD: &str = "1";
const FAINT: &str = "2";
const NEW: &str = "1;32";
const CAUSE: &str = "1;35";
const CODE: &str = "36";

impl Explanation {
    /// [`Format::TEXT`] with ANSI colours. It has no other control characters but line ends.
    pub fn styled_text(&self) -> String {
        Page::render(self, |style, text| format!("\x1b[{style}m{text}\x1b[0m"))
    }
}

struct Page {
    text: String,
    paint: fn(&str, &str) -> String,
}

impl Page {
    fn render(explanation: &Explanation, paint: fn(&str, &str) -> String) -> String {
        let document = explanation.document();
        let mut page = Self { text: paint(BOLD, &document.title.plain()) + "\n", paint };
        for section in &document.sections {
            let heading = section.heading();
            let rule = "─".repeat(PROSE_WIDTH.saturating_sub(heading.width() + 4));
            let parts = [paint(FAINT, "──"), paint(BOLD, &heading), paint(FAINT, &rule)];
            page.text += &format!("\n{}\n", parts.join(" "));
            for block in &section.blocks {
                match block {
                    Block::Paragraph(prose) => page.paragraph(prose),
                    Block::Grid(grid) => page.grid(grid),
                }
            }
            if let Some((caption, hypothesis)) = document.new_hypothesis(section) {
                page.paragraph(caption);
                page.grid(&hypothesis.transitions);
            }
        }
        page.text
    }

    fn paragraph(&mut self, prose: &Prose) {
        let (mut used, paint) = (PROSE_WIDTH, self.paint);
        for word in prose.words() {
            let width = word.plain().width();
            let fits = used + 1 + width <= PROSE_WIDTH;
            used = if fits { used + 1 + width } else { width };
            self.text.push(if fits { ' ' } else { '\n' });
            self.text += &word.render(str::to_owned, |code| paint(CODE, &format!("`{code}`")));
        }
        self.text.push('\n');
    }

    fn grid(&mut self, grid: &Grid) {
        // A space on each side, which the brackets of a cause take.
        let width = |cell: &Cell| cell.text.width() + 2;
        for part in grid.split(width, GRID_WIDTH - 3) {
            let widths = part.widths(width);
            let (keys, rest) = widths.split_at(part.keys);
            let [keys, rest] = [keys, rest].map(|widths| "─".repeat(widths.iter().sum()));
            self.text.push('\n');
            self.row(&part, &widths, &part.head);
            for group in &part.groups {
                self.text += &format!("  {}\n", (self.paint)(FAINT, &format!("{keys}┼{rest}")));
                group.iter().for_each(|row| self.row(&part, &widths, row));
            }
        }
    }

    fn row(&mut self, grid: &Grid, widths: &[usize], cells: &[Cell]) {
        let mut line = String::from("  ");
        for (at, cell) in cells.iter().enumerate() {
            if at == grid.keys {
                line += &(self.paint)(FAINT, "│");
            }
            let text = cell.bracketed_text();
            let margin = usize::from(text.len() == cell.text.len());
            let (before, after) = grid.aligns[at].padding(widths[at] - cell.text.width() - 2);
            let style = match (cell.mark, cell.face) {
                _ if text.is_empty() => None,
                (Some(Mark::New), _) => Some(NEW),
                (Some(Mark::Cause), _) => Some(CAUSE),
                (None, Some(Face::Code)) => Some(CODE),
                (None, Some(Face::Note)) => Some(FAINT),
                (None, None) => None,
            };
            line += &" ".repeat(margin + before);
            line += &style.map(|style| (self.paint)(style, &text)).unwrap_or(text);
            line += &" ".repeat(after + margin);
        }
        self.text += line.trim_end();
        self.text.push('\n');
    }
}
