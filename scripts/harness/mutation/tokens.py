"""Formatted C++ as a tree of tokens and brackets."""
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

TOKEN = re.compile(r"""
    (?P<ignored> //[^\n]* | /\*.*?\*/ | ^[ ]*\#(?:\\\n|[^\n])* )
  | R"(?P<fence>\w*)\(.*?\)(?P=fence)"
  | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
  | \d[\w.']* | \w+
  | <=> | <<= | (?<=\s)>>=? | << | -> | :: | && | \|\| | \+\+ | -- | [-+*/%&|^!=<>]= | \S
""", re.VERBOSE | re.DOTALL | re.MULTILINE)

CLOSERS = {")": "(", "]": "[", "}": "{"}


@dataclass(eq=False)
class Node:
    """A token, or a pair of brackets with what they hold. The text of a pair is as in `()`."""
    text: str
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier()


Nodes = Sequence[Node]


class UnbalancedBrackets(Exception):
    pass


def parse(source: str) -> list[Node]:
    stack = [Node("", 0, len(source))]

    def close(closer: Node) -> None:
        pair = stack.pop()
        pair.text += closer.text
        pair.end = closer.end

    for match in TOKEN.finditer(source):
        if match["ignored"]:
            continue
        node = Node(match[0], match.start(), match.end())
        # clang-format puts a space before a comparison, and none before the brackets of a template.
        is_tight = not source[node.start - 1].isspace()
        opens_template = node.text == "<" and is_tight and not source.endswith("operator", 0, node.start)
        if node.text == ">" and is_tight and stack[-1].text == "<":
            close(node)
        elif node.text in CLOSERS:
            if stack[-1].text != CLOSERS[node.text]:
                raise UnbalancedBrackets(f"{line_of(source, node.start)}: this '{node.text}' closes nothing; is the file formatted?")
            close(node)
        else:
            stack[-1].children.append(node)
            if opens_template or node.text in CLOSERS.values():
                stack.append(node)
    if len(stack) > 1:
        raise UnbalancedBrackets(f"{line_of(source, stack[-1].start)}: this '{stack[-1].text}' is never closed")
    return stack[0].children


def line_of(source: str, offset: int) -> int:
    return source.count("\n", 0, offset) + 1


def find(nodes: Nodes, *texts: str, start: int = 0) -> int:
    """The index of the first node with one of these texts, or else the length."""
    return next((index for index in range(start, len(nodes)) if nodes[index].text in texts), len(nodes))


def contains(nodes: Nodes, *texts: str) -> bool:
    return find(nodes, *texts) < len(nodes)


def split(nodes: Nodes, *separators: str) -> list[Nodes]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.text in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return [part for part in parts if part]


def text_of(source: str, nodes: Nodes) -> str:
    """On one line, and the same wherever the formatter breaks it."""
    if not nodes:
        return ""
    text = re.sub(r"^\s*//.*\n", "", source[nodes[0].start:nodes[-1].end], flags=re.MULTILINE)
    text = re.sub(r"(?<=\()\n\s*|\n\s*(?=\.\w|->\w)", "", text)
    return " ".join(text.split())
