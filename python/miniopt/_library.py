"""The functions of miniopt.h, through ctypes."""
import ctypes
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint, c_uint64, c_void_p
from enum import IntEnum
from pathlib import Path
from typing import Any

HANDLE = c_uint64
HANDLES = POINTER(HANDLE)
SIZE = POINTER(c_size_t)
PASS = ctypes.CFUNCTYPE(None, c_void_p, HANDLE, c_void_p)

# The result, and then the parameters that follow the session.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "free": (None,),
    "take_error": (c_char_p,),
    "fail": (None, c_char_p),
    "set_option": (c_bool, c_char_p, c_char_p),
    "add_text": (c_bool, c_char_p, c_char_p, c_size_t),
    "add_file": (c_bool, c_char_p),
    "load": (c_bool,),
    "verify": (c_bool,),
    "run_passes": (c_bool, c_char_p),
    "print": (c_void_p, SIZE),
    "write": (c_bool, c_char_p),
    "interpret": (c_bool, c_char_p, c_size_t),
    "compare": (c_bool, c_void_p, c_char_p, c_size_t),
    "record_count": (c_size_t,),
    "record": (c_void_p, c_size_t, c_char_p, SIZE),
    "get": (HANDLE, HANDLE, c_int),
    "list": (c_size_t, HANDLE, c_int, HANDLES, c_size_t),
    "text": (c_void_p, HANDLE, c_int, SIZE),
    "number": (c_int64, HANDLE, c_int),
    "real": (c_double, HANDLE),
    "operand": (HANDLE, HANDLE, c_uint64),
    "find": (HANDLE, c_char_p),
    "has": (c_bool, HANDLE, c_char_p),
    "dominates": (c_bool, HANDLE, HANDLE),
    "may_alias": (c_bool, HANDLE, HANDLE, HANDLE, HANDLE),
    "may_access": (c_bool, HANDLE, c_int, HANDLE, HANDLE),
    "simple_type": (HANDLE, c_char_p),
    "pointer_type": (HANDLE, HANDLE),
    "array_type": (HANDLE, HANDLE, c_uint64),
    "vector_type": (HANDLE, HANDLE, c_uint64),
    "function_type": (HANDLE, HANDLE, HANDLES, c_size_t, c_bool),
    "struct_type": (HANDLE, c_char_p, HANDLES, c_size_t, c_bool),
    "named_type": (HANDLE, c_char_p),
    "integer": (HANDLE, HANDLE, c_int64),
    "float": (HANDLE, HANDLE, c_double),
    "constant": (HANDLE, HANDLE, c_char_p),
    "bytes": (HANDLE, c_char_p, c_size_t),
    "aggregate": (HANDLE, HANDLE, HANDLES, c_size_t),
    "add_function": (HANDLE, c_char_p, HANDLE),
    "add_variable": (HANDLE, c_char_p, HANDLE, HANDLE),
    "add_block": (HANDLE, HANDLE, c_char_p),
    "build": (HANDLE, HANDLE, c_char_p, HANDLE, HANDLES, c_size_t),
    "clone": (HANDLE, HANDLE, HANDLE),
    "move": (c_bool, HANDLE, HANDLE),
    "add_entry": (c_bool, HANDLE, HANDLE, HANDLE),
    "remove_entry": (c_bool, HANDLE, c_uint64),
    "set_operand": (c_bool, HANDLE, c_uint64, HANDLE),
    "replace_uses": (c_bool, HANDLE, HANDLE),
    "erase": (c_bool, HANDLES, c_size_t),
    "set_name": (c_bool, HANDLE, c_char_p),
    "set": (c_bool, HANDLE, c_char_p, c_bool),
    "set_alignment": (c_bool, HANDLE, c_uint64),
    "set_initializer": (c_bool, HANDLE, HANDLE),
    "add_pass": (c_bool, c_char_p, c_char_p, c_char_p, c_uint, PASS, c_void_p, c_void_p),
    "load_plugin": (c_bool, c_char_p),
    "parameter": (c_char_p, c_char_p),
    "allows": (c_bool, c_char_p),
    "remark": (c_bool, c_char_p, HANDLE, c_char_p),
    "count": (c_bool, c_char_p, c_uint64),
}


class Ask(IntEnum):
    """The questions of miniopt_get, miniopt_list, miniopt_text and miniopt_number."""
    TYPE = 100
    CONTENT_TYPE = 101
    INNER_TYPE = 102
    BLOCK = 103
    FUNCTION = 104
    FIRST = 105
    TERMINATOR = 106
    NEXT = 107
    PREVIOUS = 108
    INITIALIZER = 109
    BARE_TYPE = 110
    IMMEDIATE_DOMINATOR = 120
    IMMEDIATE_POST_DOMINATOR = 121
    LOOP = 122
    OUTER_LOOP = 123
    FUNCTIONS = 200
    VARIABLES = 201
    ALIASES = 202
    ARGUMENTS = 203
    BLOCKS = 204
    INSTRUCTIONS = 205
    OPERANDS = 206
    USERS = 207
    SUCCESSORS = 208
    PREDECESSORS = 209
    LABELS = 210
    PARTS = 211
    REVERSE_POSTORDER = 220
    DOMINATOR_CHILDREN = 221
    DOMINANCE_FRONTIER = 222
    LOOPS = 223
    LOOP_BLOCKS = 224
    LOOP_EXITS = 225
    LIVE_IN = 226
    LIVE_OUT = 227
    KIND = 300
    NAME = 301
    SPELLING = 302
    DUMP = 303
    OPCODE = 304
    PREDICATE = 305
    BYTES = 306
    GRAPH = 307
    INTEGER = 400
    WIDTH = 401
    LENGTH = 402
    SIZE = 403
    ALIGNMENT = 404
    LINE = 405
    IS_VARIADIC = 420
    IS_PACKED = 421
    IS_DECLARATION = 422
    IS_TERMINATOR = 423
    MAY_READ = 424
    MAY_WRITE = 425
    MAY_TRAP = 426
    MAY_LEAVE = 427
    IS_PURE = 428
    IS_REMOVABLE = 429
    IS_REACHABLE = 430


class Trait(IntEnum):
    ON_MODULE = 1
    PARALLEL = 2
    ONLY_LOOKS = 4


def _open() -> ctypes.CDLL:
    # In a plugin, the program that has loaded it has the functions.
    program = ctypes.CDLL(None)
    if hasattr(program, "miniopt_version"):
        return program
    return ctypes.CDLL(str(Path(__file__).with_name("libminiopt.so.1")))


def _bind(name: str, result: Any, *parameters: Any) -> Any:
    function = _library["miniopt_" + name]
    function.restype = result
    function.argtypes = parameters
    return function


_library = _open()
VERSION: str = _bind("version", c_char_p)().decode()
create = _bind("create", c_void_p)
CALLS = {name: _bind(name, result, c_void_p, *parameters) for name, (result, *parameters) in _SIGNATURES.items()}
