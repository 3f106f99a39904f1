"""How fast, or how small, the optimized programs are, as a ratio to the first of opt's pipelines.
Every result goes through the same llc -O2, and must behave as the first does."""
import argparse
import dataclasses
import re
import shlex
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from ..process import Outcome, StepFailed, run_program, run_tool
from ..programs import ROOT, Program, find_programs, has_void_main, same_behaviour
from ..toolchain import Toolchain
from . import chart
from .measure import Table


@dataclass(frozen=True)
class Pipeline:
    tool: str
    arguments: tuple[str, ...]

    @property
    def name(self) -> str:
        return " ".join([self.tool, *self.arguments])


@dataclass
class Sample:
    optimizer_seconds: float
    code_bytes: int
    executable: Path
    seconds: float = float("inf")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "test/real"], metavar="PATH",
                        help="programs, or folders of them (default: test/real); x.args holds the arguments of x")
    parser.add_argument("--pipeline", action="append", metavar="OPTIONS", help="miniopt's options; may repeat (default: -O2)")
    parser.add_argument("--opt", action="append", metavar="OPTIONS", help="opt's options; may repeat (default: -O2)")
    parser.add_argument("--size", action="store_true", help="compare the bytes of machine code instead of the time")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="also draw the optimizer's time against the mean, as SVG")
    parser.add_argument("--one-per-family", action="store_true", help="of x1, x2, ... take the first that runs")
    parser.add_argument("--part", choices=("tuning", "held-out"), help="every third family is held out from tuning (default: both, summed up apart)")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the programs whose name matches")
    parser.add_argument("--cflags", type=shlex.split, default=[], metavar="FLAGS", help="more flags for clang")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="take the best of N runs (default: %(default)s)")
    parser.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="for each run (default: %(default)s)")


def family_of(program: Program) -> str:
    """`fft1` and `fft2` are one family, as are `life-gun` and `life-block`, but not `h-1-01` and `h-2-01`."""
    return re.sub(r"[-_]?\d+$|-[a-z]\w*$", "", Path(program.name).stem) if program.source.suffix == ".sy" else program.name


def with_arguments(program: Program) -> Program:
    listed = program.sibling(".args")
    return dataclasses.replace(program, arguments=tuple(listed.read_text().split())) if listed else program


def build(program: Program, ir: Path, pipeline: Pipeline, tools: Toolchain, output: Path) -> Sample:
    start = time.perf_counter()
    (tools.optimize_with_opt if pipeline.tool == "opt" else tools.optimize)(ir, output, pipeline.arguments)
    seconds = time.perf_counter() - start
    executable = tools.build_executable(output, program, level=2)
    sections = run_tool([tools.tool("llvm-size"), "-A", output.with_suffix(".o")]).stdout
    return Sample(seconds, sum(map(int, re.findall(r"^\.text\S*\s+(\d+)", sections, re.MULTILINE))), executable)


def sample(program: Program, pipelines: list[Pipeline], tools: Toolchain, scratch: Path, options: argparse.Namespace) -> list[Sample] | None:
    """None for a program that does not even work with the first pipeline."""
    def execute(built: Sample) -> Outcome:
        # Under one name, since some programs print it.
        (scratch / "program").unlink(missing_ok=True)
        (scratch / "program").hardlink_to(built.executable)
        outcome = run_program(["./program", *program.arguments], program.stdin, options.timeout, scratch)
        built.seconds = min(built.seconds, outcome.seconds)
        return outcome

    ir = scratch / "input.ll"
    try:
        tools.emit_ir(program, ir, options.cflags)
        samples = [build(program, ir, pipelines[0], tools, scratch / "0.ll")]
    except StepFailed:
        return None
    if not (expected := execute(samples[0])).finished:
        return None
    samples += [build(program, ir, pipeline, tools, scratch / f"{index}.ll") for index, pipeline in enumerate(pipelines) if index]
    for index in range(1, len(samples) * (1 if options.size else options.runs)):
        if not same_behaviour(expected, outcome := execute(samples[index % len(samples)]), has_void_main(ir)):
            raise StepFailed(f"{program.name} after {pipelines[index % len(samples)].name}: expected {expected.describe()}; got {outcome.describe()}")
    return samples


def lacks_input(program: Program) -> bool:
    reads = program.source.suffix == ".sy" and re.search(r"\bget(int|ch|float|f?array)\b", program.source.read_text())
    return bool(reads) and not program.stdin


def summarize(table: Table, title: str, rows: list[list[float]]) -> None:
    for name, average in (("geometric mean", statistics.geometric_mean), ("median", statistics.median)):
        if rows:
            table.row(f"**{name}**, {title} {len(rows)}", "", *(f"{average(column):.3f}" for column in zip(*rows)))


def run(options: argparse.Namespace, tools: Toolchain, scratch: Path) -> None:
    pipelines = [Pipeline(tool, tuple(shlex.split(text)))
                 for tool, texts in (("opt", options.opt), ("miniopt", options.pipeline)) for text in texts or ["-O2"]]
    programs = [with_arguments(program) for path in options.paths for program in find_programs(path) if not lacks_input(program)]
    held_out = set(list(dict.fromkeys(map(family_of, programs)))[2::3])
    tools.build_runtime()
    table = Table(40, "Program", f"{pipelines[0].name}, {'bytes' if options.size else 's'}", *(pipeline.name for pipeline in pipelines[1:]))
    ratios: dict[str, list[list[float]]] = {"tuning": [], "held-out": []}
    measured: dict[str, list[Sample]] = {}
    for program in programs:
        part = "held-out" if family_of(program) in held_out else "tuning"
        key = family_of(program) if options.one_per_family else program.name
        if key in measured or options.part not in (None, part) or not re.search(options.only, program.name):
            continue
        if (samples := sample(program, pipelines, tools, scratch, options)) is None:
            print(f"{program.name}: left out, since it fails with {pipelines[0].name}", file=sys.stderr)
            continue
        measured[key] = samples
        first, *others = (each.code_bytes if options.size else each.seconds for each in samples)
        ratios[part].append([figure / first for figure in others])
        table.row(program.name, str(first) if options.size else f"{first:.3f}", *(f"{ratio:.2f}" for ratio in ratios[part][-1]))
    if not measured:
        raise StepFailed("there is no program to measure")
    summarize(table, "all", [*ratios["tuning"], *ratios["held-out"]])
    if all(ratios.values()):
        for part, rows in ratios.items():
            summarize(table, part, rows)
    totals = [sum(each.optimizer_seconds for each in column) for column in zip(*measured.values())]
    table.row("optimizer's seconds, in all", *(f"{total:.2f}" for total in totals))
    if options.chart:
        means = [1.0, *map(statistics.geometric_mean, zip(*ratios["tuning"], *ratios["held-out"]))]
        options.chart.write_text(chart.draw([chart.Point(each.tool, each.name, x, y) for each, x, y in zip(pipelines, totals, means)]))
