"""The inputs and pipelines on which the optimizer's own time is measured."""
import re
from dataclasses import dataclass
from pathlib import Path

from ..programs import ROOT, Program
from ..toolchain import Toolchain, front_end_flags, unblock_for_opt
from .frontends import OTHER_FRONTENDS

DUKTAPE = Path("/usr/share/duktape/duktape.c")
# Runs of a few milliseconds are repeated this many times more.
SHORT_RUN_FACTOR = 10
SHORT_INPUT_BYTES = 100_000


@dataclass(frozen=True)
class Work:
    source: Path
    passes: str
    cflags: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    clang_level: int = 0

    @property
    def name(self) -> str:
        origin = [f"from -O{self.clang_level}"] if self.clang_level else []
        return " ".join([self.source.name, *origin, *self.cflags, self.passes.removeprefix("default<").removesuffix(">"), *self.options])

    def emit(self, tools: Toolchain, output: Path) -> None:
        if frontend := OTHER_FRONTENDS.get(self.source.suffix):
            frontend.emit(tools, self.source, self.cflags, output)
            return
        tools.emit_ir(Program(self.source.name, self.source), output, [*front_end_flags(self.clang_level), *self.cflags])
        if not self.clang_level:
            unblock_for_opt(output, output)


O2 = "default<O2>"
ONE_THREAD = ("-j1",)
WORKS = [
    Work(ROOT / "examples/five_lines.ll", "mem2reg"),
    Work(DUKTAPE, "mem2reg"),
    Work(DUKTAPE, "mem2reg", cflags=("-g",)),
    Work(DUKTAPE, "default<O1>"),
    Work(DUKTAPE, O2),
    Work(DUKTAPE, O2, options=ONE_THREAD),
    Work(DUKTAPE, "default<O3>"),
    Work(ROOT / "test/real/stb_image.c", O2),
    Work(ROOT / "test/real/json.cpp", O2),
    Work(ROOT / "test/real/json.cpp", O2, options=ONE_THREAD, clang_level=2),
    Work(ROOT / "test/speed/large.cpp", O2, clang_level=2),
    Work(ROOT / "test/speed/large.cpp", O2, options=ONE_THREAD, clang_level=2),
    Work(ROOT / "test/kernels/rust/range_btree.rs", O2, options=ONE_THREAD),
    Work(ROOT / "test/kernels/rust/sort_dedup.rs", O2, options=ONE_THREAD),
    Work(ROOT / "test/kernels/fortran/heat_stencil.f90", O2, options=ONE_THREAD),
    Work(ROOT / "test/kernels/fortran/mesh_assembly.f90", O2, options=ONE_THREAD),
    Work(ROOT / "examples/hundred_lines.sy", O2),
]


def works_matching(pattern: str) -> list[Work]:
    return [work for work in WORKS if re.search(pattern, work.name)]


def rounds_for(ir: Path, runs: int) -> int:
    return runs * (SHORT_RUN_FACTOR if ir.stat().st_size < SHORT_INPUT_BYTES else 1)
