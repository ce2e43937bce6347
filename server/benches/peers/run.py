"""Runs Nerode beside its peers on seeded workloads. docs/performance.md says what to install."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from families import FAMILIES
from measure import measure_each
from plot import plot
from report import HEADER, Result
from summary import refusals, summary
from tools import HERE, TOOLS

ROOT = HERE.parents[2]


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", help="run only families whose names hold one of these")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiply every size by this")
    parser.add_argument("--smallest", action="store_true", help="run only the smallest size of each")
    parser.add_argument("--counts-only", action="store_true", help="run each tool once, and report no times")
    parser.add_argument("--peers", nargs="*", choices=list(TOOLS)[1:], default=list(TOOLS)[1:])
    parser.add_argument("--patience", type=int, default=20, help="CPU seconds that a job may take")
    parser.add_argument("--plot", type=Path, help="write an SVG here")
    parser.add_argument("--keep", type=Path, help="leave the inputs and outputs in this folder")
    parser.add_argument("--built", type=Path, help="build nothing, and use this profile folder of cargo's")
    return parser.parse_args()


def build() -> Path:
    targets = ["--workspace", "--bin=nerode", "--example=regex_peer"]
    subprocess.run(["cargo", "build", "--release", "--locked", *targets], cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release"


def compare(family: str, size: int, seed: int, scratch: Path, built: Path, given: argparse.Namespace) -> Result:
    workload = FAMILIES[family][0](size, Random(f"{family} {size} {seed}"))
    by_tool = {}
    counts: set[tuple[str, int]] = set()
    for tool in ["Nerode", *given.peers]:
        folder = scratch / ("".join(filter(str.isalnum, family)) + f"-{size}-{seed}") / tool
        folder.mkdir(parents=True, exist_ok=True)
        if jobs := TOOLS[tool](workload, folder, built):
            found = measure_each(jobs, folder, given.patience, 1 if given.counts_only else 7)
            by_tool[tool] = min(found, key=lambda one: one.seconds)
            counts |= {(tool, one.states) for one in found if one.states is not None}
    agreed = {states for _, states in counts}
    if len(agreed) > 1:
        sys.exit(f"{family}, {size}: the state counts differ: {sorted(counts)}")
    return Result(family, size, seed, len(workload.spec.encode()), min(agreed, default=None), by_tool)


def main() -> None:
    given = options()
    built = given.built.resolve() if given.built else build()
    results = []
    print("The tools agree on:" if given.counts_only else HEADER)
    for family, (_, sizes) in FAMILIES.items():
        if given.families and not any(part in family for part in given.families):
            continue
        # The size of a random NFA's answer varies by orders of magnitude.
        seeds = range(given.seed, given.seed + (3 if "random NFA" in family else 1))
        for size, seed in ((size, seed) for size in sizes[: 1 if given.smallest else None] for seed in seeds):
            with tempfile.TemporaryDirectory() as scratch:
                result = compare(family, round(size * given.scale), seed, given.keep or Path(scratch), built, given)
            results.append(result)
            print(f"{result}{': refused' * result.refused}" if given.counts_only else result.row(), flush=True)
    if not given.counts_only:
        print(f"\n{summary(results)}")
    if given.plot:
        given.plot.write_text(plot(results), encoding="utf-8")
    if any(result.refused for result in results):
        print(f"\n{refusals(results)}")
        sys.exit(1)


if __name__ == "__main__":
    main()
