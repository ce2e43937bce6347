"""Seeded languages, each as a spec and as automata for the peers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from automaton import Arc, Automaton, alphabet_line
from regex_nfa import regex_nfa


@dataclass
class Workload:
    """The peers intersect `parts` and then erase `hidden`."""

    spec: str
    parts: list[Automaton]
    hidden: list[str] = field(default_factory=list)
    regex: str | None = None


def machine(arcs: list[Arc], accepting: list[int], spec: str | None = None) -> Workload:
    automaton = Automaton(arcs, accepting).reachable()
    text = f"{alphabet_line(automaton.symbols())}\nlet M = {spec}\n" if spec else automaton.spec()
    return Workload(text, [automaton])


def random_dfa(symbols: int, states: int, random: Random) -> Workload:
    names = [f"e{number}" for number in range(symbols)]
    arcs: list[Arc] = [(s, name, random.randrange(states)) for s in range(states) for name in names]
    return machine(arcs, [state for state in range(states) if random.random() < 0.5])


def duplicated(states: int, random: Random) -> Workload:
    """Fifty copies of each state of a random DFA."""
    size = states // 50
    targets = [{symbol: random.randrange(size) for symbol in "abcd"} for _ in range(size)]
    accepts = [random.random() < 0.5 for _ in range(size)]
    arcs: list[Arc] = [
        (state, symbol, target + size * random.randrange(50))
        for state in range(size * 50)
        for symbol, target in targets[state % size].items()
    ]
    return machine(arcs, [state for state in range(size * 50) if accepts[state % size]])


def after_an_a(gap: int) -> list[Arc]:
    return [(0, "a", 0), (0, "b", 0), (0, "a", 1), *((s, x, s + 1) for s in range(1, gap + 1) for x in "ab")]


def nth_from_end(n: int, _: Random) -> Workload:
    return machine(after_an_a(n - 1), [n], f".* a .{{{n - 1}}}")


def gap_anywhere(n: int, _: Random) -> Workload:
    return machine([*after_an_a(n), (n + 1, "a", n + 1), (n + 1, "b", n + 1)], [n + 1], f".* a .{{{n}}} .*")


def counter(states: int, _: Random) -> Workload:
    steps = [("tick", 1), ("idle", 0)]
    return machine([(s, name, (s + by) % states) for s in range(states) for name, by in steps], [0])


def bounded_counter(states: int, _: Random) -> Workload:
    moves = [arc for s in range(states - 1) for arc in [(s, "up", s + 1), (s + 1, "down", s)]]
    return machine(list(moves), list(range(states)))


def lock(states: int, random: Random) -> Workload:
    """A wrong digit starts over."""
    code = random.choices("abcd", k=states - 1)
    arcs: list[Arc] = [(s, x, s + 1 if x == right else 0) for s, right in enumerate(code) for x in "abcd"]
    return machine(arcs, [states - 1])


def english(count: int, random: Random) -> list[str]:
    words = Path("/usr/share/dict/words").read_text(encoding="utf-8").split()
    return random.sample([word for word in words if re.fullmatch("[a-z]+", word)], count)


def word_trie(count: int, random: Random) -> Workload:
    words, states = english(count, random), {"": 0}
    for word in words:
        for length in range(1, len(word) + 1):
            states.setdefault(word[:length], len(states))
    arcs: list[Arc] = [(states[head[:-1]], head[-1], state) for head, state in states.items() if head]
    return machine(arcs, [states[word] for word in words])


def word_union(count: int, random: Random) -> Workload:
    words = english(count, random)
    arcs: list[Arc] = []
    for word in words:
        inner = range(len(arcs) + 2, len(arcs) + 1 + len(word))
        arcs += zip([0, *inner], word, [*inner, 1], strict=True)
    return machine(arcs, [1], "\n  | ".join(f'"{word}"' for word in words))


def tabakov_vardi(density: float, states: int, random: Random) -> Workload:
    """For each of two symbols, `density` arcs a state. Half of the states accept."""
    pairs = [(x, pair) for x in "ab" for pair in random.sample(range(states**2), int(density * states))]
    arcs: list[Arc] = [(pair // states, x, pair % states) for x, pair in pairs]
    return machine([(0, "a", random.randrange(states)), *arcs], random.sample(range(states), states // 2))


def regex(template: str, count: int, _: Random) -> Workload:
    pattern = template.replace("N", str(count))
    return Workload(f"let M = /{pattern}/\n", [regex_nfa(pattern)], regex=pattern)


def composition(parts: list[Automaton], hidden: list[str]) -> Workload:
    events = sorted({event for part in parts for event in part.symbols()})
    names = [f"P{number}" for number in range(len(parts))]
    whole = f"@sync({', '.join(names)})"
    whole = f"@hide({whole}, {' | '.join(hidden)})" if hidden else whole
    spec = "".join(map(Automaton.spec, parts, names)) + f"{alphabet_line(events)}\nlet M = {whole}\n"
    for part in parts:
        others = [event for event in events if event not in part.symbols()]
        part.arcs += [(s, event, s) for s in sorted({arc[0] for arc in part.arcs}) for event in others]
    return Workload(spec, parts, hidden)


def cycle(*events: str) -> list[Arc]:
    return [(at, event, (at + 1) % len(events)) for at, event in enumerate(events)]


def philosophers(count: int, _: Random) -> Workload:
    parts = []
    for me in range(count):
        you = (me + 1) % count
        parts.append(Automaton(cycle(f"left{me}", f"right{me}", f"eat{me}", f"leave{me}"), [0, 1, 2, 3]))
        fork: list[Arc] = [(0, f"left{me}", 1), (1, f"leave{me}", 0), (0, f"right{you}", 2), (2, f"leave{you}", 0)]
        parts.append(Automaton(fork, [0, 1, 2]))
    return composition(parts, [])


def pipeline(stages: int, _: Random) -> Workload:
    """One-place buffers in a row pass on two kinds of message, unseen."""
    parts = []
    for at in range(stages):
        arcs: list[Arc] = [(0, f"x{at}", 1), (1, f"x{at + 1}", 0), (0, f"y{at}", 2), (2, f"y{at + 1}", 0)]
        parts.append(Automaton(arcs, [0]))
    return composition(parts, [f"{kind}{at}" for at in range(1, stages) for kind in "xy"])


Maker = Callable[[int, Random], Workload]
LARGE = [1_000, 10_000, 100_000]

FAMILIES: dict[str, tuple[Maker, list[int]]] = {
    "random DFA, 2 symbols": (partial(random_dfa, 2), LARGE),
    "random DFA, 10 symbols": (partial(random_dfa, 10), LARGE),
    "random DFA, 100 symbols": (partial(random_dfa, 100), [250, 2_500, 25_000]),
    "duplicated states": (duplicated, LARGE),
    "nth from the end": (nth_from_end, [9, 13, 16]),
    "gap anywhere": (gap_anywhere, [9, 13, 16]),
    "counter": (counter, LARGE),
    "bounded counter": (bounded_counter, LARGE),
    "lock": (lock, LARGE),
    "word trie": (word_trie, [200, 2_000, 20_000]),
    "word union": (word_union, [200, 2_000, 20_000]),
    "random NFA, density 1.25": (partial(tabakov_vardi, 1.25), [50, 100, 150]),
    "random NFA, density 2": (partial(tabakov_vardi, 2), [50, 100, 200]),
    "e-mail regex": (partial(regex, r"[\w.+-]{1,N}@(\w[\w-]{0,62}\.)+[^\W\d]{2,N}"), [10, 100, 1_000]),
    "user-agent regex": (partial(regex, r"Agent\/\d+ \(.{1,N}; Build\/\w+\) Mobile"), [10, 100, 1_000]),
    "philosophers (@sync)": (philosophers, [5, 8, 10]),
    "pipeline (@sync, @hide)": (pipeline, [5, 7, 10]),
}
