"""Checks every .sy, .c and .ll program in a folder, in three layers:
(1) IR is produced and the pipeline runs; (2) no scalar alloca is left;
(3) with --run, the program prints its .out file: its output, then its exit status."""
import argparse
import os
import re
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from .ir_text import scalar_allocas
from .process import Command, StepFailed, run_program
from .programs import ROOT, Program, find_programs, has_void_main, matches_expected
from .toolchain import RUNTIMES, Toolchain, add_tool_options

LAYERS = ("IR is produced and the pipeline runs", "no scalar alloca is left", "the program gives its expected output")


@dataclass
class Result:
    passed: list[bool | None] = field(default_factory=lambda: [False, False, False])  # None: nothing to check.
    messages: list[str] = field(default_factory=list)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="verify_mem2reg.sh", description=__doc__)
    parser.add_argument("--test-root", type=Path, default=ROOT / "test/programs", metavar="DIR", help="default: test/programs")
    parser.add_argument("--passes", default="mem2reg", metavar="LIST", help="the pipeline (default: %(default)s)")
    parser.add_argument("--strict-mem2reg", action="store_true", help="a scalar alloca is a failure, not a warning")
    parser.add_argument("--run", action="store_true", help="also run each program")
    parser.add_argument("--interpret", action="store_true", help="run it with miniopt --run, which needs no llc and finds undefined behaviour")
    parser.add_argument("--runtime", action="append", metavar="NAME",
                        help="sysy, cminus, or a .c, .ll, .o or .a file; may repeat (default: both names)")
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help="for each program's run (default: %(default)s)")
    parser.add_argument("--debug", action="store_true", help="list every program, and keep the files made along the way")
    add_tool_options(parser)
    options = parser.parse_args()
    options.run |= options.interpret
    return options


def check_run(program: Program, optimized: Path, tools: Toolchain, options: argparse.Namespace, result: Result) -> None:
    expected = program.sibling(".out")
    if expected is None:
        result.passed[2] = None
        result.messages.append("note: not run, since it has no .out file")
        return
    command: Command = [tools.miniopt, "--run", optimized] if options.interpret else [tools.build_executable(optimized, program)]
    outcome = run_program(command, program.stdin, options.timeout, optimized.parent)
    result.passed[2] = matches_expected(outcome, expected, has_void_main(optimized))
    if not result.passed[2]:
        result.messages.append(f"error: does not match {expected.name}: {outcome.describe()}")
        if options.interpret:
            result.messages += outcome.stderr.decode(errors="replace").splitlines()


def reasons_for(allocas: list[str], optimized: Path, tools: Toolchain) -> list[str]:
    """What mem2reg says when it is shown the result."""
    remarks = tools.optimize(optimized, optimized.with_suffix(".again"), ["-mem2reg", "-pass-remarks-missed=mem2reg"])
    reasons = re.findall(r"missed: (%.*?) (stays in memory: .*) \[mem2reg in (.*?)(?: at .*)?\]$", remarks, re.MULTILINE)
    explained = {name for name, _, _ in reasons}
    return ([f"note: in {function}, {name} {reason}" for name, reason, function in reasons if name in allocas]
            + [f"note: mem2reg could promote {name}, but does not run late enough in this pipeline" for name in allocas if name not in explained])


def check(program: Program, folder: Path, tools: Toolchain, options: argparse.Namespace) -> Result:
    result = Result()
    folder.mkdir()
    original, optimized = folder / "original.ll", folder / "optimized.ll"
    try:
        tools.emit_ir(program, original, ["-fno-discard-value-names"])
        tools.optimize(original, optimized, [f"-passes={options.passes}"])
        result.passed[0] = True
        left = scalar_allocas(optimized)
        result.passed[1] = not left
        if left:
            result.messages.append(f"{'error' if options.strict_mem2reg else 'warning'}: scalar allocas are left: {', '.join(left)}")
            if options.strict_mem2reg:
                result.messages += reasons_for(left, optimized, tools)
        if options.run:
            check_run(program, optimized, tools, options, result)
    except StepFailed as failure:
        result.messages.append(f"error: {failure}")
    if options.debug:
        result.messages.append(f"files: {shlex.quote(str(folder))}")
    return result


def check_all(programs: list[Program], scratch: Path, options: argparse.Namespace) -> bool:
    runtimes = [RUNTIMES.get(name) or Path(name).resolve() for name in options.runtime or RUNTIMES]
    tools = Toolchain(options.llvm_version, options.miniopt, scratch, runtimes)
    if options.run and not options.interpret:
        tools.build_runtime()
    results = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        futures = [pool.submit(check, program, scratch / str(index), tools, options) for index, program in enumerate(programs)]
        for program, future in zip(programs, futures):
            results.append(future.result())
            for message in results[-1].messages:
                print(f"{program.name}: {message}", flush=True)

    succeeded = True
    for layer, title in enumerate(LAYERS[:3 if options.run else 2]):
        verdicts = [result.passed[layer] for result in results if result.passed[layer] is not None]
        print(f"({layer + 1}) {title}: {verdicts.count(True)} / {len(verdicts)}")
        succeeded &= (bool(verdicts) and all(verdicts)) or (layer == 1 and not options.strict_mem2reg)
    return succeeded


def main() -> int:
    options = parse_options()
    programs = find_programs(options.test_root, (".sy", ".c", ".ll"))
    if not programs:
        print(f"error: no .sy, .c or .ll program under {options.test_root}; name a folder with --test-root", file=sys.stderr)
        return 2
    try:
        if options.debug:
            return 0 if check_all(programs, Path(tempfile.mkdtemp(prefix="miniopt-")), options) else 1
        with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch:
            return 0 if check_all(programs, Path(scratch), options) else 1
    except StepFailed as failure:
        print(f"error: cannot build the runtime: {failure}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
