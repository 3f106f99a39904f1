"""What a module's calls find, as plain data."""
import json
from dataclasses import dataclass
from typing import Any

from ._session import Session, decode


@dataclass(frozen=True)
class Message:
    """A diagnostic, remark or statistic. What it lacks is empty or 0."""
    kind: str  # "error", "warning", "done", "missed", "listing", "graph" or "statistic".
    text: str
    hint: str
    file: str
    line: int
    column: int
    pass_name: str
    function: str
    count: int
    rendered: str  # As the command line shows it.


@dataclass(frozen=True)
class Run:
    ending: str  # "exit", "abort", "undefined-behaviour", "unsupported" or "limit".
    status: int
    output: bytes
    instructions: int
    rendered: str  # Why it stopped, unless it exited.
    details: dict[str, Any]  # What --result writes.


@dataclass(frozen=True)
class Comparison:
    verdict: str  # "same", "different" or "inconclusive".
    rendered: str
    details: dict[str, Any]


class Record:
    def __init__(self, session: Session, index: int = 0):
        self._session = session
        self._index = index

    def _data(self, field: str) -> bytes:
        return self._session.data("record", self._index, field.encode())

    def _text(self, field: str) -> str:
        return decode(self._data(field))

    def _number(self, field: str) -> int:
        return int(self._data(field) or 0)

    def as_message(self) -> Message:
        return Message(kind=self._text("kind"), text=self._text("text"), hint=self._text("hint"), file=self._text("file"),
                       line=self._number("line"), column=self._number("column"), pass_name=self._text("pass"),
                       function=self._text("function"), count=self._number("count"), rendered=self._text("rendered"))

    def as_run(self) -> Run:
        return Run(ending=self._text("ending"), status=self._number("status"), output=self._data("output"),
                   instructions=self._number("instructions"), rendered=self._text("rendered"), details=json.loads(self._data("json")))

    def as_comparison(self) -> Comparison:
        return Comparison(verdict=self._text("verdict"), rendered=self._text("rendered"), details=json.loads(self._data("json")))
