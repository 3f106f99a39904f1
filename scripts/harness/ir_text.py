"""Counts things in IR that is laid out as LLVM and miniopt print it."""
import re
from collections import Counter
from pathlib import Path

_INSTRUCTION = re.compile(r'^  (?:%(?:"[^"]*"|\S+) = )?(?:(?:tail|musttail|notail) )?([a-z_]+)\b(?!.*@llvm\.dbg\.)', re.MULTILINE)
_ALLOCA = re.compile(r'^  (%(?:"[^"]*"|\S+)) = alloca (.*?)(?:, align \d+)?(?:, !.*)?$', re.MULTILINE)


def count_opcodes(ir: Path) -> Counter[str]:
    return Counter(_INSTRUCTION.findall(ir.read_text(errors="replace")))


def scalar_allocas(ir: Path) -> list[str]:
    """The names of the allocas of one integer, float or pointer."""
    return [name for name, held in _ALLOCA.findall(ir.read_text(errors="replace"))
            if re.fullmatch(r"i\d+|half|float|double|x86_fp80|fp128|ptr|.*\*", held)]
