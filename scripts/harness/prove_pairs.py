"""Runs `miniopt --prove` on pairs in the style of Alive2's tests, and compares its verdicts with theirs. A pair is x.srctgt.ll, or
x.src.ll with x.tgt.ll; it is wrong if it has an ERROR: line. Pairs with TEST-ARGS, XFAIL or x86 intrinsics are left out.
The exit status is 1 if a wrong pair is proved, or miniopt fails."""
import argparse
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .proofs import Finding, Prover, add_proof_options, list_counts, programs_under, share, show_progress

# An ERROR: line that says only that the other tool has no answer.
NO_ANSWER = re.compile("Unsupported (instruction|metadata|attribute|type)|Couldn't prove|Timeout|doesn't reach a return")
LEFT_OUT = {"TEST-ARGS": "TEST-ARGS", "XFAIL": "XFAIL:", "x86 intrinsics": "@llvm.x86."}


@dataclass(frozen=True)
class Pair:
    name: str
    arguments: tuple[str | Path, ...]
    text: str

    @property
    def error(self) -> str:
        match = re.search(r"^\s*;\s*ERROR:(.*)", self.text, re.MULTILINE)
        return (match[1].strip() or "an error") if match else ""

    @property
    def expected(self) -> str:
        return "wrong" if self.error else "right"

    @property
    def reason_to_skip(self) -> str:
        if NO_ANSWER.search(self.error):
            return "no expected verdict"
        return next((reason for reason, mark in LEFT_OUT.items() if mark in self.text), "")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="prove-pairs", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a pair, or a folder of them")
    add_proof_options(parser)
    return parser.parse_args()


def find_pairs(paths: list[Path]) -> list[Pair]:
    pairs = []
    for program in programs_under(paths, [".ll"]):
        file = program.source
        target = file.with_name(file.name.removesuffix(".src.ll") + ".tgt.ll")
        if file.name.endswith(".srctgt.ll"):
            pairs.append(Pair(program.name, (file,), file.read_text(errors="replace")))
        elif file.name.endswith(".src.ll") and target.is_file():
            pairs.append(Pair(program.name, ("--compare", target, file), file.read_text(errors="replace") + target.read_text(errors="replace")))
    return pairs


def agrees(pair: Pair, finding: Finding) -> bool:
    return finding.verdict == ("wrong" if pair.error else "proved")


def cause_of(pair: Pair, finding: Finding) -> str:
    """The same for pairs that disagree for one reason."""
    cause = f"{pair.expected}, but {finding.verdict}"
    if finding.verdict in ("wrong", "undecided") or not finding.reason:
        return cause
    return f"{cause}: " + re.sub(r"[%@](?!llvm\.)[\w.]+", "...", finding.reason)


def show_disagreements(results: list[tuple[Pair, Finding]]) -> None:
    causes: dict[str, list[str]] = {}
    for pair, finding in results:
        if not agrees(pair, finding):
            detail = finding.reason if finding.verdict in ("wrong", "undecided") else pair.error
            causes.setdefault(cause_of(pair, finding), []).append(f"{pair.name}: {detail}" if detail else pair.name)
    for cause, lines in sorted(causes.items(), key=lambda item: -len(item[1])):
        print(f"{len(lines)} {cause}")
        for line in lines:
            print(f"  {line}")


def main() -> int:
    options = parse_options()
    found = find_pairs(options.paths)
    pairs = [pair for pair in found if not pair.reason_to_skip]
    if not pairs:
        print("error: there is no pair to check", file=sys.stderr)
        return 2

    results = []
    with tempfile.TemporaryDirectory(prefix="miniopt-") as scratch, ThreadPoolExecutor(options.jobs) as pool:
        prover = Prover(options, Path(scratch))
        for pair, report in zip(pairs, pool.map(lambda pair: prover.prove(*pair.arguments), pairs)):
            results.append((pair, report.worst))
            show_progress(len(results), len(pairs))

    show_disagreements(results)
    if skipped := Counter(pair.reason_to_skip for pair in found if pair.reason_to_skip):
        print("left out: " + ", ".join(f"{count} with {reason}" for reason, count in skipped.items()))
    counts = {expected: Counter(finding.verdict for pair, finding in results if pair.expected == expected) for expected in ("right", "wrong")}
    for expected, count in counts.items():
        print(f"{expected} pairs: {list_counts(count)}")
    print(f"the same verdict: {share(sum(agrees(*result) for result in results), len(results))}")
    has_failed = any(finding.verdict in ("hang", "crash") for _, finding in results)
    return 1 if counts["wrong"]["proved"] or has_failed else 0


if __name__ == "__main__":
    sys.exit(main())
