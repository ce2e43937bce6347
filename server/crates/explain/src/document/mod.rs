//! A run as it is told to a reader, in any format. `stepper/stepper.js` has the types of its JSON.

mod ending;
mod grid;
mod hypothesis;
mod observations;
mod opening;
mod prose;
mod rounds;
mod steps;

pub(crate) use grid::{Align, Cell, Face, Grid, Mark};
pub(crate) use hypothesis::{Hypothesis, state_names};
use nerode_automata::Letter;
pub(crate) use opening::left_out;
pub(crate) use prose::{Code, Prose};
use serde::Serialize;
pub(crate) use steps::reason;

use crate::Explanation;

/// What the stepper shows, once it is serialised as JSON.
#[derive(Debug, Serialize)]
pub struct Document {
    pub(crate) title: Prose,
    /// A reminder from the first section, for the stepper, which shows one at a time.
    legend: Option<Prose>,
    pub(crate) sections: Vec<Section>,
    /// The hypothesis of each round, if it is shown.
    #[serde(rename = "machines")]
    pub(crate) hypotheses: Vec<Option<Hypothesis>>,
}

/// One page of the stepper.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Section {
    pub(crate) title: String,
    /// The round, and the line of the algorithm.
    pub(crate) place: String,
    pub(crate) blocks: Vec<Block>,
    pub(crate) aside: Option<Aside>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Block {
    Paragraph(Prose),
    Grid(Grid),
}

/// The hypothesis that a section is about.
#[derive(Debug, Serialize)]
pub(crate) struct Aside {
    /// An index into [`Document::hypotheses`].
    #[serde(rename = "machine")]
    hypothesis: usize,
    /// Whether this section introduces it. Only the stepper shows it again.
    is_new: bool,
    caption: Prose,
    /// The SVG ids of the states and arrows that a counterexample passes.
    path: Vec<String>,
}

impl Explanation {
    /// The run in sentences, tables and hypotheses.
    pub fn document(&self) -> Document {
        let rounds = 0..self.recording.rounds.len();
        let mut sections = vec![opening::section(self)];
        let tell = if self.is_summary { rounds::sections } else { steps::sections };
        sections.extend(tell(self));
        sections.extend([ending::cost(self), ending::certificate(self)]);
        Document {
            title: Prose(format!("How L* learns {}", Code(&self.name))),
            legend: opening::legend(self),
            sections,
            hypotheses: rounds.map(|round| hypothesis::hypothesis(self, round)).collect(),
        }
    }

    /// A word, for a sentence.
    fn word(&self, word: &[Letter]) -> Code<String> {
        Code(self.letters.spell(word))
    }
}

impl Document {
    /// The hypothesis that a section introduces, with its caption.
    pub(crate) fn new_hypothesis<'a>(
        &'a self,
        section: &'a Section,
    ) -> Option<(&'a Prose, &'a Hypothesis)> {
        let aside = section.aside.as_ref().filter(|aside| aside.is_new)?;
        Some((&aside.caption, self.hypotheses[aside.hypothesis].as_ref()?))
    }
}

fn paragraph(text: impl Into<String>) -> Block {
    Block::Paragraph(Prose(text.into()))
}

impl Section {
    /// The title and the place, on one line.
    pub(crate) fn heading(&self) -> String {
        match &*self.place {
            "" => self.title.clone(),
            place => format!("{} ({place})", self.title),
        }
    }
}
