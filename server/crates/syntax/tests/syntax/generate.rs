//! Random specs, valid but untidy.

use nerode_testkit::Rng;
use nerode_testkit::random::damage;

const NAMES: [&str; 9] = ["a", "q_1", "0", "état", "start", "accept", "let", "assert", "import"];
const LITERALS: [&str; 11] = [
    "'a b'", "\"\"", "\"// x\"", "[^]; ]", "/a b/i", "/a\n b/x", ".", "ε", "∅", "nothing",
    "\"\\\\\"",
];

pub fn spec(random: &mut Rng) -> String {
    let mut writer = Writer {
        random,
        text: "alphabet { start, accept, let, assert, import }\n".into(),
        open: 0,
    };
    for _ in 0..writer.random.usize(0..6) {
        writer.statement();
        writer.terminator();
    }
    let line_end = ["\n", "\r\n", "\r"][writer.random.usize(0..3)];
    writer.text.replace('\n', line_end)
}

pub fn mangle(mut text: String, random: &mut Rng) -> String {
    let junk: Vec<char> =
        "(){}[]\"'/\\*+-|&~.,:;=<>@#!\n\r\0“’→\u{200b}\u{301}\u{a0}\u{2028}😀a1 ".chars().collect();
    for _ in 0..random.usize(1..6) {
        let piece = random.choice(&junk).unwrap().to_string();
        damage(random, &mut text, 0..4, &piece);
    }
    text
}

struct Writer<'a> {
    random: &'a mut Rng,
    text: String,
    open: usize,
}

impl Writer<'_> {
    fn pick(&mut self, choices: &[&str]) {
        let choice = choices[self.random.usize(0..choices.len())];
        self.token(choice);
    }

    fn token(&mut self, token: &str) {
        let leads = ["|", "&", "-", "==", "<=", "accepts", "rejects"];
        if leads.contains(&token) || self.open > 0 && token != "+" {
            self.maybe_line_end();
        }
        if token != "+" {
            self.text.push_str([" ", "  ", "\t", "\u{a0}"][self.random.usize(0..4)]);
        }
        self.text.push_str(token);
        if leads.contains(&token) || ["=", ",", ":", "->"].contains(&token) {
            self.maybe_line_end();
        }
    }

    fn maybe_line_end(&mut self) {
        self.text.push_str(
            ["\n", "\n\n", " // note \n", "\n// note\n\n"]
                .get(self.random.usize(0..16))
                .unwrap_or(&""),
        );
    }

    fn terminator(&mut self) {
        self.text.push_str(
            ["\n", ";", " ; ", ";\n", "\n\n\n", " // end\n", "; // end\n// more\n"]
                [self.random.usize(0..7)],
        );
    }

    fn list(&mut self, between: &str, item: impl Fn(&mut Self)) {
        item(self);
        while self.random.usize(0..3) == 0 {
            if !between.is_empty() {
                self.token(between);
            }
            item(self);
        }
    }

    fn statement(&mut self) {
        match self.random.usize(0..5) {
            0 => {
                self.token("alphabet {");
                self.open += 1;
                self.list(",", |writer| {
                    writer.pick(&["a", "'b c'", "\"de\"", "[f-g]", "..M", ".. M"])
                });
                self.pick(&["}", ", }"]);
                self.open -= 1;
            }
            1 => {
                self.token("let");
                self.pick(&NAMES);
                self.token("=");
                self.expression(2);
            }
            2 => {
                self.token("import");
                self.list(",", |writer| writer.pick(&["A", "B  as C"]));
                self.token("from \"x\"");
                if self.random.bool() {
                    self.pick(&["with  start start", "with start 'q 0'", "with start with"]);
                    if self.random.bool() {
                        self.token(",");
                        self.maybe_line_end();
                        self.token("labels list");
                    }
                }
            }
            3 => {
                self.token("assert");
                self.expression(1);
                self.pick(&["==", "<=", "accepts", "rejects"]);
                self.expression(1);
            }
            _ => self.machine(),
        }
    }

    fn machine(&mut self) {
        self.pick(&["dfa M", "nfa start"]);
        self.maybe_line_end();
        self.token("{");
        self.maybe_line_end();
        for _ in 0..self.random.usize(0..5) {
            let is_transition = self.random.bool();
            if !is_transition {
                self.pick(&["start", "accept"]);
            }
            self.list(",", |writer| writer.pick(&NAMES));
            if is_transition {
                self.token("->");
                self.pick(&NAMES);
                self.token(":");
                self.list(",", |writer| {
                    if writer.random.bool() { writer.expression(1) } else { writer.token("else") }
                });
            }
            self.terminator();
        }
        self.token("}");
    }

    fn expression(&mut self, depth: usize) {
        let operator = ["|", "&", "-"][self.random.usize(0..3)];
        self.list(operator, |writer| writer.list("", |writer| writer.operand(depth)));
    }

    fn operand(&mut self, depth: usize) {
        if self.random.usize(0..6) == 0 {
            self.token("~");
        }
        match self.random.usize(0..if depth > 0 { 3 } else { 2 }) {
            0 => self.pick(&NAMES),
            1 => self.pick(&LITERALS),
            _ => {
                self.pick(&["(", "@reverse(", "@prefixes ("]);
                self.open += 1;
                self.expression(depth - 1);
                self.token(")");
                self.open -= 1;
            }
        }
        if self.random.usize(0..4) == 0 {
            self.pick(&["*", "+", "?", "{2}", "{ 2, }", "{2,\n3}"]);
        }
    }
}
