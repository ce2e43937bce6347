//! Markdown. Columns are padded, since many editors show only its source.

use nerode_notation::markdown::whole_code;
use unicode_width::UnicodeWidthStr;

use super::{Format, Layout};
use crate::Explanation;
use crate::document::{Align, Block, Cell, Face, Grid, Mark, Prose};

pub(super) const FORMAT: Format =
    Format { name: "markdown", extension: "md", description: "Markdown", render };

/// The least that a column's rule, `:-:`, takes.
const NARROWEST: usize = 3;

fn render(explanation: &Explanation, _: Layout) -> String {
    let document = explanation.document();
    let mut parts = vec![format!("# {}", paragraph(&document.title))];
    for section in &document.sections {
        parts.push(format!("## {}", section.heading()));
        parts.extend(section.blocks.iter().map(|block| match block {
            Block::Paragraph(prose) => paragraph(prose),
            Block::Grid(grid) => table(grid),
        }));
        if let Some((caption, hypothesis)) = document.new_hypothesis(section) {
            parts.extend([paragraph(caption), table(&hypothesis.transitions)]);
        }
    }
    parts.join("\n\n") + "\n"
}

// Our only `*` is that of L*, which has no space before it and so opens no emphasis.
fn paragraph(prose: &Prose) -> String {
    prose.render(str::to_owned, whole_code)
}

fn table(grid: &Grid) -> String {
    let widths = grid.widths(|cell| text(cell).width().max(NARROWEST));
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |cells: &Vec<Cell>| {
        let padded = |((cell, width), align): ((&Cell, &usize), &Align)| {
            let text = text(cell);
            let (before, after) = align.padding(width - text.width());
            format!("{}{text}{}", " ".repeat(before), " ".repeat(after))
        };
        line(cells.iter().zip(&widths).zip(&grid.aligns).map(padded).collect())
    };
    let rule = |(width, align): (&usize, &Align)| match align {
        Align::Left => "-".repeat(*width),
        Align::Center => format!(":{}:", "-".repeat(width - 2)),
        Align::Right => format!("{}:", "-".repeat(width - 1)),
    };
    let mut lines =
        vec![row(&grid.head), line(widths.iter().zip(&grid.aligns).map(rule).collect())];
    lines.extend(grid.groups.iter().flatten().map(row));
    lines.join("\n")
}

fn text(cell: &Cell) -> String {
    match (cell.face, cell.mark) {
        _ if cell.text.is_empty() => String::new(),
        (Some(Face::Code), _) => whole_code(&cell.text).replace('|', r"\|"),
        (Some(Face::Note), Some(Mark::New | Mark::Cause)) => format!("**{}**", cell.text),
        _ => cell.bracketed_text(),
    }
}
