"""Finds submissions, and builds a copy of each."""
import contextlib
import os
import shutil
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from .commands import Places, fill_words, shell_command
from .errors import GradingError
from .files import content_fingerprint, make_empty, short_names, temporary_folder, walk
from .outcome import Outcome, Status
from .supervisor import excerpt, supervise
from .text import as_message, one_line
from .workshop import Workshop


@dataclass(frozen=True)
class Submission:
    name: str  # As the file system has it; `one_line` makes it fit to show.
    path: Path


def find_submissions(arguments: Sequence[str], lab_file: Path, output: Path) -> list[Submission]:
    for argument in arguments:
        if not os.path.lexists(argument):
            raise GradingError(f"there is no submission '{one_line(argument)}'")
    # A * in the class's folder names these too.
    own = (lab_file.resolve(), output)
    paths = sorted({Path(os.path.abspath(argument)) for argument in arguments if Path(os.path.realpath(argument)) not in own})
    if not paths:
        raise GradingError("there is no submission to grade, apart from the lab file and the output folder")
    return [Submission(name, path) for name, path in zip(short_names(paths), paths)]


def wrapping_folder(submission: Submission) -> str:
    """The name of the one folder that holds all of it, as unpacking an archive often leaves it."""
    with contextlib.suppress(OSError):
        entries = [path for path in submission.path.iterdir() if not path.name.startswith((".", "__MACOSX"))]
        if len(entries) == 1 and entries[0].is_dir():
            return entries[0].name
    return ""


def _is_left_out(workshop: Workshop, root: Path, path: Path) -> bool:
    names = (path.name, str(path.relative_to(root)))
    return path == workshop.output or any(fnmatch(name, pattern.rstrip("/")) for pattern in workshop.lab.ignored for name in names)


def fingerprint_of(workshop: Workshop, submission: Submission) -> str:
    root = Path(os.path.realpath(submission.path))
    try:
        return content_fingerprint(root, partial(_is_left_out, workshop, root)) if root.is_dir() or root.is_file() else ""
    except OSError:
        return ""  # Its build fails, and says why.


def _copy_file(source: Path, copy: Path) -> None:
    shutil.copy2(source, copy)
    copy.chmod(stat.S_IMODE(copy.stat().st_mode) & 0o777 | stat.S_IWUSR)


def _copy(workshop: Workshop, submission: Submission, folder: Path) -> None:
    root = Path(os.path.realpath(submission.path))
    if not root.is_dir():
        _copy_file(root, folder / ("submission" + submission.path.suffix))
        return
    for path in walk(root, partial(_is_left_out, workshop, root)):
        copy = folder / path.relative_to(root)
        if path.is_symlink():
            copy.symlink_to(os.readlink(path))
        elif path.is_dir():
            copy.mkdir()
        else:
            _copy_file(path, copy)


def sandboxed(workshop: Workshop, command: str, scratch: Path, places: Places) -> list[str]:
    places = {**places, "lab": workshop.lab.folder}
    return fill_words(workshop.lab.sandbox, {**places, "scratch": scratch}) + shell_command(command, places)


def try_sandbox(workshop: Workshop) -> None:
    """A sandbox that does not start must not be taken for a class that has failed."""
    with temporary_folder(workshop.scratch) as desk, temporary_folder(workshop.scratch) as scratch:
        command = sandboxed(workshop, ": >{output}", scratch, {"submission": scratch, "output": scratch / "written"})
        ending = supervise(command, workshop.lab.build_limits, scratch, desk)
        if not ending.succeeded:
            raise GradingError(as_message(f"the sandbox does not work: it {ending.describe()}\n{excerpt(ending.stderr)}"))
        if not (scratch / "written").exists():
            raise GradingError("the sandbox does not work: what a command writes to {scratch} does not arrive there")


def build(workshop: Workshop, submission: Submission) -> Outcome:
    lab = workshop.lab
    folder = workshop.build_folder(submission.name)
    make_empty(folder.parent)
    folder.mkdir()
    try:
        _copy(workshop, submission, folder)
    except OSError as error:
        return Outcome(Status.BUILD_FAILED, as_message(f"it cannot be copied: {error}"), is_lasting=False)
    if not lab.build:
        return Outcome(Status.PASSED)
    with temporary_folder(workshop.scratch) as desk:
        ending = supervise(sandboxed(workshop, lab.build, folder, {"submission": folder}), lab.build_limits, folder, desk)
        if ending.succeeded:
            return Outcome(Status.PASSED)
        message = f"the build {ending.describe()}\n{excerpt(ending.stdout)}{excerpt(ending.stderr)}".replace(f"{folder}/", "")
        return Outcome(Status.BUILD_FAILED, as_message(message), is_lasting=ending.is_lasting)
