"""Finds the guards of a C++ file. docs/testing.md states the rule.

Each condition has a permitting value: the one that lets the rewrite go ahead. A mutant forces one part of
the condition to that value.
"""
import re
from collections import Counter
from dataclasses import dataclass, replace

from .names import KIND_TEST, NO_GUARD, OBSTACLE, OBSTACLE_FINDER, PRECAUTION, PROGRESS, QUESTION, REFUSING_ANSWER, REPORT
from .tokens import Node, Nodes, contains, find, line_of, parse, split, text_of

ASSIGNMENTS = ("=", "|=", "&=", "+=", "-=", "*=", "/=", "^=", "<<=", ">>=")
COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
# For each algorithm, whether its result rises with that of its predicate.
QUANTIFIERS = {"all_of": True, "any_of": True, "anyInstruction": True, "none_of": False}
COMPILE_TIME = ("constexpr", "static_assert", "assert", "requires", "using")


@dataclass(frozen=True)
class Guard:
    start: int
    end: int
    line: int
    function: str
    text: str
    forced: bool
    is_initializer: bool = False  # Of a variable that a condition declares. It is forced to be empty.
    occurrence: int = 1  # Among those of the function that read the same.

    @property
    def description(self) -> str:
        repeat = f" #{self.occurrence}" if self.occurrence > 1 else ""
        return f"{self.function}: {self.text} => {str(self.forced).lower()}{repeat}"


@dataclass(frozen=True)
class Body:
    """The function or lambda that a statement is in."""
    function: str
    permits: bool = True  # Which result lets the rewrite go ahead, if the result is a truth value.
    is_question: bool = False  # Whether every result is known to be a truth value, and to be a verdict.
    returns_effects: bool = False
    returns_obstacle: bool = False


def permitting_value(name: str) -> bool:
    return not OBSTACLE.fullmatch(name)


def asks_permission(condition: str) -> bool:
    """Whether it calls a predicate or tests a flag, beyond asking what kind of thing it has."""
    called = re.findall(r"(\w+)\(", condition)
    return "flag::" in condition or any(QUESTION.fullmatch(name) and not KIND_TEST.fullmatch(name) for name in called)


def end_of_statement(nodes: Nodes, start: int) -> int:
    first = nodes[start].text
    if first == "{}":
        return start + 1
    if first in ("case", "default"):
        return find(nodes, ":", start=start) + 1
    if first == "do":
        return find(nodes, ";", start=end_of_statement(nodes, start + 1)) + 1
    if first in ("if", "for", "while", "switch"):
        end = end_of_statement(nodes, find(nodes, "()", start=start) + 1)
        has_else = first == "if" and end < len(nodes) and nodes[end].text == "else"
        return end_of_statement(nodes, end + 1) if has_else else end
    if first in ("try", "catch"):
        return find(nodes, "{}", start=start) + 1
    return find(nodes, ";", start=start) + 1


def statements_of(nodes: Nodes) -> list[Nodes]:
    statements = []
    start = 0
    while start < len(nodes):
        end = end_of_statement(nodes, start)
        statements.append(nodes[start:end])
        start = end
    return statements


def split_choice(nodes: Nodes) -> tuple[Nodes, Nodes, Nodes]:
    """The three parts of `a ? b : c`."""
    question = find(nodes, "?")
    depth = 0
    for index in range(question, len(nodes)):
        depth += {"?": 1, ":": -1}.get(nodes[index].text, 0)
        if depth == 0:
            break
    return nodes[:question], nodes[question + 1:index], nodes[index + 1:]


def lambda_body(nodes: Nodes, index: int) -> Node | None:
    """The body of the lambda that starts at this index, if one does."""
    is_subscript = index > 0 and nodes[index - 1].end == nodes[index].start and nodes[index - 1].text not in ("!", "*")
    if nodes[index].text != "[]" or is_subscript:
        return None
    body = find(nodes, "{}", "=", ":", start=index)
    return nodes[body] if body < len(nodes) and nodes[body].text == "{}" else None


def last_name(nodes: Nodes) -> str:
    return next((node.text for node in reversed(nodes) if node.is_name), "")


class GuardFinder:
    """Reads each function from its end, so that it meets the uses of a named condition before the definition."""

    def __init__(self, source: str):
        self._source = source
        self._uses: dict[str, bool] = {}
        self.found: dict[tuple[int, int, bool], Guard] = {}

    def declarations(self, nodes: Nodes) -> None:
        start = 0
        for index, node in enumerate(nodes):
            if node.text == "{}":
                head = nodes[start:index]
                is_member_initializer = index > 0 and nodes[index - 1].end == node.start
                if is_member_initializer:
                    continue
                if contains(head, "()") and not contains(head, "=", "constexpr"):
                    self._function(head, node)
                elif contains(head, "namespace", "class", "struct"):
                    self.declarations(node.children)
            if node.text in (";", "{}"):
                start = index + 1

    def _function(self, head: Nodes, block: Node) -> None:
        before = head[:find(head, "()")]
        name = last_name(before)
        self._uses = {}
        is_question = contains(before, "bool") and (QUESTION.fullmatch(name) is not None or name.endswith("s"))
        # The callers' guards already force the whole result of a predicate of one line.
        has_cases = len(statements_of(block.children)) > 1
        self._block(block.children, Body(name, permitting_value(name), is_question and has_cases, contains(before, "Effects"),
                                         OBSTACLE_FINDER.fullmatch(name) is not None))

    def _block(self, nodes: Nodes, body: Body) -> None:
        for statement in reversed(statements_of(nodes)):
            self._statement(statement, body)

    def _statement(self, nodes: Nodes, body: Body) -> None:
        first = nodes[0].text
        if first == "{}":
            self._block(nodes[0].children, body)
        elif first == "if":
            self._if(nodes, body)
        elif first in ("for", "while", "switch"):
            self._block(nodes[2:], body)
            for part in split(nodes[1].children, ";"):
                is_range = first == "for" and not contains(nodes[1].children, ";")
                self._expression(part[find(part, ":") + 1:] if is_range else part, body)
        elif first in ("do", "try", "catch"):
            self._block(nodes[find(nodes, "{}"):][:1], body)
        elif first == "return":
            self._value(nodes[1:-1], body.permits, body, body.is_question and len(nodes) > 3)
        elif first not in ("case", "default") and not contains(nodes, *COMPILE_TIME):
            self._expression(nodes[:-1], body)

    def _if(self, nodes: Nodes, body: Body) -> None:
        head = find(nodes, "()")
        end = end_of_statement(nodes, head + 1)
        branch, otherwise = nodes[head + 1:end], nodes[end + 1:]
        self._block(otherwise, body)
        self._block(branch, body)
        *initializers, condition = split(nodes[head].children, ";")
        steps = statements_of(branch[0].children) if branch[0].text == "{}" else [branch]
        only_reports = all(REPORT.match(self._text(step)) for step in steps) and not otherwise
        if nodes[1].text == "constexpr" or only_reports:
            return
        refuses = bool(steps) and self._refuses(condition, steps, body)
        if contains(condition, "="):
            self._declaring_condition(condition, refuses, body)
        elif refuses:
            self._condition(condition, False, body)
            if self._text(steps[-1]) in ("continue;", "return;"):
                # This may as well pass over what is harmless, and then the danger is in passing over too much.
                self._condition(condition, True, body, whole=False)
        else:
            gives_verdict = body.is_question and self._text(branch) in ("return true;", "return false;")
            self._condition(condition, True, body, whole=gives_verdict or asks_permission(self._text(condition)))
        for initializer in initializers:
            self._expression(initializer, body)

    def _declaring_condition(self, nodes: Nodes, refuses: bool, body: Body) -> None:
        """A pointer or an optional can be made empty, but not the other way round."""
        value = nodes[find(nodes, "=") + 1:]
        if refuses:
            self._add(value, False, body, is_initializer=True)
        self._expression(value, body)

    def _refuses(self, condition: Nodes, steps: list[Nodes], body: Body) -> bool:
        last = self._text(steps[-1])
        if last in ("continue;", "break;", "return;"):
            # After other steps, it more often ends a case that has been dealt with.
            if len(steps) == 1 or condition[0].text == "!":
                return True
        elif steps[-1][0].text == "return":
            return self._is_refusal(steps[-1][1:-1], body) or self._is_precaution(steps[-1])
        return any(self._is_precaution(step) for step in steps)

    def _is_precaution(self, step: Nodes) -> bool:
        if step[0].text in ("if", "for", "while"):
            return False
        text = self._text(step)
        flag = re.fullmatch(r".*?(\w+)(\[.*\])? = true;", text)
        return PRECAUTION.search(text) is not None or (flag is not None and not permitting_value(flag[1]))

    def _is_refusal(self, answer: Nodes, body: Body) -> bool:
        text = self._text(answer)
        if text in ("true", "false"):
            return (text == "true") != body.permits
        if body.returns_obstacle:
            return text not in ("nullptr", "std::nullopt", "{}", '""')
        if text == "0":
            return not body.returns_effects
        return not contains(answer, "?", "||") and REFUSING_ANSWER.fullmatch(text) is not None

    def _expression(self, nodes: Nodes, body: Body) -> None:
        """Anything that is not known to be a condition."""
        assignment = find(nodes, *ASSIGNMENTS)
        if assignment >= min(find(nodes, "?"), len(nodes)):
            self._value(nodes, True, body)
            return
        name, operator, value = last_name(nodes[:assignment]), nodes[assignment].text, nodes[assignment + 1:]
        if not value:
            return
        permits = self._uses.get(name, permitting_value(name))
        if PROGRESS.fullmatch(name):
            self._inside(value, body)
        elif block := lambda_body(value, 0):
            self._block(block.children, Body(body.function, permits))
        elif operator in ("|=", "&="):
            is_truth = value[0].text == "!" or contains(value, *COMPARISONS) or OBSTACLE.fullmatch(name) is not None
            is_guard = is_truth and not contains(value, "?") and (operator == "&=" or not permits)
            self._value(value, operator == "&=" or permits, body, is_guard)
        else:
            self._value(value, permits, body)

    def _value(self, nodes: Nodes, permits: bool, body: Body, is_truth: bool = False) -> None:
        if not nodes:
            return
        if contains(nodes, *ASSIGNMENTS) and find(nodes, *ASSIGNMENTS) < find(nodes, "?"):
            self._expression(nodes, body)
        elif contains(nodes, "?"):
            condition, first, second = split_choice(nodes)
            self._value(first, permits, body, is_truth)
            self._value(second, permits, body, is_truth)
            first_refuses, second_refuses = (self._is_refusal(arm, body) and self._text(arm) != "0" for arm in (first, second))
            if first_refuses == second_refuses:
                self._condition(condition, True, body, whole=False)
            else:
                self._condition(condition, second_refuses, body)
        elif is_truth or contains(nodes, "&&", "||"):
            self._condition(nodes, permits, body, whole=is_truth)
        else:
            self._inside(nodes, body, permits)

    def _condition(self, nodes: Nodes, permits: bool, body: Body, whole: bool = True) -> bool:
        """Adds the parts that can each refuse alone; failing that, if `whole`, the condition itself. Says whether it added any."""
        if len(nodes) == 1 and nodes[0].text == "()" and not contains(nodes[0].children, *ASSIGNMENTS):
            return self._condition(nodes[0].children, permits, body, whole)
        operator = "||" if contains(nodes, "||") else "&&"
        has_parts = False
        if contains(nodes, "?"):
            condition, *arms = split_choice(nodes)
            self._inside(condition, body)
            has_parts = any([self._condition(arm, permits, body, whole) for arm in arms])
        elif contains(nodes, operator):
            each_refuses = (operator == "&&") == permits
            has_parts = any([self._condition(operand, permits, body, each_refuses) for operand in split(nodes, operator)])
        elif len(nodes) == 2 and nodes[0].text == "!" and nodes[1].text == "()":
            return self._condition(nodes[1:], not permits, body, whole)
        else:
            self._inside(nodes, body, permits)
            named = nodes[1:] if nodes[0].text == "!" else nodes
            if named[0].is_name and all(node.text == "()" for node in named[1:]):
                self._uses.setdefault(named[0].text, permits == (named is nodes))
        if has_parts or not whole or NO_GUARD.fullmatch(self._text(nodes)):
            return has_parts
        self._add(nodes, permits, body)
        return True

    def _inside(self, nodes: Nodes, body: Body, permits: bool = True) -> None:
        """Looks into the brackets and lambdas of an expression that has no logical operator of its own."""
        if nodes and nodes[0].text == "!":
            permits = not permits
        index = 0
        while index < len(nodes):
            node = nodes[index]
            if block := lambda_body(nodes, index):
                self._block(block.children, Body(body.function))
                index = nodes.index(block)
            elif node.text == "()" and index > 0 and nodes[index - 1].text in QUANTIFIERS:
                self._quantifier(node.children, permits == QUANTIFIERS[nodes[index - 1].text], body)
            elif node.text in ("()", "{}", "[]"):
                for part in split(node.children, ","):
                    self._expression(part, body)
            index += 1

    def _quantifier(self, arguments: Nodes, permits: bool, body: Body) -> None:
        for position, argument in enumerate(split(arguments, ",")):
            if block := lambda_body(argument, 0):
                self._block(block.children, Body(body.function, permits))
            elif position > 0 and len(argument) == 1:
                self._uses.setdefault(argument[0].text, permits)
            else:
                self._expression(argument, body)

    def _add(self, nodes: Nodes, forced: bool, body: Body, is_initializer: bool = False) -> None:
        start, end = nodes[0].start, nodes[-1].end
        line = line_of(self._source, start)
        self.found[start, end, forced] = Guard(start, end, line, body.function, self._text(nodes), forced, is_initializer)

    def _text(self, nodes: Nodes) -> str:
        return text_of(self._source, nodes)


def find_guards(source: str) -> list[Guard]:
    """In the order of the source, an enclosing guard before those inside it."""
    finder = GuardFinder(source)
    finder.declarations(parse(source))
    seen: Counter[str] = Counter()
    guards = []
    for guard in sorted(finder.found.values(), key=lambda guard: (guard.start, -guard.end, guard.forced)):
        seen[guard.description] += 1
        guards.append(replace(guard, occurrence=seen[guard.description]))
    return guards
