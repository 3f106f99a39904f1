"""Prints the survivors and the score."""
from collections.abc import Mapping, Sequence
from pathlib import Path

from .campaign import Result
from .mutants import Mutant
from .reasons import FOLDER, Entry

LEAST_PERCENT = 90


def print_list(title: str, lines: Sequence[str]) -> None:
    if lines:
        print(f"{title}:", *lines, "", sep="\n")


def print_scores(results: Mapping[Mutant, Result], unread: Sequence[Mutant]) -> None:
    groups: dict[str, list[Mutant]] = {}
    for mutant in results:
        groups.setdefault(str(mutant.path), []).append(mutant)
    groups["total"] = list(results)
    width = max(map(len, groups))
    print(f"{'':{width}}  mutants  caught  by crash  read  unread   score")
    for name, mutants in groups.items():
        caught = sum(bool(results[mutant].caught_by) for mutant in mutants)
        crashes = sum(results[mutant].crashes for mutant in mutants)
        left = len(set(mutants).intersection(unread))
        print(f"{name:{width}}  {len(mutants):7}  {caught:6}  {crashes:8}  {len(mutants) - caught - left:4}  {left:6}  {caught / len(mutants):6.1%}")


def report(results: Mapping[Mutant, Result], entries: Sequence[Entry], drafts: Path) -> bool:
    """Says whether every survivor has been read, and the score is high enough."""
    by_name = {entry.name: entry for entry in entries}
    survivors = [mutant for mutant, result in results.items() if not result.caught_by]
    unread = [mutant for mutant in survivors if mutant.name not in by_name]
    print_list("Survivors that have been read", [f"{mutant}  [{by_name[mutant.name].reason}]" for mutant in survivors if mutant.name in by_name])
    print_list("Survivors", [f"{mutant}  [{'triggered' if results[mutant].passed else 'never triggered'}]" for mutant in unread])
    print_list("Stale entries", [f"{by_name[mutant.name].place}: {result.caught_by} catches {mutant.name}"
                                 for mutant, result in results.items() if result.caught_by and mutant.name in by_name])
    print_scores(results, unread)
    drafts.write_text("".join(f"{mutant.name}\n  \n" for mutant in unread))
    if unread:
        print(f"\n{drafts} has the unread survivors in the form of {FOLDER}.")
    return not unread and 100 * (len(results) - len(survivors)) >= LEAST_PERCENT * len(results)
