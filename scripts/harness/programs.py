"""Test programs, and what they are expected to do."""
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from .process import Outcome

ROOT = Path(__file__).resolve().parents[2]
SUFFIXES = (".sy", ".c", ".cpp", ".ll")


@dataclass(frozen=True)
class Program:
    name: str
    source: Path
    flags: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()
    llc_flags: tuple[str, ...] = ()

    def sibling(self, suffix: str) -> Path | None:
        path = self.source.with_suffix(suffix)
        return path if path.is_file() else None

    @property
    def stdin(self) -> Path | None:
        return self.sibling(".in")


def find_programs(root: Path, suffixes: Collection[str] = SUFFIXES) -> list[Program]:
    root = root.resolve()
    if root.is_file():
        return [Program(root.name, root)]
    return [Program(str(path.relative_to(root)), path) for path in sorted(root.rglob("*"))
            if path.suffix in suffixes and path.is_file()]


def has_void_main(ir: Path) -> bool:
    """The exit status of such a program is whatever a register happened to hold."""
    return re.search(rb'^\s*define[^@\n]*\bvoid\s+@"?main"?\s*\(', ir.read_bytes(), re.MULTILINE) is not None


def _lines(text: bytes) -> list[bytes]:
    return text.replace(b"\r\n", b"\n").removesuffix(b"\n").split(b"\n")


def matches_expected(outcome: Outcome, expected: Path, ignore_status: bool) -> bool:
    """An .out file holds the program's output, then its exit status on a line of its own."""
    *output, status = _lines(expected.read_bytes())
    same_output = (output or [b""]) == _lines(outcome.stdout)
    return outcome.finished and same_output and (ignore_status or status.strip() == str(outcome.status).encode())


def same_behaviour(first: Outcome, second: Outcome, ignore_status: bool) -> bool:
    same_status = first.finished == second.finished if ignore_status else first.status == second.status
    return same_status and first.stdout == second.stdout
