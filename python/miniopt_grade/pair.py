"""Judges one submission on one test: it runs, its IR is valid, behaves alike, is proved, and has the properties."""
import os
import shutil
from pathlib import Path

from .baseline import Baseline, source_name
from .files import temporary_folder
from .ir_text import code_fingerprint
from .lab import Test
from .outcome import Failure, Outcome, Status
from .referee import ORIGINAL, Referee
from .submissions import Submission, sandboxed
from .supervisor import Ending, excerpt, supervise
from .text import as_message
from .workshop import Workshop


def _status_of(ending: Ending) -> Status:
    if ending.is_timeout:
        return Status.TIMED_OUT
    return Status.OVER_LIMIT if ending.excess else Status.CRASHED


def _run(workshop: Workshop, built: Path, test: Test, scratch: Path, desk: Path) -> Path:
    """Returns the IR that it wrote, moved to the desk."""
    command = workshop.lab.run
    prepared = workshop.test_folder(test)
    places = {"submission": built, "source": scratch / source_name(test), "ir": scratch / "input.ll", "output": scratch / "output.ll"}
    shutil.copyfile(prepared / source_name(test), places["source"])
    if "{ir}" in command and places["ir"] != places["source"]:
        shutil.copyfile(prepared / ORIGINAL, places["ir"])
    stdin = places["ir"] if "{ir}" in command else places["source"]

    ending = supervise(sandboxed(workshop, command, scratch, places), test.limits, scratch, desk, stdin=stdin)
    if not ending.succeeded:
        # Whatever it printed until it was stopped differs from run to run.
        printed = "" if ending.excess else excerpt(ending.stderr)
        raise Failure(_status_of(ending), f"it {ending.describe()}\n{printed}", ending.is_lasting)
    written = places["output"] if "{output}" in command else ending.stdout
    # A link could show a file that the sandbox hides, and a pipe would never end.
    if os.path.islink(written) or not os.path.isfile(written) or written.stat().st_size == 0:
        raise Failure(Status.INVALID, f"it wrote no IR\n{excerpt(ending.stderr)}")
    try:
        written.chmod(0o600)
        return written.rename(desk / "output.ll")
    except OSError as error:
        raise Failure(Status.INVALID, f"its output cannot be read: {error.strerror}") from None


def _examine(referee: Referee, test: Test, baseline: Baseline) -> Outcome:
    printed = referee.printed()
    referee.check_for_llvm()
    cost = referee.compare_with_expected() if test.expected else referee.compare(baseline.has_main)[1]
    proof = referee.prove() if test.proves else ""
    unmet = referee.unmet_requirements(printed, baseline.unavoidable_allocas)
    return Outcome(Status.INCOMPLETE if unmet else Status.PASSED, unmet, cost, proof, code_fingerprint(printed))


def judge(workshop: Workshop, submission: Submission, test: Test, baseline: Baseline) -> Outcome:
    built = workshop.build_folder(submission.name)
    with temporary_folder(workshop.scratch) as parent, temporary_folder(workshop.scratch) as desk:
        scratch = parent / "work"  # Even `..` is shared with no other.
        scratch.mkdir()
        try:
            version = _run(workshop, built, test, scratch, desk)
            outcome = _examine(Referee(workshop, test, version, desk), test, baseline)
        except Failure as failure:
            outcome = Outcome(failure.status, str(failure), is_lasting=failure.is_lasting)
    for folder in (scratch, desk, built):
        outcome.message = outcome.message.replace(f"{folder}/", "")
    outcome.message = as_message(outcome.message)
    return outcome
