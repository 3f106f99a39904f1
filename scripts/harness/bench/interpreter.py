"""How fast miniopt --run is, with all its checks, against LLVM's interpreter."""
import argparse
from pathlib import Path

from ..process import Command, Outcome, StepFailed, run_program
from ..programs import ROOT, find_programs, same_behaviour
from ..toolchain import Toolchain
from .measure import Table


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "test/interpreted"], metavar="PATH",
                        help="programs, or folders of them (default: test/interpreted)")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="take the best of N runs (default: %(default)s)")


def run(options: argparse.Namespace, tools: Toolchain, scratch: Path) -> None:
    table = Table(24, "Program", "miniopt s", "lli s", "times faster")
    plain, promoted = scratch / "plain.ll", scratch / "promoted.ll"
    for program in (program for path in options.paths for program in find_programs(path)):
        tools.emit_ir(program, plain)
        tools.optimize(plain, promoted, ["-mem2reg"])
        for ir, form in ((plain, "-O0"), (promoted, "mem2reg")):
            commands: list[Command] = [[tools.miniopt, "--run", ir], [tools.tool("lli"), "-force-interpreter", ir]]
            rounds: list[list[Outcome]] = [[run_program(command, program.stdin, 600, scratch) for command in commands] for _ in range(options.runs)]
            for mine, other in rounds:
                if not mine.finished or not same_behaviour(mine, other, False):
                    raise StepFailed(f"{program.name}: miniopt gives {mine.describe()}; lli gives {other.describe()}")
            ours, theirs = (min(outcome.seconds for outcome in column) for column in zip(*rounds))
            table.row(f"{program.name}, {form}", f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}")
