"""Reads values from a TOML file, with errors that name the line."""
import difflib
import math
import re
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

from .errors import GradingError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

Keys = tuple[str | int, ...]


def _contains(value: Any, keys: Keys) -> bool:
    try:
        for key in keys:
            value = value[key]
    except LookupError:
        return False
    return True


def _line_of(text: str, keys: Keys) -> int:
    """The parser keeps no positions, so this looks for the shortest start of the file that has the value."""
    lines = text.split("\n")
    statement_start = 1
    for count in range(1, len(lines) + 1):
        try:
            start = tomllib.loads("\n".join(lines[:count]) + "\n")
        except tomllib.TOMLDecodeError:
            continue  # Within a value of several lines.
        if _contains(start, keys):
            break
        statement_start = count + 1
    return statement_start


def did_you_mean(word: str, choices: Collection[str]) -> str:
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f"did you mean '{close[0]}'?" if close else f"the choices are {', '.join(choices)}"


class Table:
    def __init__(self, file: Path, text: str, values: dict[str, Any], keys: Keys = ()):
        self._file = file
        self._text = text
        self._keys = keys
        self.values = values

    def error(self, key: str | None, message: str) -> GradingError:
        keys = (*self._keys, key) if key in self.values and key is not None else self._keys
        return GradingError(message, f"{self._file}:{_line_of(self._text, keys)}")

    def allow(self, known: Collection[str], top_level: Collection[str] = ()) -> None:
        for key in self.values:
            if key in known:
                continue
            if key in top_level:
                raise self.error(key, f"'{key}' must stand above the first [table]")
            raise self.error(key, f"unknown key '{key}'; {did_you_mean(key, known)}")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str) or "\0" in value:
            raise self.error(key, f"'{key}' must be text in quotes")
        return value

    def texts(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        """One text stands for a list of one."""
        value = self.values.get(key, list(default))
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and "\0" not in item for item in items):
            raise self.error(key, f"'{key}' must be a list of texts in quotes")
        return tuple(items)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        if not isinstance(value, bool):
            raise self.error(key, f"'{key}' must be true or false, without quotes")
        return value

    def number(self, key: str, default: float, least: float = 0, most: float = 1e15) -> float:
        value = self.values.get(key, default)
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            raise self.error(key, f"'{key}' must be a number, without quotes")
        if key in self.values and not least <= value <= most:
            raise self.error(key, f"'{key}' must be from {least:g} to {most:g}")
        return float(value)

    def whole_number(self, key: str, default: int, least: int = 1, most: float = 1e15) -> int:
        value = self.number(key, default, least, most)
        if value != math.floor(value):
            raise self.error(key, f"'{key}' must be a whole number")
        return int(value)

    def table(self, key: str) -> "Table":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise self.error(key, f"'{key}' must be a table, such as [{key}]")
        return Table(self._file, self._text, value, (*self._keys, key))

    def tables(self, key: str) -> list["Table"]:
        value = self.values.get(key, [])
        if isinstance(value, dict):
            return [self.table(key)]
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            raise self.error(key, f"'{key}' must be tables, each under [[{key}]]")
        return [Table(self._file, self._text, item, (*self._keys, key, index)) for index, item in enumerate(value)]


def _syntax_error(file: Path, text: str, complaint: str) -> GradingError:
    lines = text.rstrip("\n").split("\n")
    position = re.search(r" \(at line (\d+), column (\d+)\)$", complaint)
    if not position:
        return GradingError(f"this is not TOML: {complaint}", f"{file}:{len(lines)}")
    line = lines[min(int(position[1]), len(lines)) - 1]
    message = f"this is not TOML: {complaint[:position.start()]}\n  {line}"
    if strange := re.search("[\u2018\u2019\u201c\u201d\u00a0\u200b\u3000\ufeff]", line):
        message += f"\nhint: the line has U+{ord(strange[0]):04X}, as word processors write it; type plain quotes and spaces"
    return GradingError(message, f"{file}:{position[1]}:{position[2]}")


def read_table(file: Path) -> Table:
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise GradingError("this is not UTF-8 text; save the file as UTF-8", f"{file}:{line}") from None
    try:
        return Table(file, text, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(file, text, str(error)) from None
