"""Measures miniopt side by side with LLVM. Compare ratios from one run: machines are noisy."""
import argparse
import sys
import tempfile
from pathlib import Path

from ..process import StepFailed
from ..toolchain import Toolchain, add_tool_options
from . import cores, interpreter, library, results, scale, speed

COMMANDS = {"speed": speed, "cores": cores, "results": results, "scale": scale, "interpreter": interpreter, "library": library}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    commands = parser.add_subparsers(dest="command")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_options(command)
        add_tool_options(command)
    options = parser.parse_args(sys.argv[1:] or ["speed"])
    with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch:
        try:
            COMMANDS[options.command].run(options, Toolchain(options.llvm_version, options.miniopt, Path(scratch)), Path(scratch))
        except StepFailed as failure:
            print(f"error: {failure}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
