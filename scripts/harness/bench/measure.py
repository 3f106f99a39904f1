"""Time and memory of commands, and tables of them."""
import os
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass

from ..process import Command, StepFailed, run_tool
from ..toolchain import require


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def wall_and_cpu_time(command: Command) -> tuple[float, float]:
    # Pipes and a time limit, which subprocess keeps by polling, would add milliseconds.
    silent = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in range(3)]
    program = require(command[0])
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(program, tuple(command), os.environ, file_actions=silent), 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise StepFailed(f"{command[0]} exited with {os.waitstatus_to_exitcode(status)}")
    return seconds, usage.ru_utime + usage.ru_stime


def wall_time(command: Command) -> float:
    return wall_and_cpu_time(command)[0]


def peak_megabytes(command: Command) -> float:
    # A child of this process would start out with Python's own peak.
    return int(run_tool([require("time"), "-f", "%M", *command]).stderr.split()[-1]) / 1024


def measure(commands: Sequence[Command], runs: int) -> list[Cost]:
    """The commands take turns, so that a slow spell of the machine falls on all of them. Gives median times."""
    memory = [peak_megabytes(command) for command in commands]
    rounds = [[wall_time(command) for command in commands] for _ in range(runs)]
    return [Cost(statistics.median(times), peak) for times, peak in zip(zip(*rounds), memory)]


class Table:
    """Markdown, printed row by row."""

    def __init__(self, first_width: int, *headings: str):
        self._widths = [first_width, *(max(len(heading), 7) for heading in headings[1:])]
        self.row(*headings)
        self.row(*("-" * width for width in self._widths))

    def row(self, first: str, *cells: str) -> None:
        rest = [cell.rjust(width) for cell, width in zip(cells, self._widths[1:])]
        print("| " + " | ".join([first.ljust(self._widths[0]), *rest]) + " |", flush=True)
