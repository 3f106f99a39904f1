"""Where the work is done, and with which programs."""
import glob
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import GradingError
from .files import fingerprint
from .lab import Lab, Test


@dataclass(frozen=True)
class Workshop:
    lab: Lab
    miniopt: Path
    filecheck: str
    output: Path

    @property
    def state(self) -> Path:
        return self.output / "state"

    @property
    def scratch(self) -> Path:
        return self.state / "scratch"

    def build_folder(self, submission_name: str) -> Path:
        """The name stays out of the paths that commands see. The parent is its own too, for a build that writes to `..`."""
        return self.state / "builds" / fingerprint(submission_name) / "submission"

    def test_folder(self, test: Test) -> Path:
        return self.state / "tests" / fingerprint(test.name)


def find_miniopt(chosen: str) -> Path:
    found = shutil.which(chosen)
    if found is None:
        raise GradingError(f"cannot find the program '{chosen}'; name miniopt with --miniopt")
    return Path(os.path.abspath(found))


def find_filecheck(tests: Sequence[Test]) -> str:
    """Debian has it only with LLVM's version in the name."""
    if not any(test.checks for test in tests):
        return ""
    numbered = [path for folder in os.get_exec_path() for path in glob.glob(os.path.join(glob.escape(folder), "FileCheck-[0-9]*"))]
    newest = max(numbered, key=lambda path: int(re.findall(r"FileCheck-(\d+)", path)[-1]), default=None)
    found = shutil.which("FileCheck") or newest
    if found is None:
        raise GradingError("the lab has CHECK lines, but LLVM's FileCheck is not on PATH; Debian has it in llvm-N-tools")
    return os.path.abspath(found)
