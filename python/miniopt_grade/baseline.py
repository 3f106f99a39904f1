"""Prepares a test, once for all submissions: its IR, its cost, and what the reference makes of it."""
import codecs
import shutil
from dataclasses import dataclass
from pathlib import Path

from .commands import shell_command
from .errors import GradingError
from .files import make_empty, temporary_folder
from .ir_text import code_fingerprint, defines_main, instructions_in
from .lab import Test
from .outcome import Failure
from .referee import CHECKS, ORIGINAL, Referee, input_names
from .supervisor import excerpt, supervise
from .text import as_message
from .workshop import Workshop


@dataclass
class Baseline:
    """A new field needs a default, for older saved states."""
    has_main: bool = True
    cost: int | None = None
    reference_cost: int | None = None
    code: str = ""
    reference_code: str = ""
    unavoidable_allocas: int = 0
    warning: str = ""
    meets_requirements: bool = False  # The original does.


def source_name(test: Test) -> str:
    """Submissions do not learn which test they are given."""
    return "input" + test.source.suffix


def _without_mark(file: Path) -> bytes:
    return file.read_bytes().removeprefix(codecs.BOM_UTF8)


def _gather_files(workshop: Workshop, test: Test, folder: Path) -> None:
    make_empty(folder)
    # How the teacher's editor saves a file is no part of the test.
    (folder / source_name(test)).write_bytes(_without_mark(test.source).replace(b"\r\n", b"\n"))
    if test.checks:
        (folder / CHECKS).write_bytes(_without_mark(test.checks))
    (folder / "inputs").mkdir()
    for name, path in zip(input_names(test), test.inputs):
        (folder / name).write_bytes(_without_mark(path))
    (folder / "runtime").mkdir()
    for index, path in enumerate(workshop.lab.judging.runtime):
        shutil.copyfile(path, folder / "runtime" / f"{index}{path.suffix}")


def _make_original(workshop: Workshop, test: Test, folder: Path, desk: Path) -> None:
    lab = workshop.lab
    source, original = folder / source_name(test), folder / ORIGINAL
    if source.suffix == ".ll":
        shutil.copyfile(source, original)
        return
    # It gets the test where it lies, beside whatever that includes.
    command = shell_command(lab.frontend, {"source": test.source, "output": original, "lab": lab.folder})
    ending = supervise(command, lab.judging.limits, desk, desk, stdin=source)
    if not ending.succeeded:
        raise GradingError(as_message(f"the frontend {ending.describe()}\n{excerpt(ending.stderr)}"), str(test.source))
    if "{output}" not in lab.frontend:
        shutil.copyfile(ending.stdout, original)


def _measure(workshop: Workshop, test: Test, desk: Path) -> Baseline:
    original = Referee(workshop, test, Path(ORIGINAL), desk)
    printed = original.printed()
    baseline = Baseline(has_main=defines_main(printed), code=code_fingerprint(printed))
    if test.requirements.no_scalar_allocas:
        baseline.unavoidable_allocas = sum(instruction.is_scalar_alloca for instruction in instructions_in(original.printed("-mem2reg")))
    # This also fails if the CHECK lines are malformed.
    baseline.meets_requirements = not original.unmet_requirements(printed, baseline.unavoidable_allocas)
    if not workshop.lab.reference:
        baseline.cost, _ = original.compare(baseline.has_main)
        return baseline

    optimized = original.printed(*workshop.lab.reference)
    (desk / "reference.ll").write_text(optimized, encoding="utf-8")
    reference = Referee(workshop, test, desk / "reference.ll", desk)
    baseline.cost, baseline.reference_cost = reference.compare(baseline.has_main)
    baseline.reference_code = code_fingerprint(optimized)
    if unmet := reference.unmet_requirements(optimized, baseline.unavoidable_allocas):
        baseline.warning = as_message(f"the reference itself does not meet the requirements: {unmet}")
    return baseline


def prepare(workshop: Workshop, test: Test) -> Baseline:
    folder = workshop.test_folder(test)
    _gather_files(workshop, test, folder)
    if test.expected:
        return Baseline()
    with temporary_folder(workshop.scratch) as desk:
        _make_original(workshop, test, folder, desk)
        try:
            return _measure(workshop, test, desk)
        except Failure as failure:
            reason = str(failure).replace(f"{desk}/", "")
            raise GradingError(as_message(f"nothing can be judged by this test:\n{reason}"), str(test.source)) from None
