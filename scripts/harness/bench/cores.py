"""What share of the optimizer's work runs in parallel, and from that, an estimate for more cores."""
import argparse
import json
import os
import re
import statistics
from pathlib import Path

from ..process import Command
from ..toolchain import Toolchain
from .measure import Table, wall_and_cpu_time
from .works import rounds_for, works_matching

DEFINITION = re.compile(r'^define [^@]*@"?([^("]+)"?\(.*?^}', re.MULTILINE | re.DOTALL)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", default="", metavar="REGEX", help="only the rows whose name matches")
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="take the median of N runs (default: %(default)s)")
    parser.add_argument("--cores", type=int, default=16, metavar="N", help="estimate for N cores (default: %(default)s)")


def parallel_share(command: Command, runs: int) -> float:
    """On two cores, one of them idles just while the other does what is serial."""
    times = [wall_and_cpu_time(command) for _ in range(runs)]
    return statistics.median(max(0.0, 1 - (2 * wall - cpu) / cpu) for wall, cpu in times)


def share_of_largest_function(tools: Toolchain, ir: Path, output: Path, passes: str) -> float:
    """Of the whole run. No number of cores shortens the passes on one function."""
    largest = max(DEFINITION.finditer(output.read_text()), key=lambda found: len(found[0]))[1]
    timed = ["-w", "-j1", f"-passes={passes}", "-time-passes=json", f"-filter-print-funcs={largest}"]
    times = json.loads(tools.optimize(ir, output, timed))
    return float(sum(row["ms"] for row in times["passes"]) / sum(row["ms"] for row in times["phases"]))


def run(options: argparse.Namespace, tools: Toolchain, scratch: Path) -> None:
    table = Table(24, "Work", "parallel", "largest function", f"{options.cores} cores over 2, estimated")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    ir, output = scratch / "input.ll", scratch / "output.ll"
    for work in works_matching(options.only):
        if work.options:
            continue
        work.emit(tools, ir)
        parallel = parallel_share([tools.miniopt, f"-passes={work.passes}", ir, "-o", output], rounds_for(ir, options.runs))
        largest = min(parallel, share_of_largest_function(tools, ir, output, work.passes))
        on_two = 1 - parallel + parallel / 2
        on_many = 1 - parallel + max(parallel / options.cores, min(largest, parallel / 2))
        table.row(work.name, f"{parallel:.2f}", f"{largest:.2f}", f"{on_two / on_many:.1f}")
