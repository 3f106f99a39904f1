"""Runs clang-tidy on many files at a time.

Most of its time on one file goes to indexing the headers. So files with the same flags are pasted into one unit,
where each is still part of the main file, as some checks need. A unit that is not clean is halved until the files
stand alone: only their messages count, since pasting may itself cause an error."""
import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .programs import ROOT
from .toolchain import require
from .units import make_units


def flags_of(command: str) -> tuple[str, ...]:
    """CMake writes the compiler, the flags, and then -o OBJECT -c SOURCE."""
    words = shlex.split(command)
    return tuple(words[1:words.index("-o")])


def precompile(entry: dict[str, str]) -> None:
    """Ninja would first build the libraries that the header's own library depends on."""
    subprocess.run(shlex.split(entry["command"]), cwd=entry["directory"], check=True)


def paste(unit: Sequence[Path]) -> str:
    """Leaves out what an earlier file has included, so that a repeated #include is one that a file repeats."""
    lines: list[str] = []
    for path in unit:
        included = {line for line in lines if line.startswith("#include")}
        own = path.read_text().splitlines()
        lines += (line for line in own if line not in included or own.count(line) > 1)
    return "\n".join(lines) + "\n"


def tidy(path: Path, flags: Sequence[str]) -> str:
    """Returns the messages, which are empty if the file is clean."""
    command = [require("clang-tidy-22"), "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(path), "--", *flags]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return "" if result.returncode == 0 else f"{result.stdout}clang-tidy fails on {path}\n"


def tidy_unit(unit: Sequence[Path], flags: Sequence[str]) -> str:
    if len(unit) == 1:
        return tidy(unit[0], flags)
    with tempfile.TemporaryDirectory(prefix="miniopt-") as folder:
        pasted = Path(folder, "unit.cpp")
        pasted.write_text(paste(unit))
        if not tidy(pasted, [*flags, *(f"-iquote{path.parent}" for path in unit)]):
            return ""
    half = len(unit) // 2
    return tidy_unit(unit[:half], flags) + tidy_unit(unit[half:], flags)


def main() -> int:
    parser = argparse.ArgumentParser(prog="tidy", description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    entries = json.loads((options.build / "compile_commands.json").read_text())
    flags = {Path(entry["file"]).resolve(): flags_of(entry["command"]) for entry in entries}
    paths = [path.resolve() for path in options.files]
    if unbuilt := [str(path) for path in paths if path not in flags]:
        parser.error(f"no target builds {', '.join(unbuilt)}")

    paths_by_flags: dict[tuple[str, ...], list[Path]] = {}
    for path in paths:
        paths_by_flags.setdefault(flags[path], []).append(path)
    units = sorted((unit for alike in paths_by_flags.values() for unit in make_units(alike)), key=len, reverse=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(precompile, (entry for entry in entries if "cmake_pch" in entry["file"])))
        messages = "".join(pool.map(tidy_unit, units, (flags[unit[0]] for unit in units)))
    print(messages, end="")
    return 1 if messages else 0


if __name__ == "__main__":
    sys.exit(main())
