"""Compares what programs do before and after miniopt. LLVM verifies each output, and on a mismatch
the first guilty pass is named."""
import argparse
import hashlib
import os
import random
import re
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .generators import GENERATORS
from .process import Outcome, StepFailed, run_program, run_tool
from .programs import Program, find_programs, has_void_main, same_behaviour
from .targets import HOST, TARGETS, Target
from .toolchain import Toolchain, add_tool_options, front_end_flags, require

SAME = "same"
BROKEN = "left out: fails without miniopt"
FRAGILE = "left out: differs after opt -O1 too"
UNSUPPORTED = "left out: unsupported by the interpreter"
FAILED = "FAILED"

# Slower code is no mismatch, unless it is slower by far.
SLOWDOWN_ALLOWED = 4
INTERPRETER_SLOWDOWN_ALLOWED = 100


@dataclass(frozen=True)
class Subject:
    name: str
    make: Callable[[Path, Target], Program]  # Given a folder to generate it in.


def seed_range(text: str) -> range:
    first, _, last = text.partition("..")
    return range(int(first), int(last or first) + 1)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="difftest", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a .c, .cpp, .sy or .ll program, or a folder of them")
    parser.add_argument("--csmith", type=seed_range, default=range(0), metavar="A..B", help="test Csmith's programs for these seeds")
    for kind, generator in GENERATORS.items():
        parser.add_argument(f"--{kind}", type=seed_range, default=range(0), metavar="A..B", help=f"test generated {generator.subject}")
    parser.add_argument("--target", action="append", choices=TARGETS, default=[],
                        help="build for this machine, and run under qemu-user; may repeat (default: host)")
    parser.add_argument("--pipeline", action="append", type=shlex.split, default=[], metavar="OPTIONS",
                        help="miniopt's options, as in --pipeline='-mem2reg -dce'; may repeat")
    parser.add_argument("--random-orders", type=int, default=0, metavar="N", help="also try N random pass orders on each program")
    parser.add_argument("--seed", type=int, default=0, help="for the random orders (default: %(default)s)")
    parser.add_argument("--cflags", type=shlex.split, default=[], metavar="FLAGS", help="more flags for clang, as in --cflags=-g")
    parser.add_argument("--clang-level", type=int, default=0, choices=range(4),
                        help="above 0, clang adds alias information and lifetime markers, but runs no pass (default: %(default)s)")
    parser.add_argument("--llc-level", type=int, default=0, choices=range(4), help="llc's level for miniopt's output (default: %(default)s)")
    parser.add_argument("--interpret", action="store_true", help="run miniopt's output with miniopt --run, to test the interpreter")
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help="for the unoptimized run (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), metavar="N")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the unoptimized IR and results here, for later runs")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="copy the files of each failure here")
    parser.add_argument("--strict", action="store_true", help="leave no program out: count it as a failure")
    parser.add_argument("--verbose", action="store_true", help="also name the programs that are left out")
    add_tool_options(parser)
    options = parser.parse_args()
    if not options.pipeline and not options.random_orders:
        parser.error("give a --pipeline, or --random-orders")
    options.cflags = [*front_end_flags(options.clang_level), *options.cflags]
    return options


def csmith_subject(seed: int) -> Subject:
    def make(folder: Path, _: Target) -> Program:
        source = folder / "csmith.c"
        run_tool([require("csmith"), "--seed", str(seed), "-o", source.name], cwd=folder)
        return Program(f"csmith-{seed}", source, ("-I/usr/include/csmith",))
    return Subject(f"csmith-{seed}", make)


def generated_subject(kind: str, seed: int) -> Subject:
    def make(folder: Path, target: Target) -> Program:
        generator = GENERATORS[kind]
        source = folder / f"{kind}.c"
        source.write_text(generator.write(seed))
        return Program(f"{kind}-{seed}", source, target.exact_float_flags if generator.rounds_floats else (), llc_flags=generator.llc_flags)
    return Subject(f"{kind}-{seed}", make)


def file_subject(program: Program) -> Subject:
    return Subject(program.name, lambda folder, target: program)


def title_of(subject: Subject, target: Target) -> str:
    return subject.name if target is HOST else f"{target.name}/{subject.name}"


def transforming_passes(tools: Toolchain) -> list[str]:
    listing = run_tool([tools.miniopt, "-print-passes"]).stdout.partition("Passes:\n")[2]
    return [name for name in re.findall(r"^  (\S+)", listing, re.MULTILINE) if not name.startswith(("print", "dot-", "verify"))]


class Comparison:
    """One program, and what it does without miniopt."""

    def __init__(self, subject: Subject, folder: Path, tools: Toolchain, options: argparse.Namespace):
        self.program = subject.make(folder, tools.target)
        self.folder = folder
        self.tools = tools
        self.options = options
        self.original = folder / "original.ll"
        self.baseline_error = ""
        self.expected = self.find_baseline()
        self.known_good: set[bytes] = set()  # Pipelines often agree on a small program.

    def find_baseline(self) -> Outcome:
        if not self.options.cache:
            return self.measure_baseline()
        identity = repr((self.program.name, self.tools.version, self.tools.target, self.options.cflags, self.options.timeout)).encode()
        entry = self.options.cache / hashlib.sha256(identity + self.program.source.read_bytes()).hexdigest()
        if entry.exists():
            status, _, stdout = entry.read_bytes().partition(b"\n")
            if status == b"None":
                return Outcome(b"", None)
            shutil.copyfile(entry.with_suffix(".ll"), self.original)
            return Outcome(stdout, int(status))
        outcome = self.measure_baseline()
        if outcome.status is not None:
            shutil.copyfile(self.original, entry.with_suffix(".ll"))
        entry.write_bytes(f"{outcome.status}\n".encode() + outcome.stdout)
        return outcome

    def measure_baseline(self) -> Outcome:
        try:
            self.tools.emit_ir(self.program, self.original, self.options.cflags)
            baseline = self.original
            if self.options.clang_level:
                # At -O0 clang has done this itself, and a program may depend on it.
                baseline = self.folder / "inlined.ll"
                run_tool([self.tools.tool("opt"), "-S", "-passes=always-inline", self.original, "-o", baseline])
            return self.run(baseline, 0, self.options.timeout)
        except StepFailed as failure:
            self.baseline_error = str(failure)
            return Outcome(b"", None)

    def run(self, ir: Path, level: int, seconds: float) -> Outcome:
        # Under one name, since some programs print it.
        executable = self.tools.build_executable(ir, self.program, level).rename(self.folder / "program")
        command = self.tools.command_to_run(f"./{executable.name}")
        return run_program([*command, *self.program.arguments], self.program.stdin, seconds, self.folder)

    def difference(self, ir: Path) -> str | None:
        outcome = self.run(ir, self.options.llc_level, self.options.timeout * SLOWDOWN_ALLOWED)
        if same_behaviour(self.expected, outcome, has_void_main(self.original)):
            return None
        return f"expected {self.expected.describe()}; got {outcome.describe()}"

    def fault_of(self, pipeline: list[str]) -> str | None:
        optimized = self.folder / "optimized.ll"
        try:
            self.tools.optimize(self.original, optimized, pipeline)
            if optimized.read_bytes() in self.known_good:
                return None
            self.tools.verify(optimized)
            if (difference := self.difference(optimized)) is None:
                self.known_good.add(optimized.read_bytes())
            return difference
        except StepFailed as failure:
            return str(failure)

    def differs_after_opt(self) -> bool:
        by_opt = self.folder / "by-opt.ll"
        try:
            self.tools.optimize_with_opt(self.original, by_opt, ["-O1"])
            return self.difference(by_opt) is not None
        except StepFailed:
            return True

    def guilty_step(self, pipeline: list[str]) -> str:
        listing = self.tools.optimize(self.original, self.folder / "optimized.ll", [*pipeline, "-opt-bisect-limit=-1"])
        steps: list[str] = ["reading and printing", *re.findall(r"^BISECT: running pass (.*)$", listing, re.MULTILINE)]
        good, bad = -1, len(steps) - 1
        while bad - good > 1:
            middle = (good + bad) // 2
            good, bad = (good, middle) if self.fault_of([*pipeline, f"-opt-bisect-limit={middle}"]) else (middle, bad)
        return steps[bad]

    def judge_interpreter(self, pipelines: list[list[str]]) -> tuple[str, str]:
        for pipeline in pipelines:
            outcome = run_program([self.tools.miniopt, *pipeline, "--run", self.original], self.program.stdin,
                                  self.options.timeout * INTERPRETER_SLOWDOWN_ALLOWED, self.folder)
            if not same_behaviour(self.expected, outcome, has_void_main(self.original)):
                message = outcome.stderr.decode(errors="replace")[:600]
                details = f"\n  {shlex.join(pipeline)}\n  expected {self.expected.describe()}; got {outcome.describe()}\n{message}"
                return UNSUPPORTED if "unsupported by the interpreter" in message else FAILED, details
        return SAME, ""

    def judge(self, pipelines: list[list[str]]) -> tuple[str, str]:
        if not self.expected.finished:
            return BROKEN, f"\n  {self.baseline_error or self.expected.describe()}"
        if self.options.interpret:
            return self.judge_interpreter(pipelines)
        fragile = False
        for pipeline in pipelines:
            if (fault := self.fault_of(pipeline)) is None:
                continue
            # A crash or invalid output is miniopt's fault whatever the program does.
            if not fault.startswith(("miniopt", "opt")) and (fragile or self.differs_after_opt()):
                fragile = True
                if not self.options.strict:
                    continue
                fault += f" ({FRAGILE.removeprefix('left out: ')})"
            guilty = "" if fault.startswith("miniopt") else f"\n  first guilty step: {self.guilty_step(pipeline)}"
            return FAILED, f"\n  {shlex.join(pipeline)}\n  {fault}{guilty}"
        return FRAGILE if fragile else SAME, ""


def test(subject: Subject, tools: Toolchain, passes: list[str], options: argparse.Namespace) -> tuple[str, str]:
    chooser = random.Random(f"{options.seed} {subject.name}")
    pipelines = list(options.pipeline)
    for _ in range(options.random_orders):
        # Few passes find anything to do until variables are in registers.
        start = ["mem2reg", "simplifycfg"][:chooser.choice([0, 1, 1, 2])]
        end = ["always-inline"] if options.clang_level else []
        pipelines.append(["-passes=" + ",".join(start + chooser.choices(passes, k=chooser.randint(4, 40)) + end)])
    with tempfile.TemporaryDirectory(prefix="miniopt-") as folder:
        try:
            verdict, details = Comparison(subject, Path(folder), tools, options).judge(pipelines)
        except StepFailed as failure:
            verdict, details = FAILED, f"\n  {failure}"
        if options.strict and verdict not in (SAME, FAILED):
            verdict, details = FAILED, f"\n  {verdict.removeprefix('left out: ')}{details}"
        if verdict == FAILED and options.keep:
            shutil.copytree(folder, options.keep / title_of(subject, tools.target).replace("/", "-"), dirs_exist_ok=True)
    return verdict, details


def main() -> int:
    options = parse_options()
    subjects = [file_subject(program) for path in options.paths for program in find_programs(path)]
    subjects += map(csmith_subject, options.csmith)
    subjects += [generated_subject(kind, seed) for kind in GENERATORS for seed in getattr(options, kind)]
    if not subjects:
        print("error: no programs to test", file=sys.stderr)
        return 2
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)

    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch, ThreadPoolExecutor(options.jobs) as pool:
        # A copy, so that rebuilding during a long run changes nothing.
        miniopt = Path(shutil.copy(require(options.miniopt), Path(scratch) / "miniopt"))
        toolchains = [Toolchain(options.llvm_version, miniopt, Path(scratch), target=TARGETS[name]) for name in options.target or [HOST.name]]
        for tools in toolchains:
            tools.build_runtime()
        passes = transforming_passes(toolchains[0])
        jobs = [(subject, tools) for subject in subjects for tools in toolchains]
        for (subject, tools), (verdict, details) in zip(jobs, pool.map(lambda job: test(job[0], job[1], passes, options), jobs)):
            counts[verdict] += 1
            if verdict == FAILED or (options.verbose and verdict != SAME):
                print(f"{title_of(subject, tools.target)}: {verdict}{details}", flush=True)
            if sys.stderr.isatty() or counts.total() % 100 == 0:
                print(f"[{counts.total()}/{len(jobs)}] {counts[FAILED]} failed", end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)
    verdicts = (SAME, BROKEN, UNSUPPORTED if options.interpret else FRAGILE, FAILED)
    print(f"{len(jobs)} programs: " + ", ".join(f"{counts[verdict]} {verdict}" for verdict in verdicts))
    return 1 if counts[FAILED] or not counts[SAME] else 0


if __name__ == "__main__":
    sys.exit(main())
