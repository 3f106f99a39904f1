"""Usage: linkage_pairs.py 1|2. Prints one of two files that have a global for each pair of linkages that links."""
import itertools
import sys

LINKAGES = ["declared", "extern_weak", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr",
            "common", "external", "internal", "private"]
MARKS = ["", "hidden", "protected unnamed_addr", "local_unnamed_addr"]


def variable(name: str, linkage: str, marks: str, side: int) -> str:
    if linkage in ("declared", "extern_weak"):
        return f"@{name} = {linkage.replace('declared', 'external')} {marks} global i32"
    start = "" if linkage == "external" else linkage
    return f"@{name} = {start} {marks} global i32 {0 if linkage == 'common' else side}, align {4 * side}"


def function(name: str, linkage: str, marks: str, side: int) -> str:
    visibility = " ".join(word for word in marks.split() if "addr" not in word)
    address = " ".join(word for word in marks.split() if "addr" in word)
    if linkage in ("declared", "extern_weak"):
        return f"declare {linkage.replace('declared', '')} {visibility} i32 @{name}() {address}"
    return f"define {linkage} {visibility} i32 @{name}() {address} {{ ret i32 {side} }}"


def main() -> None:
    side = int(sys.argv[1])
    names = []
    for pair, marks in itertools.product(itertools.product(LINKAGES, repeat=2), itertools.product(MARKS, repeat=2)):
        # The first is an error, and about the second miniopt agrees with the system's linker instead.
        if pair in (("external", "external"), ("extern_weak", "declared")):
            continue
        linkage = pair[side - 1]
        own_marks = "" if linkage in ("internal", "private") else marks[side - 1]
        name = f"{pair[0]}.{pair[1]}.m{MARKS.index(marks[0])}{MARKS.index(marks[1])}"
        print(variable(f"v.{name}", linkage, own_marks, side))
        names.append(f"v.{name}")
        if "common" not in pair:
            print(function(f"f.{name}", linkage, own_marks, side))
            names.append(f"f.{name}")
    print(f"@uses{side} = global [{len(names)} x ptr] [{', '.join(f'ptr @{name}' for name in names)}]")


main()
