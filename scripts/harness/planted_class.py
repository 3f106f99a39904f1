"""Makes a class for the example lab: more tests, and submissions whose status on each test is known."""
import random
import shutil
from dataclasses import dataclass
from pathlib import Path

from .programs import ROOT

EXAMPLE = ROOT / "examples/mem2reg_lab"
VARIABLES, FUNCTIONS, BRANCHES = 6, 3, 4
# A fault that does not show on every test shows on this many.
FAULTY_TESTS = 2
# However slow the machine, what floods, forks or eats memory meets its own limit long before that of time.
LIMITS_FOR_ANY_MACHINE = "seconds = 4\ndisk_mib = 2\nprocesses = 16\n"


@dataclass(frozen=True)
class Fault:
    name: str
    status: str
    script: str  # It gets the test as $1.
    is_slow: bool = False  # It runs until a limit stops it.


FAULTS = [
    Fault("unbuildable", "build failed", "if"),
    Fault("segfault", "crashed", "kill -SEGV $$"),
    Fault("spinner", "timed out", "while :; do :; done", is_slow=True),
    Fault("undefined-name", "invalid", "miniopt -mem2reg \"$1\" | sed 's/ret i32 0/ret i32 %gone/'"),
    Fault("wrong-number", "wrong", "miniopt -mem2reg \"$1\" | sed 's/call void @putint(.*)/call void @putint(i32 -424242)/'"),
    Fault("lazy", "unchanged", 'cat "$1"'),
    Fault("half-done", "incomplete", "miniopt -mem2reg \"$1\" | sed 's/^entry:/& %left.over = alloca i32/'"),
    Fault("flood", "over limit", "yes", is_slow=True),
    Fault("forker", "over limit", "for i in $(seq 100); do setsid sleep 30 & done; wait", is_slow=True),
    Fault("glutton", "over limit", "dd if=/dev/zero of=/dev/null bs=1G", is_slow=True),
    Fault("sleeper", "timed out", "sleep 30", is_slow=True),
    Fault("endless-result", "timed out", "miniopt -mem2reg \"$1\" | sed 's/ret i32 0/br label %ever ever: br label %ever/'", is_slow=True),
    Fault("exception", "crashed", "echo 'IndexError: list index out of range' >&2; exit 1"),
    Fault("silent", "invalid", ":"),
    Fault("renamer", "unchanged", "miniopt \"$1\" | sed 's/%/%my./g; s/^[a-z0-9.]*:/my.&/'"),
]


def _assignment(rng: random.Random, name: str) -> list[str]:
    left, right, target = (rng.randrange(VARIABLES) for _ in range(3))
    return [f"  %{name}.left = load i32, ptr %v{left}", f"  %{name}.right = load i32, ptr %v{right}",
            f"  %{name} = {rng.choice(['add', 'sub', 'mul', 'xor'])} i32 %{name}.left, %{name}.right", f"  store i32 %{name}, ptr %v{target}"]


def _function(rng: random.Random, name: str) -> list[str]:
    """A counted loop around a chain of if-else, as a frontend writes it."""
    lines = [f"define i32 @{name}(i32 %rounds) {{", "entry:", "  %i = alloca i32", "  store i32 0, ptr %i"]
    for index in range(VARIABLES):
        lines += [f"  %v{index} = alloca i32", f"  store i32 {rng.randrange(1, 100)}, ptr %v{index}"]
    lines.append("  br label %if0")
    for index in range(BRANCHES):
        lines += [f"if{index}:", *_assignment(rng, f"tested{index}"), f"  %is{index} = icmp slt i32 %tested{index}, {rng.randrange(100)}",
                  f"  br i1 %is{index}, label %then{index}, label %else{index}"]
        for arm in ("then", "else"):
            lines += [f"{arm}{index}:", *_assignment(rng, f"{arm}{index}.value"), f"  br label %if{index + 1}"]
    return lines + [f"if{BRANCHES}:", "  %done = load i32, ptr %i", "  %next = add i32 %done, 1", "  store i32 %next, ptr %i",
                    "  %again = icmp slt i32 %next, %rounds", "  br i1 %again, label %if0, label %exit",
                    "exit:", *_assignment(rng, "result"), "  ret i32 %result", "}"]


def _program(rng: random.Random) -> str:
    lines = ["; CHECK: phi i32", "declare i32 @getint()", "declare void @putint(i32)"]
    calls = []
    for index in range(FUNCTIONS):
        lines += _function(rng, f"f{index}")
        calls += [f"  %r{index} = call i32 @f{index}(i32 %rounds)", f"  call void @putint(i32 %r{index})"]
    return "\n".join([*lines, "define i32 @main() {", "entry:", "  %rounds = call i32 @getint()", *calls, "  ret i32 0", "}\n"])


def write_lab(folder: Path, tests: int, rng: random.Random, is_for_any_machine: bool) -> list[str]:
    """Returns the names of the tests. Each has its name on its first line, for the submissions to go by."""
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("class", "grades"))
    if is_for_any_machine:
        lab = folder / "lab.toml"
        lab.write_text(lab.read_text().replace("seconds = 1\n", LIMITS_FOR_ANY_MACHINE))
    for index in range(len(list(folder.glob("tests/*.ll"))), tests):
        (folder / f"tests/random{index}.ll").write_text(_program(rng))
        (folder / f"tests/random{index}.short.in").write_text("1\n")
        (folder / f"tests/random{index}.long.in").write_text(f"{rng.randrange(100, 300)}\n")
    files = sorted(folder.glob("tests/*.ll"))
    for file in files:
        file.write_text(f"; {file.stem}\n{file.read_text()}")
    return [file.stem for file in files]


def _write_submission(folder: Path, fault: Fault | None, faulty_tests: list[str]) -> None:
    lines = [f"# {folder.name}"]
    if fault:
        lines += ['read -r _ name <"$1"', f"case $name in {'|'.join(faulty_tests)}) {fault.script}; exit;; esac"]
    folder.mkdir(parents=True)
    (folder / "mem2reg.sh").write_text("\n".join([*lines, 'exec miniopt -mem2reg "$1"\n']))


def write_class(folder: Path, size: int, tests: list[str], rng: random.Random, is_thorough: bool) -> dict[tuple[str, str], str]:
    """Returns the right status of each submission on each test. Each round has every fault once, and then ten right submissions.
    In the first round of a thorough class, the faults show on all tests."""
    one_round: list[Fault | None] = [*FAULTS, *[None] * 10]
    statuses = {}
    for index in range(size):
        fault = one_round[index % len(one_round)]
        name = f"{index:03}-{fault.name if fault else 'right'}"
        faulty_tests = []
        if fault and (fault.status == "build failed" or (is_thorough and index < len(one_round))):
            faulty_tests = tests
        elif fault:
            faulty_tests = rng.sample(tests, FAULTY_TESTS if is_thorough or not fault.is_slow else 1)
        _write_submission(folder / name, fault, faulty_tests)
        statuses.update({(name, test): fault.status if fault and test in faulty_tests else "passed" for test in tests})
    return statuses
