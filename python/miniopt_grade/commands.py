"""The commands of a lab file, with their {placeholders}."""
import contextlib
import glob
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

# The shell's own ${name} is left alone.
PLACEHOLDER = re.compile(r"(?<!\$)\{([a-z_]+)\}")
# A path also ends within a word: in a class path, a list, or a command that is quoted for another shell.
_PLAIN_LAB_PATH = re.compile(r"""\{lab\}/([^\s:,;&|<>()'"]+)""")

Places = Mapping[str, Path]


def shell_command(command: str, places: Places) -> list[str]:
    """A path reaches the shell as an argument, so nothing in it can be run, whatever quotes are around the placeholder."""
    assignments = "".join(f"miniopt_{name}=${index} " for index, name in enumerate(places, 1))
    pieces = []
    for piece in re.split(r"""(\\.|'[^']*'|"(?:[^"\\]|\\.)*")""", command, flags=re.DOTALL):
        pieces.append(PLACEHOLDER.sub(_expansion_within(piece[:1]), piece))
    return ["/bin/sh", "-c", f"{assignments}; set --; {''.join(pieces)}", "sh", *map(str, places.values())]


def _expansion_within(quote: str) -> str:
    if quote == '"':
        return r"${miniopt_\1}"
    if quote == "'":
        return r"""'"${miniopt_\1}"'"""
    return r'"${miniopt_\1}"'


def fill_words(words: Sequence[str], places: Places) -> list[str]:
    return [PLACEHOLDER.sub(lambda match: str(places[match[1]]), word) for word in words]


def files_named(command: str, lab_folder: Path) -> list[Path]:
    """The lab's files that a command mentions as {lab}/NAME. If one changes, so may the command's result."""
    words = shlex.shlex(command, posix=True, punctuation_chars=True)
    words.whitespace_split = True
    patterns = _PLAIN_LAB_PATH.findall(command)
    with contextlib.suppress(ValueError):  # Quotes do not pair up, as in a here-document.
        patterns += [word.partition("{lab}/")[2] for word in words]
    names = {name for pattern in patterns if pattern for name in glob.glob(pattern, root_dir=lab_folder)}
    return [lab_folder / name for name in sorted(names)]
