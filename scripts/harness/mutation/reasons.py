"""The survivors that have been read: a mutant's name on one line, and its reason, indented, on the next."""
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .mutants import Mutant

FOLDER = "test/mutation"
KINDS = ("profit: ", "time: ", "unit: ")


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


def unit_test_names(root: Path) -> set[str]:
    texts = (path.read_text() for path in (root / "test/unit").glob("*.cpp"))
    return {f"{suite}.{name}" for text in texts for suite, name in re.findall(r"^TEST(?:_F)?\((\w+),\s+(\w+)\)", text, re.MULTILINE)}


def complaints_about(root: Path, entries: Iterable[Entry], mutants: Iterable[Mutant]) -> list[str]:
    names = {mutant.name for mutant in mutants}
    unit_tests = unit_test_names(root)
    complaints = []
    for entry in entries:
        if entry.name not in names:
            complaints.append(f"{entry.place}: stale, since there is no such mutant: {entry.name}")
        elif not entry.reason.startswith(KINDS):
            complaints.append(f"{entry.place}: the next line must be an indented reason that starts with 'profit:', 'time:' or 'unit:'")
        elif entry.reason.startswith("unit: ") and entry.reason.split()[1].rstrip(";,") not in unit_tests:
            complaints.append(f"{entry.place}: 'unit:' must be followed by the name of a test in test/unit, as Suite.Name")
    return complaints
