"""Switches off, one at a time, each condition that refuses a rewrite, and lists those that no quick test catches.

The exit status is 1 if a survivor has not been read, an entry of test/mutation names no mutant, or under 90% are caught.
"""
import argparse
import fcntl
import os
import re
import sys
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

from ..process import StepFailed
from ..programs import ROOT
from .build import InstrumentedBuild
from .campaign import Campaign, Memory, Result
from .lit_tests import LitSuite
from .mutants import Mutant, SourceFile, is_within, mutated_paths
from .reasons import complaints_about, read_entries
from .report import print_list, report
from .runner import Runner


def regular_expression(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"not a regular expression: {error}") from error


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/mutate", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("places", nargs="*", type=Path, metavar="FILE|FOLDER", help="what to mutate (default: src/transforms and src/analysis)")
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR", help="the build to start from (default: build)")
    parser.add_argument("--fresh", action="store_true", help="ignore the results of earlier runs")
    parser.add_argument("--tests", type=regular_expression, default="", metavar="REGEX", help="run only the quick tests whose names match")
    parser.add_argument("--list", action="store_true", help="only list the mutants and check the entries of test/mutation")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), metavar="N", help="commands to run at once (default: %(default)s)")
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    return options


def choose_paths(places: Sequence[Path]) -> list[Path]:
    paths = mutated_paths(ROOT)
    for place in places:
        if not any(is_within(ROOT / path, [place.resolve()]) for path in paths):
            raise StepFailed(f"{place} holds no file to mutate; see docs/testing.md")
    return [path for path in paths if not places or is_within(ROOT / path, [place.resolve() for place in places])]


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run_campaign(sources: Sequence[SourceFile], build: InstrumentedBuild, options: argparse.Namespace, pool: Executor) -> dict[Mutant, Result]:
    suite = LitSuite(ROOT, options.build.resolve())
    tests = suite.quick_tests()
    memory = Memory(build.folder / "results.json")
    pending = [(mutant, source) for source in sources for mutant in source.mutants
               if options.fresh or not memory.is_caught(mutant, source, tests)]
    if pending:
        note(f"Instrumenting {len(sources)} files")
        runner = Runner(suite, build.miniopt, build.update(sources, options.jobs, pool), build.folder)
        chosen = [test for test in tests if options.tests.search(test.name)]
        note(f"Tracing {len(chosen)} tests")
        baselines = list(pool.map(runner.baseline, chosen))
        print_list("Tests that fail without a mutant, and are not used",
                   [f"{baseline.test.name}: {baseline.failure}" for baseline in baselines if baseline.failure is not None])
        campaign = Campaign(runner, [baseline for baseline in baselines if baseline.failure is None], memory, options.fresh)
        note(f"Trying {len(pending)} mutants")
        results = pool.map(lambda task: campaign.try_mutant(*task), pending)
        for count, ((mutant, _), result) in enumerate(zip(pending, results), start=1):
            memory.results[mutant.name] = result
            if count % 50 == 0 or count == len(pending):
                memory.save()
                note(f"  {count} of {len(pending)}")
    return {mutant: memory.results[mutant.name] for source in sources for mutant in source.mutants}


def mutate(options: argparse.Namespace, pool: Executor) -> bool:
    paths = choose_paths(options.places)
    sources = [source for source in (SourceFile(ROOT, path) for path in paths) if source.mutants]
    mutants = [mutant for source in sources for mutant in source.mutants]
    entries = [entry for entry in read_entries(ROOT) if not options.places or Path("src", entry.name.partition(":")[0]) in paths]
    complaints = complaints_about(ROOT, entries, mutants)
    print_list("Faulty entries", complaints)
    if options.list or not mutants:
        print(*mutants, f"{len(mutants)} mutants", sep="\n")
        return not complaints

    build = InstrumentedBuild(ROOT, options.build.resolve())
    build.folder.mkdir(exist_ok=True)
    with open(build.folder / "lock", "w") as lock:
        # Two runs on one build would replace each other's executable.
        fcntl.flock(lock, fcntl.LOCK_EX)
        results = run_campaign(sources, build, options, pool)
        return report(results, entries, Path(os.path.relpath(build.folder / "unread.txt"))) and not complaints


def main() -> int:
    options = parse_options()
    pool = ThreadPoolExecutor(options.jobs)
    try:
        return 0 if mutate(options, pool) else 1
    except StepFailed as error:
        note(f"error: {error}")
        return 2
    finally:
        pool.shutdown(cancel_futures=True)


sys.exit(main())
