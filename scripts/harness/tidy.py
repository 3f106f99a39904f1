"""Runs clang-tidy on many files at a time.

Most of its time on one file goes to indexing the headers. So files with the same flags are pasted into one unit,
where each is still part of the main file, as some checks need. A unit that is not clean is halved until the files
stand alone: only their messages count, since pasting may itself cause an error."""
import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .programs import ROOT
from .toolchain import require

MOST_FILES_IN_UNIT = 16
# The name that an unindented line declares. A miss costs only time.
DECLARED_NAME = re.compile(r"^(?!namespace|template)[a-zA-Z\[][^(=\n]*?(?<!:)\b(\w+)(?:\(| =| \{|\[| : )", re.MULTILINE)


@dataclass(frozen=True)
class File:
    path: Path
    flags: tuple[str, ...]
    names: frozenset[str]


def flags_of(command: str) -> tuple[str, ...]:
    """CMake writes the compiler, the flags, and then -o OBJECT -c SOURCE."""
    words = shlex.split(command)
    return tuple(words[1:words.index("-o")])


def precompile(entry: dict[str, str]) -> None:
    """Ninja would first build the libraries that the header's own library depends on."""
    subprocess.run(shlex.split(entry["command"]), cwd=entry["directory"], check=True)


def make_units(files: Sequence[File]) -> list[list[File]]:
    """Files that declare the same name for themselves are kept apart."""
    units: list[list[File]] = []
    for file in files:
        for unit in units:
            if len(unit) < MOST_FILES_IN_UNIT and all(other.flags == file.flags and not other.names & file.names for other in unit):
                unit.append(file)
                break
        else:
            units.append([file])
    return units


def paste(unit: Sequence[File]) -> str:
    """Leaves out what an earlier file has included, so that a repeated #include is one that a file repeats."""
    lines: list[str] = []
    for file in unit:
        included = {line for line in lines if line.startswith("#include")}
        own = file.path.read_text().splitlines()
        lines += (line for line in own if line not in included or own.count(line) > 1)
    return "\n".join(lines) + "\n"


def tidy(path: Path, flags: Sequence[str]) -> str:
    """Returns the messages, which are empty if the file is clean."""
    command = [require("clang-tidy-22"), "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(path), "--", *flags]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return "" if result.returncode == 0 else f"{result.stdout}clang-tidy fails on {path}\n"


def tidy_unit(unit: Sequence[File]) -> str:
    if len(unit) == 1:
        return tidy(unit[0].path, unit[0].flags)
    with tempfile.TemporaryDirectory(prefix="miniopt-") as folder:
        pasted = Path(folder, "unit.cpp")
        pasted.write_text(paste(unit))
        if not tidy(pasted, [*unit[0].flags, *(f"-iquote{file.path.parent}" for file in unit)]):
            return ""
    half = len(unit) // 2
    return tidy_unit(unit[:half]) + tidy_unit(unit[half:])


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
    files = [File(path, flags[path], frozenset(DECLARED_NAME.findall(path.read_text()))) for path in paths]

    units = sorted(make_units(files), key=len, reverse=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(precompile, (entry for entry in entries if "cmake_pch" in entry["file"])))
        messages = "".join(pool.map(tidy_unit, units))
    print(messages, end="")
    return 1 if messages else 0


if __name__ == "__main__":
    sys.exit(main())
