//! A picture for LaTeX, in TikZ's `automata` library.

use std::fmt::Write as _;
use std::io::Write as _;

use rustc_hash::FxHashSet;

use super::diagram::wrap;
use super::{Export, Format, Out, WriteError, layout, refuse};
use crate::spell::join;
use crate::{Arrow, Diagram, escape_latex};

pub(super) const FORMAT: Format =
    Format { name: "tikz", extension: "tex", description: "a TikZ picture for LaTeX", writer };

/// The lines that a document needs for [`Diagram::to_tikz`].
pub const TIKZ_PREAMBLE: &str = "\\usepackage{tikz}\n\\usetikzlibrary{automata}";

/// In centimetres: the width of a character, and the most that TeX can calculate with.
const CHARACTER: f64 = 0.19;
const LARGEST: f64 = 200.0;

type Point = (f64, f64);

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    let picture = Diagram::of_small_dfa(export)?.to_tikz()?;
    Ok(write!(out, "% Needs {}\n{picture}", TIKZ_PREAMBLE.replace('\n', " and "))?)
}

impl Diagram {
    /// A `tikzpicture` environment, with states in columns by their distance from the start.
    pub fn to_tikz(&self) -> Result<String, WriteError> {
        self.check_size()?;
        let points = self.points();
        if points.iter().any(|(x, y)| x.max(2.0 * y.abs()) > LARGEST) {
            return refuse("this picture is too large for TeX; use the format `svg` or `table`");
        }
        let mut tikz =
            String::from("\\begin{tikzpicture}[>=stealth, shorten >=1pt, auto, initial text=,\n");
        tikz += "    every state/.style={inner sep=2pt}, every edge/.append style={align=center, inner sep=2pt}]\n";
        for (at, (node, (x, y))) in self.nodes.iter().zip(&points).enumerate() {
            let styles = [
                ("initial", node.is_start),
                ("accepting", node.is_accepting),
                ("dashed, gray", node.is_dead),
            ];
            let styles: String = styles
                .iter()
                .filter(|(_, has)| *has)
                .flat_map(|(style, _)| [", ", style])
                .collect();
            let _ = writeln!(
                tikz,
                "  \\node[state{styles}] (s{at}) at ({x:.1}, {y:.1}) {{{}}};",
                state_name(&node.label)
            );
        }
        let pairs: FxHashSet<_> = self.arrows.iter().map(|arrow| (arrow.from, arrow.to)).collect();
        let bend = |arrow: &Arrow| bend(arrow, &points, pairs.contains(&(arrow.to, arrow.from)));
        let bends: Vec<f64> = self.arrows.iter().map(bend).collect();
        for (arrow, &bend) in self.arrows.iter().zip(&bends) {
            let route = match bend {
                _ if arrow.from == arrow.to => {
                    format!("[loop {}]", self.free_side(arrow, &points, &bends))
                }
                0.0 => String::new(),
                ..0.0 => format!("[bend right={}, swap]", -bend),
                _ => format!("[bend left={bend}]"),
            };
            let faint = if self.nodes[arrow.to as usize].is_dead { ", dashed, gray" } else { "" };
            let label = join(wrap(&arrow.label).into_iter().map(escape_latex), r"\\ ");
            let place = if arrow.from != arrow.to && self.is_crossed(arrow, &points) {
                "[pos=0.25]"
            } else {
                ""
            };
            let (from, to) = (arrow.from, arrow.to);
            let _ = writeln!(
                tikz,
                "  \\path[->{faint}] (s{from}) edge{route} node{place} {{{label}}} (s{to});"
            );
        }
        Ok(tikz + "\\end{tikzpicture}\n")
    }

    /// The centres of the nodes, with room for the longest name and label.
    fn points(&self) -> Vec<Point> {
        let width = |text: &str| CHARACTER * text.chars().count() as f64;
        let node = self.nodes.iter().map(|node| width(&node.label)).fold(0.9, f64::max);
        let label =
            self.arrows.iter().flat_map(|arrow| wrap(&arrow.label)).map(width).fold(0.8, f64::max);
        let starts = (0..).zip(&self.nodes).filter_map(|(at, node)| node.is_start.then_some(at));
        let edges = self.arrows.iter().map(|arrow| (arrow.from, arrow.to));
        let point =
            |(column, row)| (column as f64 * (node + label + 0.8), 0.0 - row * (node + 1.7));
        layout::place(self.nodes.len(), starts, edges).into_iter().map(point).collect()
    }

    /// The side of a state that its other arrows keep furthest from.
    fn free_side(&self, own: &Arrow, points: &[Point], bends: &[f64]) -> &'static str {
        let mut taken = Vec::from_iter(self.nodes[own.from as usize].is_start.then_some(180.0));
        for (arrow, bend) in
            self.arrows.iter().zip(bends).filter(|(arrow, _)| arrow.from != arrow.to)
        {
            let (from, to) = (points[arrow.from as usize], points[arrow.to as usize]);
            let angle = (to.1 - from.1).atan2(to.0 - from.0).to_degrees();
            taken.extend((arrow.from == own.from).then_some(angle + bend));
            taken.extend((arrow.to == own.from).then_some(angle + 180.0 - bend));
        }
        let room = |side: f64| {
            let gaps =
                taken.iter().map(|angle| 180.0 - ((angle - side).rem_euclid(360.0) - 180.0).abs());
            gaps.fold(50.0, f64::min) as u32
        };
        let sides = [("left", 180.0), ("right", 0.0), ("below", 270.0), ("above", 90.0)];
        sides.into_iter().max_by_key(|&(_, angle)| room(angle)).map_or("above", |(side, _)| side)
    }

    /// Whether an arrow between two other states has its middle in the same place.
    fn is_crossed(&self, arrow: &Arrow, points: &[Point]) -> bool {
        let middle =
            |arrow: &Arrow| between(points[arrow.from as usize], points[arrow.to as usize], 0.5);
        let is_apart = |other: &&Arrow| {
            other.from != other.to
                && [other.from, other.to].iter().all(|end| ![arrow.from, arrow.to].contains(end))
        };
        self.arrows
            .iter()
            .filter(is_apart)
            .any(|other| distance(middle(other), middle(arrow)) < 0.5)
    }
}

/// The least bend, in degrees to the left, that keeps an arrow clear of other states and of the
/// arrow that comes back.
fn bend(arrow: &Arrow, points: &[Point], is_two_way: bool) -> f64 {
    let (from, to) = (points[arrow.from as usize], points[arrow.to as usize]);
    let clearance = |bend: f64| {
        // Near enough to TikZ's curve: a parabola, whose height is 0.3 · length · sin(bend).
        let along = (1..20).map(|step| f64::from(step) / 20.0).map(|t| {
            let ((x, y), lift) =
                (between(from, to, t), 1.2 * t * (1.0 - t) * bend.to_radians().sin());
            (x - lift * (to.1 - from.1), y + lift * (to.0 - from.0))
        });
        let others = || points.iter().filter(|&&point| point != from && point != to);
        along.flat_map(|at| others().map(move |&point| distance(at, point))).fold(0.75, f64::min)
    };
    let bends: &[f64] = if is_two_way {
        &[15.0, 30.0, 45.0, 60.0]
    } else {
        &[0.0, 20.0, -20.0, 35.0, -35.0, 50.0, -50.0]
    };
    bends
        .iter()
        .rev()
        .copied()
        .max_by(|&a, &b| clearance(a).total_cmp(&clearance(b)))
        .unwrap_or(0.0)
}

fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// `q3` as textbooks set it, with a subscript.
fn state_name(name: &str) -> String {
    match name.as_bytes() {
        [letter, digits @ ..]
            if letter.is_ascii_alphabetic()
                && !digits.is_empty()
                && digits.iter().all(u8::is_ascii_digit) =>
        {
            format!("${}_{{{}}}$", &name[..1], &name[1..])
        }
        _ => escape_latex(name),
    }
}
