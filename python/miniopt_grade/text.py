"""Text that comes from submissions, made safe to show anywhere."""
import re
import unicodedata

# Enough for a counterexample or a compiler's first errors, and little enough for a page with thousands of them.
MESSAGE_CHARACTERS = 4000

_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
# Control characters, those that turn the direction of writing, and those that XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(name: str) -> str:
    return printable(name).replace("\n", r"\n").replace("\t", r"\t")


def columns_of(line: str) -> int:
    """On a terminal, a Chinese character takes two, and a separate accent none."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line if not unicodedata.combining(character))


def as_message(text: str) -> str:
    """Of a long text, the start and the end are kept."""
    text = printable(_COLOUR.sub("", text).replace("\r\n", "\n")).strip()
    if len(text) <= MESSAGE_CHARACTERS:
        return text
    half = MESSAGE_CHARACTERS // 2
    return f"{text[:half]}\n[...]\n{text[-half:]}"


def count_of(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
