//! A word on its way through a diagram.

use nerode_analysis::{Analysis, Effort, Failure, Item};
use nerode_automata::{Configuration, Dfa, StateId, Symbol, SymbolSet, Walker};
use nerode_formats::Diagram;
use nerode_notation::{cite, display_symbol, read_word};
use rustc_hash::FxHashMap;

use super::{DiagramOptions, DiagramRequest};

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

/// What to highlight after a prefix of the word: nothing, if the diagram is too large to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunStep {
    /// The symbol just read, as a label shows it.
    pub symbol: Option<String>,
    /// The numbers of the active nodes.
    pub states: Vec<u32>,
    /// The numbers of the arrows that read the symbol, and of the empty moves after it.
    pub arrows: Vec<u32>,
}

/// Runs a word, in the syntax of [`read_word`], through the [`diagram`](super::diagram) that has
/// the same arguments.
pub fn run_word(
    analysis: &Analysis,
    item: Item,
    options: DiagramOptions,
    input: &str,
    effort: &Effort,
) -> Result<Option<WordRun>, Failure> {
    let Some(request) = DiagramRequest::new(analysis, item, options, effort)? else {
        return Ok(None);
    };
    let alphabet = &analysis.spec()[request.id].alphabet.symbols;
    let word = read_word(input, alphabet);
    let mut steps = match request.as_written() {
        Some(machine) => through_machine(&machine.walker, &word),
        None => through_dfa(&analysis.learn(request.id, effort)?.dfa, &word),
    };
    let picture = request.draw()?.ok();
    let diagram = picture.as_ref().map(|picture| &picture.diagram);
    let verdict = verdict(&steps, &word, alphabet, diagram);
    if let Some(picture) = picture.as_ref().filter(|picture| picture.has_dead && options.show_dead)
    {
        continue_in_dead_state(picture.states.len() as StateId - 1, &mut steps, &word, alphabet);
    }

    let arrows = diagram.iter().flat_map(|diagram| (0..).zip(&diagram.arrows));
    let arrows: FxHashMap<_, u32> =
        arrows.map(|(at, arrow)| ((arrow.from, arrow.to), at)).collect();
    let symbols = [None].into_iter().chain(word.iter().map(|symbol| Some(display_symbol(symbol))));
    let highlight = |(step, symbol): (RunState, _)| {
        let mut taken: Vec<u32> =
            step.pairs.iter().filter_map(|it| arrows.get(it).copied()).collect();
        taken.sort_unstable();
        taken.dedup();
        let states = if diagram.is_some() { step.states } else { Vec::new() };
        RunStep { symbol, states, arrows: taken }
    };
    let accepted = steps[word.len()].is_accepting;
    Ok(Some(WordRun {
        steps: steps.into_iter().zip(symbols).map(highlight).collect(),
        accepted,
        verdict,
    }))
}

/// Where an automaton is after a prefix of the word, and between which states it just moved.
struct RunState {
    states: Vec<StateId>,
    pairs: Vec<(StateId, StateId)>,
    is_accepting: bool,
}

fn through_dfa(dfa: &Dfa, word: &[Symbol]) -> Vec<RunState> {
    let step = |from: Option<StateId>, to: Option<StateId>| RunState {
        states: Vec::from_iter(to),
        pairs: Vec::from_iter(from.zip(to)),
        is_accepting: to.is_some_and(|state| dfa.is_accepting(state)),
    };
    let mut state = Some(0);
    let steps = word.chunks(1).map(|symbol| {
        let from = state;
        state = state.and_then(|state| dfa.run(state, symbol));
        step(from, state)
    });
    [step(None, Some(0))].into_iter().chain(steps).collect()
}

fn through_machine(walker: &Walker, word: &[Symbol]) -> Vec<RunState> {
    let mut symbols = word.iter();
    let next = |now: &Configuration| Some(walker.step(now, symbols.next()?));
    let step = |now: Configuration| {
        let (states, taken) = (now.states(), now.taken.iter().map(|&it| walker.transition(it)));
        RunState {
            is_accepting: states.iter().any(|&state| walker.graph.is_accepting(state)),
            pairs: taken.map(|transition| (transition.from, transition.to)).collect(),
            states,
        }
    };
    std::iter::successors(Some(walker.start()), next).map(step).collect()
}

/// Where a deterministic run finds no transition, moves it to the drawn dead state. A symbol outside
/// the alphabet still ends the run.
fn continue_in_dead_state(
    dead: StateId,
    steps: &mut [RunState],
    word: &[Symbol],
    alphabet: &SymbolSet,
) {
    for at in (0..word.len()).take_while(|&at| alphabet.contains(&word[at])) {
        if let ([from], []) = (&steps[at].states[..], &steps[at + 1].states[..]) {
            steps[at + 1] =
                RunState { states: vec![dead], pairs: vec![(*from, dead)], is_accepting: false };
        }
    }
}

fn verdict(
    steps: &[RunState],
    word: &[Symbol],
    alphabet: &SymbolSet,
    diagram: Option<&Diagram>,
) -> String {
    let only_state = |step: &RunState| match step.states[..] {
        [only] => Some(cite(&diagram?.nodes[only as usize].label)),
        _ => None,
    };
    let stuck = steps[1..].iter().position(|it| it.states.is_empty() && it.pairs.is_empty());
    let Some(at) = stuck else {
        let end = &steps[word.len()];
        return match only_state(end) {
            _ if end.is_accepting => "Accepted.".into(),
            Some(state) => format!("Rejected: it ends in {state}, which does not accept."),
            None => "Rejected: it ends in no accepting state.".into(),
        };
    };
    let symbol = cite(&display_symbol(&word[at]));
    let reason = match only_state(&steps[at]) {
        _ if !alphabet.contains(&word[at]) => format!("{symbol} is not in the alphabet"),
        Some(state) => format!("after {symbol} from {state}, no word is accepted"),
        None => format!("after {symbol}, no word is accepted"),
    };
    format!("Rejected at symbol {}: {reason}.", at + 1)
}
