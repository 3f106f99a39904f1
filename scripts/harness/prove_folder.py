"""Proves each step of a pipeline right, on a folder of .ll, .sy or .c files or on generated functions. None needs a `main`.
The exit status is 1 if a step is wrong, or miniopt fails."""
import argparse
import shlex
import statistics
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .difftest import seed_range
from .generators.ssa import ssa_module
from .process import StepFailed
from .programs import Program
from .proofs import Finding, Prover, Report, add_proof_options, list_counts, programs_under, share, show_progress, worst_of
from .toolchain import Toolchain

FAILURES = ("wrong", "hang", "crash")
REASONS_SHOWN = 15


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="prove-folder", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a .ll, .sy or .c file, or a folder of them")
    parser.add_argument("--ssa", type=seed_range, default=range(0), metavar="A..B",
                        help="generate a small function for each of these seeds")
    parser.add_argument("--pipeline", type=shlex.split, default=["-O3"], metavar="OPTIONS", help="miniopt's options (default: --pipeline=-O3)")
    parser.add_argument("--compare", action="store_true", help="prove the whole pipeline at once, and not step by step")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the compiled and generated IR here, so that the commands shown can be run")
    parser.add_argument("--verbose", action="store_true", help="list all that is not proved")
    add_proof_options(parser)
    return parser.parse_args()


class Tally:
    def __init__(self) -> None:
        self.steps: Counter[str] = Counter()
        self.functions: Counter[str] = Counter()  # Each by its worst step.
        self.failed_files: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.seconds: list[float] = []

    def add(self, report: Report) -> None:
        by_name: dict[str, list[Finding]] = {}
        for finding in report.findings:
            if not finding.name:
                self.failed_files[finding.verdict] += 1
                continue
            by_name.setdefault(finding.name, []).append(finding)
            self.steps[finding.verdict] += 1
            if finding.verdict in ("tested", "unsupported"):
                self.reasons[finding.reason] += 1
        for findings in by_name.values():
            self.functions[worst_of(findings).verdict] += 1
            self.seconds.append(sum(finding.seconds for finding in findings))

    def show(self, has_steps: bool) -> None:
        for reason, count in self.reasons.most_common(REASONS_SHOWN):
            print(f"{count:6} {reason}")
        if self.failed_files:
            print(f"files with no verdict: {list_counts(self.failed_files)}")
        if has_steps:
            print(f"steps: {list_counts(self.steps)}")
        print(f"functions: {list_counts(self.functions)}")
        if self.seconds:
            print(f"proved: {share(self.functions['proved'], len(self.seconds))}; median time per function: {statistics.median(self.seconds):.3f} s")


class Campaign:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self.options = options
        self.prover = Prover(options, scratch)
        self.tools = Toolchain(options.llvm_version, self.prover.miniopt, scratch)
        self.folder: Path = options.keep or scratch
        self.folder.mkdir(parents=True, exist_ok=True)

    def ir_of(self, index: int, subject: Program | int) -> Path:
        if isinstance(subject, int):
            ir = self.folder / f"ssa-{subject}.ll"
            ir.write_text(ssa_module(subject))
        elif subject.source.suffix == ".ll":
            ir = subject.source
        else:
            ir = self.folder / f"{index}-{subject.source.stem}.ll"
            self.tools.emit_ir(subject, ir)
        return ir

    def check(self, index: int, subject: Program | int) -> Report:
        try:
            ir = self.ir_of(index, subject)
        except StepFailed as error:
            return Report(f"clang {subject}", [Finding("", "refused", str(error))])
        steps = [] if self.options.compare else ["--check", "-disable-output"]
        return self.prover.prove(*self.options.pipeline, *steps, ir)


def show_findings(report: Report, is_verbose: bool) -> None:
    shown = [finding for finding in report.findings if finding.verdict in FAILURES or (is_verbose and finding.verdict != "proved")]
    if shown:
        print(report.command)
    for finding in shown:
        subject = " on ".join(filter(None, (finding.step, finding.name))) or "miniopt"
        print(f"  {subject}: {finding.verdict}{': ' if finding.reason else ''}{finding.reason[:300]}", flush=True)


def main() -> int:
    options = parse_options()
    subjects: list[Program | int] = [*programs_under(options.paths, [".ll", ".sy", ".c"]), *options.ssa]
    tally = Tally()
    with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch, ThreadPoolExecutor(options.jobs) as pool:
        campaign = Campaign(options, Path(scratch))
        for done, report in enumerate(pool.map(campaign.check, range(len(subjects)), subjects), start=1):
            tally.add(report)
            show_findings(report, options.verbose)
            show_progress(done, len(subjects))
    tally.show(has_steps=not options.compare)
    if any(tally.steps[verdict] or tally.failed_files[verdict] for verdict in FAILURES):
        return 1
    if not tally.functions:
        print("error: no function was checked", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
