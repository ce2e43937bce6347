"""CPU time and peak memory of a job's processes."""

import math
import os
import signal
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tools import Job

SHORT_PATIENCE = 2


class Unfinished(Exception):
    """A command ran out of time, or Nerode or foma met one of its limits."""


@dataclass
class Measurement:
    """A job that was refused or ran out of time has the time that it was given, and nothing else."""

    seconds: float
    mebibytes: float | None = None
    states: int | None = None

    @property
    def finished(self) -> bool:
        return self.mebibytes is not None


def measure_each(jobs: list[Job], folder: Path, patience: int, runs: int) -> list[Measurement]:
    """Once one way to do a job has finished quickly, there is no need to wait for those that blow up."""
    if len(jobs) > 1 and patience > SHORT_PATIENCE:
        found = [measure(job, folder, SHORT_PATIENCE, runs) for job in jobs]
        if any(one.finished for one in found):
            return [one for one in found if one.finished]
    return [measure(job, folder, patience, runs) for job in jobs]


def measure(job: Job, folder: Path, patience: int, runs: int) -> Measurement:
    """The median of several runs, fewer if they are slow."""
    peaks, first_time = [], 0.0
    for command in job.commands:
        # A child of this process would start with our peak memory as its own.
        watched = [
            "prlimit",
            f"--cpu={math.ceil(patience - first_time)}:",
            "--core=0",
            "time",
            "--format=%M",
            "--output=peak",
        ]
        try:
            first_time += run([*watched, *command], folder)
        except Unfinished:
            return Measurement(patience)
        if first_time >= patience:
            return Measurement(patience)
        peaks.append(int((folder / "peak").read_text()) / 1024)
    # Those wrappers cost a few milliseconds, so only a slow first run counts.
    times = [first_time] if first_time > 1 or runs == 1 else []
    while len(times) < runs and sum(times) < 1:
        times.append(sum(run(command, folder) for command in job.commands))
    output = (folder / job.output).read_text(encoding="utf-8")
    return Measurement(statistics.median(times), max(peaks), job.count(output) if job.count else None)


def run(command: list[str], folder: Path) -> float:
    """The CPU seconds that a command took."""
    with (folder / "stdout").open("w") as stdout, (folder / "stderr").open("w") as stderr:
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    errors = (folder / "stderr").read_text(encoding="utf-8", errors="replace")
    if process.returncode == 128 + signal.SIGXCPU or "error[limit]" in errors or "Stack full!" in errors:
        raise Unfinished
    if process.returncode != 0:
        raise RuntimeError(f"{command} failed: {errors[-2000:]}")
    return usage.ru_utime + usage.ru_stime
