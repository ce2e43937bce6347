//! DOT text as nodes and edges, with the few attributes that matter to an automaton.

use std::borrow::Cow;
use std::ops::Range;

use logos::{Lexer, Logos};
use nerode_syntax::{Span, cite};
use rustc_hash::FxHashMap;

use super::lexer::Token;
use super::text;
use crate::read::Problem;
use crate::write::dot::ALPHABET_ATTRIBUTE;

/// `{…} -> {…}` multiplies, so a small file can ask for more than any memory holds.
const MOST_EDGES: usize = 5_000_000;
const MOST_DEPTH: u32 = 64;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Default)]
pub(super) struct Graph<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) edges: Vec<Edge>,
    /// The value of Nerode's own attribute.
    pub(super) alphabet: Option<Span>,
    /// The keyword `digraph`, for errors about the whole graph.
    pub(super) span: Span,
}

pub(super) struct Node<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) span: Span,
    pub(super) attributes: Attributes,
}

pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) span: Span,
    pub(super) label: Option<Span>,
    pub(super) style: Option<Span>,
    pub(super) dir: Option<Span>,
}

/// Where each value is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Attributes {
    pub(super) label: Option<Span>,
    pub(super) style: Option<Span>,
    pub(super) shape: Option<Span>,
    pub(super) peripheries: Option<Span>,
    pub(super) root: Option<Span>,
    xlabel: Option<Span>,
    dir: Option<Span>,
    alphabet: Option<Span>,
}

/// What `node [...]` and `edge [...]` have set.
#[derive(Clone, Copy, Default)]
struct Defaults {
    node: Attributes,
    edge: Attributes,
}

struct Parser<'a> {
    source: &'a str,
    lexer: Lexer<'a, Token>,
    token: Token,
    span: Span,
    previous_end: u32,
    graph: Graph<'a>,
    numbers: FxHashMap<Cow<'a, str>, usize>,
    /// Every mention of a node in turn, so that the nodes of a subgraph are a range of it.
    mentions: Vec<usize>,
    /// In a strict graph, the one edge for each pair of nodes.
    strict_edges: Option<FxHashMap<(usize, usize), usize>>,
    /// A subgraph that is opened again has the defaults that it set before.
    subgraphs: FxHashMap<Cow<'a, str>, Defaults>,
    work: usize,
}

pub(super) fn parse(source: &str) -> Result<Graph<'_>, Problem> {
    let mut lexer = Token::lexer(source);
    lexer.bump(source.len() - source.trim_start_matches('\u{feff}').len());
    let mut parser = Parser {
        source,
        lexer,
        token: Token::End,
        span: Span::at(0),
        previous_end: 0,
        graph: Graph::default(),
        numbers: FxHashMap::default(),
        mentions: Vec::new(),
        strict_edges: None,
        subgraphs: FxHashMap::default(),
        work: 0,
    };
    parser.advance();
    parser.file()?;
    Ok(parser.graph)
}

impl Attributes {
    fn over(self, base: Self) -> Self {
        Self {
            label: self.label.or(base.label),
            style: self.style.or(base.style),
            shape: self.shape.or(base.shape),
            peripheries: self.peripheries.or(base.peripheries),
            root: self.root.or(base.root),
            xlabel: self.xlabel.or(base.xlabel),
            dir: self.dir.or(base.dir),
            alphabet: self.alphabet.or(base.alphabet),
        }
    }

    fn set(&mut self, key: &str, value: Span) {
        *match key {
            "label" => &mut self.label,
            "style" => &mut self.style,
            "shape" => &mut self.shape,
            "peripheries" => &mut self.peripheries,
            "root" => &mut self.root,
            "xlabel" => &mut self.xlabel,
            "dir" => &mut self.dir,
            ALPHABET_ATTRIBUTE => &mut self.alphabet,
            _ => return,
        } = Some(value);
    }
}

impl Defaults {
    fn over(self, base: Self) -> Self {
        Self { node: self.node.over(base.node), edge: self.edge.over(base.edge) }
    }
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Result<(), Problem> {
        if self.eat_keyword("strict") {
            self.strict_edges = Some(FxHashMap::default());
        }
        self.graph.span = self.span;
        if self.at_keyword("graph") {
            return Err(Problem::new(self.span, "an undirected graph is not an automaton")
                .with_help("write `digraph`, and `->` for its edges"));
        }
        if !self.eat_keyword("digraph") {
            return Err(self.expected("`digraph`"));
        }
        if self.token != Token::OpenBrace {
            self.identifier("`{`")?;
        }
        self.block(Defaults::default(), Defaults::default(), 0)?;
        self.eat(Token::Semicolon);
        match self.token {
            Token::End => Ok(()),
            _ if self.at_any_keyword() => {
                Err(Problem::new(self.span, "the file holds several graphs")
                    .with_help("put each one in a file of its own"))
            }
            _ => Err(self.expected("the end of the file")),
        }
    }

    /// Statements in braces. Returns the defaults that they set.
    fn block(
        &mut self,
        mut own: Defaults,
        outer: Defaults,
        depth: u32,
    ) -> Result<Defaults, Problem> {
        if depth > MOST_DEPTH {
            let message = format!("subgraphs nest deeper than the limit of {MOST_DEPTH}");
            return Err(Problem::new(self.span, message));
        }
        self.expect(Token::OpenBrace, "`{`")?;
        let mut defaults = own.over(outer);
        while !self.eat(Token::CloseBrace) {
            if self.eat(Token::Semicolon) {
                continue;
            }
            if self.eat_keyword("node") {
                own.node = self.attributes()?.over(own.node);
            } else if self.eat_keyword("edge") {
                own.edge = self.attributes()?.over(own.edge);
            } else if self.eat_keyword("graph") {
                self.graph.alphabet = self.attributes()?.alphabet.or(self.graph.alphabet);
            } else {
                self.statement(&defaults, depth)?;
                continue;
            }
            defaults = own.over(outer);
        }
        Ok(own)
    }

    /// Nodes, a chain of edges, or an attribute of the graph.
    fn statement(&mut self, defaults: &Defaults, depth: u32) -> Result<(), Problem> {
        let (start, is_subgraph) = (self.span.start, self.at_subgraph());
        let first = if is_subgraph {
            self.subgraph(defaults, depth)?
        } else {
            let name = self.identifier("a node, an edge or `}`")?;
            if self.eat(Token::Equals) {
                let value = self.identifier("a value")?;
                if self.value(name) == ALPHABET_ATTRIBUTE {
                    self.graph.alphabet = Some(value);
                }
                return Ok(());
            }
            self.nodes(name, defaults)?
        };
        let mut chain = Vec::new();
        while self.eat(Token::Arrow) {
            chain.push(if self.at_subgraph() {
                self.subgraph(defaults, depth)?
            } else {
                let name = self.identifier("a node after `->`")?;
                self.nodes(name, defaults)?
            });
        }
        let attributes = self.attributes()?;
        if chain.is_empty() && !is_subgraph {
            for &node in &self.mentions[first.clone()] {
                let node = &mut self.graph.nodes[node];
                node.attributes = attributes.over(node.attributes);
            }
        }
        let (span, mut sources) = (Span::new(start, self.previous_end), first);
        for targets in chain {
            self.connect(sources, targets.clone(), &attributes, &defaults.edge, span)?;
            sources = targets;
        }
        Ok(())
    }

    fn connect(
        &mut self,
        sources: Range<usize>,
        targets: Range<usize>,
        own: &Attributes,
        defaults: &Attributes,
        span: Span,
    ) -> Result<(), Problem> {
        let distinct = |range: Range<usize>| {
            let mut nodes = Cow::from(&self.mentions[range]);
            if nodes.len() > 1 {
                nodes.to_mut().sort_unstable();
                nodes.to_mut().dedup();
            }
            nodes
        };
        let (sources, targets) = (distinct(sources), distinct(targets));
        self.work += sources.len().max(1).saturating_mul(targets.len().max(1));
        if self.work > MOST_EDGES {
            return Err(Problem::new(
                span,
                format!("the graph is past the limit of {MOST_EDGES} edges"),
            ));
        }
        let Attributes { label, xlabel, style, dir, .. } = own.over(*defaults);
        let edges = &mut self.graph.edges;
        for (&from, &to) in sources.iter().flat_map(|from| targets.iter().map(move |to| (from, to)))
        {
            let strict = self.strict_edges.as_mut();
            let place =
                strict.map_or(edges.len(), |all| *all.entry((from, to)).or_insert(edges.len()));
            let Some(edge) = edges.get_mut(place) else {
                edges.push(Edge { from, to, span, label: label.or(xlabel), style, dir });
                continue;
            };
            let text = |label: Span| text::value(&self.source[label]);
            if own.label.zip(edge.label).is_some_and(|(new, old)| text(new) != text(old)) {
                let message = "in a `strict` graph this label replaces that of an earlier edge";
                return Err(
                    Problem::new(span, message).with_help("remove `strict`, or one of the edges")
                );
            }
            (edge.label, edge.style) = (own.label.or(edge.label), own.style.or(edge.style));
            edge.dir = own.dir.or(edge.dir);
        }
        Ok(())
    }

    fn subgraph(&mut self, outer: &Defaults, depth: u32) -> Result<Range<usize>, Problem> {
        let is_named = self.eat_keyword("subgraph") && self.token != Token::OpenBrace;
        let name =
            is_named.then(|| self.identifier("`{`")).transpose()?.map(|name| self.value(name));
        let earlier = name.as_ref().and_then(|name| self.subgraphs.get(name)).copied();
        let first = self.mentions.len();
        let own = self.block(earlier.unwrap_or_default(), *outer, depth + 1)?;
        self.subgraphs.extend(name.map(|name| (name, own)));
        Ok(first..self.mentions.len())
    }

    /// One node or a list of them, whose first name has been read. Ports only move arrows.
    fn nodes(&mut self, mut span: Span, defaults: &Defaults) -> Result<Range<usize>, Problem> {
        let first = self.mentions.len();
        loop {
            let number = self.numbers.entry(self.value(span)).or_insert_with_key(|name| {
                self.graph.nodes.push(Node { name: name.clone(), span, attributes: defaults.node });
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
        text::value(&self.source[span])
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
        let problem = Problem::new(self.span, message);
        if self.at_any_keyword() {
            problem.with_help("as a name, a keyword needs quotes")
        } else {
            problem
        }
    }
}
