"""Usage: test_released.py BIN [FILE.cases]...

Uses everything that has been released, with the programs in the folder BIN. In a .cases file, a case is a line
`$ COMMAND`, and any lines `> MORE` that continue it. bash runs it in a new folder, with the files of `inputs` and the
functions of helpers.bash. The indented lines below it say what must hold of its output, which includes standard error:

    status N            the exit status, which is otherwise 0
    shows REGEX         the output has this
    lacks REGEX         the output does not have this
    field PATH REGEX    the last line is JSON, and has such a value at a path such as passes.0.ms
    equals COMMAND      the output is the same as that of this command

Words in [[brackets]] must matter: the command runs again without them, and then some line must not hold.
If the case has no such lines, the two outputs must differ."""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
MARKED = re.compile(r"\[\[(.*?)\]\]")
SHOWN_CHARACTERS = 1500  # Enough for a message, without flooding the log with a whole module.


@dataclass
class Case:
    place: str
    command: str
    expectations: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str


def read_cases(path: Path) -> list[Case]:
    cases: list[Case] = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if line.startswith("$ "):
            cases.append(Case(f"{path.name}:{number}", line[2:]))
        elif line.startswith("> "):
            cases[-1].command += line[1:]
        elif line.strip() and not line.startswith("#"):
            kind, argument = line.split(maxsplit=1)
            cases[-1].expectations.append((kind, argument))
    return cases


def value_at(path: str, output: str) -> str:
    """As JSON. Empty if there is no such value."""
    try:
        value = json.loads(output.splitlines()[-1])
        for key in path.split("."):
            value = value[int(key) if key.isdigit() else key]
    except (ValueError, LookupError, TypeError):
        return ""
    return json.dumps(value)


class Judge:
    def __init__(self, programs: Path, inputs: Path):
        self._inputs = inputs
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("MINIOPT", "NO_COLOR"))}
        self._environment = inherited | {
            "PATH": f"{programs}:{os.environ['PATH']}", "ROOT": str(HERE.parents[1]), "BASH_ENV": str(HERE / "helpers.bash")}

    def run(self, command: str) -> Outcome:
        with tempfile.TemporaryDirectory(prefix="miniopt-") as folder:
            shutil.copytree(self._inputs, folder, dirs_exist_ok=True, copy_function=os.link)
            result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, env=self._environment, text=True,
                                    errors="replace", stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            calls = Path(folder, "calls")
            return Outcome(result.returncode, (calls.read_text() if calls.exists() else "") + result.stdout)

    def holds(self, kind: str, argument: str, outcome: Outcome) -> bool:
        match kind:
            case "status":
                return outcome.status == int(argument)
            case "shows":
                return re.search(argument, outcome.output, re.MULTILINE) is not None
            case "lacks":
                return not self.holds("shows", argument, outcome)
            case "field":
                path, pattern = argument.split(maxsplit=1)
                return re.fullmatch(pattern, value_at(path, outcome.output)) is not None
            case "equals":
                return outcome == self.run(argument)
        raise ValueError(f"there is no expectation '{kind}'")

    def unmet(self, case: Case, outcome: Outcome) -> list[str]:
        has_status = any(kind == "status" for kind, _ in case.expectations)
        expectations = case.expectations if has_status else [("status", "0"), *case.expectations]
        return [f"{kind} {argument}" for kind, argument in expectations if not self.holds(kind, argument, outcome)]

    def fault_of(self, case: Case) -> str | None:
        marks = list(MARKED.finditer(case.command))
        if not marks and not case.expectations:
            return "the case expects nothing"
        outcome = self.run(MARKED.sub(r"\1", case.command))
        if unmet := self.unmet(case, outcome):
            return f"expected: {'; '.join(unmet)}\ngot status {outcome.status}, and:\n{outcome.output[:SHOWN_CHARACTERS]}"
        for mark in marks:
            without = self.run(MARKED.sub(r"\1", case.command[:mark.start()] + case.command[mark.end():]))
            matters = bool(self.unmet(case, without)) if case.expectations else without != outcome
            if not matters:
                return f"'{mark[1]}' has no effect"
        return None


def main() -> int:
    paths = [Path(name) for name in sys.argv[2:]] or sorted(HERE.glob("*.cases"), reverse=True)  # The scripts take longest.
    cases = [case for path in paths for case in read_cases(path)]
    with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        inputs = Path(shutil.copytree(HERE / "inputs", Path(scratch, "inputs")))
        subprocess.run(["clang-22", "--target=x86_64-linux-gnu", "-O2", "-Xclang", "-disable-llvm-passes", "-fno-strict-aliasing",
                        "-Xclang", "-disable-lifetime-markers", "-S", "-emit-llvm", "passes.c"], cwd=inputs, check=True)
        faults = list(pool.map(Judge(Path(sys.argv[1]).resolve(), inputs).fault_of, cases))
    for case, fault in zip(cases, faults):
        if fault:
            print(f"{case.place}: FAILED: {case.command}\n{fault}\n")
    print(f"{faults.count(None)} of {len(cases)} cases pass")
    return 0 if cases and not any(faults) else 1


if __name__ == "__main__":
    sys.exit(main())
