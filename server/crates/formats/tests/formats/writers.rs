//! What each format looks like, and what it refuses.

use expect_test::{Expect, expect};
use nerode_automata::{Dfa, SymbolSet, Term};
use nerode_formats::{Block, Export, Role, definition_name};
use nerode_notation::{Speller, state_count};
use nerode_testkit::{from_regex, learned, session, set};

use crate::support::{minimize, write};

fn check(format: &str, export: &Export, expected: Expect) {
    expected.assert_eq(&write(format, export).unwrap_or_else(|refusal| refusal));
}

fn unicode(pattern: &str) -> Dfa {
    from_regex(pattern, &SymbolSet::all_chars())
}

#[test]
fn nerode_is_a_whole_spec() {
    let file = "alphabet { close, open, read, write }
dfa File {
  start closed
  accept closed
  closed -> 'in use': open
  'in use' -> closed: close
  'in use' -> 'in use': read, write
}";
    expect![[r#"
        alphabet { close, open, read, write }

        // 3 states (2 live, 1 dead)
        dfa File {
          start closed
          accept closed
          closed -> 'in use': open
          'in use' -> closed: close
          'in use' -> 'in use': read, write
        }
    "#]]
    .assert_eq(&minimize(file, false));
    expect![[r#"
        alphabet { close, open, read, write }

        // 3 states (2 live, 1 dead)
        dfa File {
          start closed
          accept closed
          closed -> 'in use': open
          closed -> dead: else
          'in use' -> closed: close
          'in use' -> 'in use': read, write
          'in use' -> dead: open
          dead -> dead: .
        }
    "#]]
    .assert_eq(&minimize(file, true));
    expect![[r#"
            // 3 states
            dfa Comment {
              start q0
              accept q2
              q0, q1, q2 -> q1: "*"
              q1 -> q2: "/"
              q0, q1, q2 -> q0: else
            }
        "#]]
    .assert_eq(&minimize(r"let Comment = /(?s).*\*\//", false));
    expect![[r#"
        // 1 state (0 live, 1 dead)
        dfa None {
          start dead
        }
    "#]]
    .assert_eq(&minimize("let None = \"a\" & \"b\"", false));
}

#[test]
fn a_long_list_of_labels_takes_several_lines() {
    let names: Vec<String> = (0..20).map(|at| format!("request_number_{at}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let dfa = learned(&Term::symbols(set(&names[..6])), &set(&names));
    let block = Block::of_dfa(&Export::new("M", &dfa), &Speller::new(dfa.alphabet()));
    expect![[r#"
        dfa M {
          start q0
          accept q1
          q0 -> q1: request_number_0, request_number_1, request_number_2, request_number_3
          q0 -> q1: request_number_4, request_number_5
        }"#]]
    .assert_eq(&block.to_string());
}

#[test]
fn a_block_says_which_states_each_line_is_about() {
    let dfa = unicode("a?b");
    let mut lines = Vec::new();
    Block::of_dfa(&Export::new("M", &dfa), &Speller::new(dfa.alphabet()))
        .for_each_line(|line| lines.push((line.role, line.states.to_vec())));
    let transitions = [(Role::Transition(1), vec![0]), (Role::Transition(2), vec![0, 1])];
    assert_eq!(lines, [[(Role::Start, vec![0]), (Role::Accept, vec![2])], transitions].concat());
}

#[test]
fn invented_names_avoid_the_given_ones() {
    let (dfa, names) = (session(), ["q1".into()]);
    assert_eq!(
        Export { state_names: &names, ..Export::new("M", &dfa) }.names(),
        ["q1", "q1_", "dead"]
    );
}

#[test]
fn json_has_ranges_and_events() {
    check(
        "json",
        &Export::new("Id", &unicode("[a-z][a-z0-9]*")),
        expect![[r#"
        {
          "name": "Id",
          "states": 3,
          "start": 0,
          "accept": [1],
          "dead": 2,
          "alphabet": { "chars": [[0, 55295], [57344, 1114111]], "events": [] },
          "transitions": [
            { "from": 0, "to": 1, "chars": [[97, 122]], "events": [] },
            { "from": 1, "to": 1, "chars": [[48, 57], [97, 122]], "events": [] }
          ]
        }
    "#]],
    );
}

#[test]
fn a_table_is_a_grid_unless_that_is_too_wide() {
    check(
        "table",
        &Export::new("File", &session()),
        expect![[r#"
        File: 3 states (2 live, 1 dead)

           state  close  open  read, write
           ─────  ─────  ────  ───────────
        →* q0     dead   q1    dead
           q1     q0     dead  q1
           dead   dead   dead  dead

        → start, * accepting
    "#]],
    );
    let wide = unicode(
        "[!#%(*,.02468:<>@BDFHJLNPRTVXZ]([acegikmoqsuwy一三五七九]|[ACEGIKMOQSUWY13579]\x1b)",
    );
    check(
        "table",
        &Export::new("Wide", &wide),
        expect![[r#"
        Wide: 5 states (4 live, 1 dead)

           state  to     on
           ─────  ─────  ──
        →  q0     q1     [02468BDFHJLNPRTVXZ!#%(*,.:<>@]
           q1     q2     [13579ACEGIKMOQSUWY]
                  q3     [acegikmoqsuwy一七三九五]
           q2     q3     '\u{1B}'
         * q3

        → start, * accepting; any other symbol leads to the dead state
    "#]],
    );
}

#[test]
fn dot_has_an_edge_for_each_event() {
    check(
        "dot",
        &Export::new("File", &session()),
        expect![[r#"
        digraph "File" {
          nerode_alphabet="close, open, read, write";
          rankdir=LR;
          nodesep=0.35;
          ranksep=0.35;
          node [shape=circle, fontname="Helvetica", fontsize=12, margin=0.04];
          edge [fontname="Helvetica", fontsize=12, arrowsize=0.7];
          s0 [label="q0", shape=doublecircle];
          s1 [label="q1"];
          __start0 [label="", shape=none, width=0, height=0];
          __start0 -> s0 [label=""];
          s0 -> s1 [label="open"];
          s1 -> s0 [label="close"];
          s1 -> s1 [label="read"];
          s1 -> s1 [label="write"];
        }
    "#]],
    );
}

#[test]
fn att_keeps_the_symbols_that_lead_nowhere() {
    check(
        "att",
        &Export::new("NotA", &unicode("[^a]")),
        expect![[r#"
        0	1	@_IDENTITY_SYMBOL_@	@_IDENTITY_SYMBOL_@
        0	2	a	a
        1
    "#]],
    );
    check(
        "att",
        &Export::new("Zeros", &from_regex("0*", &set(&["0", "1"]))),
        expect![[r#"
        0	0	@0@	@0@
        0	0	0	0
        0	1	1	1
        0
    "#]],
    );
}

#[test]
fn symbols_with_a_meaning_of_their_own_are_written_around() {
    let text = |format, names: &[&str]| {
        let dfa = learned(&Term::symbols(set(names)), &set(names));
        write(format, &Export::new("M", &dfa))
    };
    assert!(text("jff", &["["]).unwrap().contains("<read>[[-[]</read>"));
    assert_eq!(text("att", &["ε"]).unwrap(), "0\t0\t@0@\t@0@\n0\t1\tε\tε\n1\n");
    assert!(text("mermaid", &["direction TB"]).unwrap().contains("direction#32;TB"));
    assert!(text("mermaid", &[&"a".repeat(50_000)]).unwrap_err().contains("too many for Mermaid"));
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    check(
        "jff",
        &Export::new("M", &session()),
        expect![
            "JFLAP has no named events, and would read `close` as characters in turn; use the format `dot`"
        ],
    );
    check(
        "jff",
        &Export::new("M", &unicode("[^a]")),
        expect![
            "JFLAP needs one transition for each character, and this DFA reads 1112063 (the limit is 256); declare a smaller alphabet"
        ],
    );
    check(
        "jff",
        &Export::new("M", &unicode("\0")),
        expect![[
            r#"a JFLAP file is XML, which cannot hold the character '\u{0}'; declare an alphabet without it"#
        ]],
    );
    check(
        "att",
        &Export::new("M", &unicode(".")),
        expect![[
            r#"AT&T text has no way to write the symbol '\n'; declare an alphabet without it, or use another format"#
        ]],
    );
    check(
        "regex",
        &Export::new("M", &session()),
        expect![
            "a regex matches characters, and cannot hold the named event `close`; use the format `nerode` or `dot`"
        ],
    );
    check(
        "svg",
        &Export::new("M", &unicode("a{300}")),
        expect![
            "301 states are too many to draw (the limit is 200); the format `dot` has no limit"
        ],
    );
}

#[test]
fn counts_say_live_and_dead() {
    assert_eq!(state_count(&session()), "3 states (2 live, 1 dead)");
    assert_eq!(state_count(&from_regex("a*", &set(&["a"]))), "1 state");
}

#[test]
fn file_names_become_definition_names() {
    let names = ["tls-1.2 server", "état", "else", "--"].map(definition_name);
    assert_eq!(names, ["tls_1_2_server", "état", "Machine", "Machine"]);
}
