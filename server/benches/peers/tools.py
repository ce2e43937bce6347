"""Each tool as whole processes, from text to the text of the minimal automaton."""

import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from automaton import live_states
from openfst import pipelines
from workload import Workload

HERE = Path(__file__).resolve().parent
FOMA_OPERATORS = {"&": ["intersect net"], "|": ["union net"], "-": ["negate net", "intersect net"]}


@dataclass
class Job:
    """Commands to run in turn in one folder, and how to read the live states from the file `output`."""

    commands: list[list[str]]
    count: Callable[[str], int] | None = live_states
    output: str = "stdout"


def nerode(workload: Workload, folder: Path, built: Path) -> list[Job]:
    (folder / "m.nerode").write_text(workload.spec, encoding="utf-8")
    for name, text in workload.imports.items():
        (folder / name).write_text(text, encoding="utf-8")
    command = [str(built / "nerode"), "minimize", "m.nerode", "--format"]
    # AT&T text has no classes, so it would need an arc for each character of `\w`.
    return [Job([[*command, "nerode"]], live_states_in_spec) if workload.has_classes else Job([[*command, "att"]])]


def live_states_in_spec(text: str) -> int:
    """With no dead state, the heading gives only one number."""
    [(states, live)] = re.findall(r"(?m)^// ([\d,]+) states?(?: \(([\d,]+) live)?", text)
    return int((live or states).replace(",", ""))


def openfst(workload: Workload, folder: Path, _: Path) -> list[Job]:
    return [Job(commands) for commands in pipelines(workload, folder)]


def foma(workload: Workload, folder: Path, _: Path) -> list[Job]:
    """From AT&T text, and from its own regex if the workload has one."""
    labels: dict[str | None, str] = {symbol: f"{symbol}\t{symbol}" for symbol in workload.symbols()}
    for number, part in enumerate(workload.parts()):
        (folder / f"{number}.att").write_text(part.att({None: "@0@\t@0@", **labels}))
    script = ["read att 0.att"]
    for number, (operator, _part) in enumerate(workload.steps, 1):
        script += [f"read att {number}.att", *FOMA_OPERATORS[operator]]
    if workload.hidden:
        pairs = " | ".join(f'"{s}":0' if s in workload.hidden else f'"{s}"' for s in workload.symbols())
        script += ["define Whole;", f"regex [Whole .o. [{pairs}]*].l;"]
    scripts = {"att": [*script, "minimize net"]}
    if workload.foma:
        scripts["native"] = [f"regex {workload.foma};"]
    for name, text in workload.foma_files.items():
        (folder / name).write_text(text)
    for name, lines in scripts.items():
        (folder / f"{name}.foma").write_text("\n".join([*lines, f"write att {name}.out"]) + "\n")
    return [Job([["foma", "-q", "-f", f"{name}.foma"]], output=f"{name}.out") for name in scripts]


def aalpy(workload: Workload, folder: Path, _: Path) -> list[Job]:
    """Its teacher needs a DFA. Runs on larger ones would only all time out."""
    part = workload.first
    if workload.steps or not part.is_deterministic() or not 900 < len({arc[2] for arc in part.arcs}) < 2_000:
        return []
    (folder / "m.json").write_text(json.dumps([part.arcs, part.accepting]))
    return [Job([[sys.executable, str(HERE / "learn_with_aalpy.py"), "m.json"]], int)]


def regex_automata(workload: Workload, _: Path, built: Path) -> list[Job]:
    """Its DFA reads bytes, so its states are not comparable."""
    return [Job([[str(built / "examples" / "regex_peer"), workload.regex]], None)] if workload.regex else []


# A tool may offer several ways to do the job, and is timed by its fastest.
TOOLS: dict[str, Callable[[Workload, Path, Path], list[Job]]] = {
    "Nerode": nerode,
    "OpenFst": openfst,
    "foma": foma,
    "AALpy": aalpy,
    "regex-automata": regex_automata,
}
