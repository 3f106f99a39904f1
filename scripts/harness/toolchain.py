"""One version of LLVM's tools for one target, and miniopt."""
import argparse
import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from .process import StepFailed, run_tool
from .programs import ROOT, Program
from .targets import HOST, Target

DEFAULT_LLVM = 22
RUNTIMES = {"sysy": ROOT / "runtime/sysy.c", "cminus": ROOT / "runtime/cminus.c"}

# Test suites hold much old C, which recent clang rejects unless told otherwise.
C_FLAGS = ["-std=gnu17", "-fcommon", "-Wno-implicit-int", "-Wno-implicit-function-declaration", "-Wno-int-conversion",
           "-Wno-incompatible-pointer-types", "-Wno-incompatible-function-pointer-types", "-Wno-return-type"]
SYSY_FLAGS = ["-x", "c", "-std=gnu99", "-include", str(ROOT / "runtime/sysy.h"), "-Xclang", "-cl-single-precision-constant",
              "-ffp-contract=off", "-fno-builtin", "-Wno-incompatible-pointer-types"]
LANGUAGE_FLAGS = {".c": C_FLAGS, ".sy": SYSY_FLAGS, ".cpp": ["-std=gnu++17"]}


def front_end_flags(level: int) -> list[str]:
    """For what clang hands to its optimizer at that level, which has alias and lifetime information that -O0 lacks."""
    return [f"-O{level}", "-Xclang", "-disable-llvm-passes"] if level else []


def _program(name: str) -> Path:
    """Path would drop the ./ that tells a file here from a program on PATH."""
    return Path(os.path.abspath(name) if "/" in name else name)


def add_miniopt_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--miniopt", type=_program, default=os.environ.get("MINIOPT", str(ROOT / "build/bin/miniopt")),
                        metavar="PATH", help="the miniopt to use (default: $MINIOPT, or the one built or installed with this script)")


def add_tool_options(parser: argparse.ArgumentParser) -> None:
    add_miniopt_option(parser)
    parser.add_argument("--llvm-version", type=int, default=DEFAULT_LLVM, metavar="N",
                        help="use clang-N, opt-N and llc-N (default: %(default)s)")


def require(tool: str | Path) -> str:
    path = shutil.which(tool)
    if path is None:
        print(f"error: cannot find {tool}; scripts/install-dependencies --tests installs the tools, "
              "and scripts/build builds miniopt", file=sys.stderr)
        sys.exit(2)
    return os.path.abspath(path)


class Toolchain:
    def __init__(self, version: int, miniopt: Path, scratch: Path, runtimes: Sequence[Path] = tuple(RUNTIMES.values()), target: Target = HOST):
        self.version = version
        self.target = target
        self._miniopt = miniopt
        self._scratch = scratch
        self._runtimes = runtimes
        self.runtime_objects: list[Path] = []

    def tool(self, name: str) -> str:
        return require(f"{name}-{self.version}")

    @property
    def miniopt(self) -> str:
        return require(self._miniopt)

    def build_runtime(self) -> None:
        """Call this once, before `build_executable`."""
        for index, source in enumerate(self._runtimes):
            built = source
            if source.suffix in (".c", ".ll"):
                built = self._scratch / f"runtime-{self.version}-{self.target.name}-{index}.o"
                run_tool([self.tool("clang"), *self.target.clang_flags, "-O2", "-w", "-fPIC", "-c", source, "-o", built])
            self.runtime_objects.append(built)

    def emit_ir(self, program: Program, output: Path, flags: Sequence[str] = (), cwd: Path | None = None) -> None:
        if program.source.suffix == ".ll":
            shutil.copyfile(program.source, output)
            return
        run_tool([self.tool("clang"), *self.target.clang_flags, "-S", "-emit-llvm", "-O0", "-w", *LANGUAGE_FLAGS[program.source.suffix],
                  *program.flags, *flags, program.source, "-o", output], cwd=cwd)

    def optimize(self, ir: Path, output: Path, arguments: Sequence[str]) -> str:
        """Returns miniopt's messages."""
        return run_tool([self.miniopt, *arguments, ir, "-o", output]).stderr

    def optimize_with_opt(self, ir: Path, output: Path, arguments: Sequence[str]) -> None:
        unblock_for_opt(ir, output)
        run_tool([self.tool("opt"), "-S", *arguments, output, "-o", output])

    def verify(self, ir: Path) -> None:
        # LLVM only warns about broken debug information.
        if messages := run_tool([self.tool("opt"), "-passes=verify", "-disable-output", ir]).stderr:
            raise StepFailed(f"opt complains: {messages[:1500]}")

    def build_object(self, ir: Path, output: Path, level: int, flags: Sequence[str] = ()) -> None:
        machine = [f"-mtriple={self.target.triple}", *self.target.llc_flags] if self.target.triple else []
        run_tool([self.tool("llc"), f"-O{level}", *machine, *flags, "-relocation-model=pic", "-filetype=obj", ir, "-o", output])

    def build_executable(self, ir: Path, program: Program, level: int = 0) -> Path:
        self.build_object(ir, ir.with_suffix(".o"), level, program.llc_flags)
        libraries = ["-lstdc++"] if program.source.suffix == ".cpp" else []
        executable = ir.with_suffix(".exe")
        run_tool([*self._link_command(), ir.with_suffix(".o"), *self.runtime_objects, *libraries, "-lm", "-latomic", "-o", executable])
        return executable

    def _link_command(self) -> list[str]:
        if not self.target.triple:
            return [require("cc")]
        # Statically, so that the emulator needs none of the target's files.
        return [require(f"clang-{DEFAULT_LLVM}"), *self.target.clang_flags, f"-fuse-ld={self.target.linker}", "-static"]

    def command_to_run(self, executable: str) -> list[str]:
        return [require(self.target.emulator), executable] if self.target.emulator else [executable]


def unblock_for_opt(ir: Path, output: Path) -> None:
    """Removes what miniopt removes by itself; with `optnone noinline` left in, opt does next to nothing."""
    def unblock(line: re.Match[bytes]) -> bytes:
        return line[0].replace(b" optnone", b"").replace(b" noinline", b"")
    output.write_bytes(re.sub(rb"^attributes #.* optnone.*$", unblock, ir.read_bytes(), flags=re.MULTILINE))
