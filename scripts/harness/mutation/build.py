"""Links a miniopt from instrumented copies of some files, and an existing build's libraries for the rest."""
import json
import shlex
import shutil
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

from ..process import StepFailed, run_tool
from .mutants import SourceFile, digest

HERE = Path(__file__).parent
# With link-time optimization, a build from nothing is slow.
BUILD_SECONDS = 7200.0


def replace_option(command: list[str], option: str, value: Path) -> None:
    command[command.index(option) + 1] = str(value)


class InstrumentedBuild:
    def __init__(self, root: Path, build: Path):
        if not (build / "build.ninja").exists():
            raise StepFailed(f"{build} is not a build folder; scripts/test makes one")
        self._root = root
        self._build = build
        self.folder = build / "mutation"
        self.miniopt = self.folder / "bin/miniopt"

    def update(self, sources: Sequence[SourceFile], jobs: int, pool: Executor) -> str:
        """Returns a digest of what the executable was made from."""
        run_tool(["ninja", "-C", self._build, f"-j{jobs}", "miniopt"], BUILD_SECONDS)
        self.miniopt.parent.mkdir(parents=True, exist_ok=True)
        entries = {Path(entry["file"]): entry for entry in json.loads((self._build / "compile_commands.json").read_text())}
        if any(self._root / source.path not in entries for source in sources):
            raise StepFailed(f"{self._build} was not configured for the tree at {self._root}")
        commands = [shlex.split(entries[self._root / source.path]["command"]) for source in sources]
        objects = list(pool.map(self._compile, sources, commands))

        switch = self.folder / "switch.o"
        switch_text = (HERE / "switch.cpp").read_text()
        self._make(switch, [commands[0][0], "-std=c++20", "-O2", "-fPIC", "-c", str(HERE / "switch.cpp"), "-o", str(switch)], switch_text)

        # The linker takes nothing from a library that an object before it has defined.
        link = shlex.split(run_tool(["ninja", "-C", self._build, "-t", "commands", "miniopt"]).stdout.splitlines()[-1])
        link = [word for word in link if word not in (":", "&&")]
        replace_option(link, "-o", self.miniopt)
        link[1:1] = map(str, [switch, *objects])
        return self._make(self.miniopt, link, *(str(path.stat().st_mtime_ns) for path in [self._build / "bin/miniopt", switch, *objects]))

    def _compile(self, source: SourceFile, original_command: list[str]) -> Path:
        command = original_command.copy()
        original_object = self._build / command[command.index("-o") + 1]
        copy = self.folder / source.path
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = source.instrumented()
        copy.write_text(text)
        replace_option(command, "-c", copy)
        replace_option(command, "-o", copy.with_suffix(".o"))
        command += ["-w", "-iquote", str(HERE), "-iquote", str((self._root / source.path).parent)]
        if shutil.which("ccache"):
            command[:0] = ["env", "CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime", "ccache"]
        # The original is compiled again whenever one of its headers changes.
        self._make(copy.with_suffix(".o"), command, text, (HERE / "switch.h").read_text(), str(original_object.stat().st_mtime_ns))
        return copy.with_suffix(".o")

    def _make(self, output: Path, command: list[str], *inputs: str) -> str:
        stamp = output.with_suffix(".stamp")
        wanted = digest(*command, *inputs)
        if not (output.exists() and stamp.exists() and stamp.read_text() == wanted):
            stamp.unlink(missing_ok=True)
            run_tool(command, BUILD_SECONDS, cwd=self._build)
            stamp.write_text(wanted)
        return wanted
