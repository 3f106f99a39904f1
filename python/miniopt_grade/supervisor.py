"""Runs one command within limits, and leaves nothing of it running. For a worker, which has no other children."""
import contextlib
import math
import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .lab import Limits
from .processes import descendants, end_descendants
from .text import MESSAGE_CHARACTERS

MIB = 1 << 20
# Most commands end before the first look, and so cost nothing to watch.
SECONDS_BETWEEN_LOOKS = 0.05
# Measuring a build's folder is slow.
LOOKS_PER_DISK_CHECK = 10
# An empty file takes room too.
SMALLEST_FILE_BYTES = 4096
# For time that is never counted, such as waiting for a disk that does not answer.
CLOCK_FACTOR, CLOCK_EXTRA_SECONDS = 10, 60
# A shell exits with this plus the number of the signal that ended its command.
SIGNAL_BASE = 128
COMMAND_NOT_FOUND = 127

# The kernel's own limits hold between looks. If memory runs out even so, it ends this command first.
_PRELUDE = '{ ulimit -c 0; ulimit -f $1; ulimit -t $2; echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null; shift 2; exec "$@"'


@dataclass(frozen=True)
class Ending:
    status: int  # As a shell gives it.
    excess: str  # The limit that it broke, as words that follow "it".
    is_timeout: bool
    stdout: Path
    stderr: Path

    @property
    def succeeded(self) -> bool:
        return self.status == 0 and not self.excess

    @property
    def is_lasting(self) -> bool:
        """Not if a program was missing, or if something else killed it, as Linux does when others have used up the memory."""
        return bool(self.excess) or self.status not in (COMMAND_NOT_FOUND, SIGNAL_BASE + signal.SIGKILL)

    def describe(self) -> str:
        if self.excess:
            return self.excess
        with contextlib.suppress(ValueError):
            return f"was ended by {signal.Signals(self.status - SIGNAL_BASE).name}"
        return f"exited with {self.status}"


def excerpt(log: Path) -> str:
    """The start and the end of a file of any size."""
    with contextlib.suppress(FileNotFoundError), open(log, "rb") as stream:
        start = stream.read(MESSAGE_CHARACTERS)
        stream.seek(max(len(start), log.stat().st_size - MESSAGE_CHARACTERS))
        return (start + stream.read(MESSAGE_CHARACTERS)).decode(errors="backslashreplace")
    return ""


def _bytes_in(folder: Path) -> int:
    total = 0
    pending = [str(folder)]
    while pending:
        with contextlib.suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                total += max(entry.stat(follow_symlinks=False).st_size, SMALLEST_FILE_BYTES)
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
    return total


class _Watch:
    """A command's time is its CPU time plus the time that it sleeps. Waiting for a core is free, so that no other
    submission can make it late."""

    def __init__(self, limits: Limits, folder: Path, logs: Sequence[int]):
        self._limits = limits
        self._folder = folder
        self._logs = logs
        self._start = self._last_look = time.monotonic()
        self._looks = 0
        self._cpu_seconds = 0.0
        self._slept_seconds = 0.0
        self.is_timeout = False

    def disk_excess(self) -> str:
        used = _bytes_in(self._folder) + sum(os.fstat(log).st_size for log in self._logs)
        return f"wrote more than {self._limits.disk_mib} MiB" if used >= self._limits.disk_mib * MIB else ""

    def look(self) -> str:
        limits = self._limits
        processes = descendants()
        if len(processes) > limits.processes:
            return f"started more than {limits.processes} processes"
        if sum(process.memory_bytes for process in processes) > limits.memory_mib * MIB:
            return f"used more than {limits.memory_mib} MiB of memory"
        if self._looks % LOOKS_PER_DISK_CHECK == 0 and (excess := self.disk_excess()):
            return excess
        self._looks += 1

        now = time.monotonic()
        cpu_seconds = max(self._cpu_seconds, sum(process.cpu_seconds for process in processes))
        if not any(process.is_busy for process in processes):
            # If the look itself comes late, the command need not have slept all the while.
            interval = min(now - self._last_look, 2 * SECONDS_BETWEEN_LOOKS)
            self._slept_seconds += max(0, interval - (cpu_seconds - self._cpu_seconds))
        self._last_look, self._cpu_seconds = now, cpu_seconds
        is_stuck = now - self._start > CLOCK_FACTOR * limits.seconds + CLOCK_EXTRA_SECONDS
        self.is_timeout = is_stuck or cpu_seconds + self._slept_seconds > limits.seconds
        return f"did not end within {limits.seconds:g} s" if self.is_timeout else ""


def _wait(process: "subprocess.Popen[bytes]", watch: _Watch) -> str:
    handle = os.pidfd_open(process.pid)
    try:
        while not select.select([handle], [], [], SECONDS_BETWEEN_LOOKS)[0]:
            if excess := watch.look():
                return excess
        return ""
    finally:
        os.close(handle)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        end_descendants()


def supervise(words: Sequence[str | Path], limits: Limits, scratch: Path, logs: Path, *, stdin: Path | None = None,
              cwd: Path | None = None) -> Ending:
    """`scratch` is where it may write, and by default where it starts. What it prints goes to files in `logs`."""
    blocks = limits.disk_mib * MIB // 512
    # Well above the limit: this one matters only if the worker itself is killed.
    last_resort_seconds = 2 * math.ceil(limits.seconds) + 10
    command = ["/bin/sh", "-c", _PRELUDE, "sh", str(blocks), str(last_resort_seconds), *words]
    os.environ["TMPDIR"] = str(scratch)
    with open(stdin or os.devnull, "rb") as source, open(logs / "stdout", "wb") as stdout, open(logs / "stderr", "wb") as stderr:
        watch = _Watch(limits, scratch, [stdout.fileno(), stderr.fileno()])
        process = subprocess.Popen(command, stdin=source, stdout=stdout, stderr=stderr, cwd=cwd or scratch, start_new_session=True)
        excess = _wait(process, watch) or watch.disk_excess()
    status = process.returncode if process.returncode >= 0 else SIGNAL_BASE - process.returncode
    return Ending(status, excess, watch.is_timeout, logs / "stdout", logs / "stderr")
