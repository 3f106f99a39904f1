"""Asks miniopt and FileCheck about one version of a test. They run in the test's folder, which baseline.py fills."""
import codecs
import json
import os
import re
import signal
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from .commands import shell_command
from .ir_text import Instruction, find_newer_syntax, instructions_in
from .lab import Test
from .outcome import Failure, Status
from .supervisor import SIGNAL_BASE, Ending, excerpt, supervise
from .text import count_of
from .workshop import Workshop

ORIGINAL = "original.ll"
CHECKS = "checks"
BAD_INPUT = 1
FILECHECK_MISMATCH = 1
# More of one kind would tell a student nothing new.
SHOWN_INSTRUCTIONS = 5
SHOWN_LINE_BYTES = 200

_AGREEMENT = re.compile(r"^inputs/.*: same: .*\n", re.MULTILINE)
_STATUS_OF_REASON = {"too-slow": Status.TIMED_OUT, "limit": Status.OVER_LIMIT}
_STATUS_OF_ENDING = {"limit": Status.OVER_LIMIT, "unsupported": Status.INCONCLUSIVE, "error": Status.INVALID}


def input_names(test: Test) -> list[str]:
    """In the test's folder. Messages show them, so they keep their own names where those differ."""
    names = [path.name for path in test.inputs]
    if len(set(names)) < len(names):
        names = [f"{number}-{name}" for number, name in enumerate(names, 1)]
    return [f"inputs/{name}" for name in names]


def _lines(text: bytes) -> list[bytes]:
    return text.replace(b"\r\n", b"\n").rstrip(b"\n").split(b"\n")


def _quoted(line: bytes | None) -> str:
    return "nothing" if line is None else f'"{line[:SHOWN_LINE_BYTES].decode(errors="backslashreplace")}"'


def _difference(printed: bytes, status: int, expected_file: bytes) -> str:
    """An .out file holds the program's output, then its exit status on a line of its own."""
    *expected_lines, expected_status = _lines(expected_file.removeprefix(codecs.BOM_UTF8))
    for number, (got, wanted) in enumerate(zip_longest(_lines(printed), _lines(b"\n".join(expected_lines))), 1):
        if got != wanted:
            return f"line {number} of the output is {_quoted(got)}, but should be {_quoted(wanted)}"
    if expected_status.strip() != str(status).encode():
        return f"the exit status is {status}, but should be {expected_status.decode(errors='backslashreplace')}"
    return ""


def _listing(complaint: str, instructions: Sequence[Instruction]) -> str:
    lines = [f"  in {instruction.function}: {instruction.text}" for instruction in instructions[:SHOWN_INSTRUCTIONS]]
    return "\n".join([complaint, *lines])


class JudgeOverLimit(Failure):
    def __init__(self, ending: Ending):
        super().__init__(Status.INCONCLUSIVE, f"the judge {ending.excess}; see [judge_limits]")
        self.ending = ending


class Referee:
    """A method raises Failure if the version is at fault."""

    def __init__(self, workshop: Workshop, test: Test, version: Path, desk: Path):
        """`desk` is a folder for its own files."""
        self._workshop = workshop
        self._judging = workshop.lab.judging
        self._test = test
        self._version = version
        self._desk = desk

    def _run(self, words: Sequence[str | Path], stdin: Path | None = None) -> Ending:
        folder = self._workshop.test_folder(self._test)
        ending = supervise(words, self._judging.limits, self._desk, self._desk, stdin=stdin, cwd=folder)
        if ending.excess:
            raise JudgeOverLimit(ending)
        if ending.status == SIGNAL_BASE + signal.SIGKILL:
            raise Failure(Status.INCONCLUSIVE, f"the judge {ending.describe()}", is_lasting=False)
        return ending

    def _miniopt(self, *arguments: str | Path) -> Ending:
        return self._run([self._workshop.miniopt, "-w", "-j1", *arguments])

    def _result_of(self, *arguments: str | Path) -> tuple[dict[str, Any], Ending]:
        result = self._desk / "result.json"
        result.write_text("{}")
        ending = self._miniopt("--result", result, *self._judging.options, *arguments)
        found: dict[str, Any] = json.loads(result.read_text(errors="replace"))
        return found, ending

    def _program_options(self) -> list[str]:
        runtimes = [f"--runtime=runtime/{index}{path.suffix}" for index, path in enumerate(self._judging.runtime)]
        return [*runtimes, "--", *self._test.arguments] if self._test.arguments else runtimes

    def printed(self, *passes: str) -> str:
        """The version in miniopt's own layout, after the passes."""
        ending = self._miniopt(*passes, self._version)
        if ending.status != 0:
            raise Failure(Status.INVALID if ending.status == BAD_INPUT else Status.INCONCLUSIVE, excerpt(ending.stderr))
        return ending.stdout.read_text(encoding="utf-8", errors="replace")

    def check_for_llvm(self) -> None:
        if version := self._judging.llvm_version:
            if complaint := find_newer_syntax(self._version.read_text(encoding="utf-8", errors="replace"), version):
                raise Failure(Status.INVALID, f"{self._version}:{complaint}")
            self.printed("--strict", f"--llvm-version={version}", "--disable-output")
        if self._judging.verifier:
            places = {"output": self._version, "lab": self._workshop.lab.folder}
            ending = self._run(shell_command(self._judging.verifier, places), self._version)
            if ending.status != 0:
                raise Failure(Status.INVALID, f"the verifier {ending.describe()}\n{excerpt(ending.stderr)}", ending.is_lasting)

    def _compare(self, *arguments: str) -> tuple[dict[str, Any], str]:
        result, ending = self._result_of(ORIGINAL, "--compare", self._version, *arguments)
        # The inputs on which all is well would only hide the others.
        explanation = _AGREEMENT.sub("", excerpt(ending.stdout)) + excerpt(ending.stderr)
        if result.get("verdict") == "different":
            raise Failure(Status.WRONG, explanation)
        if result.get("verdict") == "invalid":
            raise Failure(Status.INVALID, explanation)
        if "verdict" not in result:
            raise Failure(Status.INCONCLUSIVE, f"miniopt {ending.describe()}\n{explanation}")
        return result, explanation

    def compare(self, has_main: bool) -> tuple[int, int]:
        """Returns the cost of the original, and of this version."""
        arguments = []
        if has_main:
            arguments = [f"--input={name}" for name in input_names(self._test) or [os.devnull]] + self._program_options()
        result, explanation = self._compare(*arguments)
        if result["verdict"] != "same":
            raise Failure(_STATUS_OF_REASON.get(result.get("reason", ""), Status.INCONCLUSIVE), explanation)
        measure = "cost" if has_main and not self._judging.counts_static else "static_cost"
        return result["original"][measure], result["changed"][measure]

    def prove(self) -> str:
        """Only a counterexample fails. Otherwise this says how far the proof got."""
        result, _ = self._compare("--prove")
        return "proved" if result["verdict"] == "same" else str(result.get("reason", "undecided"))

    def _run_alone(self, input_name: str, expected: Path) -> tuple[dict[str, Any], Ending]:
        """With no original beside it, only the judge's limits end a program that loops."""
        try:
            return self._result_of(self._version, "--run", f"--input={input_name}", *self._program_options())
        except JudgeOverLimit as failure:
            status = Status.TIMED_OUT if failure.ending.is_timeout else Status.OVER_LIMIT
            raise Failure(status, f"for {expected.name}: its program {failure.ending.excess}; see [judge_limits]") from None

    def compare_with_expected(self) -> int:
        """Returns the cost."""
        results = []
        for name, expected in zip(input_names(self._test) or [os.devnull], self._test.expected):
            result, ending = self._run_alone(name, expected)
            if result.get("ending") != "exit":
                raise Failure(_STATUS_OF_ENDING.get(result.get("ending", ""), Status.WRONG), f"for {expected.name}:\n{excerpt(ending.stderr)}")
            if difference := _difference(ending.stdout.read_bytes(), result["status"], expected.read_bytes()):
                raise Failure(Status.WRONG, f"it does not match {expected.name}: {difference}")
            results.append(result)
        return int(results[0]["static_cost"] if self._judging.counts_static else sum(result["cost"] for result in results))

    def unmet_requirements(self, printed: str, unavoidable_allocas: int) -> str:
        wanted = self._test.requirements
        instructions = list(instructions_in(printed))
        complaints = []
        allocas = [instruction for instruction in instructions if instruction.is_scalar_alloca]
        if wanted.no_scalar_allocas and len(allocas) > unavoidable_allocas:
            excuse = f", of which only {unavoidable_allocas} must stay" if unavoidable_allocas else ""
            complaints.append(_listing(f"it leaves {count_of(len(allocas), 'scalar alloca')}{excuse}", allocas))
        used = {instruction.opcode for instruction in instructions}
        if banned := (used - set(wanted.opcodes or used)) | (used & set(wanted.forbidden_opcodes)):
            offenders = [instruction for instruction in instructions if instruction.opcode in banned]
            complaints.append(_listing(f"it uses opcodes that are not allowed: {', '.join(sorted(banned))}", offenders))
        if self._test.checks:
            complaints.append(self._filecheck(printed))
        return "\n".join(filter(None, complaints))

    def _filecheck(self, printed: str) -> str:
        checked = self._desk / "printed.ll"
        checked.write_text(printed, encoding="utf-8")
        ending = self._run([self._workshop.filecheck, "--dump-input=never", "--allow-empty", CHECKS], checked)
        if ending.status not in (0, FILECHECK_MISMATCH):
            raise Failure(Status.INCONCLUSIVE, f"FileCheck {ending.describe()}\n{excerpt(ending.stderr)}")
        return f"a CHECK line is not met\n{excerpt(ending.stderr)}" if ending.status else ""
