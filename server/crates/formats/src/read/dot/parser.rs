//! DOT text as a [`Graph`].

use std::borrow::Cow;
use std::ops::Range;

use logos::{Lexer, Logos};
use nerode_notation::{Span, cite};
use rustc_hash::FxHashMap;

use super::graph::{Attribute, Attributes, Edge, Graph, Node};
use super::lexer::Token;
use crate::read::Problem;

/// `{…} -> {…}` multiplies, so a small file can ask for more than any memory holds.
const MOST_EDGES: usize = 5_000_000;
const MOST_DEPTH: u32 = 64;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// What `node [...]` and `edge [...]` have set.
#[derive(Clone, Copy, Default)]
struct Defaults {
    node: Attributes,
    edge: Attributes,
}

/// Where a statement stands.
struct Scope {
    /// Tells subgraphs apart, as their names are local to their parent.
    id: usize,
    depth: u32,
    defaults: Defaults,
}

/// A subgraph with a name. Opened again, it still has its defaults and its nodes.
#[derive(Default)]
struct Subgraph {
    defaults: Defaults,
    mentions: Vec<Range<usize>>,
    /// Whether its name or its title calls it a legend.
    is_legend: bool,
}

/// One side of an edge statement.
enum Operand {
    Mentions(Range<usize>),
    /// By its id. It counts with all the nodes that it has at the end of the statement.
    Named(usize),
}

struct Parser<'a> {
    lexer: Lexer<'a, Token>,
    token: Token,
    span: Span,
    previous_end: u32,
    graph: Graph<'a>,
    numbers: FxHashMap<Cow<'a, str>, usize>,
    /// Every mention of a node in turn, so that the nodes of a subgraph are a range of it.
    mentions: Vec<usize>,
    is_strict: bool,
    /// The edges that a later statement can change: by their `key`, or all in a strict graph.
    known_edges: FxHashMap<(usize, usize, Cow<'a, str>), usize>,
    /// By the id of the parent, and the name.
    subgraph_ids: FxHashMap<(usize, Cow<'a, str>), usize>,
    subgraphs: FxHashMap<usize, Subgraph>,
    /// The edges made so far, or the mentions read to make them if those are more.
    work: usize,
}

pub(super) fn parse(source: &str) -> Result<Graph<'_>, Problem> {
    let mut lexer = Token::lexer(source);
    lexer.bump(source.len() - source.trim_start_matches('\u{feff}').len());
    let mut parser = Parser {
        lexer,
        token: Token::End,
        span: Span::at(0),
        previous_end: 0,
        graph: Graph { source, ..Graph::default() },
        numbers: FxHashMap::default(),
        mentions: Vec::new(),
        is_strict: false,
        known_edges: FxHashMap::default(),
        subgraph_ids: FxHashMap::default(),
        subgraphs: FxHashMap::default(),
        work: 0,
    };
    parser.advance();
    parser.file()?;
    Ok(parser.graph)
}

impl Defaults {
    fn over(self, base: Self) -> Self {
        Self { node: self.node.over(base.node), edge: self.edge.over(base.edge) }
    }
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Result<(), Problem> {
        self.is_strict = self.eat_keyword("strict");
        self.graph.span = self.span;
        if self.at_keyword("graph") {
            return Err(Problem::new(self.span, "an undirected graph is not an automaton")
                .with_help("write `digraph`, and `->` for its edges"));
        }
        if !self.eat_keyword("digraph") {
            return Err(self.expected("`digraph`"));
        }
        if self.token != Token::OpenBrace {
            let name = self.identifier("`{`")?;
            self.graph.name = self.value(name);
        }
        self.block(Defaults::default(), &Scope { id: 0, depth: 0, defaults: Defaults::default() })?;
        self.eat(Token::Semicolon);
        if self.at_any_keyword() {
            return Err(Problem::new(self.span, "the file holds several graphs")
                .with_help("put each one in a file of its own"));
        }
        self.expect(Token::End, "the end of the file")
    }

    /// Statements in braces. Returns `own` with the defaults that they set.
    fn block(&mut self, mut own: Defaults, outer: &Scope) -> Result<Defaults, Problem> {
        if outer.depth > MOST_DEPTH {
            let message = format!("subgraphs nest deeper than the limit of {MOST_DEPTH}");
            return Err(Problem::new(self.span, message));
        }
        self.expect(Token::OpenBrace, "`{`")?;
        let mut scope = Scope { defaults: own.over(outer.defaults), ..*outer };
        while !self.eat(Token::CloseBrace) {
            if self.eat(Token::Semicolon) {
                continue;
            }
            if self.eat_keyword("node") {
                own.node = self.attributes()?.over(own.node);
            } else if self.eat_keyword("edge") {
                own.edge = self.attributes()?.over(own.edge);
            } else if self.eat_keyword("graph") {
                let attributes = self.attributes()?;
                self.describe_graph(attributes, &scope);
            } else {
                self.statement(&scope)?;
                continue;
            }
            scope.defaults = own.over(outer.defaults);
        }
        Ok(own)
    }

    fn describe_graph(&mut self, attributes: Attributes, scope: &Scope) {
        if scope.depth == 0 {
            self.graph.attributes = attributes.over(self.graph.attributes);
        } else if let Some(title) = attributes[Attribute::Label] {
            self.note_title(&self.graph.label(title, |_| None).shown(), scope);
        }
    }

    fn note_title(&mut self, title: &str, scope: &Scope) {
        let title = title.to_lowercase();
        let title = title.trim_start_matches("cluster").trim_matches(|c: char| !c.is_alphabetic());
        if matches!(title, "legend" | "key") {
            self.subgraphs.entry(scope.id).or_default().is_legend = true;
        }
    }

    /// Nodes, a chain of edges, or an attribute of the graph.
    fn statement(&mut self, scope: &Scope) -> Result<(), Problem> {
        let (start, is_subgraph) = (self.span.start, self.at_subgraph());
        let first = if is_subgraph {
            self.subgraph(scope)?
        } else {
            let name = self.identifier("a node, an edge or `}`")?;
            if self.eat(Token::Equals) {
                let mut attributes = Attributes::default();
                attributes.set(&self.value(name), self.identifier("a value")?);
                self.describe_graph(attributes, scope);
                return Ok(());
            }
            Operand::Mentions(self.nodes(name, &scope.defaults)?)
        };
        let mut chain = Vec::new();
        while self.eat(Token::Arrow) {
            chain.push(if self.at_subgraph() {
                self.subgraph(scope)?
            } else {
                let name = self.identifier("a node after `->`")?;
                Operand::Mentions(self.nodes(name, &scope.defaults)?)
            });
        }
        let attributes = self.attributes()?;
        if let (Operand::Mentions(nodes), false, []) = (&first, is_subgraph, &chain[..]) {
            for &node in &self.mentions[nodes.clone()] {
                let node = &mut self.graph.nodes[node];
                node.attributes = attributes.over(node.attributes);
            }
        }
        let span = Span::new(start, self.previous_end);
        for (sources, targets) in [&first].into_iter().chain(&chain).zip(&chain) {
            for (from, to) in self.pairs(sources, targets, span)? {
                self.connect(from, to, &attributes, &scope.defaults.edge, span)?;
            }
        }
        Ok(())
    }

    /// Each node of one side with each of the other.
    fn pairs(
        &mut self,
        sources: &Operand,
        targets: &Operand,
        span: Span,
    ) -> Result<Vec<(usize, usize)>, Problem> {
        let members = |operand: &Operand| match operand {
            Operand::Mentions(range) => Cow::from(&self.mentions[range.clone()]),
            Operand::Named(id) => {
                let ranges = self.subgraphs[id].mentions.iter();
                ranges.flat_map(|range| &self.mentions[range.clone()]).copied().collect()
            }
        };
        let mut sides = [members(sources), members(targets)];
        let mentions = sides[0].len().max(sides[1].len());
        for nodes in sides.iter_mut().filter(|nodes| nodes.len() > 1) {
            nodes.to_mut().sort_unstable();
            nodes.to_mut().dedup();
        }
        let [sources, targets] = &sides;
        self.work += sources.len().saturating_mul(targets.len()).clamp(mentions, usize::MAX / 2);
        if self.work > MOST_EDGES {
            let message = format!("the graph is past the limit of {MOST_EDGES} edges");
            return Err(Problem::new(span, message));
        }
        Ok(sources.iter().flat_map(|&from| targets.iter().map(move |&to| (from, to))).collect())
    }

    fn connect(
        &mut self,
        from: usize,
        to: usize,
        own: &Attributes,
        defaults: &Attributes,
        span: Span,
    ) -> Result<(), Problem> {
        let key = own[Attribute::Key].map(|key| self.value(key));
        let key = if self.is_strict { Some("".into()) } else { key };
        let count = self.graph.edges.len();
        let place =
            key.map_or(count, |key| *self.known_edges.entry((from, to, key)).or_insert(count));
        let Some(earlier) = self.graph.edges.get(place) else {
            self.graph.edges.push(Edge::new(from, to, span, &own.over(*defaults)));
            return Ok(());
        };
        let labels = own[Attribute::Label].zip(earlier.label);
        if self.is_strict && labels.is_some_and(|(new, old)| self.value(new) != self.value(old)) {
            let message = "in a `strict` graph this label replaces that of an earlier edge";
            let help = "remove `strict`, or one of the edges";
            return Err(Problem::new(span, message).with_help(help));
        }
        self.graph.edges[place] = Edge::new(from, to, span, own).over(earlier);
        Ok(())
    }

    fn subgraph(&mut self, parent: &Scope) -> Result<Operand, Problem> {
        // The offset is a unique id, and is never the 0 of the whole graph.
        let mut scope = Scope { id: self.span.start as usize, depth: parent.depth + 1, ..*parent };
        let first = self.mentions.len();
        if !self.eat_keyword("subgraph") || self.token == Token::OpenBrace {
            self.block(Defaults::default(), &scope)?;
            return Ok(Operand::Mentions(first..self.mentions.len()));
        }
        let name = self.identifier("`{`")?;
        scope.id = *self.subgraph_ids.entry((parent.id, self.value(name))).or_insert(scope.id);
        self.note_title(&self.value(name), &scope);
        let earlier = self.subgraphs.entry(scope.id).or_default().defaults;
        let defaults = self.block(earlier, &scope)?;
        let subgraph = self.subgraphs.entry(scope.id).or_default();
        subgraph.defaults = defaults;
        subgraph.mentions.extend(Some(first..self.mentions.len()).filter(|new| !new.is_empty()));
        if subgraph.is_legend {
            self.mentions[first..].iter().for_each(|&node| self.graph.nodes[node].is_legend = true);
        }
        Ok(Operand::Named(scope.id))
    }

    /// One node or a list of them, whose first name has been read. Ports only affect the layout.
    fn nodes(&mut self, mut span: Span, defaults: &Defaults) -> Result<Range<usize>, Problem> {
        let first = self.mentions.len();
        loop {
            let number = self.numbers.entry(self.value(span)).or_insert_with_key(|name| {
                let (name, attributes) = (name.clone(), defaults.node);
                self.graph.nodes.push(Node { name, span, attributes, is_legend: false });
                self.graph.nodes.len() - 1
            });
            self.mentions.push(*number);
            while self.eat(Token::Colon) {
                self.identifier("a port")?;
            }
            if !self.eat(Token::Comma) {
                return Ok(first..self.mentions.len());
            }
            span = self.identifier("a node after `,`")?;
        }
    }

    fn attributes(&mut self) -> Result<Attributes, Problem> {
        let mut attributes = Attributes::default();
        while self.eat(Token::OpenBracket) {
            while !self.eat(Token::CloseBracket) {
                let key = self.identifier("an attribute or `]`")?;
                self.expect(Token::Equals, "`=`")?;
                attributes.set(&self.value(key), self.identifier("a value")?);
                let _ = self.eat(Token::Comma) || self.eat(Token::Semicolon);
            }
        }
        Ok(attributes)
    }

    fn identifier(&mut self, wanted: &str) -> Result<Span, Problem> {
        let (token, start) = (self.token, self.span.start);
        if !matches!(token, Token::Name | Token::String | Token::Html) || self.at_any_keyword() {
            return Err(self.expected(wanted));
        }
        self.advance();
        while token == Token::String && self.eat(Token::Plus) {
            self.expect(Token::String, "a string after `+`")?;
        }
        Ok(Span::new(start, self.previous_end))
    }

    fn value(&self, span: Span) -> Cow<'a, str> {
        self.graph.value(Some(span))
    }

    fn advance(&mut self) {
        self.previous_end = self.span.end;
        self.token = self.lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Invalid));
        self.span = self.lexer.span().into();
    }

    fn eat(&mut self, token: Token) -> bool {
        (self.token == token).then(|| self.advance()).is_some()
    }

    fn expect(&mut self, token: Token, wanted: &str) -> Result<(), Problem> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn at_keyword(&self, keyword: &str) -> bool {
        self.token == Token::Name && self.lexer.slice().eq_ignore_ascii_case(keyword)
    }

    fn at_any_keyword(&self) -> bool {
        KEYWORDS.iter().any(|keyword| self.at_keyword(keyword))
    }

    fn at_subgraph(&self) -> bool {
        self.token == Token::OpenBrace || self.at_keyword("subgraph")
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword) && self.eat(Token::Name)
    }

    fn expected(&self, wanted: &str) -> Problem {
        let found = self.lexer.slice();
        let message = match (self.token, found) {
            (Token::End, _) => format!("expected {wanted}, found the end of the file"),
            (Token::Invalid, "\"") => "this string has no closing `\"`".into(),
            (Token::Invalid, "<") => "this HTML label has no closing `>`".into(),
            (Token::Invalid, "/*") => "this comment has no closing `*/`".into(),
            _ => format!("expected {wanted}, found {}", cite(found)),
        };
        let help = self.at_any_keyword().then(|| "as a name, a keyword needs quotes".into());
        Problem { help, ..Problem::new(self.span, message) }
    }
}
