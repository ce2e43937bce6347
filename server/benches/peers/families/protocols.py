"""Processes that run side by side."""

from random import Random

from automaton import Arc, Automaton
from workload import Family, Workload, composition


def cycle(*events: str) -> list[Arc]:
    return [(at, event, (at + 1) % len(events)) for at, event in enumerate(events)]


def philosophers(count: int, _: Random) -> Workload:
    parts = []
    for me in range(count):
        you = (me + 1) % count
        parts.append(Automaton(cycle(f"left{me}", f"right{me}", f"eat{me}", f"leave{me}"), [0, 1, 2, 3]))
        fork: list[Arc] = [(0, f"left{me}", 1), (1, f"leave{me}", 0), (0, f"right{you}", 2), (2, f"leave{you}", 0)]
        parts.append(Automaton(fork, [0, 1, 2]))
    return composition("@sync", parts)


def pipeline(stages: int, _: Random) -> Workload:
    """One-place buffers in a row pass on two kinds of message, unseen."""
    parts = []
    for at in range(stages):
        arcs: list[Arc] = [(0, f"x{at}", 1), (1, f"x{at + 1}", 0), (0, f"y{at}", 2), (2, f"y{at + 1}", 0)]
        parts.append(Automaton(arcs, [0]))
    return composition("@sync", parts, [f"{kind}{at}" for at in range(1, stages) for kind in "xy"])


FAMILIES: dict[str, Family] = {
    "philosophers (@sync)": (philosophers, [5, 8, 10]),
    "pipeline (@sync, @hide)": (pipeline, [5, 7, 10]),
}
