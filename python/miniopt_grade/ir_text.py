"""Questions about IR text. Unless a function says otherwise, the text is as miniopt prints it."""
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .files import fingerprint

OPCODES = """ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable fneg add fadd sub fsub mul fmul
    udiv sdiv fdiv urem srem frem shl lshr ashr and or xor extractelement insertelement shufflevector extractvalue insertvalue alloca
    load store fence cmpxchg atomicrmw getelementptr trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr
    inttoptr bitcast addrspacecast icmp fcmp phi select freeze call va_arg landingpad catchpad cleanuppad""".split()

# The first LLVM that reads each word. Asked for an older one, miniopt converts these, and so does not refuse them.
_NEWER_WORDS = {"fneg": 8, "freeze": 10, "noundef": 11, "poison": 12, "mustprogress": 12, "ptr": 15, "memory": 16, "nofpclass": 17,
                "nneg": 18, "disjoint": 18, "splat": 18, "nusw": 19, "range": 19, "#dbg_value": 19, "#dbg_declare": 19, "samesign": 20,
                "captures": 21, "ptrtoaddr": 22}
# Strings, comments, names and labels are matched only to be passed over.
_WORD = re.compile(r'"[^"]*"|;[^\n]*|[%@!$][-\w$.]+|[-\w$.]+:|(#?[-\w$.]+)')

_LOCAL = re.compile(r'%(?:"[^"]*"|[-\w$.]+)')
_DEFINE = re.compile(r'define [^@]*(@(?:"[^"]*"|[-\w$.]+))')
_INSTRUCTION = re.compile(rf"  (?:{_LOCAL.pattern} = )?(?:(?:tail|musttail|notail) )?([a-z_]+)")
_DEBUG_CALL = re.compile(r"  (?:tail )?call void @llvm\.dbg\.")
# An array or a structure of one scalar is one too.
_SCALAR_ALLOCA = re.compile(rf"(?:{_LOCAL.pattern}) = alloca (?:(?:[\[<]1 x |<?\{{ )*(?:i\d+|half|float|double|x86_fp80|fp128|ptr)[\]>}} ]*|.*\*)"
                            r"(?:, i\d+ 1)?(?:, align \d+)?(?:, addrspace\(\d+\))?(?:, !.*)?")
_DECORATION = re.compile(r", align \d+| #\d+|, !.*")


@dataclass(frozen=True)
class Instruction:
    function: str
    opcode: str
    text: str

    @property
    def is_scalar_alloca(self) -> bool:
        return self.opcode == "alloca" and _SCALAR_ALLOCA.fullmatch(self.text) is not None


def instructions_in(ir: str) -> Iterator[Instruction]:
    function = ""
    for line in ir.split("\n"):
        if found := _INSTRUCTION.match(line):
            if not _DEBUG_CALL.match(line):
                yield Instruction(function, found[1], line[2:])
        elif found := _DEFINE.match(line):
            function = found[1]


def code_fingerprint(ir: str) -> str:
    """The same for modules that differ only in local names, attributes, metadata or the order of functions."""
    bodies: dict[str, list[str]] = {}
    for instruction in instructions_in(ir):
        bodies.setdefault(instruction.function, []).append(instruction.text)
    return fingerprint(sorted((name, _without_names("\n".join(lines))) for name, lines in bodies.items()))


def _without_names(body: str) -> str:
    numbers: dict[str, int] = {}
    return _LOCAL.sub(lambda name: f"%{numbers.setdefault(name[0], len(numbers))}", _DECORATION.sub("", body))


def find_newer_syntax(any_ir: str, version: int) -> str:
    """Says where the text, laid out in any way, has a word that this LLVM does not know."""
    for match in _WORD.finditer(any_ir):
        if _NEWER_WORDS.get(match[1], 0) > version:
            line = any_ir.count("\n", 0, match.start()) + 1
            return f"{line}: error: LLVM {version} does not read '{match[1]}', which came with LLVM {_NEWER_WORDS[match[1]]}"
    return ""


def defines_main(ir: str) -> bool:
    return re.search(r"^define [^@]*@main\(", ir, re.MULTILINE) is not None
