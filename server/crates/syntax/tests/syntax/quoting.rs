use nerode_notation::{is_invisible, spell_name, spell_string, unescape};
use nerode_syntax::parse_expression;

#[test]
fn names_are_quoted_only_when_they_must_be() {
    let spelled = ["q_1", "état", "start", "else", "ε", "", "a b", "it's", "e\u{301}", "\u{1b}"]
        .map(spell_name);
    assert_eq!(
        spelled,
        [
            "q_1",
            "état",
            "start",
            "'else'",
            "'ε'",
            "''",
            "'a b'",
            r"'it\'s'",
            r"'e\u{301}'",
            r"'\u{1B}'"
        ]
    );
}

#[test]
fn escapes_are_read() {
    assert_eq!(unescape(r#""\n\r\t\\\'\"\u{1F600}""#), "\n\r\t\\'\"😀");
    for bad in [r#""\u{D800}""#, r#""\u{110000}""#, r#""\u{}""#, r#""\u0041""#, r#""\q""#] {
        assert_eq!(parse_expression(bad).0.errors().len(), 1, "{bad}");
    }
}

#[test]
fn whatever_is_spelled_reads_back() {
    let awkward: Vec<char> = "ae_0'\"\\/ \n\r\t\0ε∅é\u{301}\u{212b}\u{a0}\u{200b}\u{200d}\u{2028}\u{feff}“😀\u{1100}\u{1161}".chars().collect();
    let mut random = nerode_testkit::Rng::with_seed(1);
    for _ in 0..5000 {
        let character = |_| {
            if random.u8(0..8) == 0 {
                random.char(..)
            } else {
                awkward[random.usize(0..awkward.len())]
            }
        };
        let text: String = (0..3).map(character).skip_while(|&first| first == 'a').collect();
        let (name, string) = (spell_name(&text), spell_string(&text));
        for spelled in [&*name, &string] {
            let (tree, _) = parse_expression(spelled);
            assert!(
                tree.errors().is_empty()
                    && tree.warnings().is_empty()
                    && !spelled.contains(is_invisible),
                "{spelled}"
            );
        }
        assert_eq!(parse_expression(&name).1.name().unwrap().text(&name), text);
        assert_eq!(unescape(&string), text);
    }
}
