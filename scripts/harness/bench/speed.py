"""How long the optimizer takes, and how much memory, from text to verified text."""
import argparse
from pathlib import Path

from ..ir_text import count_opcodes
from ..process import StepFailed
from ..toolchain import Toolchain
from .measure import Table, measure
from .works import rounds_for, works_matching


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", default="", metavar="REGEX", help="only the rows whose name matches")
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="take the median of N runs (default: %(default)s)")


def check_threads(tools: Toolchain, ir: Path, passes: str) -> None:
    outputs = [ir.with_suffix(f".j{threads}") for threads in (1, 8)]
    for output in outputs:
        tools.optimize(ir, output, [f"-passes={passes}", "-" + output.suffix[1:]])
    if outputs[0].read_bytes() != outputs[1].read_bytes():
        raise StepFailed(f"{passes} gives different output with -j1 and -j8")


def run(options: argparse.Namespace, tools: Toolchain, scratch: Path) -> None:
    table = Table(24, "Work", "miniopt ms", "opt ms", "times faster", "miniopt MB", "opt MB", "memory ratio", "instruction ratio")
    ir, ours, theirs = (scratch / f"{name}.ll" for name in ("input", "ours", "theirs"))
    for work in works_matching(options.only):
        work.emit(tools, ir)
        check_threads(tools, ir, work.passes)
        mine, other = measure([[tools.miniopt, f"-passes={work.passes}", *work.options, ir, "-o", ours],
                               [tools.tool("opt"), "-S", f"-passes={work.passes}", ir, "-o", theirs]],
                              rounds_for(ir, options.runs))
        tools.verify(ours)
        table.row(work.name, f"{mine.seconds * 1000:.1f}", f"{other.seconds * 1000:.1f}", f"{other.seconds / mine.seconds:.1f}",
                  f"{mine.megabytes:.1f}", f"{other.megabytes:.1f}", f"{mine.megabytes / other.megabytes:.2f}",
                  f"{count_opcodes(ours).total() / count_opcodes(theirs).total():.2f}")
