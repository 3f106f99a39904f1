"""Checks that miniopt reads and prints what clang emits without changing it: `opt -S` prints the same text
for input and output, and a second trip changes no byte. With --pipeline or --convert, the result of that
must satisfy LLVM's verifier too."""
import argparse
import difflib
import itertools
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .process import StepFailed
from .programs import Program
from .toolchain import Toolchain, add_tool_options

LAST_TYPED_VERSION = 14


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="roundtrip", description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path, metavar="FILE", help="a C or C++ file")
    parser.add_argument("--clang", type=int, nargs="+", default=[14, 16, 19, 22], metavar="N", help="default: 14 16 19 22")
    parser.add_argument("--cflags", action="append", type=shlex.split, metavar="FLAGS",
                        help="one way to compile; may repeat (default: -O0 and -O2, each with and without -g)")
    parser.add_argument("--target", action="append", metavar="TRIPLE", help="may repeat (default: this machine's)")
    parser.add_argument("--pipeline", action="append", type=shlex.split, default=[], metavar="OPTIONS", help="miniopt's options; may repeat")
    parser.add_argument("--convert", action="store_true", help="also convert to the other pointer style")
    add_tool_options(parser)
    return parser.parse_args()


def printed_by_opt(tools: Toolchain, ir: Path) -> list[str]:
    # Through standard input, so that the file's name is not part of the text.
    with open(ir, "rb") as source:
        result = subprocess.run([tools.tool("opt"), "-S"], stdin=source, capture_output=True, text=True, errors="replace")
    if result.returncode != 0 or result.stderr:
        raise StepFailed(f"opt complains about {ir.name}: {result.stderr[:1500]}")
    return result.stdout.splitlines()


def check(source: Path, version: int, flags: list[str], options: argparse.Namespace, folder: Path) -> None:
    tools = Toolchain(version, options.miniopt, folder)
    original, once, twice = folder / "original.ll", folder / "once.ll", folder / "twice.ll"
    tools.emit_ir(Program(source.name, source), original, flags)
    if messages := tools.optimize(original, once, ["--strict"]):
        raise StepFailed(messages[:1500])
    before, after = printed_by_opt(tools, original), printed_by_opt(tools, once)
    if before != after:
        first = next((index for index, pair in enumerate(zip(before, after)) if pair[0] != pair[1]), 0)
        raise StepFailed("the module changed:\n" + "\n".join(difflib.unified_diff(before[first:first + 3], after[first:first + 3], lineterm="")))
    tools.optimize(once, twice, [])
    if once.read_bytes() != twice.read_bytes():
        raise StepFailed("a second trip changed the text")
    for pipeline in options.pipeline:
        tools.optimize(original, twice, pipeline)
        tools.verify(twice)
    if options.convert:
        is_typed = version <= LAST_TYPED_VERSION
        tools.optimize(original, twice, ["--pointers=opaque" if is_typed else "--pointers=typed"])
        Toolchain(options.llvm_version if is_typed else LAST_TYPED_VERSION, options.miniopt, folder).verify(twice)


def report(case: tuple[Path, int, list[str], str | None], options: argparse.Namespace) -> bool:
    source, version, flags, target = case
    flags = [*flags, *([f"--target={target}"] if target else [])]
    with tempfile.TemporaryDirectory(prefix="miniopt-") as folder:
        try:
            check(source, version, flags, options, Path(folder))
        except StepFailed as failure:
            print(f"{source.name}, clang-{version} {shlex.join(flags)}: {failure}", flush=True)
            return False
    return True


def main() -> int:
    options = parse_options()
    flag_sets = options.cflags or [["-O0"], ["-O0", "-g"], ["-O2"], ["-O2", "-g"]]
    cases = list(itertools.product(options.sources, options.clang, flag_sets, options.target or [None]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(lambda case: report(case, options), cases))
    print(f"round trips: {passed} / {len(cases)}")
    return 0 if passed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
