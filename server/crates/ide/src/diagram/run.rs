//! A word on its way through a diagram.

use nerode_analysis::{Analysis, Effort, Failure, Item};
use nerode_automata::{Configuration, Dfa, StateId, Symbol, SymbolSet, Walker};
use nerode_formats::Diagram;
use nerode_notation::{cite, display_symbol, read_word};
use rustc_hash::FxHashMap;

use super::{DiagramOptions, Subject};

/// What a diagram does with a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordRun {
    /// One for the start, and then one for each symbol.
    pub steps: Vec<RunStep>,
    /// Whether the word is accepted.
    pub accepted: bool,
    /// A sentence that says so, or where the word went wrong, with code in backticks.
    pub verdict: String,
}

/// What is lit after some symbols. Nothing is, in a diagram that is too large to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunStep {
    /// The symbol just read, as a label shows it.
    pub symbol: Option<String>,
    /// The numbers of the active nodes.
    pub states: Vec<u32>,
    /// The numbers of the arrows that read the symbol, and of the empty moves after it.
    pub arrows: Vec<u32>,
}

/// Runs text that [`read_word`] reads through the [`diagram`](super::diagram) with the same
/// arguments.
pub fn run_word(
    analysis: &Analysis,
    item: Item,
    options: DiagramOptions,
    input: &str,
    effort: &Effort,
) -> Result<Option<WordRun>, Failure> {
    let Some(subject) = Subject::new(analysis, item, options, effort)? else { return Ok(None) };
    let alphabet = &analysis.spec()[subject.id].alphabet.symbols;
    let word = read_word(input, alphabet);
    let mut moments = match subject.as_written() {
        Some(machine) => through_machine(&machine.walker, &word),
        None => through_dfa(&analysis.learn(subject.id, effort)?.dfa, &word),
    };
    let drawing = subject.draw()?.ok();
    let diagram = drawing.as_ref().map(|drawing| &drawing.diagram);
    let verdict = verdict(&moments, &word, alphabet, diagram);
    if let Some(drawing) = drawing.as_ref().filter(|drawing| drawing.has_dead && options.show_dead)
    {
        fall_into(drawing.states.len() as StateId - 1, &mut moments, &word, alphabet);
    }

    let arrows = diagram.iter().flat_map(|diagram| (0..).zip(&diagram.arrows));
    let arrows: FxHashMap<_, u32> =
        arrows.map(|(at, arrow)| ((arrow.from, arrow.to), at)).collect();
    let symbols = [None].into_iter().chain(word.iter().map(|symbol| Some(display_symbol(symbol))));
    let step = |(moment, symbol): (Moment, _)| {
        let mut lit: Vec<u32> =
            moment.pairs.iter().filter_map(|it| arrows.get(it).copied()).collect();
        lit.sort_unstable();
        lit.dedup();
        let states = if diagram.is_some() { moment.states } else { Vec::new() };
        RunStep { symbol, states, arrows: lit }
    };
    let accepted = moments[word.len()].is_accepting;
    Ok(Some(WordRun {
        steps: moments.into_iter().zip(symbols).map(step).collect(),
        accepted,
        verdict,
    }))
}

/// Where an automaton is after a prefix of the word, and between which states it just moved.
struct Moment {
    states: Vec<StateId>,
    pairs: Vec<(StateId, StateId)>,
    is_accepting: bool,
}

fn through_dfa(dfa: &Dfa, word: &[Symbol]) -> Vec<Moment> {
    let moment = |from: Option<StateId>, to: Option<StateId>| Moment {
        states: Vec::from_iter(to),
        pairs: Vec::from_iter(from.zip(to)),
        is_accepting: to.is_some_and(|state| dfa.is_accepting(state)),
    };
    let mut state = Some(0);
    let steps = word.chunks(1).map(|symbol| {
        let from = state;
        state = state.and_then(|state| dfa.run(state, symbol));
        moment(from, state)
    });
    [moment(None, Some(0))].into_iter().chain(steps).collect()
}

fn through_machine(walker: &Walker, word: &[Symbol]) -> Vec<Moment> {
    let mut symbols = word.iter();
    let next = |now: &Configuration| Some(walker.step(now, symbols.next()?));
    let moment = |now: Configuration| {
        let (states, taken) = (now.states(), now.taken.iter().map(|&it| walker.transition(it)));
        Moment {
            is_accepting: states.iter().any(|&state| walker.machine.is_accepting(state)),
            pairs: taken.map(|transition| (transition.from, transition.to)).collect(),
            states,
        }
    };
    std::iter::successors(Some(walker.start()), next).map(moment).collect()
}

/// Sends a deterministic run that has no transition to `dead`, for as long as it is in the alphabet.
fn fall_into(dead: StateId, moments: &mut [Moment], word: &[Symbol], alphabet: &SymbolSet) {
    for at in (0..word.len()).take_while(|&at| alphabet.contains(&word[at])) {
        if let ([from], []) = (&moments[at].states[..], &moments[at + 1].states[..]) {
            moments[at + 1] =
                Moment { states: vec![dead], pairs: vec![(*from, dead)], is_accepting: false };
        }
    }
}

fn verdict(
    moments: &[Moment],
    word: &[Symbol],
    alphabet: &SymbolSet,
    diagram: Option<&Diagram>,
) -> String {
    let only_state = |moment: &Moment| match moment.states[..] {
        [only] => Some(cite(&diagram?.nodes[only as usize].label)),
        _ => None,
    };
    let stuck = moments[1..].iter().position(|it| it.states.is_empty() && it.pairs.is_empty());
    let Some(at) = stuck else {
        let end = &moments[word.len()];
        return match only_state(end) {
            _ if end.is_accepting => "Accepted.".into(),
            Some(state) => format!("Rejected: it ends in {state}, which does not accept."),
            None => "Rejected: it ends in no accepting state.".into(),
        };
    };
    let symbol = cite(&display_symbol(&word[at]));
    let reason = match only_state(&moments[at]) {
        _ if !alphabet.contains(&word[at]) => format!("{symbol} is not in the alphabet"),
        Some(state) => format!("after {symbol} from {state}, no word is accepted"),
        None => format!("after {symbol}, no word is accepted"),
    };
    format!("Rejected at symbol {}: {reason}.", at + 1)
}
