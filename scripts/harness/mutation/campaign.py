"""Tries each mutant on the tests that trigger it, and remembers the results for the next run."""
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .lit_tests import LitTest
from .mutants import Mutant, SourceFile
from .runner import Baseline, Runner, Verdict


@dataclass
class Result:
    source: str  # The digest of the mutant's file.
    caught_by: str = ""  # The name of a test.
    caught_by_digest: str = ""
    crashes: bool = False
    passed: list[str] = field(default_factory=list)  # The digests of tests that trigger it and pass.


class Memory:
    """A result holds while the mutant's file and the test are unchanged."""

    def __init__(self, path: Path):
        self._path = path
        stored = json.loads(path.read_text()) if path.exists() else {}
        self.results = {name: Result(**fields) for name, fields in stored.items()}

    def is_caught(self, mutant: Mutant, source: SourceFile, tests: Sequence[LitTest]) -> bool:
        result = self.results.get(mutant.name)
        return result is not None and result.source == source.digest and any(test.digest == result.caught_by_digest for test in tests)

    def save(self) -> None:
        draft = self._path.with_suffix(".new")
        draft.write_text(json.dumps({name: asdict(result) for name, result in self.results.items()}))
        draft.replace(self._path)


def is_named_after(test: LitTest, mutant: Mutant) -> bool:
    return test.path.stem.replace("-", "").startswith(mutant.path.stem.replace("_", ""))


class Campaign:
    def __init__(self, runner: Runner, baselines: Sequence[Baseline], memory: Memory, is_fresh: bool):
        self._runner = runner
        self._baselines = baselines
        self._memory = memory
        self._is_fresh = is_fresh
        self._catches: Counter[tuple[Path, str]] = Counter()

    def try_mutant(self, mutant: Mutant, source: SourceFile) -> Result:
        earlier = self._memory.results.get(mutant.name, Result(""))
        known_to_pass = earlier.passed if earlier.source == source.digest and not self._is_fresh else []

        def likeliest_first(baseline: Baseline) -> tuple[bool, int, bool, float]:
            test = baseline.test
            return test.name != earlier.caught_by, -self._catches[mutant.path, test.name], not is_named_after(test, mutant), baseline.seconds

        result = Result(source.digest)
        for baseline in sorted((baseline for baseline in self._baselines if baseline.triggers(mutant.number)), key=likeliest_first):
            test = baseline.test
            verdict = Verdict.PASSES if test.digest in known_to_pass else self._runner.judge(baseline, mutant.number)
            if verdict != Verdict.PASSES:
                self._catches[mutant.path, test.name] += 1
                return Result(source.digest, test.name, test.digest, verdict == Verdict.CRASHES)
            result.passed.append(test.digest)
        return result
