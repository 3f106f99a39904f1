"""The survivors that have been read: a mutant's name on one line, and its reason, indented, on the next."""
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .mutants import Mutant

FOLDER = "test/mutation"
KINDS = ("profit: ", "time: ")


@dataclass(frozen=True)
class Entry:
    place: str
    name: str
    reason: str


def read_entries(root: Path) -> list[Entry]:
    entries = []
    for path in sorted((root / FOLDER).glob("*.txt")):
        lines = path.read_text().splitlines()
        for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""]), start=1):
            if line and not line.startswith((" ", "#")):
                reason = following.strip() if following.startswith(" ") else ""
                entries.append(Entry(f"{path.relative_to(root)}:{number}", line.strip(), reason))
    return entries


def complaints_about(entries: Iterable[Entry], mutants: Iterable[Mutant]) -> list[str]:
    names = {mutant.name for mutant in mutants}
    complaints = []
    for entry in entries:
        if entry.name not in names:
            complaints.append(f"{entry.place}: stale, since there is no such mutant: {entry.name}")
        elif not entry.reason.startswith(KINDS):
            complaints.append(f"{entry.place}: the next line must be an indented reason that starts with 'profit:' or 'time:'")
    return complaints
