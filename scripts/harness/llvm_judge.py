"""Asks one version of LLVM whether it reads some IR, and remembers the answers."""
import hashlib
import json
import re
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path

from .process import TOOL_SECONDS, run_tool
from .toolchain import require


@dataclass(frozen=True)
class Verdict:
    accepted: bool
    messages: str

    @property
    def warnings(self) -> set[str]:
        return set(re.findall(r"warning: (.*)", self.messages))


class Judge:
    """llvm-as reads and verifies as opt does, and starts in half the time."""

    def __init__(self, version: int, cache: Path):
        self.name = f"llvm-as-{version}"
        self.command = f"{self.name} -disable-output"
        self._tool = require(self.name)
        self._release = run_tool([self._tool, "--version"]).stdout.encode()
        self._cache = cache

    def verdict(self, ir: bytes) -> Verdict:
        entry = self._cache / hashlib.sha256(self._release + ir).hexdigest()
        try:
            return Verdict(**json.loads(entry.read_text()))
        except (FileNotFoundError, json.JSONDecodeError):  # An entry may be half written.
            pass
        result = subprocess.run([self._tool, "-disable-output"], input=ir, capture_output=True, timeout=TOOL_SECONDS)
        verdict = Verdict(result.returncode == 0, result.stderr.decode(errors="replace"))
        entry.write_text(json.dumps(asdict(verdict)))
        return verdict
