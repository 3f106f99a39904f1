"""Links a miniopt from instrumented copies of some files, and an existing build's libraries for the rest."""
import json
import shlex
import shutil
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from ..process import StepFailed, run_tool
from .mutants import SourceFile, digest

HERE = Path(__file__).parent
# With link-time optimization, a build from nothing is slow.
BUILD_SECONDS = 7200.0
# A mutant that reads an empty optional, or past the end of a container, then crashes. Abseil's checks are plain asserts.
ASSERTIONS = ("-D_GLIBCXX_ASSERTIONS", "-UNDEBUG")


def with_option(command: Sequence[str], option: str, value: Path) -> list[str]:
    index = command.index(option) + 1
    return [*command[:index], str(value), *command[index + 1:]]


def with_assertions(command: Sequence[str]) -> list[str]:
    """The precompiled header has none, so its text must be read instead. GCC does that by itself when a macro differs."""
    words = [*command, *ASSERTIONS]
    if "-include-pch" in words:
        start = words.index("-include-pch") - 1
        del words[start:start + len(["-Xclang", "-include-pch", "-Xclang", "FILE"])]
    return words


@dataclass(frozen=True)
class Unit:
    """An object of the build that must be compiled again."""
    command: list[str]
    output: str
    source: SourceFile | None  # None if only its headers are instrumented.
    headers: list[SourceFile]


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
        self._ninja(f"-j{jobs}", "miniopt")
        steps = self._ninja("-t", "commands", "miniopt")
        units = self._find_units(sources, steps)
        shutil.rmtree(self.folder / "copies", ignore_errors=True)
        for source in sources:
            self._copy_of(source).parent.mkdir(parents=True, exist_ok=True)
            self._copy_of(source).write_text(source.instrumented())
        objects = list(pool.map(self._compile, units))

        switch, switch_source = self.folder / "switch.o", HERE / "switch.cpp"
        compiler = units[0].command[0]
        self._make(switch, [compiler, "-std=c++20", "-O2", "-fPIC", "-c", str(switch_source), "-o", str(switch)], switch_source.read_text())

        # The linker takes nothing from a library that an object before it has defined.
        link = [word for word in shlex.split(steps.splitlines()[-1]) if word not in (":", "&&")]
        link[1:1] = map(str, [switch, *objects])
        times = [str(path.stat().st_mtime_ns) for path in [self._build / "bin/miniopt", switch, *objects]]
        return self._make(self.miniopt, with_option(link, "-o", self.miniopt), *times)

    def _ninja(self, *arguments: str) -> str:
        return run_tool(["ninja", "-C", self._build, *arguments], BUILD_SECONDS).stdout

    def _find_units(self, sources: Sequence[SourceFile], steps: str) -> list[Unit]:
        by_path = {self._root / source.path: source for source in sources}
        headers = [source for source in sources if source.is_header]
        # For each object, a paragraph that lists the files it was made from.
        paragraphs = self._ninja("-t", "deps").split("\n\n") if headers else []
        inputs = {paragraph.partition(":")[0]: paragraph + "\n" for paragraph in paragraphs}
        units = []
        for entry in json.loads((self._build / "compile_commands.json").read_text()):
            command = shlex.split(entry["command"])
            output = command[command.index("-o") + 1]
            source = by_path.get(Path(entry["file"]))
            included = [header for header in headers if f"/{header.path.relative_to('src')}\n" in inputs.get(output, "")]
            if included and output.endswith((".pch", ".gch")):
                raise StepFailed(f"{included[0].path} is precompiled; add it to PRECOMPILED in {HERE / 'mutants.py'}")
            if (source or included) and f" {output} " in steps:
                units.append(Unit(command, output, source, included))
        if not units:
            raise StepFailed(f"{self._build} was not configured for the tree at {self._root}")
        return units

    def _compile(self, unit: Unit) -> Path:
        output = self.folder / "objects" / unit.output
        command = [*with_option(with_assertions(unit.command), "-o", output), "-w", "-iquote", str(HERE)]
        if unit.source:
            command = with_option(command, "-c", self._copy_of(unit.source))
        for header in unit.headers:
            command += ["-iquote", str(self._folder_of(header))]
        if shutil.which("ccache"):
            command[:0] = ["env", "CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime", "ccache"]
        # The original is compiled again whenever one of its headers changes.
        original_time = str((self._build / unit.output).stat().st_mtime_ns)
        self._make(output, command, (HERE / "switch.h").read_text(), original_time)
        return output

    def _folder_of(self, source: SourceFile) -> Path:
        """Named after the text, so that a changed file changes the command, and hides no header but itself."""
        return self.folder / "copies" / digest(source.instrumented())

    def _copy_of(self, source: SourceFile) -> Path:
        return self._folder_of(source) / source.path.relative_to("src")

    def _make(self, output: Path, command: list[str], *inputs: str) -> str:
        stamp = output.with_suffix(".stamp")
        wanted = digest(*command, *inputs)
        if not (output.exists() and stamp.exists() and stamp.read_text() == wanted):
            stamp.unlink(missing_ok=True)
            output.parent.mkdir(parents=True, exist_ok=True)
            run_tool(command, BUILD_SECONDS, cwd=self._build)
            stamp.write_text(wanted)
        return wanted
