use std::fmt::Write;

use expect_test::Expect;
use nerode_syntax::ast::*;
use nerode_syntax::{List, Problem, Tree, apply_edits, parse};

/// Each statement on a line, with every operator in prefix form.
pub fn outline(source: &str) -> String {
    let tree = parse(source);
    let printer = Printer { source, tree: &tree };
    tree.statements().iter().map(|statement| printer.statement(statement) + "\n").collect()
}

pub struct Printer<'a> {
    pub source: &'a str,
    pub tree: &'a Tree,
}

fn join<T>(
    items: impl IntoIterator<Item = T>,
    between: &str,
    print: impl Fn(T) -> String,
) -> String {
    items.into_iter().map(print).collect::<Vec<_>>().join(between)
}

impl Printer<'_> {
    fn statement(&self, statement: &Statement) -> String {
        let name = self.name(statement.name());
        let text = match statement.kind {
            StatementKind::Alphabet(items) => {
                let item = |item: &AlphabetItem| match item.kind {
                    AlphabetItemKind::Spread(name) => format!("..{}", self.name(Some(name))),
                    _ => self.source[item.span].to_owned(),
                };
                format!("alphabet [{}]", join(&self.tree[items], " ", item))
            }
            StatementKind::Let(definition) => {
                format!("let {name} {}", self.expr(&definition.value))
            }
            StatementKind::Machine(machine) => {
                format!(
                    "{:?} {name} [{}]",
                    machine.kind,
                    join(self.tree.lines(machine, self.source), "; ", |line| self.line(line))
                )
            }
            StatementKind::Import(import) => {
                let item = |item: &ImportItem| {
                    format!("{}={}", self.name(Some(item.local_name())), self.name(Some(item.name)))
                };
                let option = |(option, value): (&str, Option<Name>)| {
                    value.map(|_| format!(" {option}={}", self.name(value)))
                };
                let options = [("start", import.start), ("labels", import.labels)];
                format!(
                    "import [{}] {}{}",
                    join(&self.tree[import.items], " ", item),
                    import.path.map_or("?", |path| &self.source[path]),
                    options.into_iter().filter_map(option).collect::<String>()
                )
            }
            StatementKind::Assert(assertion) => {
                let relation =
                    assertion.relation.map_or("?".into(), |(relation, _)| format!("{relation:?}"));
                format!(
                    "assert {} {relation} [{}]",
                    self.expr(&assertion.left),
                    self.exprs(assertion.right)
                )
            }
            StatementKind::Error => "error".into(),
        };
        if statement.broken { format!("broken {text}") } else { text }
    }

    fn line(&self, line: &Line) -> String {
        let states = |list: List<Name>| join(&self.tree[list], " ", |&name| self.name(Some(name)));
        match line.kind {
            LineKind::Start(list) => format!("Start {}", states(list)),
            LineKind::Accept(list) => format!("Accept {}", states(list)),
            LineKind::Incomplete(list) => format!("Incomplete {}", states(list)),
            LineKind::Transition(it) => format!(
                "{} > {} on {}",
                states(it.sources),
                self.name(Some(it.target)),
                self.exprs(it.labels)
            ),
        }
    }

    fn name(&self, name: Option<Name>) -> String {
        name.map_or("?".into(), |name| name.text(self.source).into())
    }

    fn exprs(&self, list: List<Expr>) -> String {
        join(&self.tree[list], ", ", |expr| self.expr(expr))
    }

    pub fn expr(&self, expr: &Expr) -> String {
        let head = match expr.kind {
            ExprKind::Group(_) => "group".into(),
            ExprKind::Union(_) => "or".into(),
            ExprKind::Concat(_) => "seq".into(),
            ExprKind::Complement(_) => "not".into(),
            ExprKind::Chain { rest, .. } => {
                join(&self.tree[rest], "/", |link| format!("{:?}", link.operator))
            }
            ExprKind::Repeat { min, max, .. } => {
                format!("{min}..{}", max.map_or(String::new(), |max| max.to_string()))
            }
            ExprKind::Call { function, .. } => function.name().into(),
            ExprKind::Regex { pattern } => {
                let flags =
                    "imsx".replace(|flag| !expr.regex_flags(self.source).contains(flag), "");
                return format!("regex<{}>{flags}", &self.source[pattern]);
            }
            ExprKind::Error => return "?".into(),
            _ => return self.source[expr.span].into(),
        };
        format!("({head} {})", join(self.tree.children(expr), " ", |child| self.expr(child)))
    }
}

/// Shows each case with its one error, and what every fix makes of it. The fixed text must parse.
pub fn check_errors(cases: &[&str], expect: Expect) {
    let mut report = String::new();
    for source in cases {
        let tree = parse(source);
        let [error] = tree.errors() else {
            panic!("{source:?} should have one error: {:#?}", tree.errors())
        };
        describe(&mut report, source, error);
    }
    expect.assert_eq(&report);
}

pub fn describe(report: &mut String, source: &str, error: &Problem) {
    let visible = |text: &str| {
        text.escape_debug()
            .to_string()
            .replace("\\\"", "\"")
            .replace("\\'", "'")
            .replace("\\\\", "\\")
    };
    let (start, end) = (error.span.start as usize, error.span.end as usize);
    let marked = format!("{}‹{}›{}", &source[..start], &source[start..end], &source[end..]);
    writeln!(report, "{}\n  {:?}: {}", visible(&marked), error.kind, error.message).unwrap();
    if let Some(help) = &error.help {
        writeln!(report, "  help: {help}").unwrap();
    }
    for fix in &error.fixes {
        let fixed = apply_edits(source, &fix.edits);
        let mended = parse(&fixed);
        assert!(
            mended.errors().is_empty() && mended.warnings().is_empty(),
            "{fixed:?}: {:#?}",
            mended.errors()
        );
        writeln!(report, "  {} => {}", fix.title, visible(&fixed)).unwrap();
    }
}
