"""How time and memory grow when the input grows tenfold. Each result is run, and must behave as its input does."""
import argparse
import re
from pathlib import Path

from ..large_modules import SHAPES
from ..process import Command, StepFailed, run_program
from ..programs import same_behaviour
from ..toolchain import Toolchain, require
from .measure import Table, measure

USUAL_STACK_BYTES = 8 << 20


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--passes", metavar="LIST", help="default: default<O2>, or the passes that a row is meant for")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the rows whose name matches")
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="divide the sizes by N")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="take the median of N runs (default: %(default)s)")


def run(options: argparse.Namespace, tools: Toolchain, scratch: Path) -> None:
    table = Table(40, "Input", "ms", "time growth", "MB", "memory growth")
    small, large, output = (scratch / f"{name}.ll" for name in ("small", "large", "output"))
    for shape in filter(lambda shape: re.search(options.only, shape.name), SHAPES):
        size = shape.size // options.shrink
        small.write_text(shape.text(size // 10))
        large.write_text(shape.text(size))
        passes = options.passes or shape.passes
        commands: list[Command] = [[require("prlimit"), f"--stack={USUAL_STACK_BYTES}", tools.miniopt, f"-passes={passes}", ir, "-o", output]
                                   for ir in (small, large)]
        first, second = measure(commands, options.runs)
        before, after = (run_program([tools.miniopt, "--run", ir], None, 600, scratch) for ir in (large, output))
        if before.stderr or not same_behaviour(before, after, False):
            raise StepFailed(f"{shape.name}: expected {before.describe()} {before.stderr!r}; got {after.describe()}")
        table.row(f"{size:,} {shape.name}", f"{second.seconds * 1000:.0f}", f"{second.seconds / first.seconds:.1f}",
                  f"{second.megabytes:.0f}", f"{second.megabytes / first.megabytes:.1f}")
