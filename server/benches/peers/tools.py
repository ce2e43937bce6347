"""Each tool as whole processes, from text to the text of the minimal automaton."""

import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from automaton import live_states
from workloads import Workload

HERE = Path(__file__).resolve().parent


@dataclass
class Job:
    """Commands to run in turn in one folder, and how to read the live states from the file `out`."""

    commands: list[list[str]]
    count: Callable[[str], int] | None = live_states


def symbols(workload: Workload) -> list[str]:
    return sorted({symbol for part in workload.parts for symbol in part.symbols()})


def nerode(workload: Workload, folder: Path, built: Path) -> Job | None:
    (folder / "m.nerode").write_text(workload.spec, encoding="utf-8")
    command = [str(built / "nerode"), "minimize", "m.nerode", "--format"]
    # AT&T text has no classes, so it would need an arc for each character of `\w`.
    return Job([[*command, "nerode"]], live_states_in_spec) if workload.regex else Job([[*command, "att"]])


def live_states_in_spec(text: str) -> int:
    return int(re.findall(r"(\d+) live", text)[0])


def openfst(workload: Workload, folder: Path, _: Path) -> Job | None:
    labels = {symbol: str(number) for number, symbol in enumerate([None, *symbols(workload)])}
    commands = []
    for number, part in enumerate(workload.parts):
        (folder / f"{number}.txt").write_text(part.att(labels))
        commands.append(["fstcompile", "--acceptor", f"{number}.txt", "0.fst" if number else "1.fst"])
        if number:
            commands += [["fstarcsort", "0.fst", "2.fst"], ["fstintersect", "1.fst", "2.fst", "1.fst"]]
    if workload.hidden:
        (folder / "hide").write_text("".join(f"{labels[symbol]} 0\n" for symbol in workload.hidden))
        commands.append(["fstrelabel", "--relabel_ipairs=hide", "--relabel_opairs=hide", "1.fst", "1.fst"])
    if workload.hidden or any(arc[1] is None for part in workload.parts for arc in part.arcs):
        commands.append(["fstrmepsilon", "1.fst", "1.fst"])
    commands += [["fstdeterminize", "1.fst", "2.fst"], ["fstminimize", "2.fst", "3.fst"]]
    return Job([*commands, ["fstprint", "--acceptor", "3.fst"]])


def foma(workload: Workload, folder: Path, _: Path) -> Job | None:
    labels: dict[str | None, str] = {symbol: f"{symbol}\t{symbol}" for symbol in symbols(workload)}
    script = []
    for number, part in enumerate(workload.parts):
        (folder / f"{number}.att").write_text(part.att({None: "@0@\t@0@", **labels}))
        script += [f"read att {number}.att"] + ["intersect net"] * (number > 0)
    if workload.hidden:
        pairs = " | ".join(f'"{s}":0' if s in workload.hidden else f'"{s}"' for s in symbols(workload))
        script += ["define Whole;", f"regex [Whole .o. [{pairs}]*].l;"]
    (folder / "m.foma").write_text("\n".join([*script, "minimize net", "write att out"]) + "\n")
    return Job([["foma", "-q", "-f", "m.foma"]])


def aalpy(workload: Workload, folder: Path, _: Path) -> Job | None:
    """Its teacher needs a DFA. Runs on larger ones would only all time out."""
    [part, *others] = workload.parts
    if others or not part.is_deterministic() or not 900 < len({arc[2] for arc in part.arcs}) < 2_000:
        return None
    (folder / "m.json").write_text(json.dumps([part.arcs, part.accepting]))
    return Job([[sys.executable, str(HERE / "learn_with_aalpy.py"), "m.json"]], int)


def regex_automata(workload: Workload, _: Path, built: Path) -> Job | None:
    """Its DFA reads bytes, so its states are not comparable."""
    return Job([[str(built / "examples" / "regex_peer"), workload.regex]], None) if workload.regex else None


TOOLS: dict[str, Callable[[Workload, Path, Path], Job | None]] = {
    "Nerode": nerode,
    "OpenFst": openfst,
    "foma": foma,
    "AALpy": aalpy,
    "regex-automata": regex_automata,
}
