"""The quick lit tests as shell commands. Starting lit takes longer than most of them."""
import os
import re
import runpy
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

from .mutants import digest

LLVM = Path("/usr/lib/llvm-22")
QUICK_FOLDERS = ("guards", "passes", "loops", "faults", "rules", "dialect", "explain")


@dataclass(frozen=True)
class LitTest:
    name: str
    path: Path
    digest: str
    lines: tuple[str, ...]  # With all but `%t` and `%%` substituted.

    def commands(self, scratch: Path) -> list[str]:
        temporary = str(scratch / f"{self.path.name}.tmp")
        return ["%".join(part.replace("%t", temporary) for part in line.split("%%")) for line in self.lines]


def run_lines(text: str, substitutions: list[tuple[str, str]]) -> list[str]:
    joined = re.sub(r"\\\n.*?\b(RUN|DEFINE|REDEFINE):", " ", text)
    defined: dict[str, str] = {}
    lines = []
    for keyword, line in re.findall(r"\b(RUN|DEFINE|REDEFINE):(.*)", joined):
        if keyword != "RUN":
            name, value = line.split("=", 1)
            defined[name.strip()] = value.strip()
            continue
        for name, value in [*reversed(defined.items()), *substitutions]:
            line = "%%".join(part.replace(name, value) for part in line.split("%%"))
        lines.append(line.strip())
    return lines


class LitSuite:
    def __init__(self, root: Path, build: Path):
        self._folder = root / "test/lit"
        self._config = SimpleNamespace(environment={}, substitutions=[], available_features=set())
        parameters = {"bin": str(build / "bin"), "llvm_tools": str(LLVM / "bin"), "scratch": str(build / "test/lit")}
        sys.path.append(str(LLVM / "utils/lit"))
        runpy.run_path(str(self._folder / "lit.cfg.py"), {"config": self._config, "lit_config": SimpleNamespace(params=parameters)})

    def environment(self, miniopt: Path) -> dict[str, str]:
        environment: dict[str, str] = self._config.environment
        return environment | {"PATH": f"{miniopt.parent}{os.pathsep}{environment['PATH']}", "MINIOPT": str(miniopt)}

    def quick_tests(self) -> list[LitTest]:
        inputs = [path for path in sorted(self._folder.glob("**/Inputs/**/*")) if path.is_file()]
        paths = [path for folder in QUICK_FOLDERS for path in sorted((self._folder / folder).rglob("*"))
                 if path.suffix in self._config.suffixes and "Inputs" not in path.relative_to(self._folder).parts]
        return [self._read(path, inputs) for path in paths]

    def _read(self, path: Path, inputs: list[Path]) -> LitTest:
        text = path.read_text(errors="replace")
        own = [("%s", str(path)), ("%S", str(path.parent)), ("%p", str(path.parent))]
        lines = run_lines(text, [*self._config.substitutions, *own])
        used = [file.read_bytes() for file in inputs if any(file.name in line for line in lines)]
        return LitTest(str(path.relative_to(self._folder)), path, digest(text, *lines, *used), tuple(lines))
