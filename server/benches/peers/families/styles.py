"""Machines with comments, long names and several labels a line, or in a file of their own."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random

from automaton import Arc, Automaton, alphabet_line
from workload import Family, Workload, explore

Pair = tuple[int, int]
DAMM = "0317598642 7092154863 4206871359 1750983426 6123045978 3674209581 5869720134 8945362017 9438617205 2581436790"


def by_hand(automaton: Automaton, name: Callable[[int], str], line: str, label: Callable[[str], str] = str) -> Workload:
    """Several labels a line, and a comment above each state."""
    rows: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for source, symbol, target in automaton.arcs:
        rows[source][target].append(label(symbol or ""))
    lines = [alphabet_line([*map(label, automaton.symbols())]), "dfa M {", f"  start {name(0)}"]
    lines += [f"  accept {name(state)}" for state in automaton.accepting]
    for source, row in rows.items():
        lines += ["", f"  // From state {source}."]
        lines += [line.format(name(source), name(target), ", ".join(labels)) for target, labels in row.items()]
    return Workload("\n".join(lines) + "\n}\n", automaton)


def damm(length: int, _: Random) -> Workload:
    table = DAMM.split()
    automaton = explore(
        (0, 0),
        lambda s: [(str(d), (s[0] + 1, int(table[s[1]][d]))) for d in range(10) if s[0] < length],
        lambda s: s[0] > 1 and s[1] == 0,
    )
    return by_hand(automaton, lambda s: f"read_{s // 10}_digits_interim_{s % 10}", "  {} -> {}: {}", lambda d: f"'{d}'")


def vending(most: int, _: Random) -> Workload:
    def moves(credit: int) -> Iterator[tuple[str, int]]:
        yield from ((f"insert_{coin}", credit + coin) for coin in [1, 2, 5, 10] if credit + coin <= most)
        yield from (
            (f"buy_{item}", credit - cost) for item, cost in [("tea", 7), ("soup", 7), ("cake", 12)] if cost <= credit
        )
        yield from [("refund", 0), ("power_cycle", 0)]

    return by_hand(
        explore(0, moves, lambda c: c == 0), lambda s: f"waiting_with_credit_{s}", "    {:<28} -> {:<28} : {}  // ok"
    )


def lift(floors: int, _: Random) -> Workload:
    def moves(state: Pair) -> Iterator[tuple[str, Pair]]:
        at, calls = state
        yield from ((f"call_{floor}", (at, calls | 1 << floor)) for floor in range(floors))
        if calls >> at & 1:
            yield "open_doors", (at, calls ^ 1 << at)
        if calls >> at + 1:
            yield "up", (at + 1, calls)
        if calls & (1 << at) - 1:
            yield "down", (at - 1, calls)

    return by_hand(explore((0, 0), moves, lambda s: not s[1]), lambda s: f"'Lift state #{s}'", "\t{}->{}:{}\r")


def search(length: int, random: Random) -> Workload:
    """Knuth, Morris and Pratt's machine, with `else` for the way back."""
    word, arcs, fallback = random.choices("acgt", k=length), list[Arc](), 0
    rows = [dict.fromkeys("acgt", 0) | {word[0]: 1}]
    for at in range(1, length):
        rows.append(rows[fallback] | {word[at]: at + 1})
        fallback = rows[fallback][word[at]]
    rows.append(dict.fromkeys("acgt", length))
    lines = ['alphabet { "acgt" }', "dfa M {", "  start matched0", f"  accept matched{length}"]
    for at, row in enumerate(rows):
        arcs += [(at, base, to) for base, to in row.items()]
        lines += [f'  matched{at} -> matched{to}: "{base}"' for base, to in row.items() if to]
        lines += [f"  matched{at} -> matched0: else"] * (0 in row.values())
    return Workload("\n".join(lines) + "\n}\n", Automaton(arcs, [length]))


def columns(width: int, _: Random) -> Workload:
    """No line is wider than `width`, with tab stops. Classes and several sources."""
    automaton = explore(
        0,
        lambda at: [("n", 0), *((x, to) for x, to in [("x", at + 1), ("t", at // 8 * 8 + 8)] if to <= width)],
        lambda _: True,
    )
    every = [f"col{at}" for at in range(width + 1)]
    lines = ["dfa M {", "  start col0", "  accept " + ", ".join(every), "  " + ", ".join(every) + r" -> col0: '\n'"]
    lines += [rf"  col{at} -> col{at + 1}: [^\t\n]" for at in range(width)]
    lines += [f"  {', '.join(every[at - 8 : at])} -> col{at}: '\\t'" for at in range(8, width + 1, 8)]
    return Workload("\n".join(lines) + "\n}\n", automaton, has_classes=True)


def knight(side: int, _: Random) -> Workload:
    jumps = [(x, y) for x in [-2, -1, 1, 2] for y in [-2, -1, 1, 2] if abs(x) != abs(y)]
    automaton = explore(
        (0, 0),
        lambda s: [
            (f"j{n}", (s[0] + x, s[1] + y)) for n, (x, y) in enumerate(jumps) if 0 <= s[0] + x < side > s[1] + y >= 0
        ],
        lambda s: s == (side - 1, side - 1),
    )
    text = automaton.att({s: f"{s}\t{s}" for s in automaton.symbols()})
    return Workload('import Drawn from "m.att"\nlet M = Drawn\n', automaton, imports={"m.att": text})


FAMILIES: dict[str, Family] = {
    "Damm check, long names": (damm, [500, 5_000]),
    "vending machine, aligned": (vending, [5_000, 50_000]),
    "lift, quoted names": (lift, [9, 12]),
    "word search, with else": (search, [10_000, 100_000]),
    "line width, with classes": (columns, [10_000, 100_000]),
    "knight's moves, imported": (knight, [80, 250]),
}
