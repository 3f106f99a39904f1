"""Runs `miniopt --prove`, and reads its verdicts."""
import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .programs import Program, find_programs
from .toolchain import add_tool_options, require

# From best to worst. The last three are for a run that gave no verdict.
VERDICTS = ("proved", "bounded", "tested", "unsupported", "undecided", "wrong", "refused", "hang", "crash")
BAD_INPUT_STATUS = 1


@dataclass(frozen=True)
class Finding:
    name: str
    verdict: str
    reason: str
    seconds: float = 0.0
    step: str = ""  # The pass, if one step was judged.


@dataclass(frozen=True)
class Report:
    command: str
    findings: list[Finding]

    @property
    def worst(self) -> Finding:
        return worst_of(self.findings)


def worst_of(findings: Iterable[Finding]) -> Finding:
    return max(findings, key=lambda finding: VERDICTS.index(finding.verdict))


def add_proof_options(parser: argparse.ArgumentParser) -> None:
    add_tool_options(parser)
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help="for one function (default: %(default)s)")
    parser.add_argument("--file-timeout", type=float, default=1800, metavar="SECONDS", help="for one run of miniopt (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), metavar="N")


def programs_under(paths: Sequence[Path], suffixes: Sequence[str]) -> list[Program]:
    if missing := [path for path in paths if not path.exists()]:
        print(f"error: cannot find {missing[0]}", file=sys.stderr)
        sys.exit(2)
    return [program for path in paths for program in find_programs(path, suffixes)]


def read_findings(text: str) -> list[Finding]:
    findings = []
    for entry in json.loads(text)["findings"]:
        reason = entry["counterexample"]["summary"] if "counterexample" in entry else entry.get("reason", "")
        if entry["verdict"] != "note":
            findings.append(Finding(entry["name"], entry["verdict"], reason, entry["milliseconds"] / 1000, entry.get("pass", "")))
    return findings


class Prover:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self._options = options
        self._scratch = scratch
        # A copy, so that rebuilding during a long run changes nothing.
        self.miniopt = Path(shutil.copy(require(options.miniopt), scratch / "miniopt"))
        require("z3")

    def prove(self, *arguments: str | Path) -> Report:
        words = ["--prove", f"--timeout={self._options.timeout:g}", *map(str, arguments)]
        command = shlex.join([str(self._options.miniopt), *words])
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            result = Path(folder, "result.json")
            try:
                run = subprocess.run([str(self.miniopt), "-j1", "-w", f"--result={result}", *words], stdin=subprocess.DEVNULL,
                                     capture_output=True, text=True, errors="replace", timeout=self._options.file_timeout)
            except subprocess.TimeoutExpired:
                return Report(command, [Finding("", "hang", "miniopt did not finish")])
            # The file is also written after an error, but then has no findings.
            if result.exists() and "findings" in json.loads(result.read_text()):
                return Report(command, read_findings(result.read_text()))
        message = next((line.partition("error: ")[2] for line in run.stderr.splitlines() if "error: " in line), f"exit status {run.returncode}")
        return Report(command, [Finding("", "refused" if run.returncode == BAD_INPUT_STATUS else "crash", message)])


def list_counts(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]) or "none"


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty() or done % 500 == 0:
        print(f"[{done}/{total}]", end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)
