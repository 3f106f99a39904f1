"""Plants beginners' mistakes in the -lab output of SysY programs, one at a time, and counts how many `--compare --prove` refutes.
Whether a mistake changes behaviour is judged apart from that: by running machine code on x.in and on varied inputs. A mistake that
no run shows may still be refuted, since a function is judged for all arguments.
The exit status is 1 if a right version is refuted, a mistake that shows is proved, or a tool fails."""
import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .mistakes import MISTAKES, Body
from .process import Outcome, StepFailed, run_program
from .programs import Program, same_behaviour
from .proofs import Finding, Prover, add_proof_options, list_counts, programs_under, share, show_progress
from .toolchain import Toolchain

RIGHT = "right"
FUNCTION = re.compile(r"^define [^\n]*?@([\w.]+)\([^\n]*\{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
RUN_SECONDS = 2.0
MOST_STEPS = 50_000_000


@dataclass(frozen=True)
class Result:
    kind: str  # Of mistake, or RIGHT.
    finding: Finding
    command: str
    shows: bool = False

    @property
    def is_failure(self) -> bool:
        forbidden = "wrong" if self.kind == RIGHT else "proved"
        is_judged = self.kind == RIGHT or self.shows
        return (is_judged and self.finding.verdict == forbidden) or self.finding.verdict in ("refused", "hang", "crash")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="plant-mistakes", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a .sy program, or a folder of them")
    parser.add_argument("--kind", action="append", choices=MISTAKES, metavar="KIND", help=f"may repeat (default: all of {', '.join(MISTAKES)})")
    parser.add_argument("--most", type=int, default=len(MISTAKES), metavar="N", help="plant at most N kinds in each program")
    parser.add_argument("--seed", type=int, default=0, help="for the places and the inputs (default: %(default)s)")
    parser.add_argument("--inputs", type=int, default=5, metavar="N", help="how many varied inputs to try (default: %(default)s)")
    parser.add_argument("--only-shown", action="store_true", help="spend no proof on a mistake that no run shows")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the IR here, so that the commands shown can be run")
    add_proof_options(parser)
    return parser.parse_args()


def plant(module: str, kind: str, chooser: random.Random) -> tuple[str, str] | None:
    """The name of the function that got the mistake, and the new module."""
    functions = [(match, Body(match[2].splitlines())) for match in FUNCTION.finditer(module)]
    places = [(match, body, index) for match, body in functions for index in range(len(body.lines))]
    chooser.shuffle(places)
    for match, body, index in places:
        if lines := MISTAKES[kind](body, index):
            return match[1], module[:match.start(2)] + "\n".join(lines) + "\n" + module[match.end(2):]
    return None


def vary(text: str, chooser: random.Random) -> str:
    """Changes some of the integers, mostly by little, since many are counts."""
    def change(match: re.Match[str]) -> str:
        number = int(match[0])
        return str(chooser.choice([number - 1, number + 1, -number, number // 2, 0])) if chooser.random() < 0.3 else match[0]
    return re.sub(r"(?<!\S)-?\d{1,10}(?!\S)", change, text)


class Planter:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self.options = options
        self.prover = Prover(options, scratch)
        self.tools = Toolchain(options.llvm_version, self.prover.miniopt, scratch)
        self.tools.build_runtime()
        self.root: Path = (options.keep or scratch).resolve()

    def chooser(self, program: Program, purpose: str) -> random.Random:
        """A program gets the same choices when it is tried alone."""
        return random.Random(f"{self.options.seed} {program.source.name} {purpose}")

    def is_defined(self, ir: Path, stdin: Path) -> bool:
        """After undefined behaviour, a right version may differ too."""
        result = ir.with_suffix(".json")
        subprocess.run([self.tools.miniopt, "--run", f"--max-steps={MOST_STEPS}", f"--input={stdin}", f"--result={result}", str(ir)],
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return result.exists() and json.loads(result.read_text())["ending"] == "exit"

    def expected_runs(self, program: Program, original: Path) -> dict[Path, Outcome]:
        given = program.stdin.read_text(errors="replace") if program.stdin else ""
        chooser = self.chooser(program, "inputs")
        executable = self.tools.build_executable(original, program)
        runs = {}
        for index, text in enumerate(dict.fromkeys([given, *(vary(given, chooser) for _ in range(self.options.inputs))])):
            stdin = original.with_name(f"{index}.in")
            stdin.write_text(text)
            if text == given or self.is_defined(original, stdin):
                runs[stdin] = run_program([executable], stdin, 10 * RUN_SECONDS, original.parent)
        return {stdin: outcome for stdin, outcome in runs.items() if outcome.finished}

    @staticmethod
    def differs(executable: Path, stdin: Path, expected: Outcome) -> bool:
        outcome = run_program([executable], stdin, RUN_SECONDS + 10 * expected.seconds, executable.parent)
        return not same_behaviour(expected, outcome, ignore_status=False)

    def try_program(self, program: Program, folder: Path) -> list[Result]:
        original, right = folder / "original.ll", folder / "right.ll"
        self.tools.emit_ir(program, original)
        self.tools.optimize(original, right, ["-lab", "-instnamer"])
        report = self.prover.prove("--compare", right, original)
        results = [Result(RIGHT, finding, report.command) for finding in report.findings]

        executable = self.tools.build_executable(right, program)
        # Where the right version differs too, as when a variable is read before it is set, a run tells nothing.
        runs = {stdin: outcome for stdin, outcome in self.expected_runs(program, original).items() if not self.differs(executable, stdin, outcome)}
        module = right.read_text()
        planted = [(kind, found) for kind in self.options.kind or MISTAKES if (found := plant(module, kind, self.chooser(program, kind)))]
        for kind, (function, text) in self.chooser(program, "kinds").sample(planted, min(len(planted), self.options.most)):
            version = folder / f"{kind}.ll"
            version.write_text(text)
            executable = self.tools.build_executable(version, program)
            shows = any(self.differs(executable, stdin, expected) for stdin, expected in runs.items())
            if shows or not self.options.only_shown:
                report = self.prover.prove(f"-filter-print-funcs={function}", "--compare", version, original)
                results.append(Result(kind, report.worst, report.command, shows))
        return results

    def check(self, index: int, program: Program) -> list[Result]:
        folder = self.root / f"{index}-{program.source.stem}"
        folder.mkdir(parents=True, exist_ok=True)
        try:
            return self.try_program(program, folder)
        except StepFailed as error:
            return [Result(RIGHT, Finding("", "refused", str(error)), str(program.source))]
        finally:
            if not self.options.keep:
                shutil.rmtree(folder)


def show_tally(results: list[Result]) -> None:
    print(f"{'kind':26}{'shown by a run':>15}{'refuted':>9}{'not shown':>11}{'refuted':>9}")
    for kind in MISTAKES:
        shown, hidden = ([result.finding.verdict for result in results if result.kind == kind and result.shows == shows] for shows in (True, False))
        if shown or hidden:
            print(f"{kind:26}{len(shown):15}{shown.count('wrong'):9}{len(hidden):11}{hidden.count('wrong'):9}")
    verdicts = Counter(result.finding.verdict for result in results if result.shows)
    print(f"right functions: {list_counts(Counter(result.finding.verdict for result in results if result.kind == RIGHT))}")
    print(f"mistakes that change behaviour: {list_counts(verdicts)}")
    print(f"refuted: {share(verdicts['wrong'], verdicts.total())}")


def main() -> int:
    options = parse_options()
    programs = programs_under(options.paths, [".sy"])
    results: list[Result] = []
    with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch, ThreadPoolExecutor(options.jobs) as pool:
        planter = Planter(options, Path(scratch))
        for done, found in enumerate(pool.map(planter.check, range(len(programs)), programs), start=1):
            results += found
            for result in found:
                if result.is_failure or (result.shows and result.finding.verdict != "wrong"):
                    print(f"{'FAILED' if result.is_failure else 'missed'}: {result.kind}: {result.finding.name} is {result.finding.verdict}"
                          f" {result.finding.reason[:200]}\n  {result.command}", flush=True)
            show_progress(done, len(programs))
    show_tally(results)
    if any(result.is_failure for result in results):
        return 1
    if all(result.kind == RIGHT for result in results):
        print("error: no mistake was planted", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
