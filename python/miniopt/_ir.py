"""Types and values. Each is a handle: it raises Error once what it stands for is gone."""
from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ._library import HANDLE, Ask
from ._session import Error, Session, decode, encode

_Kind = TypeVar("_Kind", bound="Handle")
_WIDEST_DIGITS = 128
_PLACE_MASK = 0xFFFFFFFF


def handle_of(subject: Handle | None) -> int:
    if subject is not None and not isinstance(subject, Handle):
        hint = f'; make a constant with its type, as in module.type("i32").constant({subject})' if isinstance(subject, int) else ""
        raise TypeError(f"a value or type of miniopt is needed, not {subject!r}{hint}")
    return 0 if subject is None else subject._handle


def handles_of(subjects: Iterable[Handle]) -> tuple[object, int]:
    """An array and its length."""
    handles = [handle_of(subject) for subject in subjects]
    return (HANDLE * len(handles))(*handles), len(handles)


def value_for(session: Session, handle: int) -> Value:
    if handle not in session.kinds:
        session.kinds[handle] = decode(session.data("text", handle, Ask.KIND))
    return _CLASSES.get(session.kinds[handle], Constant)(session, handle)


class Handle:
    """A type or a value. Equal ones are the same thing, and may be keys."""
    __slots__ = ("_session", "_handle")

    def __init__(self, session: Session, handle: int):
        self._session = session
        self._handle = handle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and other._handle == self._handle

    def __hash__(self) -> int:
        # Without the session's part, a set has the same order in every run.
        return self._handle & _PLACE_MASK

    def __str__(self) -> str:
        """Its definition."""
        return self._text(Ask.DUMP)

    def __repr__(self) -> str:
        try:
            return f"<{type(self).__name__} {self._summary()}>"
        except Error as error:
            return f"<{type(self).__name__}: {error}>"

    @property
    def kind(self) -> str:
        """Such as "instruction", "integer" or "pointer"."""
        return self._text(Ask.KIND)

    @property
    def spelling(self) -> str:
        """As the IR mentions it: "%x", "42", "i32*"."""
        return self._text(Ask.SPELLING)

    def _summary(self) -> str:
        return self.spelling

    def _text(self, question: Ask) -> str:
        return decode(self._session.data("text", self._handle, question))

    def _number(self, question: Ask) -> int:
        return int(self._session.call("number", self._handle, question))

    def _holds(self, question: Ask) -> bool:
        return self._number(question) != 0

    def _make(self, kind: type[_Kind], call: str, *arguments: object) -> _Kind:
        return kind(self._session, self._session.call(call, self._handle, *arguments))

    def _optional(self, kind: type[_Kind], question: Ask) -> _Kind | None:
        found = self._make(kind, "get", question)
        return found if found._handle else None

    def _list(self, kind: type[_Kind], question: Ask) -> list[_Kind]:
        return [kind(self._session, handle) for handle in self._session.handles(self._handle, question)]

    def _values(self, question: Ask) -> list[Value]:
        return [value_for(self._session, handle) for handle in self._session.handles(self._handle, question)]


class Type(Handle):
    __slots__ = ()

    @property
    def name(self) -> str:
        """Of a named struct; otherwise empty."""
        return self._text(Ask.NAME)

    @property
    def width(self) -> int:
        return self._number(Ask.WIDTH)

    @property
    def length(self) -> int:
        return self._number(Ask.LENGTH)

    @property
    def size(self) -> int | None:
        """In bytes, if that is known."""
        size = self._number(Ask.SIZE)
        return size if size >= 0 else None

    @property
    def inner(self) -> Type | None:
        """The element, the result, or the pointee."""
        return self._optional(Type, Ask.INNER_TYPE)

    @property
    def bare(self) -> Type:
        """Without pointees. It is equal for types whose values can replace each other."""
        return self._make(Type, "get", Ask.BARE_TYPE)

    @property
    def parts(self) -> list[Type]:
        """The fields, or the parameters."""
        return self._list(Type, Ask.PARTS)

    @property
    def is_variadic(self) -> bool:
        return self._holds(Ask.IS_VARIADIC)

    @property
    def is_packed(self) -> bool:
        return self._holds(Ask.IS_PACKED)

    def pointer(self) -> Type:
        return self._make(Type, "pointer_type")

    def array(self, length: int) -> Type:
        return self._make(Type, "array_type", length)

    def vector(self, length: int) -> Type:
        return self._make(Type, "vector_type", length)

    def function(self, parameters: Iterable[Type] = (), variadic: bool = False) -> Type:
        """The type of a function that returns this."""
        return self._make(Type, "function_type", *handles_of(parameters), variadic)

    def constant(self, value: int | float | str | Sequence[Value]) -> Constant:
        """From a number, which wraps around to fit; from members; or from "zeroinitializer", "null", "undef" or "poison"."""
        if isinstance(value, str):
            return self._make(Constant, "constant", encode(value))
        if not isinstance(value, (int, float)):
            return self._make(Constant, "aggregate", *handles_of(value))
        if isinstance(value, float) or self.kind == "float":
            return self._make(Constant, "float", float(value))
        if -2**63 <= value < 2**63:
            return self._make(Constant, "integer", value)
        return self.constant(str(value % 2**_WIDEST_DIGITS))


class Value(Handle):
    __slots__ = ()

    @property
    def name(self) -> str:
        return self._text(Ask.NAME)

    @name.setter
    def name(self, name: str) -> None:
        self._session.call("set_name", self._handle, encode(name))

    @property
    def type(self) -> Type:
        return self._make(Type, "get", Ask.TYPE)

    @property
    def content_type(self) -> Type:
        """What a global or alloca holds, what a getelementptr steps over, or the function type of a call."""
        return self._make(Type, "get", Ask.CONTENT_TYPE)

    @property
    def users(self) -> list[Instruction]:
        """One for each use."""
        return self._list(Instruction, Ask.USERS)

    @property
    def line(self) -> int:
        """In the input, or 0."""
        return self._number(Ask.LINE)

    @property
    def alignment(self) -> int:
        return self._number(Ask.ALIGNMENT)

    @alignment.setter
    def alignment(self, size: int) -> None:
        self._session.call("set_alignment", self._handle, size)

    @property
    def integer(self) -> int | None:
        """If it is an integer constant: its value, read as signed, so that `true` is -1."""
        if self.kind != "integer":
            return None
        return self._number(Ask.INTEGER) if self.type.width <= 64 else int(self.spelling)

    @property
    def unsigned_integer(self) -> int | None:
        signed = self.integer
        return None if signed is None else signed % (1 << self.type.width)

    @property
    def real(self) -> float | None:
        """If it is a `float` or `double` constant: its value."""
        is_real = self.kind == "float" and self.type.width in (32, 64)
        return float(self._session.call("real", self._handle)) if is_real else None

    def has(self, keyword: str) -> bool:
        """A flag, linkage or attribute, such as "nsw", "internal" or "noinline"."""
        return bool(self._session.call("has", self._handle, encode(keyword)))

    def set(self, keyword: str, present: bool = True) -> None:
        self._session.call("set", self._handle, encode(keyword), present)

    def dominates(self, below: Block | Instruction) -> bool:
        return bool(self._session.call("dominates", self._handle, handle_of(below)))

    def may_alias(self, accessed: Type | None, other: Value, other_accessed: Type | None) -> bool:
        """For two addresses, each with the type that is accessed there. None means any part of the object."""
        return bool(self._session.call("may_alias", self._handle, *map(handle_of, (accessed, other, other_accessed))))

    def replace_uses(self, replacement: Value) -> None:
        self._session.call("replace_uses", self._handle, handle_of(replacement))

    def erase(self) -> None:
        """It must be unused. Module.erase takes several that use each other."""
        self._session.call("erase", *handles_of([self]))


class _User(Value):
    """An instruction, or a constant that is made of others."""
    __slots__ = ()

    @property
    def opcode(self) -> str:
        return self._text(Ask.OPCODE)

    @property
    def predicate(self) -> str:
        return self._text(Ask.PREDICATE)

    @property
    def operands(self) -> list[Value]:
        return self._values(Ask.OPERANDS)

    def operand(self, index: int) -> Value:
        """Also a member of a constant aggregate."""
        return value_for(self._session, self._session.call("operand", self._handle, index))


class Constant(_User):
    __slots__ = ()

    @property
    def data(self) -> bytes:
        """Of an array of i8."""
        return self._session.data("text", self._handle, Ask.BYTES)


class Argument(Value):
    __slots__ = ()

    @property
    def function(self) -> Function:
        return self._make(Function, "get", Ask.FUNCTION)


class Instruction(_User):
    __slots__ = ()

    def _summary(self) -> str:
        return str(self)

    @property
    def block(self) -> Block:
        return self._make(Block, "get", Ask.BLOCK)

    @property
    def function(self) -> Function:
        return self._make(Function, "get", Ask.FUNCTION)

    @property
    def next(self) -> Instruction | None:
        return self._optional(Instruction, Ask.NEXT)

    @property
    def previous(self) -> Instruction | None:
        return self._optional(Instruction, Ask.PREVIOUS)

    @property
    def arguments(self) -> list[Value]:
        """Of a call, whose callee is operand 0."""
        return self._values(Ask.ARGUMENTS)

    @property
    def labels(self) -> list[Value]:
        """A phi's block for each operand, or a switch's constant for each case."""
        return self._values(Ask.LABELS)

    @property
    def is_terminator(self) -> bool:
        return self._holds(Ask.IS_TERMINATOR)

    @property
    def is_pure(self) -> bool:
        """It only computes its result, and may stand anywhere."""
        return self._holds(Ask.IS_PURE)

    @property
    def is_removable(self) -> bool:
        """Nothing but its result is lost with it."""
        return self._holds(Ask.IS_REMOVABLE)

    def may_trap(self) -> bool:
        return self._holds(Ask.MAY_TRAP)

    def may_leave(self) -> bool:
        """It may unwind, or never finish."""
        return self._holds(Ask.MAY_LEAVE)

    def may_read(self, address: Value | None = None, accessed: Type | None = None) -> bool:
        """Any memory, or that at the address."""
        return self._may(Ask.MAY_READ, address, accessed)

    def may_write(self, address: Value | None = None, accessed: Type | None = None) -> bool:
        return self._may(Ask.MAY_WRITE, address, accessed)

    def _may(self, effect: Ask, address: Value | None, accessed: Type | None) -> bool:
        if address is None:
            return self._holds(effect)
        return bool(self._session.call("may_access", self._handle, effect, handle_of(address), handle_of(accessed)))

    def set_operand(self, index: int, value: Value) -> None:
        self._session.call("set_operand", self._handle, index, handle_of(value))

    def add_entry(self, value: Value, block: Block) -> None:
        """To a phi or a switch."""
        self._session.call("add_entry", self._handle, handle_of(value), handle_of(block))

    def remove_entry(self, index: int) -> None:
        """The last entry takes its place."""
        self._session.call("remove_entry", self._handle, index)

    def move_to(self, place: Instruction | Block) -> None:
        """Before an instruction, or to the end of a block."""
        self._session.call("move", self._handle, handle_of(place))

    def clone_to(self, place: Instruction | Block) -> Instruction:
        return self._make(Instruction, "clone", handle_of(place))


class Block(Value):
    __slots__ = ()

    @property
    def function(self) -> Function:
        return self._make(Function, "get", Ask.FUNCTION)

    @property
    def instructions(self) -> list[Instruction]:
        return self._list(Instruction, Ask.INSTRUCTIONS)

    @property
    def terminator(self) -> Instruction | None:
        """None while the block is unfinished."""
        return self._optional(Instruction, Ask.TERMINATOR)

    @property
    def successors(self) -> list[Block]:
        """One for each edge, as are the predecessors."""
        return self._list(Block, Ask.SUCCESSORS)

    @property
    def predecessors(self) -> list[Block]:
        return self._list(Block, Ask.PREDECESSORS)

    @property
    def is_reachable(self) -> bool:
        return self._holds(Ask.IS_REACHABLE)

    @property
    def immediate_dominator(self) -> Block | None:
        return self._optional(Block, Ask.IMMEDIATE_DOMINATOR)

    @property
    def immediate_post_dominator(self) -> Block | None:
        return self._optional(Block, Ask.IMMEDIATE_POST_DOMINATOR)

    @property
    def dominator_children(self) -> list[Block]:
        return self._list(Block, Ask.DOMINATOR_CHILDREN)

    @property
    def dominance_frontier(self) -> list[Block]:
        return self._list(Block, Ask.DOMINANCE_FRONTIER)

    @property
    def live_in(self) -> list[Value]:
        return self._values(Ask.LIVE_IN)

    @property
    def live_out(self) -> list[Value]:
        return self._values(Ask.LIVE_OUT)

    @property
    def loop(self) -> Block | None:
        """The header of the innermost loop that holds it. The next three are for a header."""
        return self._optional(Block, Ask.LOOP)

    @property
    def outer_loop(self) -> Block | None:
        return self._optional(Block, Ask.OUTER_LOOP)

    @property
    def loop_blocks(self) -> list[Block]:
        return self._list(Block, Ask.LOOP_BLOCKS)

    @property
    def loop_exits(self) -> list[Block]:
        return self._list(Block, Ask.LOOP_EXITS)

    def move_to(self, place: Block | Function) -> None:
        """Before a block, or to the end of the function."""
        self._session.call("move", self._handle, handle_of(place))


class Global(Value):
    """A function, variable or alias. As a value it is the address."""
    __slots__ = ()

    @property
    def is_declaration(self) -> bool:
        return self._holds(Ask.IS_DECLARATION)


class Alias(Global):
    __slots__ = ()

    @property
    def target(self) -> Value:
        return value_for(self._session, self._session.call("get", self._handle, Ask.INITIALIZER))


class Variable(Global):
    __slots__ = ()

    @property
    def initializer(self) -> Value | None:
        handle = self._session.call("get", self._handle, Ask.INITIALIZER)
        return value_for(self._session, handle) if handle else None

    @initializer.setter
    def initializer(self, constant: Value) -> None:
        self._session.call("set_initializer", self._handle, handle_of(constant))


class Function(Global):
    __slots__ = ()

    @property
    def arguments(self) -> list[Argument]:
        return self._list(Argument, Ask.ARGUMENTS)

    @property
    def entry(self) -> Block:
        entry = self._optional(Block, Ask.FIRST)
        if entry is None:
            raise Error(f"'{self.spelling}' is only declared, so it has no entry block")
        return entry

    @property
    def blocks(self) -> list[Block]:
        return self._list(Block, Ask.BLOCKS)

    @property
    def instructions(self) -> list[Instruction]:
        return self._list(Instruction, Ask.INSTRUCTIONS)

    @property
    def reverse_postorder(self) -> list[Block]:
        """The reachable blocks."""
        return self._list(Block, Ask.REVERSE_POSTORDER)

    @property
    def loops(self) -> list[Block]:
        """Their headers, each before those inside its loop."""
        return self._list(Block, Ask.LOOPS)

    @property
    def graph(self) -> str:
        """Its control flow, for Graphviz."""
        return self._text(Ask.GRAPH)

    def add_block(self, name: str = "") -> Block:
        return self._make(Block, "add_block", encode(name))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """What a notebook shows where there is no graph."""
        return {"text/plain": str(self)}

    def _repr_svg_(self) -> str | None:
        """A notebook shows this. None without Graphviz, or if the function is not finished."""
        try:
            graph = self.graph
        except Error:
            return None
        if not shutil.which("dot"):
            return None
        return subprocess.run(["dot", "-Tsvg"], input=graph, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


_CLASSES: dict[str, type[Value]] = {"instruction": Instruction, "argument": Argument, "block": Block,
                                    "function": Function, "variable": Variable, "alias": Alias}
