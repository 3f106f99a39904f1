"""Works out what is not yet known, and has it done: the tests, then the builds, then the pairs."""
import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from .baseline import Baseline, prepare
from .commands import files_named
from .files import content_fingerprint, fingerprint, make_empty
from .lab import Test
from .outcome import Outcome, Status
from .pair import judge
from .state import Slot, State
from .submissions import Submission, build, fingerprint_of, try_sandbox
from .workers import run_all
from .workshop import Workshop

Pair = tuple[Submission, Test]


class Fingerprints:
    """What each result depends on. Weights and scores are in none, and the reference only in that of a baseline."""

    def __init__(self, workshop: Workshop, submissions: Sequence[Submission], tests: Sequence[Test]):
        self._workshop = workshop
        lab = workshop.lab
        judging = lab.judging
        judge = fingerprint(content_fingerprint(workshop.miniopt), replace(judging, runtime=()), self._of_files(judging.runtime),
                            self._of_command(judging.verifier), self._of_command(lab.frontend))
        # A folder that the sandbox names may be one that it hides, such as the class.
        sandbox_files = [path for path in files_named(shlex.join(lab.sandbox), lab.folder) if path.is_file()]
        building = fingerprint(self._of_command(lab.build), lab.sandbox, self._of_files(sandbox_files), lab.build_limits)
        self._running = self._of_command(lab.run)
        self._tests = {test.name: fingerprint(judge, self._of_test(test)) for test in tests}
        self._builds = {submission: fingerprint(building, fingerprint_of(workshop, submission)) for submission in submissions}

    def _of_files(self, paths: Sequence[Path | None]) -> list[tuple[str, str]]:
        return [(path.name, content_fingerprint(path, lambda inner: inner == self._workshop.output)) for path in paths if path]

    def _of_command(self, command: str) -> str:
        return fingerprint(command, self._of_files(files_named(command, self._workshop.lab.folder)))

    def _of_test(self, test: Test) -> str:
        return fingerprint(self._of_files([test.source, test.checks, *test.inputs, *test.expected]), test.arguments, test.requirements)

    def of_baseline(self, test: Test) -> str:
        return fingerprint(self._tests[test.name], self._workshop.lab.reference)

    def of_build(self, submission: Submission) -> str:
        """A build may hold its own path, and so does not outlive a move. What it has earned does."""
        return fingerprint(self._builds[submission], str(self._workshop.output))

    def of_pair(self, submission: Submission, test: Test) -> str:
        return fingerprint(self._builds[submission], self._running, self._tests[test.name], test.limits, test.proves)


def _test_slot(test: Test) -> Slot:
    return ("test", test.name)


def _build_slot(submission: Submission) -> Slot:
    return ("build", submission.name)


def _pair_slot(submission: Submission, test: Test) -> Slot:
    return ("pair", submission.name, test.name)


class Course:
    def __init__(self, workshop: Workshop, state: State, submissions: Sequence[Submission], tests: Sequence[Test], workers: int):
        self._workshop = workshop
        self._state = state
        self._submissions = submissions
        self._tests = tests
        self._workers = workers
        self._fingerprints = Fingerprints(workshop, submissions, tests)
        self._builds: dict[Submission, Outcome] = {}
        self.baselines: dict[Test, Baseline] = {}
        self.outcomes: dict[Pair, Outcome] = {}

    def forget(self) -> None:
        for test in self._tests:
            self._state.forget(_test_slot(test))
        for submission in self._submissions:
            self._state.forget(_build_slot(submission))
            for test in self._tests:
                self._state.forget(_pair_slot(submission, test))

    def grade(self) -> None:
        make_empty(self._workshop.scratch)
        self._prepare_tests()
        pending = []
        for pair in [(submission, test) for submission in self._submissions for test in self._tests]:
            if saved := self._state.load(_pair_slot(*pair), self._fingerprints.of_pair(*pair), Outcome):
                self.outcomes[pair] = saved
            else:
                pending.append(pair)
        if pending and self._workshop.lab.sandbox:
            run_all("trying the sandbox", {"": partial(try_sandbox, self._workshop)}, 1, lambda *_: None)
        self._build(list(dict.fromkeys(submission for submission, _ in pending)))

        jobs = {}
        for submission, test in pending:
            if self._builds[submission].status is Status.PASSED:
                jobs[submission, test] = partial(judge, self._workshop, submission, test, self.baselines[test])
            else:
                self.outcomes[submission, test] = self._builds[submission]
        run_all("judging", jobs, self._workers, self._take_outcome)

    def _prepare_tests(self) -> None:
        jobs = {}
        for test in self._tests:
            saved = self._state.load(_test_slot(test), self._fingerprints.of_baseline(test), Baseline)
            if saved and self._workshop.test_folder(test).is_dir():
                self.baselines[test] = saved
            else:
                self._state.forget(_test_slot(test))  # Its folder is about to be overwritten.
                jobs[test] = partial(prepare, self._workshop, test)
        run_all("preparing tests", jobs, self._workers, self._take_baseline)

    def _build(self, submissions: Sequence[Submission]) -> None:
        jobs = {}
        for submission in submissions:
            saved = self._state.load(_build_slot(submission), self._fingerprints.of_build(submission), Outcome)
            if saved and self._workshop.build_folder(submission.name).is_dir():
                self._builds[submission] = saved
            else:
                self._state.forget(_build_slot(submission))
                jobs[submission] = partial(build, self._workshop, submission)
        run_all("building", jobs, self._workers, self._take_build)

    def _take_baseline(self, test: Test, baseline: Baseline) -> None:
        self.baselines[test] = baseline
        self._state.save(_test_slot(test), self._fingerprints.of_baseline(test), baseline)

    def _take_build(self, submission: Submission, outcome: Outcome) -> None:
        self._builds[submission] = outcome
        if outcome.is_lasting:
            self._state.save(_build_slot(submission), self._fingerprints.of_build(submission), outcome)

    def _take_outcome(self, pair: Pair, outcome: Outcome) -> None:
        self.outcomes[pair] = outcome
        if outcome.is_lasting:
            self._state.save(_pair_slot(*pair), self._fingerprints.of_pair(*pair), outcome)
