"""Finds and ends everything that this process has started, as Linux shows it in /proc."""
import contextlib
import ctypes
import glob
import os
import signal
import time
from dataclasses import dataclass

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
# What outlives this belongs to another user, or is stuck in the kernel.
_PATIENCE_SECONDS = 10
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")


@dataclass(frozen=True)
class Process:
    id: int
    is_busy: bool  # A thread of it runs, or waits for a core or the disk.
    cpu_seconds: float  # With that of the children that it has waited for.
    memory_bytes: int


def _prctl(option: int, value: int) -> None:
    unused = ctypes.c_ulong(0)
    if ctypes.CDLL(None, use_errno=True).prctl(option, ctypes.c_ulong(value), unused, unused, unused) != 0:
        raise OSError(ctypes.get_errno(), "prctl has failed")


def adopt_orphans() -> None:
    """From now on, a process that loses its parent still descends from this one."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def signal_when_parent_ends(number: int) -> None:
    _prctl(_PR_SET_PDEATHSIG, number)


def _fields_in(stat_file: str) -> list[bytes]:
    """The fields of proc(5), from the third on; none if the process is gone. The name before them may hold anything."""
    with contextlib.suppress(OSError), open(stat_file, "rb", buffering=0) as stat:
        return stat.read(4096).rpartition(b")")[2].split()
    return []


def _has_busy_thread(process: int) -> bool:
    """The process's own state is that of its first thread, which in Java only waits for the others."""
    return any(_fields_in(stat_file)[:1] in ([b"R"], [b"D"]) for stat_file in glob.glob(f"/proc/{process}/task/*/stat"))


def descendants() -> list[Process]:
    children_of: dict[int, list[tuple[int, list[bytes]]]] = {}
    for name in filter(str.isdigit, os.listdir("/proc")):
        if fields := _fields_in(f"/proc/{name}/stat"):
            children_of.setdefault(int(fields[1]), []).append((int(name), fields))
    found = []
    pending = [os.getpid()]
    while pending:
        for child, fields in children_of.pop(pending.pop(), []):
            ticks = sum(map(int, fields[11:15]))
            is_busy = fields[0] in (b"R", b"D") or _has_busy_thread(child)
            found.append(Process(child, is_busy, ticks / _TICKS_PER_SECOND, int(fields[21]) * _PAGE_BYTES))
            pending.append(child)
    return found


def _has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0] != 0:
            pass
    except ChildProcessError:
        return False
    return True


def end_descendants() -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while _has_children() and time.monotonic() < deadline:
        for process in descendants():
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(process.id, signal.SIGKILL)
        time.sleep(0.001)
