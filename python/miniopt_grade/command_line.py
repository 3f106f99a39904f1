"""Grades submissions against the tests of a lab. Run again, it does only what is unfinished or has changed."""
import argparse
import contextlib
import io
import os
import signal
import sqlite3
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from . import exports
from .course import Course
from .errors import GradingError
from .files import replace_file
from .lab import Lab
from .lab_file import read_lab
from .outcome import Status
from .page import class_page
from .scores import Grade, describe_cost, points_for_nothing, score
from .state import State
from .submissions import find_submissions, wrapping_folder
from .text import columns_of, one_line
from .workshop import Workshop, find_filecheck, find_miniopt

DONE, BAD_INPUT, NOT_ALL_PASSED, INTERRUPTED = 0, 1, 4, 130
# pip puts the program there.
PACKAGED_MINIOPT = Path(__file__).with_name("miniopt")

EPILOG = """exit status: 0 graded; 1 a mistake in the lab, or a file that cannot be read or written; 2 bad usage;
4 with --must-pass, a test has not passed. The manual's page teaching.md describes the lab file."""


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _parse_options(miniopt: Path) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="miniopt-grade", description=__doc__, epilog=EPILOG, allow_abbrev=False)
    parser.add_argument("lab", type=Path, metavar="LAB.toml", help="the lab file")
    parser.add_argument("submissions", nargs="*", default=["."], metavar="SUBMISSION",
                        help="a folder or file for each student, as in class/* (default: this folder)")
    parser.add_argument("-o", "--output", type=Path, default=Path("grades"), metavar="DIR", help="for reports and saved results (default: grades)")
    parser.add_argument("-j", "--jobs", type=_positive, default=len(os.sched_getaffinity(0)), metavar="N",
                        help="how many run at once (default: one for each core)")
    parser.add_argument("--sandbox", metavar="COMMAND", help="in place of the lab's sandbox; '' for none")
    parser.add_argument("--fresh", action="store_true", help="build and judge these submissions again, although nothing has changed")
    parser.add_argument("--must-pass", action="store_true", help="exit with 4 unless every test has passed")
    parser.add_argument("--miniopt", default=os.environ.get("MINIOPT") or str(miniopt), metavar="PATH",
                        help="the judge (default: $MINIOPT, or the one installed with this command)")
    return parser.parse_intermixed_args()


def _write_reports(lab: Lab, grades: Sequence[Grade], output: Path) -> None:
    replace_file(output / "grades.csv", exports.grades_csv(grades))
    replace_file(output / "pairs.csv", exports.pairs_csv(grades))
    replace_file(output / "grades.json", exports.grades_json(lab, grades))
    replace_file(output / "junit.xml", exports.junit_xml(lab, grades))
    replace_file(output / "grades.html", class_page(lab, grades))
    for grade in grades:
        replace_file(output / "gradescope" / grade.submission.name / "results.json", exports.gradescope_json(grade))


def _show_marks(grade: Grade) -> None:
    shown = set()
    for mark in grade.marks:
        facts = "; ".join(filter(None, [f"{mark.points:.2f} / {mark.max_points:.2f}", describe_cost(mark), mark.proof]))
        print(f"{mark.test.name}: {mark.status.value} ({facts})")
        if mark.message and mark.message not in shown:
            shown.add(mark.message)
            print(textwrap.indent(mark.message, "    "))


def _show(grades: Sequence[Grade]) -> None:
    if len(grades) == 1:
        _show_marks(grades[0])
    width = max(columns_of(grade.name) for grade in grades)
    for grade in grades:
        padding = " " * (width - columns_of(grade.name))
        print(f"{grade.name}{padding}  {grade.points:6.2f} / {grade.max_points:.2f}  {grade.summary()}")


def _show_notes(grades: Sequence[Grade], free_points: float) -> None:
    sys.stdout.flush()
    for grade in grades:
        has_never_run = all(mark.status in (Status.BUILD_FAILED, Status.CRASHED) for mark in grade.marks)
        if has_never_run and (inner := wrapping_folder(grade.submission)):
            print(f"{grade.name}: note: all of it lies in the folder '{one_line(inner)}'; should that be moved up?", file=sys.stderr)
    if free_points and len(grades) > 1:
        print(f"A submission that prints its input earns {free_points:.2f} points; see 'behaviour' under [score].", file=sys.stderr)


def _grade(options: argparse.Namespace) -> int:
    if options.lab.is_dir():
        raise GradingError(f"'{options.lab}' is a folder; the lab file comes first, and then the submissions")
    lab, tests = read_lab(options.lab, options.sandbox)
    workshop = Workshop(lab, find_miniopt(options.miniopt), find_filecheck(tests), options.output.resolve())
    submissions = find_submissions(options.submissions, options.lab, workshop.output)
    # The lab's commands, and submissions that are plugins, find the same miniopt.
    os.environ["PATH"] = os.pathsep.join([str(workshop.miniopt.parent), *os.get_exec_path()])

    saved = workshop.state / "results.sqlite"
    if not saved.exists() and workshop.state.is_dir() and any(workshop.state.iterdir()):
        raise GradingError(f"'{workshop.state}' holds no saved results, but other files; remove it, or choose another output folder")
    workshop.state.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(State(saved)) as state:
        course = Course(workshop, state, submissions, tests, options.jobs)
        if options.fresh:
            course.forget()
        course.grade()
        grades = score(lab, submissions, tests, course.baselines, course.outcomes)
        _write_reports(lab, grades, workshop.output)

    for test in tests:
        if warning := course.baselines[test].warning:
            print(f"{test.source}: warning: {warning}", file=sys.stderr)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    _show(grades)
    _show_notes(grades, points_for_nothing(lab, tests, course.baselines))
    print(f"The page and the tables are in {one_line(str(options.output))}.", file=sys.stderr)
    has_passed = all(mark.status is Status.PASSED for grade in grades for mark in grade.marks)
    return NOT_ALL_PASSED if options.must_pass and not has_passed else DONE


def main(miniopt: Path = PACKAGED_MINIOPT) -> int:
    options = _parse_options(miniopt)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _grade(options)
    except GradingError as error:
        print(error, file=sys.stderr)
    except (OSError, sqlite3.Error) as error:
        print(GradingError(str(error)), file=sys.stderr)
    except KeyboardInterrupt:
        command = "the same command without --fresh" if options.fresh else "the same command"
        print(f"\nminiopt-grade: interrupted; {command} goes on from here", file=sys.stderr)
        return INTERRUPTED
    return BAD_INPUT
