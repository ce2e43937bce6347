"""Machines that count."""

from random import Random

from workload import Family, Workload, machine


def counter(states: int, _: Random) -> Workload:
    steps = [("tick", 1), ("idle", 0)]
    return machine([(s, name, (s + by) % states) for s in range(states) for name, by in steps], [0])


def bounded_counter(states: int, _: Random) -> Workload:
    moves = [arc for s in range(states - 1) for arc in [(s, "up", s + 1), (s + 1, "down", s)]]
    return machine(list(moves), list(range(states)))


FAMILIES: dict[str, Family] = {
    "counter": (counter, [1_000, 10_000, 100_000]),
    "bounded counter": (bounded_counter, [1_000, 10_000, 100_000]),
}
