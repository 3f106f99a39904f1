"""From a program's sources, through one optimizer, to an executable."""
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..ir_text import count_opcodes
from ..process import run_tool
from ..programs import Program
from ..toolchain import Toolchain, require
from .frontends import OTHER_FRONTENDS
from .products import Products
from .subjects import Subject


@dataclass(frozen=True)
class Pipeline:
    tool: str
    arguments: tuple[str, ...]

    @property
    def name(self) -> str:
        return " ".join([self.tool, *self.arguments])


@dataclass(frozen=True)
class Optimized:
    modules: list[Path]
    seconds: float

    def count_instructions(self) -> int:
        return sum(count_opcodes(module).total() for module in self.modules)


class Builder:
    def __init__(self, tools: Toolchain, products: Products, clang_flags: list[str], jobs: int):
        self._tools = tools
        self._products = products
        self._clang_flags = clang_flags
        self._workers = ThreadPoolExecutor(jobs)

    def emit(self, subject: Subject) -> list[Path]:
        """The IR of each source, before any optimization."""
        return list(self._workers.map(lambda source: self._emit(subject, source), subject.sources))

    def optimize(self, modules: list[Path], pipeline: Pipeline) -> Optimized:
        start = time.perf_counter()
        results = list(self._workers.map(lambda module: self._optimize(module, pipeline), modules))
        return Optimized(results, time.perf_counter() - start)

    def compile(self, optimized: Optimized) -> list[Path]:
        return list(self._workers.map(self._compile, optimized.modules))

    def code_bytes(self, objects: list[Path]) -> int:
        sections = run_tool([self._tools.tool("llvm-size"), "-A", *objects]).stdout
        return sum(map(int, re.findall(r"^\.text\S*\s+(\d+)", sections, re.MULTILINE)))

    def link(self, subject: Subject, objects: list[Path]) -> Path:
        suffixes = {source.suffix for source in subject.sources}
        if frontend := OTHER_FRONTENDS.get(subject.sources[0].suffix):
            linker, libraries = frontend.link(self._tools, self._products)
        else:
            linker = require("c++" if ".cpp" in suffixes else "cc")
            lab_runtimes = [] if subject.folder else self._tools.runtime_objects
            libraries = [*map(str, lab_runtimes), "-lm", "-latomic"]
        return self._products.get(["link", linker], objects, ".exe", lambda output: run_tool([linker, *objects, *libraries, "-o", output]))

    def _emit(self, subject: Subject, source: Path) -> Path:
        frontend = OTHER_FRONTENDS.get(source.suffix)
        flags = [*subject.flags] if frontend else [*self._clang_flags, *subject.flags]

        def emit(output: Path) -> None:
            if frontend:
                frontend.emit(self._tools, source, flags, output)
            else:
                self._tools.emit_ir(Program(source.name, source), output, flags, subject.folder)

        return self._products.get(["emit", str(self._tools.version), subject.name, *flags], [source], ".ll", emit)

    def _optimize(self, module: Path, pipeline: Pipeline) -> Path:
        if pipeline.tool == "opt":
            recipe = [self._tools.tool("opt"), *pipeline.arguments]
            return self._products.get(recipe, [module], ".ll", lambda output: self._tools.optimize_with_opt(module, output, pipeline.arguments))
        # miniopt is what changes between runs, so it always runs, and the result is named by its text.
        with self._products.temporary(".ll") as result:
            self._tools.optimize(module, result, pipeline.arguments)
            return self._products.get(["miniopt"], [result], ".ll", lambda output: shutil.copyfile(result, output))

    def _compile(self, module: Path) -> Path:
        return self._products.get([self._tools.tool("llc")], [module], ".o", lambda output: self._tools.build_object(module, output, level=2))
