use expect_test::expect;
use nerode_syntax::{format, line_ending, parse};
use nerode_testkit::seeds;

use crate::generate::{mangle, spec};
use crate::support::outline;

#[test]
fn there_is_one_style() {
    let untidy = "

//   Kept as written.  
alphabet{a,b , .. M}   // trailing
alphabet { a, b,
     c }
import A,B   as C from \"x\" ;let   X=~ ( a|b ) *c{ 2 , 3 }@hide ( A,b );


let Y = a
| (b
c (
d
// last
)
)
dfa Short {start p;accept p;}
nfa Empty {
}
dfa Long
{ // first

start p ; accept q
      p,q->q :a,
b

    // alone


q -> p: else }
assert X
accepts a,b";
    expect![[r#"
        //   Kept as written.
        alphabet { a, b, ..M } // trailing
        alphabet {
          a, b,
          c
        }
        import A, B as C from "x"
        let X = ~(a | b)* c{2,3} @hide(A, b)

        let Y = a
          | (b
            c (
              d
              // last
            )
          )
        dfa Short { start p; accept p }
        nfa Empty {}
        dfa Long { // first

          start p
          accept q
          p, q -> q: a,
            b

          // alone

          q -> p: else
        }
        assert X
          accepts a, b
    "#]]
    .assert_eq(&format(untidy).unwrap());
}

#[test]
fn the_way_a_file_is_saved_is_kept() {
    assert_eq!(
        format("\u{feff}let A=a\r\n\r\n\r\n// b\nlet B=b").unwrap(),
        "\u{feff}let A = a\r\n\r\n// b\r\nlet B = b\r\n"
    );
    assert_eq!(format(" \n\n").unwrap(), "");
}

#[test]
fn a_broken_file_is_refused() {
    assert_eq!(format("let A = (a").unwrap_err().message, "this `(` is never closed");
}

fn comments(source: &str) -> Vec<String> {
    parse(source).comments().iter().map(|&comment| source[comment].trim_end().to_owned()).collect()
}

fn check_properties(source: &str, formatted: &str) {
    assert_eq!(format(formatted).as_deref(), Ok(formatted), "{source:?}");
    assert_eq!(outline(formatted), outline(source), "{source:?}");
    assert_eq!(comments(formatted), comments(source), "{source:?}");
}

#[test]
fn formatting_is_idempotent_and_keeps_meaning_and_comments() {
    for mut random in seeds(0..1500) {
        let source = spec(&mut random);
        let formatted = format(&source).unwrap_or_else(|error| panic!("{source:?}: {error:?}"));
        check_properties(&source, &formatted);
        assert_eq!(line_ending(&formatted), line_ending(&source));

        let mangled = mangle(source, &mut random);
        if let Ok(formatted) = format(&mangled) {
            check_properties(&mangled, &formatted);
        }
    }
}

#[test]
fn the_options_of_an_import_are_spaced_like_a_list() {
    assert_eq!(
        format("import M from\"m.dot\"with  start'q 0' ,\nlabels   list").unwrap(),
        "import M from \"m.dot\" with start 'q 0',\n  labels list\n"
    );
}
