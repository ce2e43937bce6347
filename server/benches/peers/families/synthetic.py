"""Random automata, and the textbook's hard cases."""

from functools import partial
from random import Random

from automaton import Arc
from workload import Family, Workload, machine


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
    return machine(after_an_a(n - 1), [n], f".* a .{{{n - 1}}}", f"[a|b]* a [a|b]^{n - 1}")


def gap_anywhere(n: int, _: Random) -> Workload:
    arcs: list[Arc] = [*after_an_a(n), (n + 1, "a", n + 1), (n + 1, "b", n + 1)]
    return machine(arcs, [n + 1], f".* a .{{{n}}} .*", f"[a|b]* a [a|b]^{n} [a|b]*")


def lock(states: int, random: Random) -> Workload:
    """A wrong digit starts over."""
    code = random.choices("abcd", k=states - 1)
    arcs: list[Arc] = [(s, x, s + 1 if x == right else 0) for s, right in enumerate(code) for x in "abcd"]
    return machine(arcs, [states - 1])


def tabakov_vardi(density: float, states: int, random: Random) -> Workload:
    """For each of two symbols, `density` arcs a state. Half of the states accept."""
    pairs = [(x, pair) for x in "ab" for pair in random.sample(range(states**2), int(density * states))]
    arcs: list[Arc] = [(pair // states, x, pair % states) for x, pair in pairs]
    return machine([(0, "a", random.randrange(states)), *arcs], random.sample(range(states), states // 2))


LARGE = [1_000, 10_000, 100_000]

FAMILIES: dict[str, Family] = {
    "random DFA, 2 symbols": (partial(random_dfa, 2), LARGE),
    "random DFA, 10 symbols": (partial(random_dfa, 10), LARGE),
    "random DFA, 100 symbols": (partial(random_dfa, 100), [250, 2_500, 25_000]),
    "duplicated states": (duplicated, LARGE),
    "nth from the end": (nth_from_end, [9, 13, 16]),
    "gap anywhere": (gap_anywhere, [9, 13, 16]),
    "lock": (lock, LARGE),
    "random NFA, density 1.25": (partial(tabakov_vardi, 1.25), [50, 100, 150]),
    "random NFA, density 2": (partial(tabakov_vardi, 2), [50, 100, 200]),
}
