"""What all the results come to, and whether that meets our targets."""

import itertools
import math
import statistics
from collections.abc import Callable, Iterable, Iterator

from report import Result

SLOW_SECONDS = 0.02
LARGE_MEBIBYTES = 30
# Scaling up a smaller step would mostly magnify noise.
LEAST_INPUT_GROWTH = 3

Figure = tuple[float, str]
"""A ratio, and where it was found."""


def summary(results: list[Result]) -> str:
    return "\n".join([*peer_lines(results), "", "| Target | Goal | Result | |", "|---|---|---|---|", *targets(results)])


def refusals(results: list[Result]) -> str:
    return "\n".join(["Nerode refused, or ran out of time on:", *(f"- {r}" for r in results if r.refused)])


def peer_lines(results: list[Result]) -> Iterator[str]:
    for tool in dict.fromkeys(tool for result in results for tool in result.by_tool if tool != "Nerode"):
        ran = sorted((result for result in results if tool in result.by_tool), key=lambda r: r.ratio(tool))
        median = statistics.median(result.ratio(tool) for result in ran)
        worst = next((f", {r.cell(tool)} at worst ({r})" for r in ran if not r.refused), "")
        yield f"- {tool}, {len(ran)} workloads: {median:,.1f}× at the median{worst}."


def targets(results: list[Result]) -> Iterator[str]:
    """Refusals have a row of their own, and the worst cases are among the rest."""
    refused, answered = sum(result.refused for result in results), [r for r in results if not r.refused]
    yield row("Refused", "none", f"{refused} of {len(results)}", "**missed**" if refused else "met")
    if ratios := [result.ratio("foma") for result in results if "foma" in result.by_tool]:
        yield from at_least(2, "Speed beside foma, median", [(statistics.median(ratios), f"{len(ratios)} workloads")])
    slow = speeds(answered, "foma", SLOW_SECONDS)
    yield from at_least(1, f"Speed beside foma where it takes {SLOW_SECONDS * 1000:.0f} ms, worst", slow)
    yield from at_least(2, "Speed beside OpenFst, worst", speeds(answered, "OpenFst", 0))
    yield from at_most(1, f"Memory beside OpenFst where it takes {LARGE_MEBIBYTES} MiB, worst", memories(answered))
    yield from at_most(15, "Time for ten times the input, worst", growths(answered))


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def at_least(goal: int, target: str, figures: Iterable[Figure]) -> Iterator[str]:
    return verdict(target, f"at least {goal}×", sorted(figures), lambda ratio: ratio >= goal)


def at_most(goal: int, target: str, figures: Iterable[Figure]) -> Iterator[str]:
    return verdict(target, f"at most {goal}×", sorted(figures, reverse=True), lambda ratio: ratio <= goal)


def verdict(target: str, goal: str, worst_first: list[Figure], is_met: Callable[[float], bool]) -> Iterator[str]:
    for ratio, place in worst_first[:1]:
        misses = sum(not is_met(ratio) for ratio, _ in worst_first)
        share = f" by {misses} of {len(worst_first)}" * (len(worst_first) > 1)
        yield row(target, goal, f"{ratio:,.2f}× ({place})", f"**missed**{share}" if misses else "met")


def speeds(results: list[Result], tool: str, least_seconds: float) -> Iterator[Figure]:
    for result in results:
        if tool in result.by_tool and result.by_tool[tool].seconds >= least_seconds:
            yield result.ratio(tool), str(result)


def memories(results: list[Result]) -> Iterator[Figure]:
    for result in results:
        ours, theirs = result.ours.mebibytes, getattr(result.by_tool.get("OpenFst"), "mebibytes", None)
        if ours and theirs and theirs >= LARGE_MEBIBYTES:
            yield ours / theirs, str(result)


def growths(results: list[Result]) -> Iterator[Figure]:
    """The input grows as its text or its answer does, whichever is more. Time is taken to be a power of that."""
    for small, large in itertools.pairwise(sorted(results, key=lambda r: (r.family, r.seed, r.size))):
        growth = max(large.spec_bytes / small.spec_bytes, (large.states or 1) / (small.states or 1))
        if (small.family, small.seed) == (large.family, large.seed) and growth >= LEAST_INPUT_GROWTH:
            yield (large.ours.seconds / small.ours.seconds) ** (1 / math.log10(growth)), f"{small} to {large.size:,}"
