"""The results so far. Each is saved as it arrives, with a fingerprint of all that it depends on."""
import json
import sqlite3
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, TypeVar

from .errors import GradingError

FORMAT = 1

Slot = tuple[str, ...]
Record = TypeVar("Record")


class State:
    def __init__(self, file: Path):
        self._database = sqlite3.connect(file, timeout=0, isolation_level=None)
        try:
            self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
            if self._database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise GradingError("a newer miniopt-grade has saved this; use that one, or another output folder", str(file))
            self._database.executescript(f"""
                PRAGMA journal_mode = WAL;
                PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS results (slot TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, record TEXT NOT NULL);
                PRAGMA user_version = {FORMAT};""")
        except sqlite3.DatabaseError as error:
            if "locked" in str(error):
                raise GradingError("another miniopt-grade is using this; wait for it, or choose another output folder", str(file)) from None
            raise GradingError(f"the saved results cannot be read: {error}; remove its folder to start afresh", str(file)) from None

    def load(self, slot: Slot, fingerprint: str, kind: type[Record]) -> Record | None:
        query = "SELECT record FROM results WHERE slot = ? AND fingerprint = ?"
        row = self._database.execute(query, (json.dumps(slot), fingerprint)).fetchone()
        if row is None:
            return None
        known = {field.name for field in fields(kind)}
        return kind(**{name: value for name, value in json.loads(row[0]).items() if name in known})

    def save(self, slot: Slot, fingerprint: str, record: Any) -> None:
        self._database.execute("REPLACE INTO results VALUES (?, ?, ?)", (json.dumps(slot), fingerprint, json.dumps(asdict(record))))

    def forget(self, slot: Slot) -> None:
        self._database.execute("DELETE FROM results WHERE slot = ?", (json.dumps(slot),))

    def close(self) -> None:
        self._database.close()
