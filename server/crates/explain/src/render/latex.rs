//! A whole LaTeX document, for pdfLaTeX with TikZ.

use nerode_formats::TIKZ_PREAMBLE;
use nerode_notation::escape_latex;

use super::{Format, Layout};
use crate::Explanation;
use crate::document::{Align, Block, Cell, Face, Grid, Hypothesis, Mark, Prose};

pub(super) const FORMAT: Format =
    Format { name: "latex", extension: "tex", description: "a LaTeX document", render };

const PACKAGES: &str = r"\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage[table]{xcolor}";

const COMMANDS: &str = r"\colorlet{new}{green!18}
\colorlet{cause}{orange!30}
\newcommand{\note}[1]{\textit{\footnotesize #1}}
% Shrinks a picture that is wider than the text, or higher than half of it.
\newsavebox{\fitted}
\newcommand{\fit}[1]{\sbox{\fitted}{#1}%
  \ifdim\wd\fitted>\linewidth\sbox{\fitted}{\resizebox{\linewidth}{!}{\usebox{\fitted}}}\fi
  \ifdim\ht\fitted>0.5\textheight\sbox{\fitted}{\resizebox{!}{0.5\textheight}{\usebox{\fitted}}}\fi
  \usebox{\fitted}}
% Starts a new page unless this many lines fit on this one.
\newcommand{\keep}[1]{\par\penalty0
  \ifdim\dimexpr\pagegoal-\pagetotal\relax<#1\baselineskip\newpage\fi}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\raggedright
\raggedbottom";

/// The width of the text in typewriter characters, and the space between columns in the same.
const PAGE_WIDTH: usize = 90;
const COLUMN_GAP: usize = 3;
/// A section of up to this many lines stays on one page.
const MOST_KEPT_LINES: usize = 28;
/// A longer table is cut, so that each part fits a page.
const MOST_ROWS: usize = 40;
/// TikZ routes no arrows, so a hypothesis with more is clearer as a table.
const MOST_DRAWN_ARROWS: usize = 24;

fn render(explanation: &Explanation, _: Layout) -> String {
    let document = explanation.document();
    let mut parts = vec![
        [PACKAGES, TIKZ_PREAMBLE, COMMANDS].join("\n"),
        format!("\\begin{{document}}\n\\section*{{{}}}", paragraph(&document.title)),
    ];
    for section in &document.sections {
        let lines = |block: &Block| match block {
            Block::Paragraph(prose) => 1 + prose.plain().len() / PAGE_WIDTH,
            Block::Grid(grid) => 3 + grid.groups.iter().map(Vec::len).sum::<usize>(),
        };
        let kept = (3 + section.blocks.iter().map(lines).sum::<usize>()).min(MOST_KEPT_LINES);
        parts.push(format!("\\keep{{{kept}}}\n\\subsection*{{{}}}", text(&section.heading())));
        parts.extend(section.blocks.iter().map(|block| match block {
            Block::Paragraph(prose) => paragraph(prose),
            Block::Grid(grid) => format!("\\medskip\n{}", tables(grid)),
        }));
        parts.extend(document.new_hypothesis(section).map(hypothesis));
    }
    parts.join("\n\n") + "\n\n\\end{document}\n"
}

fn hypothesis((caption, hypothesis): (&Prose, &Hypothesis)) -> String {
    let small =
        hypothesis.diagram.as_ref().filter(|diagram| diagram.arrows.len() <= MOST_DRAWN_ARROWS);
    let caption = paragraph(caption);
    match small.and_then(|diagram| diagram.to_tikz().ok()) {
        Some(picture) => format!(
            "\\begin{{center}}\n\\fit{{{picture}}}\\\\*[1ex]\n{caption}. {}\n\\end{{center}}",
            hypothesis.remark.unwrap_or_default()
        ),
        None => format!(
            "\\keep{{6}}\n{caption}\n\n\\nopagebreak\\medskip\n{}",
            tables(&hypothesis.transitions)
        ),
    }
}

fn paragraph(prose: &Prose) -> String {
    prose.render(text, code)
}

fn text(text: &str) -> String {
    text.split('−').map(escape_latex).collect::<Vec<_>>().join("$-$")
}

fn code(code: &str) -> String {
    format!(r"\texttt{{{}}}", escape_latex(code))
}

fn tables(grid: &Grid) -> String {
    // A character that the fonts lack is set as its number, in angle brackets.
    let width = |c: char| if c.is_ascii() || "εΣσ·−…".contains(c) { 1 } else { 8 };
    let width = |cell: &Cell| COLUMN_GAP + cell.text.chars().map(width).sum::<usize>();
    grid.split(width, PAGE_WIDTH).iter().map(table).collect::<Vec<_>>().join("\n\\medskip\n")
}

fn table(grid: &Grid) -> String {
    let align = |align: &Align| match align {
        Align::Left => 'l',
        Align::Center => 'c',
        Align::Right => 'r',
    };
    let mut columns: String = grid.aligns.iter().map(align).collect();
    columns.insert(grid.keys, '|');
    let row =
        |cells: &Vec<Cell>| cells.iter().map(cell).collect::<Vec<_>>().join(" & ") + " \\\\\n";
    let ruled = grid.groups.iter().flat_map(|rows| rows.iter().enumerate());
    let ruled: Vec<_> = ruled.map(|(at, cells)| (at == 0, row(cells))).collect();
    let part = |rows: &[(bool, String)]| {
        let mut body = row(&grid.head);
        for (at, (starts_group, row)) in rows.iter().enumerate() {
            body += if at == 0 || *starts_group { "\\hline\n" } else { "" };
            body += row;
        }
        format!("\\centerline{{\\begin{{tabular}}{{{columns}}}\n{body}\\end{{tabular}}}}")
    };
    ruled.chunks(MOST_ROWS).map(part).collect::<Vec<_>>().join("\n\\medskip\n")
}

fn cell(cell: &Cell) -> String {
    let content = match cell.face {
        _ if cell.text.is_empty() => return String::new(),
        Some(Face::Note) => return format!(r"\note{{{}}}", text(&cell.text)),
        Some(Face::Code) => code(&cell.text),
        None => text(&cell.bracketed_text()),
    };
    match cell.mark {
        Some(Mark::New) => format!(r"\cellcolor{{new}}{content}"),
        Some(Mark::Cause) => format!(r"\cellcolor{{cause}}{content}"),
        None => content,
    }
}
