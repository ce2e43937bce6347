//! Nodes and edges, with the few attributes that matter to an automaton.

use std::borrow::Cow;
use std::ops::Index;

use nerode_notation::Span;

use super::{ALPHABET_ATTRIBUTE, text};

#[derive(Default)]
pub(super) struct Graph<'a> {
    /// The text of the file, which attributes point into.
    pub(super) source: &'a str,
    pub(super) name: Cow<'a, str>,
    pub(super) attributes: Attributes,
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) edges: Vec<Edge>,
    /// The keyword `digraph`, for errors about the whole graph.
    pub(super) span: Span,
}

pub(super) struct Node<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) span: Span,
    pub(super) attributes: Attributes,
    /// Whether it only explains the picture.
    pub(super) is_legend: bool,
}

pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) span: Span,
    pub(super) label: Option<Span>,
    xlabel: Option<Span>,
    pub(super) side_label: Option<Span>,
    pub(super) style: Option<Span>,
    pub(super) dir: Option<Span>,
    pub(super) head: Option<Span>,
}

/// A label of one or more edges.
pub(super) struct Label<'a> {
    /// Without its quotes, but with its escapes and markup.
    pub(super) value: Cow<'a, str>,
    pub(super) is_html: bool,
    pub(super) span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Attribute {
    Label,
    Xlabel,
    /// Text that goes with an edge, but not as its label.
    SideLabel,
    Style,
    Shape,
    Peripheries,
    FillColor,
    Root,
    Dir,
    Head,
    Key,
    Alphabet,
}

/// Where each value is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Attributes([Option<Span>; Attribute::Alphabet as usize + 1]);

impl<'a> Graph<'a> {
    /// An attribute's value, or nothing where it is not set.
    pub(super) fn value(&self, span: Option<Span>) -> Cow<'a, str> {
        let source = self.source;
        span.map_or("".into(), |span| text::value(&source[span]))
    }

    pub(super) fn get(&self, node: &Node, attribute: Attribute) -> Cow<'a, str> {
        self.value(node.attributes[attribute])
    }

    /// Whether one of the styles in a list, such as `"filled, bold"`, begins so.
    pub(super) fn has_style(&self, style: Option<Span>, name: &str) -> bool {
        self.value(style).split([',', ' ']).any(|style| style.starts_with(name))
    }

    pub(super) fn is_styled(&self, node: &Node, style: &str) -> bool {
        self.has_style(node.attributes[Attribute::Style], style)
    }

    pub(super) fn has_double_outline(&self, node: &Node) -> bool {
        match self.get(node, Attribute::Peripheries).trim().parse::<f64>() {
            Ok(outlines) => outlines >= 2.0,
            Err(_) => self.get(node, Attribute::Shape).starts_with("double"),
        }
    }

    /// What a node shows, unless that is its name.
    pub(super) fn node_label(&self, node: &Node) -> Option<String> {
        let written =
            node.attributes[Attribute::Label].filter(|&span| self.value(Some(span)) != r"\N");
        let name_for = |letter| (letter == 'N').then(|| node.name.to_string());
        Some(self.label(written?, name_for).shown())
    }

    pub(super) fn edge_label(&self, edge: &Edge) -> Label<'a> {
        let written = [edge.label, edge.xlabel].into_iter().flatten();
        let mut written = written.filter(|&span| !self.value(Some(span)).is_empty());
        let (from, to) = (&self.nodes[edge.from].name, &self.nodes[edge.to].name);
        let name_for = |letter| match letter {
            'T' => Some(from.to_string()),
            'H' => Some(to.to_string()),
            'E' => Some(format!("{from}->{to}")),
            _ => None,
        };
        self.label(written.next().unwrap_or(Span::at(edge.span.start)), name_for)
    }

    /// The label at this place. `name_for` gives the names for escapes, other than the graph's.
    pub(super) fn label(&self, span: Span, name_for: impl Fn(char) -> Option<String>) -> Label<'a> {
        let name_for = |letter| name_for(letter).or((letter == 'G').then(|| self.name.to_string()));
        let value = text::with_names(self.value(Some(span)), name_for);
        Label { value, is_html: self.source[span].starts_with('<'), span }
    }
}

impl Edge {
    pub(super) fn new(from: usize, to: usize, span: Span, attributes: &Attributes) -> Self {
        use Attribute::{Dir, Head, Label, SideLabel, Style, Xlabel};
        let [label, xlabel, side_label, style, dir, head] =
            [Label, Xlabel, SideLabel, Style, Dir, Head].map(|attribute| attributes[attribute]);
        Self { from, to, span, label, xlabel, side_label, style, dir, head }
    }

    /// With the attributes of `base` where it has none.
    pub(super) fn over(self, base: &Self) -> Self {
        Self {
            label: self.label.or(base.label),
            xlabel: self.xlabel.or(base.xlabel),
            side_label: self.side_label.or(base.side_label),
            style: self.style.or(base.style),
            dir: self.dir.or(base.dir),
            head: self.head.or(base.head),
            ..self
        }
    }
}

impl Label<'_> {
    /// As Graphviz shows it, with `\n` between its lines.
    pub(super) fn shown(&self) -> String {
        text::shown(&self.value, self.is_html)
    }

    /// Whether it names no symbol. One space does name one.
    pub(super) fn is_missing(&self) -> bool {
        let shown = self.shown();
        shown.trim().is_empty() && (shown.chars().count() != 1 || shown == "\n")
    }
}

impl Attributes {
    /// With the values of `base` where it has none.
    pub(super) fn over(self, base: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].or(base.0[at])))
    }

    pub(super) fn set(&mut self, name: &str, value: Span) {
        let attribute = match name {
            "label" => Attribute::Label,
            "xlabel" => Attribute::Xlabel,
            "headlabel" | "taillabel" | "texlbl" => Attribute::SideLabel,
            "style" => Attribute::Style,
            "shape" => Attribute::Shape,
            "peripheries" => Attribute::Peripheries,
            "fillcolor" => Attribute::FillColor,
            "root" => Attribute::Root,
            "dir" => Attribute::Dir,
            "arrowhead" => Attribute::Head,
            "key" => Attribute::Key,
            ALPHABET_ATTRIBUTE => Attribute::Alphabet,
            _ => return,
        };
        self.0[attribute as usize] = Some(value);
    }
}

impl Index<Attribute> for Attributes {
    type Output = Option<Span>;

    fn index(&self, attribute: Attribute) -> &Option<Span> {
        &self.0[attribute as usize]
    }
}
