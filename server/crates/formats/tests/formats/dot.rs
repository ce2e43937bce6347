//! Reading DOT.

use expect_test::{Expect, expect};
use nerode_formats::{Labels, ReadOptions};

use crate::support::{
    check_language, check_read, check_refused, labels, read, start, warnings_for,
};

pub fn check(text: &str, expected: Expect) {
    check_with(&ReadOptions::default(), text, expected);
}

pub fn check_with(options: &ReadOptions, text: &str, expected: Expect) {
    check_read("GV", &format!("digraph {{\n{text}\n}}\n"), options, expected);
}

#[test]
fn defaults_apply_at_creation_and_end_with_their_subgraph() {
    check(
        r#"# a line for the preprocessor
        node [shape=doublecircle]; A; node [shape=circle] /* the rest */
        {node [shape=doublecircle] B A} {node [shape=doublecircle] edge [label=z]}
        S:n -> A -> "C" [label="x"] // no semicolon
        edge [label=y]; B -> "C" + "" [dir=back]; "('a', \"b\")" -> S; S [root=true]; alone"#,
        expect![[r#"
            alphabet { x, y }

            // Also drawn, with no transitions: alone
            dfa M {
              start S
              accept A, B
              S -> A: x
              A -> C: x
              C -> B: y
              '(\'a\', "b")' -> S: y
            }
        "#]],
    );
}

#[test]
fn labels_hold_lists_and_the_empty_word() {
    check(
        r#"p; q [shape=doublecircle]; p -> q [label=",,a"]; p -> r [label="f(x,y), g\nh"]; r -> q [label=<&epsilon;>]
        r -> r [label="(,)"]; q -> r [label="λ,b"]"#,
        expect![[r#"
            alphabet { "(", ")", ",", a, b, g, h, 'f(x,y)' }

            nfa M {
              start p
              accept q
              p -> q: ",", a
              p -> r: g, h, 'f(x,y)'
              q -> r: b, ""
              r -> q: ""
              r -> r: "(", ")"
            }
        "#]],
    );
}

#[test]
fn labels_can_be_read_otherwise() {
    check_with(
        &labels(Labels::Sequence),
        r#"p; q [shape=doublecircle]; p -> q [label="ab"]"#,
        expect![[r#"
            alphabet { a, b }

            nfa M {
              start p
              accept q
              p -> q: "ab"
            }
        "#]],
    );
    check_with(
        &labels(Labels::Event),
        r#"p; q [shape=doublecircle]; p -> q [label="a,b"]"#,
        expect![[r#"
            alphabet { 'a,b' }

            dfa M {
              start p
              accept q
              p -> q: 'a,b'
            }
        "#]],
    );
}

/// A graph with one edge from the start to the accepting state for each label.
fn with_labels(labels: &[&str]) -> String {
    let edges: String = labels.iter().map(|label| format!("p -> q [label={label}];")).collect();
    format!("digraph G {{ p; q [shape=doublecircle]; {edges} }}")
}

pub fn graph(body: &str) -> String {
    format!("digraph {{ {body} }}")
}

#[test]
fn markup_for_the_empty_word_is_the_empty_word() {
    for label in [r#""\\epsilon""#, r#""$\\varepsilon$""#, r#""<eps>""#, "𝜀", r#""&lambda;""#] {
        check_language("dot", &with_labels(&[label]), "");
    }
}

#[test]
fn no_other_convention_is_taken_for_a_name_in_silence() {
    let warnings = |labels: &[&str]| {
        let quoted: Vec<String> = labels.iter().map(|label| format!("{label:?}")).collect();
        let text = with_labels(&quoted.iter().map(String::as_str).collect::<Vec<_>>());
        read("dot", &text, &ReadOptions::default()).unwrap().warnings.len()
    };
    let empty_words = ["#", "_", "$", "&", "Λ", "EPS", "a, #"];
    let several = ["'0'..'9'", "a..z", "a b ", "go | run", "(ab)*"];
    let decorated = ["'a'", "a:a", "<eps>:<eps>", "a/0.5", "a & b", "!a"];
    for label in [&empty_words[..], &several, &decorated].concat() {
        assert_eq!(warnings(&[label]), 1, "{label}");
    }
    for labels in [&["$", "ε"][..], &["?ask", "!tell"], &["X", "Y", "0"], &["std::io", "*"]] {
        assert_eq!(warnings(labels), 0, "{labels:?}");
    }
}

#[test]
fn conditions_and_bit_patterns_are_refused() {
    for labels in [&[r#""a & !b""#][..], &[r#""(~a & b) | c""#], &["a", r#""!a""#]] {
        check_refused("dot", &with_labels(labels), "a condition on propositions");
    }
    check_refused("dot", &graph(r#"p -> p [label="a & !b / x"]"#), "a condition on propositions");
    check_refused("dot", &with_labels(&["X", "0"]), "MONA");
    check_refused("dot", &with_labels(&[r#""0 1\nX,1""#]), "MONA");
    check_refused("dot", &with_labels(&[r#""a, 0 | 10""#]), "pushdown");
}

#[test]
fn a_legend_is_no_part_of_the_machine() {
    let spec = |body: &str| {
        read("dot", &graph(body), &ReadOptions::default()).map(|drawing| drawing.to_spec("M"))
    };
    let mealy = r#"start -> p; p -> q [label="a/x"]; q -> p [label="b/y"]"#;
    let moore = r#"start -> p; p [label="p|0"]; q [label="q|1"]; p -> q [label=a]"#;
    let acceptor = "i -> p; p -> q [label=a]; q [shape=doublecircle]";
    let (sample, run) = ("l [shape=doublecircle]", "s [shape=point]; s -> k; k -> l [label=event]");
    for machine in [mealy, moore, acceptor] {
        for legend in [
            format!("subgraph cluster_l {{ label=Legend; {sample} }}"),
            format!("subgraph cluster_legend {{ {sample}; {run} }} q -> s [style=invis]"),
            format!("subgraph a {{ {sample}; {run}; graph [label=<<b>Key:</b>>] }}"),
        ] {
            assert_eq!(spec(&format!("{machine}; {legend}")).unwrap(), spec(machine).unwrap());
        }
    }
    for machine in [mealy, moore] {
        for rest in ["", "k -> l [label=event]"] {
            check_refused("dot", &graph(&format!("{machine}; {sample}; {rest}")), "nothing leads");
        }
    }
    check_language("dot", &graph(&format!("subgraph key {{ q }} {acceptor}")), "a");
    check_language("dot", &graph(&format!("subgraph key {{ {acceptor} }} alone")), "a");
}

#[test]
fn labels_are_what_graphviz_shows() {
    for (label, pattern) in [
        (r#"" ""#, " "),
        (r#"" ,,,a""#, "[ ,a]"),
        (r#""a, ,b""#, "[a b]"),
        (r#""&eacute;,&Eacute;,&euro;,&#65;,&#x42;""#, "[éÉ€AB]"),
        ("<<b>&ntilde;</b>>", "ñ"),
        (r#""\T,\H,\G""#, "[pqG]"),
        (r#""", xlabel=x"#, "x"),
    ] {
        check_language("dot", &with_labels(&[label]), pattern);
    }
    check_refused("dot", &with_labels(&["a", r#""  ""#]), "has no label");
    check_refused("dot", &with_labels(&[r#"" ", texlbl="$a$""#]), "has no label");
    check_refused("dot", &with_labels(&[r#""a, b, ""#]), "a comma with no name");
    let brackets = read("dot", &with_labels(&[r#""(,),ab""#]), &ReadOptions::default()).unwrap();
    assert_eq!(brackets.alphabet.len(), 3);
    let spaced = warnings_for("dot", &with_labels(&[r#"" ""#]), &labels(Labels::Event), " ");
    assert_eq!(spaced, [""; 0]);
}

#[test]
fn a_node_shows_its_name_for_the_escape() {
    let names = |body: &str| {
        let machine = read("dot", &graph(body), &ReadOptions::default()).unwrap().machine.unwrap();
        machine.states().map(|state| machine.state_name(state).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names(r#"node [label="\N"]; 0 -> 1 [label=a]"#), ["0", "1"]);
    assert_eq!(names(r#"node [label="q\N"]; 0 -> 1 [label=a]"#), ["q0", "q1"]);
    assert_eq!(names(r#"node [label="\N"]; "a|b" -> "c/d" [label=a]"#), ["a|b", "c/d"]);
}

#[test]
fn a_subgraph_that_is_opened_again_keeps_its_nodes() {
    let check = |body: &str, pattern| {
        let ends = "q -> f [label=x]; r -> f [label=y]";
        check_language(
            "dot",
            &graph(&format!("p [root=true]; f [peripheries=2]; {ends}; {body}")),
            pattern,
        );
    };
    check("subgraph s {r} p -> subgraph s {q} [label=a]", "a[xy]");
    check("subgraph s { subgraph t {r} {q} } p -> subgraph s {} [label=a]", "a[xy]");
    check("subgraph s {p} subgraph s {} -> q [label=a]", "ax");
    check("subgraph t { subgraph s {r} } p -> subgraph s {q} [label=a]", "ax");
    check("{ subgraph s { edge [label=b] } } edge [label=a]; subgraph s { p -> q }", "ax");
}

#[test]
fn edges_with_one_key_are_one_edge() {
    check_language("dot", &with_labels(&["a, key=k", "b, key=k", "c, key=j", "d"]), "[bcd]");
    check_language("dot", &with_labels(&["a, key=k, style=invis", "b, key=k", "c"]), "c");
    let body = "p; q [peripheries=2]; edge [key=k]; p -> q [label=a]; p -> q [label=b]";
    check_language("dot", &graph(body), "a|b");
    let body = "p [root=true]; q [peripheries=2]; p -> q -> p [key=k, label=a]; p -> q [key=k]";
    check_language("dot", &graph(body), "a(aa)*");
}

#[test]
fn doubtful_labels_warn() {
    check(
        r#"p; q [shape=doublecircle]; p -> q [label="[0-9]"]; p -> q [label=eps]; q -> q [label="a|b"]"#,
        expect![[r#"
            warning at «"[0-9]"»: `[0-9]` is read as a class of characters
              help: if it is the name of one event, pass `--labels event`; to accept this reading, pass `--labels list`
            warning at «eps»: `eps` is read as the name of one symbol
              help: if it is the empty word, write `ε`; to accept this reading, pass `--labels list`
            warning at «"a|b"»: `a|b` is read as the name of one symbol
              help: if it stands for several symbols, list them with commas, or write a range such as `[a-z]`; to accept this reading, pass `--labels list`
            alphabet { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 'a|b', eps }

            dfa M {
              start p
              accept q
              p -> q: [0-9], eps
              q -> q: 'a|b'
            }
        "#]],
    );
    check(
        r#"p -> q [label="a/1"]; q -> q [label=b]"#,
        expect![[r#"
            error at «b»: this label has no output, though others of this Mealy machine do
              help: write it as `in/out`; if the graph is meant to accept nothing, pass `--labels list`
        "#]],
    );
}

#[test]
fn mealy_machines_read_pairs() {
    check(
        r#"p -> q [label="ACK+RST(V,V,0) / A|B"]; q -> q [label="a/0, b/1\nc/2"]
        q -> r [label=<x | y<br />Alert / Closed>]; r -> r [label="a,b/fail, hard"]"#,
        expect![[r#"
            alphabet {
              'ACK+RST(V,V,0)/A|B',
              'a/0',
              'a/fail, hard',
              'b/1',
              'b/fail, hard',
              'c/2',
              'x/Alert / Closed',
              'y/Alert / Closed',
            }

            dfa M {
              start p
              accept p, q, r
              p -> q: 'ACK+RST(V,V,0)/A|B'
              q -> q: 'a/0', 'b/1', 'c/2'
              q -> r: 'x/Alert / Closed', 'y/Alert / Closed'
              r -> r: 'a/fail, hard', 'b/fail, hard'
            }
        "#]],
    );
}

#[test]
fn moore_machines_begin_with_an_output() {
    check(
        r#"p [label="p|0"]; q [label="{ q | 1 }"]; r [label="2 / z"]; p -> q -> r [label=a]"#,
        expect![[r#"
            alphabet { '/0', 'a/1', 'a/z' }

            dfa M {
              start initial
              accept p, q, r, initial
              initial -> p: '/0'
              p -> q: 'a/1'
              q -> r: 'a/z'
            }
        "#]],
    );
    check(
        r#"p [label="p|0"]; p -> q [label=a]"#,
        expect![[r#"
        error at «q»: this state has no output, though others of this Moore machine do
          help: label it `name|output`, or mark accepting states with `shape=doublecircle`
    "#]],
    );
}

#[test]
fn other_machines_are_refused_by_name() {
    check(
        r#"p; q [shape=doublecircle]; p -> q [label="( / push(()"]"#,
        expect![[r#"
        error at «"( / push(()"»: `( / push(()` is a transition of a pushdown automaton or a Turing machine, not of a finite automaton
          help: if it is only a name, pass `--labels event`
    "#]],
    );
    check(
        r#"p; q [shape=doublecircle]; p -> q [label="a, Z → AZ"]"#,
        expect![[r#"
        error at «"a, Z → AZ"»: `a, Z → AZ` is a transition of a pushdown automaton or a Turing machine, not of a finite automaton
          help: if it is only a name, pass `--labels event`
    "#]],
    );
    check(
        r#"p -> q [label="in:0.9"]; p -> p [label="in:0.1"]"#,
        expect![[r#"
        error at «"in:0.9"»: `in:0.9` is a transition of a probabilistic model, not of a finite automaton
          help: if it is only a name, pass `--labels event`
    "#]],
    );
    check(
        r#"a -> b"#,
        expect![[r#"
        error at «a -> b»: this graph is not an automaton: its edges have no labels
    "#]],
    );
}

#[test]
fn what_has_no_one_reading_is_refused() {
    check(
        r#"p; q [shape=doublecircle]; p -> q [label=a]; q -> p"#,
        expect![[r#"
        error at «q -> p»: the edge from `q` to `p` has no label
          help: label it `ε` if it reads nothing, or give its source `shape=point` if it marks the start
    "#]],
    );
    check(
        r#"p; q [shape=doublecircle]; p -> q [label="a,"]"#,
        expect![[r#"
            error at «"a,"»: the list `a,` has a comma with no name beside it
              help: write `ε` for the empty word; if this is one name, pass `--labels event`
        "#]],
    );
    check(
        r#"p; q [shape=doublecircle]; p -> q [label=a, dir=both]"#,
        expect![[r#"
        error at «p -> q [label=a, dir=both]»: an edge with `dir=both` has no one direction
          help: draw one edge for each way
    "#]],
    );
    check(
        r#"nerode_alphabet="a"; p; q [shape=doublecircle]; p -> q [label=b]"#,
        expect![[r#"
        error at «b»: `b` is not in this graph's alphabet
          help: add it to `nerode_alphabet`, or remove that attribute
    "#]],
    );
}

#[test]
fn syntax_errors_point_at_their_place() {
    check(
        r#"a -> node"#,
        expect![[r#"
        error at «node»: expected a node after `->`, found `node`
          help: as a name, a keyword needs quotes
    "#]],
    );
    check(
        r#"a -> b [label="x]"#,
        expect![[r#"
        error at «"»: this string has no closing `"`
    "#]],
    );
    check(
        r#"a -> b } digraph {"#,
        expect![[r#"
        error at «digraph»: the file holds several graphs
          help: put each one in a file of its own
    "#]],
    );
}

#[test]
fn whole_graphs_are_refused_for_their_kind_or_size() {
    let error = |text: &str| read("dot", text, &ReadOptions::default()).unwrap_err().message;
    assert!(error("graph { a -- b }").contains("undirected"));
    assert!(error("strict digraph { a -> b [label=x]; a -> b [label=y] }").contains("strict"));
    assert!(error(&format!("digraph {}", "{".repeat(200_000))).contains("limit"));
    let nodes: String = (0..3000).map(|node| format!("{node} ")).collect();
    assert!(error(&format!("digraph {{ {{{nodes}}} -> {{{nodes}}} }}")).contains("limit"));
}

#[test]
fn long_tokens_do_not_overflow_the_stack() {
    let (name, comment) = ("é".repeat(200_000), "*é ".repeat(200_000));
    let text = format!("digraph {{ /*{comment}*/ {name} //{comment}\n }}");
    assert_eq!(
        read("dot", &text, &ReadOptions::default()).unwrap().machine.unwrap().state_name(0),
        name
    );
}

#[test]
fn a_numbered_node_takes_its_label_for_a_name() {
    let text = r#"6 [label=idle]; s1 [label=busy, shape=doublecircle]; 6 -> s1 -> 6 [label=a]"#;
    check_with(
        &start("6"),
        text,
        expect![[r#"
        alphabet { a }

        dfa M {
          start idle
          accept s1
          idle -> s1: a
          s1 -> idle: a
        }
    "#]],
    );
}
