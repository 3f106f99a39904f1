"""What a beginner's optimizer gets wrong. Each mistake looks at one line of a function, as `miniopt -lab -instnamer` prints it, and
gives the function's new lines, or None if it does not fit there. The result is valid IR, and may happen to be right."""
import re
from collections.abc import Callable
from functools import cached_property

NAME = r"%[\w.]+"
VALUE = r"[^\s,]+"
PHI = re.compile(rf"(.* =) phi (\S+) \[ ({VALUE}), ({NAME}) \], \[ ({VALUE}), ({NAME}) \]")
Lines = list[str]


def with_names(text: str, rename: Callable[[str], str]) -> str:
    def replace(match: re.Match[str]) -> str:
        return rename(match[0])
    return re.sub(NAME, replace, text)


class Body:
    """The lines between a function's braces."""

    def __init__(self, lines: Lines):
        self.lines = lines

    @cached_property
    def blocks(self) -> list[str]:
        """The label of each line's block."""
        labels = [""]
        for line in self.lines:
            label = re.match(r"([\w.]+):", line)
            labels.append(f"%{label[1]}" if label else labels[-1])
        return labels[1:]

    @cached_property
    def terminators(self) -> dict[str, int]:
        return {self.blocks[index]: index for index, line in enumerate(self.lines) if line.startswith("  ")}

    @cached_property
    def successors(self) -> dict[str, list[str]]:
        return {block: re.findall(f"label ({NAME})", self.lines[index]) for block, index in self.terminators.items()}

    @cached_property
    def definitions(self) -> dict[str, int]:
        return {match[1]: index for index, line in enumerate(self.lines) if (match := re.match(f"  ({NAME}) = ", line))}

    @cached_property
    def loop_headers(self) -> set[str]:
        return {target for block, targets in self.successors.items() for target in targets
                if self.terminators[target] <= self.terminators[block]}

    def dominates(self, first: int, second: int) -> bool:
        if self.blocks[first] == self.blocks[second]:
            return first < second
        seen, waiting = {self.blocks[first]}, [self.blocks[0]]
        while waiting:
            if (block := waiting.pop()) not in seen:
                seen.add(block)
                waiting += self.successors[block]
        return self.blocks[second] not in seen

    def spelled_out(self, value: str, depth: int = 5) -> str:
        """The same for two values that are computed alike."""
        if value not in self.definitions or depth == 0:
            return value
        computation = self.lines[self.definitions[value]].partition(" = ")[2]
        if computation.startswith(("phi", "alloca", "call")):
            return value
        return "(" + with_names(computation, lambda operand: self.spelled_out(operand, depth - 1)) + ")"

    def with_line(self, index: int, line: str) -> Lines:
        return [*self.lines[:index], line, *self.lines[index + 1:]]

    def with_value(self, index: int, value: str) -> Lines:
        """The line is gone, and `value` stands for its result."""
        name = self.lines[index].split()[0]
        return [with_names(line, lambda used: value if used == name else used) for line in self.with_line(index, "")]

    def hoisted(self, index: int, block: str) -> Lines:
        lines = self.with_line(index, "")
        lines.insert(self.terminators[block], self.lines[index])
        return lines


Mistake = Callable[[Body, int], Lines | None]


def rewriting(pattern: str, replacement: str) -> Mistake:
    def mistake(body: Body, index: int) -> Lines | None:
        line = re.sub(pattern, replacement, body.lines[index])
        return body.with_line(index, line) if line != body.lines[index] else None
    return mistake


def by_power_of_two(opcode: str, new_opcode: str, new_operand: Callable[[int], int]) -> Mistake:
    def mistake(body: Body, index: int) -> Lines | None:
        match = re.fullmatch(rf"(.* = ){opcode} (i32 {VALUE}), (\d+)", body.lines[index])
        if not match or int(match[3]) < 2 or int(match[3]).bit_count() != 1:
            return None
        return body.with_line(index, f"{match[1]}{new_opcode} {match[2]}, {new_operand(int(match[3]))}")
    return mistake


def drop_negation(body: Body, index: int) -> Lines | None:
    match = re.search(f"= (?:sub nsw i32 0,|fneg float) ({NAME})", body.lines[index])
    return body.with_value(index, match[1]) if match else None


def move_bound(in_loop_header: bool) -> Mistake:
    """Takes `<` for `<=`, and so on, as one does by negating `a < b` to `a > b`."""
    other = {"slt": "sle", "sle": "slt", "sgt": "sge", "sge": "sgt"}

    def mistake(body: Body, index: int) -> Lines | None:
        match = re.search("icmp (s[lg][te])", body.lines[index])
        if not match or (body.blocks[index] in body.loop_headers) != in_loop_header:
            return None
        return body.with_line(index, body.lines[index].replace(match[0], f"icmp {other[match[1]]}"))
    return mistake


def swap_with_next_phi(body: Body, index: int) -> Lines | None:
    first, second = PHI.fullmatch(body.lines[index]), PHI.fullmatch(body.lines[index + 1])
    if not first or not second or first.group(2, 6) != second.group(2, 6) or first[5] == second[5]:
        return None
    lines = list(body.lines)
    lines[index:index + 2] = [phi.string[:phi.start(5)] + other[5] + phi.string[phi.end(5):] for phi, other in ((first, second), (second, first))]
    return lines


def swap_phi_entries(body: Body, index: int) -> Lines | None:
    """Within one phi if that is valid IR, and else between two."""
    match = PHI.fullmatch(body.lines[index])
    if not match or match[3] == match[5]:
        return None
    for value, block in ((match[3], match[6]), (match[5], match[4])):
        if value in body.definitions and not body.dominates(body.definitions[value], body.terminators[block]):
            return swap_with_next_phi(body, index)
    return body.with_line(index, f"{match[1]} phi {match[2]} [ {match[5]}, {match[4]} ], [ {match[3]}, {match[6]} ]")


def take_phi_for_constant(body: Body, index: int) -> Lines | None:
    match = re.search(r"= phi .*?\[ (-?\d[^,]*|true|false),", body.lines[index])
    return body.with_value(index, match[1]) if match else None


def access_of(line: str) -> tuple[str, str, str] | None:
    """The type, the value and the address of a load or store."""
    if load := re.fullmatch(rf"  ({NAME}) = load (\w+), ptr (.*), align \d+", line):
        return load[2], load[1], load[3]
    if store := re.fullmatch(rf"  store (\w+) ({VALUE}), ptr (.*), align \d+", line):
        return store[1], store[2], store[3]
    return None


def forward_past(obstacle: str) -> Mistake:
    def mistake(body: Body, index: int) -> Lines | None:
        load = access_of(body.lines[index])
        if not load or " = load " not in body.lines[index]:
            return None
        address, has_passed = body.spelled_out(load[2]), False
        for earlier in range(index - 1, max(index - 60, -1), -1):
            access = access_of(body.lines[earlier])
            if has_passed and access and access[0] == load[0] and body.spelled_out(access[2]) == address and body.dominates(earlier, index):
                return body.with_value(index, access[1])
            has_passed |= f" {obstacle} " in body.lines[earlier]
        return None
    return mistake


def hoist_division(body: Body, index: int) -> Lines | None:
    """Above the branch that guards it."""
    match = re.search(f"= s(?:div|rem) i32 ({VALUE}), ({NAME})", body.lines[index])
    if not match:
        return None
    operands = [body.definitions[operand] for operand in match.groups() if operand in body.definitions]
    for block, end in reversed(body.terminators.items()):
        guards = end < index and len(body.successors[block]) == 2 and body.dominates(end, index)
        if guards and all(body.dominates(operand, end) for operand in operands):
            return body.hoisted(index, block)
    return None


def hoist_load(body: Body, index: int) -> Lines | None:
    """Takes a variable for invariant, although the function stores to it."""
    match = re.search(r"= load \w+, (ptr @[\w.]+,)", body.lines[index])
    if not match or body.blocks[index] == body.blocks[0] or not any(line.startswith("  store") and match[1] in line for line in body.lines):
        return None
    return body.hoisted(index, body.blocks[0])


def remove_call(body: Body, index: int) -> Lines | None:
    match = re.match(f"  (?:({NAME}) = )?call ", body.lines[index])
    if not match or (match[1] and re.findall(NAME, "\n".join(body.lines)).count(match[1]) > 1):
        return None
    return body.with_line(index, "")


def merge_calls(body: Body, index: int) -> Lines | None:
    call = body.lines[index].partition(" = ")[2]
    if not call.startswith("call "):
        return None
    for name, earlier in body.definitions.items():
        if body.lines[earlier].endswith(f" = {call}") and body.dominates(earlier, index):
            return body.with_value(index, name)
    return None


MISTAKES: dict[str, Mistake] = {
    "sdiv-to-ashr": by_power_of_two("sdiv", "ashr", lambda divisor: divisor.bit_length() - 1),
    "srem-to-and": by_power_of_two("srem", "and", lambda divisor: divisor - 1),
    "mul-to-wrong-shl": by_power_of_two("mul nsw", "shl", int.bit_length),
    "unsigned-division": rewriting("= s(div|rem) ", r"= u\1 "),
    "dropped-negation": drop_negation,
    "swapped-subtraction": rewriting(f"(= sub nsw i32) ({VALUE}), ({VALUE})", r"\1 \3, \2"),
    "unsigned-compare": rewriting("icmp s([lg][te])", r"icmp u\1"),
    "swapped-compare": rewriting(f"(icmp s[lg][te] i32) ({VALUE}), ({VALUE})", r"\1 \3, \2"),
    "wrongly-negated-compare": move_bound(in_loop_header=False),
    "loop-bound-off-by-one": move_bound(in_loop_header=True),
    "swapped-branch": rewriting(f"(br i1 {VALUE}), (label {NAME}), (label {NAME})", r"\1, \3, \2"),
    "swapped-phi-entries": swap_phi_entries,
    "phi-taken-for-constant": take_phi_for_constant,
    "load-past-store": forward_past("store"),
    "load-past-call": forward_past("call"),
    "hoisted-division": hoist_division,
    "hoisted-load": hoist_load,
    "removed-call": remove_call,
    "merged-calls": merge_calls,
    "removed-store": rewriting("^  store .*", ""),
}
