"""Checks that miniopt reads every .ll file that LLVM reads, and that each pipeline leaves it valid for every LLVM that
accepted it, with no new warning, no crash and no hang. With no pipeline chosen, it runs --levels --every-pass."""
import argparse
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .difftest import transforming_passes
from .llvm_judge import Judge, Verdict
from .programs import find_programs
from .toolchain import Toolchain, add_miniopt_option, require

FINE, NOT_LLVM, EXCUSED = "fine", "left out: LLVM refuses it", "left out: excused"
REFUSED, CRASH, HANG, INVALID = "REFUSED", "CRASH", "HANG", "INVALID"
FAILURES = (REFUSED, CRASH, HANG, INVALID)
BAD_INPUT_STATUS = 1
READING, LEVEL, SINGLE_PASS, FOLDER_PASS, RANDOM_ORDER, GIVEN = "reading", "levels", "single passes", "folder's pass", "random orders", "given"
LEVELS = ("-O1", "-O2", "-O3", "-Os")

# The names that a pass goes by, other than its flag without the dashes.
LONG_NAMES = {
    "argumentpromotion": "argpromotion", "constantmerge": "constmerge", "correlatedvaluepropagation": "correlated-propagation",
    "deadstoreelimination": "dse", "indvarsimplify": "indvars", "ipconstantprop": "ipsccp", "loopstrengthreduce": "loop-reduce",
    "loopunswitch": "simple-loop-unswitch", "lowerexpectintrinsic": "lower-expect", "unifyfunctionexitnodes": "mergereturn",
}


@dataclass(frozen=True)
class Result:
    group: str
    category: str
    command: str = ""
    messages: str = ""


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="check-folder", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a .ll file, or a folder of them")
    parser.add_argument("--levels", action="store_true", help=f"run {', '.join(LEVELS)}")
    parser.add_argument("--every-pass", action="store_true", help="run each pass alone")
    parser.add_argument("--folder-pass", action="store_true", help="run the pass that a folder above the file is named after, as in EarlyCSE/x.ll")
    parser.add_argument("--random-orders", type=int, default=0, metavar="N", help="run N random pass orders on each file")
    parser.add_argument("--seed", type=int, default=0, help="for the random orders (default: %(default)s)")
    parser.add_argument("--pipeline", action="append", type=shlex.split, default=[], metavar="OPTIONS",
                        help="miniopt's options, as in --pipeline=-O3; may repeat")
    parser.add_argument("--excuse", metavar="REGEX", help="leave out a file that miniopt refuses with such a message")
    parser.add_argument("--llvm", type=int, nargs="+", default=[22, 14], metavar="N", help="the versions that judge (default: 22 14)")
    add_miniopt_option(parser)
    parser.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="for one run of miniopt (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), metavar="N")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep LLVM's verdicts here, for later runs")
    options = parser.parse_args()
    if not (options.levels or options.every_pass or options.folder_pass or options.random_orders or options.pipeline):
        options.levels = options.every_pass = True
    return options


def pass_of_folder(file: Path, passes: list[str]) -> str | None:
    by_name = {name.replace("-", ""): name for name in passes} | LONG_NAMES
    for folder in file.parents:
        if name := by_name.get(re.sub("[-_]", "", folder.name.lower())):
            return name
    return None


class Checker:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self.options = options
        # A copy, so that rebuilding during a long run changes nothing.
        self.miniopt = Path(shutil.copy(require(options.miniopt), scratch / "miniopt"))
        self.passes = transforming_passes(Toolchain(options.llvm[0], self.miniopt, scratch))
        self.judges = [Judge(version, options.cache or scratch) for version in options.llvm]

    def pipelines(self, file: Path) -> list[tuple[str, list[str]]]:
        options = self.options
        chosen = [(GIVEN, pipeline) for pipeline in options.pipeline]
        if options.levels:
            chosen += [(LEVEL, [level]) for level in LEVELS]
        if options.every_pass:
            chosen += [(SINGLE_PASS, [f"-passes={name}"]) for name in self.passes]
        if options.folder_pass and (own := pass_of_folder(file, self.passes)):
            chosen.append((FOLDER_PASS, [f"-passes={own}"]))
        # A file gets the same orders when it is checked alone.
        chooser = random.Random(f"{options.seed} {file.name}")
        for _ in range(options.random_orders):
            order = chooser.choices(self.passes, k=chooser.randint(4, 40))
            chosen.append((RANDOM_ORDER, ["-passes=" + ",".join(order)]))
        return chosen

    def run(self, file: Path, group: str, pipeline: list[str], acceptors: dict[Judge, Verdict]) -> Result:
        command = shlex.join([str(self.options.miniopt), *pipeline, str(file)])
        try:
            run = subprocess.run([self.miniopt, *pipeline, file], stdin=subprocess.DEVNULL, capture_output=True, timeout=self.options.timeout)
        except subprocess.TimeoutExpired:
            return Result(group, HANG, command)
        messages = run.stderr.decode(errors="replace")
        if run.returncode == BAD_INPUT_STATUS and group == READING:
            is_excused = self.options.excuse and re.search(self.options.excuse, messages)
            return Result(group, EXCUSED if is_excused else REFUSED, command, messages)
        if run.returncode != 0:
            return Result(group, CRASH, command, messages)
        for judge, before in acceptors.items():
            after = judge.verdict(run.stdout)
            if not after.accepted or after.warnings - before.warnings:
                return Result(group, INVALID, f"{command} | {judge.command}", after.messages)
        return Result(group, FINE)

    def check(self, file: Path) -> list[Result]:
        ir = file.read_bytes()
        acceptors = {judge: verdict for judge in self.judges if (verdict := judge.verdict(ir)).accepted}
        if not acceptors:
            return [Result(READING, NOT_LLVM)]
        reading = self.run(file, READING, [], acceptors)
        if reading.category != FINE:
            return [reading]
        return [reading] + [self.run(file, group, pipeline, acceptors) for group, pipeline in self.pipelines(file)]


def show_failure(result: Result) -> None:
    print(f"{result.category}: {result.command}", flush=True)
    lines = result.messages.splitlines()
    first_error = next((index for index, line in enumerate(lines) if "error:" in line), 0)
    for line in lines[first_error:first_error + 3]:
        print(f"  {line[:300]}", flush=True)


def main() -> int:
    options = parse_options()
    if missing := [path for path in options.paths if not path.exists()]:
        print(f"error: cannot find {missing[0]}", file=sys.stderr)
        return 2
    files = [program.source for path in options.paths for program in find_programs(path, [".ll"])]
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)

    counts: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch, ThreadPoolExecutor(options.jobs) as pool:
        checker = Checker(options, Path(scratch))
        for done, results in enumerate(pool.map(checker.check, files), start=1):
            for result in results:
                counts.setdefault(result.group, Counter())[result.category] += 1
                if result.category in FAILURES:
                    show_failure(result)
            if sys.stderr.isatty() or done % 500 == 0:
                print(f"[{done}/{len(files)}]", end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)

    for group, count in counts.items():
        print(f"{group}: " + ", ".join(f"{count[category]} {category}" for category in (FINE, NOT_LLVM, EXCUSED, *FAILURES) if count[category]))
    total: Counter[str] = sum(counts.values(), Counter())
    if any(total[category] for category in FAILURES):
        return 1
    if not total[FINE]:
        print("error: no file was checked", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
