"""The one place that holds a pointer. Handles are numbers, which the library checks."""
import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from ._library import CALLS, HANDLE, Ask

# Most lists fit, and so take one call.
_USUAL_LIST_LENGTH = 32


class Error(Exception):
    """The input is wrong, a pass has failed, or miniopt was asked for something that cannot be done."""


def encode(text: str) -> bytes:
    """For a C string. Bytes that are not UTF-8 survive the way there and back."""
    if not isinstance(text, str):
        raise TypeError(f"a string is needed, not {text!r}")
    if "\0" in text:
        raise Error(f"{text!r} holds a zero byte")
    return str.encode(text, errors="surrogateescape")


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def as_bytes(data: str | bytes) -> bytes:
    return data.encode(errors="surrogateescape") if isinstance(data, str) else bytes(memoryview(data))


class Session:
    """Lets one thread at a time use a miniopt_session, and none once it is gone."""

    def __init__(self, pointer: int, owned: bool):
        self.lock = threading.RLock()
        self._pointer: int | None = pointer
        self._owned = owned
        self._calls_under_way = 0
        self._free = CALLS["free"]  # At exit, the module's names may be gone before this object is.
        self.kinds: dict[int, str] = {}
        self.callbacks: list[object] = []  # Those of added passes must live as long as the session.

    def __del__(self) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a module cannot be copied or pickled; use miniopt.parse(str(module))")

    def close(self) -> None:
        with self.lock:
            if self._calls_under_way:
                raise Error("a module cannot be closed while it is running passes")
            pointer, self._pointer = self._pointer, None
            if pointer and self._owned:
                self._free(pointer)

    def _live_pointer(self) -> int:
        if self._pointer is None:
            raise Error("the module has been closed" if self._owned else "this belongs to a pass that has returned")
        return self._pointer

    @contextmanager
    def lent(self) -> Iterator[int]:
        """The pointer, for a call on another session."""
        with self.lock:
            self._calls_under_way += 1
            try:
                yield self._live_pointer()
            finally:
                self._calls_under_way -= 1

    def call(self, name: str, *arguments: object) -> Any:
        with self.lock:
            self._calls_under_way += 1
            try:
                pointer = self._live_pointer()
                result = CALLS[name](pointer, *arguments)
                error = None if result else CALLS["take_error"](pointer)
            except ctypes.ArgumentError as wrong:
                raise TypeError(str(wrong)) from None
            finally:
                self._calls_under_way -= 1
        if error is not None:
            raise Error(error.decode(errors="replace"))
        return result

    def data(self, name: str, *arguments: object) -> bytes:
        """For a call whose last parameter receives the size. NULL gives nothing."""
        size = ctypes.c_size_t()
        with self.lent():
            address = self.call(name, *arguments, size)
            return ctypes.string_at(address, size.value) if address else b""

    def handles(self, subject: int, question: Ask) -> list[int]:
        capacity = _USUAL_LIST_LENGTH
        while True:
            items = (HANDLE * capacity)()
            count = self.call("list", subject, question, items, capacity)
            if count <= capacity:
                return items[:count]
            capacity = count
