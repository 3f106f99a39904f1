"""Passes that are written in Python."""
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ._ir import Function, Value, handle_of
from ._library import CALLS, PASS, Trait
from ._module import Module
from ._session import Session, decode, encode


class PassContext:
    """What a pass is given, beside its function or module. Like its values, it lasts until the pass returns."""

    def __init__(self, module: Module):
        self.module = module

    def parameter(self, key: str) -> str | None:
        """What follows "key=" in `name<...>`; empty for the word alone, and None if it was not given."""
        value = self.module._session.call("parameter", encode(key))
        return None if value is None else decode(value)

    def allows(self, opcode: str) -> bool:
        """Whether the pass may add this opcode, given the LLVM version and --subset."""
        return bool(self.module._session.call("allows", encode(opcode)))

    def done(self, subject: Value, text: str) -> None:
        """For --explain, as is `missed`."""
        self._remark(b"done", subject, text)

    def missed(self, subject: Value, text: str) -> None:
        self._remark(b"missed", subject, text)

    def warn(self, text: str) -> None:
        self._remark(b"warning", None, text)

    def show(self, text: str) -> None:
        """A listing, which is always shown."""
        self._remark(b"listing", None, text)

    def count(self, what: str, amount: int = 1) -> None:
        """For -stats."""
        self.module._session.call("count", encode(what), amount)

    def _remark(self, kind: bytes, subject: Value | None, text: str) -> None:
        self.module._session.call("remark", kind, handle_of(subject), encode(text))


def fail(pointer: int, error: BaseException) -> None:
    """Hands an exception to miniopt, with those lines of its traceback that are the user's."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if Path(frame.filename).parent != Path(__file__).parent]
    text = "".join(report.format()).rstrip().replace("\0", "\\0")
    CALLS["fail"](pointer, f"Python raised an exception\n{text}".encode(errors="backslashreplace"))


@dataclass(frozen=True, eq=False)
class Pass:
    """What `function_pass` and `module_pass` make."""
    name: str
    summary: str
    parameters: str
    _traits: int
    _run: Callable[[int, PassContext], None]

    def _can_replace(self, earlier: "Pass") -> bool:
        return (self.parameters, self._traits) == (earlier.parameters, earlier._traits)

    def _callback(self, raised: list[BaseException], latest_version: "Callable[[], Pass] | None" = None) -> object:
        def run(pointer: int, function: int, _: object) -> None:
            try:
                with Module._borrow(pointer) as module:
                    version = latest_version() if latest_version else self
                    version._run(function, PassContext(module))
            except BaseException as error:  # Nothing may pass through miniopt.
                raised[:] = [error]
                fail(pointer, error)
        return PASS(run)

    def _add_to(self, session: Session, callback: object) -> None:
        session.call("add_pass", encode(self.name), encode(self.summary), encode(self.parameters), self._traits, callback, None, None)


def _traits(only_looks: bool) -> int:
    return Trait.ONLY_LOOKS if only_looks else 0


def _require_name(name: object) -> None:
    if not isinstance(name, str):
        raise TypeError('a pass needs a name, as in @miniopt.function_pass("my-pass")')


def function_pass(name: str, summary: str = "", parameters: str = "",
                  only_looks: bool = False) -> Callable[[Callable[[Function, PassContext], None]], Pass]:
    """Makes a pass of `run(function, context)`, which may change only that function's body.

    `parameters` lists what may stand in `name<...>`, as in "verbose limit=N callee=TEXT"."""
    _require_name(name)

    def make(run: Callable[[Function, PassContext], None]) -> Pass:
        return Pass(name, summary, parameters, _traits(only_looks),
                    lambda function, context: run(Function(context.module._session, function), context))
    return make


def module_pass(name: str, summary: str = "", parameters: str = "",
                only_looks: bool = False) -> Callable[[Callable[[Module, PassContext], None]], Pass]:
    """Makes a pass of `run(module, context)`."""
    _require_name(name)

    def make(run: Callable[[Module, PassContext], None]) -> Pass:
        return Pass(name, summary, parameters, _traits(only_looks) | Trait.ON_MODULE, lambda _, context: run(context.module, context))
    return make
