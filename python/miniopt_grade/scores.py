"""Turns outcomes into points."""
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .baseline import Baseline
from .lab import Lab, Test
from .outcome import Outcome, Status
from .submissions import Submission
from .text import one_line

DECIMALS = 3


@dataclass(frozen=True)
class Mark:
    test: Test
    status: Status
    message: str
    points: float
    max_points: float
    cost_before: int | None
    cost_after: int | None
    cost_reference: int | None
    ratio: float | None
    proof: str


@dataclass(frozen=True)
class Grade:
    submission: Submission
    marks: list[Mark]

    @property
    def name(self) -> str:
        return one_line(self.submission.name)

    @property
    def points(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def max_points(self) -> float:
        return sum(mark.max_points for mark in self.marks)

    def summary(self) -> str:
        counts = Counter(mark.status for mark in self.marks)
        return ", ".join(f"{counts[status]} {status.value}" for status in Status if counts[status])


def rounded(points: float) -> float:
    return round(points, DECIMALS)


def _is_given_ir(lab: Lab, test: Test) -> bool:
    return test.source.suffix == ".ll" or "{ir}" in lab.run


def _is_unchanged(lab: Lab, test: Test, baseline: Baseline, outcome: Outcome) -> bool:
    """Leaving the code alone is right where nothing is to be done, and for a frontend, which never saw that code."""
    if not (_is_given_ir(lab, test) and outcome.status.behaves and outcome.code == baseline.code):
        return False
    if outcome.status is Status.INCOMPLETE:
        return True
    return baseline.reference_code != baseline.code if lab.reference else not test.has_requirements


def _ratio(baseline: Baseline, status: Status, cost: int | None) -> float | None:
    """The share of the reference's saving; None where the reference saves nothing."""
    before, reference = baseline.cost, baseline.reference_cost
    if before is None or reference is None or reference >= before:
        return None
    if cost is None or status is Status.UNCHANGED:
        return 0.0
    return (before - cost) / (before - reference)


def _share(lab: Lab, test: Test, baseline: Baseline, status: Status, ratio: float | None) -> float:
    """The weighted mean of the parts that apply to this test."""
    if not status.behaves:
        return 0
    scoring = lab.scoring
    # Otherwise a useless instruction would earn what `cat` does not.
    is_idle = _is_given_ir(lab, test) and baseline.meets_requirements and ratio is not None and ratio <= 0
    parts = [(scoring.behaviour, 1.0)]
    if test.has_requirements:
        parts.append((scoring.properties, float(status is Status.PASSED and not is_idle)))
    if ratio is not None:
        parts.append((scoring.cost, min(max(ratio, 0), scoring.max_ratio)))
    total = sum(weight for weight, _ in parts)
    if total == 0:
        return float(status is Status.PASSED)
    return sum(weight * earned for weight, earned in parts) / total


def _mark(lab: Lab, test: Test, baseline: Baseline, outcome: Outcome, max_points: float) -> Mark:
    status, message = outcome.status, outcome.message
    if _is_unchanged(lab, test, baseline, outcome):
        status, message = Status.UNCHANGED, "it left the instructions as they were"
    ratio = _ratio(baseline, status, outcome.cost)
    points = max_points * _share(lab, test, baseline, status, ratio)
    return Mark(test, status, message, points, max_points, baseline.cost, outcome.cost, baseline.reference_cost, ratio, outcome.proof)


def _scale(lab: Lab, tests: Sequence[Test]) -> float:
    return lab.scoring.total / sum(test.weight for test in tests) if lab.scoring.total else 1


def points_for_nothing(lab: Lab, tests: Sequence[Test], baselines: Mapping[Test, Baseline]) -> float:
    """What a submission earns that prints its input."""
    points = 0.0
    for test in tests:
        baseline = baselines[test]
        if _is_given_ir(lab, test):
            outcome = Outcome(Status.PASSED if baseline.meets_requirements else Status.INCOMPLETE, cost=baseline.cost, code=baseline.code)
            points += _mark(lab, test, baseline, outcome, test.weight).points
    return points * _scale(lab, tests)


def score(lab: Lab, submissions: Sequence[Submission], tests: Sequence[Test], baselines: Mapping[Test, Baseline],
          outcomes: Mapping[tuple[Submission, Test], Outcome]) -> list[Grade]:
    scale = _scale(lab, tests)
    return [Grade(submission, [_mark(lab, test, baselines[test], outcomes[submission, test], test.weight * scale) for test in tests])
            for submission in submissions]


def describe_cost(mark: Mark) -> str:
    if mark.cost_after is None:
        return ""
    known = [("cost", mark.cost_after), ("before", mark.cost_before), ("reference", mark.cost_reference)]
    return ", ".join(f"{label} {cost}" for label, cost in known if cost is not None)
