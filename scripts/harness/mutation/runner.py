"""Runs a test once to see which mutants it triggers, and then as little of it as will judge each one."""
import contextlib
import math
import os
import pickle
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from .lit_tests import LitSuite, LitTest
from .mutants import digest

MOST_MEMORY = 4 << 30
MOST_OUTPUT = 1 << 28
BASELINE_SECONDS = 120.0
INTERNAL_ERROR = 3
# What a command may leave for later lines of its test.
WRITES_FILES = re.compile(r"(?<![-\w])(-o|--output|--report|--result|--dot-dir|-dot-\w+|tee|cd|rm|mv|cp|split-file|export)\b"
                          r"|\s\d?>>?(?!&| ?/dev/null)")


class Verdict(Enum):
    PASSES = "passes"
    FAILS = "fails"
    CRASHES = "crashes"


@dataclass(frozen=True)
class Ending:
    status: int
    output: bytes
    errors: bytes
    seconds: float

    @property
    def digest(self) -> str:
        return digest(str(self.status), self.output, self.errors)


def run_limited(command: Sequence[str], directory: Path, environment: dict[str, str], seconds: float,
                standard_input: Path = Path(os.devnull)) -> Ending:
    """The limit is on processor time, so that a busy machine catches no mutant; a far longer one ends a deadlock."""
    limits = ["prlimit", f"--cpu={math.ceil(seconds)}", f"--data={MOST_MEMORY}", f"--fsize={MOST_OUTPUT}", "--core=0"]
    with open(standard_input, "rb") as source, tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        with subprocess.Popen([*limits, *command], stdin=source, stdout=output, stderr=subprocess.PIPE, cwd=directory,
                              env=environment, start_new_session=True) as process:
            try:
                errors = process.communicate(timeout=30 * seconds)[1]
            except subprocess.TimeoutExpired:
                errors = b"ran out of time"
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        output.seek(0)
        return Ending(process.returncode, output.read(), errors, time.perf_counter() - start)


def allowance(usual_seconds: float) -> float:
    return 2 + 4 * usual_seconds


@dataclass
class Call:
    """One run of miniopt in a test."""
    line: int
    directory: Path
    arguments: list[str]
    standard_input: Path
    triggered: frozenset[int]
    is_repeatable: bool  # It writes no file, and the test has left those that it names as they were.
    usual: Ending | None = None  # Found when it is first needed.


@dataclass
class Baseline:
    test: LitTest
    scratch: Path
    seconds: float
    failure: str | None
    calls: list[Call]
    passes_alone: dict[int, bool] = field(default_factory=dict)  # By line.

    def triggers(self, mutant: int) -> bool:
        return any(mutant in call.triggered for call in self.calls)


def writes_files(command: str) -> bool:
    return WRITES_FILES.search(f"{command} ".replace("-o - ", "")) is not None


def read_call(arguments: Path) -> Call:
    directory, *words = os.fsdecode(arguments.read_bytes()).split("\0")[:-1]
    trace = arguments.with_suffix(".trace")
    triggered = frozenset(map(int, trace.read_text().split())) if trace.exists() else frozenset()
    standard_input = arguments.with_suffix(".input")
    named = [os.path.join(directory, word) for word in words if not word.startswith("-")]
    start = standard_input.stat().st_mtime_ns
    is_intact = all(os.stat(path).st_mtime_ns <= start for path in named if os.path.isfile(path))
    is_repeatable = is_intact and not writes_files(" ".join(words))
    return Call(int(arguments.name.split("-")[0]), Path(directory), words, standard_input, triggered, is_repeatable)


def shell(commands: Sequence[str]) -> list[str]:
    steps = (f"{{ export MINIOPT_RUN_LINE={line}; {command}\n}}" for line, command in enumerate(commands))
    return ["bash", "-o", "pipefail", "-c", " && ".join(steps)]


class Runner:
    def __init__(self, suite: LitSuite, miniopt: Path, build_digest: str, folder: Path):
        self._suite = suite
        self._miniopt = miniopt
        self._build_digest = build_digest
        self._folder = folder
        self._recorder = folder / "recorder/miniopt"
        self._recorder.parent.mkdir(exist_ok=True)
        shutil.copy(Path(__file__).with_name("record"), self._recorder)

    def baseline(self, test: LitTest) -> Baseline:
        folder = self._folder / "baselines" / test.name
        saved = folder / digest(self._build_digest, test.digest, Path(__file__).read_bytes())
        if saved.exists():
            baseline: Baseline = pickle.loads(saved.read_bytes())
            return baseline
        shutil.rmtree(folder, ignore_errors=True)
        calls, scratch = folder / "calls", folder / "scratch"
        calls.mkdir(parents=True)
        scratch.mkdir()
        environment = self._suite.environment(self._recorder) | {"MINIOPT_CALLS": str(calls), "MINIOPT_INSTRUMENTED": str(self._miniopt)}
        ending = run_limited(shell(test.commands(scratch)), scratch, environment, BASELINE_SECONDS)
        failure = ending.errors.decode(errors="replace").strip().partition("\n")[0] if ending.status != 0 else None
        baseline = Baseline(test, scratch, ending.seconds, failure, sorted(map(read_call, calls.glob("*.arguments")), key=lambda call: call.line))
        if failure is None:
            saved.write_bytes(pickle.dumps(baseline))
        return baseline

    def judge(self, baseline: Baseline, mutant: int) -> Verdict:
        for call in baseline.calls:
            if mutant not in call.triggered:
                continue
            if call.is_repeatable:
                call.usual = call.usual or self._repeat(call, 0, BASELINE_SECONDS)
                ending = self._repeat(call, mutant, allowance(call.usual.seconds))
                if call.usual.status == 0 and ending.digest == call.usual.digest:
                    continue
                if call.usual.status == 0 and (ending.status < 0 or ending.status == INTERNAL_ERROR):
                    return Verdict.CRASHES
            if not (call.is_repeatable and self._stands_alone(baseline, call)):
                return Verdict.PASSES if self._test_passes(baseline, mutant) else Verdict.FAILS
            if not self._line_passes(baseline, call, mutant):
                return Verdict.FAILS
        return Verdict.PASSES

    def _environment(self, mutant: int) -> dict[str, str]:
        return self._suite.environment(self._miniopt) | {"MINIOPT_MUTANT": str(mutant)}

    def _repeat(self, call: Call, mutant: int, seconds: float) -> Ending:
        return run_limited([str(self._miniopt), *call.arguments], call.directory, self._environment(mutant), seconds, call.standard_input)

    def _stands_alone(self, baseline: Baseline, call: Call) -> bool:
        """Whether the call's line can be run on the files that the whole test has left."""
        if call.line not in baseline.passes_alone:
            baseline.passes_alone[call.line] = not writes_files(baseline.test.lines[call.line]) and self._line_passes(baseline, call, 0)
        return baseline.passes_alone[call.line]

    def _line_passes(self, baseline: Baseline, call: Call, mutant: int) -> bool:
        command = baseline.test.commands(baseline.scratch)[call.line]
        return run_limited(shell([command]), call.directory, self._environment(mutant), allowance(baseline.seconds)).status == 0

    def _test_passes(self, baseline: Baseline, mutant: int) -> bool:
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            command = shell(baseline.test.commands(Path(scratch)))
            return run_limited(command, Path(scratch), self._environment(mutant), allowance(baseline.seconds)).status == 0
