"""Definitions that build on each other."""

import itertools
from dataclasses import replace
from random import Random

from automaton import Automaton
from workload import Family, Workload, composition, explore, generated, patterns

from families.words import english

Pair = tuple[int, int]


def brackets(depth: int, _: Random) -> Workload:
    """Two kinds, each level defined from the one below."""
    lines = ["alphabet { lp, rp, lb, rb, text }", "let Depth0 = text*"]
    lines += [f"let Depth{n + 1} = (text | lp Depth{n} rp | lb Depth{n} rb)*" for n in range(depth)]

    def moves(stack: str) -> list[tuple[str, str]]:
        pushes = [(f"l{kind}", stack + kind) for kind in "pb" if len(stack) < depth]
        return [("text", stack), *pushes, *([(f"r{stack[-1]}", stack[:-1])] if stack else [])]

    return replace(generated("", moves, lambda stack: not stack), spec="\n".join(lines) + "\n")


def firewall(rules: int, random: Random) -> Workload:
    """Each rule allows or denies a prefix of a 32-bit address, on top of the rules before it."""
    steps = [(random.choice("|-"), "".join(random.choices("01", k=random.randint(8, 24)))) for _ in range(rules)]
    lines = ['alphabet { "01" }', "let Rule0 = /0[01]{31}/"]
    lines += [f'let Rule{n + 1} = Rule{n} {op} "{bits}" .{{{32 - len(bits)}}}' for n, (op, bits) in enumerate(steps)]
    chain = [(op, f"{bits}[01]{{{32 - len(bits)}}}") for op, bits in steps]
    return patterns("0[01]{31}", chain, "\n".join(lines) + "\n")


def deadline(ticks: int, _: Random) -> Workload:
    """Always, after a request, not (no answer for so many ticks), for two clients."""
    rules = [
        f"~(.* {ask} (~(.* {answer} .*) & (~(.* t .*) t){{{ticks}}}) .*)" for ask, answer in [("a", "b"), ("c", "d")]
    ]
    late = [("-", f"[abcdt]*a([acd]*t){{{ticks}}}[abcdt]*"), ("-", f"[abcdt]*c([abc]*t){{{ticks}}}[abcdt]*")]
    return patterns("[abcdt]*", late, f"alphabet {{ a, b, c, d, t }}\nlet M = {' & '.join(rules)}\n")


def rate_limit(window: int, _: Random) -> Workload:
    """At most three requests in any window."""
    spec = f"alphabet {{ r, i }}\nlet Burst = .{{0,{window}}} & (i* r){{4}} i*\nlet M = ~(.* Burst .*)\n"

    def moves(ages: tuple[int, ...]) -> list[tuple[str, tuple[int, ...]]]:
        older = tuple(age + 1 for age in ages if age + 1 < window)
        return [("i", older), *([("r", (1, *older))] if len(ages) < 3 else [])]

    foma = f"[r|i]* - $[[r|i]^{{0,{window}}} & [[i* r]^4 i*]]"
    return replace(generated(tuple[int, ...](), moves, lambda _: True), spec=spec, foma=foma)


def low_digit_first(divisor: int, _: Random) -> Workload:
    forward = explore(0, lambda r: [(str(d), (r * 10 + d) % divisor) for d in range(10)], lambda r: r == 0)
    backward = Automaton([(t, x, s) for s, x, t in forward.arcs], [0])
    return Workload(forward.spec("Forward") + "let M = @reverse(Forward)\n", backward)


def rhymes(count: int, random: Random) -> Workload:
    words = english(count, random)
    spec = "let Word = " + " | ".join(f'"{word}"' for word in words) + "\nlet M = @reverse(Word)\n"
    workload = patterns("|".join(word[::-1] for word in words), spec=spec)
    return replace(workload, foma='[@txt"words"].r', foma_files={"words": "\n".join(words) + "\n"})


def hashtag(count: int, random: Random) -> Workload:
    """Words of a list with nothing between them."""
    words = english(count, random)
    spec = "let Word = " + "\n  | ".join(f'"{word}"' for word in words) + "\nlet M = Word+\n"
    workload = patterns(f"({'|'.join(words)})+", spec=spec)
    return replace(workload, foma='[@txt"words"]+', foma_files={"words": "\n".join(words) + "\n"})


def assembly_line(capacity: int, _: Random) -> Workload:
    """Three stores in a row, with unseen hand-overs."""

    def store(put: str, take: str) -> Automaton:
        return explore(0, lambda n: [(put, n + 1)] * (n < capacity) + [(take, n - 1)] * (n > 0), lambda n: n == 0)

    events = ["arrive", "cut", "paint", "ship"]
    return composition("@sync", [store(*pair) for pair in itertools.pairwise(events)], ["cut", "paint"])


def workers(count: int, _: Random) -> Workload:
    """Jobs that cannot be told apart, interleaved."""
    spec = "alphabet { take, work, done }\nlet Worker = (take work done)*\n"
    spec += f"let M = @shuffle({', '.join(['Worker'] * count)})\n"

    def moves(s: Pair) -> list[tuple[str, Pair]]:
        steps = [("take", (s[0] + 1, s[1])), ("work", (s[0] - 1, s[1] + 1)), ("done", (s[0], s[1] - 1))]
        return [(x, to) for x, to in steps if min(to) >= 0 and sum(to) <= count]

    workload = generated((0, 0), moves, lambda s: s == (0, 0))
    return replace(workload, spec=spec, foma=" <> ".join(["[take work done]*"] * count))


FAMILIES: dict[str, Family] = {
    "brackets by levels": (brackets, [11, 15]),
    "firewall by layers": (firewall, [50, 500]),
    "deadlines (nested ~)": (deadline, [30, 200]),
    "rate limit": (rate_limit, [30, 70]),
    "low digit first (@reverse)": (low_digit_first, [3_001, 30_011]),
    "rhymes (@reverse)": (rhymes, [3_000, 30_000]),
    "words run together": (hashtag, [500, 5_000]),
    "assembly line (@sync, @hide)": (assembly_line, [10, 30]),
    "workers (@shuffle)": (workers, [8, 16, 40]),
}
