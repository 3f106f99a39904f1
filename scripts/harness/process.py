"""Runs commands, with limits."""
import resource
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

TOOL_SECONDS = 900.0


class StepFailed(Exception):
    """A tool refused its input, or did not finish."""


def run_tool(command: Command, seconds: float = TOOL_SECONDS, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    try:
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                                errors="replace", timeout=seconds, cwd=cwd)
    except subprocess.TimeoutExpired as error:
        raise StepFailed(f"{Path(command[0]).name} did not finish in {seconds:g} s") from error
    if result.returncode != 0:
        raise StepFailed(f"{Path(command[0]).name} exited with {result.returncode}: {result.stderr.strip()[:1500]}")
    return result


@dataclass(frozen=True)
class Outcome:
    """How a program's run ended."""
    stdout: bytes
    status: int | None  # None if it ran out of time, negative if a signal ended it.
    seconds: float = 0.0
    stderr: bytes = b""
    cpu_seconds: float = 0.0  # Right only if no other thread ran a command meanwhile.

    @property
    def finished(self) -> bool:
        return self.status is not None and self.status >= 0

    def describe(self) -> str:
        if self.status is None:
            return "ran out of time"
        ending = f"exit status {self.status}" if self.finished else f"signal {-self.status}"
        return f"{ending}, output ending {self.stdout[-60:]!r}"


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_program(command: Command, stdin: Path | None, seconds: float, cwd: Path) -> Outcome:
    """The output goes through a file of limited size, so a runaway program cannot fill the memory."""
    limits = ["prlimit", f"--fsize={1 << 28}", f"--stack={1 << 30}", "--core=0"]
    captured = cwd / "stdout"
    with open(stdin or "/dev/null", "rb") as source, open(captured, "wb") as sink:
        start = time.perf_counter()
        cpu_before = cpu_seconds_of_children()
        # Without a pipe to wait on, subprocess would poll for the end, and blur the time.
        with subprocess.Popen([*limits, *command], stdin=source, stdout=sink, stderr=subprocess.PIPE, cwd=cwd) as process:
            try:
                stderr = process.communicate(timeout=seconds)[1]
                status: int | None = process.returncode
            except subprocess.TimeoutExpired:
                process.kill()
                stderr, status = b"", None
        elapsed = time.perf_counter() - start
    return Outcome(captured.read_bytes(), status, elapsed, stderr, cpu_seconds_of_children() - cpu_before)
