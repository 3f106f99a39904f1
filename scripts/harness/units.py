"""Groups C++ files that can be compiled as one, since no two of a group declare the same name for themselves.

Most of the time on one file goes to the headers and their templates, which a group pays for once.
As a command, it prints the number of each file's group, one a line."""
import re
import sys
from collections.abc import Sequence
from pathlib import Path

MOST_FILES_IN_UNIT = 16
# The name that an unindented line declares.
DECLARED_NAME = re.compile(r"^(?!namespace|template)[a-zA-Z\[][^(=\n]*?(?<!:)\b(\w+)(?:\(| =| \{|\[| : |;)", re.MULTILINE)


def make_units(paths: Sequence[Path]) -> list[list[Path]]:
    names = {path: set(DECLARED_NAME.findall(path.read_text())) for path in paths}
    units: list[list[Path]] = []
    for path in paths:
        for unit in units:
            if len(unit) < MOST_FILES_IN_UNIT and not any(names[other] & names[path] for other in unit):
                unit.append(path)
                break
        else:
            units.append([path])
    return units


def main() -> None:
    paths = [Path(argument) for argument in sys.argv[1:]]
    numbers = {path: number for number, unit in enumerate(make_units(paths)) for path in unit}
    for path in paths:
        print(numbers[path])


if __name__ == "__main__":
    main()
