//! Hypotheses, as pictures and as transition tables.

use nerode_automata::{Dfa, Letter, StateId};
use nerode_formats::{Diagram, Export};
use nerode_notation::state_count;
use serde::{Serialize, Serializer};

use super::{Align, Aside, Cell, Grid, Prose};
use crate::Explanation;

/// Larger hypotheses take long to lay out, and are easier to read as tables.
const MOST_DRAWN_STATES: usize = 32;
const MOST_DRAWN_ARROWS: usize = 100;
/// When the result is too large to draw, a summary shows only the smallest hypotheses, to save time.
const MOST_STATES_OF_LARGE_RUN: usize = 8;
/// With more transitions than this, the arrows into the dead state would hide the rest.
const MOST_TRANSITIONS_WITH_DEAD: usize = 18;

#[derive(Debug, Serialize)]
pub(crate) struct Hypothesis {
    /// The picture, unless it would be too large.
    #[serde(rename = "dot", serialize_with = "as_dot")]
    pub(crate) diagram: Option<Diagram>,
    /// What a reader must know of the picture, if anything.
    pub(crate) remark: Option<&'static str>,
    pub(crate) transitions: Grid,
}

/// The hypothesis of a round, if it is small enough to show.
pub(super) fn shown_dfa(explanation: &Explanation, round: usize) -> Option<&Dfa> {
    let dfa = explanation.recording.rounds[round].dfa.as_ref()?;
    let is_large_run = explanation.dfa.state_count() > MOST_DRAWN_STATES;
    let most = if is_large_run { MOST_STATES_OF_LARGE_RUN } else { MOST_DRAWN_STATES };
    (!explanation.is_summary || dfa.state_count() <= most).then_some(dfa)
}

pub(super) fn hypothesis(explanation: &Explanation, round: usize) -> Option<Hypothesis> {
    let dfa = shown_dfa(explanation, round)?;
    let remark = (!shows_dead(dfa) && dfa.dead().is_some())
        .then_some("A symbol with no arrow leads to the dead state, which is not drawn.");
    let diagram = diagram(explanation, round);
    Some(Hypothesis { diagram, remark, transitions: transitions(explanation, dfa) })
}

fn shows_dead(dfa: &Dfa) -> bool {
    dfa.is_empty() || dfa.state_count() * dfa.classes().len() <= MOST_TRANSITIONS_WITH_DEAD
}

fn diagram(explanation: &Explanation, round: usize) -> Option<Diagram> {
    let dfa = shown_dfa(explanation, round).filter(|dfa| dfa.state_count() <= MOST_DRAWN_STATES)?;
    let (name, classes) =
        (format!("Hypothesis {}", round + 1), explanation.letters.written_classes());
    let export =
        Export { classes: &classes, show_dead: shows_dead(dfa), ..Export::new(&name, dfa) };
    let diagram = Diagram { alphabet: None, ..Diagram::of_dfa(&export) };
    (diagram.arrows.len() <= MOST_DRAWN_ARROWS).then_some(diagram)
}

/// The name of each state, as `minimize` gives it.
pub(crate) fn state_names(dfa: &Dfa) -> Vec<String> {
    Export::new("", dfa).names().into_iter().map(String::from).collect()
}

fn transitions(explanation: &Explanation, dfa: &Dfa) -> Grid {
    let (letters, names) = (&explanation.letters, state_names(dfa));
    let row = |(state, name): (StateId, &String)| {
        let target = |letter| Cell::plain(&names[letters.step(dfa, state, letter) as usize]);
        let role = match (state == 0, dfa.is_accepting(state)) {
            (true, true) => "start, accepting",
            (true, false) => "start",
            (false, true) => "accepting",
            (false, false) => "",
        };
        let targets = (0..letters.count()).map(target);
        [Cell::plain(name)].into_iter().chain(targets).chain([Cell::note(role)]).collect()
    };
    let mut grid = Grid::new(&[("State", Align::Left)], (0..).zip(&names).map(row));
    grid.head.extend((0..letters.count()).map(|letter| Cell::code(letters.spell(&[letter]))));
    grid.head.push(Cell::default());
    grid.aligns.resize(grid.head.len(), Align::Left);
    grid
}

impl Aside {
    /// The hypothesis of a round, for the section that introduces it.
    pub(super) fn new(explanation: &Explanation, round: usize) -> Option<Self> {
        let states = state_count(shown_dfa(explanation, round)?);
        let caption = Prose(format!("Hypothesis {}: {states}", round + 1));
        Some(Self { hypothesis: round, is_new: true, caption, path: Vec::new() })
    }

    /// For a later section, with a caption that says why it is still there.
    pub(super) fn again(self, caption: String) -> Self {
        Self { is_new: false, caption: Prose(caption), ..self }
    }

    /// With the path of the round's counterexample highlighted.
    pub(super) fn refuted(self, explanation: &Explanation) -> Self {
        let round = &explanation.recording.rounds[self.hypothesis];
        let diagram = diagram(explanation, self.hypothesis);
        let (Some(refutation), Some(dfa), Some(diagram)) = (&round.refutation, &round.dfa, diagram)
        else {
            return self;
        };
        let verdict = if refutation.is_in_target { "rejects" } else { "accepts" };
        let word = explanation.word(&refutation.word);
        let caption = Prose(format!("Hypothesis {} wrongly {verdict} {word}", self.hypothesis + 1));
        Self { caption, path: path(explanation, dfa, &diagram, &refutation.word), ..self }
    }
}

fn path(explanation: &Explanation, dfa: &Dfa, diagram: &Diagram, word: &[Letter]) -> Vec<String> {
    let (mut ids, mut state) = (vec!["start0".into(), "s0".into()], 0);
    for &letter in word {
        let next = explanation.letters.step(dfa, state, letter);
        let arrow = diagram.arrows.iter().position(|arrow| (arrow.from, arrow.to) == (state, next));
        ids.extend(arrow.into_iter().flat_map(|arrow| [format!("e{arrow}"), format!("s{next}")]));
        state = next;
    }
    ids.sort();
    ids.dedup();
    ids
}

fn as_dot<S: Serializer>(diagram: &Option<Diagram>, serializer: S) -> Result<S::Ok, S::Error> {
    diagram.as_ref().map(Diagram::to_dot).serialize(serializer)
}
