"""How long the library takes in process, from a new session to the printed text of -O2."""
import argparse
import importlib
import statistics
import sys
import time
from pathlib import Path

from ..process import StepFailed
from ..programs import ROOT, Program
from ..toolchain import Toolchain
from .measure import Table


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "examples/hundred_lines.sy"], metavar="PATH",
                        help="programs (default: examples/hundred_lines.sy)")
    parser.add_argument("--runs", type=int, default=200, metavar="N", help="take the median of N runs (default: %(default)s)")


def run(options: argparse.Namespace, tools: Toolchain, scratch: Path) -> None:
    # The package that lies beside this miniopt. Its few calls add microseconds.
    sys.path.insert(0, str(Path(tools.miniopt).resolve().parents[1] / "lib/python3/dist-packages"))
    miniopt = importlib.import_module("miniopt")
    table = Table(24, "Program", "load ms", "-O2 ms", "print ms", "in all ms")
    ir, expected = scratch / "input.ll", scratch / "expected.ll"
    for path in options.paths:
        tools.emit_ir(Program(path.name, path), ir)
        tools.optimize(ir, expected, ["-O2"])
        text = ir.read_bytes()
        rounds = []
        for _ in range(options.runs):
            start = time.perf_counter()
            with miniopt.parse(text) as module:
                loaded = time.perf_counter()
                module.run_passes("O2")
                optimized = time.perf_counter()
                result = str(module)
            end = time.perf_counter()
            rounds.append((loaded - start, optimized - loaded, end - optimized, end - start))
            if result != expected.read_text():
                raise StepFailed(f"{path.name}: the library and the command line give different output")
        table.row(path.name, *(f"{statistics.median(times) * 1000:.2f}" for times in zip(*rounds)))
