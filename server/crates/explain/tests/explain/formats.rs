//! Users' symbols stay text, and the smallest languages work, in every format.

use expect_test::expect;
use nerode_automata::{Budget, Symbol, SymbolSet, Term};
use nerode_explain::{Explanation, FORMATS, Options, Task, explain};
use nerode_testkit::{Folder, PlainDfa};

use crate::machines::{Example, items, json, render};

#[rustfmt::skip]
const AWKWARD: [&str; 16] = [
    "</script><b>", "<!--", "a|b", "`", "\\end{document}", "$&#%^_~", "[x](y)", "*", "\"",
    "\u{1b}[2J", "\n", "\u{1f}", " ", "ε", "😀", "中",
];

fn awkward(symbols: &[&'static str]) -> Explanation {
    let dfa = PlainDfa::new(3, symbols.len(), |state, at| (state + at + 1) % 3, |state| state == 0);
    Example::of(symbols, dfa).explain(&Options::default()).unwrap()
}

fn of_term(name: &str, term: Term, alphabet: SymbolSet) -> Explanation {
    explain(&Task::new(name, &term, &alphabet), &Options::default(), &Budget::default()).unwrap()
}

fn smallest() -> [Explanation; 3] {
    [
        of_term("Empty\u{7}", Term::NOTHING, SymbolSet::all_chars()),
        of_term("/.*/ & \\x", Term::Any.repeat(0, None), SymbolSet::all_chars()),
        of_term("NoLetters", Term::EMPTY_WORD, SymbolSet::default()),
    ]
}

#[test]
fn no_format_has_a_control_character() {
    for explanation in smallest().into_iter().chain([awkward(&AWKWARD)]) {
        for format in FORMATS {
            let text = format.text(&explanation);
            assert_eq!(
                text.chars().find(|&c| c.is_control() && c != '\n'),
                None,
                "{}",
                format.name
            );
        }
    }
}

#[test]
fn json_has_the_symbols_themselves() {
    let run = json(&awkward(&AWKWARD));
    for symbol in AWKWARD {
        assert!(items(&run["letters"]).iter().any(|letter| letter["symbol"] == symbol));
    }
}

#[test]
fn a_symbol_cannot_end_a_script() {
    let page = render(&awkward(&AWKWARD), "html");
    assert_eq!((page.matches("</script").count(), page.matches("<!--").count()), (2, 0));
}

#[test]
fn a_symbol_cannot_end_a_markdown_cell_or_code_span() {
    let markdown = render(&awkward(&["a|b", "`"]), "markdown");
    let first_table = markdown.split("\n\n").find(|part| part.starts_with('|')).unwrap();
    expect![[r#"
        |     | E        |   `ε`   |         |
        | --- | -------- | :-----: | ------- |
        | S   | `ε`      |    1    | **new** |
        | S·Σ | ``"`"``  |    0    | **new** |
        |     | `'a\|b'` |    0    | **new** |
        |     |          | **new** |         |"#]]
    .assert_eq(first_table);
}

#[test]
fn colours_add_nothing_to_the_text() {
    let explanation = awkward(&AWKWARD);
    let styled = explanation.styled_text();
    let plain: String =
        styled.split('\x1b').skip(1).map(|part| part.split_once('m').unwrap().1).collect();
    assert_eq!(plain, render(&explanation, "text"));
}

#[test]
fn a_letter_that_stands_for_many_symbols_is_explained() {
    let digits = Term::symbols(SymbolSet::from_ranges(['0'..='9'])).repeat(1, None);
    let term = Term::Concat(vec![Term::Symbol(Symbol::Char('-')), digits]);
    let text = render(&of_term("Negative", term, SymbolSet::all_chars()), "text");
    let legend = text.find("The alphabet").unwrap()..text.find("\n── Step 1").unwrap();
    expect![[r#"
        The alphabet Σ has 3 symbols: `a`, `-` and `0`. Symbols that the definition
        never tells apart count as one, and one of them stands for all.

           Symbol │ Stands for
          ────────┼────────────
           a      │ [^0-9\-]
           0      │ [0-9]
    "#]]
    .assert_eq(&text[legend]);
}

#[test]
#[ignore = "needs pdflatex"]
fn latex_compiles_and_fits_its_pages() {
    let folder = Folder::default();
    let runs = [Example::even(), Example::counter(12), Example::counter(1000)];
    let runs = runs.map(|example| example.explain(&Options::default()).unwrap());
    for explanation in runs.into_iter().chain(smallest()).chain([awkward(&AWKWARD)]) {
        folder.write("run.tex", render(&explanation, "latex"));
        let log = folder
            .output_of("pdflatex -halt-on-error -interaction=nonstopmode -no-shell-escape run.tex");
        assert!(!log.contains("Overfull \\hbox"), "{log}");
    }
}
