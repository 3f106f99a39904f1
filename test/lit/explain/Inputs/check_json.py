"""Usage: check_json.py dataflow.ll. Checks a fact in the JSON form of each printer that miniopt lists."""
import json
import re
import subprocess
import sys
from typing import Any


def miniopt(*arguments: str) -> str:
    return subprocess.run(["miniopt", *arguments], check=True, capture_output=True, text=True).stdout


def last_line_of(passes: str) -> Any:
    lines = miniopt("-analyze", f"-passes={passes}", sys.argv[1]).splitlines()
    return [json.loads(line) for line in lines][-1]


# The passes to run first, the way to a field, and its value.
EXPECTED: dict[str, tuple[str, list[Any], Any]] = {
    "ir": ("", ["blocks", 1, "instructions", 4],
           {"name": "%more", "opcode": "icmp", "predicate": "sgt", "type": "i1", "operands": ["%y2", "%sum2"]}),
    "domtree": ("", ["blocks", 1], {"block": "%test", "parent": "%entry", "depth": 1}),
    "postdomtree": ("", ["blocks", 0], {"block": "%done", "parent": None, "depth": 0}),
    "domfrontier": ("", ["blocks", 2], {"block": "%body", "frontier": ["%test"]}),
    "loops": ("", ["loops", 0, "latches"], ["%body"]),
    "scalar-evolution": ("mem2reg,", ["loops", 0, "values", 1],
                         {"value": "%a.test.phi0", "formula": "%first + round(%test)"}),
    "liveness": ("", ["blocks", 3], {"block": "%done", "in": ["%x"], "out": []}),
    "reaching-definitions": ("", ["definitions", 4], {"name": "d5", "variable": "%a", "value": "%next", "block": "%body"}),
    "available-expressions": ("", ["expressions", 0, "values"], ["%sum1", "%sum2", "%sum3"]),
    "very-busy-expressions": ("", ["blocks", 2], {"block": "%body", "in": ["e4"], "out": ["e1"]}),
    "value-numbers": ("mem2reg,", ["classes"], [["%x.test.phi0", "%sum2"]]),
    "callgraph": ("", ["callees"], []),
    "facts": ("function-attrs,", ["may_write_elsewhere"], False),
}


def main() -> None:
    for name in re.findall(r"^  print<(\S+)>", miniopt("-print-passes"), re.MULTILINE):
        before, path, expected = EXPECTED[name]
        found = last_line_of(f"{before}print<{name};json>")
        assert (found["analysis"], found["function"]) == (name, "@f"), found
        for step in path:
            found = found[step]
        assert found == expected, (name, found)

    rounds = last_line_of("print<available-expressions;steps;json>")["rounds"]
    assert [blocks[1]["in"] for blocks in rounds] == [["e1", "e2"], ["e1"], ["e1"]], rounds
    variable = last_line_of("mem2reg<steps;json>")["variables"][0]
    assert variable["rounds"] == [["%test"], []], variable
    assert variable["phis"][0]["entries"][1] == {"block": "%body", "value": "%next"}, variable


if __name__ == "__main__":
    main()
