"""Usage: run_console_blocks.py PAGE.md BIN_DIR
Runs the page's `console` blocks in a copy of the checkout. Each line shown under a command must be printed by it,
in that order, and `...` stands for any text. A command must succeed, unless what it shows is an error or a refutation."""
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def commands_in(page):
    for block in re.findall(r"^```console\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        for piece in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *shown = re.split(r"(?<!\\)\n", piece.rstrip("\n"))
            yield command, shown


def check(command, shown, folder, environment):
    result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, env=environment, text=True,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if (result.returncode != 0) != any("error:" in line or ": wrong:" in line for line in shown):
        sys.exit(f"$ {command}\n{result.stdout}\nexited with {result.returncode}")
    printed = iter(result.stdout.splitlines())
    for line in filter(lambda line: line != "...", shown):
        pattern = ".*".join(map(re.escape, line.split("...")))
        if not any(re.fullmatch(pattern, candidate) for candidate in printed):
            sys.exit(f"$ {command}\n{result.stdout}\ndid not print: {line}")


def main():
    page = Path(sys.argv[1]).read_text()
    commands = list(commands_in(page))
    assert commands, "the page has no console block"
    for path, listing in re.findall(r"^<!-- (\S+) -->\n```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        assert (ROOT / path).read_text() == listing, f"the listing of {path} is out of date"
    environment = {**os.environ, "PATH": os.pathsep.join([sys.argv[2], "/usr/lib/llvm-22/bin", os.environ["PATH"]])}
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(ROOT, Path(scratch) / "miniopt", ignore=lambda where, names: [
            name for name in names if Path(where) == ROOT and name.startswith(("build", "."))])
        # The reader has a build already, so that scripts/build compiles only what has changed.
        quick_build = [sys.executable, ROOT / "test/docs/quick_build.py", ROOT, Path(sys.argv[2]).resolve().parent]
        (folder / "scripts/build").write_text(f"#!/bin/sh\nexec {shlex.join(map(str, quick_build))}\n")
        for command, shown in commands:
            check(command, shown, folder, environment)


main()
