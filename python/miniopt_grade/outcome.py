"""What became of one submission on one test."""
from dataclasses import dataclass
from enum import Enum


class Status(str, Enum):
    """These words stand in the saved state and in every report, so none may change."""
    PASSED = "passed"
    INCOMPLETE = "incomplete"
    UNCHANGED = "unchanged"
    INCONCLUSIVE = "inconclusive"
    WRONG = "wrong"
    INVALID = "invalid"
    OVER_LIMIT = "over limit"
    TIMED_OUT = "timed out"
    CRASHED = "crashed"
    BUILD_FAILED = "build failed"

    @property
    def behaves(self) -> bool:
        return self in (Status.PASSED, Status.INCOMPLETE, Status.UNCHANGED)


@dataclass
class Outcome:
    """It does not depend on the reference or on any weight. A new field needs a default, for older saved states."""
    status: Status
    message: str = ""
    cost: int | None = None
    proof: str = ""
    code: str = ""  # The fingerprint of its instructions.
    is_lasting: bool = True  # Not if the machine may be at fault; the next run then tries again.

    def __post_init__(self) -> None:
        self.status = Status(self.status)


class Failure(Exception):
    """Ends the judging of a pair."""

    def __init__(self, status: Status, message: str, is_lasting: bool = True):
        super().__init__(message)
        self.status = status
        self.is_lasting = is_lasting
