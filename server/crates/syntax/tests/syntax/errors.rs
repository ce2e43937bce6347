use expect_test::expect;

use crate::support::check_errors;

#[test]
fn unclosed_things() {
    check_errors(
        &[
            "let A = (a b",
            "let A = \"ab",
            "let A = [a-z",
            "let A = /a[/",
            "let A = a)",
            "alphabet { a, b\nlet A = a",
            "dfa M {\n start p // c\nlet A = a",
            "dfa M { p -> q: \"a }",
        ],
        expect![[r#"
            let A = ‹(›a b
              Syntax: this `(` is never closed
              Add `)` => let A = (a b)
            let A = ‹"ab›
              Syntax: this string is never closed
              Add `"` => let A = "ab"
            let A = ‹[a-z›
              Syntax: this class is never closed
              Add `]` => let A = [a-z]
            let A = ‹/a[/›
              Syntax: this regex literal is never closed
              help: a `/` that is escaped or inside a class does not close it
            let A = a‹)›
              Syntax: this `)` closes nothing
              Remove it => let A = a
            alphabet ‹{› a, b\nlet A = a
              Syntax: this `{` is never closed
              Add `}` => alphabet { a, b }\nlet A = a
            dfa M ‹{›\n start p // c\nlet A = a
              Syntax: this `{` is never closed
              Add `}` => dfa M {\n start p // c\n}\nlet A = a
            dfa M { p -> q: ‹"a }›
              Syntax: this string is never closed
              Add `"` => dfa M { p -> q: "a" }
        "#]],
    );
}

#[test]
fn habits_from_other_languages() {
    check_errors(
        &[
            "# note\nlet A = a",
            "/* one\n two */\nlet A = a",
            "assert A = B",
            "assert A != B",
            "let A := a",
            "let A = !a",
            "let A = \\d",
            "let A = {a, b}",
            "let A = a{,3}",
            "let A = /a/g",
            "dfa M { p => q: a }",
            "dfa M { p -> q on a }",
            "import A from \"lib\\new.nerode\\x\"",
        ],
        expect![[r#"
            ‹#› note\nlet A = a
              Syntax: a comment starts with `//`, not `#`
              Write `//` => // note\nlet A = a
            ‹/*› one\n two */\nlet A = a
              Syntax: a comment starts with `//`, not `/*`
              Write `//` comments => // one\n// two\nlet A = a
            assert A ‹=› B
              Syntax: expected `==`, found `=`
              Write `==` => assert A == B
            assert A ‹!=› B
              Syntax: expected `==`, `<=`, `accepts` or `rejects`, found `!=`
              help: to show that two languages differ, assert that one accepts a word and the other rejects it
            let A ‹:=› a
              Syntax: `:=` is written `=` here
              Write `=` => let A = a
            let A = ‹!›a
              Syntax: `!` is written `~` here
              Write `~` => let A = ~a
              Write `'!'` => let A = '!'a
            let A = ‹\d›
              Syntax: `\` has no meaning here
              help: escapes work inside quotes, classes and regex literals, as in `"\n"` or `/\d/`
            let A = ‹{›a, b}
              Syntax: expected an expression, found `{`
              help: a choice of words is written `a | b`, without braces
            let A = a‹{,3}›
              Syntax: this count has no lower bound
              Write `{0,3}` => let A = a{0,3}
            let A = /a/‹g›
              Syntax: `g` is not a regex flag
              help: the flags are `i`, `m`, `s` and `x`; a slash inside the pattern is written `\/`
              Remove the unknown flags => let A = /a/
              Add a space after the regex literal => let A = /a/ g
            dfa M { p ‹=>› q: a }
              Syntax: `=>` is written `->` here
              Write `->` => dfa M { p -> q: a }
            dfa M { p -> q ‹on› a }
              Syntax: expected `:` and a label, found `on`
              help: a transition is written `source -> target: label`
              Write `:` => dfa M { p -> q: a }
            import A from "lib\new.nerode‹\x›"
              Syntax: `\x` is not an escape
              help: a Unicode scalar value is written in hexadecimal, like `\u{1F600}`
              Write each backslash as `\\` => import A from "lib\\new.nerode\\x"
        "#]],
    );
}

#[test]
fn misspelt_keywords() {
    check_errors(
        &[
            "asert A == B",
            "DFA M {}",
            "A = a",
            "assert A accept a",
            "let A = @revers(a)",
            "import A form \"x\"",
            "dfa M {\nstart p\naccepts p\n}",
            "dfa M { initial p }",
            "dfa M { start: p }",
        ],
        expect![[r#"
            ‹asert› A == B
              Syntax: expected `assert`, found `asert`
              Write `assert` => assert A == B
            ‹DFA› M {}
              Syntax: expected `dfa`, found `DFA`
              Write `dfa` => dfa M {}
            ‹A› = a
              Syntax: a definition starts with `let`
              Add `let` => let A = a
            assert A ‹accept› a
              Syntax: expected `accepts`, found `accept`
              Write `accepts` => assert A accepts a
            let A = ‹@revers›(a)
              Syntax: there is no function `@revers`
              help: the functions are `@reverse`, `@prefixes`, `@hide`, `@events`, `@shuffle`, `@sync`
              Write `@reverse` => let A = @reverse(a)
            import A ‹form› "x"
              Syntax: expected `from`, found `form`
              Write `from` => import A from "x"
            dfa M {\nstart p\n‹accepts› p\n}
              Syntax: expected `accept`, found `accepts`
              Write `accept` => dfa M {\nstart p\naccept p\n}
            dfa M { ‹initial› p }
              Syntax: expected `start`, found `initial`
              Write `start` => dfa M { start p }
            dfa M { start‹:› p }
              Syntax: expected a state, found `:`
              Remove `:` => dfa M { start p }
        "#]],
    );
}

#[test]
fn names_that_need_quotes() {
    check_errors(
        &[
            "dfa M { wait-ack -> q: a }",
            "dfa M {\np -> q': a\n}",
            "dfa M { start \"p q\" }",
            "dfa M { start nothing }",
            "alphabet { SYN+ACK }",
            "alphabet { 0, # }",
            "let A = a $",
        ],
        expect![[r#"
            dfa M { ‹wait-ack› -> q: a }
              Syntax: `wait-ack` needs quotes to be one name
              help: a name without quotes has only letters, digits and `_`
              Write `'wait-ack'` => dfa M { 'wait-ack' -> q: a }
            dfa M {\np -> ‹q'›: a\n}
              Syntax: `q'` needs quotes to be one name
              help: a name without quotes has only letters, digits and `_`
              Write `'q\''` => dfa M {\np -> 'q\'': a\n}
            dfa M { start ‹"p q"› }
              Syntax: expected a state, found `"p q"`
              help: double quotes make a sequence of characters; a name has single quotes or none
              Write `'p q'` => dfa M { start 'p q' }
            dfa M { start ‹nothing› }
              Syntax: expected a state, found `nothing`
              help: `nothing` is reserved, and needs quotes to be a name
              Write `'nothing'` => dfa M { start 'nothing' }
            alphabet { ‹SYN+ACK› }
              Syntax: `SYN+ACK` needs quotes to be one name
              help: a name without quotes has only letters, digits and `_`
              Write `'SYN+ACK'` => alphabet { 'SYN+ACK' }
            alphabet { 0, ‹#› }
              Syntax: expected a symbol, found `#`
              help: punctuation needs quotes to be a symbol
              Write `'#'` => alphabet { 0, '#' }
            let A = a ‹$›
              Syntax: `$` has no meaning here
              help: an expression always matches a whole word, and `A{3}` repeats
              Write `'$'` => let A = a '$'
        "#]],
    );
}

#[test]
fn malformed_statements() {
    check_errors(
        &[
            "alphabet { a b c }",
            "alphabet = { a }",
            "dfa M = { start p }",
            "dfa M { accept {p, q} }",
            "dfa M { p -> q: a, }",
            "dfa M { accept p q }",
            "dfa M { p -> q, r: a }",
            "dfa M { p -> q: else | a }",
            "dfa M {\n  let A = a\n}",
            "p -> q: a",
            "let A = @hide(a)",
            "let A = @sync(P, Q*)",
            "let A = a{3,2}",
            "let A = ()",
        ],
        expect![[r#"
            alphabet { a‹› b c }
              Syntax: the symbols of an alphabet are separated by commas
              Add the missing commas => alphabet { a, b, c }
            alphabet ‹=› { a }
              Syntax: expected `{`, found `=`
              help: an alphabet is written `alphabet { a, b }`
              Remove it => alphabet { a }
            dfa M ‹=› { start p }
              Syntax: expected `{`, found `=`
              Remove it => dfa M { start p }
            dfa M { accept ‹{›p, q} }
              Syntax: expected a state, found `{`
              help: states are listed without brackets, as in `accept p, q`
            dfa M { p -> q: a‹,› }
              Syntax: expected a label after `,`
              Remove `,` => dfa M { p -> q: a }
            dfa M { accept p ‹q› }
              Syntax: expected `,` or the end of the line, found `q`
              Add `,` => dfa M { accept p, q }
            dfa M { p -> q‹,› r: a }
              Syntax: expected `:` and a label, found `,`
              help: a transition has one target; give each target a line of its own
            dfa M { p -> q: ‹else› | a }
              Syntax: `else` has no meaning here
              help: `else` can only be a whole label of a transition in a `dfa`
              Write `'else'` => dfa M { p -> q: 'else' | a }
            dfa M {\n  ‹let› A = a\n}
              Syntax: `let` cannot stand inside a machine
              help: move it out of the braces
            ‹p› -> q: a
              Syntax: expected a statement, found `p`
              help: this line belongs inside `dfa Name { ... }` or `nfa Name { ... }`
            let A = ‹@hide›(a)
              Syntax: `@hide` takes two arguments
              help: it is written `@hide(A, X)`; to hide several symbols, join them with `|`
            let A = @sync(P, ‹Q*›)
              Syntax: `@sync` takes names of definitions
              help: it is written `@sync(P, Q, ...)`
            let A = a‹{3,2}›
              Syntax: the bounds of this count are the wrong way round
              Write `{2,3}` => let A = a{2,3}
            let A = ‹()›
              Syntax: these parentheses are empty
              help: the empty word is `""`
              Write `""` => let A = ""
        "#]],
    );
}

#[test]
fn options_of_an_import() {
    check_errors(
        &[
            "import A from \"x\" start q0",
            "import A from \"x\" wiht labels list",
            "import A from \"x\" with lables list",
            "import A from \"x\" with",
            "import A from \"x\" with start \"q0\"",
            "import A from \"x\" with start wait-ack",
            "import A from \"x\" with start p, start q",
            "import A from \"x\" with start p labels list",
            "import A from \"x\" with labels\nlet B = A",
            "import A from \"x\" --labels list",
        ],
        expect![[r#"
            import A from "x" ‹start› q0
              Syntax: expected `with`, found `start`
              Add `with` => import A from "x" with start q0
            import A from "x" ‹wiht› labels list
              Syntax: expected `with`, found `wiht`
              Write `with` => import A from "x" with labels list
            import A from "x" with ‹lables› list
              Syntax: expected `labels`, found `lables`
              Write `labels` => import A from "x" with labels list
            import A from "x" ‹with›
              Syntax: expected `start` or `labels` after `with`
              help: options follow the path, as in `with start q0, labels list`
            import A from "x" with start ‹"q0"›
              Syntax: expected a state, found `"q0"`
              help: double quotes make a sequence of characters; a name has single quotes or none
              Write `q0` => import A from "x" with start q0
            import A from "x" with start ‹wait-ack›
              Syntax: `wait-ack` needs quotes to be one name
              help: a name without quotes has only letters, digits and `_`
              Write `'wait-ack'` => import A from "x" with start 'wait-ack'
            import A from "x" with start p, ‹start› q
              Syntax: `start` is given twice
            import A from "x" with start p ‹labels› list
              Syntax: expected the end of the line, found `labels`
              help: options follow the path, as in `with start q0, labels list`
            import A from "x" with ‹labels›\nlet B = A
              Syntax: expected `sequence`, `list` or `event` after `labels`
            import A from "x" ‹-›-labels list
              Syntax: expected the end of the line, found `-`
              help: options follow the path, as in `with start q0, labels list`
        "#]],
    );
}
