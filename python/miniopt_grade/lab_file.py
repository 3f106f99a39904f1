"""Reads and checks a lab file. Whatever one release accepts, all later ones must accept, with the same meaning."""
import glob
import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from .commands import PLACEHOLDER
from .files import short_names
from .ir_text import OPCODES
from .lab import Judging, Lab, Limits, Requirements, Scoring, Test
from .text import one_line
from .toml_table import Table, did_you_mean, read_table

FORMAT = 1
KEYS = ("format", "name", "build", "run", "frontend", "sandbox", "ignore", "reference", "llvm_version", "verifier", "runtime", "options",
        "prove", "cost", "cost_weights", "limits", "build_limits", "judge_limits", "require", "score", "tests")
TEST_KEYS = ("files", "weight", "inputs", "arguments", "hidden", "prove", "limits", "require")
PLACEHOLDERS = {
    "build": ("submission", "lab"),
    "run": ("submission", "source", "ir", "output", "lab"),
    "frontend": ("source", "output", "lab"),
    "verifier": ("output", "lab"),
    "sandbox": ("submission", "scratch", "lab"),
}

# Roomy for a compiler in Java on a lab's test, for a build against LLVM's headers, and for miniopt on a contest's test.
RUN_LIMITS = Limits(seconds=10, memory_mib=2048, disk_mib=64, processes=64)
BUILD_LIMITS = Limits(seconds=600, memory_mib=4096, disk_mib=2048, processes=256)
JUDGE_LIMITS = Limits(seconds=300, memory_mib=4096, disk_mib=256, processes=64)
# Beyond this, a limit no longer fits what the system takes.
LARGEST_LIMIT = 1e9
LLVM_VERSIONS = (7, 22)


def _command(table: Table, key: str) -> str:
    command = table.text(key).strip()
    for name in PLACEHOLDER.findall(command):
        if name not in PLACEHOLDERS[key]:
            raise table.error(key, f"'{key}' has no placeholder {{{name}}}; {did_you_mean(name, PLACEHOLDERS[key])}\n"
                                   f"hint: for braces that are meant as they stand, write {{ {name} }}")
    return command


def _words(table: Table, key: str, text: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(text.replace("\\\n", "")))
    except ValueError as error:
        raise table.error(key, f"'{key}' cannot be split into words: {error}") from None


def _files(table: Table, key: str, folder: Path) -> tuple[Path, ...]:
    found: list[Path] = []
    for pattern in table.texts(key):
        names = [pattern] if os.path.isfile(folder / pattern) else sorted(glob.glob(pattern, root_dir=folder, recursive=True))
        matches = [Path(os.path.normpath(folder / name)) for name in names if (folder / name).is_file()]
        if not matches:
            raise table.error(key, f"no file matches '{pattern}' in {folder}")
        found += matches
    return tuple(dict.fromkeys(found))


def _allow_fields(table: Table, kind: type) -> None:
    table.allow([field.name for field in fields(kind)], KEYS)


def _limits(table: Table, default: Limits) -> Limits:
    _allow_fields(table, Limits)
    return Limits(table.number("seconds", default.seconds, 0.01, LARGEST_LIMIT),
                  table.whole_number("memory_mib", default.memory_mib, 1, LARGEST_LIMIT),
                  table.whole_number("disk_mib", default.disk_mib, 1, LARGEST_LIMIT),
                  table.whole_number("processes", default.processes, 1, LARGEST_LIMIT))


def _opcodes(table: Table, key: str, default: tuple[str, ...]) -> tuple[str, ...]:
    opcodes = table.texts(key, default)
    for opcode in opcodes:
        if opcode not in OPCODES:
            raise table.error(key, f"'{opcode}' is no opcode; {did_you_mean(opcode, OPCODES)}")
    return opcodes


def _requirements(table: Table, default: Requirements) -> Requirements:
    _allow_fields(table, Requirements)
    return Requirements(table.flag("no_scalar_allocas", default.no_scalar_allocas), _opcodes(table, "opcodes", default.opcodes),
                        _opcodes(table, "forbidden_opcodes", default.forbidden_opcodes), table.flag("filecheck", default.filecheck))


def _scoring(table: Table) -> Scoring:
    _allow_fields(table, Scoring)
    scoring = Scoring(table.number("behaviour", 1), table.number("properties", 1), table.number("cost", 1),
                      table.number("max_ratio", 1, least=1), table.number("total", 0))
    if scoring.behaviour + scoring.properties + scoring.cost == 0:
        raise table.error(None, "nothing counts: 'behaviour', 'properties' and 'cost' are all 0")
    return scoring


def _judging(top: Table, folder: Path) -> Judging:
    cost = top.text("cost", "executed")
    if cost not in ("executed", "static"):
        raise top.error("cost", "'cost' must be \"executed\" or \"static\"")
    options = _words(top, "options", top.text("options"))
    if weights := top.text("cost_weights"):
        options += ("--weights=" + weights.replace(" ", ""),)
    return Judging(top.whole_number("llvm_version", 0, *LLVM_VERSIONS), _command(top, "verifier"), _files(top, "runtime", folder),
                   options, cost == "static", _limits(top.table("judge_limits"), JUDGE_LIMITS))


def _reference(top: Table) -> tuple[str, ...]:
    pipeline = top.text("reference").strip()
    if not pipeline or pipeline.startswith("-"):
        return _words(top, "reference", pipeline)
    return (f"-passes={pipeline}",)


def _inputs_beside(source: Path) -> tuple[Path, ...]:
    """x.in and x.*.in, except for those that belong to a test x.ANY."""
    more = sorted(source.parent.glob(glob.escape(source.stem) + ".*.in"))
    namesakes = source.parent.glob(glob.escape(source.stem) + ".*.*")
    others = tuple(path.stem + "." for path in namesakes if path.suffix == source.suffix)
    own = [path for path in more if not path.name.startswith(others)]
    return tuple(path for path in [source.with_suffix(".in"), *own] if path.is_file())


def _file_with_checks(source: Path) -> Path | None:
    if source.with_suffix(".check").is_file():
        return source.with_suffix(".check")
    return source if re.search(rb"\bCHECK(-[A-Z0-9-]+)?:", source.read_bytes()) else None


def _expected_outputs(entry: Table, lab: Lab, source: Path, inputs: Sequence[Path]) -> tuple[Path, ...]:
    if source.suffix == ".ll" or lab.frontend:
        return ()
    if "{ir}" in lab.run:
        raise entry.error("files", f"'run' takes {{ir}}, but {source.name} is no .ll file, and the lab has no 'frontend'")
    expected = tuple(path.with_suffix(".out") for path in inputs or [source])
    for path in expected:
        if not path.is_file():
            raise entry.error("files", f"nothing says what {source.name} should do: give the lab a 'frontend', or add {path.name}")
    return expected


def _test(top: Table, lab: Lab, name: str, source: Path, entries: Sequence[Table]) -> Test:
    """Each entry that names the file overrides the earlier ones."""
    weight, is_hidden, proves = 1.0, False, top.flag("prove")
    inputs = _inputs_beside(source)
    arguments: tuple[str, ...] = ()
    limits = _limits(top.table("limits"), RUN_LIMITS)
    requirements = _requirements(top.table("require"), Requirements())
    for entry in entries:
        weight = entry.number("weight", weight)
        is_hidden = entry.flag("hidden", is_hidden)
        proves = entry.flag("prove", proves)
        if "inputs" in entry.values:
            inputs = _files(entry, "inputs", lab.folder)
        arguments = entry.texts("arguments", arguments)
        limits = _limits(entry.table("limits"), limits)
        requirements = _requirements(entry.table("require"), requirements)
    expected = _expected_outputs(entries[0], lab, source, inputs)
    if expected and proves:
        raise entries[0].error("files", f"'prove' needs IR to compare with, but {source.name} is no .ll file, and the lab has no 'frontend'")
    checks = _file_with_checks(source) if requirements.filecheck else None
    return Test(one_line(name), source, inputs, arguments, weight, is_hidden, proves, limits, requirements, checks, expected)


def _tests(top: Table, lab: Lab) -> list[Test]:
    entries_of: dict[Path, list[Table]] = {}
    for entry in top.tables("tests"):
        entry.allow(TEST_KEYS, KEYS)
        if "files" not in entry.values:
            raise entry.error(None, "these tests need 'files', such as files = \"tests/*.ll\"")
        for source in _files(entry, "files", lab.folder):
            entries_of.setdefault(source, []).append(entry)
    if not entries_of:
        raise top.error("tests", "the lab has no tests; add [[tests]], and under it files = \"tests/*.ll\"")

    names = short_names(list(entries_of))
    stems = [os.path.splitext(name)[0] for name in names]
    if len(set(stems)) == len(stems):
        names = stems
    tests = [_test(top, lab, name, source, entries) for name, (source, entries) in zip(names, entries_of.items())]
    if not any(test.weight for test in tests):
        raise top.error("tests", "nothing counts: every test has the weight 0")
    if any(test.requirements.filecheck for test in tests) and not any(test.checks for test in tests):
        raise top.error("require", "'filecheck' is set, but no test has CHECK lines or a .check file")
    return tests


def read_lab(file: Path, sandbox: str | None) -> tuple[Lab, list[Test]]:
    """A `sandbox` takes the place of the file's."""
    top = read_table(file)
    if top.whole_number("format", FORMAT) > FORMAT:
        raise top.error("format", f"this lab needs a newer miniopt-grade; this one reads format {FORMAT}")
    top.allow(KEYS)
    tables = [top.table(key) for key in ("limits", "require")]
    for table, kind in zip(tables, (Limits, Requirements)):
        _allow_fields(table, kind)
    if not top.text("run").strip():
        raise top.error("run", "the lab needs 'run', the command that calls a submission, such as run = \"{submission}/opt {ir} -o {output}\"")

    sandboxing = top if sandbox is None else Table(Path("--sandbox"), "", {"sandbox": sandbox})
    folder = Path(os.path.abspath(file)).parent
    lab = Lab(name=one_line(top.text("name", folder.name)), folder=folder, build=_command(top, "build"), run=_command(top, "run"),
              frontend=_command(top, "frontend"), sandbox=_words(sandboxing, "sandbox", _command(sandboxing, "sandbox")),
              ignored=(".git", *top.texts("ignore")), reference=_reference(top), build_limits=_limits(top.table("build_limits"), BUILD_LIMITS),
              judging=_judging(top, folder), scoring=_scoring(top.table("score")))
    return lab, _tests(top, lab)
