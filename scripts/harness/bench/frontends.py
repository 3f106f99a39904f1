"""What compilers other than clang hand to their optimizer, and how the result is linked."""
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..process import run_tool
from ..toolchain import Toolchain, require
from .products import Products


@dataclass(frozen=True)
class Frontend:
    """`emit` gets the source, more flags and the output. `link` gives the command that objects are added to, and what follows them."""
    emit: Callable[[Toolchain, Path, Sequence[str], Path], None]
    link: Callable[[Toolchain, Products], tuple[str, list[str]]]


def rustc() -> str:
    # Debian's comes first, so that the figures do not depend on what rustup has chosen.
    return shutil.which("/usr/bin/rustc") or require("rustc")


def emit_rust(_: Toolchain, source: Path, flags: Sequence[str], output: Path) -> None:
    run_tool([rustc(), "--edition", "2021", "--emit=llvm-ir", "-C", "codegen-units=1", "-C", "opt-level=2",
              "-C", "no-prepopulate-passes", *flags, source, "-o", output])


def link_rust(_: Toolchain, products: Products) -> tuple[str, list[str]]:
    def build_empty_crate(output: Path) -> None:
        run_tool([rustc(), "--crate-type", "staticlib", "--crate-name", "runtime", "-O", "/dev/null", "-o", output])

    standard_library = products.get(["rust runtime"], [Path(rustc())], ".a", build_empty_crate)
    return require("cc"), [str(standard_library), "-Wl,--gc-sections,--strip-debug", "-lm"]


def emit_zig(_: Toolchain, source: Path, flags: Sequence[str], output: Path) -> None:
    run_tool([require("zig"), "build-obj", "-O", "ReleaseFast", "-lc", "-fPIC", "-mcpu=x86_64", "-fstrip", "-fno-emit-bin",
              f"--verbose-llvm-ir={output}", *flags, source], cwd=output.parent)


def link_zig(_: Toolchain, __: Products) -> tuple[str, list[str]]:
    return require("cc"), ["-lm"]


def emit_d(_: Toolchain, source: Path, flags: Sequence[str], output: Path) -> None:
    run_tool([require("ldc2"), "-O0", "-release", "--output-ll", *flags, source, f"-of={output}"])


def link_d(_: Toolchain, __: Products) -> tuple[str, list[str]]:
    return require("cc"), ["-lphobos2-ldc-shared", "-ldruntime-ldc-shared", "-lm"]


def emit_fortran(tools: Toolchain, source: Path, flags: Sequence[str], output: Path) -> None:
    # flang cannot turn LLVM's passes off, but it can print the module before the first.
    dump = ["-mllvm", "-print-before=annotation2metadata", "-mllvm", "-print-module-scope"]
    command = [tools.tool("flang"), "-O2", "-w", "-S", "-emit-llvm", *dump, *flags, str(source), "-o", "/dev/null"]
    output.write_text(run_tool(command, cwd=output.parent).stderr)


def link_fortran(tools: Toolchain, _: Products) -> tuple[str, list[str]]:
    return tools.tool("flang"), []


OTHER_FRONTENDS = {
    ".rs": Frontend(emit_rust, link_rust),
    ".zig": Frontend(emit_zig, link_zig),
    ".d": Frontend(emit_d, link_d),
    ".f90": Frontend(emit_fortran, link_fortran),
}
