"""What the library calls to load a plugin that is a .py file."""
import functools
import io
import os
import sys
import types
from pathlib import Path

from ._library import CALLS
from ._passes import Pass, fail
from ._session import Error, Session


@functools.cache
def _passes_in(path: Path, source: bytes) -> list[tuple[Pass, object]]:
    """Like a shared library, a file is run once and kept for good, so its callbacks outlive every session."""
    plugin = types.ModuleType(f"miniopt_plugin_{path.stem}")
    plugin.__file__ = str(path)
    sys.modules[plugin.__name__] = plugin
    # It may import the files beside it.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    exec(compile(source, path, "exec", dont_inherit=True), vars(plugin))
    passes = dict.fromkeys(value for value in vars(plugin).values() if isinstance(value, Pass))
    return [(each, each._callback([])) for each in passes]


def load_for_host(pointer: int, raw_path: bytes, is_embedded: int) -> None:
    if is_embedded:
        # Standard output is for the IR. And since this Python never ends, nothing may wait in a buffer.
        sys.stdout = sys.stderr = io.TextIOWrapper(io.FileIO(2, "w", closefd=False), errors="backslashreplace", write_through=True)
    path = Path(os.fsdecode(raw_path)).absolute()
    try:
        passes = _passes_in(path, path.read_bytes())
    except BaseException as error:
        return fail(pointer, error)
    try:
        if not passes:
            raise Error("it defines no pass; mark one with @miniopt.function_pass or @miniopt.module_pass")
        for each, callback in passes:
            each._add_to(Session(pointer, owned=False), callback)
    except Error as error:
        CALLS["fail"](pointer, str(error).encode(errors="backslashreplace"))
