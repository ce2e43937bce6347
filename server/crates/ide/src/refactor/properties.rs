//! On random specs, in random layouts, no refactoring changes a language or loses a comment.

use std::collections::BTreeMap;

use nerode_analysis::{Analysis, Code, Effort, minimal_spec};
use nerode_automata::Dfa;
use nerode_syntax::{Span, apply_edits, tokens};
use nerode_testkit::{Rng, random, seeds};

use super::{RULES, refactoring_edits, refactorings};
use crate::fixture::Fixture;
use crate::{DiagramMode, DiagramOptions, diagram, hover, run_word, subject_at};

const SPECS: u64 = 100;

#[test]
fn refactorings_keep_languages_and_comments() {
    let (effort, mut counts) = (Effort::default(), BTreeMap::new());
    for mut rng in seeds(0..SPECS) {
        let text = Generator { rng: &mut rng, comments: 0 }.spec();
        let before = Fixture::new(&text);
        assert_sound(&before, &text);
        let spans: Vec<Span> = tokens(&text).map(|token| token.span).collect();
        let mut tried = Vec::new();
        for _ in 0..40 {
            let first = rng.usize(..spans.len());
            let selection = spans[first].to(spans[(first + rng.usize(..4)).min(spans.len() - 1)]);
            for offer in refactorings(&before.analysis, selection, &effort) {
                if tried.contains(&offer) && offer.id != "extract" {
                    continue;
                }
                let edits =
                    refactoring_edits(&before.analysis, offer.id, selection, &effort).unwrap();
                let new = apply_edits(&text, &edits);
                let (after, story) =
                    (Fixture::new(&new), format!("{} turned\n{text}\ninto\n{new}", offer.title));
                assert_sound(&after, &story);
                assert_ne!(new, text, "{story}");
                assert_eq!(comments(&before), comments(&after), "{story}");
                let languages_after = languages(&after);
                assert!(
                    languages(&before).iter().all(|it| languages_after.contains(it)),
                    "{story}"
                );
                if text.contains('\r') {
                    assert_eq!(new.matches('\r').count(), new.matches('\n').count(), "{story}");
                }
                if !["extract", "merge-states", "keep-witness", "pin-witness"].contains(&offer.id) {
                    let item = before.spec().item_at(selection.start).unwrap();
                    let again = refactorings(
                        &after.analysis,
                        Span::at(after.spec().span_of(item).start),
                        &effort,
                    );
                    assert!(again.iter().all(|other| other.id != offer.id), "not done: {story}");
                }
                *counts.entry(offer.id).or_insert(0) += 1;
                tried.push(offer);
            }
        }
    }
    assert!(RULES.iter().all(|rule| counts.get(rule.id) > Some(&10)), "{counts:?}");
}

#[test]
fn the_minimal_spec_stands_alone_and_is_minimal() {
    let effort = Effort::default();
    for seed in 0..SPECS {
        let text = Generator { rng: &mut Rng::with_seed(seed), comments: 0 }.spec();
        let before = Fixture::new(&text);
        for (id, definition) in before.spec().definitions() {
            let view = minimal_spec(&before.analysis, id, seed % 3 == 0, &effort).unwrap();
            let (after, story) = (Fixture::new(&view), format!("{text}\ngave\n{view}"));
            assert_sound(&after, &story);
            assert_eq!(
                languages(&after).last(),
                Some(&languages(&before)[id.0 as usize]),
                "{story}"
            );
            let inside = before.spec().tree().comments_in(definition.span);
            assert!(inside.iter().all(|&it| comments(&after).contains(&&text[it])), "{story}");
            let last = Span::at(after.spec()[after.spec().last_definition().unwrap()].span.start);
            assert!(
                refactorings(&after.analysis, last, &effort).iter().all(|it| it.id != "minimize"),
                "{story}"
            );
        }
    }
}

#[test]
fn half_typed_specs_get_answers_that_lie_in_the_text() {
    let (effort, mut hovers) = (Effort::default(), 0);
    for mut rng in seeds(0..SPECS / 2) {
        let mut text = Generator { rng: &mut rng, comments: 0 }.spec();
        let cut = random::damage(&mut rng, &mut text, 1..30, "");
        let Fixture { analysis, .. } = &Fixture::new(&text);
        let errors = |analysis: &Analysis| analysis.spec().tree().errors().len();
        for _ in 0..15 {
            let near = if rng.bool() {
                cut.saturating_sub(rng.usize(..20))
            } else {
                rng.usize(..text.len())
            };
            let offset = text.floor_char_boundary(near) as u32;
            if let Some(hover) = hover(analysis, offset, &effort) {
                assert!(
                    hover.span.touches(offset) && !hover.markdown.is_empty(),
                    "{offset} in {text}"
                );
                hovers += 1;
            }
            let selection = Span::at(offset);
            if let Some(offer) = rng.choice(refactorings(analysis, selection, &effort)) {
                let edits = refactoring_edits(analysis, offer.id, selection, &effort).unwrap();
                let new = apply_edits(&text, &edits);
                assert!(
                    errors(&Fixture::new(&new).analysis) <= errors(analysis),
                    "{text}\ninto\n{new}"
                );
            }
            let mode = if rng.bool() { DiagramMode::Minimal } else { DiagramMode::Written };
            let options = DiagramOptions { mode, show_dead: rng.bool() };
            let Some(item) = subject_at(analysis.spec(), offset) else { continue };
            let run = run_word(analysis, item, options, "a open", &effort);
            assert_eq!(run.is_ok(), diagram(analysis, item, options, &effort).is_ok(), "{text}");
        }
    }
    assert!(hovers > SPECS, "{hovers}");
}

fn assert_sound(fixture: &Fixture, story: &str) {
    let diagnostics = fixture.analysis.diagnostics(&Effort::default()).unwrap();
    let error = diagnostics.iter().find(|it| it.is_error() && it.code != Code::AssertionFailed);
    assert!(error.is_none(), "{error:?}\n{story}");
}

fn comments(fixture: &Fixture) -> Vec<&str> {
    let spec = fixture.spec();
    let mut comments: Vec<&str> =
        spec.tree().comments().iter().map(|&it| &spec.text()[it]).collect();
    comments.sort_unstable();
    comments
}

fn languages(fixture: &Fixture) -> Vec<(Box<str>, Dfa)> {
    let learn = |id| fixture.analysis.learn(id, &Effort::default()).unwrap().dfa.clone();
    fixture.spec().definitions().map(|(id, it)| (it.name.clone(), learn(id))).collect()
}

struct Generator<'a> {
    rng: &'a mut Rng,
    comments: usize,
}

impl Generator<'_> {
    fn spec(&mut self) -> String {
        let (alphabet, [first, second, third]) = self.pick(&[
            ("alphabet { a, b, c }\n", ["a", "b", "c"]),
            ("alphabet { open, 'SYN+ACK', start, unused }\n", ["open", "'SYN+ACK'", "start"]),
            ("", ["[0-9]", "\"é\"", "[\\p{Greek}]"]),
        ]);
        let symbols = [first, second, "Third"].map(String::from);
        let statements = [
            format!("let Third = {third}"),
            self.dfa(&symbols),
            self.nfa(&symbols),
            format!("let E = {}", self.expression(&symbols, 3)),
            format!("assert {} == {}", self.pick(&["D", "N"]), self.pick(&["E", "N", "E | D"])),
        ];
        let text =
            statements.iter().fold(alphabet.to_owned(), |text, it| text + it + &self.gap(""));
        if self.rng.u8(..4) == 0 { text.replace('\n', "\r\n") } else { text }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn comment(&mut self) -> String {
        self.comments += 1;
        format!("// note {};", self.comments)
    }

    /// What stands between two statements.
    fn gap(&mut self, indent: &str) -> String {
        match self.rng.u8(..10) {
            0 | 1 => "; ".into(),
            2 => format!(" {}\n{indent}", self.comment()),
            3 => format!("\n{indent}{}\n{indent}", self.comment()),
            4 => format!("; {}\n\n{}\n\n{indent}", self.comment(), self.comment()),
            5 => format!("\n\n{indent}"),
            _ => format!("\n{indent}"),
        }
    }

    /// What stands after a comma or an operator.
    fn space(&mut self) -> String {
        if self.rng.u8(..12) == 0 { format!(" {}\n    ", self.comment()) } else { " ".into() }
    }

    fn states(&mut self) -> &'static [&'static str] {
        &["start", "p", "'q 1'", "accept", "dead", "0"][..self.rng.usize(2..=6)]
    }

    fn list(&mut self, items: &[&str]) -> String {
        items.join(&format!(",{}", if items.len() == 2 { self.space() } else { " ".into() }))
    }

    fn block(&mut self, head: &str, states: &[&str], mut lines: Vec<String>) -> String {
        let accepting: Vec<&str> = states.iter().copied().filter(|_| self.rng.bool()).collect();
        for states in accepting.chunks(2) {
            lines.push(format!("accept {}", self.list(states)));
        }
        lines.push(format!("start {}", self.pick(states)));
        self.rng.shuffle(&mut lines);
        let indent = self.pick(&["  ", "\t"]);
        let mut text = format!("{head} {{");
        for (at, line) in lines.iter().enumerate() {
            let gap = self.gap(indent);
            text.extend([if at == 0 { gap.trim_start_matches(';') } else { &gap }, line]);
        }
        text + &self.gap("") + "}"
    }

    fn dfa(&mut self, symbols: &[String]) -> String {
        let (states, mut lines) = (self.states(), Vec::new());
        for labels in
            self.pick(&[&[&[0][..], &[1], &[2], &[3]][..], &[&[0, 1], &[2]], &[&[0, 2], &[3]]])
        {
            let labels: Vec<&str> =
                labels.iter().map(|&at| symbols.get(at).map_or("else", |it| it)).collect();
            let mut sources: Vec<&str> =
                states.iter().copied().filter(|_| self.rng.u8(..5) > 0).collect();
            self.rng.shuffle(&mut sources);
            for sources in sources.chunks(self.rng.usize(1..=3)) {
                let (sources, target, space) =
                    (self.list(sources), self.pick(states), self.space());
                lines.push(format!("{sources} -> {target}:{space}{}", self.list(&labels)));
            }
        }
        self.block("dfa D", states, lines)
    }

    fn nfa(&mut self, symbols: &[String]) -> String {
        let states = self.states();
        let line = |_| {
            format!(
                "{} -> {}: {}",
                self.pick(states),
                self.pick(states),
                self.expression(symbols, 1)
            )
        };
        let lines = (0..states.len() + 1).map(line).collect();
        self.block("nfa N", states, lines)
    }

    fn expression(&mut self, symbols: &[String], depth: u8) -> String {
        if depth == 0 {
            return symbols[self.rng.usize(..symbols.len())].clone();
        }
        let (left, right) =
            (self.expression(symbols, depth - 1), self.expression(symbols, depth - 1));
        match self.rng.u8(..8) {
            0 | 1 => format!("({left} |{}{right})", self.space()),
            2 | 3 => format!("{left} {right}"),
            4 => format!("({left}{}{right})*", self.space()),
            5 => format!("({left} | \"\")"),
            _ => left,
        }
    }
}
