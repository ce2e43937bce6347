//! A picture for LaTeX, in TikZ's `automata` library.

use std::fmt::Write;

use nerode_notation::{escape_latex, join};
use rustc_hash::FxHashSet;

use super::diagram::wrap;
use super::{Format, WriteError, Writer, layout, refuse};
use crate::{Arrow, Diagram};

pub(super) const FORMAT: Format = Format {
    name: "tikz",
    extension: "tex",
    description: "a TikZ picture for LaTeX",
    writer: Writer::Picture(draw),
};

/// The lines that a document needs for [`Diagram::to_tikz`].
pub const TIKZ_PREAMBLE: &str = "\\usepackage{tikz}\n\\usetikzlibrary{automata}";

const OPENING: &str = r"\begin{tikzpicture}[>=stealth, shorten >=1pt, auto, initial text=,
    every state/.style={inner sep=2pt}, every edge/.append style={align=center, inner sep=2pt}]
";
/// In centimetres: the width of a character, and the most that TeX can calculate with.
const CHARACTER: f64 = 0.19;
const LARGEST: f64 = 200.0;
/// TikZ's `bend` overflows at 1024 points, which is 36 centimetres.
const LONGEST_BEND: f64 = 30.0;

type Point = (f64, f64);

/// An arrow between two states, bent to its left by some degrees.
#[derive(Clone, Copy)]
struct Curve {
    from: Point,
    to: Point,
    bend: f64,
}

fn draw(diagram: &Diagram) -> Result<String, WriteError> {
    Ok(format!("% Needs {}\n{}", TIKZ_PREAMBLE.replace('\n', " and "), diagram.to_tikz()?))
}

impl Diagram {
    /// A `tikzpicture` environment, with states in columns by their distance from the start.
    pub fn to_tikz(&self) -> Result<String, WriteError> {
        let points = self.points();
        if points.iter().any(|(x, y)| x.max(2.0 * y.abs()) > LARGEST) {
            return refuse("this picture is too large for TeX; use the format `svg` or `table`");
        }
        let mut tikz = String::from(OPENING);
        let faint = |is_dead| if is_dead { ", dashed, gray" } else { "" };
        for (at, (node, (x, y))) in self.nodes.iter().zip(&points).enumerate() {
            let initial = if node.is_start { ", initial" } else { "" };
            let accepting = if node.is_accepting { ", accepting" } else { "" };
            let style = format!("state{initial}{accepting}{}", faint(node.is_dead));
            let name = state_name(&node.label);
            let _ = writeln!(tikz, "  \\node[{style}] (s{at}) at ({x:.1}, {y:.1}) {{{name}}};");
        }
        let pairs: FxHashSet<_> = self.arrows.iter().map(|arrow| (arrow.from, arrow.to)).collect();
        let curve =
            |arrow: &Arrow| Curve::new(arrow, &points, pairs.contains(&(arrow.to, arrow.from)));
        let curves: Vec<Curve> =
            self.arrows.iter().filter(|arrow| arrow.from != arrow.to).map(curve).collect();
        let mut between_states = curves.iter().enumerate();
        for Arrow { from, to, label } in &self.arrows {
            let route = match (from != to).then(|| between_states.next()).flatten() {
                Some((at, curve)) => curve.route(curves[..at].iter().chain(&curves[at + 1..])),
                None => {
                    loop_route(points[*from as usize], self.nodes[*from as usize].is_start, &curves)
                }
            };
            let label = join(wrap(label).iter().map(|line| escape_latex(line)), r"\\ ");
            let style = faint(self.nodes[*to as usize].is_dead);
            let _ = writeln!(tikz, "  \\path[->{style}] (s{from}) {route} {{{label}}} (s{to});");
        }
        Ok(tikz + "\\end{tikzpicture}\n")
    }

    /// The centres of the nodes, with room for the longest name and label.
    fn points(&self) -> Vec<Point> {
        let width = |text: &str| CHARACTER * text.chars().count() as f64;
        let node = self.nodes.iter().map(|node| width(&node.label)).fold(0.9, f64::max);
        let label = self
            .arrows
            .iter()
            .flat_map(|arrow| wrap(&arrow.label))
            .map(|line| width(&line))
            .fold(0.8, f64::max);
        let starts = (0..).zip(&self.nodes).filter_map(|(at, node)| node.is_start.then_some(at));
        let dead = self.nodes.iter().rposition(|node| node.is_dead && !node.is_start);
        let live = self.arrows.iter().filter(|arrow| Some(arrow.to as usize) != dead);
        let places =
            layout::place(self.nodes.len(), starts, live.map(|arrow| (arrow.from, arrow.to)));
        let (across, down) = (node + label + 0.8, node + 1.7);
        let point = |(column, row)| (column as f64 * across, 0.0 - row * down);
        let mut points: Vec<Point> = places.into_iter().map(point).collect();
        // The dead state has arrows from everywhere, which cross least if it is below the middle.
        if let Some(dead) = dead {
            let (right, _) = points.remove(dead);
            let bottom = points.iter().map(|point| point.1).fold(0.0, f64::min);
            points.insert(dead, (right / 2.0 - across / 4.0, bottom - 1.2 * down));
        }
        points
    }
}

impl Curve {
    /// With the least bend that keeps it clear of other states, and of the arrow that comes back.
    fn new(arrow: &Arrow, points: &[Point], is_two_way: bool) -> Self {
        let (from, to) = (points[arrow.from as usize], points[arrow.to as usize]);
        let bends: &[f64] = if is_two_way {
            &[15.0, 30.0, 45.0, 60.0]
        } else {
            &[0.0, 20.0, -20.0, 35.0, -35.0, 50.0, -50.0]
        };
        let others = || points.iter().copied().filter(|&point| point != from && point != to);
        let clearance =
            |curve: &Self| others().map(|point| curve.distance(point)).fold(0.75, f64::min);
        first_best(bends.iter().map(|&bend| Self { from, to, bend }), clearance)
    }

    /// Near enough to TikZ's curve: a parabola, whose height is 0.3 · length · sin(bend).
    fn at(&self, share: f64) -> Point {
        let (dx, dy) = (self.to.0 - self.from.0, self.to.1 - self.from.1);
        let lift = 1.2 * share * (1.0 - share) * self.bend.to_radians().sin();
        (self.from.0 + share * dx - lift * dy, self.from.1 + share * dy + lift * dx)
    }

    fn distance(&self, (x, y): Point) -> f64 {
        let along = (1..20).map(|step| self.at(f64::from(step) / 20.0));
        along.map(|at| (at.0 - x).hypot(at.1 - y)).fold(f64::INFINITY, f64::min)
    }

    /// The `edge` and `node` of its path, with the label where no other arrow passes.
    fn route<'a>(&self, others: impl Iterator<Item = &'a Self> + Clone) -> String {
        let others = others.filter(|other| (other.to, other.from) != (self.from, self.to));
        let room = |&share: &f64| {
            others.clone().map(|other| other.distance(self.at(share))).fold(0.5, f64::min)
        };
        let place = match first_best([0.5, 0.35, 0.65, 0.25].into_iter(), room) {
            0.5 => String::new(),
            share => format!("[pos={share}]"),
        };
        let (dx, dy) = (self.to.0 - self.from.0, self.to.1 - self.from.1);
        match self.bend {
            0.0 => format!("edge node{place}"),
            bend if dx.hypot(dy) > LONGEST_BEND => {
                let (angle, reach) = (dy.atan2(dx).to_degrees(), 0.39 * dx.hypot(dy));
                let [out, back] = [angle + bend, angle + 180.0 - bend]
                    .map(|angle| format!("+({angle:.0}:{reach:.1})"));
                let swap = if bend < 0.0 { ", swap" } else { "" };
                format!("edge[controls={out} and {back}{swap}] node{place}")
            }
            ..0.0 => format!("edge[bend right={}, swap] node{place}", -self.bend),
            bend => format!("edge[bend left={bend}] node{place}"),
        }
    }
}

/// A loop on the side of a state that its other arrows keep furthest from.
fn loop_route(state: Point, is_start: bool, curves: &[Curve]) -> String {
    let mut taken = Vec::from_iter(is_start.then_some(180.0));
    for &Curve { from, to, bend } in curves {
        let angle = (to.1 - from.1).atan2(to.0 - from.0).to_degrees();
        taken.extend((from == state).then_some(angle + bend));
        taken.extend((to == state).then_some(angle + 180.0 - bend));
    }
    let room = |&side: &i32| {
        let gap = |angle: &f64| 180.0 - ((angle - f64::from(side)).rem_euclid(360.0) - 180.0).abs();
        taken.iter().map(gap).fold(40.0, f64::min)
    };
    match first_best([90, 270, 0, 180, 45, 135, 315, 225].into_iter(), room) {
        90 => "edge[loop above] node".into(),
        270 => "edge[loop below] node".into(),
        0 => "edge[loop right] node".into(),
        180 => "edge[loop left] node".into(),
        side => format!("edge[out={}, in={}, loop] node", side + 15, side - 15),
    }
}

/// The first choice with the highest score.
fn first_best<T>(choices: impl Iterator<Item = T>, score: impl Fn(&T) -> f64) -> T {
    let scored = choices.map(|choice| (-score(&choice), choice));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a choice").1
}

/// `q3` as textbooks set it, with a subscript.
fn state_name(name: &str) -> String {
    match name.as_bytes() {
        [b'a'..=b'z' | b'A'..=b'Z', digits @ ..]
            if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) =>
        {
            format!("${}_{{{}}}$", &name[..1], &name[1..])
        }
        _ => escape_latex(name),
    }
}
