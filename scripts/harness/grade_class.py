"""Grades a generated class on the example lab. Every planted fault must get its status, and a run that is killed halfway and
resumed must write the same reports as a whole one."""
import argparse
import json
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from .planted_class import write_class, write_lab
from .toolchain import add_miniopt_option, require

REPORTS = ("grades.csv", "pairs.csv", "grades.json", "junit.xml", "grades.html")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="grade-class", description=__doc__)
    parser.add_argument("--submissions", type=int, default=150, metavar="N", help="default: %(default)s")
    parser.add_argument("--tests", type=int, default=30, metavar="N", help="with the example's own (default: %(default)s)")
    parser.add_argument("--brief-faults", action="store_true", help="no submission hangs or floods on more than one test; limits suit a slow machine")
    parser.add_argument("--only", choices=["whole", "resumed"], help="make only this run")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work in this new folder, and leave it")
    add_miniopt_option(parser)
    return parser.parse_args()


def grading_command(folder: Path, miniopt: Path, output: str) -> list[str | Path]:
    grader = require(Path(require(miniopt)).with_name("miniopt-grade"))
    return [grader, "--miniopt", require(miniopt), folder / "lab/lab.toml", *sorted(folder.glob("class/*")), "-o", folder / output]


def grade(command: list[str | Path]) -> int:
    """Returns how many pairs it had to judge."""
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if result.returncode != 0:
        sys.exit(result.stderr)
    counts = [int(line.split()[1]) for line in result.stderr.splitlines() if line.startswith("judging: ")]
    return max(counts, default=0)


def kill_halfway(command: list[str | Path]) -> None:
    """The submission in the middle of the class does it. With two workers, the first ones are saved by then, on any machine."""
    result = subprocess.run(["sh", "-c", 'GRADER_TO_KILL=$$ exec "$@"', "sh", *command, "-j2"], capture_output=True, text=True,
                            start_new_session=True)
    if result.returncode != -signal.SIGKILL:
        sys.exit(f"error: the grader ended before it could be killed\n{result.stderr}")


def wrong_statuses(report: Path, planted: dict[tuple[str, str], str]) -> list[str]:
    submissions = json.loads(report.read_text())["submissions"]
    found = {(submission["name"], test["test"]): test for submission in submissions for test in submission["tests"]}
    return [f"{name} on {test} is {found[name, test]['status']}, not {status}: {found[name, test]['message']}"
            for (name, test), status in planted.items() if found[name, test]["status"] != status]


def check_run(run: str, folder: Path, options: argparse.Namespace, planted: dict[tuple[str, str], str]) -> list[str]:
    command = grading_command(folder, options.miniopt, run)
    start, cpu_before = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    if run == "resumed":
        kill_halfway(command)
        cpu_before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    judged = grade(command)
    cpu_seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu_before
    print(f"{run}: {time.monotonic() - start:.1f} s in all; its last start judged {judged} pairs in {cpu_seconds:.1f} s of CPU", flush=True)

    mistakes = wrong_statuses(folder / run / "grades.json", planted)
    runnable = sum(status != "build failed" for status in planted.values())
    if run == "resumed" and not 0 < judged < runnable:
        mistakes.append(f"the resumed run judged {judged} of {runnable} pairs")
    return mistakes


def check(folder: Path, options: argparse.Namespace) -> list[str]:
    rng = random.Random(1)
    tests = write_lab(folder / "lab", options.tests, rng, options.brief_faults)
    planted = write_class(folder / "class", options.submissions, tests, rng, not options.brief_faults)
    print(", ".join(f"{count} {status}" for status, count in Counter(planted.values()).most_common()), flush=True)
    runnable = sorted({name for (name, _), status in planted.items() if status != "build failed"})
    middle = folder / "class" / runnable[len(runnable) // 2] / "mem2reg.sh"
    middle.write_text('[ -z "$GRADER_TO_KILL" ] || kill -s KILL -- "-$GRADER_TO_KILL"\n' + middle.read_text())

    mistakes = []
    for run in [options.only] if options.only else ["whole", "resumed"]:
        mistakes += check_run(run, folder, options, planted)
    if not options.only:
        mistakes += [f"{name} differs after resuming" for name in REPORTS
                     if (folder / "whole" / name).read_bytes() != (folder / "resumed" / name).read_bytes()]
    return mistakes


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch:
        mistakes = check((options.keep or Path(scratch)).resolve(), options)
    for mistake in mistakes:
        print(f"error: {mistake}")
    if not mistakes:
        print("Every status is right" + ("." if options.only else ", and both runs wrote the same reports."))
    return 1 if mistakes else 0


if __name__ == "__main__":
    sys.exit(main())
