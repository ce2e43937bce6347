"""Machines that count."""

from collections.abc import Iterator
from random import Random

from automaton import Automaton
from workload import Family, Workload, composition, explore, generated, machine, shuffle


def counter(states: int, _: Random) -> Workload:
    steps = [("tick", 1), ("idle", 0)]
    return machine([(s, name, (s + by) % states) for s in range(states) for name, by in steps], [0])


def bounded_counter(states: int, _: Random) -> Workload:
    moves = [arc for s in range(states - 1) for arc in [(s, "up", s + 1), (s + 1, "down", s)]]
    return machine(list(moves), list(range(states)))


def sum_reaches(goal: int, _: Random) -> Workload:
    """Add 1, 3 or 7 until the sum reaches the goal, where it stays."""
    return generated(
        0,
        lambda total: [(f"add{by}", min(total + by, goal)) for by in [1, 3, 7]],
        lambda total: total == goal,
    )


def token_bucket(capacity: int, _: Random) -> Workload:
    """A tick adds five tokens, and a request needs as many as it costs."""

    def moves(tokens: int) -> Iterator[tuple[str, int]]:
        yield "tick", min(tokens + 5, capacity)
        yield from ((name, tokens - cost) for name, cost in [("get", 1), ("put", 4), ("scan", 25)] if cost <= tokens)

    return generated(capacity, moves, lambda _: True)


def quota(event: str, most: int) -> Automaton:
    return explore(0, lambda used: [(event, used + 1)] * (used < most), lambda _: True)


def two_quotas(most: int, _: Random) -> Workload:
    return shuffle([(f"{event}{{0,{most}}}", f"{event}^{{0,{most}}}", quota(event, most)) for event in "ab"])


def stock(name: str, most: int) -> Automaton:
    steps = [(f"put_{name}", 1), (f"take_{name}", -1)]
    return explore(0, lambda n: [(event, n + by) for event, by in steps if 0 <= n + by <= most], lambda n: n == 0)


def two_stocks(most: int, _: Random) -> Workload:
    return composition("@shuffle", [stock("a", most), stock("b", most)])


def ring(accepts: list[bool]) -> Workload:
    return generated(0, lambda at: [("tick", (at + 1) % len(accepts))], accepts.__getitem__)


def every_seventh(states: int, _: Random) -> Workload:
    return ring([state % 7 == 0 for state in range(states)])


def fibonacci_ring(states: int, _: Random) -> Workload:
    """The worst case of Hopcroft's algorithm."""
    shorter, word = [False], [False, True]
    while len(word) < states:
        shorter, word = word, word + shorter
    return ring(word[:states])


def strip(states: int, random: Random) -> Workload:
    """Each step moves a few states up or down."""
    reaches = [("up", 1, 4), ("down", -4, -1), ("drift", -3, 3)]
    return generated(
        0,
        lambda at: [(name, min(max(at + random.randint(*by), 0), states - 1)) for name, *by in reaches],
        lambda at: at == states - 1,
    )


FAMILIES: dict[str, Family] = {
    "counter": (counter, [1_000, 10_000, 100_000]),
    "bounded counter": (bounded_counter, [1_000, 10_000, 100_000]),
    "sum reaches n": (sum_reaches, [500, 5_000, 100_000]),
    "token bucket": (token_bucket, [1_000, 10_000, 100_000]),
    "two quotas (@shuffle)": (two_quotas, [100, 300, 900]),
    "two up-down counters (@shuffle)": (two_stocks, [30, 100, 300]),
    "cycle, every seventh accepts": (every_seventh, [2_000, 20_000, 200_000]),
    "cycle, Fibonacci word accepts": (fibonacci_ring, [2_584, 28_657, 317_811]),
    "random strip": (strip, [1_000, 10_000, 100_000]),
}
