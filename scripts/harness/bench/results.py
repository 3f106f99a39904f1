"""How fast, or how small, the optimized programs are, as a ratio to the first of opt's pipelines.
Every result goes through the same llc -O2, and must behave as the first does."""
import argparse
import dataclasses
import re
import shlex
import shutil
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..process import Outcome, StepFailed, run_program
from ..programs import ROOT, has_void_main, same_behaviour
from ..toolchain import Toolchain, front_end_flags
from . import chart
from .builds import Builder, Optimized, Pipeline
from .measure import Table
from .products import Products
from .subjects import Subject, find_subjects


@dataclass(frozen=True)
class Row:
    subject: Subject
    part: str
    results: list[Optimized]
    ratios: list[float]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "test/real"], metavar="PATH",
                        help="programs, or folders of them (default: test/real); docs/testing.md has their form")
    parser.add_argument("--pipeline", action="append", metavar="OPTIONS", help="miniopt's options; may repeat (default: -O2)")
    parser.add_argument("--opt", action="append", metavar="OPTIONS", help="opt's options; may repeat (default: -O2)")
    figure = parser.add_mutually_exclusive_group()
    figure.add_argument("--size", action="store_true", help="compare the bytes of machine code instead of the time")
    figure.add_argument("--instructions", action="store_true", help="compare the numbers of instructions in the IR, and run nothing")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="also draw the optimizer's time against the mean, as SVG")
    parser.add_argument("--one-per-family", action="store_true", help="of x1, x2, ... take the first that runs")
    parser.add_argument("--part", choices=("tuning", "held-out"), help="every third family is held out from tuning (default: both, summed up apart)")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the programs whose name matches")
    parser.add_argument("--by-folder", action="store_true", help="also sum up each folder apart")
    parser.add_argument("--clang-level", type=int, choices=(0, 2), default=0, help="2 takes what clang -O2 hands to its optimizer (default: 0)")
    parser.add_argument("--cflags", type=shlex.split, default=[], metavar="FLAGS", help="more flags for clang")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="take the least CPU time of N runs (default: %(default)s)")
    parser.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="for each run (default: %(default)s)")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep what the tools make; empty it when a header or a tool changes")
    parser.add_argument("--files", action="store_true", help="name the IR in the cache that each program had and became")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="build N files of a program at once (default: %(default)s)")


class Runner:
    """Runs the builds of one program in one folder and under one name, since some programs print those."""

    def __init__(self, subject: Subject, folder: Path, timeout: float):
        self._subject = subject
        self._folder = folder
        self._timeout = timeout
        shutil.rmtree(folder, ignore_errors=True)
        if subject.folder:
            shutil.copytree(subject.folder, folder)
        else:
            folder.mkdir()

    def run(self, executable: Path) -> Outcome:
        (self._folder / "program").unlink(missing_ok=True)
        shutil.copy(executable, self._folder / "program")
        outcome = run_program(["./program", *self._subject.arguments], self._subject.stdin, self._timeout, self._folder)
        # SysY's timers write to standard error; Polybench writes its results there.
        output = outcome.stdout if self._subject.sources[0].suffix == ".sy" else outcome.stdout + outcome.stderr
        if self._subject.varying_output:
            output = re.sub(self._subject.varying_output.encode(), b"", output)
        return dataclasses.replace(outcome, stdout=output)


def best_times(subject: Subject, runner: Runner, builds: dict[str, Path], expected: Outcome, void_main: bool, runs: int) -> list[float]:
    """The builds take turns. The first has run once, and given `expected`."""
    first = next(iter(builds))
    times: dict[str, list[float]] = {name: [] for name in builds}
    times[first].append(expected.cpu_seconds)
    for name in (list(builds) * runs)[1:]:
        outcome = runner.run(builds[name])
        if not same_behaviour(expected, outcome, void_main):
            raise StepFailed(f"{subject.name} after {name}: expected {expected.describe()}; got {outcome.describe()}")
        times[name].append(outcome.cpu_seconds)
    return [min(each) for each in times.values()]


def measure(subject: Subject, pipelines: list[Pipeline], builder: Builder, scratch: Path,
            options: argparse.Namespace) -> tuple[list[Optimized], list[float]] | None:
    """The result of each pipeline, and its figure. None for a program that does not even work with the first."""
    try:
        modules = builder.emit(subject)
        results = [builder.optimize(modules, pipelines[0])]
        if not options.instructions:
            runner = Runner(subject, scratch / "run", options.timeout)
            expected = runner.run(builder.link(subject, builder.compile(results[0])))
            if not expected.finished:
                raise StepFailed(expected.describe())
    except StepFailed as failure:
        print(f"{subject.name}: left out, since it fails with {pipelines[0].name}: {failure}", file=sys.stderr)
        return None
    results += [builder.optimize(modules, pipeline) for pipeline in pipelines[1:]]
    if options.files:
        for source, *versions in zip(subject.sources, modules, *(result.modules for result in results)):
            print(f"{source.name}:", *versions, file=sys.stderr)
    if options.instructions:
        return results, [result.count_instructions() for result in results]
    objects = [builder.compile(result) for result in results]
    builds = {f"{index}, {pipeline.name}": builder.link(subject, objects[index]) for index, pipeline in enumerate(pipelines)}
    times = best_times(subject, runner, builds, expected, has_void_main(modules[0]), 1 if options.size else options.runs)
    return results, [builder.code_bytes(each) for each in objects] if options.size else times


def summarize(table: Table, title: str, rows: list[Row]) -> None:
    summaries: dict[str, Callable[[list[float]], float]] = {"geometric mean": statistics.geometric_mean, "median": statistics.median, "highest": max}
    columns = [list(column) for column in zip(*(row.ratios for row in rows))]
    for name, summary in summaries.items():
        table.row(f"**{name}**, {title} {len(rows)}", "", *(f"{summary(column):.3f}" for column in columns))


def summarize_parts(table: Table, title: str, rows: list[Row]) -> None:
    summarize(table, title or "all", rows)
    if len({row.part for row in rows}) > 1:
        for part in ("tuning", "held-out"):
            summarize(table, f"{title} {part}".strip(), [row for row in rows if row.part == part])


def unit_of(options: argparse.Namespace) -> str:
    if options.instructions:
        return "instructions"
    return "bytes" if options.size else "s"


def run(options: argparse.Namespace, tools: Toolchain, scratch: Path) -> None:
    if options.cache and options.chart:
        raise StepFailed("--chart needs the time that opt takes, which --cache would hide")
    if options.files and not options.cache:
        raise StepFailed("--files needs --cache")
    pipelines = [Pipeline(tool, tuple(shlex.split(text)))
                 for tool, texts in (("opt", options.opt), ("miniopt", options.pipeline)) for text in texts or ["-O2"]]
    subjects = [subject for path in options.paths for subject in find_subjects(path)]
    held_out = set(list(dict.fromkeys(subject.family for subject in subjects))[2::3])
    tools.build_runtime()
    clang_flags = [*front_end_flags(options.clang_level), *options.cflags]
    builder = Builder(tools, Products(options.cache or scratch / "products"), clang_flags, options.jobs)
    unit = unit_of(options)
    table = Table(44, "Program", f"{pipelines[0].name}, {unit}", *(pipeline.name for pipeline in pipelines[1:]))
    rows: dict[str, Row] = {}
    for subject in subjects:
        part = "held-out" if subject.family in held_out else "tuning"
        key = subject.family if options.one_per_family else subject.name
        if key in rows or options.part not in (None, part) or not re.search(options.only, subject.name):
            continue
        if measured := measure(subject, pipelines, builder, scratch, options):
            results, (first, *others) = measured
            rows[key] = Row(subject, part, results, [figure / first for figure in others])
            table.row(subject.name, f"{first:.3f}" if unit == "s" else str(first), *(f"{ratio:.2f}" for ratio in rows[key].ratios))
    if not rows:
        raise StepFailed("there is no program to measure")
    conclude(table, pipelines, list(rows.values()), options)


def conclude(table: Table, pipelines: list[Pipeline], rows: list[Row], options: argparse.Namespace) -> None:
    if options.by_folder:
        for group in dict.fromkeys(row.subject.group for row in rows):
            summarize_parts(table, group or ".", [row for row in rows if row.subject.group == group])
    summarize_parts(table, "", rows)
    totals = [sum(result.seconds for result in column) for column in zip(*(row.results for row in rows))]
    if not options.cache:
        table.row("optimizer's seconds, in all", *(f"{total:.2f}" for total in totals))
    if options.chart:
        means = [1.0, *map(statistics.geometric_mean, zip(*(row.ratios for row in rows)))]
        options.chart.write_text(chart.draw([chart.Point(each.tool, each.name, x, y) for each, x, y in zip(pipelines, totals, means)]))
