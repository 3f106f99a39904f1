"""Usage: quick_build.py CHECKOUT BUILD
Stands in for scripts/build in a changed copy of the checkout, which is the current folder. It compiles the sources
that differ, as the copy's own CMake files say, and takes the rest from the libraries of the checkout's build."""
import filecmp
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

MAIN = Path("tools/miniopt/main.cpp")


def configure_like(build):
    settings = re.findall(r"^(?:CMAKE_CXX_COMPILER|CMAKE_BUILD_TYPE|MINIOPT_SANITIZE):.*", (build / "CMakeCache.txt").read_text(), re.MULTILINE)
    subprocess.run(["cmake", "-B", "build", "-G", "Ninja", "-DMINIOPT_LTO=OFF", "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON",
                    *(f"-D{setting}" for setting in settings)], check=True)


def compile_changes(checkout):
    entries = json.loads(Path("build/compile_commands.json").read_text())
    # Two programs have the same main.cpp.
    for entry in {entry["file"]: entry for entry in entries}.values():
        source = Path(entry["file"]).relative_to(Path.cwd())
        is_generated = source.parts[0] == "build"
        if is_generated or (source != MAIN and (checkout / source).exists() and filecmp.cmp(source, checkout / source)):
            continue
        command = shlex.split(entry["command"])
        output = Path(entry["directory"], command[command.index("-o") + 1])
        output.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(command, cwd=entry["directory"], check=True)
        yield output


def link(objects, build):
    """As miniopt-faulty is linked, which is quick. Of two definitions the linker takes the first, which is the changed one."""
    commands = subprocess.check_output(["ninja", "-C", build, "-t", "commands", "miniopt-faulty"], text=True)
    compiler, *arguments = (word for word in shlex.split(commands.splitlines()[-1]) if word not in (":", "&&") and not word.endswith(".o"))
    arguments[arguments.index("-o") + 1] = Path.cwd() / "build/bin/miniopt"
    subprocess.run([compiler, *objects, *arguments, "-Wl,--allow-multiple-definition"], cwd=build, check=True)


def main():
    checkout, build = map(Path, sys.argv[1:])
    configure_like(build)
    link(list(compile_changes(checkout)), build)


main()
