"""The source files that are mutated, and their instrumented text."""
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..process import StepFailed
from .guards import Guard, find_guards
from .tokens import UnbalancedBrackets

MUTATED = ("src/transforms", "src/analysis")
# These refuse no rewrite.
LEFT_OUT = ("src/analysis/verifier", "src/analysis/liveness.cpp", "src/transforms/inspect", "src/transforms/journal.cpp",
            "src/transforms/journal.h")
# The build's precompiled header holds these, so every file would have to be compiled again for them.
PRECOMPILED = ("src/transforms/pass.h", "src/analysis/function_analyses.h", "src/analysis/dominators.h", "src/analysis/loops.h")


def digest(*parts: str | bytes) -> str:
    return hashlib.sha256(b"\0".join(part.encode() if isinstance(part, str) else part for part in parts)).hexdigest()[:16]


@dataclass(frozen=True)
class Mutant:
    path: Path  # From the root of the tree.
    guard: Guard
    number: int  # Depends on its own file alone, so that the others need not be compiled again.

    @property
    def name(self) -> str:
        """Stays the same when lines move."""
        return f"{self.path.relative_to('src')}: {self.guard.description}"

    def __str__(self) -> str:
        return f"{self.path}:{self.guard.line}: {self.guard.description}"


class SourceFile:
    def __init__(self, root: Path, path: Path):
        self.path = path
        self.is_header = path.suffix == ".h"
        self.text = (root / path).read_text()
        self.digest = digest(self.text)
        try:
            guards = find_guards(self.text)
        except UnbalancedBrackets as error:
            raise StepFailed(f"{path}:{error}") from error
        first_number = int(digest(str(path))[:10], 16) << 16
        self.mutants = [Mutant(path, guard, first_number + index) for index, guard in enumerate(guards)]

    def instrumented(self) -> str:
        """Every line keeps its number."""
        insertions: list[tuple[int, int, str]] = []
        for order, mutant in enumerate(self.mutants, start=1):
            guard = mutant.guard
            if guard.is_initializer:
                before, after = f"::mutation::keepOrEmpty({mutant.number}U, ", ")"
            else:
                before, after = f"::mutation::decide({mutant.number}U, {str(guard.forced).lower()}, static_cast<bool>(", "))"
            insertions += [(guard.start, order, before), (guard.end, -order, after)]
        pieces = ['#include "switch.h"\n', f'#line 1 "{self.path}"\n']
        copied = 0
        for offset, _, text in sorted(insertions):
            pieces += [self.text[copied:offset], text]
            copied = offset
        return "".join(pieces) + self.text[copied:]


def is_within(path: Path, places: Iterable[str | Path]) -> bool:
    return any(path.is_relative_to(place) for place in places)


def mutated_paths(root: Path) -> list[Path]:
    paths = (path.relative_to(root) for folder in MUTATED for path in (root / folder).rglob("*") if path.suffix in (".cpp", ".h"))
    return sorted(path for path in paths if not is_within(path, LEFT_OUT + PRECOMPILED))
