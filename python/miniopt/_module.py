from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._ir import Alias, Constant, Function, Global, Type, Value, Variable, handle_of, handles_of, value_for
from ._library import Ask, create
from ._results import Comparison, Message, Record, Run
from ._session import Error, Session, as_bytes, decode, encode

if TYPE_CHECKING:
    from ._passes import Pass

Option = str | int | float | bool
FilePath = str | os.PathLike[str]


class Module:
    """One module of LLVM IR, with its options and added passes. It starts empty.

    Options are the command line's, with `_` for `-`: Module(pointers="opaque", whole_program=True).
    Threads may share a module, and then take turns; separate modules work at the same time."""

    def __init__(self, **options: Option):
        pointer = create()
        if not pointer:
            raise MemoryError()
        self._session = Session(pointer, owned=True)
        self._is_in_pass = False
        self._passes: dict[str, Pass] = {}
        self._raised: list[BaseException] = []
        self.set_options(**options)

    @classmethod
    def _borrow(cls, pointer: int) -> Module:
        module = cls.__new__(cls)
        module._session = Session(pointer, owned=False)
        module._is_in_pass = True
        module._passes = {}
        module._raised = []
        return module

    def close(self) -> None:
        """Frees it now, instead of when the last of its values is dropped."""
        self._session.close()

    def __enter__(self) -> Module:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def set_options(self, **options: Option) -> None:
        for name, value in options.items():
            text = str(value).lower() if isinstance(value, bool) else str(value)
            self._session.call("set_option", encode(name.replace("_", "-")), encode(text))

    # --- The module as a whole

    def load(self, text: str | bytes = "", name: str = "<text>") -> list[Message]:
        """Links the text into this module, and returns the warnings. Earlier types and values go stale."""
        data = as_bytes(text)
        return self._load([(name, data)] if data else [])

    def load_files(self, *paths: FilePath) -> list[Message]:
        # All are read first, so that none is left waiting if one is missing.
        texts = []
        for path in paths:
            with open(os.fspath(path), "rb") as file:
                texts.append((os.fsdecode(path), file.read()))
        return self._load(texts)

    def _load(self, texts: list[tuple[str, bytes]]) -> list[Message]:
        with self._session.lock:
            for name, text in texts:
                self._session.call("add_text", encode(name), text, len(text))
            self._session.call("load")
            return self.messages

    def verify(self) -> None:
        self._session.call("verify")

    def run_passes(self, *passes: str | Pass) -> list[Message]:
        """Each is a pipeline, such as "O2" or "mem2reg,dce", or a pass written in Python.

        Returns the warnings and listings, and with the options `explain` and `stats` the remarks and statistics."""
        with self._session.lock:
            for each in passes:
                if not isinstance(each, str):
                    self.add_pass(each)
            try:
                self._session.call("run_passes", encode(",".join(each if isinstance(each, str) else each.name for each in passes)))
            except Error as error:
                cause = self._raised.pop() if self._raised else None
                if cause is not None and not isinstance(cause, Exception):
                    raise cause from None  # Such as KeyboardInterrupt.
                raise error from cause
            return self.messages

    def add_pass(self, added: Pass) -> None:
        """Lets pipelines name it. It replaces an earlier version of itself, as when a notebook's cell is run again."""
        if not hasattr(added, "_callback"):
            raise TypeError(f"{added!r} is no pass; mark a function with @miniopt.function_pass or @miniopt.module_pass")
        with self._session.lock:
            passes, name = self._passes, added.name
            if name not in passes or not added._can_replace(passes[name]):
                callback = added._callback(self._raised, lambda: passes[name])
                self._session.callbacks.append(callback)
                added._add_to(self._session, callback)
            passes[name] = added

    def load_plugin(self, path: FilePath) -> None:
        """Adds the passes of a shared library or a .py file."""
        self._session.call("load_plugin", encode(os.fsdecode(path)))

    @property
    def messages(self) -> list[Message]:
        """Those of the latest load, verify or run_passes, even if it raised for a fault of the IR."""
        with self._session.lock:
            return [Record(self._session, index).as_message() for index in range(self._session.call("record_count"))]

    def __str__(self) -> str:
        """Its text. It must be valid, except within a pass."""
        return self.dump() if self._is_in_pass else decode(self._session.data("print"))

    def dump(self) -> str:
        """For people. It need not be valid."""
        return decode(self._session.data("text", 0, Ask.DUMP))

    def write(self, path: FilePath) -> None:
        self._session.call("write", encode(os.fsdecode(path)))

    def interpret(self, input: str | bytes = b"") -> Run:
        """Runs `main`. Undefined behaviour is a result, and raises nothing."""
        data = as_bytes(input)
        with self._session.lock:
            self._session.call("interpret", data, len(data))
            return Record(self._session).as_run()

    def compare(self, changed: Module, input: str | bytes = b"") -> Comparison:
        """As --compare does; with the option `prove`, for every input."""
        data = as_bytes(input)
        # Two threads that compare the same two take the locks in the same order.
        first, second = sorted((self._session, changed._session), key=id)
        with first.lock, second.lock, changed._session.lent() as other:
            self._session.call("compare", other, data, len(data))
            return Record(self._session).as_comparison()

    # --- What it holds

    @property
    def functions(self) -> list[Function]:
        """Declarations included."""
        return [Function(self._session, handle) for handle in self._session.handles(0, Ask.FUNCTIONS)]

    @property
    def variables(self) -> list[Variable]:
        return [Variable(self._session, handle) for handle in self._session.handles(0, Ask.VARIABLES)]

    @property
    def aliases(self) -> list[Alias]:
        return [Alias(self._session, handle) for handle in self._session.handles(0, Ask.ALIASES)]

    def find(self, name: str) -> Global | None:
        handle = self._session.call("find", encode(name))
        found = value_for(self._session, handle) if handle else None
        return found if isinstance(found, Global) else None

    def function(self, name: str) -> Function:
        found = self.find(name)
        if not isinstance(found, Function):
            raise Error(f"there is no function named {name!r}")
        return found

    def type(self, word: str) -> Type:
        """One that is a word, such as "void", "i32", "float" or "ptr"."""
        return Type(self._session, self._session.call("simple_type", encode(word)))

    def named_type(self, name: str) -> Type:
        """The struct of that name. If there is none, it is declared, so that its own fields can point to it."""
        return Type(self._session, self._session.call("named_type", encode(name)))

    def struct_type(self, fields: Iterable[Type], name: str = "", packed: bool = False) -> Type:
        return Type(self._session, self._session.call("struct_type", encode(name) or None, *handles_of(fields), packed))

    def string(self, text: str | bytes) -> Constant:
        """An array of i8. No zero byte is added."""
        data = as_bytes(text)
        return Constant(self._session, self._session.call("bytes", data, len(data)))

    def address(self, variable: Global, indices: Iterable[Value]) -> Constant:
        """A constant getelementptr."""
        return Constant(self._session, self._session.call("build", 0, b"getelementptr", 0, *handles_of([variable, *indices])))

    def add_function(self, name: str, type: Type) -> Function:
        """Declares it, or gives the one of this name and type. A block makes it a definition."""
        return Function(self._session, self._session.call("add_function", encode(name), handle_of(type)))

    def add_variable(self, name: str, type: Type, initializer: Value | None = None) -> Variable:
        return Variable(self._session, self._session.call("add_variable", encode(name), handle_of(type), handle_of(initializer)))

    def erase(self, values: Iterable[Value]) -> None:
        """Instructions, blocks and globals, which may be used only by each other."""
        self._session.call("erase", *handles_of(values))


def parse(text: str | bytes, name: str = "<text>", **options: Option) -> Module:
    module = Module(**options)
    module.load(text, name)
    return module


def read(*paths: FilePath, **options: Option) -> Module:
    """Several files are linked."""
    module = Module(**options)
    module.load_files(*paths)
    return module
