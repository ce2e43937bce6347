"""Processes that run side by side."""

from collections.abc import Iterator
from random import Random

from automaton import Arc, Automaton
from workload import Family, Workload, composition, generated, shuffle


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


def sliding_window(window: int, _: Random) -> Workload:
    """Go-back-N. A state is the frames sent, and of those the frames delivered, since the last acknowledged."""

    def moves(state: tuple[int, int]) -> Iterator[tuple[str, tuple[int, int]]]:
        sent, delivered = state
        if sent < window:
            yield "send", (sent + 1, delivered)
        if delivered < sent:
            yield "deliver", (sent, delivered + 1)
            yield "timeout", (delivered, delivered)
        if delivered:
            yield "ack", (sent - 1, delivered - 1)

    return generated((0, 0), moves, lambda state: state == (0, 0))


def mutual_exclusion(count: int, _: Random) -> Workload:
    processes = [Automaton(cycle(f"ask{me}", f"enter{me}", f"leave{me}"), [0]) for me in range(count)]
    lock: list[Arc] = [arc for me in range(count) for arc in [(0, f"enter{me}", me + 1), (me + 1, f"leave{me}", 0)]]
    return composition("@sync", [Automaton(lock, [0]), *processes])


def scheduler(count: int, _: Random) -> Workload:
    """Milner's: tasks start in turn and end in any order, and the token that they pass is unseen."""
    parts = []
    for me in range(count):
        start, end, take, give = f"start{me}", f"end{me}", f"token{me}", f"token{(me + 1) % count}"
        arcs: list[Arc] = [(0, take, 1), (1, start, 2), (2, give, 3), (3, end, 0), (2, end, 4), (4, give, 0)]
        if me == 0:
            arcs = [((source - 1) % 5, event, (target - 1) % 5) for source, event, target in arcs]
        parts.append(Automaton(arcs, list(range(5))))
    return composition("@sync", parts, [f"token{me}" for me in range(count)])


def two_phase_commit(count: int, _: Random) -> Workload:
    parts = []
    for me in range(count):
        votes: list[Arc] = [(0, "prepare", 1), (1, f"yes{me}", 2), (1, f"no{me}", 3), (2, "commit", 4)]
        parts.append(Automaton([*votes, *((s, "abort", 4) for s in [1, 2, 3]), (4, f"ack{me}", 0)], [0]))
    return composition("@sync", parts)


def sessions(count: int, _: Random) -> Workload:
    """Connections that share nothing."""
    parts = []
    for me in range(count):
        expression = f"(open{me} (ask{me} reply{me})* close{me})*"
        arcs: list[Arc] = [(0, f"open{me}", 1), (1, f"ask{me}", 2), (2, f"reply{me}", 1), (1, f"close{me}", 0)]
        parts.append((expression, expression.replace("(", "[").replace(")", "]"), Automaton(arcs, [0])))
    return shuffle(parts)


def message_queue(capacity: int, _: Random) -> Workload:
    """Three kinds of message leave in the order that they came."""

    def moves(queue: str) -> Iterator[tuple[str, str]]:
        if len(queue) < capacity:
            yield from ((f"send_{kind}", queue + kind) for kind in "abc")
        if queue:
            yield f"receive_{queue[0]}", queue[1:]

    return generated("", moves, lambda queue: not queue)


FAMILIES: dict[str, Family] = {
    "philosophers (@sync)": (philosophers, [5, 8, 10]),
    "pipeline (@sync, @hide)": (pipeline, [5, 7, 10]),
    "sliding window": (sliding_window, [45, 140, 450]),
    "mutual exclusion (@sync)": (mutual_exclusion, [6, 9, 12]),
    "scheduler (@sync, @hide)": (scheduler, [3, 6, 9]),
    "two-phase commit (@sync)": (two_phase_commit, [6, 9, 13]),
    "sessions (@shuffle)": (sessions, [5, 7, 9]),
    "message queue": (message_queue, [6, 8, 10]),
}
