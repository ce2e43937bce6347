"""One language, as a spec and as the peers' input, and the ways to build it."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from automaton import Arc, Automaton, alphabet_line
from regex_foma import regex_foma
from regex_nfa import regex_nfa
from regex_tree import parse, symbol_classes

State = TypeVar("State", bound=Hashable)
ANY = r"[\s\S]"


@dataclass
class Workload:
    """The peers take `first`, apply `steps` (`&`, `|` or `-`) from left to right, and erase `hidden`."""

    spec: str
    first: Automaton
    steps: list[tuple[str, Automaton]] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    foma: str | None = None
    """The same language in foma's own regex syntax."""
    foma_files: dict[str, str] = field(default_factory=dict)
    imports: dict[str, str] = field(default_factory=dict)
    has_classes: bool = False
    regex: str | None = None
    """The pattern, for regex-automata."""

    def parts(self) -> list[Automaton]:
        return [self.first, *(part for _, part in self.steps)]

    def symbols(self) -> list[str]:
        return sorted({symbol for part in self.parts() for symbol in part.symbols()})


Family = tuple[Callable[[int, Random], Workload], list[int]]
"""What makes a workload of a size, and the sizes to run."""


def machine(arcs: list[Arc], accepting: list[int], spec: str | None = None, foma: str | None = None) -> Workload:
    """Nerode gets the expression `spec` if there is one, or else the machine line by line."""
    automaton = Automaton(arcs, accepting).reachable()
    text = f"{alphabet_line(automaton.symbols())}\nlet M = {spec}\n" if spec else automaton.spec()
    return Workload(text, automaton, foma=foma)


def explore(
    start: State, moves: Callable[[State], Iterable[tuple[str | None, State]]], accepts: Callable[[State], bool]
) -> Automaton:
    """Numbers the states that `moves` reaches, as a user's script would."""
    numbers, queue, automaton = {start: 0}, [start], Automaton()
    for source, state in enumerate(queue):
        for symbol, target in moves(state):
            if target not in numbers:
                numbers[target] = len(queue)
                queue.append(target)
            automaton.arcs.append((source, symbol, numbers[target]))
        if accepts(state):
            automaton.accepting.append(source)
    return automaton


def generated(
    start: State, moves: Callable[[State], Iterable[tuple[str | None, State]]], accepts: Callable[[State], bool]
) -> Workload:
    automaton = explore(start, moves, accepts)
    return Workload(automaton.spec(), automaton)


def patterns(first: str, steps: Iterable[tuple[str, str]] = (), spec: str | None = None) -> Workload:
    """Regexes joined by `&`, `|`, `-` or `& ~`. `spec` is for where a user would write them otherwise."""
    chain = [("", first), *steps]
    trees = [(operator, parse(pattern)) for operator, pattern in chain]
    classes = symbol_classes([tree for _, tree in trees])
    parts = [(operator.replace("& ~", "-"), regex_nfa(tree, classes)) for operator, tree in trees]
    written = "\n  ".join(f"{operator} /{pattern}/".replace("& ~ /", "& ~/", 1) for operator, pattern in chain)
    foma = " ".join(f"{operator}[{regex_foma(tree, classes)}]" for operator, tree in trees)
    return Workload(spec or f"let M ={written}\n", parts[0][1], parts[1:], foma=foma, has_classes=True)


def side_by_side(spec: str, parts: list[Automaton], foma: str | None = None) -> Workload:
    """The peers intersect `parts`, each of which lets the events of the others pass."""
    events = {event for part in parts for event in part.symbols()}
    first, *others = (part.ignoring(sorted(events - set(part.symbols()))) for part in parts)
    return Workload(spec, first, [("&", part) for part in others], foma=foma)


def composition(function: str, parts: list[Automaton], hidden: Iterable[str] = ()) -> Workload:
    """`function` is `@sync`, or `@shuffle` if the parts share no event."""
    events = sorted({event for part in parts for event in part.symbols()})
    names, hidden = [f"P{number}" for number in range(len(parts))], list(hidden)
    whole = f"{function}({', '.join(names)})"
    whole = f"@hide({whole}, {' | '.join(hidden)})" if hidden else whole
    spec = "".join(map(Automaton.spec, parts, names)) + f"{alphabet_line(events)}\nlet M = {whole}\n"
    workload = side_by_side(spec, parts)
    workload.hidden = hidden
    return workload


def shuffle(parts: list[tuple[str, str, Automaton]]) -> Workload:
    """Each part is given as Nerode's expression, as foma's, and as an automaton. They share no event."""
    events = [event for _, _, part in parts for event in part.symbols()]
    spec = f"{alphabet_line(events)}\nlet M = @shuffle({', '.join(ours for ours, _, _ in parts)})\n"
    return side_by_side(spec, [part for _, _, part in parts], " <> ".join(f"[{foma}]" for _, foma, _ in parts))
