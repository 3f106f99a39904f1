"""The processes that do the work. Each runs one command at a time, so whatever descends from it belongs to that command."""
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from .errors import GradingError
from .processes import adopt_orphans, end_descendants, signal_when_parent_ends

Key = TypeVar("Key")
Result = TypeVar("Result")

SECONDS_BETWEEN_REDRAWS = 0.1
SECONDS_BETWEEN_LOG_LINES = 10


def _stop(*_: object) -> None:
    end_descendants()
    os._exit(1)


def _start_worker(parent: int) -> None:
    # Out of the grader's process group, a worker survives whatever kills that, and cleans up.
    os.setsid()
    signal.signal(signal.SIGTERM, _stop)
    signal_when_parent_ends(signal.SIGTERM)
    if os.getppid() != parent:
        _stop()
    adopt_orphans()


class _Progress:
    def __init__(self, activity: str, total: int):
        self._activity = activity
        self._total = total
        self._is_terminal = sys.stderr.isatty()
        self._start = self._last_shown = time.monotonic()

    def show(self, done: int) -> None:
        now = time.monotonic()
        pause = SECONDS_BETWEEN_REDRAWS if self._is_terminal else SECONDS_BETWEEN_LOG_LINES
        if 0 < done < self._total and now - self._last_shown < pause:
            return
        self._last_shown = now
        line = f"{self._activity}: {done} / {self._total}"
        if 0 < done < self._total:
            line += f", about {(now - self._start) / done * (self._total - done):.0f} s left"
        if self._is_terminal:
            print(f"\r\033[K{line}", end="\n" if done == self._total else "", file=sys.stderr, flush=True)
        elif done > 0:
            print(line, file=sys.stderr)


def run_all(activity: str, jobs: Mapping[Key, Callable[[], Result]], workers: int, take: Callable[[Key, Result], None]) -> None:
    """Hands each result to `take` as soon as it is there."""
    if not jobs:
        return
    progress = _Progress(activity, len(jobs))
    progress.show(0)
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(min(workers, len(jobs)), context, _start_worker, (os.getpid(),)) as pool:
        try:
            for done, (key, result) in enumerate(_results(pool, jobs), 1):
                take(key, result)
                progress.show(done)
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _results(pool: ProcessPoolExecutor, jobs: Mapping[Key, Callable[[], Result]]) -> Iterator[tuple[Key, Result]]:
    try:
        key_of = {pool.submit(job): key for key, job in jobs.items()}
        for future in as_completed(key_of):
            yield key_of[future], future.result()
    except BrokenProcessPool:
        raise GradingError("a worker was killed; the same command goes on from here. If a submission did it, use a sandbox") from None
